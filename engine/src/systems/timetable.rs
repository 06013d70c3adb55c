//! What a scenario has planned: armies that arrive, and walls that rise and fall.

use crate::state::{Entity, PlayerId, Row};
use crate::{Event, Game};

/// Which time round it is, if something that first happens `after` so many ticks happens `now`.
fn round(now: i32, after: i32, every: Option<i32>) -> Option<i32> {
    let since = now.checked_sub(after).filter(|&since| since >= 0)?;
    every.map_or((since == 0).then_some(0), |every| (since % every == 0).then_some(since / every))
}

impl Game {
    pub(crate) fn keep_timetable(&mut self) {
        let (rules, now) = (self.rules.clone(), self.now().0);
        let scenario = &rules.scenarios[self.scenario];
        for wall in &scenario.walls {
            let cells = || wall.from.line_to(wall.to);
            if round(now, wall.after.saturating_add(wall.stands), wall.every).is_some() {
                let is_its_own =
                    |&row: &Row| self.state.identity[row].kind == wall.kind && self.owner(row) == PlayerId::NOBODY;
                let standing: Vec<Entity> = cells()
                    .filter_map(|cell| self.find(self.land.building_on(cell)))
                    .filter(is_its_own)
                    .map(|row| self.name(row))
                    .collect();
                standing.into_iter().for_each(|entity| self.find(entity).into_iter().for_each(|row| self.kill(row)));
            }
            for cell in cells().take_while(|_| round(now, wall.after, wall.every).is_some()) {
                let plot = self.plot(wall.kind, cell);
                if self.objection(PlayerId::NOBODY, wall.kind, plot).is_none() {
                    self.erect(wall.kind, PlayerId::NOBODY, 0, plot);
                }
            }
        }
        for army in scenario.armies.iter().filter(|_| now > 0) {
            let is_backed = || army.needs.iter().all(|&kind| self.has_built(army.player, kind));
            if let Some(round) = round(now, army.after, army.every).filter(|_| is_backed()) {
                let percent = 100 + i64::from(army.grows) * i64::from(round);
                let grown = |&(kind, count): &(_, i32)| (kind, (i64::from(count) * percent / 100).min(250_000) as i32);
                if let Err(cause) = self.deploy(army, &army.units.iter().map(grown).collect::<Vec<_>>()) {
                    self.events.push(Event::Refused(army.player, cause));
                }
            }
        }
    }
}
