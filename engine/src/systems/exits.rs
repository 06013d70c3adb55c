//! Where a new unit leaves its building.

use std::cmp::Reverse;

use tabor_formats::map::{Area, Cell};

use crate::rules::{KindId, Layer, WALKERS};
use crate::state::Row;
use crate::walks::{self, is_nook, ring_round};
use crate::{CELL, Game, Place};

/// Cells from a building within which there must be room for a new unit.
const DOOR_REACH: u32 = 8;
/// A dock's nearest water may be a puddle, so boats look this much further. Walkers must not, or they would jump walls.
const SHORE_REACH: u32 = 4;
/// With no rally point, a unit walks this far from the door.
const YARD: i32 = 4 * CELL;

impl Game {
    pub(super) fn rally_of(&self, building: Row) -> Option<Place> {
        Some(self.state.duty[building].place).filter(|&rally| rally != self.at(building))
    }

    /// Nothing if there is no room.
    pub(super) fn exit(&self, building: Row, kind: KindId) -> Option<Cell> {
        let kind = &self.rules[kind];
        let zones = self.land.zones(kind.mover);
        let area = self.area(building);
        let rally = self.rally_of(building);
        let towards = rally.unwrap_or(self.at(building) + Place::new(0, 1 << 12));
        let open_within = |ring: u32| area.grown(ring).cells().filter(|&cell| zones.is_open(cell));
        let closest = |cells: &[Cell]| cells.iter().copied().min_by_key(|&cell| Place::of(cell).distance(towards));
        let ring = (1..=DOOR_REACH).find(|&ring| open_within(ring).next().is_some())?;
        if !self.revision.units_avoid_nooks() {
            return closest(&open_within(ring).collect::<Vec<_>>());
        }

        let last_ring = if kind.layer == Layer::Water { ring + SHORE_REACH } else { ring };
        let mut regions: Vec<Cell> = Vec::new();
        for cell in open_within(last_ring) {
            if regions.iter().all(|&known| !zones.is_reachable(known, cell)) {
                regions.push(cell);
            }
        }
        let goals = rally.map_or(Vec::new(), |rally| self.cells_at(kind.mover, rally.cell()));
        let goal_from = |cell: Cell| goals.iter().copied().find(|&goal| zones.is_reachable(cell, goal));
        let start = self.state.players[self.owner(building).index()].start.cell();
        let home = self.open_near(WALKERS, start);
        // The side of the rally point, or else that of the owner's town, or else the one with the most room.
        let region = regions.into_iter().min_by_key(|&cell| {
            let is_home = !is_nook(zones, cell) && home.is_some_and(|home| zones.is_reachable(cell, home));
            Reverse((goal_from(cell).is_some(), is_home, zones.reachable_cells(cell, u64::MAX)))
        })?;
        let doors_within =
            |ring: u32| open_within(ring).filter(|&cell| zones.is_reachable(region, cell)).collect::<Vec<_>>();
        let doors = (ring..=last_ring).map(doors_within).find(|doors| !doors.is_empty())?;
        match goal_from(region) {
            Some(goal) => walks::nearest(zones, goal, doors.into_iter(), |_| 0).map(|(_, door)| door),
            None => closest(&doors),
        }
    }

    /// `cell` if it is open, or else the open cells round what stands there.
    fn cells_at(&self, mover: usize, cell: Cell) -> Vec<Cell> {
        if self.land.is_open(mover, cell) {
            return vec![cell];
        }
        let blocked = self.find(self.land.building_on(cell)).map_or(Area::at(cell), |row| self.area(row));
        ring_round(blocked, 1).filter(|&cell| self.land.is_open(mover, cell)).collect()
    }

    /// Where a new unit with no rally point makes room for the next.
    pub(super) fn yard(&self, row: Row, building: Row) -> Place {
        let door = self.at(row);
        let below = door + Place::new(0, YARD);
        if !self.revision.units_avoid_nooks() {
            return below;
        }
        let outwards = door + Place::new(0, -YARD).rotated((door - self.at(building)).angle());
        let on_map = [below, outwards].map(|place| place.within(self.land.map.area()));
        on_map.into_iter().find(|&place| self.is_clear(row, place)).unwrap_or(door)
    }
}
