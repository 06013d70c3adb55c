//! Once a second: armies eat, houses are counted, and the game may end.

use crate::rules::{FOOD, Stock};
use crate::state::{Clock, MAX_AMOUNT, PlayerId, Row, TICKS_PER_SECOND};
use crate::{Game, GameEvent};

/// In a famine, each unit that eats loses a fiftieth of its health a second.
const STARVING_SHARE: i32 = 50;

impl Game {
    #[inline]
    pub fn can_pay(&self, player: PlayerId, cost: &Stock) -> bool {
        self.state.players[player.index()].stock.iter().zip(cost).all(|(has, cost)| has >= cost)
    }

    pub(crate) fn pay(&mut self, player: PlayerId, cost: &Stock) -> bool {
        let can_pay = self.can_pay(player, cost);
        if can_pay {
            self.earn(player, &cost.map(|amount| -amount));
        }
        can_pay
    }

    pub(crate) fn earn(&mut self, player: PlayerId, amounts: &Stock) {
        let stock = self.state.players[player.index()].stock.iter_mut();
        for (has, amount) in stock.zip(amounts) {
            *has = has.saturating_add(*amount).clamp(0, MAX_AMOUNT);
        }
    }

    pub(crate) fn update_upkeep(&mut self) {
        if self.now().0 % TICKS_PER_SECOND == 0 {
            for player in self.players() {
                self.feed(player);
            }
            self.update_population();
            self.check_victory();
        }
    }

    fn owned(&self, player: PlayerId) -> impl Iterator<Item = Row> + Clone {
        self.spatial_index.owned[player.index()].iter().copied().filter(move |&row| self.owner(row) == player)
    }

    pub(crate) fn update_population(&mut self) {
        for player in self.players() {
            let standing = self.owned(player).filter(|&row| self.state.health[row].unbuilt == 0);
            let population: i32 = standing.clone().map(|row| self.kind(row).population).sum();
            let room: i32 = standing.map(|row| self.kind(row).room).sum();
            self.state.players[player.index()].population = population.min(MAX_AMOUNT);
            self.state.players[player.index()].room = room.min(MAX_AMOUNT);
        }
    }

    fn feed(&mut self, id: PlayerId) {
        let eaten: i64 = self.owned(id).map(|row| i64::from(self.kind(row).eats)).sum();
        let player = &mut self.state.players[id.index()];
        let eaten = eaten + i64::from(player.eaten);
        let food = i64::from(player.stock[FOOD]);
        player.is_starving = i32::from(eaten > food * 1000);
        player.stock[FOOD] = (food - eaten / 1000).max(0) as i32;
        player.eaten = (eaten % 1000) as i32;
        if player.is_starving != 0 {
            let hungry: Vec<Row> = self.owned(id).filter(|&row| self.kind(row).eats > 0).collect();
            for row in hungry {
                self.wound(row, (self.stats(row).health / STARVING_SHARE).max(1), PlayerId::NOBODY);
            }
        }
    }

    pub(crate) fn defeat(&mut self, player: PlayerId) {
        if player != PlayerId::NOBODY && std::mem::replace(&mut self.state.players[player.index()].is_defeated, 1) == 0
        {
            self.events.push(GameEvent::Defeated(player));
        }
    }

    /// A player is beaten when they have no unit, and no building that could train one. At the time limit, the team
    /// with the most kills wins.
    fn check_victory(&mut self) {
        let has_ended = self.winner().is_some();
        let team = |player: PlayerId| self.state.players[player.index()].team;
        let is_contest = self.players().any(|player| team(player) != team(PlayerId(1)));
        if has_ended || !is_contest {
            return;
        }
        for player in self.players() {
            let counts = |row: Row| {
                !self.kind(row).is_building || !self.kind(row).trains.is_empty() && self.state.health[row].unbuilt == 0
            };
            if self.scenario().ends_by_conquest && !self.owned(player).any(counts) {
                self.defeat(player);
            }
        }
        let mut kills = std::collections::BTreeMap::new();
        let playing = self.state.players[1..].iter().filter(|player| player.is_defeated == 0);
        for player in playing {
            *kills.entry(player.team).or_insert(0) += i64::from(player.kills);
        }
        if kills.len() <= 1 || self.scenario().time_limit.is_some_and(|limit| self.now().0 >= limit) {
            let best: Vec<i32> = kills
                .iter()
                .filter(|(_, own)| kills.values().all(|other| other <= own))
                .map(|(team, _)| *team)
                .collect();
            self.state.clock[0].winner = if let [only] = best[..] { only } else { Clock::DRAW };
        }
    }
}
