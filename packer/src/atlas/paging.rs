//! Decides which frames share a page. What fits on one page stays together: first a folder, then the animations that
//! share images, then one animation, and last a frame with its layers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::PageRules;
use crate::names::natural_order;

/// The search for the most that a page holds ends when it is known to this share of the page.
const FILL_STEPS: usize = 200;

/// An animation, or a frame that is in none.
pub struct Group<'a> {
    pub name: &'a str,
    /// For each step, its frame and that one's layers.
    pub steps: Vec<Vec<usize>>,
}

/// Frames that are known to fit on one page.
#[derive(Default)]
pub struct Batch {
    pub frames: Vec<usize>,
    /// The distinct ones.
    pub images: Vec<usize>,
}

/// The batch of each page.
pub fn share_out(mut groups: Vec<Group>, rules: &PageRules) -> Vec<Batch> {
    groups.sort_by(|a, b| natural_order(a.name, b.name));
    Pager { rules }.folder(groups.iter().collect(), 0)
}

struct Pager<'a> {
    rules: &'a PageRules<'a>,
}

impl Pager<'_> {
    fn batch(&self, frames: impl IntoIterator<Item = usize>) -> Batch {
        let mut frames: Vec<usize> = frames.into_iter().collect();
        frames.sort_unstable();
        frames.dedup();
        let mut images: Vec<usize> = frames.iter().map(|&frame| self.rules.image_of(frame)).collect();
        images.sort_unstable();
        images.dedup();
        Batch { frames, images }
    }

    /// One batch if the frames fit on a page, or else the batches that `split` makes, on as few pages as can be.
    fn whole_or(&self, frames: impl Iterator<Item = usize>, split: impl FnOnce() -> Vec<Batch>) -> Vec<Batch> {
        let whole = self.batch(frames);
        if self.rules.fit(&whole.images) { vec![whole] } else { self.merge(split()) }
    }

    /// The names of `groups` agree in their first `start` bytes.
    fn folder(&self, groups: Vec<&Group>, start: usize) -> Vec<Batch> {
        self.whole_or(frames_of(&groups), || {
            let mut own = Vec::new();
            let mut subfolders: BTreeMap<&str, Vec<&Group>> = BTreeMap::new();
            for &group in &groups {
                match group.name[start..].split_once('/') {
                    Some((subfolder, _)) => subfolders.entry(subfolder).or_default().push(group),
                    None => own.push(group),
                }
            }
            let of_subfolder = |(name, groups): (&str, _)| self.folder(groups, start + name.len() + 1);
            let mut batches: Vec<Batch> = subfolders.into_iter().flat_map(of_subfolder).collect();
            batches.sort_by_cached_key(|batch| Reverse(self.rules.area(&batch.images)));
            // These stay in order of name, since like names tend to be one sprite.
            for related in self.sharing_images(own) {
                let apart = || related.iter().flat_map(|group| self.group(group)).collect();
                batches.extend(self.whole_or(frames_of(&related), apart));
            }
            batches
        })
    }

    fn group(&self, group: &Group) -> Vec<Batch> {
        let step = |frames: &Vec<usize>| {
            self.whole_or(frames.iter().copied(), || frames.iter().map(|&frame| self.batch([frame])).collect())
        };
        self.whole_or(frames_of(&[group]), || group.steps.iter().flat_map(step).collect())
    }

    /// Sorts groups into sets, so that no two sets have an image in common that is worth sharing.
    fn sharing_images<'g>(&self, groups: Vec<&'g Group<'g>>) -> Vec<Vec<&'g Group<'g>>> {
        let mut leaders: Vec<usize> = (0..groups.len()).collect();
        let leader_of = |leaders: &mut [usize], mut group: usize| {
            while leaders[group] != group {
                leaders[group] = leaders[leaders[group]];
                group = leaders[group];
            }
            group
        };
        let mut first_users = FxHashMap::default();
        for (place, group) in groups.iter().enumerate() {
            for frame in frames_of(&[group]).filter(|&frame| !self.rules.is_clear(frame)) {
                let first_user = *first_users.entry(self.rules.image_of(frame)).or_insert(place);
                let [a, b] = [first_user, place].map(|group| leader_of(&mut leaders, group));
                leaders[a.max(b)] = a.min(b);
            }
        }
        let mut sets: BTreeMap<usize, Vec<&Group>> = BTreeMap::new();
        for (place, group) in groups.into_iter().enumerate() {
            sets.entry(leader_of(&mut leaders, place)).or_default().push(group);
        }
        sets.into_values().collect()
    }

    /// Joins batches into as few as it can. Earlier ones are placed first.
    fn merge(&self, mut waiting: Vec<Batch>) -> Vec<Batch> {
        let mut pages = Vec::new();
        while !waiting.is_empty() {
            let mut page = waiting.remove(0);
            let in_order = (0..waiting.len()).collect();
            page = self.fill(page, &mut waiting, in_order);
            // Where the next in order are too awkward to fit, small ones still may.
            let mut smallest_first: Vec<usize> = (0..waiting.len()).collect();
            smallest_first.sort_by_cached_key(|&place| self.rules.area(&waiting[place].images));
            pages.push(self.fill(page, &mut waiting, smallest_first));
        }
        pages
    }

    /// Moves as many of the `waiting` batches onto the page as fit, trying them in `order`. Whether they fit takes a
    /// layout to tell, so this searches for the largest area that does.
    fn fill(&self, page: Batch, waiting: &mut Vec<Batch>, order: Vec<usize>) -> Batch {
        let page_area = self.rules.area(&page.images);
        let within = |budget: usize| {
            let mut images: FxHashSet<usize> = page.images.iter().copied().collect();
            let mut area = page_area;
            let mut taken = Vec::new();
            for &place in &order {
                let new = waiting[place].images.iter().filter(|image| !images.contains(image));
                let added = self.rules.area(new);
                if area + added <= budget {
                    area += added;
                    images.extend(&waiting[place].images);
                    taken.push(place);
                }
            }
            let mut images: Vec<usize> = images.into_iter().collect();
            images.sort_unstable();
            (taken, images, area)
        };
        let (mut best, ..) = within(page_area);
        let mut fitting = page_area;
        let mut failing = self.rules.page_area() + 1;
        let mut budget = failing - 1;
        while failing > fitting + self.rules.page_area().div_ceil(FILL_STEPS) {
            let (taken, images, area) = within(budget);
            if taken == best || self.rules.fit(&images) {
                best = taken;
                fitting = budget;
            } else {
                failing = area;
            }
            budget = fitting.midpoint(failing);
        }

        let is_taken: FxHashSet<usize> = best.into_iter().collect();
        let mut places = 0..;
        let taken = waiting.extract_if(.., |_| places.next().is_some_and(|place| is_taken.contains(&place)));
        self.batch(page.frames.iter().copied().chain(taken.flat_map(|batch| batch.frames)))
    }
}

fn frames_of<'a>(groups: &'a [&Group]) -> impl Iterator<Item = usize> + 'a {
    groups.iter().flat_map(|group| &group.steps).flatten().copied()
}
