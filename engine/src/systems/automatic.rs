//! When a unit uses an ability by itself, and on whom. It never walks to do so.

use super::Aim;
use crate::boosts::tick_of;
use crate::rules::{Ability, Affects, Target};
use crate::state::{Row, Task};
use crate::{CELL, Game};

const PERIOD: usize = 16;
/// Whoever is looked for by its middle may be this much further off than its edge.
const EDGE: i32 = 2 * CELL;

impl Game {
    pub(super) fn use_automatic_abilities(&mut self) {
        let rules = self.rules.clone();
        for user in self.rows_in_turn(PERIOD) {
            for &place in &rules[self.state.identity[user].kind].abilities {
                let ability = &rules.abilities[place];
                let is_free = || self.can_act(user) && !matches!(self.task(user), Task::MOVE | Task::USE);
                if ability.is_automatic
                    && is_free()
                    && self.cooldown_left(user, place) == 0
                    && self.can_pay(self.owner(user), &ability.cost)
                    && !(self.is_peace() && ability.is_hostile())
                    && let Some(aim) = self.choose_aim(user, place, ability)
                {
                    self.use_ability(user, place, aim);
                }
            }
        }
    }

    /// An ability that heals waits for someone who is wounded. Any other waits for an enemy to be near.
    fn choose_aim(&self, user: Row, place: usize, ability: &Ability) -> Option<Aim> {
        let reach = if ability.target == Target::None { ability.radius } else { ability.range };
        let chosen = if ability.is_hostile() {
            self.nearest_enemy(user, place, ability, reach)?
        } else if ability.heals > 0 {
            self.neediest_friend(user, ability, reach, |row| self.state.health[row].wounds)?
        } else {
            let enemies = self.marks(user).enemies;
            let enemy = self.spatial_index.nearest::<1>(self.at(user), self.kind(user).sight, enemies).next()?;
            let need = |row: Row| {
                let has_it = tick_of(&self.state.boosts[row], place).is_some();
                if has_it { 0 } else { i32::MAX - self.at(row).distance(self.at(enemy)) }
            };
            self.neediest_friend(user, ability, reach, need)?
        };
        Some(match ability.target {
            Target::None => Aim::Entity(user),
            Target::Place => Aim::Place(self.nearest_part(chosen, self.at(user))),
            Target::Friend | Target::Enemy => Aim::Entity(chosen),
        })
    }

    fn nearest_enemy(&self, user: Row, place: usize, ability: &Ability, reach: i32) -> Option<Row> {
        let only_weakens = ability.adds.is_some() && ability.damage == 0;
        let is_worth_it = |&row: &Row| {
            self.works_on(self.owner(user), ability, Affects::Enemies, row)
                && self.at(user).distance(self.nearest_part(row, self.at(user))) <= reach
                && !(only_weakens && tick_of(&self.state.boosts[row], place).is_some())
                && self.has_line_to(user, row)
        };
        let mut near =
            self.spatial_index.nearby(self.at(user), reach + EDGE, self.marks(user).enemies_on(ability.hits));
        near.sort_by_key(|&row| self.at(user).distance(self.at(row)));
        near.into_iter().find(is_worth_it)
    }

    /// The unit within `reach` whose `need` is greatest, if any has one.
    fn neediest_friend(&self, user: Row, ability: &Ability, reach: i32, need: impl Fn(Row) -> i32) -> Option<Row> {
        let mut best = (0, None);
        let mut consider = |row: Row| {
            let own = need(row);
            if own > best.0 && self.works_on(self.owner(user), ability, Affects::Friends, row) {
                best = (own, Some(row));
            }
        };
        if reach == 0 {
            consider(user)
        } else {
            self.units_within(self.at(user), reach, consider)
        }
        best.1
    }
}
