//! The changes to one entity's stats: those of scripts, which stay, and those of abilities, which end.

use crate::Game;
use crate::rules::Stats;
use crate::state::{Row, Tick};

/// Of a list of pairs, the second of the pair that starts with `ability`.
#[inline]
pub(crate) fn tick_of(pairs: &[i32], ability: usize) -> Option<Tick> {
    pairs.as_chunks().0.iter().find(|[own, _]| *own as usize == ability).map(|&[_, tick]| Tick(tick))
}

/// Returns whether the list had no pair for `ability`.
#[inline]
pub(crate) fn set_tick(pairs: &mut Vec<i32>, ability: usize, tick: Tick) -> bool {
    if let Some([_, own]) = pairs.as_chunks_mut().0.iter_mut().find(|[own, _]| *own as usize == ability) {
        *own = tick.0;
        return false;
    }
    pairs.extend([ability as i32, tick.0]);
    true
}

impl Game {
    /// The abilities that work on it now.
    pub fn boosts(&self, row: Row) -> impl Iterator<Item = usize> {
        self.state.boosts[row].iter().step_by(2).map(|&ability| ability as usize)
    }

    /// With its owner's upgrades and the scripts' changes, but no abilities.
    pub(crate) fn lasting_stats(&self, row: Row) -> Stats {
        let usual = *self.stats_of(self.owner(row), self.state.identity[row].kind);
        bytemuck::try_cast_slice(&self.state.changes[row]).unwrap_or_default().iter().copied().fold(usual, Stats::plus)
    }

    fn derive_own_stats(&mut self, row: Row) {
        let is_changed = !self.state.boosts[row].is_empty() || !self.state.changes[row].is_empty();
        if is_changed && self.own_stats.get(row).is_none() {
            self.own_stats.0.resize(row.index() + 1, None);
        }
        if self.own_stats.get(row).is_some() {
            let adds = self.boosts(row).filter_map(|ability| self.rules.abilities[ability].adds);
            self.own_stats[row] = is_changed.then(|| adds.fold(self.lasting_stats(row), Stats::plus));
        }
    }

    pub(crate) fn rebuild_own_stats(&mut self) {
        self.own_stats.0.clear();
        for row in self.state.rows() {
            self.derive_own_stats(row);
        }
    }

    /// After its owner, its boosts or its changes have changed. Losing health in that way never kills.
    pub(crate) fn update_own_stats(&mut self, row: Row, was_alive: bool) {
        self.derive_own_stats(row);
        if was_alive && self.health(row) == 0 {
            self.leave_one_health(row);
        }
    }

    pub(crate) fn leave_one_health(&mut self, row: Row) {
        self.state.health[row].wounds = 0;
        self.state.health[row].unbuilt = self.state.health[row].unbuilt.min(self.kind(row).time);
        self.state.health[row].wounds = self.health(row) - 1;
    }

    /// The same ability does not work on one entity twice over. It only ends later.
    pub(crate) fn boost(&mut self, row: Row, ability: usize, until: Tick) {
        if set_tick(&mut self.state.boosts[row], ability, until) && self.rules.abilities[ability].adds.is_some() {
            self.update_own_stats(row, self.health(row) > 0);
        }
    }

    pub(crate) fn end_old_boosts(&mut self, row: Row) {
        let now = self.now().0;
        let pairs = self.state.boosts[row].as_chunks::<2>().0;
        if pairs.iter().any(|&[_, until]| until <= now) {
            self.state.boosts[row] = pairs.iter().filter(|[_, until]| *until > now).flatten().copied().collect();
            self.update_own_stats(row, self.health(row) > 0);
        }
    }

    /// Later upgrades still add to these.
    pub(crate) fn set_lasting_stats(&mut self, row: Row, wanted: Stats) {
        let was_alive = self.health(row) > 0;
        let usual = [*self.stats_of(self.owner(row), self.state.identity[row].kind)];
        let wanted = [wanted.plus(Stats::default())];
        let [usual, wanted] = [&usual, &wanted].map(|stats| bytemuck::cast_slice::<Stats, i32>(stats));
        self.state.changes[row] = wanted.iter().zip(usual).map(|(wanted, usual)| wanted - usual).collect();
        self.update_own_stats(row, was_alive);
    }
}
