//! Carrying a running game over to changed definitions.

use std::sync::Arc;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::library::Library;
use tabor_formats::mods::Files;

use crate::rules::{KindId, Rules};
use crate::state::Life;
use crate::{Game, QueueItem};

/// The new places of the definitions of one sort, by their old ones.
struct Renumbering<'a> {
    what: &'static str,
    old: Vec<&'a String>,
    new: Vec<&'a String>,
}

impl Renumbering<'_> {
    fn get(&self, old: i32) -> Result<i32, Diagnostic> {
        let name = self.old[old as usize];
        let found = self.new.iter().position(|new| *new == name).map(|place| place as i32);
        found.ok_or_else(|| Diagnostic::new(format!("the {} {name:?} is gone, but this game uses it", self.what)))
    }
}

impl Game {
    /// The same game under other rules. It keeps its map.
    pub(crate) fn with_files(&self, files: Arc<Files>, library: &Library) -> Result<Self, Diagnostics> {
        let old = &self.rules;
        let new = Rules::load(&files, Some(library))?;
        let mut state = self.state.clone();
        macro_rules! renumbering {
            ($what:literal, $list:ident) => {{
                let [old, new] = [&old.$list, &new.$list].map(|list| list.iter().map(|it| &it.name).collect());
                Renumbering { what: $what, old, new }
            }};
        }
        let [kinds, nations] = [renumbering!("unit or building", kinds), renumbering!("nation", nations)];
        let [upgrades, scenarios] = [renumbering!("upgrade", upgrades), renumbering!("scenario", scenarios)];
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
        let mut game = Self::empty(files, new, scenario as usize, self.source.clone()).map_err(cannot)?;
        game.revision = self.revision;
        game.state = state;
        game.fault().map_or(Ok(()), |field| {
            Err(cannot(Diagnostic::new(format!("the change does not fit this game's {field}"))))
        })?;
        game.rebuild_derived(Self::apply_land_changes);
        for row in game.rows().filter(|&row| game.health(row) == 0).collect::<Vec<_>>() {
            game.state.health[row].wounds = 0;
            game.state.health[row].unbuilt = game.state.health[row].unbuilt.min(game.kind(row).time);
            game.state.health[row].wounds = game.health(row) - 1;
        }
        Ok(game)
    }
}
