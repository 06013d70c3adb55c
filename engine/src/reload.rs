//! Carrying a running game over to changed definitions.

use std::sync::Arc;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::library::Library;
use tabor_formats::mods::Files;

use crate::rules::{KindId, Rules, Stock};
use crate::state::{Life, Player, State, Task};
use crate::triggers::fit_mission;
use crate::{Game, QueueItem};

/// The new places of the definitions of one sort, by their old ones.
struct Renumbering<'a> {
    what: &'static str,
    old: Vec<&'a String>,
    new: Vec<&'a String>,
}

impl Renumbering<'_> {
    fn get(&self, old: i32) -> Result<i32, Diagnostic> {
        let name = *self.old.get(old as usize).ok_or("there is none")?;
        let found = self.new.iter().position(|new| *new == name).map(|place| place as i32);
        found.ok_or_else(|| Diagnostic::new(format!("the {} {name:?} is gone, but this game uses it", self.what)))
    }
}

/// What players had of a resource that is gone is lost.
fn renumber_resources(state: &mut State, resources: &Renumbering) {
    for player in &mut state.players {
        let old = *player;
        *player = Player { stock: Stock::default(), eaten: Stock::default(), is_starving: 0, ..old };
        for place in 0..resources.old.len() {
            if let Ok(new) = resources.get(place as i32) {
                player.stock[new as usize] = old.stock[place];
                player.eaten[new as usize] = old.eaten[place];
                player.is_starving |= i32::from(old.is_short_of(place)) << new;
            }
        }
    }
    for (work, _) in state.work.iter_mut().zip(state.identity.iter()).filter(|(_, it)| it.life == Life::UNIT) {
        work.resource = resources.get(work.resource).unwrap_or(0);
    }
}

/// An ability that is gone ends.
fn renumber_abilities(state: &mut State, abilities: &Renumbering) {
    for pairs in state.cooldowns.iter_mut().chain(state.boosts.iter_mut()) {
        let renumbered = |&[ability, tick]: &[i32; 2]| Some([abilities.get(ability).ok()?, tick]);
        *pairs = pairs.as_chunks().0.iter().filter_map(renumbered).flatten().collect();
    }
    for (duty, casting) in state.duty.iter_mut().zip(state.casting.iter_mut()).filter(|it| it.0.task == Task::USE) {
        match abilities.get(casting.ability) {
            Ok(ability) => casting.ability = ability,
            Err(_) => duty.task = Task::IDLE,
        }
    }
}

impl Game {
    /// The same game under other rules. It keeps its map.
    pub(crate) fn with_files(&self, files: Arc<Files>, library: &Library) -> Result<Self, Diagnostics> {
        let old = &self.rules;
        let new = Rules::load(&files, Some(library))?;
        if new.left_out.len() > old.left_out.len() {
            return Err(Rules::despite_errors(&files, Some(library)).1);
        }
        let mut state = self.state.clone();
        macro_rules! renumbering {
            ($what:literal, $list:ident) => {{
                let [old, new] = [&old.$list, &new.$list].map(|list| list.iter().map(|it| &it.name).collect());
                Renumbering { what: $what, old, new }
            }};
        }
        let [kinds, nations] = [renumbering!("unit or building", kinds), renumbering!("nation", nations)];
        let [upgrades, scenarios] = [renumbering!("upgrade", upgrades), renumbering!("scenario", scenarios)];
        renumber_resources(&mut state, &renumbering!("resource", resources));
        renumber_abilities(&mut state, &renumbering!("ability", abilities));
        let mut renumber = || {
            for (identity, work) in
                state.identity.iter_mut().zip(state.work.iter_mut()).filter(|(it, _)| it.life != Life::GONE)
            {
                identity.kind = KindId(kinds.get(identity.kind.0)?);
                identity.nation = nations.get(identity.nation).unwrap_or(0);
                work.deposit = kinds.get(work.deposit.0).map_or(identity.kind, KindId);
            }
            for item in state.queue.iter_mut().flatten() {
                let renumbered = match QueueItem::from_word(*item) {
                    QueueItem::Kind(kind) => QueueItem::Kind(KindId(kinds.get(kind.0)?)),
                    QueueItem::Upgrade(upgrade) => QueueItem::Upgrade(upgrades.get(upgrade as i32)? as usize),
                };
                *item = renumbered.to_word();
            }
            state.shots.retain_mut(|shot| kinds.get(shot.kind.0).map(|kind| shot.kind = KindId(kind)).is_ok());
            for own in state.upgrades.iter_mut() {
                *own = own.iter().filter_map(|&it| upgrades.get(it).ok()).collect();
            }
            for player in state.players.iter_mut().skip(1) {
                nations.get(player.nation).map(|new| player.nation = new)?;
            }
            scenarios.get(self.scenario as i32)
        };
        let cannot = |cause: Diagnostic| cause.with_help("start the game again to use this change");
        let scenario = renumber().map_err(cannot)?;
        fit_mission(&mut state, self.mission(), &new.scenarios[scenario as usize].mission);
        let mut game = Self::empty(files, new, scenario as usize, self.source.clone()).map_err(cannot)?;
        game.revision = self.revision;
        game.state = state;
        game.fault().map_or(Ok(()), |field| {
            Err(cannot(Diagnostic::new(format!("the change does not fit this game's {field}"))))
        })?;
        game.rebuild_derived(Self::apply_land_changes);
        for row in game.rows().filter(|&row| game.health(row) == 0).collect::<Vec<_>>() {
            game.leave_one_health(row);
        }
        Ok(game)
    }
}
