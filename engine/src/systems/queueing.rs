//! A cell holds only so many units, so a crowd queues at a gap. Units that block each other change places, which leaves
//! every cell with as many as it had.

use tabor_formats::map::Cell;

use crate::place::CELL;
use crate::state::{Life, Motion, Row};
use crate::{Game, Place};

/// Units in a cell.
const ROOM: u8 = 2;
/// The same between two obstacles, where they squeeze through.
const ROOM_IN_A_GAP: u8 = 3;
/// Ticks between a blocked unit's tries to change places.
const SWAP_PERIOD: usize = 4;
/// So often, it changes places even with one that goes its own way, in case they wait for each other in a ring.
const GRIDLOCK_PERIOD: usize = 256;
const MAX_CONSIDERED: usize = 16;

impl Game {
    /// Whether there is room for the unit in `cell`, which is open ground.
    #[inline]
    pub(super) fn has_room(&self, row: Row, cell: Cell) -> bool {
        let kind = self.kind(row);
        let count = self.spatial_index.occupancy.count(cell, kind.layer);
        count < ROOM
            || !self.takes_room(row)
            || count < ROOM_IN_A_GAP && self.state.motion[row].is_moving != 0 && self.is_gap(row, cell)
    }

    fn takes_room(&self, row: Row) -> bool {
        let kind = self.kind(row);
        self.revision.units_queue() && self.state.identity[row].life == Life::UNIT && kind.radius > 0 && !kind.flies()
    }

    fn is_gap(&self, row: Row, Cell { x, y }: Cell) -> bool {
        let zones = self.land.zones(self.kind(row).mover);
        let is_blocked = |x: u32, y: u32| !zones.is_open(Cell::new(x, y));
        is_blocked(x.wrapping_sub(1), y) && is_blocked(x + 1, y)
            || is_blocked(x, y.wrapping_sub(1)) && is_blocked(x, y + 1)
    }

    /// Moves it into another cell.
    #[inline]
    pub(super) fn change_cell(&mut self, row: Row, to: Place) {
        let from = std::mem::replace(&mut self.state.body[row].at, to);
        if self.state.identity[row].life == Life::UNIT && !self.kind(row).flies() {
            let layer = self.kind(row).layer;
            self.spatial_index.occupancy.leave(from.cell(), layer);
            self.spatial_index.occupancy.enter(to.cell(), layer);
            if self.spatial_index.occupancy.count(to.cell(), layer) >= ROOM && self.revision.units_queue() {
                self.turn_in_a_crowd(row);
            }
        }
    }

    /// In a crowd, a unit has come to a bend once it is in that cell or past it. Making for the very middle would turn it
    /// against those behind.
    fn turn_in_a_crowd(&mut self, row: Row) {
        let Motion { is_moving, aim, goal, careful, .. } = self.state.motion[row];
        if is_moving == 0 || aim == goal {
            return;
        }
        let at = self.at(row);
        let next = self.way(row).nth(1).unwrap_or(goal);
        if at.cell() == aim.cell() || (aim - at).dot(next - at) < 0 && self.is_clear(row, next) {
            self.state.motion[row].careful = (careful - 1).max(0);
            self.take_next_leg(row);
        }
    }

    /// For a unit whose `step` is into a full cell. Returns whether it has changed places with one who is in its way there.
    pub(super) fn swap_into(&mut self, row: Row, step: Place) -> bool {
        let motion = self.state.motion[row];
        if motion.is_moving == 0 || !self.is_turn_of(row, SWAP_PERIOD) {
            return false;
        }
        let at = self.at(row);
        let cell = (at + step).cell();
        let way = motion.aim - at;
        let gives_way = |other: Row| {
            let own = &self.state.motion[other];
            if own.is_moving != 0 {
                let is_oncoming = own.aim.cell() != cell && (own.aim - self.at(other)).dot(way) < 0;
                is_oncoming || motion.stalls > 0 && self.is_turn_of(row, GRIDLOCK_PERIOD)
            } else {
                // An enemy that stands its ground holds the gap.
                motion.stalls > 0
                    && !(self.state.is_firm(other) && self.are_enemies(self.owner(row), self.owner(other)))
            }
        };
        let can_come_here = |other: Row| {
            self.state.identity[other].life == Life::UNIT
                && self.kind(other).layer == self.kind(row).layer
                && self.land.zones(self.kind(other).mover).is_reachable(cell, at.cell())
                && !self.is_closed_to(self.owner(other), at)
        };
        let mut found = None;
        self.spatial_index.near(Place::of(cell), CELL / 2 - 1, MAX_CONSIDERED, |other, _| {
            if found.is_none() && self.at(other).cell() == cell && gives_way(other) && can_come_here(other) {
                found = Some(other);
            }
        });
        let Some(other) = found else { return false };
        self.state.body[row].at = at + step;
        self.state.body[other].at = at;
        self.turn_in_a_crowd(row);
        self.turn_in_a_crowd(other);
        true
    }
}
