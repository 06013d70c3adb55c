//! Paths for a group that is sent to one place. All share one search, and those that leave their zone
//! by the same gate share the rest of the way.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::map::Cell;

use crate::Zones;
use crate::danger::{Danger, weighted};
use crate::geometry::{GridPoint, GridRect};
use crate::graph::Slot;
use crate::path::{End, to_cells};
use crate::search::Search;
use crate::straighten::Straightener;

/// Points of a shared way that are straightened again with each member's own start.
const OWN_POINTS: usize = 3;

impl Zones {
    /// A path for each of `starts`, as [`Self::path_avoiding`] gives them, for far less work.
    /// They need not be the very same paths.
    pub fn group_paths(&self, starts: &[Cell], to: Cell, danger: &Danger) -> Vec<Option<Vec<Cell>>> {
        let mut paths = vec![None; starts.len()];
        let Some(goal) = self.locate(to) else { return paths };
        let mut by_zone: BTreeMap<Slot, Vec<(usize, GridPoint)>> = BTreeMap::new();
        for (member, &start) in starts.iter().enumerate() {
            if let Some((point, slot)) =
                self.locate(start).filter(|start| self.graph[start.1].region == self.graph[goal.1].region)
            {
                paths[member] = self.straight_path(point, goal.0, danger);
                if paths[member].is_none() {
                    by_zone.entry(slot).or_default().push((member, point));
                }
            }
        }
        by_zone.retain(|_, members| !members.is_empty());
        if by_zone.is_empty() {
            return paths;
        }

        let from_goal = End::new(self, goal, None);
        let target = GridRect::around(by_zone.values().flatten().map(|&(_, point)| point));
        Search::run(&self.graph, danger, goal.1, &from_goal.gate_distances(), target, |search| {
            let mut wanted: FxHashSet<u32> =
                by_zone.keys().flat_map(|&slot| &self.graph[slot].nodes).copied().collect();
            while !wanted.is_empty()
                && let Some((node, _)) = search.settle_next()
            {
                wanted.remove(&node);
            }
            let mut rally = Rally {
                straightener: Straightener::new(self, danger),
                search,
                goal,
                from_goal: &from_goal,
                ways: FxHashMap::default(),
            };
            for (&slot, members) in by_zone.iter() {
                rally.lead_out(slot, members, &mut paths);
            }
        });
        paths
    }
}

/// A finished search from a goal.
struct Rally<'a> {
    straightener: Straightener<'a>,
    search: &'a Search<'a>,
    goal: (GridPoint, Slot),
    from_goal: &'a End<'a>,
    /// The taut way to the goal from each node that has been asked for.
    ways: FxHashMap<u32, Vec<GridPoint>>,
}

impl Rally<'_> {
    /// Finds the paths of the members in one zone.
    fn lead_out(&mut self, slot: Slot, members: &[(usize, GridPoint)], paths: &mut [Option<Vec<Cell>>]) {
        let Straightener { zones, danger, .. } = self.straightener;
        let zone = &zones.graph[slot];
        // Each way out, cheapest first: its cost, its cell, and its node unless it is the goal itself.
        let gates = zone
            .tables
            .gates
            .iter()
            .zip(&zone.nodes)
            .filter_map(|(gate, &node)| Some((self.search.cost(node)?, gate.at, Some(node))));
        let mut exits: Vec<_> =
            (slot == self.goal.1).then_some((0, self.goal.0, None)).into_iter().chain(gates).collect();
        exits.sort_by_key(|exit| exit.0);
        // One field leads every cell to its best way out. It counts in the zone's own steps.
        let in_steps = |cost: u64| {
            ((cost - exits[0].0) * 100 / weighted(100, danger.get(zone.tables.id))).min(u32::MAX.into()) as u32
        };
        let mut field = zone.tables.field(zones);
        field.spread(exits.iter().map(|&(cost, at, _)| (0, at, in_steps(cost))));

        for &(member, start) in members {
            let mut points = vec![start];
            field.descend(0, start, &mut points);
            let exit = exits.iter().find(|exit| points.last() == Some(&exit.1)).and_then(|exit| exit.2);
            let way = exit.map_or(&[][..], |node| {
                self.ways.entry(node).or_insert_with(|| {
                    let mut way = vec![zones.graph.nodes[node as usize].at];
                    self.from_goal.add_route(self.search, node, &mut way);
                    self.straightener.pull(&mut way);
                    way
                })
            });
            let (own, shared) = way.split_at(way.len().min(OWN_POINTS));
            points.extend(own);
            self.straightener.pull(&mut points);
            points.extend(shared);
            paths[member] = Some(to_cells(points));
        }
    }
}
