//! Growing zones from their seeds, at first and again after an edit.

use super::{BLOCKED, Label, Labels, Log, ONE_STEP, REMNANT, SEED, TILE, UNCLAIMED, moved};
use crate::geometry::{GridPoint, GridRect, Run, SIDES};
use crate::seeds::for_each_piece;

/// Cells by their index, each with a label that it has lost.
type OldLabels = Vec<(usize, Label)>;

/// Whether a seed has reached the cell.
fn is_grown(label: Label) -> bool {
    (1..REMNANT).contains(&label)
}

impl Labels {
    /// For a step to each side, the change in a cell's index and in its label.
    #[inline]
    fn moves(&self) -> [(isize, Label); 4] {
        SIDES.map(|(dx, dy)| (dy as isize * self.stride() as isize + dx as isize, ONE_STEP.wrapping_add(moved(dx, dy))))
    }

    /// Brings the labels up to date after the cells in `edits` were opened or blocked. `lost` are seeds no longer, and
    /// `seeds` include all the new ones.
    pub fn regrow(&mut self, edits: &[(GridPoint, bool)], lost: &[GridPoint], seeds: &[GridPoint]) -> Log {
        let mut old = OldLabels::with_capacity(1024);
        let unseeded = lost.iter().map(|&seed| (seed, UNCLAIMED));
        let edited = edits.iter().map(|&(point, is_open)| (point, if is_open { UNCLAIMED } else { BLOCKED }));
        for (point, label) in unseeded.chain(edited) {
            let index = self.index(point);
            old.push((index, std::mem::replace(&mut self.labels[index], label)));
        }
        self.clear_cut_off(&mut old);
        let rim = self.rim_of(&old);
        self.grow(seeds, rim, |index, label| {
            if label != UNCLAIMED {
                old.push((index, label));
            }
        });

        let mut log = Log::new();
        let mut tiles = Vec::new();
        let stride = self.stride() as u32;
        for (index, before) in old {
            let now = self.labels[index];
            // Most cells are only further from the same seed, or nearer to it.
            if (now ^ before).is_multiple_of(ONE_STEP) && is_grown(now) && is_grown(before) {
                continue;
            }
            let point = GridPoint::new((index as u32 % stride) as i32 - 1, (index as u32 / stride) as i32 - 1);
            log.push((point, self.zone_of(point, before)));
            if now == UNCLAIMED || (REMNANT..UNCLAIMED).contains(&before) {
                tiles.push(GridPoint::new(point.x / TILE * TILE, point.y / TILE * TILE));
            }
        }
        tiles.sort_unstable();
        tiles.dedup();
        for tile in tiles {
            self.claim_remnants(tile, &mut log);
        }
        log.retain(|&(point, zone)| self.zone_at(point) != zone);
        log
    }

    /// Clears each cell whose every shortest way to its seed ran through a cell of `old`, and adds it there.
    fn clear_cut_off(&mut self, old: &mut OldLabels) {
        let moves = self.moves();
        let mut done = 0;
        while let Some(&(index, label)) = old.get(done) {
            done += 1;
            if !is_grown(label) {
                continue;
            }
            for (offset, change) in moves {
                let next = index.wrapping_add_signed(offset);
                let claim = label.wrapping_add(change);
                let leads_here = |&(offset, change): &(isize, Label)| {
                    self.labels[next.wrapping_add_signed(-offset)].wrapping_add(change) == claim
                };
                if self.labels[next] == claim && !moves.iter().any(leads_here) {
                    self.labels[next] = UNCLAIMED;
                    old.push((next, claim));
                }
            }
        }
    }

    /// The cells from which zones grow into the gap, with their step counts.
    fn rim_of(&self, gap: &OldLabels) -> Vec<(u32, u32)> {
        let moves = self.moves();
        let mut rim = Vec::with_capacity(gap.len());
        for &(index, _) in gap.iter().filter(|&&(index, _)| self.labels[index] == UNCLAIMED) {
            let beside = moves.iter().map(|&(offset, _)| index.wrapping_add_signed(offset));
            let grown = beside.filter(|&index| is_grown(self.labels[index]));
            rim.extend(grown.map(|index| (self.labels[index] / ONE_STEP, index as u32)));
        }
        rim
    }

    /// Grows from `seeds`, and from `rim` cells given with their step counts, one step at a time.
    /// `taken` hears of each cell's old label as it is replaced.
    pub(super) fn grow(&mut self, seeds: &[GridPoint], mut rim: Vec<(u32, u32)>, mut taken: impl FnMut(usize, Label)) {
        let moves = self.moves();
        let mut front: Vec<u32> = seeds.iter().map(|&seed| self.index(seed) as u32).collect();
        for &index in &front {
            taken(index as usize, std::mem::replace(&mut self.labels[index as usize], SEED));
        }
        rim.sort_unstable_by_key(|&(steps, _)| steps);
        let mut rim = rim.into_iter().peekable();
        let mut next = Vec::new();
        for steps in 0..self.reach {
            front.extend(std::iter::from_fn(|| rim.next_if(|cell| cell.0 == steps)).map(|cell| cell.1));
            next.resize(next.len().max(front.len() * moves.len()), 0);
            let mut count = 0;
            for &index in &front {
                let label = self.labels[index as usize];
                for (offset, change) in moves {
                    let neighbour = (index as usize).wrapping_add_signed(offset);
                    let claim = label.wrapping_add(change);
                    let old = self.labels[neighbour];
                    if claim < old {
                        taken(neighbour, old);
                    }
                    // Without a branch, which would be taken at random.
                    self.labels[neighbour] = claim.min(old);
                    next[count] = neighbour as u32;
                    count += usize::from(claim < old);
                }
            }
            front.clear();
            front.extend_from_slice(&next[..count]);
        }
    }

    /// Makes the remnants of one tile afresh.
    pub(super) fn claim_remnants(&mut self, tile: GridPoint, log: &mut Log) {
        let rect = GridRect { min: tile, max: tile.offset((TILE - 1, TILE - 1)) }.intersection(self.bounds);
        let mut runs = Vec::new();
        for y in rect.min.y..=rect.max.y {
            let row = &self.labels[self.index(GridPoint::new(rect.min.x, y))..][..rect.width() as usize];
            let mut start = rect.min.x;
            if row.iter().max().is_some_and(|&label| label >= REMNANT) {
                for same in row.chunk_by(|a, b| (*a >= REMNANT) == (*b >= REMNANT)) {
                    if same[0] >= REMNANT {
                        runs.push(Run { y, start, end: start + same.len() as i32 });
                    }
                    start += same.len() as i32;
                }
            }
        }
        for_each_piece(&runs, |piece| {
            let first = GridPoint::new(piece[0].start, piece[0].y);
            for point in piece.iter().flat_map(|run| run.rect().points()) {
                log.extend(self.zone_at(point).map(|zone| (point, Some(zone))));
                let index = self.index(point);
                self.labels[index] = (REMNANT | SEED).wrapping_add(moved(point.x - first.x, point.y - first.y));
            }
        });
    }
}
