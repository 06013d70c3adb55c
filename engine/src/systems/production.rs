//! What buildings make: units and upgrades, one after another.

use tabor_formats::map::Cell;

use crate::rules::{KindId, Stock};
use crate::state::{Duty, Life, Task};
use crate::{Event, Game, Place};

/// Cells from a building within which there must be room for a new unit.
const DOOR_REACH: u32 = 8;

impl Game {
    /// The title, the cost and the time of an item of a queue.
    pub fn item(&self, item: i32) -> (&str, &Stock, i32) {
        match usize::try_from(item).map(|kind| &self.rules.kinds[kind]) {
            Ok(kind) => (&kind.title, &kind.cost, kind.time),
            Err(_) => {
                let upgrade = &self.rules.upgrades[!item as usize];
                (&upgrade.title, &upgrade.cost, upgrade.time)
            }
        }
    }

    pub(crate) fn produce(&mut self) {
        for player in self.players() {
            for index in 0..self.crowd.buildings[player.index()].len() {
                let row = self.crowd.buildings[player.index()][index] as usize;
                let Some(&item) = self.state.queue[row].first() else { continue };
                self.state.work[row].progress = (self.state.work[row].progress + 1).min(self.item(item).2);
                if self.state.work[row].progress == self.item(item).2 && self.finish(row, item) {
                    self.state.queue[row].remove(0);
                    self.state.work[row].progress = 0;
                }
            }
        }
    }

    /// A unit waits indoors until there are houses for it, and room at the door.
    fn finish(&mut self, building: usize, item: i32) -> bool {
        let (owner, rally) = (self.owner(building), self.state.duty[building].place);
        if item < 0 {
            self.state.upgrades[owner.index()].push(!item);
            self.apply_upgrades();
            self.events.push(Event::Researched(owner, !item as usize));
            return true;
        }
        let (kind, player) = (&self.rules[KindId(item)], self.state.players[owner.index()]);
        let has_rally = rally != self.at(building);
        let towards = if has_rally { rally } else { rally + Place::new(0, 1 << 12) };
        let door = |ring: u32| {
            let cells = self.area(building).grown(ring).cells().filter(|&cell| self.land.is_open(kind.mover, cell));
            cells.min_by_key(|&cell| Place::of(cell).distance(towards))
        };
        let population = player.population + kind.population;
        let door: Option<Cell> =
            (1..=DOOR_REACH).filter(|_| population <= player.room || kind.population == 0).find_map(door);
        let nation = self.state.identity[building].nation;
        let Some(row) = door.and_then(|door| self.add(Life::UNIT, KindId(item), owner, nation, Place::of(door))) else {
            return false;
        };
        self.state.players[owner.index()].population = population;
        self.events.push(Event::Trained(self.name(row)));
        if !has_rally || self.stats(row).carries == 0 || self.set_to_work(&[row], rally.cell()).is_err() {
            let lane = Place::new(0, self.draw(4 * crate::CELL)).rotated(crate::Angle(self.draw(256)));
            let goal = if has_rally { rally } else { self.at(row) + Place::new(0, 4 * crate::CELL) };
            self.state.duty[row] = Duty { task: Task::ADVANCE, place: goal + lane, ..Duty::default() };
            self.go_with(row, goal, lane);
        }
        true
    }
}
