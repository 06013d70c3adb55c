//! Distances on ground whose cells have costs, in 32 bits. A step costs its length times the mean of its two cells' costs.

use std::hint::select_unpredictable;

use wide::i32x8;

use super::patch::{EAST, NORTH, Patch, SOUTH, WEST};
use crate::costs::Costs;
use crate::geometry::{DIAGONAL, GridPoint, Run, STRAIGHT};

/// Not reached. Twice this still fits, so a step that is not allowed can cost as much.
const FAR: i32 = i32::MAX / 2;
/// Distances are kept this many times too large: costs are in per cent, and two are summed.
const SCALE: u32 = 200;

/// A cell's distance from each source. One alone is a few times quicker to find than eight.
pub trait Lanes: Copy + PartialEq + std::ops::Add<Output = Self> {
    fn splat(value: i32) -> Self;
    fn least(self, other: Self) -> Self;
    fn lanes(&self) -> &[i32];
    fn lanes_mut(&mut self) -> &mut [i32];
}

impl Lanes for i32 {
    #[inline]
    fn splat(value: i32) -> Self {
        value
    }

    #[inline]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline]
    fn lanes(&self) -> &[i32] {
        std::slice::from_ref(self)
    }

    fn lanes_mut(&mut self) -> &mut [i32] {
        std::slice::from_mut(self)
    }
}

impl Lanes for i32x8 {
    #[inline]
    fn splat(value: i32) -> Self {
        Self::splat(value)
    }

    #[inline]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline]
    fn lanes(&self) -> &[i32] {
        self.as_array()
    }

    fn lanes_mut(&mut self) -> &mut [i32] {
        self.as_mut_array()
    }
}

pub struct WeightedDistances<T> {
    /// In per cent, for each cell of the patch's frame.
    costs: Vec<i32>,
    distances: Vec<T>,
}

impl<T: Lanes> WeightedDistances<T> {
    pub fn new(patch: &Patch, runs: &[Run], all: &Costs) -> Self {
        let mut costs = vec![0; patch.open_sides.len()];
        for run in runs {
            for (cost, x) in costs[patch.index(run.rect().min)..].iter_mut().zip(run.start..run.end) {
                *cost = all.at(GridPoint::new(x, run.y)).percent().into();
            }
        }
        Self { costs, distances: Vec::new() }
    }

    /// Each source is a lane, a cell's index, and the distance to start from there.
    pub fn spread(&mut self, patch: &Patch, sources: impl Iterator<Item = (usize, usize, u32)>) {
        self.distances.clear();
        self.distances.resize(self.costs.len(), T::splat(FAR));
        for (lane, index, distance) in sources {
            let own = &mut self.distances[index].lanes_mut()[lane];
            *own = (*own).min(distance.saturating_mul(SCALE).min(FAR as u32) as i32);
        }
        self.sweep::<true>(patch);
        while self.sweep::<false>(patch) && self.sweep::<true>(patch) {}
    }

    #[inline]
    fn step_cost(&self, from: usize, to: usize, length: u32) -> i32 {
        length as i32 * (self.costs[from] + self.costs[to])
    }

    /// Returns whether anything changed.
    fn sweep<const DOWN: bool>(&mut self, patch: &Patch) -> bool {
        let stride = patch.frame.width() as usize;
        let behind = if DOWN { NORTH } else { SOUTH };
        let mut has_changed = false;
        for run in 0..patch.runs.len() {
            let (start, end) = patch.runs[if DOWN { run } else { patch.runs.len() - 1 - run }];
            let len = end - start;
            let outside = if DOWN { start - 1 } else { end };
            let mut beside = (self.distances[outside], self.costs[outside]);
            let first_done = if DOWN { start - stride - 1 } else { start + stride - 1 };
            let [row, done] = self
                .distances
                .get_disjoint_mut([start..end, first_done..first_done + len + 2])
                .expect("the frame has a border");
            let costs = &self.costs[start..end];
            let done_costs = &self.costs[first_done..][..len + 2];
            let open_sides = &patch.open_sides[start..end];
            for step in 0..len {
                let x = if DOWN { step } else { len - 1 - step };
                let by_way_of = |(distance, cost): (T, i32), length: u32, sides: u8| {
                    let step = length as i32 * (cost + costs[x]);
                    distance + T::splat(select_unpredictable(open_sides[x] & sides == sides, step, FAR))
                };
                let from_done = |x: usize| (done[x], done_costs[x]);
                let new = by_way_of(from_done(x), DIAGONAL, behind | WEST)
                    .least(by_way_of(from_done(x + 2), DIAGONAL, behind | EAST))
                    .least(by_way_of(from_done(x + 1), STRAIGHT, 0).least(row[x]))
                    .least(by_way_of(beside, STRAIGHT, 0));
                has_changed |= new != row[x];
                row[x] = new;
                beside = (new, costs[x]);
            }
        }
        has_changed
    }

    pub fn distance(&self, lane: usize, index: usize) -> Option<u32> {
        let scaled = self.distances[index].lanes()[lane];
        (scaled < FAR).then_some((scaled as u32 + SCALE / 2) / SCALE)
    }

    /// Whether a cheapest way to the lane's source takes the step of `length` between two cells.
    #[inline]
    pub fn leads_down(&self, lane: usize, from: usize, to: usize, length: u32) -> bool {
        let distance = |index: usize| self.distances[index].lanes()[lane];
        distance(to) + self.step_cost(from, to, length) == distance(from)
    }
}
