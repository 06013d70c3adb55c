//! Which zone each cell is in.
//!
//! A cell belongs to the seed that is the fewest side steps away; of equals, to the first row by row.
//! That rule has one answer for a grid however it is reached, which is why a repair equals a fresh
//! build. Cells that no seed reaches form *remnants*: their connected pieces within fixed tiles.

use tabor_formats::internal::{Reader, Writer};
use tabor_formats::nav::ZoneId;

use crate::geometry::{GridPoint, GridRect, Run, SIDES};
use crate::passable::Passable;
use crate::seeds::for_each_piece;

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

    /// The seed of a zone, unless it is a remnant.
    pub fn seed_of(&self, id: ZoneId) -> Option<GridPoint> {
        let point = GridPoint::new(id.0 as i32 % self.bounds.width(), id.0 as i32 / self.bounds.width());
        (self.labels[self.index(point)] == SEED).then_some(point)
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
        let mut runs = Vec::with_capacity(2 * bounds.height() as usize);
        self.for_each_run(bounds, |owner, run| {
            if owner == zone {
                runs.push(run);
            }
        });
        runs
    }

    /// Brings the labels up to date after the cells in `edits` were opened or blocked.
    /// `cleared` is every cell of every zone that lost a cell or its seed.
    pub fn regrow(&mut self, edits: &[(GridPoint, bool)], cleared: &[(ZoneId, Run)], seeds: &[GridPoint]) -> Log {
        let mut log = Log::new();
        for &(zone, run) in cleared {
            self.run_mut(run).fill(UNCLAIMED);
            log.extend(run.rect().points().map(|point| (point, Some(zone))));
        }
        for &(point, open) in edits {
            let index = self.index(point);
            self.labels[index] = if open { UNCLAIMED } else { BLOCKED };
            if open {
                log.push((point, None));
            }
        }
        // The zones around the gap grow into it from where they stand.
        let mut rim = Vec::new();
        for &(point, _) in &log {
            let sides = SIDES.map(|side| self.index(point.offset(side)));
            rim.extend(
                sides
                    .into_iter()
                    .filter(|&index| (1..REMNANT).contains(&self.labels[index]))
                    .map(|index| (self.labels[index] / ONE_STEP, index as u32)),
            );
        }
        let mut taken = Vec::new();
        self.grow(seeds, rim, |index, label| {
            if label != UNCLAIMED {
                taken.push((index, label));
            }
        });

        let mut tiles = Vec::new();
        let tile_of = |point: GridPoint| GridPoint::new(point.x / TILE * TILE, point.y / TILE * TILE);
        for (index, label) in taken {
            let point = GridPoint::new((index % self.stride()) as i32 - 1, (index / self.stride()) as i32 - 1);
            log.push((point, self.zone_of(point, label)));
            if label >= REMNANT {
                tiles.push(tile_of(point));
            }
        }
        tiles.extend(
            log.iter()
                .filter(|(point, _)| self.labels[self.index(*point)] == UNCLAIMED)
                .map(|&(point, _)| tile_of(point)),
        );
        tiles.sort_unstable();
        tiles.dedup();
        for tile in tiles {
            self.claim_remnants(tile, &mut log);
        }
        log.retain(|&(point, zone)| self.zone_at(point) != zone);
        log
    }

    /// Grows from `seeds`, and from `rim` cells given with their step counts, one step at a time.
    /// `taken` hears of each cell's old label as it is replaced.
    fn grow(&mut self, seeds: &[GridPoint], mut rim: Vec<(u32, u32)>, mut taken: impl FnMut(usize, Label)) {
        let moves = SIDES
            .map(|(dx, dy)| (dy as isize * self.stride() as isize + dx as isize, ONE_STEP.wrapping_add(moved(dx, dy))));
        let mut front: Vec<u32> = seeds.iter().map(|&seed| self.index(seed) as u32).collect();
        for &index in &front {
            taken(index as usize, std::mem::replace(&mut self.labels[index as usize], SEED));
        }
        rim.sort_unstable();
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
    fn claim_remnants(&mut self, tile: GridPoint, log: &mut Log) {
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
