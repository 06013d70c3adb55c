//! The zones in their slots, joined at their gates. Slot and node numbers depend on the history of
//! edits, so no result may depend on them.

use rustc_hash::FxHashMap;
use tabor_formats::nav::ZoneId;

use crate::geometry::GridPoint;
use crate::tables::ZoneTables;

pub type Slot = usize;

#[derive(Clone)]
pub struct GraphZone {
    pub tables: ZoneTables,
    /// The node of each gate.
    pub nodes: Vec<u32>,
    /// Zones in one region can reach each other.
    pub region: u32,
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

    /// The zone across each gate; a neighbour comes once for each gate to it.
    pub fn neighbours(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        self[slot]
            .nodes
            .iter()
            .map(move |&node| self.nodes[node as usize].sides.map(|side| side.0 as Slot))
            .map(move |[a, b]| a ^ b ^ slot)
    }

    pub fn remove(&mut self, id: ZoneId) -> Option<GraphZone> {
        let slot = self.slots.remove(&id)?;
        let member = self.members[slot as Slot].take()?;
        self.free_slots.push(slot);
        let owned = member.tables.gates.iter().zip(&member.nodes).filter(|(gate, _)| id < gate.other);
        self.free_nodes.extend(owned.map(|(_, &node)| node));
        Some(member)
    }

    /// Adds zones, and joins them to each other and to those that are there. Returns their slots.
    /// `rank` gives the rank of a gate from its cell and the zone beyond it.
    pub fn add(&mut self, zones: Vec<ZoneTables>, rank: impl Fn(GridPoint, ZoneId) -> u32) -> Vec<Slot> {
        let mut added = Vec::with_capacity(zones.len());
        for tables in zones {
            let slot = take_or_push(&mut self.free_slots, &mut self.members);
            self.slots.insert(tables.id, slot);
            let own_node = |gate: &crate::tables::ZoneGate| {
                if tables.id < gate.other { take_or_push(&mut self.free_nodes, &mut self.nodes) } else { 0 }
            };
            let nodes = tables.gates.iter().map(own_node).collect();
            self.members[slot as Slot] = Some(GraphZone { tables, nodes, region: 0 });
            added.push(slot as Slot);
        }
        for &slot in &added {
            for number in 0..self[slot].nodes.len() {
                let id = self[slot].tables.id;
                let gate = self[slot].tables.gates[number].clone();
                let other = self.slot(gate.other).expect("a gate leads to a zone");
                let twin = self[other].tables.gates.binary_search_by_key(&(id, gate.at), |twin| (twin.other, twin.at));
                let mut sides = [(slot, number), (other, twin.expect("both zones find the same gates"))];
                if gate.other < id {
                    sides.reverse();
                }
                let node = self[sides[0].0].nodes[sides[0].1];
                self[sides[1].0].nodes[sides[1].1] = node;
                let sides = sides.map(|(slot, number)| (slot as u32, number as u32));
                self.nodes[node as usize] = GateNode { at: gate.at, rank: rank(gate.at, id.max(gate.other)), sides };
            }
        }
        added
    }
}

fn take_or_push<T: Default>(free: &mut Vec<u32>, all: &mut Vec<T>) -> u32 {
    free.pop().unwrap_or_else(|| {
        all.push(T::default());
        all.len() as u32 - 1
    })
}
