//! Finding an enemy, closing in, and striking.

use tabor_zonegen::can_see;

use crate::place::CELL;
use crate::rules::Layers;
use crate::state::{Entity, Life, Row, Task};
use crate::{Game, Place, PlayerId};

/// Ticks between decisions in a fight, and between looks for a foe.
const FIGHT_PERIOD: usize = 4;
const WATCH_PERIOD: usize = 16;
/// Ticks after the blow in which a unit still stands.
const RECOVERY: i32 = 8;
/// How far off a unit goes for an enemy of its own accord, when it is idle and alone, and otherwise.
const IDLE_NOTICE: i32 = 8 * CELL;
const KEEN_NOTICE: i32 = 14 * CELL;
/// A blow still lands on a unit that has got this much further off since it began.
const LUNGE: i32 = 2 * CELL;
/// For each cell of height over the target, per cent more damage, and for missiles a cell more of range.
const HEIGHT_PERCENT: i32 = 8;
const MAX_HEIGHT: i32 = 4 * CELL;
/// A building's middle may be this much further off than its edge.
const HALF_A_BUILDING: i32 = 3 * CELL;
/// A hunter picks the nearest of so many of each enemy's own.
const PREY_SAMPLE: usize = 48;
const HUNT_PERIOD: usize = 64;

impl Game {
    pub(crate) fn update_combat(&mut self) {
        if self.is_peace() {
            return;
        }
        let now = self.now().0;
        for row in self.state.rows() {
            let arms = self.state.arms[row];
            let since = now - arms.swing.0;
            let has_foe = arms.foe != Entity::NONE;
            if !has_foe && !self.is_turn_of(row, WATCH_PERIOD) {
                continue;
            }
            let can_fight = matches!(self.state.identity[row].life, Life::UNIT | Life::BUILDING)
                && self.state.health[row].unbuilt == 0;
            let Some(windup) = self.kind(row).weapon.as_ref().filter(|_| can_fight).map(|weapon| weapon.windup) else {
                continue;
            };
            if since == windup {
                self.strike(row);
            } else if since > windup + RECOVERY
                && (self.is_turn_of(row, FIGHT_PERIOD) || since == self.stats(row).reload)
            {
                self.decide(row, since >= self.stats(row).reload);
            }
        }
        for row in self.rows_in_turn(HUNT_PERIOD) {
            if self.state.duty[row].task == Task::HUNT && self.state.arms[row].foe == Entity::NONE {
                self.hunt(row);
            }
        }
    }

    /// For a unit that has just noticed an enemy, and need not wait for its turn to look.
    pub(super) fn react_now(&mut self, row: Row) {
        let since = self.now().0 - self.state.arms[row].swing.0;
        if !self.is_peace() && self.kind(row).weapon.as_ref().is_some_and(|weapon| since > weapon.windup + RECOVERY) {
            self.decide(row, since >= self.stats(row).reload);
        }
    }

    /// Its own task if it has been told whom to attack or what to use, and else its formation's.
    #[inline]
    pub fn task(&self, row: Row) -> Task {
        let own = self.state.duty[row].task;
        let leader = self.banner_of(row).filter(|_| !matches!(own, Task::ATTACK | Task::USE)).unwrap_or(row);
        match self.state.duty[leader].task {
            Task::MOVE if !self.state.motion[leader].is_busy() => Task::IDLE,
            task => task,
        }
    }

    /// The ground counts for nothing in a fight with a flyer.
    #[inline]
    fn is_in_the_air(&self, row: Row, foe: Row) -> bool {
        self.kind(row).flies() | self.kind(foe).flies()
    }

    #[inline]
    pub fn can_hit(&self, row: Row, foe: Row) -> bool {
        self.kind(row).weapon.as_ref().is_some_and(|weapon| weapon.hits.contains(self.kind(foe).layer))
    }

    fn height_over(&self, row: Row, foe: Row) -> i32 {
        if self.is_in_the_air(row, foe) {
            return 0;
        }
        (self.land.height(self.at(row).cell()) - self.land.height(self.at(foe).cell())).clamp(-MAX_HEIGHT, MAX_HEIGHT)
    }

    #[inline]
    pub(super) fn shoots(&self, row: Row) -> bool {
        self.kind(row).weapon.as_ref().is_some_and(|weapon| weapon.missile.is_some())
    }

    /// No unit strikes through a wall, or shoots at what it cannot see.
    fn can_reach(&self, row: Row, foe: Row) -> bool {
        let range = self.stats(row).range + if self.shoots(row) { self.height_over(row, foe).max(0) } else { 0 };
        self.gap(row, foe) <= range && self.has_line_to(row, foe)
    }

    #[inline]
    pub(super) fn has_line_to(&self, row: Row, other: Row) -> bool {
        let part = self.nearest_part(other, self.at(row));
        self.is_in_the_air(row, other) || can_see(&self.land.sight, self.nearest_part(row, part).cell(), part.cell())
    }

    fn decide(&mut self, row: Row, is_ready: bool) {
        let task = self.task(row);
        let old = self.state.arms[row].foe;
        let is_fair = |foe: &Row| !self.kind(*foe).capturable && self.are_enemies(self.owner(row), self.owner(*foe));
        let has_shot = self.kind(row).weapon.as_ref().is_some_and(|weapon| self.can_pay(self.owner(row), &weapon.cost));
        let (foe, in_reach) = match task {
            Task::ATTACK => {
                let is_friend = |foe: &Row| {
                    self.owner(*foe) != PlayerId::NOBODY && !self.are_enemies(self.owner(row), self.owner(*foe))
                };
                let foe =
                    self.find(self.state.duty[row].target).filter(|foe| !is_friend(foe) && self.can_hit(row, *foe));
                (foe, foe.is_some_and(|foe| self.can_reach(row, foe)))
            }
            Task::MOVE | Task::GATHER | Task::BUILD | Task::USE => (None, false),
            _ if !has_shot => (None, false),
            _ => match self.find(old).filter(is_fair) {
                // A unit that reloads has no need to look.
                Some(foe) if !is_ready && self.state.motion[row].is_moving == 0 || self.can_reach(row, foe) => {
                    (Some(foe), true)
                }
                Some(foe) if !self.is_turn_of(row, WATCH_PERIOD) && self.would_chase(row, foe, task) => {
                    (Some(foe), false)
                }
                _ => self.look_for_foe(row, task),
            },
        };
        self.state.arms[row].foe = foe.map_or(Entity::NONE, |foe| self.entity_id(foe));
        match foe {
            Some(foe) if in_reach => {
                self.halt(row);
                self.state.body[row].facing = (self.at(foe) - self.at(row)).angle();
                if is_ready && has_shot {
                    self.state.arms[row].swing = self.now();
                }
            }
            Some(foe) => self.chase(row, foe),
            None if task == Task::ATTACK => {
                self.state.duty[row].task = Task::IDLE;
                self.halt(row);
            }
            None if old != Entity::NONE && task == Task::ADVANCE && self.banner_of(row).is_none() => {
                self.go(row, self.state.duty[row].place)
            }
            None => {}
        }
    }

    #[inline]
    fn notice(&self, row: Row, task: Task) -> i32 {
        match task {
            _ if self.kind(row).is_building || self.shoots(row) => 0,
            Task::HOLD => 0,
            Task::IDLE if self.banner_of(row).is_none() => IDLE_NOTICE,
            _ => KEEN_NOTICE,
        }
    }

    #[inline]
    fn would_chase(&self, row: Row, foe: Row, task: Task) -> bool {
        self.gap(row, foe) < self.notice(row, task) && self.is_clear(row, self.approach(row, foe))
    }

    /// The enemy to fight, and whether that enemy is in reach.
    fn look_for_foe(&self, row: Row, task: Task) -> (Option<Row>, bool) {
        let reach = self.stats(row).range.max(self.notice(row, task)) + HALF_A_BUILDING;
        let rated = |foe: Row| {
            let in_reach = self.can_reach(row, foe);
            (in_reach || self.would_chase(row, foe, task)).then_some((Some(foe), in_reach))
        };
        let is_enemy = |&foe: &Row| self.are_enemies(self.owner(row), self.owner(foe));
        let found = match self.kind(row).senses {
            Some(_) => self.in_view(row, reach).into_iter().filter(is_enemy).find_map(rated),
            None => self
                .spatial_index
                .nearest::<3>(self.at(row), reach, self.marks(row).targets)
                .filter(is_enemy)
                .find_map(rated),
        };
        found.unwrap_or((None, false))
    }

    pub(super) fn chase(&mut self, row: Row, foe: Row) {
        let goal = self.approach(row, foe);
        let motion = self.state.motion[row];
        if self.kind(row).is_building {
            self.state.duty[row].task = Task::IDLE;
        } else if self.is_clear(row, goal) {
            // Right up against it, for a cell's middle may still be out of reach.
            let is_there = goal.cell() == self.at(row).cell();
            self.head_for(
                row,
                if is_there {
                    self.nearest_part(foe, goal).within(tabor_formats::map::Area::at(goal.cell()))
                } else {
                    goal
                },
            );
        } else if self.is_turn_of(row, WATCH_PERIOD) && motion.is_waiting == 0 {
            let has_strayed = motion.rally.distance(goal) > 4 * CELL + self.at(row).distance(goal) / 4;
            if has_strayed || motion.is_moving == 0 && (motion.falls_short == 0 || self.is_turn_of(row, HUNT_PERIOD)) {
                self.go_with(row, goal, Place::ZERO);
            }
        }
    }

    fn strike(&mut self, row: Row) {
        let Some((foe, weapon)) = self.find(self.state.arms[row].foe).zip(self.kind(row).weapon.as_ref()) else {
            return;
        };
        let missile = weapon.missile;
        let cost = weapon.cost;
        let owner = self.owner(row);
        let steady = if self.is_steady(row) { self.kind(row).steady.damage_percent } else { 0 };
        let damage = self.stats(row).damage * (100 + steady + self.height_over(row, foe) * HEIGHT_PERCENT / CELL) / 100;
        match missile {
            Some(missile) if self.pay(owner, &cost) => self.shoot(row, foe, missile, damage),
            None if self.gap(row, foe) <= self.stats(row).range + LUNGE && self.pay(owner, &cost) => {
                self.hit(foe, damage, self.state.identity[row].kind, owner)
            }
            _ => {}
        }
    }

    fn hunt(&mut self, row: Row) {
        let at = self.at(row);
        let offset = self.now().0 as usize / HUNT_PERIOD + row.index();
        let enemies = self.players().filter(|&player| self.are_enemies(self.owner(row), player));
        let sample = enemies.flat_map(|enemy| {
            let owned = &self.spatial_index.owned[enemy.index()];
            let stride = owned.len().div_ceil(PREY_SAMPLE).max(1);
            owned.iter().skip(offset % stride).step_by(stride).map(|&prey| &self.spatial_index.entries[prey])
        });
        let hits = self.kind(row).weapon.as_ref().map_or(Layers::ALL, |weapon| weapon.hits);
        let sample = sample.filter(|prey| hits.contains(prey.layer)).map(|prey| prey.at);
        let near = self
            .spatial_index
            .nearest::<1>(at, 48 * CELL, self.marks(row).targets)
            .map(|prey| self.spatial_index.entries[prey].at);
        let Some(prey) = sample.chain(near).min_by_key(|prey| at.distance(*prey)) else { return };
        let motion = self.state.motion[row];
        let distance = at.distance(prey);
        if !motion.is_busy() || distance < at.distance(motion.rally) * 3 / 4 || distance < 48 * CELL {
            self.state.duty[row].place = prey;
            self.state.drill[row].wanted = (prey - at).angle();
            self.go(row, prey);
        }
    }
}
