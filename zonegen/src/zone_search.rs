//! The route for one unit: A* whose queue holds zones, not gates.
//!
//! A zone is crossed from all its gates to all its gates at once, with vectors, and again if a better way into it turns
//! up. That takes a few times fewer turns of the queue than settling gates one by one, and has few branches.

use std::cell::RefCell;

use wide::{i16x8, i32x8};

use crate::bucket_queue::BucketQueue;
use crate::gate_costs::{BATCH, NO_GATE};
use crate::geometry::{DIAGONAL, GridPoint, STRAIGHT};
use crate::graph::{Exit, Graph, GraphZone, Slot};

/// The cost of a gate that has not been reached. No route that costs more is found.
const UNREACHED: i32 = 1 << 30;
/// What a gate of the origin's zone has in place of the zone that was crossed to it.
const ORIGIN: u32 = u32::MAX;
const NOT_QUEUED: u32 = u32::MAX;
/// The 256ths that are added to the estimate of the distance left. That breaks the many ties of open ground in favour of
/// getting on, and lengthens a route by at most its own share.
const EXCESS: u32 = 16;
/// Buckets of the queue for a zone's width. More make better routes, and cross more zones again.
const BUCKETS_A_ZONE_WIDTH: u32 = 16;
/// Bounds the queue's memory. Past it, zones are crossed in no useful order.
const LAST_BUCKET: u32 = 1 << 22;

#[derive(Clone, Copy)]
struct Visit {
    cost: i32,
    /// The slot of the zone that was crossed to the gate.
    crossed: u32,
}

/// Memory that searches reuse. Each leaves it as it found it.
#[derive(Default)]
struct Scratch {
    /// By [`Exit::node`].
    visits: Vec<Visit>,
    reached: Vec<u32>,
    /// By slot, the bucket that each zone waits in.
    buckets: Vec<u32>,
    /// Slots, each with the cost of the gate that it is queued for. They are queued in the same order whatever edits led
    /// to the graph.
    queue: BucketQueue<(u32, i32)>,
    /// The costs of one zone's gates.
    batches: Vec<i16x8>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// One end of a route: a cell, its zone, and the distance from the cell to each gate of that.
#[derive(Clone, Copy)]
pub struct Terminal<'a> {
    pub at: GridPoint,
    pub slot: Slot,
    pub distances: &'a [u32],
}

struct ZoneSearch<'a> {
    graph: &'a Graph,
    target: GridPoint,
    target_slot: u32,
    /// What a step along the longer and the shorter side adds to the estimate, in 256ths.
    step_estimates: [u64; 2],
    /// An estimate's bucket is what is left of it after so many halvings.
    halvings: u32,
    scratch: &'a mut Scratch,
}

/// The best route through gates, if one costs less than `limit`: its cost, and then the target's gate, the bends and gates on the way, and
/// the origin's gate.
pub fn find(
    graph: &Graph,
    zone_size: u32,
    origin: Terminal,
    target: Terminal,
    limit: u32,
) -> Option<(u32, Vec<GridPoint>)> {
    let cheapest = u32::from(graph.cheapest().unwrap_or_default().percent());
    let zone_width = zone_size * STRAIGHT * cheapest / 100;
    let halvings = (zone_width / BUCKETS_A_ZONE_WIDTH).max(1).ilog2();
    SCRATCH.with_borrow_mut(|scratch| {
        let unreached = Visit { cost: UNREACHED, crossed: ORIGIN };
        scratch.visits.resize(scratch.visits.len().max(graph.nodes.len() + 1), unreached);
        scratch.buckets.resize(scratch.buckets.len().max(graph.slot_count()), NOT_QUEUED);
        let step_estimates =
            [STRAIGHT, DIAGONAL - STRAIGHT].map(|step| u64::from(step * cheapest * (256 + EXCESS) / 100));
        let mut search =
            ZoneSearch { graph, target: target.at, target_slot: target.slot as u32, step_estimates, halvings, scratch };
        let route = search.run(origin, target, limit).map(|(cost, last)| (cost, search.trace(last)));
        for node in scratch.reached.drain(..) {
            scratch.visits[node as usize] = unreached;
        }
        for (slot, _) in scratch.queue.clear() {
            scratch.buckets[slot as Slot] = NOT_QUEUED;
        }
        route
    })
}

impl ZoneSearch<'_> {
    /// Gives the best route's cost, and the gate of the target's zone that it ends with.
    fn run(&mut self, origin: Terminal, target: Terminal, limit: u32) -> Option<(u32, Exit)> {
        let gates_of = |slot: Slot| self.graph[slot].exits.as_flattened();
        let target_gates = gates_of(target.slot);
        for (exit, &distance) in gates_of(origin.slot).iter().zip(origin.distances) {
            self.reach(exit, distance as i32, ORIGIN);
        }
        let mut best = (limit.min(UNREACHED as u32), None);
        while let Some((bucket, (slot, cost))) = self.scratch.queue.pop() {
            if bucket << self.halvings >= best.0 {
                break;
            }
            if self.scratch.buckets[slot as Slot] != bucket {
                continue;
            }
            self.scratch.buckets[slot as Slot] = NOT_QUEUED;
            // The target's zone too: the best way may leave it and come back.
            self.cross(slot, cost);
            if slot as Slot != target.slot {
                continue;
            }
            for (exit, distance) in target_gates.iter().zip(target.distances) {
                let cost = self.scratch.visits[exit.node as usize].cost as u32 + distance;
                if cost < best.0 {
                    best = (cost, Some(*exit));
                }
            }
        }
        Some((best.0, best.1?))
    }

    /// The costs of some gates in 16 bits: less `base`, and halved as the zone's own distances are.
    #[inline(always)]
    fn relative_costs(&self, exits: &[Exit; BATCH], base: i32, halvings: u32) -> i16x8 {
        let costs = i32x8::from_array(exits.each_ref().map(|exit| self.scratch.visits[exit.node as usize].cost));
        // Rounding up keeps a gate from seeming cheaper by way of itself.
        i16x8::from_i32x8_saturate((costs + i32x8::splat((1 << halvings) - 1 - base)) >> halvings)
    }

    /// `base` is the cost, now or earlier, of one of the zone's gates.
    #[inline(always)]
    fn cross(&mut self, slot: u32, base: i32) {
        let GraphZone { tables, exits, .. } = &self.graph[slot as Slot];
        let halvings = tables.costs.halvings;
        let far = i16x8::splat(NO_GATE);
        if let [only] = &exits[..] {
            let known = self.relative_costs(only, base, halvings);
            let least = by_way_of(known, &tables.costs.to_batch(0)[0], far);
            return self.improve((only, tables.gates.len()), known, least, slot, (base, halvings));
        }
        let mut batches = std::mem::take(&mut self.scratch.batches);
        batches.clear();
        batches.extend(exits.iter().map(|batch| self.relative_costs(batch, base, halvings)));
        for (number, (batch, &known)) in exits.iter().zip(&batches).enumerate() {
            let sources = batches.iter().zip(tables.costs.to_batch(number));
            let least = sources.fold(far, |least, (&costs, rows)| by_way_of(costs, rows, least));
            self.improve((batch, tables.gates.len() - number * BATCH), known, least, slot, (base, halvings));
        }
        self.scratch.batches = batches;
    }

    #[inline(always)]
    fn improve(
        &mut self,
        (exits, count): (&[Exit; BATCH], usize),
        known: i16x8,
        least: i16x8,
        slot: u32,
        (base, halvings): (i32, u32),
    ) {
        // A lane with no gate starts at the top, and a negative cost could lower it.
        let is_gate = (1 << count.min(BATCH)) - 1;
        let mut improved = least.simd_lt(known).to_bitmask() & is_gate;
        let least = least.to_array();
        while improved != 0 {
            let lane = improved.trailing_zeros() as usize % BATCH;
            improved &= improved - 1;
            self.reach(&exits[lane], base + (i32::from(least[lane]) << halvings), slot);
        }
    }

    /// Notes a better way to a gate, and queues the zone beyond it.
    #[inline(always)]
    fn reach(&mut self, exit: &Exit, cost: i32, crossed: u32) {
        let Scratch { visits, reached, buckets, queue, .. } = &mut *self.scratch;
        visits[exit.node as usize] = Visit { cost, crossed };
        reached.push(exit.node);
        let across = u64::from(self.target.x.abs_diff(exit.x.into()));
        let down = u64::from(self.target.y.abs_diff(exit.y.into()));
        let left = across.max(down) * self.step_estimates[0] + across.min(down) * self.step_estimates[1];
        let estimate = cost as u32 + (left >> 8) as u32;
        let bucket = (estimate >> self.halvings).min(LAST_BUCKET);
        let queued = &mut buckets[exit.beyond as Slot];
        let is_wanted = !exit.is_dead_end | (exit.beyond == self.target_slot);
        let is_sooner = is_wanted & (bucket < *queued);
        *queued = std::hint::select_unpredictable(is_sooner, bucket, *queued);
        queue.push_if(is_sooner, bucket, (exit.beyond, cost));
    }

    fn trace(&self, mut last: Exit) -> Vec<GridPoint> {
        let visits = &self.scratch.visits;
        let mut points = Vec::with_capacity(256);
        points.push(GridPoint::new(last.x.into(), last.y.into()));
        loop {
            let Visit { cost, crossed } = visits[last.node as usize];
            if crossed == ORIGIN {
                return points;
            }
            let GraphZone { tables, exits, .. } = &self.graph[crossed as Slot];
            let exits = &exits.as_flattened()[..tables.gates.len()];
            let sides = self.graph.nodes[last.node as usize - 1].sides;
            let gate = sides[usize::from(sides[0].0 != crossed)].1 as usize;
            let by_way_of = |(other, exit): (usize, &Exit)| {
                let before = visits[exit.node as usize].cost;
                let total = if before < cost { before as u32 + tables.costs.get(gate, other) } else { u32::MAX };
                u64::from(total) << 32 | other as u64
            };
            let earlier = exits.iter().enumerate().map(by_way_of).min().unwrap_or_default() as u32 as usize;
            tables.add_way(gate, earlier, &mut points);
            last = exits[earlier];
        }
    }
}

/// `least`, lowered by the ways from a batch of gates that have `costs`. Each has a row of distances.
#[inline(always)]
fn by_way_of(costs: i16x8, rows: &[[i16; BATCH]; BATCH], mut least: i16x8) -> i16x8 {
    for (&cost, &row) in costs.as_array().iter().zip(rows) {
        least = least.min(i16x8::from_array(row).saturating_add(i16x8::splat(cost)));
    }
    least
}
