//! Everything that the pages and the descriptions are written from.

use std::path::Path;

use rustc_hash::FxHashSet;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Animation, Direction, Pack};

use super::encode::PageFormat;
use super::frames::{AtlasFrame, AtlasFrames};
use super::layout::{Page, PageRules};
use super::paging::{Group, share_out};
use super::skyline::SkylinePosition;
use super::{AtlasFormat, AtlasOptions, godot, libgdx, phaser};
use crate::Problem;
use crate::animate::sequences;
use crate::names::unused;

/// One direction of an animation, which to an engine is an animation of its own.
pub struct Sequence<'a> {
    pub name: String,
    pub animation: &'a Animation,
    pub direction: &'a Direction,
    /// The page that holds all its frames, if one does.
    pub page: Option<usize>,
}

pub struct AtlasPlan<'a> {
    pub options: &'a AtlasOptions,
    pub page_format: PageFormat,
    pub frames: AtlasFrames<'a>,
    pub sequences: Vec<Sequence<'a>>,
    pub pages: Vec<Page>,
    /// The first page that has each frame.
    homes: Vec<usize>,
    /// The first page's file name, without and after its last dot.
    pub stem: &'a str,
    extension: &'a str,
    pub warnings: Vec<Problem>,
}

impl Sequence<'_> {
    pub fn frames(&self) -> impl Iterator<Item = usize> {
        self.direction.steps.iter().map(|step| step.frame)
    }
}

impl<'a> AtlasPlan<'a> {
    pub fn new(pack: &'a Pack<impl AsRef<[u8]>>, output: &'a Path, options: &'a AtlasOptions) -> Result<Self, Problem> {
        let name = output.file_name().and_then(|name| name.to_str()?.rsplit_once('.'));
        let ((stem, extension), page_format) = name
            .filter(|(stem, _)| !stem.is_empty())
            .zip(PageFormat::of(output))
            .ok_or_else(|| Problem::at(output, "an atlas's name must end in .png or .webp"))?;
        options.check()?;
        let frames = AtlasFrames::new(pack.frames().collect(), options)?;
        let rules = PageRules::new(&frames, options, page_format.max_side())?;
        let (mut sequences, mut warnings) = name_sequences(pack.animations());
        if options.team.is_some() && !pack.frames().any(|frame| frame.takes_team_colour()) {
            let cause = Diagnostic::new("the art has no team colour to paint");
            warnings.push(cause.with_help("give it masks or key colours").into());
        }

        let pages = rules.lay_out(share_out(groups(&frames, &sequences), &rules));
        let mut homes = vec![0; frames.all.len()];
        for (number, page) in pages.iter().enumerate().rev() {
            for &frame in &page.frames {
                homes[frame] = number;
            }
        }
        for sequence in &mut sequences {
            let has_all = |page: &Page| sequence.frames().all(|frame| page.frames.binary_search(&frame).is_ok());
            let first = sequence.frames().map(|frame| homes[frame]).max().unwrap_or(0);
            sequence.page = (first..pages.len()).find(|&page| has_all(&pages[page]));
        }
        Ok(Self { options, page_format, frames, sequences, pages, homes, stem, extension, warnings })
    }

    pub fn frame(&self, frame: usize) -> &AtlasFrame<'a> {
        &self.frames.all[frame]
    }

    pub fn home(&self, frame: usize) -> usize {
        self.homes[frame]
    }

    pub fn spot(&self, frame: usize, page: usize) -> SkylinePosition {
        self.pages[page].spots[&self.frame(frame).image]
    }

    /// The frames that are in no animation, and are no layers.
    pub fn loose_frames(&self) -> Vec<usize> {
        loose_frames(&self.frames, &self.sequences)
    }

    fn page_stem(&self, page: usize) -> String {
        if page == 0 { self.stem.into() } else { format!("{}-{page}", self.stem) }
    }

    pub fn image_name(&self, page: usize) -> String {
        format!("{}.{}", self.page_stem(page), self.extension)
    }

    pub fn json_name(&self, page: usize) -> String {
        format!("{}.json", self.page_stem(page))
    }

    pub fn name_with(&self, ending: &str) -> String {
        format!("{}.{ending}", self.stem)
    }

    /// The names of all the atlas's files.
    pub fn file_names(&self) -> Vec<String> {
        let format = self.options.format;
        let described = if format == AtlasFormat::Phaser { 1 } else { self.pages.len() };
        let others = [
            (format == AtlasFormat::Phaser, phaser::ANIMATIONS_ENDING),
            (format == AtlasFormat::LibGdx, libgdx::ENDING),
            (self.options.writes_godot(), godot::ENDING),
        ];
        let others = others.into_iter().filter(|(is_written, _)| *is_written).map(|(_, ending)| self.name_with(ending));
        let images = (0..self.pages.len()).map(|page| self.image_name(page));
        images.chain((0..described).map(|page| self.json_name(page))).chain(others).collect()
    }
}

/// `walk` facing `ne` and an animation called `walk_ne` would have one name.
fn name_sequences(animations: &[Animation]) -> (Vec<Sequence<'_>>, Vec<Problem>) {
    let mut taken = FxHashSet::default();
    let mut named = Vec::new();
    let mut warnings = Vec::new();
    for (wanted, animation, direction) in sequences(animations) {
        let name = unused(&mut taken, wanted.clone());
        if name != wanted {
            let cause = Diagnostic::new(format!("two animations would be called {wanted:?}, so one is {name:?}"));
            warnings.push(cause.with_help("rename one").into());
        }
        named.push(Sequence { name, animation, direction, page: None });
    }
    (named, warnings)
}

fn loose_frames(frames: &AtlasFrames, sequences: &[Sequence]) -> Vec<usize> {
    let animated: FxHashSet<usize> = sequences.iter().flat_map(Sequence::frames).collect();
    frames.exported().filter(|frame| !frames.all[*frame].is_layer && !animated.contains(frame)).collect()
}

/// Each sequence and each loose frame, with its layers.
fn groups<'a>(frames: &'a AtlasFrames, sequences: &'a [Sequence]) -> Vec<Group<'a>> {
    let with_layers = |frame: usize| {
        let AtlasFrame { mask, shadow, .. } = frames.all[frame];
        [Some(frame), mask, shadow].into_iter().flatten().collect()
    };
    let animated = sequences.iter().map(|it| Group { name: &it.name, steps: it.frames().map(with_layers).collect() });
    let alone = |frame: usize| Group { name: &frames.all[frame].name, steps: vec![with_layers(frame)] };
    let mut groups: Vec<Group> = animated.chain(loose_frames(frames, sequences).into_iter().map(alone)).collect();
    // A layer may be that of another layer, and so in no group yet.
    let grouped: FxHashSet<usize> = groups.iter().flat_map(|group| &group.steps).flatten().copied().collect();
    groups.extend(frames.exported().filter(|frame| !grouped.contains(frame)).map(alone));
    groups
}
