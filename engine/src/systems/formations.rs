//! Formations. An unseen banner takes the route and turns, and its members keep their places by it.

use crate::place::CELL;
use crate::state::{Drill, Duty, Entity, Life, Row, Shape, TICKS_PER_SECOND, Task};
use crate::{Angle, Game, Place};

const REVIEW_PERIOD: usize = 8;
/// A member this near its place is in it.
const IN_PLACE: i32 = CELL * 2 / 3;
/// A member further than this from its place is waited for.
const BEHIND: i32 = 3 * CELL;
/// The sixteenths of its slowest member's speed that a banner gives up, so that members can catch up; and those that
/// it gives up while many are behind.
const EASY_BRAKE: i32 = 2;
const WAITING_BRAKE: i32 = 10;
/// Ticks of standing still after which a formation stands its ground.
const SETTLING: i32 = 3 * TICKS_PER_SECOND;
/// A member's `squeeze` when it sees no way to its place, and has a route of its own.
const ASTRAY: i32 = 5;
/// For a sharper turn than this it faces about, and does not wheel.
const MAX_WHEEL_ANGLE: i32 = 64;

impl Game {
    #[inline]
    pub fn banner_of(&self, row: Row) -> Option<Row> {
        self.state.find(self.state.drill[row].banner)
    }

    /// Whether it has the bonus for standing its ground.
    pub fn is_steady(&self, row: Row) -> bool {
        let has_settled =
            |row: Row| self.now().0 - self.state.drill[row].since.0 >= SETTLING && !self.state.motion[row].is_busy();
        match self.banner_of(row) {
            Some(banner) => has_settled(banner) && self.at(row).distance(self.slot(row, banner, 0)) <= BEHIND,
            None => self.kind(row).senses.is_some() && has_settled(row),
        }
    }

    #[inline]
    fn slot(&self, row: Row, banner: Row, squeeze: i32) -> Place {
        let slot = self.state.drill[row].slot.rotated(self.state.drill[banner].heading);
        self.at(banner) + if squeeze == 0 { slot } else { slot.scaled(4 - squeeze, 4) }
    }

    /// `rows` are units of one owner and one medium.
    pub(crate) fn form(&mut self, rows: &[Row], shape: Shape, heading: Angle) -> Option<Row> {
        let middle = self.middle_of(rows);
        let pace = *rows.iter().min_by_key(|&&row| (self.stats(row).speed, row))?;
        let zones = self.land.zones(self.kind(pace).mover);
        let nearest = rows.iter().map(|&row| self.at(row)).min_by_key(|at| at.distance(middle))?;
        let at = [middle, nearest]
            .into_iter()
            .find(|at| zones.is_reachable(self.at(pace).cell(), at.cell()))
            .unwrap_or(self.at(pace));
        let banner = self.add(Life::BANNER, self.state.identity[pace].kind, self.owner(pace), 0, at)?;
        self.state.drill[banner] = Drill { shape, heading, wanted: heading, since: self.now(), ..Drill::default() };
        for &row in rows {
            self.state.drill[row].banner = self.entity_id(banner);
            self.state.duty[row] = Duty::default();
            self.halt(row);
        }
        self.state.members[banner] = rows.iter().map(|&row| self.entity_id(row).0).collect();
        self.reassign_slots(banner, rows);
        Some(banner)
    }

    pub fn members(&self, banner: Row) -> Vec<Row> {
        let rows = self.state.members[banner].iter().filter_map(|&member| self.find(Entity(member)));
        rows.filter(|&row| self.state.drill[row].banner == self.entity_id(banner)).collect()
    }

    fn reassign_slots(&mut self, banner: Row, rows: &[Row]) {
        let Drill { shape, heading, .. } = self.state.drill[banner];
        for (row, slot) in self.assign_slots(rows, shape, heading) {
            self.state.drill[row].slot = slot;
        }
        self.state.drill[banner].dealt = rows.len() as i32;
    }

    pub(crate) fn update_formations(&mut self) {
        for index in 0..self.spatial_index.banners.len() {
            let banner = self.spatial_index.banners[index];
            if self.state.identity[banner].life == Life::BANNER && self.is_turn_of(banner, REVIEW_PERIOD) {
                self.review_formation(banner);
            }
            if self.state.identity[banner].life == Life::BANNER {
                self.turn_banner(banner);
            }
        }
        for row in self.state.rows() {
            if let Some(banner) = self.banner_of(row)
                && self.state.arms[row].foe == Entity::NONE
                && !matches!(self.state.duty[row].task, Task::ATTACK | Task::USE)
            {
                self.keep_place(row, banner);
            }
        }
    }

    /// A banner waits for its stragglers, and halts while a good part of its members fight.
    fn review_formation(&mut self, banner: Row) {
        let rows = self.members(banner);
        if rows.is_empty() {
            return self.remove(banner);
        }
        let fighting = rows.iter().filter(|&&row| self.state.arms[row].foe != Entity::NONE).count();
        if fighting == 0 && (rows.len() as i32) < self.state.drill[banner].dealt {
            self.state.members[banner] = rows.iter().map(|&row| self.entity_id(row).0).collect();
            self.reassign_slots(banner, &rows);
        }
        let is_behind =
            |&&row: &&Row| self.at(row).distance(self.slot(row, banner, self.state.drill[row].squeeze.min(4))) > BEHIND;
        let is_waiting = 3 * rows.iter().filter(is_behind).count() > rows.len();
        self.state.motion[banner].brake = if 3 * fighting > rows.len() {
            16
        } else if is_waiting {
            WAITING_BRAKE
        } else {
            EASY_BRAKE
        };
    }

    fn turn_banner(&mut self, banner: Row) {
        let motion = self.state.motion[banner];
        let drill = self.state.drill[banner];
        let way = motion.aim - self.at(banner);
        let is_far = self.at(banner).distance(motion.goal) > 4 * CELL;
        let wanted = if motion.is_moving != 0 && is_far { way.angle() } else { drill.wanted };
        let turn = if motion.is_waiting != 0 || motion.brake == 16 { 0 } else { drill.heading.to(wanted) };
        if turn.abs() > MAX_WHEEL_ANGLE {
            self.state.drill[banner].heading = drill.heading.turned((turn + 32) & !63);
            self.reassign_slots(banner, &self.members(banner));
        } else if turn != 0 {
            // No faster than its flanks can walk: a step of angle is a fortieth of their distance from the middle.
            let flank = slots_reach(drill.shape, drill.dealt) * self.kind(banner).radius;
            let period = (flank / (40 * self.stats(banner).speed)).max(1);
            self.state.drill[banner].heading =
                drill.heading.turned(turn.signum() * i32::from(self.now().0 % period == 0));
        }
        if motion.is_moving != 0 && motion.brake < 16 || turn != 0 {
            self.state.drill[banner].since = self.now();
        }
    }

    /// Where the way is narrow, a member keeps nearer to the banner.
    #[inline]
    fn keep_place(&mut self, row: Row, banner: Row) {
        let is_turn = self.is_turn_of(row, REVIEW_PERIOD);
        let is_marching = self.state.drill[banner].since == self.now();
        if !is_turn && !is_marching {
            return;
        }
        if self.state.motion[row].careful > 0 && self.state.motion[row].is_busy() {
            return;
        }
        if is_turn {
            let squeeze = (0..ASTRAY).find(|&squeeze| self.is_clear(row, self.slot(row, banner, squeeze)));
            self.state.drill[row].squeeze = squeeze.unwrap_or(ASTRAY);
        }
        let squeeze = self.state.drill[row].squeeze;
        let slot = self.slot(row, banner, squeeze.min(4));
        if squeeze == ASTRAY {
            let motion = self.state.motion[row];
            let is_stale = motion.is_waiting == 0 && motion.rally.distance(slot) > 16 * CELL;
            if is_turn && (is_stale || !motion.is_busy() && (motion.falls_short == 0 || self.is_turn_of(row, 128))) {
                self.go_with(row, slot, Place::ZERO);
                self.state.motion[row].careful = 2;
            }
        } else if !is_turn
            && self.state.motion[row].is_moving != 0
            && self.state.motion[row].aim == self.state.motion[row].goal
        {
            // Most of the time it only follows its place.
            self.state.motion[row].aim = slot;
            self.state.motion[row].goal = slot;
        } else if is_marching || self.at(row).distance(slot) > IN_PLACE * (1 + squeeze) {
            let before = self.state.motion[row];
            self.head_for(row, slot);
            // A unit that keeps pace faces the way that the banner goes, however short its own steps.
            if is_marching {
                self.state.body[row].facing = self.state.drill[banner].heading;
            }
            if !is_marching && before.is_moving != 0 {
                self.state.motion[row].nearest = before.nearest;
                self.state.motion[row].stalls = before.stalls;
            }
        } else if self.state.motion[row].is_moving == 0 {
            let Drill { shape, heading, .. } = self.state.drill[banner];
            let outwards = (self.state.drill[row].slot.angle().0 + 32) & !63;
            self.state.body[row].facing = heading.turned(if shape == Shape::SQUARE { outwards } else { 0 });
        }
    }
}

/// About how many radii its furthest member is from the middle.
fn slots_reach(shape: Shape, count: i32) -> i32 {
    count.isqrt() * if shape == Shape::SQUARE { 2 } else { 3 }
}
