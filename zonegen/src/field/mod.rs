//! Exact distances within a patch of cells, from eight sources at once.
//!
//! The patch is swept down and up until nothing changes. That visits each cell a few times, but in
//! memory order, without a queue or a branch, and with one vector for all eight sources.

mod patch;
mod plain;
mod weighted;

use self::patch::Patch;
use self::plain::PlainDistances;
use self::weighted::WeightedDistances;
use crate::costs::Costs;
use crate::geometry::{GridPoint, Run};
use crate::passable::Passable;

pub const LANES: usize = 8;

enum Distances {
    Plain(PlainDistances),
    Weighted(WeightedDistances<i32>),
    WeightedLanes(WeightedDistances<wide::i32x8>),
}

pub struct DistanceField {
    patch: Patch,
    distances: Distances,
}

impl DistanceField {
    /// `runs` are the patch's cells, all open, in any order. Without `costs`, all are plain. The field may
    /// have only lane 0, unless it `needs_lanes`.
    pub fn new(passable: &Passable, runs: &[Run], costs: Option<&Costs>, needs_lanes: bool) -> Self {
        let patch = Patch::new(passable, runs);
        let distances = match costs {
            Some(costs) if needs_lanes => Distances::WeightedLanes(WeightedDistances::new(&patch, runs, costs)),
            Some(costs) => Distances::Weighted(WeightedDistances::new(&patch, runs, costs)),
            None => Distances::Plain(PlainDistances::default()),
        };
        Self { patch, distances }
    }

    /// Each source is a lane, a cell of the patch, and the distance to start from there.
    pub fn spread(&mut self, sources: impl IntoIterator<Item = (usize, GridPoint, u32)>) {
        let sources = sources.into_iter().map(|(lane, point, distance)| (lane, self.patch.index(point), distance));
        match &mut self.distances {
            Distances::Plain(plain) => plain.spread(&self.patch, sources),
            Distances::Weighted(weighted) => weighted.spread(&self.patch, sources),
            Distances::WeightedLanes(weighted) => weighted.spread(&self.patch, sources),
        }
    }

    /// The distance to a cell of the patch, if the lane reached it.
    #[inline]
    pub fn distance(&self, lane: usize, point: GridPoint) -> Option<u32> {
        match &self.distances {
            Distances::Plain(plain) => plain.distance(lane, self.patch.index(point)),
            Distances::Weighted(weighted) => weighted.distance(lane, self.patch.index(point)),
            Distances::WeightedLanes(weighted) => weighted.distance(lane, self.patch.index(point)),
        }
    }

    /// Adds the shortest way from `from` to the lane's source, as its bends and its end.
    pub fn descend(&self, lane: usize, from: GridPoint, points: &mut Vec<GridPoint>) {
        match &self.distances {
            Distances::Plain(plain) => {
                self.patch.descend(from, points, |from, to, length| plain.leads_down(lane, from, to, length))
            }
            Distances::Weighted(weighted) => {
                self.patch.descend(from, points, |from, to, length| weighted.leads_down(lane, from, to, length))
            }
            Distances::WeightedLanes(weighted) => {
                self.patch.descend(from, points, |from, to, length| weighted.leads_down(lane, from, to, length))
            }
        }
    }
}
