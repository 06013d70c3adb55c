//! Regions: the sets of zones that can reach each other. They make an unreachable goal known at once.

use crate::graph::{Graph, Slot};

/// The region of a zone that has none yet.
const NONE: u32 = 0;
/// How many zones to look through for a way round an edit, before all regions are made afresh.
const MAX_VISITS: usize = 200;

#[derive(Clone, Default)]
pub struct Regions {
    last: u32,
    /// By slot, how far a repair has got with each zone. Each repair leaves them all unseen.
    marks: Vec<Mark>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    Found,
    Labelled,
}

/// The zones that were reached from one beside an edit.
struct Search {
    found: Vec<Slot>,
    /// It could reach no more.
    has_ended: bool,
}

impl Regions {
    fn fresh(&mut self) -> u32 {
        self.last += 1;
        self.last
    }

    pub fn label_all(&mut self, graph: &mut Graph) {
        let slots: Vec<Slot> = graph.members().map(|(slot, _)| slot).collect();
        for &slot in slots.iter() {
            graph[slot].region = NONE;
        }
        self.last = NONE;
        for slot in slots {
            if graph[slot].region == NONE {
                let region = self.fresh();
                let mut open = vec![slot];
                while let Some(slot) = open.pop() {
                    if std::mem::replace(&mut graph[slot].region, region) == NONE {
                        open.extend(graph.neighbours(slot).filter(|&next| graph[next].region == NONE));
                    }
                }
            }
        }
    }

    /// Labels `added` zones, which took the place of others. Most edits neither join nor split any
    /// large region, and a short search proves it; then no other zone is touched.
    pub fn repair(&mut self, graph: &mut Graph, added: &[Slot]) {
        let mut waiting: Vec<Slot> = added.iter().flat_map(|&slot| graph.neighbours(slot).chain([slot])).collect();
        waiting.sort_unstable();
        waiting.dedup();
        self.marks.resize(graph.slot_count(), Mark::Unseen);
        let mut searches = Vec::new();
        for &first in &waiting {
            if self.marks[first] == Mark::Unseen {
                searches.push(self.search(graph, first, &waiting, MAX_VISITS + added.len()));
            }
        }
        if !self.label_found(graph, &searches) {
            self.label_all(graph);
        }
        for &slot in searches.iter().flat_map(|search| &search.found) {
            self.marks[slot] = Mark::Unseen;
        }
    }

    /// Spreads from `first` until it has found all of `waiting`, or all that it can reach, or has made `max_visits`.
    fn search(&mut self, graph: &Graph, first: Slot, mut waiting: &[Slot], max_visits: usize) -> Search {
        let min_visits = waiting.len();
        let mut found = vec![first];
        let mut visits = 0;
        self.marks[first] = Mark::Found;
        while visits < found.len().min(max_visits) && (visits <= min_visits || !waiting.is_empty()) {
            for next in graph.neighbours(found[visits]) {
                if std::mem::replace(&mut self.marks[next], Mark::Found) == Mark::Unseen {
                    found.push(next);
                }
            }
            visits += 1;
            while waiting.first().is_some_and(|&slot| self.marks[slot] == Mark::Found) {
                waiting = &waiting[1..];
            }
        }
        Search { has_ended: visits == found.len(), found }
    }

    /// Returns whether the searches were enough to tell the region of all that they found.
    fn label_found(&mut self, graph: &mut Graph, searches: &[Search]) -> bool {
        let mut has_kept_one = false;
        for Search { has_ended, found } in searches {
            // A search that ended has seen a whole region, unless an unfinished one hemmed it in.
            let is_whole = *has_ended
                && found.iter().flat_map(|&slot| graph.neighbours(slot)).all(|next| self.marks[next] == Mark::Found);
            let mut old = found.iter().map(|&slot| graph[slot].region).filter(|&region| region != NONE);
            let region = match old.next() {
                _ if is_whole && self.last < u32::MAX => self.fresh(),
                Some(region) if !has_kept_one && old.all(|other| other == region) => region,
                _ => return false,
            };
            has_kept_one |= !is_whole;
            for &slot in found {
                graph[slot].region = region;
                self.marks[slot] = Mark::Labelled;
            }
        }
        true
    }
}
