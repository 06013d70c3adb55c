//! What a scenario has planned: armies that arrive, and walls that rise and fall.

use crate::state::{Entity, PlayerId, Row};
use crate::{Game, GameEvent};

/// Which time round it is, if something that first happens `after` so many ticks happens `now`.
fn round(now: i32, after: i32, every: Option<i32>) -> Option<i32> {
    let since = now.checked_sub(after).filter(|&since| since >= 0)?;
    every.map_or((since == 0).then_some(0), |every| (since % every == 0).then_some(since / every))
}

impl Game {
    pub(crate) fn run_schedule(&mut self) {
        let rules = self.rules.clone();
        let now = self.now().0;
        let scenario = &rules.scenarios[self.scenario];
        for wall in &scenario.walls {
            let cells = || wall.from.line_to(wall.to);
            if round(now, wall.after.saturating_add(wall.stands), wall.every).is_some() {
                let is_its_own =
                    |&row: &Row| self.state.identity[row].kind == wall.kind && self.owner(row) == PlayerId::NOBODY;
                let standing: Vec<Entity> = cells()
                    .filter_map(|cell| self.find(self.land.building_on(cell)))
                    .filter(is_its_own)
                    .map(|row| self.entity_id(row))
                    .collect();
                for entity in standing {
                    if let Some(row) = self.find(entity) {
                        self.kill(row);
                    }
                }
            }
            if round(now, wall.after, wall.every).is_none() {
                continue;
            }
            for cell in cells() {
                let plot = self.plot(wall.kind, cell);
                if self.placement_refusal(PlayerId::NOBODY, wall.kind, plot).is_none() {
                    self.place_building(wall.kind, PlayerId::NOBODY, 0, plot);
                }
            }
        }
        // The armies that are there from the start are placed when the game is set up.
        if now == 0 {
            return;
        }
        for army in &scenario.armies {
            let is_backed = || army.needs.iter().all(|&kind| self.has_built(army.player, kind));
            if let Some(round) = round(now, army.after, army.every).filter(|_| is_backed()) {
                let percent = 100 + i64::from(army.grows) * i64::from(round);
                let grown = |&(kind, count): &(_, i32)| (kind, (i64::from(count) * percent / 100).min(250_000) as i32);
                if let Err(cause) = self.deploy(army, &army.units.iter().map(grown).collect::<Vec<_>>()) {
                    self.events.push(GameEvent::Refused(army.player, cause));
                }
            }
        }
    }
}
