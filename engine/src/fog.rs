//! What a side knows, and the game as it looks to that side.

use tabor_formats::map::Area;

use crate::rules::Form;
use crate::state::{Entity, EntityTable, Health, Life, MAX_PLAYERS, Motion, Player, Row, Senses, State, Work};
use crate::{Game, PlayerId, Vision};

/// Ticks between a team's looks for buildings to remember.
const SURVEY_PERIOD: i32 = 32;

impl Game {
    fn team_bit(&self, player: PlayerId) -> i32 {
        (1 << self.state.players[player.index()].team) >> 1
    }

    /// For each row, whether it is an enemy that the player's side does not see now, or nobody's and undiscovered.
    pub fn unseen_by(&self, player: PlayerId) -> EntityTable<bool> {
        let mut unseen = EntityTable::with_rows(self.state.identity.len());
        if self.scenario().has_fog {
            let rows: Vec<Row> = self.rows().filter(|&row| self.are_enemies(player, self.owner(row))).collect();
            for (&row, is_seen) in rows.iter().zip(self.are_seen_by(player, &rows)) {
                unseen[row] = !is_seen;
            }
        }
        for row in self.undiscovered_by(player) {
            unseen[row] = true;
        }
        unseen
    }

    /// Whether it is a building that the player's side has seen at some time.
    #[inline]
    pub fn is_known_to(&self, player: PlayerId, row: Row) -> bool {
        self.state.senses[row].known_to & self.team_bit(player) != 0
    }

    /// One player explores in each tick.
    pub(crate) fn remember_seen_ground(&mut self) {
        let player = PlayerId(self.now().0 % MAX_PLAYERS as i32 + 1);
        if player.index() < self.state.players.len() {
            self.explore(player);
        }
    }

    pub(crate) fn explore(&mut self, player: PlayerId) {
        if let Some(mut explored) = self.explored_by(player) {
            explored.add(&Vision::new(self, player).squares(self));
            self.state.explored[player.index()] = explored.words;
        }
    }

    pub(crate) fn remember_seen_buildings(&mut self) {
        let player = PlayerId(self.now().0 % SURVEY_PERIOD);
        if !self.scenario().has_fog || !self.players().any(|own| own == player) {
            return;
        }
        let enemies = self.players().filter(|&other| self.are_enemies(player, other));
        let buildings = enemies.flat_map(|enemy| &self.spatial_index.buildings[enemy.index()]).copied();
        let is_new = |&row: &Row| self.state.identity[row].life == Life::BUILDING && !self.is_known_to(player, row);
        let rows: Vec<Row> = buildings.filter(is_new).collect();
        for (&row, is_seen) in rows.iter().zip(self.are_seen_by(player, &rows)) {
            if is_seen {
                self.state.senses[row].known_to |= self.team_bit(player);
            }
        }
    }

    /// A copy of the state with only what a person playing `player` could know. A bot plays on this.
    pub(crate) fn state_known_to(&self, player: PlayerId) -> State {
        let mut known_state = self.state.clone();
        let real = &self.state;
        let unseen = self.unseen_by(player);
        for row in real.rows().filter(|&row| self.are_enemies(player, self.owner(row)) || unseen[row]) {
            known_state.clear_row(row);
            if real.identity[row].life != Life::BANNER && (!unseen[row] || self.is_known_to(player, row)) {
                known_state.identity[row] = real.identity[row];
                known_state.body[row] = real.body[row];
                known_state.health[row] = if unseen[row] { Health::default() } else { real.health[row] };
                if !unseen[row] {
                    known_state.boosts[row].clone_from(&real.boosts[row]);
                    known_state.changes[row].clone_from(&real.changes[row]);
                }
                known_state.motion[row] = Motion { is_moving: real.motion[row].is_moving, ..Motion::default() };
                let is_open = self.kind(row).form.is_line() && !unseen[row] && real.work[row].is_open();
                known_state.work[row] =
                    Work { deposit: real.work[row].deposit, load: is_open.into(), ..Work::default() };
            }
        }
        for senses in known_state.senses.iter_mut() {
            *senses = Senses { known_to: 0, ..*senses };
        }
        for other in (0..real.players.len() as i32).map(PlayerId).filter(|&other| other != player) {
            let is_enemy = self.are_enemies(player, other);
            for table in known_state.of_players().into_iter().skip((!is_enemy).into()) {
                table[other.index()].clear();
            }
            let Player { nation, team, start, kills, losses, is_defeated, .. } = real.players[other.index()];
            if is_enemy {
                known_state.players[other.index()] =
                    Player { nation, team, start, kills, losses, is_defeated, ..Player::default() };
            }
        }
        // A generator of its own, since the game's would tell how many shots have been fired unseen.
        let [low, high] = real.clock[0].seed;
        let seed = xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&[low, high, self.now().0, player.0]));
        known_state.clock[0].random = bytemuck::cast(seed);
        known_state.script.clear();
        known_state.triggers.clear();
        known_state.tallies.clear();
        known_state.counters.clear();
        known_state.plans.clear();
        known_state.shots.clear();
        known_state.waiting.clear();
        known_state.free.clear();
        known_state
    }

    /// Each with its plot, and whether it is an open gate or a finished bridge.
    fn buildings(&self) -> Vec<(Entity, Area, bool)> {
        let rows = self.rows().filter(|&row| self.state.identity[row].life == Life::BUILDING);
        let is_finished_bridge = |row: Row| self.kind(row).form == Form::Bridge && self.state.health[row].unbuilt == 0;
        let is_open = |row: Row| self.state.work[row].is_open() || is_finished_bridge(row);
        rows.map(|row| (self.entity_id(row), self.area(row), is_open(row))).collect()
    }

    /// Takes another state, and mends the land where its buildings differ.
    pub(crate) fn adopt(&mut self, known_state: State) {
        let old = self.buildings();
        let has_learnt = self.state.upgrades != known_state.upgrades;
        self.state = known_state;
        self.events = Vec::new();
        self.trail = Vec::new();
        let new = self.buildings();
        let lacks = |all: &[(Entity, Area, bool)], one: &(Entity, Area, bool)| {
            all.binary_search_by_key(&one.0.row(), |it| it.0.row()).ok().is_none_or(|place| all[place] != *one)
        };
        for &(_, plot, _) in old.iter().filter(|it| lacks(&new, it)) {
            self.land.set_building(plot, Entity::NONE);
        }
        for &(name, plot, _) in new.iter().filter(|it| lacks(&old, it)) {
            self.land.set_building(plot, name);
        }
        if !self.land.unsettled.is_empty() {
            self.repair_zones();
        }
        if has_learnt {
            self.apply_upgrades();
        }
        self.rebuild_own_stats();
        self.rebuild_spatial_index();
    }
}
