//! Missiles in flight. A ball hits the first enemy or obstacle in its way; a shell bursts where it lands.

use crate::place::CELL;
use crate::rules::{Layer, Missile};
use crate::state::{Entity, Life, Row, Shot};
use crate::{Game, GameEvent, Place, PlayerId};

/// A ball that misses flies on for so many hundredths of the distance.
const OVERSHOOT: i32 = 25;
const MAX_IN_A_SQUARE: usize = 16;

impl Game {
    pub(super) fn shoot(&mut self, row: Row, foe: Row, missile: Missile, damage: i32) {
        let aim = self.nearest_part(foe, self.at(row));
        let from = self.nearest_part(row, aim);
        let spread = from.distance(aim) * missile.spread / 100;
        let [x, y] = [(); 2].map(|()| self.random(spread + 1) - self.random(spread + 1));
        let way = aim + Place::new(x, y) - from;
        let way = if missile.blast > 0 { way } else { way.scaled(100 + OVERSHOOT, 100) };
        let identity = self.state.identity[row];
        let flight = way.length() / missile.speed + 1;
        let kind = identity.kind;
        let owner = identity.owner;
        let shooter = identity.name;
        let is_at_flyer = self.kind(foe).flies().into();
        let shot = Shot { kind, owner, shooter, from, to: from + way, fired: self.now(), flight, damage, is_at_flyer };
        self.state.shots.push(shot);
        self.events.push(GameEvent::Fired(shot));
    }

    pub(crate) fn update_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.state.shots);
        shots.retain(|shot| {
            let missile = self.rules[shot.kind].weapon.as_ref().and_then(|weapon| weapon.missile);
            let has_landed = self.now().0 - shot.fired.0 >= shot.flight;
            match missile.map_or(0, |missile| missile.blast) {
                0 => !self.hits_something(shot) && !has_landed,
                blast if has_landed => {
                    self.explode(shot, blast);
                    false
                }
                _ => true,
            }
        });
        self.state.shots = shots;
    }

    /// What is nobody's, like a map's wall, is hurt by all. A shot at a flyer passes over the rest, and the other way round.
    fn harms(&self, shot: &Shot, row: Row) -> bool {
        let layer = self.kind(row).layer;
        self.state.identity[row].life != Life::GONE
            && (layer == Layer::Air) == (shot.is_at_flyer != 0)
            && self.rules[shot.kind].weapon.as_ref().is_none_or(|weapon| weapon.hits.contains(layer))
            && (self.are_enemies(shot.owner, self.owner(row)) || self.owner(row) == PlayerId::NOBODY)
    }

    fn hits_something(&mut self, shot: &Shot) -> bool {
        let from = shot.place(crate::Tick(self.now().0 - 1));
        let to = shot.place(self.now());
        let steps = (from.distance(to) / (CELL * 2 / 3) + 1).min(64);
        let is_low = shot.is_at_flyer == 0 && !self.rules[shot.kind].flies();
        for step in 1..=steps {
            let at = from + (to - from).scaled(step, steps);
            let mut victim = None;
            let under = self.land.building_on(at.cell());
            if is_low
                && self.land.sight.is_opaque(at.cell())
                && under != shot.shooter
                && at.distance(shot.from) > CELL / 2
            {
                victim = self.find(under).filter(|&row| self.harms(shot, row));
                if let Some(row) = victim {
                    self.hit(row, shot.damage, shot.kind, shot.owner);
                }
                return true;
            }
            self.spatial_index.near(at, CELL, MAX_IN_A_SQUARE, |row, head| {
                if victim.is_none() && at.distance(head.at) <= head.radius.into() && self.harms(shot, row) {
                    victim = Some(row);
                }
            });
            // A flat building stops nothing, but can be shot at.
            let is_aimed_at =
                self.find(shot.shooter).is_some_and(|row| self.state.arms[row].foe == under) && under != Entity::NONE;
            if let Some(row) = victim.or(self.find(under).filter(|_| is_aimed_at)) {
                self.hit(row, shot.damage, shot.kind, shot.owner);
                return true;
            }
        }
        false
    }

    /// The damage falls off to half at the edge.
    fn explode(&mut self, shot: &Shot, blast: i32) {
        let mut rows = Vec::new();
        self.spatial_index.near(shot.to, blast + CELL, MAX_IN_A_SQUARE, |row, _| rows.push(row));
        let cells = tabor_formats::map::Area::at(shot.to.within(self.land.map.area()).cell())
            .grown((blast / CELL + 1) as u32)
            .cells();
        rows.extend(cells.filter_map(|cell| self.find(self.land.building_on(cell))));
        rows.sort_unstable();
        rows.dedup();
        for row in rows {
            let distance = (shot.to.distance(self.nearest_part(row, shot.to)) - self.kind(row).radius).max(0);
            if distance <= blast && self.harms(shot, row) {
                self.hit(row, shot.damage - shot.damage / 2 * (distance * 16 / blast) / 16, shot.kind, shot.owner);
            }
        }
        self.events.push(GameEvent::Landed(*shot));
    }
}
