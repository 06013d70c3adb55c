//! The order to use an ability.

use tabor_formats::map::Cell;

use crate::rules::Target;
use crate::state::{Duty, Entity, Row, Task};
use crate::systems::Aim;
use crate::{Game, Place, Refusal};

impl Game {
    /// Why it cannot use one of its abilities now, whatever the target. Nothing if it can.
    pub fn use_refusal(&self, row: Row, ability: usize) -> Option<Refusal> {
        if self.is_peace() && self.rules.abilities[ability].is_hostile() {
            Some(Refusal::Peace)
        } else if self.cooldown_left(row, ability) > 0 || self.state.health[row].unbuilt > 0 {
            Some(Refusal::NotReady)
        } else {
            self.cost_refusal(self.owner(row), &self.rules.abilities[ability].cost)
        }
    }

    /// Nothing if the ability cannot be aimed at what is given.
    pub(crate) fn aim(&self, user: Row, ability: usize, target: Option<Entity>, at: Option<Place>) -> Option<Aim> {
        let target = target.and_then(|target| self.find(target));
        match self.rules.abilities[ability].target {
            Target::None => Some(Aim::Entity(user)),
            Target::Place => at.or(target.map(|target| self.at(target))).map(Aim::Place),
            Target::Friend | Target::Enemy => {
                target.filter(|&row| self.can_target(user, ability, row)).map(Aim::Entity)
            }
        }
    }

    pub(super) fn order_use(
        &mut self,
        rows: &[Row],
        name: &str,
        target: Option<Entity>,
        at: Option<Cell>,
    ) -> Result<(), Refusal> {
        let cannot = || Refusal::CannotUse(name.into());
        let ability =
            self.rules.ability_named(name).ok().filter(|&it| !self.rules.abilities[it].is_aura).ok_or_else(cannot)?;
        let users: Vec<Row> = rows.iter().copied().filter(|&row| self.kind(row).abilities.contains(&ability)).collect();
        let outcomes = users.into_iter().map(|user| self.start_using(user, ability, target, at));
        // It is refused only if none of them does it.
        outcomes.reduce(|first, next| next.or(first)).unwrap_or_else(|| Err(cannot()))
    }

    fn start_using(
        &mut self,
        user: Row,
        ability: usize,
        target: Option<Entity>,
        at: Option<Cell>,
    ) -> Result<(), Refusal> {
        self.use_refusal(user, ability).map_or(Ok(()), Err)?;
        let aim = self.aim(user, ability, target, at.map(Place::of)).ok_or(Refusal::WrongTarget)?;
        if self.is_in_range(user, ability, aim) {
            self.use_ability(user, ability, aim);
            return Ok(());
        }
        if self.kind(user).is_building {
            return Err(Refusal::OutOfRange);
        }
        let place = self.place_of(aim);
        self.state.duty[user] = Duty { task: Task::USE, target: target.unwrap_or_default(), place };
        self.state.casting[user].ability = ability as i32;
        self.state.arms[user].foe = Entity::NONE;
        self.go(user, place);
        Ok(())
    }
}
