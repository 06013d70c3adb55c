//! Using abilities, and auras.

use tabor_formats::map::Area;

use crate::boosts::{set_tick, tick_of};
use crate::place::{CELL, spiral};
use crate::rules::{Ability, Affects, Form, Target};
use crate::state::{Duty, Life, Row, TICKS_PER_SECOND, Task};
use crate::{AbilityUse, Game, GameEvent, Place, PlayerId, Refusal, Tick};

/// Ticks between looks at whether a user is in range, and at whether a boost has ended.
const PERIOD: usize = 4;
/// An aura works once a second. What it adds outlasts that, so that it does not flicker.
const PULSE: i32 = TICKS_PER_SECOND;
const AURA_LASTS: i32 = 2 * PULSE;
const MAX_IN_A_SQUARE: usize = 32;

#[derive(Clone, Copy)]
pub enum Aim {
    Entity(Row),
    Place(Place),
}

impl Game {
    pub(crate) fn update_abilities(&mut self) {
        if self.rules.abilities.is_empty() {
            return;
        }
        for row in self.rows_in_turn(PERIOD) {
            self.end_old_boosts(row);
            if self.state.duty[row].task == Task::USE {
                self.close_in(row);
            }
        }
        self.use_automatic_abilities();
        let rules = self.rules.clone();
        let mut affected = Vec::new();
        for row in self.rows_in_turn(PULSE as usize) {
            for &place in &rules[self.state.identity[row].kind].abilities {
                if rules.abilities[place].is_aura && self.can_act(row) {
                    self.pulse(row, place, &rules.abilities[place], &mut affected);
                }
            }
        }
    }

    pub(super) fn can_act(&self, row: Row) -> bool {
        matches!(self.state.identity[row].life, Life::UNIT | Life::BUILDING) && self.state.health[row].unbuilt == 0
    }

    pub fn last_use(&self, row: Row, ability: usize) -> Option<Tick> {
        tick_of(&self.state.cooldowns[row], ability)
    }

    /// In ticks.
    pub fn cooldown_left(&self, row: Row, ability: usize) -> i32 {
        let left =
            |used: Tick| used.0.saturating_add(self.rules.abilities[ability].cooldown).saturating_sub(self.now().0);
        self.last_use(row, ability).map_or(0, left).max(0)
    }

    /// What is nobody's is no friend, and fair game.
    #[inline]
    pub(super) fn works_on(&self, player: PlayerId, ability: &Ability, affects: Affects, row: Row) -> bool {
        let identity = &self.state.identity[row];
        let is_friend = identity.owner != PlayerId::NOBODY && !self.are_enemies(player, identity.owner);
        (affects == Affects::All || is_friend == (affects == Affects::Friends))
            && matches!(identity.life, Life::UNIT | Life::BUILDING)
            && ability.hits.contains(self.kind(row).layer)
            && ability.suits(identity.kind)
            && self.kind(row).form != Form::Deposit
    }

    /// For an ability that is aimed at a friend or at an enemy.
    pub fn can_target(&self, user: Row, ability: usize, target: Row) -> bool {
        let ability = &self.rules.abilities[ability];
        let side = if ability.target == Target::Friend { Affects::Friends } else { Affects::Enemies };
        self.works_on(self.owner(user), ability, side, target)
    }

    pub(crate) fn place_of(&self, aim: Aim) -> Place {
        match aim {
            Aim::Entity(row) => self.at(row),
            Aim::Place(place) => place,
        }
    }

    pub(crate) fn is_in_range(&self, user: Row, ability: usize, aim: Aim) -> bool {
        // Nobody comes to an exact spot.
        let range = self.rules.abilities[ability].range.max(CELL);
        match aim {
            Aim::Entity(target) => self.gap(user, target) <= range,
            Aim::Place(place) => self.nearest_part(user, place).distance(place) - self.kind(user).radius <= range,
        }
    }

    /// For a unit that is on its way to use an ability.
    fn close_in(&mut self, user: Row) {
        let Duty { target, place, .. } = self.state.duty[user];
        let ability = self.state.casting[user].ability as usize;
        let has_it = self.kind(user).abilities.contains(&ability);
        let aim = has_it.then(|| self.aim(user, ability, Some(target), Some(place))).flatten();
        let motion = self.state.motion[user];
        let mut refusal = None;
        match aim {
            Some(aim) if self.is_in_range(user, ability, aim) => {
                refusal = self.use_refusal(user, ability);
                if refusal.is_none() {
                    self.use_ability(user, ability, aim);
                }
            }
            Some(_) if !motion.is_busy() && motion.falls_short != 0 => refusal = Some(Refusal::Unreachable),
            Some(Aim::Entity(target)) => return self.chase(user, target),
            Some(Aim::Place(place)) if !motion.is_busy() => return self.go(user, place),
            Some(Aim::Place(_)) => return,
            None => {}
        }
        self.events.extend(refusal.map(|cause| GameEvent::Refused(self.state.identity[user].owner, cause)));
        self.state.duty[user] = Duty { place: self.at(user), ..Duty::default() };
        self.state.casting[user] = Default::default();
        self.halt(user);
    }

    /// Visits the units whose middles were within `radius` at the end of the last tick.
    #[inline]
    pub(super) fn units_within(&self, at: Place, radius: i32, mut visit: impl FnMut(Row)) {
        self.spatial_index.near(at, radius, MAX_IN_A_SQUARE, |row, entry| {
            let way = entry.at - at;
            if way.dot(way) <= i64::from(radius).pow(2) {
                visit(row);
            }
        });
    }

    fn affected_by(&self, user: Row, ability: &Ability, aim: Aim) -> Vec<Row> {
        let mut rows = Vec::new();
        if ability.radius > 0 {
            let at = self.place_of(aim);
            self.units_within(at, ability.radius, |row| rows.push(row));
            // Only damage reaches the buildings round about.
            if ability.damage > 0 {
                let cells = Area::at(at.cell()).grown((ability.radius / CELL + 1) as u32).cells();
                let buildings = cells.filter_map(|cell| self.find(self.land.building_on(cell)));
                rows.extend(buildings.filter(|&row| at.distance(self.nearest_part(row, at)) <= ability.radius));
            }
        }
        let aimed_at = if let Aim::Entity(row) = aim { Some(row) } else { None };
        rows.extend(aimed_at);
        let is_chosen = |row: Row| aimed_at == Some(row) && ability.target != Target::None;
        rows.retain(|&row| is_chosen(row) || self.works_on(self.owner(user), ability, ability.affects, row));
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    fn heal_and_harm(&mut self, row: Row, ability: &Ability, by: PlayerId) {
        if ability.heals > 0 {
            self.heal(row, ability.heals);
        }
        if ability.damage > 0 {
            // Harming a friend is no kill.
            let is_own_side = !self.are_enemies(by, self.owner(row)) && self.owner(row) != PlayerId::NOBODY;
            self.wound(row, ability.damage, if is_own_side { PlayerId::NOBODY } else { by });
        }
    }

    /// The user is ready, is in range and can pay.
    pub(crate) fn use_ability(&mut self, user: Row, place: usize, aim: Aim) {
        let rules = self.rules.clone();
        let ability = &rules.abilities[place];
        let player = self.owner(user);
        let now = self.now();
        let at = self.place_of(aim);
        self.pay(player, &ability.cost);
        set_tick(&mut self.state.cooldowns[user], place, now);
        if at != self.at(user) && !self.kind(user).is_building {
            self.state.body[user].facing = (at - self.at(user)).angle();
        }
        let affected = self.affected_by(user, ability, aim);
        for &row in &affected {
            if ability.adds.is_some() {
                self.boost(row, place, Tick(now.0 + ability.lasts));
            }
            self.heal_and_harm(row, ability, player);
        }
        let target = if let Aim::Entity(row) = aim { Some(self.entity_id(row)) } else { None };
        let affected = affected.into_iter().map(|row| self.entity_id(row)).collect();
        self.events.push(GameEvent::Used(AbilityUse {
            user: self.entity_id(user),
            player,
            ability: place,
            target,
            at,
            affected,
        }));
        let kinds = ability.spawns.iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count as usize));
        for (kind, cell) in kinds.zip(spiral(at.cell(), 64, false)) {
            self.spawn(kind, player, self.land.map.area().nearest(cell));
        }
    }

    /// However many have one aura, it works on a unit once a second.
    fn pulse(&mut self, bearer: Row, place: usize, aura: &Ability, affected: &mut Vec<Row>) {
        if self.is_peace() && aura.is_hostile() {
            return;
        }
        let player = self.owner(bearer);
        let now = self.now().0;
        let is_due =
            |row: Row| tick_of(&self.state.boosts[row], place).is_none_or(|until| until.0 <= now + AURA_LASTS - PULSE);
        let mut visit = |row: Row| {
            if is_due(row) && self.works_on(player, aura, aura.affects, row) {
                affected.push(row);
            }
        };
        if aura.radius == 0 {
            visit(bearer)
        } else {
            self.units_within(self.at(bearer), aura.radius, visit)
        }
        for row in affected.drain(..) {
            self.boost(row, place, Tick(now + AURA_LASTS));
            self.heal_and_harm(row, aura, player);
        }
    }
}
