//! Saving and loading. A save holds its own definitions and its map, so it opens whatever becomes of the mods.

use std::sync::Arc;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::games::SavedGame;
use tabor_formats::library::Library;
use tabor_formats::map::Map;
use tabor_formats::mods::Files;

use crate::rules::{Rules, Stats};
use crate::state::{Entity, Life, MAX_ENTITIES, MAX_PLAYERS, Row, Task};
use crate::{Game, QueueItem};

impl Game {
    pub fn save(&self) -> Vec<u8> {
        let tables = self.state.saved_tables();
        SavedGame {
            mods: self.files.mods.clone(),
            scenario: self.scenario().name.clone(),
            map: self.source.to_ron(),
            tables,
        }
        .to_bytes()
    }

    /// Each error names the file and the field.
    pub fn open(path: &std::path::Path, library: Option<&Library>) -> Result<Self, Diagnostics> {
        let bytes = tabor_formats::text::read_text(path)?;
        Self::load(&bytes, library).map_err(|errors| errors.in_file(path))
    }

    pub fn load(bytes: &[u8], library: Option<&Library>) -> Result<Self, Diagnostics> {
        let saved = SavedGame::parse(bytes)?;
        let files = Arc::new(Files::new(saved.mods)?);
        let rules = Rules::load(&files, library)?;
        let scenario = rules.scenario_named(&saved.scenario)?;
        let map = Map::parse("its map", saved.map.as_bytes())?;
        let damaged = |cause: Diagnostic| cause.context("the saved game is damaged");
        let mut game = Self::empty(files, rules, scenario, map.into()).map_err(damaged)?;
        for (name, table) in game.state.tables_mut() {
            let Some(stored) = saved.tables.iter().find(|stored| stored.name == name) else { continue };
            table
                .fill(&stored.fields, &stored.words)
                .map_err(|cause| damaged(Diagnostic::new(format!("{name}.{cause}"))))?;
        }
        game.state.complete();
        game.fault()
            .map_or(Ok(()), |field| Err(damaged(Diagnostic::new("it refers to what is not there").context(field))))?;
        game.rebuild_derived(|game| _ = game.repair_zones());
        Ok(game)
    }

    /// Makes all that follows from the state.
    pub(crate) fn rebuild_derived(&mut self, repair: fn(&mut Self)) {
        self.apply_upgrades();
        for row in self.rows().filter(|&row| self.kind(row).is_building).collect::<Vec<_>>() {
            self.land.set_building(self.area(row), self.entity_id(row));
        }
        repair(self);
        self.rebuild_spatial_index();
    }

    /// The first field that points outside its table or off the map.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let state = &self.state;
        let rules = &self.rules;
        let rows = state.identity.len();
        let kinds = rules.kinds.len() as i32;
        let is_upgrade = |upgrade: usize| upgrade < rules.upgrades.len();
        let can_be_queued = |&word: &i32| match QueueItem::from_word(word) {
            QueueItem::Kind(kind) => kind.0 < kinds && !rules[kind].is_building,
            QueueItem::Upgrade(upgrade) => is_upgrade(upgrade),
        };
        let has_abilities = |pairs: &Vec<i32>| {
            pairs.len().is_multiple_of(2) && pairs.iter().step_by(2).all(|&it| (it as usize) < rules.abilities.len())
        };
        let is_player = |player: crate::PlayerId| player.index() < state.players.len();
        let is_nation = |nation: i32| (nation as usize) < rules.nations.len();
        let all =
            |holds: &dyn Fn(Row) -> bool| state.rows().all(|row| state.identity[row].life == Life::GONE || holds(row));
        let mut free: Vec<Row> = state.free.iter().map(|free| free.entity.row()).collect();
        free.sort_unstable();
        let checks: [(&str, &dyn Fn() -> bool); 20] = [
            ("identity", &|| {
                rows <= MAX_ENTITIES
                    && state.tables().iter().all(|named| !named.is_per_entity || named.table.rows() == rows)
            }),
            ("clock", &|| state.clock.len() == 1),
            ("players", &|| {
                (2..=MAX_PLAYERS + 1).contains(&state.players.len())
                    && state.players.iter().all(|it| is_nation(it.nation))
            }),
            ("players", &|| {
                state.players.len() > self.scenario().sides.len()
                    && [&state.upgrades, &state.dangers, &state.bots, &state.minds, &state.briefs, &state.explored]
                        .iter()
                        .all(|table| table.len() == state.players.len())
            }),
            ("upgrades", &|| {
                state.upgrades.iter().flatten().all(|&upgrade| usize::try_from(upgrade).is_ok_and(is_upgrade))
            }),
            ("identity.kind", &|| {
                state.identity.iter().all(|it| it.kind.0 < kinds && is_player(it.owner) && is_nation(it.nation))
            }),
            ("identity.name", &|| all(&|row| self.entity_id(row).row() == row && self.entity_id(row) != Entity::NONE)),
            ("identity.life", &|| {
                all(&|row| self.kind(row).is_building == (state.identity[row].life == Life::BUILDING))
            }),
            ("body.at", &|| {
                all(&|row| {
                    [self.area(row).first(), self.area(row).last()]
                        .iter()
                        .all(|&cell| self.source.area().contains(cell))
                })
            }),
            ("work.deposit", &|| state.work.iter().all(|work| work.deposit.0 < kinds)),
            ("cooldowns", &|| state.cooldowns.iter().all(has_abilities)),
            ("boosts", &|| state.boosts.iter().all(has_abilities)),
            ("changes", &|| state.changes.iter().all(|it| it.is_empty() || size_of_val(&it[..]) == size_of::<Stats>())),
            ("duty.task", &|| all(&|row| state.duty[row].task != Task::USE || state.identity[row].life == Life::UNIT)),
            ("queue", &|| state.queue.iter().flatten().all(can_be_queued)),
            ("shots", &|| {
                state.shots.iter().all(|shot| shot.kind.0 < kinds && is_player(shot.owner) && shot.damage < 1 << 24)
            }),
            ("triggers", &|| self.fits_mission()),
            ("revealed", &|| state.revealed.iter().all(|revealed| is_player(revealed.player))),
            ("plans", &|| self.has_sound_plans()),
            ("free", &|| free.iter().copied().eq(state.rows().filter(|&row| state.identity[row].life == Life::GONE))),
        ];
        checks.into_iter().find(|(_, holds)| !holds()).map(|(field, _)| field)
    }
}
