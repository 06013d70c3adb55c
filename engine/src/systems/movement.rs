//! Steps along the route, and the jostling by which units give way.

use crate::place::CELL;
use crate::state::{Life, Motion, Row};
use crate::{Entity, Game, Place};

/// Ticks between looks at the neighbours, and at the way ahead.
const JOSTLE_PERIOD: usize = 4;
const LOOK_PERIOD: usize = 16;
const NEIGHBOURS_PER_SQUARE: usize = 6;
/// After so many looks without progress, a unit squeezes through whoever is in its way.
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
            // A unit that keeps its place in a formation and touched nobody last time looks less often.
            let is_calm = || {
                let motion = &self.state.motion[row];
                let drill = &self.state.drill[row];
                motion.push == Place::ZERO
                    && drill.banner != Entity::NONE
                    && drill.squeeze == 0
                    && self.state.arms[row].foe == Entity::NONE
            };
            if self.state.identity[row].life == Life::UNIT && (self.is_turn_of(row, LOOK_PERIOD) || !is_calm()) {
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
            let speed = self.stats(row).speed * (16 - brake) / 16;
            let distance = way.length();
            if distance > CELL / 2 && self.is_turn_of(row, JOSTLE_PERIOD) {
                self.state.body[row].facing = way.angle();
            }
            let share = (speed << 16) / distance.max(speed).max(1);
            let part = |part: i32| ((i64::from(part) * i64::from(share) + (1 << 15)) >> 16) as i32;
            self.step(row, Place::new(part(way.x), part(way.y)) + push);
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
    /// Against an obstacle it slides.
    #[inline]
    fn step(&mut self, row: Row, step: Place) {
        let at = self.at(row);
        let step = Place::new(step.x.clamp(1 - CELL, CELL - 1), step.y.clamp(1 - CELL, CELL - 1));
        let to = at + step;
        self.state.body[row].at = if to.cell() == at.cell() { to } else { self.cross(row, step) };
    }

    /// Where a step out of its cell ends.
    #[inline(never)]
    fn cross(&self, row: Row, step: Place) -> Place {
        let at = self.at(row);
        let zones = self.land.zones(self.kind(row).mover);
        let owner = self.owner(row);
        let is_open = |to: Place| {
            to.cell() == at.cell()
                || zones.is_open(to.cell()) && (!self.is_closed_to(owner, to) || self.is_closed_to(owner, at))
        };
        let to = at + step;
        let length = step.length().min(CELL - 1);
        if is_open(to) && (is_open(Place::new(to.x, at.y)) || is_open(Place::new(at.x, to.y))) {
            return to;
        }
        let mut slides = [Place::new(step.x.signum() * length, 0), Place::new(0, step.y.signum() * length)];
        slides.rotate_left(usize::from(step.y.abs() > step.x.abs()));
        slides.into_iter().map(|slide| at + slide).find(|&to| to != at && is_open(to)).unwrap_or(at)
    }

    fn look_ahead(&mut self, row: Row) {
        let distance = self.at(row).distance(self.state.motion[row].aim);
        let has_route = !self.state.route[row].is_empty();
        if has_route && distance < NEAR_BEND && self.state.motion[row].careful == 0 && self.sees_next(row) {
            return self.take_next_leg(row);
        }
        let speed = self.stats(row).speed;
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
        let radius = self.kind(row).radius;
        let is_moving = motion.is_moving != 0;
        let is_firm = self.state.is_firm(row);
        let ahead = motion.aim - at;
        let mut push = Place::ZERO;
        let mut brake = 0;
        self.spatial_index.near(at, 2 * radius, NEIGHBOURS_PER_SQUARE, |other, head| {
            let away = at - head.at;
            let wanted = radius + i32::from(head.radius).min(radius);
            // One test with no branch in it, since most who are near do not touch.
            if (away.dot(away) >= i64::from(wanted * wanted)) | (other == row) {
                return;
            }
            // Two on one spot part in a direction that their rows decide.
            let away = if away == Place::ZERO {
                Place::new(0, 8).rotated(crate::Angle((row.index() * 97) as i32))
            } else {
                away
            };
            let distance = away.length().max(1);
            if distance >= wanted {
                return;
            }
            let sixteenths = match (is_moving, is_firm) {
                (true, _) if head.is_moving || head.is_firm => 2,
                (true, _) | (_, true) => 1,
                _ if head.is_moving => 3,
                _ => 2,
            };
            let strength = (wanted - distance) * sixteenths;
            let shove = Place::new(away.x * strength / (16 * distance), away.y * strength / (16 * distance));
            push = push + shove;
            if is_moving && away.dot(ahead) < 0 {
                brake = brake.max(if head.is_firm { 12 } else { 10 * (wanted - distance) / wanted });
                let side = Place::new(-shove.y, shove.x);
                push = if side.dot(ahead) >= 0 { push + side } else { push - side };
            }
        });
        let most = self.stats(row).speed.max(CELL / 10);
        let motion = &mut self.state.motion[row];
        (motion.push, motion.brake) =
            if is_moving && motion.stalls >= PATIENCE { (Place::ZERO, 0) } else { (push.capped(most), brake) };
    }
}
