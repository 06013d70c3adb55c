//! Draws an army up in companies, rank behind rank, wherever the ground has room for them.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::Cell;

use crate::rules::{Army, KindId};
use crate::state::{Row, Shape, Task};
use crate::systems::{slots, spacing};
use crate::{Angle, CELL, Game, Place, Refusal};

/// Between companies.
const GAP: i32 = 4 * CELL;
/// From a start to the front of an army that is given no other place.
const BEFORE_THE_START: i32 = 30 * CELL;
/// A company needs so many quarters of its places to be open; fewer when there is no such ground left.
const OPEN_QUARTERS: [usize; 3] = [3, 1, 0];

impl Game {
    /// The armies that are there from the start, scaled to make `wanted` units in all.
    pub(super) fn spawn_starting_armies(&mut self, wanted: Option<u32>) -> Result<(), Diagnostic> {
        let rules = self.rules.clone();
        let armies: Vec<&Army> = rules.scenarios[self.scenario].armies.iter().filter(|army| army.after == 0).collect();
        let planned: i64 = armies.iter().flat_map(|army| &army.units).map(|&(_, count)| i64::from(count)).sum();
        let wanted = wanted.map_or(planned, |wanted| (i64::from(wanted) - self.units_alive() as i64).max(0));
        if planned == 0 && wanted > 0 {
            return Err(Diagnostic::new("it has no armies to scale").with_help("leave --units out"));
        }
        let mut before = 0;
        for army in armies {
            let scaled = |&(kind, count): &(KindId, i32)| {
                before += i64::from(count);
                let share = |sum: i64| sum * wanted / planned.max(1);
                (kind, (share(before) - share(before - i64::from(count))) as i32)
            };
            self.deploy(army, &army.units.iter().map(scaled).collect::<Vec<_>>()).map_err(Diagnostic::new)?;
        }
        Ok(())
    }

    /// On another map than its scenario's, its place may not be there, and it stands before its start instead.
    fn post_of(&self, army: &Army) -> Option<Cell> {
        army.at.filter(|&cell| self.source.area().contains(cell))
    }

    /// The middle of its front, and the way that it faces.
    fn front_of(&self, army: &Army) -> (Place, Angle) {
        let start = |player: crate::PlayerId| self.state.players[player.index()].start;
        let own = start(army.player);
        let enemies = self.players().filter(|&other| self.are_enemies(army.player, other));
        let enemy =
            enemies.map(start).min_by_key(|enemy| own.distance(*enemy)).unwrap_or(Place::middle_of(self.source.area()));
        let at = self.post_of(army).map(Place::of);
        let facing = army.facing.filter(|_| self.post_of(army) == army.at);
        let heading = facing.unwrap_or((enemy - at.unwrap_or(own)).angle());
        (at.unwrap_or(own + Place::new(0, -BEFORE_THE_START).rotated(heading)), heading)
    }

    pub(crate) fn deploy(&mut self, army: &Army, units: &[(KindId, i32)]) -> Result<(), Refusal> {
        let sizes = |&(kind, count): &(KindId, i32)| {
            // Larger units make smaller companies, so that all have about the same front.
            let most =
                (army.company * (CELL * 55 / 100).pow(2) / self.rules[kind].radius.max(CELL * 55 / 100).pow(2)).max(1);
            let companies = (count + most - 1) / most;
            (0..companies).map(move |company| (kind, (count + company) / companies))
        };
        let companies: Vec<(KindId, i32)> = units.iter().flat_map(sizes).collect();
        let places =
            |&(kind, count): &(KindId, i32)| slots(army.formation, count as usize, spacing(self.rules[kind].radius));
        let layouts: Vec<Vec<Place>> = companies.iter().map(places).collect();
        let extent =
            layouts.iter().flatten().fold(Place::ZERO, |most, at| Place::new(most.x.max(at.x), most.y.max(at.y)));
        let pitch = extent.scaled(2, 1) + Place::new(GAP, GAP);
        let (front, heading) = self.front_of(army);
        let across = (self.source.width() + self.source.height()) as i32 * CELL;
        let columns = (companies.len() as i32 * 6 * pitch.y / pitch.x).isqrt().max(1);
        // From the middle of the front outwards and back; then, on a small map, wherever there is ground.
        let plot = |rank: i32, column: i32| {
            let sideways = if column % 2 == 0 { column / 2 } else { -(column + 1) / 2 };
            front + Place::new(sideways * pitch.x, rank * pitch.y).rotated(heading)
        };
        let block = |columns: std::ops::Range<i32>| {
            (0..across / pitch.y).flat_map(move |rank| columns.clone().map(move |column| plot(rank, column)))
        };
        let mut plots: Vec<Place> = block(0..columns)
            .chain(block(columns..2 * across / pitch.x))
            .filter(|at| self.source.area().contains(at.cell()))
            .take(1 << 16)
            .collect();
        let post = self.post_of(army).unwrap_or(self.state.players[army.player.index()].start.cell());
        let sharers = self.players().skip(army.player.index() - 1).step_by(self.scenario().sides.len());
        let owners: Vec<_> = sharers.take(if self.scenario().settles { 1 } else { usize::MAX }).collect();
        for (((kind, _), layout), &owner) in companies.into_iter().zip(layouts).zip(owners.iter().cycle()) {
            let mover = self.rules[kind].mover;
            let zones = self.land.zones(mover);
            let home = self.open_near(mover, post);
            let slots: Vec<Place> = layout.into_iter().map(|slot| slot.rotated(heading)).collect();
            let is_open = |at: Place| home.map_or(zones.is_open(at.cell()), |home| zones.is_reachable(home, at.cell()));
            let suits = |middle: Place, quarters: usize| {
                is_open(middle)
                    && 4 * slots.iter().filter(|&&slot| is_open(middle + slot)).count() >= quarters * slots.len()
            };
            let found =
                OPEN_QUARTERS.into_iter().find_map(|quarters| plots.iter().position(|&middle| suits(middle, quarters)));
            let middle = found.map(|found| plots.remove(found)).or(home.map(Place::of));
            let middle = middle
                .ok_or_else(|| Refusal::NoRoomForArmy { player: army.player, kind: self.rules[kind].name.clone() })?;
            let stand = |slot: &Place| {
                (0..=4)
                    .rev()
                    .map(|quarters| middle + slot.scaled(quarters, 4))
                    .find(|&at| is_open(at))
                    .unwrap_or(middle)
            };
            let stands: Vec<Place> = slots.iter().map(stand).collect();
            let rows: Vec<Row> = stands.into_iter().filter_map(|at| self.add_unit(kind, owner, at)).collect();
            for &row in rows.iter() {
                self.state.body[row].facing = heading;
            }
            let banner = (army.formation != Shape::LOOSE).then(|| self.form(&rows, army.formation, heading)).flatten();
            if army.hunts {
                for row in banner.map_or(rows, |banner| vec![banner]) {
                    self.state.duty[row].task = Task::HUNT;
                }
            }
        }
        Ok(())
    }
}
