//! A game: its rules, its state, what follows from those, and the order of a tick.

use std::sync::Arc;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::Map;
use tabor_formats::mods::Files;

use crate::desync::Trace;
use crate::land::Land;
use crate::rules::{Kind, KindId, Rules, Scenario, Stats};
use crate::spatial_index::SpatialIndex;
use crate::state::{Clock, EntityTable, Life, PlayerId, Row, State, Tick, words_to_text};
use crate::triggers::Regions;
use crate::{GameEvent, Order, Place, Revision};

/// Between ticks, all but `state` follows from that and from what the game began with. So a loaded game goes on
/// exactly as the original does.
pub struct Game {
    pub files: Arc<Files>,
    pub rules: Arc<Rules>,
    pub revision: Revision,
    pub(crate) scenario: usize,
    /// As it was given, with the walls and the objects that have become entities.
    pub(crate) source: Arc<Map>,
    pub state: State,
    pub land: Land,
    pub(crate) regions: Arc<Regions>,
    pub(crate) spatial_index: SpatialIndex,
    /// For each player, those of every kind.
    stats: Vec<Stats>,
    /// Of the entities that abilities or scripts have changed. It ends after the last row that has had any.
    pub(crate) own_stats: EntityTable<Option<Stats>>,
    /// What the last tick has to tell.
    pub events: Vec<GameEvent>,
    /// What the last tick drew, and what its scripts did.
    pub(crate) trail: Vec<Trace>,
}

/// Rows that lie side by side take their turns together, which suits the processor's caches.
const ROWS_IN_A_TURN: usize = 16;

type System = fn(&mut Game);

/// Each takes time in proportion to the number of units.
const SYSTEMS: [(&str, System); 16] = [
    ("timetable", Game::run_schedule),
    ("walls", Game::apply_land_changes),
    ("plans", Game::update_plans),
    ("formations", Game::update_formations),
    ("senses", Game::update_senses),
    ("abilities", Game::update_abilities),
    ("combat", Game::update_combat),
    ("work", Game::update_workers),
    ("routes", Game::find_routes),
    ("movement", Game::update_movement),
    ("shots", Game::update_shots),
    ("capture", Game::update_captures),
    ("production", Game::update_production),
    ("upkeep", Game::update_upkeep),
    ("burial", Game::remove_dead),
    ("triggers", Game::run_triggers),
];

impl Game {
    /// With an empty state.
    pub(crate) fn empty(
        files: Arc<Files>,
        rules: Rules,
        scenario: usize,
        source: Arc<Map>,
    ) -> Result<Self, Diagnostic> {
        let land = Land::new(&source, &rules, &files)?;
        let spatial_index = SpatialIndex::new(source.width(), source.height());
        Ok(Self {
            regions: Regions::new(&rules.scenarios[scenario].mission, &source)?.into(),
            files,
            rules: rules.into(),
            revision: Revision::NEWEST,
            scenario,
            source,
            state: State::default(),
            land,
            spatial_index,
            stats: Vec::new(),
            own_stats: EntityTable::default(),
            events: Vec::new(),
            trail: Vec::new(),
        })
    }

    /// A copy, between ticks.
    pub(crate) fn duplicate(&self) -> Self {
        let files = self.files.clone();
        let rules = self.rules.clone();
        let source = self.source.clone();
        let state = self.state.clone();
        let land = self.land.clone();
        let spatial_index = SpatialIndex::new(source.width(), source.height());
        let stats = self.stats.clone();
        let mut twin = Self {
            regions: self.regions.clone(),
            files,
            rules,
            revision: self.revision,
            scenario: self.scenario,
            source,
            state,
            land,
            spatial_index,
            stats,
            own_stats: self.own_stats.clone(),
            events: Vec::new(),
            trail: Vec::new(),
        };
        twin.rebuild_spatial_index();
        twin
    }

    /// The team that has won, or 0 for a draw.
    pub fn winner(&self) -> Option<i32> {
        Some(self.state.clock[0].winner).filter(|&team| team != Clock::NO_WINNER).map(|team| team.max(0))
    }

    pub fn bot_of(&self, player: PlayerId) -> Option<String> {
        Some(words_to_text(&self.state.bots[player.index()])).filter(|name| !name.is_empty())
    }

    /// What the scripts last told the player, as JSON.
    pub fn briefing(&self, player: PlayerId) -> serde_json::Value {
        serde_json::from_str(&words_to_text(&self.state.briefs[player.index()])).unwrap_or_default()
    }

    pub fn scenario(&self) -> &Scenario {
        &self.rules.scenarios[self.scenario]
    }

    pub fn seed(&self) -> u64 {
        bytemuck::cast(self.state.clock[0].seed)
    }

    pub fn tick(&mut self, orders: &[Order]) {
        self.tick_watched(orders, &mut |_| {});
    }

    /// `watch` is told the name of each part of the tick when that is done.
    pub fn tick_watched(&mut self, orders: &[Order], watch: &mut dyn FnMut(&str)) {
        self.events.clear();
        self.trail.clear();
        self.state.clock[0].tick.0 += 1;
        for order in orders {
            let refusal = self.execute_order(order).err();
            self.events.extend(refusal.map(|cause| GameEvent::Refused(order.player, cause)));
        }
        watch("orders");
        for (name, system) in SYSTEMS {
            system(self);
            watch(name);
        }
        self.apply_land_changes();
        watch("walls");
        self.rebuild_spatial_index();
        watch("index");
    }

    /// After scripts have changed the game, as at the end of a tick.
    pub(crate) fn apply_script_changes(&mut self) {
        self.remove_dead();
        self.apply_land_changes();
        self.rebuild_spatial_index();
    }

    #[inline]
    pub fn now(&self) -> Tick {
        self.state.now()
    }

    /// True for each row once in `period` ticks, which is a power of two. It spreads the work.
    #[inline]
    pub(crate) fn is_turn_of(&self, row: Row, period: usize) -> bool {
        (row.index() / ROWS_IN_A_TURN + self.now().0 as usize) & (period - 1) == 0
    }

    /// The rows whose turn it is. Any `period` will do.
    #[inline]
    pub(crate) fn rows_in_turn(&self, period: usize) -> impl Iterator<Item = Row> + use<> {
        let first = (period - self.now().0 as usize % period) % period;
        let rows = self.state.identity.len();
        (first * ROWS_IN_A_TURN..rows)
            .step_by(period * ROWS_IN_A_TURN)
            .flat_map(move |row| row..rows.min(row + ROWS_IN_A_TURN))
            .map(Row::new)
    }

    /// The rows of the units and the buildings.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let is_there = |row: &Row| matches!(self.state.identity[*row].life, Life::UNIT | Life::BUILDING);
        self.state.rows().filter(is_there)
    }

    pub fn units_alive(&self) -> usize {
        self.state.identity.iter().filter(|identity| identity.life == Life::UNIT).count()
    }

    #[inline]
    pub fn kind(&self, row: Row) -> &Kind {
        &self.rules[self.state.identity[row].kind]
    }

    #[inline]
    pub fn owner(&self, row: Row) -> PlayerId {
        self.state.identity[row].owner
    }

    #[inline]
    pub fn at(&self, row: Row) -> Place {
        self.state.body[row].at
    }

    /// With the owner's upgrades, and what abilities and scripts have changed.
    #[inline]
    pub fn stats(&self, row: Row) -> &Stats {
        match self.own_stats.get(row) {
            Some(Some(own)) => own,
            _ => self.stats_of(self.owner(row), self.state.identity[row].kind),
        }
    }

    #[inline]
    pub fn stats_of(&self, player: PlayerId, kind: KindId) -> &Stats {
        &self.stats[player.index() * self.rules.kinds.len() + kind.index()]
    }

    pub(crate) fn apply_upgrades(&mut self) {
        let with = |upgrades: &[i32], kind: KindId| {
            let upgrades = upgrades.iter().map(|&upgrade| &self.rules.upgrades[upgrade as usize]);
            upgrades
                .filter(|it| it.improves.iter().any(|family| family.contains(kind)))
                .fold(self.rules[kind].stats, |old, it| old.plus(it.adds))
        };
        let of_player = |upgrades| self.rules.kind_ids().map(move |kind| with(upgrades, kind));
        self.stats = self.state.upgrades.iter().map(Vec::as_slice).flat_map(of_player).collect();
        self.rebuild_own_stats();
    }

    /// What it has left. A building has a tenth of its health at first, and the rest as it rises.
    pub fn health(&self, row: Row) -> i32 {
        let full = i64::from(self.stats(row).health);
        let health = self.state.health[row];
        let missing = full * 9 * i64::from(health.unbuilt) / (10 * i64::from(self.kind(row).time));
        (full - missing - i64::from(health.wounds)).max(0) as i32
    }

    #[inline]
    pub fn are_enemies(&self, a: PlayerId, b: PlayerId) -> bool {
        let team = |player: PlayerId| self.state.players[player.index()].team;
        team(a) != team(b) && a != PlayerId::NOBODY && b != PlayerId::NOBODY
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (1..self.state.players.len() as i32).map(PlayerId)
    }

    #[inline]
    pub fn is_peace(&self) -> bool {
        self.now() < self.state.clock[0].peace_until
    }

    /// Whether the peace keeps `player` out of `place`. Land belongs to the player whose start is nearest.
    #[inline]
    pub fn is_closed_to(&self, player: PlayerId, place: Place) -> bool {
        let distance = |other: &PlayerId| {
            let way = Place::of(place.cell()) - self.state.players[other.index()].start;
            way.dot(way)
        };
        self.is_peace() && self.players().min_by_key(distance).is_some_and(|holder| self.are_enemies(player, holder))
    }
}
