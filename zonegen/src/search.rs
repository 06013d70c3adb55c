//! A* from gate to gate, a zone at each step. It weighs danger, and can go on until it has reached a whole group.
//! `zone_search` is quicker for one unit that fears nothing.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tabor_formats::map::Cost;

use crate::danger::{Danger, weighted};
use crate::geometry::{GridPoint, GridRect, STRAIGHT};
use crate::graph::{Graph, Slot};

/// Bits below a cost in the queue's keys, for a node's rank.
const RANK_BITS: u32 = 28;
const MAX_COST: u64 = u64::MAX >> RANK_BITS;
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// Plus [`Scratch::floor`], so that a visit of an earlier search reads as too dear.
    cost: u64,
    parent: u32,
    /// The side of the node that is still to be crossed.
    onward: u8,
    is_settled: bool,
}

/// Memory that searches reuse. Nothing in it outlives a search.
#[derive(Default)]
struct Scratch {
    visits: Vec<Visit>,
    /// Falls with each search, which spares clearing the visits.
    floor: u64,
    queue: BinaryHeap<Reverse<u128>>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

pub struct Search<'a> {
    graph: &'a Graph,
    danger: &'a Danger,
    target: GridRect,
    cheapest: Cost,
    scratch: &'a mut Scratch,
}

impl Search<'_> {
    /// Runs `work` with a search that starts in the zone `origin`, at the given distances from its
    /// gates, and heads for `target`.
    pub fn run<T>(
        graph: &Graph,
        danger: &Danger,
        origin: Slot,
        distances: &[u32],
        target: GridRect,
        work: impl FnOnce(&mut Search) -> T,
    ) -> T {
        SCRATCH.with_borrow_mut(|scratch| {
            if scratch.floor <= MAX_COST || scratch.visits.len() < graph.nodes.len() {
                scratch.visits = vec![Visit { cost: u64::MAX, ..Visit::default() }; graph.nodes.len()];
                scratch.floor = u64::MAX;
            }
            scratch.floor -= MAX_COST + 1;
            scratch.queue.clear();
            let mut search = Search { graph, danger, target, cheapest: graph.cheapest().unwrap_or_default(), scratch };
            search.cross(origin, distances.iter().copied(), 0, NO_PARENT);
            work(&mut search)
        })
    }

    /// Offers each gate of a zone a way that has cost `spent` so far.
    #[inline]
    fn cross(&mut self, slot: Slot, distances: impl Iterator<Item = u32>, spent: u64, parent: u32) {
        let member = &self.graph[slot];
        let floor = self.scratch.floor;
        let percent = self.danger.get(member.tables.id);
        for (&index, distance) in member.nodes.iter().zip(distances) {
            let visit = &mut self.scratch.visits[index as usize];
            let mut cost = spent + weighted(distance, percent);
            if floor + cost.min(MAX_COST) >= visit.cost {
                continue;
            }
            let node = &self.graph.nodes[index as usize];
            if !self.danger.is_empty() {
                // A gate on the rim of a dangerous zone may be a cell of it.
                cost += weighted(STRAIGHT, self.danger.get(self.graph[node.sides[0].0 as Slot].tables.id))
                    - u64::from(STRAIGHT);
            }
            let cost = cost.min(MAX_COST);
            let was_reached = visit.cost <= floor + MAX_COST;
            if floor + cost >= visit.cost || was_reached && visit.is_settled {
                continue;
            }
            *visit = Visit {
                cost: floor + cost,
                parent,
                onward: u8::from(node.sides[0].0 as Slot == slot),
                is_settled: false,
            };
            let estimate = (cost + estimate(node.at, self.target, self.cheapest)).min(MAX_COST);
            self.scratch
                .queue
                .push(Reverse(u128::from(estimate << RANK_BITS | u64::from(node.rank)) << 64 | u128::from(index)));
        }
    }

    /// Settles the most promising gate. Gives its node, and the least that a way to the target
    /// through any gate still open is thought to cost.
    pub fn settle_next(&mut self) -> Option<(u32, u64)> {
        loop {
            let Reverse(key) = self.scratch.queue.pop()?;
            let index = key as u32;
            let visit = &mut self.scratch.visits[index as usize];
            if !std::mem::replace(&mut visit.is_settled, true) {
                // Going on within the zone just crossed is never shorter than the direct way there.
                let (slot, gate) = self.graph.nodes[index as usize].sides[usize::from(visit.onward)];
                let spent = visit.cost - self.scratch.floor;
                let tables = &self.graph[slot as Slot].tables;
                let costs = (0..tables.gates.len()).map(|other| tables.costs.get(gate as usize, other));
                self.cross(slot as Slot, costs, spent, index);
                return Some((index, (key >> 64) as u64 >> RANK_BITS));
            }
        }
    }

    /// The cost to a node that has been reached.
    pub fn cost(&self, node: u32) -> Option<u64> {
        Some(self.scratch.visits[node as usize].cost - self.scratch.floor).filter(|&cost| cost <= MAX_COST)
    }

    /// Adds the way from `node` back to a gate of the origin's zone, and returns that gate's number there.
    pub fn trace(&self, mut node: u32, points: &mut Vec<GridPoint>) -> usize {
        loop {
            let Visit { parent, onward, .. } = self.scratch.visits[node as usize];
            let (slot, gate) = self.graph.nodes[node as usize].sides[usize::from(1 - onward)];
            if parent == NO_PARENT {
                return gate as usize;
            }
            let earlier =
                self.graph.nodes[parent as usize].sides[usize::from(self.scratch.visits[parent as usize].onward)];
            self.graph[slot as Slot].tables.add_way(gate as usize, earlier.1 as usize, points);
            node = parent;
        }
    }
}

/// The distance left, were nothing in the way and all ground the cheapest, and a little more. The excess breaks the many
/// ties of open ground in favour of getting on, and lengthens a route by at most its own share.
#[inline]
fn estimate(from: GridPoint, target: GridRect, cheapest: Cost) -> u64 {
    let distance = u64::from(from.octile(target.nearest(from))) * u64::from(cheapest.percent()) / 100;
    distance + distance / 16
}
