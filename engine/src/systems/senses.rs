//! Units that see only what they face, and hear what they do not see. Both go on whatever else they are doing.

use tabor_zonegen::{can_see, sight_along};

use crate::rules::Perception;
use crate::state::{Entity, Life, Row, Task};
use crate::{Angle, CELL, Game, Place};

const PERIOD: usize = 4;
/// Nobody stands this near unnoticed.
const ELBOW_ROOM: i32 = 2 * CELL;
/// A shot carries so many times as far as a step.
const SHOT_CARRIES: i32 = 3;
/// The ear places a noise only in a square of this side.
const EAR_SQUARE: i32 = 4 * CELL;

impl Game {
    pub(crate) fn update_senses(&mut self) {
        self.remember_seen_buildings();
        self.remember_seen_ground();
        if !self.rules.has_senses() {
            return;
        }
        for row in self.rows_in_turn(PERIOD) {
            let Some(senses) = self.kind(row).senses.filter(|_| self.state.identity[row].life == Life::UNIT) else {
                continue;
            };
            if self.state.motion[row].is_moving != 0 {
                self.state.drill[row].since = self.now();
            }
            let maker = self.listen(row, senses);
            if self.state.arms[row].foe == Entity::NONE
                && !matches!(self.task(row), Task::MOVE | Task::GATHER | Task::BUILD)
            {
                // Never to a wall, whatever is behind it.
                if let Some(maker) =
                    maker.filter(|&maker| can_see(&self.land.sight, self.at(row).cell(), self.at(maker).cell()))
                {
                    self.state.body[row].facing = (self.at(maker) - self.at(row)).angle();
                }
                self.react_now(row);
            }
        }
    }

    /// Notes the loudest noise. Returns who made it, if it is one to turn to: a shot, or steps that have gone on.
    fn listen(&mut self, row: Row, senses: Perception) -> Option<Row> {
        let at = self.at(row);
        let now = self.now();
        let noise = |other: Row| {
            let fired = self.kind(other).weapon.as_ref().map(|weapon| self.state.arms[other].swing.0 + weapon.windup);
            let is_shot =
                self.shoots(other) && fired.is_some_and(|fired| (1..=PERIOD as i32).contains(&(now.0 - fired)));
            let distance = at.distance(self.at(other)) / if is_shot { SHOT_CARRIES } else { 1 };
            let is_heard = distance <= senses.hearing && (is_shot || self.state.motion[other].is_moving != 0);
            (is_heard && self.are_enemies(self.owner(row), self.owner(other))).then_some((!is_shot, distance, other))
        };
        let near = self.spatial_index.nearby(at, senses.hearing * SHOT_CARRIES, self.marks(row).enemies);
        let (is_step, _, maker) = near.into_iter().filter_map(noise).min()?;
        let vague = |part: i32| part / EAR_SQUARE * EAR_SQUARE + EAR_SQUARE / 2;
        let place = Place::new(vague(self.at(maker).x), vague(self.at(maker).y)).within(self.land.map.area());
        let own = &mut self.state.senses[row];
        let has_gone_on = now.0 - own.heard.0 <= PERIOD as i32;
        own.noise = place;
        own.heard = now;
        own.is_shot = i32::from(!is_step);
        (!is_step || has_gone_on).then_some(maker)
    }

    /// Whether a unit that has senses sees the other.
    pub(crate) fn sees(&self, row: Row, other: Row) -> bool {
        self.sees_place(row, self.nearest_part(other, self.at(row)), self.kind(other).flies())
    }

    /// Nothing hides what is in the air, and nothing is hidden from there.
    pub(crate) fn sees_place(&self, row: Row, part: Place, is_in_the_air: bool) -> bool {
        let at = self.at(row);
        let distance = at.distance(part);
        let half_view = self.kind(row).senses.map_or(128, |senses| senses.half_view);
        distance <= self.kind(row).sight
            && (distance <= ELBOW_ROOM || self.state.body[row].facing.to((part - at).angle()).abs() <= half_view)
            && (is_in_the_air || self.kind(row).flies() || can_see(&self.land.sight, at.cell(), part.cell()))
    }

    /// The enemies that it sees and can hit, nearest first.
    pub(super) fn in_view(&self, row: Row, reach: i32) -> Vec<Row> {
        let mut rows = self.spatial_index.nearby(self.at(row), reach, self.marks(row).targets);
        rows.retain(|&other| self.sees(row, other));
        rows.sort_by_key(|&other| self.at(row).distance(self.at(other)));
        rows
    }

    /// How far one sees from a place in a direction, in cells up to `most`.
    pub fn sight_along(&self, from: Place, angle: Angle, most: u32) -> u32 {
        let way = Place::new(0, -1000).rotated(angle);
        sight_along(&self.land.sight, from.cell(), (way.x, way.y), most)
    }
}
