//! Which zone each cell is in.
//!
//! A cell belongs to the seed that is the fewest side steps away; of equals, to the first row by row.
//! That rule has one answer for a grid however it is reached, which is why a repair equals a fresh
//! build. Cells that no seed reaches form *remnants*: their connected pieces within fixed tiles.

mod grow;

use tabor_formats::internal::{Reader, Writer};
use tabor_formats::nav::ZoneId;
use wide::u32x8;

use crate::geometry::{GridPoint, GridRect, Run};
use crate::passable::Passable;

/// From the top: the steps to the cell's seed, and the seed's offset in y and in x. Of two claims on a
/// cell, the smaller label wins.
type Label = u32;

const OFFSET_BITS: u32 = 11;
const OFFSETS: Label = (1 << (2 * OFFSET_BITS)) - 1;
const ONE_STEP: Label = OFFSETS + 1;
const BIAS: i32 = 1 << (OFFSET_BITS - 1);
const SEED: Label = (BIAS << OFFSET_BITS | BIAS) as Label;
const BLOCKED: Label = 0;
/// The step count of a remnant's cells, which any seed beats.
const REMNANT: Label = !OFFSETS;
const UNCLAIMED: Label = Label::MAX;

const TILE: i32 = 32;
/// Seeds are grown a square this large at a time, which keeps the work in the cache.
const PATCH: i32 = 1024;

/// Cells that were relabelled, with the zones that they were in.
pub type Log = Vec<(GridPoint, Option<ZoneId>)>;

#[derive(Clone, PartialEq, Eq)]
pub struct Labels {
    /// With a blocked border.
    labels: Vec<Label>,
    bounds: GridRect,
    reach: u32,
}

/// The change in a label for a move by (`dx`, `dy`) within its zone, steps aside.
fn moved(dx: i32, dy: i32) -> Label {
    (-(dy << OFFSET_BITS) - dx) as Label
}

/// A bit for each of up to 64 cells in a row that is in the same zone as a cell at the first place with the label `first`.
#[inline]
fn members(cells: &[Label], first: Label) -> u64 {
    let (eights, rest) = cells.as_chunks::<8>();
    let mut expected = u32x8::splat(first) - u32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
    let mut bits = 0;
    for (&eight, place) in eights.iter().zip((0..).step_by(8)) {
        let differences = (u32x8::from_array(eight) ^ expected) & u32x8::splat(OFFSETS);
        bits |= u64::from(differences.simd_eq(u32x8::splat(0)).to_bitmask()) << place;
        expected -= u32x8::splat(8);
    }
    for (label, place) in rest.iter().zip(8 * eights.len() as u32..) {
        bits |= u64::from((label ^ first.wrapping_sub(place)) & OFFSETS == 0) << place;
    }
    bits
}

impl Labels {
    pub fn new(passable: &Passable, mut seeds: Vec<GridPoint>, reach: u32) -> Self {
        let bounds = passable.bounds;
        let mut labels = Self::blocked(bounds, reach);
        let mut runs = Vec::new();
        for y in 0..bounds.height() {
            runs.clear();
            passable.runs(Run { y, start: 0, end: bounds.width() }.rect(), &mut runs);
            for &run in runs.iter() {
                labels.run_mut(run).fill(UNCLAIMED);
            }
        }
        let patch = |seed: &GridPoint| (seed.y / PATCH, seed.x / PATCH);
        seeds.sort_by_key(patch);
        for seeds in seeds.chunk_by(|a, b| patch(a) == patch(b)) {
            labels.grow(seeds, Vec::new(), |_, _| {});
        }
        for y in (0..bounds.height()).step_by(TILE as usize) {
            for x in (0..bounds.width()).step_by(TILE as usize) {
                labels.claim_remnants(GridPoint::new(x, y), &mut Log::new());
            }
        }
        labels
    }

    /// With every cell blocked, for [`Self::read_run`] to fill.
    pub fn blocked(bounds: GridRect, reach: u32) -> Self {
        Self { labels: vec![BLOCKED; (bounds.width() as usize + 2) * (bounds.height() as usize + 2)], bounds, reach }
    }

    /// Writes the steps from a run's cells to their seed: those of the first, and then for how many cells they fall and
    /// rise in turn.
    pub fn write_run(&self, run: Run, out: &mut Vec<u8>) {
        let labels = &self.labels[self.index(run.rect().min)..=self.index(run.rect().max)];
        out.varint(labels[0] / ONE_STEP);
        let mut rest = if labels[0] >= REMNANT { &[] } else { labels };
        let mut rises = false;
        while rest.len() > 1 {
            let cells = rest.array_windows().take_while(|[a, b]| (b > a) == rises).count();
            out.count(cells);
            rest = &rest[cells..];
            rises = !rises;
        }
    }

    /// Undoes [`Self::write_run`], for a run of the zone that is named after `seed`.
    #[inline]
    pub fn read_run(&mut self, run: Run, seed: GridPoint, reader: &mut Reader) -> Option<()> {
        let steps = reader.varint().ok()?;
        let reach = self.reach;
        let is_remnant = steps == REMNANT / ONE_STEP;
        let is_sound = |x: i32, steps: u32| {
            let least = x.abs_diff(seed.x) + run.y.abs_diff(seed.y);
            if is_remnant { least < 2 * TILE as u32 } else { (least..=reach).contains(&steps) }
        };
        is_sound(run.start, steps).then_some(())?;
        let labels = self.run_mut(run);
        labels[0] = ((steps * ONE_STEP) | SEED).wrapping_add(moved(run.start - seed.x, run.y - seed.y));
        let mut done = 0;
        let mut rise: i32 = if is_remnant { 0 } else { -1 };
        while done + 1 < labels.len() {
            let cells = if is_remnant { labels.len() - 1 } else { reader.varint().ok()? as usize };
            let mut label = labels[done];
            let stretch = labels.get_mut(done + 1..)?.get_mut(..cells)?;
            done += cells;
            is_sound(run.start + done as i32, (label / ONE_STEP).wrapping_add_signed(rise * cells as i32))
                .then_some(())?;
            let change = ONE_STEP.wrapping_mul(rise as u32).wrapping_add(moved(1, 0));
            for own in stretch {
                label = label.wrapping_add(change);
                *own = label;
            }
            rise = -rise;
        }
        Some(())
    }

    #[inline]
    fn stride(&self) -> usize {
        self.bounds.width() as usize + 2
    }

    #[inline]
    fn index(&self, point: GridPoint) -> usize {
        (point.y + 1) as usize * self.stride() + (point.x + 1) as usize
    }

    fn run_mut(&mut self, run: Run) -> &mut [Label] {
        let first = self.index(GridPoint::new(run.start, run.y));
        &mut self.labels[first..first + (run.end - run.start) as usize]
    }

    #[inline]
    fn zone_of(&self, point: GridPoint, label: Label) -> Option<ZoneId> {
        let offset = |shift: u32| (label >> shift & ((1 << OFFSET_BITS) - 1)) as i32 - BIAS;
        (label != BLOCKED && label != UNCLAIMED).then(|| self.id_for(point.offset((offset(0), offset(OFFSET_BITS)))))
    }

    /// A zone is named by the number of its seed's cell.
    #[inline]
    pub fn id_for(&self, seed: GridPoint) -> ZoneId {
        ZoneId((seed.y * self.bounds.width() + seed.x) as u32)
    }

    /// `point` may be one cell off the grid.
    #[inline]
    pub fn zone_at(&self, point: GridPoint) -> Option<ZoneId> {
        self.zone_of(point, self.labels[self.index(point)])
    }

    /// Calls `visit` with each run of one zone's cells in `rect`, row by row.
    #[inline]
    pub fn for_each_run(&self, rect: GridRect, mut visit: impl FnMut(ZoneId, Run)) {
        for y in rect.min.y..=rect.max.y {
            let row = &self.labels[self.index(GridPoint::new(rect.min.x, y))..][..rect.width() as usize];
            let mut start = rect.min.x;
            for same in row.chunk_by(|a, b| a.wrapping_sub(*b) & OFFSETS == Label::from(*a != BLOCKED)) {
                let end = start + same.len() as i32;
                if let Some(zone) = self.zone_of(GridPoint::new(start, y), same[0]) {
                    visit(zone, Run { y, start, end });
                }
                start = end;
            }
        }
    }

    /// The cells of a zone that lies within `bounds`.
    pub fn runs_of(&self, zone: ZoneId, bounds: GridRect) -> Vec<Run> {
        let seed = GridPoint::new(zone.0 as i32 % self.bounds.width(), zone.0 as i32 / self.bounds.width());
        let mut runs = Vec::with_capacity(2 * bounds.height() as usize);
        for y in bounds.min.y..=bounds.max.y {
            let row = &self.labels[self.index(GridPoint::new(bounds.min.x, y))..][..bounds.width() as usize];
            for (cells, left) in row.chunks(64).zip((bounds.min.x..).step_by(64)) {
                let mut members = members(cells, SEED.wrapping_add(moved(left - seed.x, y - seed.y)));
                while members != 0 {
                    let skipped = members.trailing_zeros();
                    let start = left + skipped as i32;
                    let end = start + (members >> skipped).trailing_ones() as i32;
                    // The carry clears the lowest run of bits.
                    members &= members.wrapping_add(1 << skipped);
                    match runs.last_mut() {
                        Some(Run { y: last_y, end: last_end, .. }) if (*last_y, *last_end) == (y, start) => {
                            *last_end = end
                        }
                        _ => runs.push(Run { y, start, end }),
                    }
                }
            }
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::seeds::Lattice;

    #[test]
    fn a_zone_s_runs_are_those_that_a_scan_of_the_whole_grid_finds() {
        let (width, height) = (330, 170);
        let mut rng = fastrand::Rng::with_seed(1);
        let mut widest = 0;
        for (size, blocked_share) in [(8, 0.3), (30, 0.4), (70, 0.0), (150, 0.01), (150, 0.3)] {
            let cells = (0..height).flat_map(|y| (0..width).map(move |x| Run { y, start: x, end: x + 1 }));
            let open = cells.filter(|_| rng.f32() >= blocked_share);
            let passable = Passable::from_runs(width as u32, height as u32, open);
            let lattice = Lattice::sized(size);
            let labels = Labels::new(&passable, lattice.all_seeds(&passable), lattice.reach());

            let mut scanned = BTreeMap::<ZoneId, Vec<Run>>::new();
            labels.for_each_run(passable.bounds, |zone, run| scanned.entry(zone).or_default().push(run));
            for (zone, runs) in scanned {
                let bounds = runs.iter().fold(GridRect::EMPTY, |bounds, run| bounds.union(run.rect()));
                assert_eq!(labels.runs_of(zone, bounds), runs);
                assert_eq!(labels.runs_of(zone, bounds.grown(9).intersection(passable.bounds)), runs);
                widest = runs.iter().map(|run| run.end - run.start).fold(widest, i32::max);
            }
        }
        assert!(widest > 64, "no run was longer than one word of bits");
    }
}
