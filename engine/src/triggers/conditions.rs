//! Whether a condition holds, and if not, why.

use super::regions::{Census, Group};
use crate::rules::mission::{Condition, Tally, Test};
use crate::state::{MAX_AMOUNT, ObjectiveState, TICKS_PER_SECOND};
use crate::{Game, PlayerId};

impl Game {
    /// How far a condition of the trigger at `place` has come, and how far it must.
    fn measure(&self, test: &Test, place: usize, census: &Census) -> (i32, i32) {
        let state = &self.state;
        let holds = |part: &Condition| self.holds(part, place, census);
        match *test {
            Test::Time(ticks) => (self.now().0, ticks),
            Test::After(ticks) => (self.now().0 - state.triggers[place].since.0, ticks),
            Test::Present { ref filter, are_units, count } => {
                let is_meant = |group: &&Group| {
                    self.counts_for(filter, group.owner, group.kind)
                        && !(are_units && self.rules[group.kind].is_building)
                };
                (census.of(filter.region).iter().filter(is_meant).map(|group| group.count).sum(), count)
            }
            Test::Tally(slot, least) => (state.tallies[place][slot], least),
            Test::Stock { player, resource, amount } => (state.players[player.index()].stock[resource], amount),
            Test::Counter(counter, least) => (state.counters[counter].value, least),
            Test::Fired(trigger) => (state.triggers[trigger].firings, 1),
            Test::Completed(objective) => ((state.objectives[objective].state == ObjectiveState::DONE).into(), 1),
            Test::All(ref parts) => (parts.iter().all(holds).into(), 1),
            Test::Any(ref parts) => (parts.iter().any(holds).into(), 1),
            Test::Not(ref part) => ((!holds(part)).into(), 1),
        }
    }

    pub(super) fn holds(&self, condition: &Condition, place: usize, census: &Census) -> bool {
        let (reached, needed) = self.measure(&condition.test, place, census);
        reached >= needed
    }

    /// The first part that does not hold, with how far it has come.
    pub(super) fn unmet_part(&self, condition: &Condition, place: usize, census: &Census) -> Option<String> {
        let (reached, needed) = self.measure(&condition.test, place, census);
        let Condition { test, text } = condition;
        let in_seconds = || format!("{text}: {}/{} s", reached / TICKS_PER_SECOND, needed / TICKS_PER_SECOND);
        Some(match test {
            _ if reached >= needed => return None,
            Test::All(parts) => parts.iter().find_map(|part| self.unmet_part(part, place, census))?,
            Test::Any(_) | Test::Not(_) | Test::Fired(_) | Test::Completed(_) => text.clone(),
            Test::Time(_) | Test::After(_) => in_seconds(),
            Test::Tally(slot, _) if matches!(self.mission().triggers[place].tallies[*slot], Tally::Hold { .. }) => {
                in_seconds()
            }
            _ => format!("{text}: {reached}/{needed}"),
        })
    }

    fn is_held(&self, region: usize, player: PlayerId, census: &Census) -> bool {
        let units = || census.of(Some(region)).iter().filter(|group| !self.rules[group.kind].is_building);
        units().any(|group| group.owner == player) && !units().any(|group| self.are_enemies(player, group.owner))
    }

    pub(super) fn count_holds(&mut self, place: usize, census: &Census) {
        for slot in 0..self.state.tallies[place].len() {
            if let Tally::Hold { region, player } = self.mission().triggers[place].tallies[slot] {
                let longer = (self.state.tallies[place][slot] + 1).min(MAX_AMOUNT);
                self.state.tallies[place][slot] = if self.is_held(region, player, census) { longer } else { 0 };
            }
        }
    }
}
