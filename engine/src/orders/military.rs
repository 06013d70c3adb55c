//! Orders to move, to fight and to form up.

use std::collections::BTreeMap;

use tabor_formats::diagnostic::unknown;
use tabor_formats::map::Cell;

use crate::rules::Form;
use crate::state::{Duty, Entity, Row, Shape, Task};
use crate::{Angle, CELL, Game, Place, PlayerId, Refusal};

const MAX_FORMATION: usize = 200;
const MAX_AVOIDED: usize = 4096;

impl Game {
    /// The banners all of whose members are among `units`, and the units that are left, who leave theirs.
    fn banners_and_others(&mut self, units: &[Row]) -> (Vec<Row>, Vec<Row>) {
        let mut by_banner: BTreeMap<Option<Row>, Vec<Row>> = BTreeMap::new();
        for &row in units {
            by_banner.entry(self.banner_of(row)).or_default().push(row);
            self.state.duty[row] = Duty::default();
            self.state.arms[row].foe = Entity::NONE;
            self.halt(row);
        }
        let mut banners = Vec::new();
        let mut others = Vec::new();
        for (banner, rows) in by_banner {
            match banner.filter(|&banner| self.members(banner).len() == rows.len()) {
                Some(banner) => banners.push(banner),
                None => others.extend(rows),
            }
        }
        for &row in others.iter() {
            self.state.drill[row].banner = Entity::NONE;
        }
        (banners, others)
    }

    /// Formations keep their places beside each other, and the others make a block.
    pub(super) fn send(
        &mut self,
        units: &[Row],
        buildings: &[Row],
        task: Task,
        to: Cell,
        facing: Option<i32>,
    ) -> Result<(), Refusal> {
        let rally = Place::of(to);
        for &row in buildings.iter() {
            self.state.duty[row].place = rally;
        }
        let (banners, others) = self.banners_and_others(units);
        let heading = facing.map_or_else(|| (rally - self.middle_of(units)).angle(), Angle::from_degrees);
        let width =
            |banner: Row| self.members(banner).iter().map(|&row| self.state.drill[row].slot.x.abs()).max().unwrap_or(0);
        let pitch = banners.iter().map(|&banner| 2 * width(banner) + 3 * CELL).max().unwrap_or(0);
        let shape = if banners.len() <= 4 { Shape::LINE } else { Shape::LOOSE };
        let spacing = self.usual_spacing(&banners);
        let lanes = self.assign_slots(&banners, shape, heading).into_iter().map(|(banner, slot)| {
            (banner, Place::new(slot.scaled(pitch, spacing).x, slot.scaled(pitch.max(24 * CELL) / 2, spacing).y))
        });
        let lanes: Vec<_> = lanes.chain(self.assign_slots(&others, Shape::LOOSE, heading)).collect();
        for (row, lane) in lanes {
            let lane = (rally + lane.capped(1 << 20).rotated(heading)).within(self.land.map.area()) - rally;
            self.state.duty[row] = Duty { task, target: Entity::NONE, place: rally + lane };
            self.state.drill[row].wanted = heading;
            self.go_with(row, rally, lane);
        }
        Ok(())
    }

    pub(super) fn attack(&mut self, rows: &[Row], target: Entity) -> Result<(), Refusal> {
        let Some((foe, &first)) = self.find(target).zip(rows.first()) else { return Ok(()) };
        if self.is_peace() {
            return Err(Refusal::Peace);
        }
        if self.kind(foe).form == Form::Deposit
            || self.owner(foe) != PlayerId::NOBODY && !self.are_enemies(self.owner(first), self.owner(foe))
        {
            return Err(Refusal::NotAnEnemy);
        }
        let is_armed = |&row: &Row| self.kind(row).weapon.is_some();
        if rows.iter().any(is_armed) && !rows.iter().any(|&row| self.can_hit(row, foe)) {
            return Err(Refusal::CannotHit);
        }
        let (buildings, units): (Vec<Row>, Vec<Row>) = rows.iter().partition(|&&row| self.kind(row).is_building);
        self.send(&units, &[], Task::ADVANCE, self.at(foe).cell(), None)?;
        for row in units.into_iter().chain(buildings).filter(|&row| self.can_hit(row, foe)).collect::<Vec<_>>() {
            self.state.duty[row].task = Task::ATTACK;
            self.state.duty[row].target = target;
        }
        Ok(())
    }

    pub(super) fn stand(&mut self, units: &[Row], task: Task) -> Result<(), Refusal> {
        let (banners, others) = self.banners_and_others(units);
        for row in banners.into_iter().chain(others) {
            self.state.duty[row].task = task;
            self.state.drill[row].wanted = self.state.drill[row].heading;
            self.halt(row);
        }
        Ok(())
    }

    pub(super) fn face(&mut self, units: &[Row], angle: Angle) -> Result<(), Refusal> {
        for &row in units {
            if !self.state.motion[row].is_busy() && self.state.arms[row].foe == Entity::NONE {
                self.state.body[row].facing = angle;
            }
        }
        Ok(())
    }

    pub(super) fn avoid(&mut self, player: PlayerId, zones: &[(u32, u16)]) -> Result<(), Refusal> {
        if zones.len() > MAX_AVOIDED {
            return Err(Refusal::TooManyZones(MAX_AVOIDED));
        }
        self.state.dangers[player.index()] =
            zones.iter().flat_map(|&(zone, percent)| [zone as i32, percent.into()]).collect();
        Ok(())
    }

    /// They face the way that they did. Foot, horse and guns form up apart, going by their size.
    pub(super) fn form_up(&mut self, units: &[Row], name: &str) -> Result<(), Refusal> {
        let shapes = [Shape::LOOSE, Shape::LINE, Shape::COLUMN, Shape::SQUARE];
        let names = shapes.map(Shape::name);
        let shape = names.iter().position(|known| known == name).map(|place| shapes[place]).ok_or_else(|| {
            Refusal::UnknownShape(unknown("shape", name, &names.each_ref().map(String::as_str)).into())
        })?;
        let mut arms: BTreeMap<(usize, i32), Vec<Row>> = BTreeMap::new();
        for &row in units {
            arms.entry((self.kind(row).mover, self.kind(row).radius)).or_default().push(row);
        }
        for mut rows in arms.into_values() {
            let facing = |&row: &Row| {
                self.banner_of(row).map_or(self.state.body[row].facing, |banner| self.state.drill[banner].heading)
            };
            let heading =
                rows.iter().map(facing).fold(Place::ZERO, |sum, angle| sum + Place::new(0, -8).rotated(angle)).angle();
            for &row in rows.iter() {
                self.state.drill[row].banner = Entity::NONE;
            }
            rows.sort_by_key(|&row| self.at(row).rotated(Angle(-heading.0)).x);
            for company in
                rows.chunks(rows.len().div_ceil(rows.len().div_ceil(MAX_FORMATION))).filter(|_| shape != Shape::LOOSE)
            {
                self.form(company, shape, heading);
            }
        }
        Ok(())
    }
}
