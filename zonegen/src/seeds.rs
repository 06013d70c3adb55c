//! Seeds, from which the zones grow.
//!
//! The grid is covered with blocks laid like bricks. Each connected piece of a block that is large
//! enough gets a seed near its middle. So a seed depends on its own block alone, and an edit moves
//! no seed elsewhere.

use rayon::prelude::*;

use crate::geometry::{GridPoint, GridRect, Run, ZoneShape, nearest_in};
use crate::passable::Passable;

/// Seeds snap to this many places along a block, so that a small edit rarely moves one.
const PLACES: i32 = 6;
const MAX_TRIES: usize = 5;

/// How large the zones are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spacing {
    /// Whatever size gives about this many zones.
    Count(u32),
    /// About this many cells across, from 8 to 500. Zones keep their size through every edit.
    Size(u32),
}

impl Spacing {
    #[doc(hidden)]
    pub const SIZES: std::ops::RangeInclusive<u32> = 8..=500;
}

impl Default for Spacing {
    fn default() -> Self {
        Self::Count(700)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    pub size: i32,
}

impl Lattice {
    pub fn sized(size: u32) -> Self {
        Self { size: size.clamp(*Spacing::SIZES.start(), *Spacing::SIZES.end()) as i32 }
    }

    pub fn choose(passable: &Passable, spacing: Spacing) -> Self {
        let wanted = match spacing {
            Spacing::Size(size) => return Self::sized(size),
            Spacing::Count(count) => u64::from(count.max(1)),
        };
        let nearest_root = |square: u64| (4 * square).isqrt().div_ceil(2) as u32;
        let first = Self::sized(nearest_root(passable.open_cells() * 8 / 7 / wanted));
        let mut next = first;
        let mut tried = Vec::<(u64, i32)>::new();
        while tried.len() < MAX_TRIES && tried.iter().all(|&(_, size)| size != next.size) {
            let count = next.all_seeds(passable).len() as u64;
            tried.push((count.abs_diff(wanted), next.size));
            // In a maze the count hardly falls as blocks grow, so growth is bounded.
            next = Self::sized(nearest_root((next.size as u64).pow(2) * count / wanted).min(first.size as u32 * 2));
        }
        Self { size: tried.iter().min().map_or(first.size, |&(_, size)| size) }
    }

    /// Lower than wide, which makes the zones on open ground near to regular hexagons.
    fn height(self) -> i32 {
        (self.size * 7 + 4) / 8
    }

    pub fn block_area(self) -> i32 {
        self.size * self.height()
    }

    /// The most steps that a zone grows from its seed.
    pub fn reach(self) -> u32 {
        2 * self.size as u32
    }

    /// The top left cell of the block that holds `point`; it may be off the grid.
    pub fn block_of(self, point: GridPoint) -> GridPoint {
        let row = point.y / self.height();
        let shift = row % 2 * (self.size / 2);
        GridPoint::new((point.x + shift) / self.size * self.size - shift, row * self.height())
    }

    pub fn all_seeds(self, passable: &Passable) -> Vec<GridPoint> {
        let in_row = |row: i32| {
            let first = self.block_of(GridPoint::new(0, row * self.height()));
            let blocks =
                (first.x..=passable.bounds.max.x).step_by(self.size as usize).map(move |x| GridPoint::new(x, first.y));
            blocks.flat_map(move |block| self.seeds_in(passable, block))
        };
        (0..=passable.bounds.max.y / self.height()).into_par_iter().flat_map_iter(in_row).collect()
    }

    pub fn seeds_in(self, passable: &Passable, block: GridPoint) -> Vec<GridPoint> {
        let whole = GridRect { min: block, max: block.offset((self.size - 1, self.height() - 1)) };
        let mut runs = Vec::with_capacity(2 * self.size as usize);
        passable.runs(whole.intersection(passable.bounds), &mut runs);
        let seed = |piece: &[Run]| {
            let ZoneShape { area, bounds, centroid } = ZoneShape::of(piece);
            let is_large = area * 4 >= self.block_area() || (bounds.width() + bounds.height()) * 4 >= self.size * 5;
            let snap = |at: i32, len: i32| (at * PLACES + len / 2) / len * len / PLACES;
            let target =
                block.offset((snap(centroid.x - block.x, self.size), snap(centroid.y - block.y, self.height())));
            nearest_in(piece.iter().copied(), target).filter(|_| is_large)
        };
        let mut seeds = Vec::new();
        for_each_piece(&runs, |piece| seeds.extend(seed(piece)));
        seeds
    }
}

/// Groups runs, given row by row, into the pieces that are connected side to side.
pub fn for_each_piece(runs: &[Run], mut visit: impl FnMut(&[Run])) {
    let mut leaders: Vec<usize> = (0..runs.len()).collect();
    let find = |leaders: &mut [usize], mut run: usize| {
        while leaders[run] != run {
            leaders[run] = leaders[leaders[run]];
            run = leaders[run];
        }
        run
    };
    let mut above = 0;
    for (index, run) in runs.iter().enumerate() {
        while (runs[above].y + 1, runs[above].end) <= (run.y, run.start) {
            above += 1;
        }
        for other in (above..index).take_while(|&other| runs[other].y < run.y && runs[other].start < run.end) {
            let a = find(&mut leaders, other);
            let b = find(&mut leaders, index);
            leaders[a.max(b)] = a.min(b);
        }
    }
    let mut order: Vec<(usize, Run)> =
        runs.iter().enumerate().map(|(index, &run)| (find(&mut leaders, index), run)).collect();
    order.sort_by_key(|&(leader, _)| leader);
    let mut piece = Vec::with_capacity(runs.len());
    for members in order.chunk_by(|a, b| a.0 == b.0) {
        piece.clear();
        piece.extend(members.iter().map(|&(_, run)| run));
        visit(&piece);
    }
}
