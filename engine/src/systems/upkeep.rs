//! Once a second: upkeep is paid, houses are counted, and the game may end.

use crate::rules::{MAX_RESOURCES, Stock};
use crate::state::{Clock, MAX_AMOUNT, PlayerId, Row, TICKS_PER_SECOND};
use crate::{Game, GameEvent};

impl Game {
    #[inline]
    pub fn can_pay(&self, player: PlayerId, cost: &Stock) -> bool {
        self.state.players[player.index()].stock.iter().zip(cost).fold(true, |can, (has, cost)| can & (has >= cost))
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
                self.settle_upkeep(player);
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

    /// Those whose upkeep cannot be paid suffer as its resource says.
    fn settle_upkeep(&mut self, id: PlayerId) {
        let rules = self.rules.clone();
        let standing: Vec<Row> = self.owned(id).filter(|&row| self.state.health[row].unbuilt == 0).collect();
        let mut counts = vec![0; rules.kinds.len()];
        for &row in &standing {
            counts[self.state.identity[row].kind.index()] += 1;
        }
        let mut rates = [0; MAX_RESOURCES];
        for (kind, count) in rules.kinds.iter().zip(counts).filter(|(_, count)| *count > 0) {
            for (place, rate) in rates.iter_mut().enumerate() {
                *rate += count * i64::from(kind.upkeep[place] - kind.income[place]);
            }
        }
        self.state.players[id.index()].is_starving = 0;
        for (place, resource) in rules.resources.iter().enumerate() {
            let player = &mut self.state.players[id.index()];
            let due = rates[place] + i64::from(player.eaten[place]);
            let stock = i64::from(player.stock[place]);
            let is_short = due > stock * 1000 && rates[place] >= 0;
            player.is_starving |= i32::from(is_short) << place;
            player.stock[place] = (stock - due.div_euclid(1000)).clamp(0, MAX_AMOUNT.into()) as i32;
            player.eaten[place] = due.rem_euclid(1000) as i32;
            if is_short && resource.shortage_damage > 0 {
                for &row in &standing {
                    if self.kind(row).upkeep[place] > 0 {
                        let wounds = self.stats(row).health * resource.shortage_damage / 100;
                        self.wound(row, wounds.max(1), PlayerId::NOBODY);
                    }
                }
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
