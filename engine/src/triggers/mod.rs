//! Runs the scenario's triggers, once in each tick and in the order that it lists them.

mod actions;
mod conditions;
mod regions;

pub(crate) use self::regions::Regions;
pub use self::regions::missing_regions;
use crate::rules::KindId;
use crate::rules::mission::{Filter, Mission, Tally};
use crate::state::{Counter, MAX_AMOUNT, Progress, State, TriggerState};
use crate::{Game, GameEvent, Place, PlayerId, Tick};

/// How a trigger stands, for its maker to see.
#[derive(Clone, Debug, PartialEq)]
pub struct TriggerReport {
    pub name: String,
    pub firings: i32,
    pub fired: Tick,
    pub is_on: bool,
    /// The part of its condition that does not hold, while it is on.
    pub waits_for: Option<String>,
}

/// Gives `state` the tables of the mission `new`. What has the same name in `old` stays as it is.
pub(crate) fn fit_mission(state: &mut State, old: &Mission, new: &Mission) {
    let now = state.now();
    let mut triggers = Vec::new();
    let mut tallies = Vec::new();
    for trigger in &new.triggers {
        let place = old.triggers.iter().position(|old| old.name == trigger.name);
        let fresh = TriggerState { is_on: trigger.starts_on.into(), since: now, ..TriggerState::default() };
        triggers.push(place.map_or(fresh, |place| state.triggers[place]));
        let kept = place.filter(|&place| old.triggers[place].when.text == trigger.when.text);
        tallies.push(kept.map_or(vec![0; trigger.tallies.len()], |place| state.tallies[place].clone()));
    }
    state.triggers = triggers;
    state.tallies = tallies;
    let counter = |name: &String| old.counters.iter().position(|old| old == name).map(|place| state.counters[place]);
    state.counters = new.counters.iter().map(|name| counter(name).unwrap_or(Counter::default())).collect();
    let kept = |name: &str| old.objective_named(name).ok().map(|place| state.objectives[place]);
    state.objectives =
        new.objectives.iter().map(|it| kept(&it.name).unwrap_or(Progress { state: it.first_state })).collect();
}

impl Game {
    pub fn mission(&self) -> &Mission {
        &self.scenario().mission
    }

    /// Whether the state's tables are those of the scenario's mission.
    pub(crate) fn fits_mission(&self) -> bool {
        let Self { state, .. } = self;
        let Mission { triggers, counters, objectives, .. } = self.mission();
        state.tallies.iter().map(Vec::len).eq(triggers.iter().map(|trigger| trigger.tallies.len()))
            && state.tallies.iter().flatten().all(|tally| (0..=MAX_AMOUNT).contains(tally))
            && [state.triggers.len(), state.counters.len(), state.objectives.len()]
                == [triggers.len(), counters.len(), objectives.len()]
    }

    pub(crate) fn run_triggers(&mut self) {
        let now = self.now();
        self.state.revealed.retain(|revealed| revealed.until > now);
        if self.state.triggers.iter().all(|trigger| trigger.is_on == 0) || self.winner().is_some() {
            return;
        }
        let rules = self.rules.clone();
        let mission = &rules.scenarios[self.scenario].mission;
        self.count_builds();
        let mut census = self.take_census();
        for (place, trigger) in mission.triggers.iter().enumerate() {
            if self.state.triggers[place].is_on == 0 || self.winner().is_some() {
                continue;
            }
            self.count_holds(place, &census);
            if !self.holds(&trigger.when, place, &census) {
                self.state.triggers[place].is_spent = 0;
                continue;
            }
            if self.state.triggers[place].is_spent != 0 {
                continue;
            }
            self.switch_trigger(place, trigger.repeats);
            let state = &mut self.state.triggers[place];
            state.firings = (state.firings + 1).min(MAX_AMOUNT);
            state.fired = now;
            let mut is_census_stale = false;
            for action in &trigger.then {
                is_census_stale |= self.carry_out_action(action, trigger);
            }
            if is_census_stale {
                census = self.take_census();
            }
            let is_spent = trigger.repeats && self.holds(&trigger.when, place, &census);
            self.state.triggers[place].is_spent = is_spent.into();
        }
    }

    /// Either way, its clock and its tallies start again.
    fn switch_trigger(&mut self, place: usize, is_on: bool) {
        let state = self.state.triggers[place];
        self.state.triggers[place] = TriggerState { is_on: is_on.into(), since: self.now(), is_spent: 0, ..state };
        self.state.tallies[place].fill(0);
    }

    /// Walls and bridges count only where their kind is named.
    fn counts_for(&self, filter: &Filter, owner: PlayerId, kind: KindId) -> bool {
        filter.takes(owner, kind) && (filter.kind.is_some() || !self.rules[kind].form.is_line())
    }

    /// Adds one to each tally of the triggers that are on, if `filter_of` gives a filter for it that takes the entity.
    fn count(&mut self, filter_of: fn(&Tally) -> Option<&Filter>, owner: PlayerId, kind: KindId, at: Place) {
        let rules = self.rules.clone();
        for (place, trigger) in rules.scenarios[self.scenario].mission.triggers.iter().enumerate() {
            for (slot, tally) in trigger.tallies.iter().enumerate() {
                // A bot's copy of the state has no triggers.
                if self.state.triggers.get(place).is_some_and(|state| state.is_on != 0)
                    && let Some(filter) = filter_of(tally)
                    && self.counts_for(filter, owner, kind)
                    && filter.region.is_none_or(|region| self.regions.contains(region, at.cell()))
                {
                    self.state.tallies[place][slot] = (self.state.tallies[place][slot] + 1).min(MAX_AMOUNT);
                }
            }
        }
    }

    /// It is called at each death, since scripts kill between ticks.
    pub(crate) fn count_death(&mut self, owner: PlayerId, kind: KindId, at: Place) {
        self.count(|tally| if let Tally::Deaths(filter) = tally { Some(filter) } else { None }, owner, kind, at);
    }

    fn count_builds(&mut self) {
        for index in 0..self.events.len() {
            if let GameEvent::Built(entity) | GameEvent::Trained(entity) = self.events[index]
                && let Some(row) = self.find(entity)
            {
                let kind = self.state.identity[row].kind;
                self.count(
                    |tally| if let Tally::Builds(filter) = tally { Some(filter) } else { None },
                    self.owner(row),
                    kind,
                    self.at(row),
                );
            }
        }
    }

    pub fn trigger_reports(&self) -> Vec<TriggerReport> {
        let census = self.take_census();
        let states = self.mission().triggers.iter().zip(&self.state.triggers).enumerate();
        states
            .map(|(place, (trigger, state))| TriggerReport {
                name: trigger.name.clone(),
                firings: state.firings,
                fired: state.fired,
                is_on: state.is_on != 0,
                waits_for: self.unmet_part(&trigger.when, place, &census).filter(|_| state.is_on != 0),
            })
            .collect()
    }
}
