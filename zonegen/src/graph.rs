//! The zones in their slots, joined at their gates. Slot and node numbers depend on the history of
//! edits, so no result may depend on them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tabor_formats::map::Cost;
use tabor_formats::nav::ZoneId;

use crate::gate_costs::BATCH;
use crate::geometry::GridPoint;
use crate::tables::{ZoneGate, ZoneTables};

pub type Slot = usize;

#[derive(Clone)]
pub struct GraphZone {
    pub tables: ZoneTables,
    /// The node of each gate.
    pub nodes: Vec<u32>,
    /// The same gates, for [`crate::zone_search`].
    pub exits: Vec<[Exit; BATCH]>,
    /// Zones in one region can reach each other.
    pub region: u32,
}

/// A gate as one of its zones sees it. The default stands for no gate.
#[derive(Clone, Copy, Default)]
pub struct Exit {
    /// One more than its node's number.
    pub node: u32,
    /// The slot of the zone that it leads to.
    pub beyond: u32,
    /// That zone has only one gate.
    pub is_dead_end: bool,
    pub x: i16,
    pub y: i16,
}

/// A gate, as both its zones share it.
#[derive(Clone, Copy, Default)]
pub struct GateNode {
    pub at: GridPoint,
    /// Breaks ties in a search: distinct, and the same in a fresh build.
    pub rank: u32,
    /// Each zone's slot and its number for the gate; the zone that holds the cell comes first.
    pub sides: [(u32, u32); 2],
}

#[derive(Clone, Default)]
pub struct Graph {
    members: Vec<Option<GraphZone>>,
    slots: FxHashMap<ZoneId, u32>,
    free_slots: Vec<u32>,
    pub nodes: Vec<GateNode>,
    free_nodes: Vec<u32>,
    /// How many zones have each [`ZoneTables::cheapest`].
    cheapest: BTreeMap<Option<Cost>, u32>,
}

impl std::ops::Index<Slot> for Graph {
    type Output = GraphZone;

    #[inline]
    fn index(&self, slot: Slot) -> &GraphZone {
        self.members[slot].as_ref().expect("slots in use are filled")
    }
}

impl std::ops::IndexMut<Slot> for Graph {
    fn index_mut(&mut self, slot: Slot) -> &mut GraphZone {
        self.members[slot].as_mut().expect("slots in use are filled")
    }
}

impl Graph {
    #[inline]
    pub fn slot(&self, id: ZoneId) -> Option<Slot> {
        self.slots.get(&id).map(|&slot| slot as Slot)
    }

    pub fn members(&self) -> impl Iterator<Item = (Slot, &GraphZone)> {
        self.members.iter().enumerate().filter_map(|(slot, member)| Some((slot, member.as_ref()?)))
    }

    /// One more than the highest slot.
    pub fn slot_count(&self) -> usize {
        self.members.len()
    }

    /// The least cost of any open cell, unless all are plain.
    #[inline]
    pub fn cheapest(&self) -> Option<Cost> {
        let least = self.cheapest.keys().flatten().next().copied()?;
        Some(if self.cheapest.contains_key(&None) { least.min(Cost::PLAIN) } else { least })
    }

    /// Whether each gate of the zone `id`, if that is there, is also a gate of the zone beyond it.
    pub fn is_joined(&self, id: ZoneId) -> bool {
        let has_twin =
            |gate: &ZoneGate| self.slot(gate.other).is_some_and(|other| self.twin(other, id, gate).is_some());
        self.slot(id).is_none_or(|slot| self[slot].tables.gates.iter().all(has_twin))
    }

    /// The number that the zone in `slot` has for a gate of the zone `id`.
    fn twin(&self, slot: Slot, id: ZoneId, gate: &ZoneGate) -> Option<usize> {
        self[slot].tables.gates.binary_search_by_key(&(id, gate.at), |twin| (twin.other, twin.at)).ok()
    }

    /// The zone across each gate; a neighbour comes once for each gate to it.
    pub fn neighbours(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        let GraphZone { exits, nodes, .. } = &self[slot];
        exits.as_flattened()[..nodes.len()].iter().map(|exit| exit.beyond as Slot)
    }

    pub fn remove(&mut self, id: ZoneId) -> Option<GraphZone> {
        let slot = self.slots.remove(&id)?;
        let member = self.members[slot as Slot].take()?;
        self.free_slots.push(slot);
        self.cheapest.entry(member.tables.cheapest).and_modify(|count| *count -= 1);
        self.cheapest.retain(|_, count| *count > 0);
        let owned = member.tables.gates.iter().zip(&member.nodes).filter(|(gate, _)| id < gate.other);
        self.free_nodes.extend(owned.map(|(_, &node)| node));
        Some(member)
    }

    /// Adds zones, and joins them to each other and to those that are there. Returns their slots, unless two
    /// zones disagree on a gate, which only a forged file brings about.
    /// `rank` gives the rank of a gate from its cell and the zone beyond it.
    pub fn add(&mut self, zones: Vec<ZoneTables>, rank: impl Fn(GridPoint, ZoneId) -> u32) -> Option<Vec<Slot>> {
        let mut added = Vec::with_capacity(zones.len());
        for tables in zones {
            let slot = take_or_push(&mut self.free_slots, &mut self.members);
            self.slots.insert(tables.id, slot);
            *self.cheapest.entry(tables.cheapest).or_default() += 1;
            let own_node = |gate: &ZoneGate| {
                if tables.id < gate.other { take_or_push(&mut self.free_nodes, &mut self.nodes) } else { 0 }
            };
            let nodes = tables.gates.iter().map(own_node).collect();
            let exits = vec![Default::default(); tables.gates.len().div_ceil(BATCH)];
            self.members[slot as Slot] = Some(GraphZone { tables, nodes, exits, region: 0 });
            added.push(slot as Slot);
        }
        for &slot in &added {
            for number in 0..self[slot].nodes.len() {
                let is_joined_from_beyond = self[slot].exits.as_flattened()[number].node != 0;
                if is_joined_from_beyond {
                    continue;
                }
                let id = self[slot].tables.id;
                let gate = self[slot].tables.gates[number].clone();
                let other = self.slot(gate.other)?;
                let mut sides = [(slot, number), (other, self.twin(other, id, &gate)?)];
                if gate.other < id {
                    sides.reverse();
                }
                let node = self[sides[0].0].nodes[sides[0].1];
                self[sides[1].0].nodes[sides[1].1] = node;
                for [(own, number), (beyond, _)] in [sides, [sides[1], sides[0]]] {
                    let is_dead_end = self[beyond].nodes.len() == 1;
                    self[own].exits.as_flattened_mut()[number] = Exit {
                        node: node + 1,
                        beyond: beyond as u32,
                        is_dead_end,
                        x: gate.at.x as i16,
                        y: gate.at.y as i16,
                    };
                }
                let sides = sides.map(|(slot, number)| (slot as u32, number as u32));
                self.nodes[node as usize] = GateNode { at: gate.at, rank: rank(gate.at, id.max(gate.other)), sides };
            }
        }
        Some(added)
    }
}

fn take_or_push<T: Default>(free: &mut Vec<u32>, all: &mut Vec<T>) -> u32 {
    free.pop().unwrap_or_else(|| {
        all.push(T::default());
        all.len() as u32 - 1
    })
}
