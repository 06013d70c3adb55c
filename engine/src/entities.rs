//! How entities come, get hurt and go.

use tabor_formats::map::{Area, Cell};

use crate::place::CELL;
use crate::rules::{Form, KindId};
use crate::state::{
    Drill, Duty, Entity, EntityRef, Identity, Life, MAX_AMOUNT, MAX_ENTITIES, PlayerId, Row, Tick, Work,
};
use crate::{Angle, Game, GameEvent, Place};

impl Game {
    /// `at` is on the map. Gives nothing past the limit of entities.
    pub(crate) fn add(&mut self, life: Life, kind: KindId, owner: PlayerId, nation: i32, at: Place) -> Option<Row> {
        let state = &mut self.state;
        let old = state.free.pop().map(|free| free.entity);
        let row = old.map_or(Row::new(state.identity.len()), Entity::row);
        if row.index() >= MAX_ENTITIES {
            return None;
        }
        state.clear_row(row);
        let name = old.unwrap_or_default().after(row);
        let born = state.now();
        state.identity[row] = Identity { name, life, kind, owner, nation, born };
        state.body[row].at = at;
        state.body[row].facing = Angle(112);
        state.duty[row].place = at;
        state.arms[row].swing = Tick(-MAX_AMOUNT);
        if life == Life::BUILDING {
            self.land.set_building(self.area(row), self.entity_id(row));
        }
        Some(row)
    }

    /// Of the owner's nation.
    pub(crate) fn add_unit(&mut self, kind: KindId, owner: PlayerId, at: Place) -> Option<Row> {
        self.add(Life::UNIT, kind, owner, self.state.players[owner.index()].nation, at)
    }

    #[inline]
    pub fn entity_id(&self, row: Row) -> Entity {
        self.state.identity[row].name
    }

    /// The row of a unit or a building that is still there.
    #[inline]
    pub fn find(&self, entity: Entity) -> Option<Row> {
        self.state.find(entity).filter(|&row| self.state.identity[row].life != Life::BANNER)
    }

    /// A building's cells, or the one that a unit is on.
    pub fn area(&self, row: Row) -> Area {
        let [width, height] = self.kind(row).size.map(|len| len.max(1));
        let first = (self.at(row) - Place::new((width as i32 - 1) * CELL / 2, (height as i32 - 1) * CELL / 2)).cell();
        Area::between(first, Cell::new(first.x.saturating_add(width - 1), first.y.saturating_add(height - 1)))
    }

    /// The part of it that is nearest to `from`; for a unit, its middle.
    #[inline]
    pub fn nearest_part(&self, row: Row, from: Place) -> Place {
        if self.state.identity[row].life == Life::BUILDING { from.within(self.area(row)) } else { self.at(row) }
    }

    /// The distance between the edges of two.
    #[inline]
    pub fn gap(&self, row: Row, other: Row) -> i32 {
        let part = self.nearest_part(other, self.at(row));
        self.nearest_part(row, part).distance(part) - self.kind(row).radius - self.kind(other).radius
    }

    /// Where a unit goes to get at `other`.
    #[inline]
    pub(crate) fn approach(&self, row: Row, other: Row) -> Place {
        match self.state.identity[other].life {
            Life::BUILDING => Place::of(self.area(other).grown(1).nearest(self.at(row).cell())),
            _ => self.at(other),
        }
    }

    /// Armour lessens the damage, but never to nothing.
    pub(crate) fn hit(&mut self, row: Row, damage: i32, by_kind: KindId, by: PlayerId) {
        let percent = self.rules[by_kind]
            .weapon
            .as_ref()
            .map_or(100, |weapon| weapon.percent_against(self.state.identity[row].kind));
        let armour = self.stats(row).armour + if self.is_steady(row) { self.kind(row).steady.armour } else { 0 };
        let damage = (i64::from(damage) * i64::from(percent) / 100).min(MAX_AMOUNT.into()) as i32;
        self.events.push(GameEvent::Struck { by: by_kind, at: self.at(row), altitude: self.kind(row).altitude });
        self.wound(row, (damage - armour).max(damage.min(1)), by);
    }

    pub(crate) fn wound(&mut self, row: Row, wounds: i32, by: PlayerId) {
        if self.kind(row).form == Form::Deposit || self.health(row) == 0 {
            return;
        }
        self.state.health[row].wounds += wounds.min(self.health(row));
        self.events.push(GameEvent::Hurt(self.entity_id(row), by));
        if self.health(row) == 0 && by != PlayerId::NOBODY {
            self.state.players[by.index()].kills += 1;
        }
    }

    /// It does not raise one who has fallen in this tick.
    pub(crate) fn heal(&mut self, row: Row, amount: i32) {
        if self.state.health[row].wounds > 0 && self.health(row) > 0 {
            self.state.health[row].wounds = (self.state.health[row].wounds - amount).max(0);
        }
    }

    /// For scripts and triggers, which may give a fighter to the side that it fights.
    pub(crate) fn hand_over(&mut self, row: Row, to: PlayerId) {
        if self.owner(row) != to {
            self.state.arms[row].foe = Entity::NONE;
            self.change_owner(row, to);
        }
    }

    /// It forgets its orders, and keeps its nation.
    pub(crate) fn change_owner(&mut self, row: Row, to: PlayerId) {
        let identity = self.state.identity[row];
        let was_alive = self.health(row) > 0;
        self.state.identity[row].owner = to;
        self.state.duty[row] = Duty { place: self.at(row), ..Duty::default() };
        let is_open = self.kind(row).form == Form::Gate && self.state.work[row].is_open() && !self.kind(row).capturable;
        self.state.work[row] = Work { deposit: self.state.work[row].deposit, load: is_open.into(), ..Work::default() };
        let is_changed = self.own_stats.get(row).is_some_and(Option::is_some);
        self.update_own_stats(row, was_alive && is_changed);
        self.state.health[row].wounds = self.state.health[row].wounds.min(self.stats(row).health - 1);
        self.state.drill[row] = Drill::default();
        self.state.queue[row].clear();
        self.halt(row);
        self.events.push(GameEvent::Captured(identity.name, identity.owner));
    }

    /// The dead go only at the end of a tick, so two who strike each other down both land their blows.
    pub(crate) fn remove_dead(&mut self) {
        for index in 0..self.events.len() {
            if let GameEvent::Hurt(entity, _) = self.events[index]
                && let Some(row) = self.find(entity).filter(|&row| self.health(row) == 0)
            {
                self.state.players[self.state.identity[row].owner.index()].losses += 1;
                self.kill(row);
            }
        }
    }

    pub(crate) fn kill(&mut self, row: Row) {
        self.events.push(GameEvent::Died(self.state.identity[row], self.state.body[row]));
        self.count_death(self.owner(row), self.state.identity[row].kind, self.at(row));
        let is_mine = self.kind(row).form == Form::Mine;
        let deposit = self.state.work[row].deposit;
        let at = self.at(row);
        self.remove(row);
        if is_mine && self.rules[deposit].form == Form::Deposit {
            self.add(Life::BUILDING, deposit, PlayerId::NOBODY, 0, at);
        }
    }

    pub(crate) fn remove(&mut self, row: Row) {
        let name = self.entity_id(row);
        if self.state.identity[row].life == Life::BUILDING {
            self.land.set_building(self.area(row), Entity::NONE);
        }
        self.state.clear_row(row);
        self.update_own_stats(row, false);
        self.state.identity[row].name = name;
        self.state.free.push(EntityRef { entity: name });
    }
}
