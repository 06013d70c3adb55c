//! Workers and buildings that nobody guards change sides.

use crate::place::CELL;
use crate::state::{Life, Row};
use crate::{Game, PlayerId};

const PERIOD: usize = 16;
/// An enemy soldier takes what is this near, unless one of its own is within the guard's reach.
const TAKER_REACH: i32 = 4 * CELL;
const GUARD_REACH: i32 = 14 * CELL;

impl Game {
    fn captor_of(&self, row: Row) -> Option<Row> {
        let marks = self.marks(row);
        let size = self.kind(row).size.into_iter().fold(0, u32::max) as i32 * CELL;
        let within = |marks: u32, reach: i32| {
            let near = self.spatial_index.nearest::<4>(self.at(row), reach + size, marks);
            near.filter(move |&other| self.owner(other) != PlayerId::NOBODY && self.gap(other, row) <= reach)
        };
        let can_get_at =
            |&taker: &Row| !self.kind(taker).is_building && self.is_clear(taker, self.approach(taker, row));
        within(marks.enemy_guards, TAKER_REACH)
            .find(can_get_at)
            .filter(|_| within(marks.own_guards, GUARD_REACH).next().is_none())
    }

    pub(crate) fn update_captures(&mut self) {
        for row in self.rows_in_turn(PERIOD) {
            let identity = self.state.identity[row];
            if self.is_peace() || !matches!(identity.life, Life::UNIT | Life::BUILDING) || !self.kind(row).capturable {
                continue;
            }
            if let Some(taker) = self.captor_of(row) {
                self.change_owner(row, self.owner(taker));
            }
        }
    }
}
