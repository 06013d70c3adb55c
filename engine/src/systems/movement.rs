//! Steps along the route, and the jostling by which units give way.

use std::hint::select_unpredictable;

use crate::place::CELL;
use crate::spatial_index::Stance;
use crate::state::{Life, Motion, Row};
use crate::{Entity, Game, Place};

/// Ticks between looks at the neighbours, and at the way ahead.
const JOSTLE_PERIOD: usize = 4;
const LOOK_PERIOD: usize = 16;
const NEIGHBOURS_PER_SQUARE: usize = 6;
/// A push of no more than this is ignored, so that a crowd comes to rest.
const SLIGHT_PUSH: i32 = CELL / 50;
/// After so many looks without progress, a unit presses on into any cell that has room, whoever it touches.
const PATIENCE: i32 = 3;
/// A unit that makes no progress this near its goal has come as near as the crowd lets it.
const NEAR_ENOUGH: i32 = 4 * CELL;
/// A bend may be cut from this far off.
const NEAR_BEND: i32 = 10 * CELL;
/// Nobody turns to face a wall that is nearer than so many cells.
const OPEN_VIEW: u32 = 4;

impl Game {
    pub(crate) fn update_movement(&mut self) {
        for row in self.rows_in_turn(JOSTLE_PERIOD) {
            if self.state.identity[row].life == Life::UNIT && self.is_turn_of(row, self.jostle_period(row)) {
                self.separate_from_neighbours(row);
            }
        }
        for row in self.rows_in_turn(LOOK_PERIOD) {
            if self.state.motion[row].is_moving != 0 {
                self.look_ahead(row);
            }
        }
        for row in self.state.rows() {
            let Motion { is_moving, aim, push, brake, goal, careful, .. } = self.state.motion[row];
            if is_moving == 0 {
                if push != Place::ZERO {
                    self.step(row, push);
                }
                continue;
            }
            let way = aim - self.at(row);
            let speed = self.speed(row) * (16 - brake) / 16;
            let distance = way.length();
            if distance > CELL / 2 && self.is_turn_of(row, JOSTLE_PERIOD) {
                self.state.body[row].facing = way.angle();
            }
            let share = (speed << 16) / distance.max(speed).max(1);
            let part = |part: i32| ((i64::from(part) * i64::from(share) + (1 << 15)) >> 16) as i32;
            self.step(row, Place::new(part(way.x), part(way.y)) + push);
            if self.state.motion[row].aim != aim {
                continue;
            }
            let is_last = aim == goal && self.state.route[row].is_empty();
            // In a crowd nobody comes to an exact spot.
            let slack = if push != Place::ZERO {
                CELL / 3
            } else if is_last || careful > 0 {
                0
            } else {
                CELL / 4
            };
            if distance <= speed.max(slack) {
                self.state.motion[row].careful = (careful - 1).max(0);
                if is_last { self.arrive(row) } else { self.take_next_leg(row) }
            }
        }
    }

    /// Ticks between its looks at its neighbours. One that touched nobody last time looks less often, if it keeps its
    /// place in a formation or a fight.
    #[inline]
    fn jostle_period(&self, row: Row) -> usize {
        let drill = &self.state.drill[row];
        let has_foe = self.state.arms[row].foe != Entity::NONE;
        let keeps_rank = drill.banner != Entity::NONE && drill.squeeze == 0 && !has_foe;
        let is_calm = self.state.motion[row].push == Place::ZERO;
        if !self.revision.crowds_settle() {
            return if is_calm && keeps_rank { LOOK_PERIOD } else { JOSTLE_PERIOD };
        }
        match (is_calm, keeps_rank || self.state.is_firm(row)) {
            (true, true) => LOOK_PERIOD,
            _ if drill.banner != Entity::NONE || has_foe => 2 * JOSTLE_PERIOD,
            _ => JOSTLE_PERIOD,
        }
    }

    /// On the ground that it is on.
    #[inline]
    fn speed(&self, row: Row) -> i32 {
        let own = self.stats(row).speed;
        if self.land.has_speeds() { self.land.speed_on(self.kind(row).mover, self.at(row).cell(), own) } else { own }
    }

    /// A unit with senses turns to the facing that it was given, since that decides what it sees.
    fn arrive(&mut self, row: Row) {
        let wanted = self.state.drill[row].wanted;
        let is_sent = self.state.duty[row].place == self.state.motion[row].goal;
        self.state.motion[row].is_moving = 0;
        if is_sent && self.kind(row).senses.is_some() && self.sight_along(self.at(row), wanted, OPEN_VIEW) == OPEN_VIEW
        {
            self.state.body[row].facing = wanted;
        }
    }

    /// A step goes into a neighbouring cell only by way of cells that share a side, so a diagonal wall is tight.
    /// Against an obstacle or a full cell it slides.
    #[inline]
    fn step(&mut self, row: Row, step: Place) {
        let at = self.at(row);
        let step = Place::new(step.x.clamp(1 - CELL, CELL - 1), step.y.clamp(1 - CELL, CELL - 1));
        let to = at + step;
        if to.cell() == at.cell() {
            self.state.body[row].at = to;
        } else {
            self.cross(row, step);
        }
    }

    /// Takes a step out of its cell.
    #[inline(never)]
    fn cross(&mut self, row: Row, step: Place) {
        let at = self.at(row);
        let to = at + step;
        let is_straight = to.cell().x == at.cell().x || to.cell().y == at.cell().y;
        if self.is_open_to(row, to)
            && (is_straight
                || self.is_open_to(row, Place::new(to.x, at.y))
                || self.is_open_to(row, Place::new(at.x, to.y)))
        {
            if self.has_room(row, to.cell()) {
                return self.change_cell(row, to);
            }
            if self.state.motion[row].is_moving == 0 {
                // It has given way as far as it can.
                return self.state.motion[row].push = Place::ZERO;
            }
            if self.swap_into(row, step) {
                return;
            }
        }
        let length = step.length().min(CELL - 1);
        let mut slides = [Place::new(step.x.signum() * length, 0), Place::new(0, step.y.signum() * length)];
        slides.rotate_left(usize::from(step.y.abs() > step.x.abs()));
        for slide in slides.into_iter().filter(|&slide| slide != Place::ZERO) {
            let to = at + slide;
            if to.cell() == at.cell() {
                return self.state.body[row].at = to;
            }
            if self.is_open_to(row, to) {
                if self.has_room(row, to.cell()) {
                    return self.change_cell(row, to);
                }
                if self.swap_into(row, slide) {
                    return;
                }
            }
        }
    }

    /// Whether the ground and the peace let it be at `to`.
    #[inline]
    fn is_open_to(&self, row: Row, to: Place) -> bool {
        let at = self.at(row);
        let keeps_peace = || !self.is_closed_to(self.owner(row), to) || self.is_closed_to(self.owner(row), at);
        to.cell() == at.cell()
            || self.land.is_open(self.kind(row).mover, to.cell()) && (!self.is_peace() || keeps_peace())
    }

    fn look_ahead(&mut self, row: Row) {
        let distance = self.at(row).distance(self.state.motion[row].aim);
        let has_route = !self.state.route[row].is_empty();
        if has_route && distance < NEAR_BEND && self.state.motion[row].careful == 0 && self.sees_next(row) {
            return self.take_next_leg(row);
        }
        let speed = self.speed(row);
        let is_banner = self.state.identity[row].life == Life::BANNER;
        let motion = &mut self.state.motion[row];
        if distance + speed < motion.nearest {
            motion.nearest = distance;
            motion.stalls = if motion.stalls >= PATIENCE { PATIENCE - 1 } else { 0 };
            return;
        }
        motion.stalls = (motion.stalls + 1).min(PATIENCE);
        let Motion { aim, goal, stalls, .. } = *motion;
        if !self.is_clear(row, aim) {
            self.ask_again(row);
        } else if stalls > 1 && !has_route && !is_banner && self.at(row).distance(goal) < NEAR_ENOUGH {
            self.halt(row);
        }
    }

    /// Units that stand give way to units that walk, and units that walk go round units that fight.
    fn separate_from_neighbours(&mut self, row: Row) {
        let at = self.at(row);
        let motion = self.state.motion[row];
        let is_moving = motion.is_moving != 0;
        if is_moving && motion.stalls >= PATIENCE {
            self.state.motion[row] = Motion { push: Place::ZERO, brake: 0, ..motion };
            return;
        }
        let radius = self.kind(row).radius;
        let is_firm = self.state.is_firm(row);
        let ahead = motion.aim - at;
        let layer = self.kind(row).layer;
        let passes_other_layers = self.revision.units_queue();
        let mut push = Place::ZERO;
        let mut brake = 0;
        self.spatial_index.near(at, 2 * radius, NEIGHBOURS_PER_SQUARE, |other, head| {
            let away = at - head.at;
            let wanted = radius + i32::from(head.radius).min(radius);
            let is_elsewhere = (other == row) | passes_other_layers & (head.layer != layer);
            // One test with no branch in it, since most who are near do not touch.
            if (away.dot(away) >= i64::from(wanted * wanted)) | is_elsewhere {
                return;
            }
            // Two on one spot part in a direction that their rows decide.
            let away = if away == Place::ZERO {
                Place::new(0, 8).rotated(crate::Angle((row.index() * 97) as i32))
            } else {
                away
            };
            // The rest has no branch, since each would be taken at random.
            let distance = away.length().max(1);
            let overlap = (wanted - distance).max(0);
            let sixteenths = if is_moving {
                1 + i32::from(head.stance != Stance::Idle)
            } else {
                select_unpredictable(is_firm, 1, 2 + i32::from(head.stance == Stance::Moving))
            };
            let strength = overlap * sixteenths;
            let shove = Place::new(away.x * strength / (16 * distance), away.y * strength / (16 * distance));
            let is_in_the_way = is_moving & (overlap > 0) & (away.dot(ahead) < 0);
            let slowing = select_unpredictable(head.stance == Stance::Firm, 12, 10 * overlap / wanted);
            brake = brake.max(slowing * i32::from(is_in_the_way));
            let side = Place::new(-shove.y, shove.x);
            let turn = i32::from(is_in_the_way) * select_unpredictable(side.dot(ahead) >= 0, 1, -1);
            push = push + shove + Place::new(side.x * turn, side.y * turn);
        });
        let most = self.land.speed_on(self.kind(row).mover, at.cell(), self.stats(row).speed.max(CELL / 10));
        let is_slight = push.length() <= SLIGHT_PUSH && self.revision.crowds_settle();
        self.state.motion[row].push = if is_slight { Place::ZERO } else { push.capped(most) };
        self.state.motion[row].brake = brake;
    }
}
