//! What a side sees and knows, and the game as it looks to that side.

use std::collections::BTreeSet;

use tabor_formats::map::Area;

use crate::rules::Form;
use crate::state::{Entity, EntityTable, Health, Life, Motion, Player, Row, Senses, State, Work};
use crate::{CELL, Game, Place, PlayerId};

/// Those without senses see all round and through everything, to within a square of this side.
const SQUARE: i32 = 4 * CELL;
/// Ticks between a team's looks for buildings to remember.
const SURVEY_PERIOD: i32 = 32;

impl Game {
    fn team_bit(&self, player: PlayerId) -> i32 {
        (1 << self.state.players[player.index()].team) >> 1
    }

    /// For each of `rows`, whether `player` or an ally sees it now.
    fn are_seen_by(&self, player: PlayerId, rows: &[Row]) -> Vec<bool> {
        let allies = self.players().filter(|&other| !self.are_enemies(player, other));
        let watchers = allies.flat_map(|ally| &self.spatial_index.owned[ally.index()]).copied();
        let watchers =
            watchers.filter(|&row| self.state.health[row].unbuilt == 0 && self.state.identity[row].life != Life::GONE);
        let (keen, plain): (Vec<Row>, Vec<Row>) = watchers.partition(|&row| self.kind(row).senses.is_some());
        let middle = |part: i32| part / SQUARE * SQUARE + SQUARE / 2;
        let plain = plain
            .into_iter()
            .map(|row| (Place::new(middle(self.at(row).x), middle(self.at(row).y)), self.kind(row).sight, None));
        let keen = keen.into_iter().map(|row| (self.at(row), self.kind(row).sight, Some(row)));
        // From left to right, so that only a strip of them need be asked.
        let eyes: Vec<_> = plain.chain(keen).collect::<BTreeSet<_>>().into_iter().collect();
        let furthest = eyes.iter().map(|&(_, sight, _)| sight).max().unwrap_or(0);
        let is_seen = |&row: &Row| {
            let reach = furthest + self.kind(row).size[0] as i32 * CELL;
            let strip = eyes[eyes.partition_point(|(at, ..)| at.x < self.at(row).x - reach)..].iter();
            strip.take_while(|(at, ..)| at.x <= self.at(row).x + reach).any(|&(at, sight, keen)| match keen {
                Some(watcher) => self.sees(watcher, row),
                None => at.distance(self.nearest_part(row, at)) <= sight,
            })
        };
        rows.iter().map(is_seen).collect()
    }

    /// For each row, whether it is an enemy that the player's side does not see now.
    pub fn unseen_by(&self, player: PlayerId) -> EntityTable<bool> {
        let mut unseen = EntityTable::with_rows(self.state.identity.len());
        if self.scenario().has_fog {
            let rows: Vec<Row> = self.rows().filter(|&row| self.are_enemies(player, self.owner(row))).collect();
            for (&row, is_seen) in rows.iter().zip(self.are_seen_by(player, &rows)) {
                unseen[row] = !is_seen;
            }
        }
        unseen
    }

    /// Whether it is a building that the player's side has seen at some time.
    #[inline]
    pub fn is_known_to(&self, player: PlayerId, row: Row) -> bool {
        self.state.senses[row].known_to & self.team_bit(player) != 0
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
        for row in real.rows().filter(|&row| self.are_enemies(player, self.owner(row))) {
            known_state.clear_row(row);
            if real.identity[row].life != Life::BANNER && (!unseen[row] || self.is_known_to(player, row)) {
                known_state.identity[row] = real.identity[row];
                known_state.body[row] = real.body[row];
                known_state.health[row] = if unseen[row] { Health::default() } else { real.health[row] };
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
        self.rebuild_spatial_index();
    }
}
