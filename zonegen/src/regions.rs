//! Regions: the sets of zones that can reach each other. They make an unreachable goal known at once.

use rustc_hash::FxHashMap;

use crate::graph::{Graph, Slot};

/// The region of a zone that has none yet.
const NONE: u32 = 0;
/// How many zones to look through for a way round an edit, before all regions are made afresh.
const MAX_VISITS: usize = 200;

#[derive(Clone, Default)]
pub struct Regions {
    last: u32,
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
        let mut labels: FxHashMap<Slot, u32> = Default::default();
        let mut kept: Vec<u32> = Vec::new();
        let mut searches = Vec::new();
        for &first in &waiting {
            if labels.contains_key(&first) {
                continue;
            }
            let mut found = vec![first];
            let mut done = 0;
            labels.insert(first, NONE);
            while let Some(&slot) = found.get(done).filter(|_| done < MAX_VISITS + added.len()) {
                found.extend(graph.neighbours(slot).filter(|&next| labels.insert(next, NONE).is_none()));
                done += 1;
                if done > waiting.len()
                    && done.is_multiple_of(8)
                    && waiting.iter().all(|slot| labels.contains_key(slot))
                {
                    break;
                }
            }
            searches.push((done == found.len(), found));
        }
        // A search that ended has seen a whole region, unless an unfinished one hemmed it in.
        for (ended, found) in searches {
            let is_whole =
                ended && found.iter().flat_map(|&slot| graph.neighbours(slot)).all(|next| labels[&next] == NONE);
            let mut old = found.iter().map(|&slot| graph[slot].region).filter(|&region| region != NONE);
            let region = match old.next() {
                _ if is_whole && self.last < u32::MAX => self.fresh(),
                Some(region) if kept.is_empty() && old.all(|other| other == region) => region,
                _ => return self.label_all(graph),
            };
            if !is_whole {
                kept.push(region);
            }
            for slot in found {
                graph[slot].region = region;
                labels.insert(slot, region);
            }
        }
    }
}
