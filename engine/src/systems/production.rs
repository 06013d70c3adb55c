//! What buildings make: units and upgrades, one after another.

use tabor_formats::map::Cell;

use crate::state::{Duty, Life, Row, Task};
use crate::{Game, GameEvent, Place, QueueItem};

/// Cells from a building within which there must be room for a new unit.
const DOOR_REACH: u32 = 8;

impl Game {
    pub(crate) fn update_production(&mut self) {
        for player in self.players() {
            for index in 0..self.spatial_index.buildings[player.index()].len() {
                let row = self.spatial_index.buildings[player.index()][index];
                let Some(item) = self.queue(row).next() else { continue };
                self.state.work[row].progress = (self.state.work[row].progress + 1).min(self.item(item).time);
                if self.state.work[row].progress == self.item(item).time && self.finish(row, item) {
                    self.state.queue[row].remove(0);
                    self.state.work[row].progress = 0;
                }
            }
        }
    }

    /// A unit waits indoors until there are houses for it, and room at the door.
    fn finish(&mut self, building: Row, item: QueueItem) -> bool {
        let owner = self.owner(building);
        let rally = self.state.duty[building].place;
        let id = match item {
            QueueItem::Kind(id) => id,
            QueueItem::Upgrade(upgrade) => {
                self.state.upgrades[owner.index()].push(upgrade as i32);
                self.apply_upgrades();
                self.events.push(GameEvent::Researched(owner, upgrade));
                return true;
            }
        };
        let kind = &self.rules[id];
        let player = self.state.players[owner.index()];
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
        let Some(row) = door.and_then(|door| self.add(Life::UNIT, id, owner, nation, Place::of(door))) else {
            return false;
        };
        self.state.players[owner.index()].population = population;
        self.events.push(GameEvent::Trained(self.entity_id(row)));
        if !has_rally || self.stats(row).carries == 0 || self.set_to_work(&[row], rally.cell()).is_err() {
            let lane = Place::new(0, self.random(4 * crate::CELL)).rotated(crate::Angle(self.random(256)));
            let goal = if has_rally { rally } else { self.at(row) + Place::new(0, 4 * crate::CELL) };
            self.state.duty[row] = Duty { task: Task::ADVANCE, place: goal + lane, ..Duty::default() };
            self.go_with(row, goal, lane);
        }
        true
    }
}
