//! What buildings make: units and upgrades, one after another.

use crate::state::{Duty, Life, Row, Task};
use crate::{Game, GameEvent, Place, QueueItem};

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
        let rally = self.rally_of(building);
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
        let population = player.population + kind.population;
        let is_housed = population <= player.room || kind.population == 0;
        let door = if is_housed { self.exit(building, id) } else { None };
        let nation = self.state.identity[building].nation;
        let Some(row) = door.and_then(|door| self.add(Life::UNIT, id, owner, nation, Place::of(door))) else {
            return false;
        };
        self.state.players[owner.index()].population = population;
        self.events.push(GameEvent::Trained(self.entity_id(row)));
        let workplace = rally.filter(|_| self.stats(row).carries > 0);
        if workplace.is_none_or(|rally| self.set_to_work(&[row], rally.cell()).is_err()) {
            let lane = Place::new(0, self.random(4 * crate::CELL)).rotated(crate::Angle(self.random(256)));
            let goal = rally.unwrap_or_else(|| self.yard(row, building));
            self.state.duty[row] = Duty { task: Task::ADVANCE, place: goal + lane, ..Duty::default() };
            self.go_with(row, goal, lane);
        }
        true
    }
}
