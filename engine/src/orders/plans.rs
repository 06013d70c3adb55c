//! Queued orders and patrols. A group takes its next step when all of it are done with the last.
//!
//! In the state a plan is its player, the number of its units, their ids, and then four integers for each step: its
//! sort, whether it repeats, and a cell or a target.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tabor_formats::map::Cell;

use super::{Command, Order, Refusal};
use crate::state::{Entity, Row, Task};
use crate::{Game, GameEvent, PlayerId};

const MAX_STEPS: usize = 64;
/// Ticks between looks at whether a group is done.
const PERIOD: usize = 8;

/// An order that can wait for its turn. Replays store it by its place in this list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    Move {
        at: Cell,
    },
    Advance {
        at: Cell,
    },
    Attack {
        target: Entity,
    },
    Work {
        at: Cell,
    },
    Patrol {
        at: Cell,
    },
    /// The site is laid at once, and the work waits.
    Build {
        kind: String,
        at: Cell,
        to: Option<Cell>,
    },
}

impl Command {
    /// The same, but after the orders that the units have, if it can wait.
    pub fn queued(self) -> Self {
        Self::Queued(match self {
            Self::Move { at, .. } => Step::Move { at },
            Self::Advance { at, .. } => Step::Advance { at },
            Self::Attack { target } => Step::Attack { target },
            Self::Work { at } => Step::Work { at },
            Self::Patrol { at } => Step::Patrol { at },
            Self::Build { kind, at, to } => Step::Build { kind, at, to },
            other => return other,
        })
    }

    /// Whether units that get it forget their plan.
    pub(super) fn replaces_plans(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Move { .. }
                | Advance { .. }
                | Attack { .. }
                | Stop
                | Hold
                | Hunt
                | Form { .. }
                | Work { .. }
                | Build { .. }
                | Use { .. }
        )
    }
}

const MOVE: i32 = 0;
const ADVANCE: i32 = 1;
const WORK: i32 = 2;
const ATTACK: i32 = 3;

#[derive(Clone, Copy)]
struct PlannedStep {
    sort: i32,
    /// It goes to the end of the plan again when it is taken.
    repeats: bool,
    /// A cell, or an entity and 0.
    aim: [i32; 2],
}

impl PlannedStep {
    fn to(sort: i32, cell: Cell, repeats: bool) -> Self {
        Self { sort, repeats, aim: [cell.x as i32, cell.y as i32] }
    }

    fn cell(self) -> Option<Cell> {
        (self.sort != ATTACK).then_some(Cell::new(self.aim[0] as u32, self.aim[1] as u32))
    }

    fn command(self) -> Command {
        match (self.sort, self.cell()) {
            (_, None) => Command::Attack { target: Entity(self.aim[0]) },
            (MOVE, Some(at)) => Command::Move { at, facing: None },
            (ADVANCE, Some(at)) => Command::Advance { at, facing: None },
            (_, Some(at)) => Command::Work { at },
        }
    }
}

#[derive(Clone)]
struct Plan {
    player: PlayerId,
    units: Vec<Entity>,
    steps: VecDeque<PlannedStep>,
}

impl Plan {
    fn from_words(words: &[i32]) -> Option<Self> {
        let (&[player, count], rest) = words.split_first_chunk()?;
        let (units, steps) = rest.split_at_checked(usize::try_from(count).ok()?)?;
        let step = |&[sort, repeats, x, y]: &[i32; 4]| PlannedStep { sort, repeats: repeats != 0, aim: [x, y] };
        Some(Self {
            player: PlayerId(player),
            units: units.iter().copied().map(Entity).collect(),
            steps: steps.as_chunks().0.iter().map(step).collect(),
        })
    }

    fn to_words(&self) -> Vec<i32> {
        let steps = self.steps.iter().flat_map(|step| [step.sort, step.repeats.into(), step.aim[0], step.aim[1]]);
        [self.player.0, self.units.len() as i32]
            .into_iter()
            .chain(self.units.iter().map(|unit| unit.0))
            .chain(steps)
            .collect()
    }

    fn is_over(&self) -> bool {
        self.units.is_empty() || self.steps.is_empty()
    }
}

impl Game {
    fn plans(&self) -> impl Iterator<Item = Plan> {
        self.state.plans.iter().filter_map(|words| Plan::from_words(words))
    }

    fn store_plans(&mut self, plans: Vec<Plan>) {
        self.state.plans = plans.iter().filter(|plan| !plan.is_over()).map(Plan::to_words).collect();
    }

    pub(crate) fn has_sound_plans(&self) -> bool {
        self.plans().filter(|plan| self.players().any(|player| player == plan.player)).count() == self.state.plans.len()
    }

    /// For each plan of `player`: its units, and the places that it leads to.
    pub fn planned_ways(&self, player: PlayerId) -> Vec<(Vec<Entity>, Vec<Cell>)> {
        let place = |step: &PlannedStep| step.cell().or_else(|| Some(self.at(self.find(Entity(step.aim[0]))?).cell()));
        let own = self.plans().filter(|plan| plan.player == player);
        own.map(|plan| (plan.units, plan.steps.iter().filter_map(place).collect())).collect()
    }

    /// Gives the plans without `units`, and the plans of `units` alone. Those that had none get an empty one.
    /// `units` are in rising order.
    fn split_plans(&self, player: PlayerId, units: &[Row]) -> (Vec<Plan>, Vec<Plan>) {
        let mut has_plan = vec![false; units.len()];
        let mut others: Vec<Plan> = self.plans().collect();
        let mut own = Vec::new();
        for plan in others.iter_mut().filter(|plan| plan.player == player) {
            let mut is_meant = |unit: &mut Entity| {
                let place = self.find(*unit).and_then(|row| units.binary_search(&row).ok());
                place.inspect(|&place| has_plan[place] = true).is_some()
            };
            let meant = plan.units.extract_if(.., &mut is_meant).collect();
            own.push(Plan { player, units: meant, steps: plan.steps.clone() });
        }
        let rest = units.iter().zip(has_plan).filter(|(_, has_plan)| !has_plan).map(|(&row, _)| self.entity_id(row));
        own.push(Plan { player, units: rest.collect(), steps: VecDeque::new() });
        own.retain(|plan| !plan.units.is_empty());
        (others, own)
    }

    pub(super) fn forget_plans(&mut self, player: PlayerId, units: &[Row]) {
        self.store_plans(self.split_plans(player, units).0);
    }

    pub(super) fn patrol(&mut self, player: PlayerId, units: &[Row], at: Cell) -> Result<(), Refusal> {
        let here = self.middle_of(units).cell();
        self.send(units, &[], Task::ADVANCE, at, None)?;
        let (mut plans, _) = self.split_plans(player, units);
        let steps = [here, at].map(|cell| PlannedStep::to(ADVANCE, cell, true)).into();
        plans.push(Plan { player, units: units.iter().map(|&row| self.entity_id(row)).collect(), steps });
        self.store_plans(plans);
        Ok(())
    }

    pub(super) fn add_step(
        &mut self,
        player: PlayerId,
        units: &[Row],
        workers: &[Row],
        step: &Step,
    ) -> Result<(), Refusal> {
        let area = self.land.map.area();
        let is_for_workers = matches!(step, Step::Work { .. } | Step::Build { .. });
        let (mut plans, own) = self.split_plans(player, if is_for_workers { workers } else { units });
        if own.iter().any(|plan| plan.steps.len() >= MAX_STEPS) {
            return Err(Refusal::QueueFull);
        }
        let mut outcome = Ok(());
        let new = match *step {
            Step::Move { at } => PlannedStep::to(MOVE, area.nearest(at), false),
            Step::Advance { at } => PlannedStep::to(ADVANCE, area.nearest(at), false),
            Step::Patrol { at } => PlannedStep::to(ADVANCE, area.nearest(at), true),
            Step::Work { at } => PlannedStep::to(WORK, area.nearest(at), false),
            Step::Attack { target } => PlannedStep { sort: ATTACK, repeats: false, aim: [target.0, 0] },
            Step::Build { ref kind, at, to } => {
                let sites;
                (sites, outcome) = self.lay_sites(workers, kind, area.nearest(at), to.map(|to| area.nearest(to)))?;
                let Some(&first) = sites.first() else { return outcome };
                PlannedStep::to(WORK, self.area(first).first(), false)
            }
        };
        for mut plan in own {
            let is_new_patrol = new.repeats && plan.steps.iter().all(|step| !step.repeats);
            let back = plan.steps.iter().rev().find_map(|step| step.cell());
            let back = back.or_else(|| Some(self.destination(self.find(plan.units[0])?)));
            plan.steps.push_back(new);
            plan.steps.extend(back.filter(|_| is_new_patrol).map(|cell| PlannedStep::to(ADVANCE, cell, true)));
            plans.push(plan);
        }
        self.store_plans(plans);
        outcome
    }

    fn leader_of(&self, row: Row) -> Row {
        self.banner_of(row).unwrap_or(row)
    }

    /// Where its present order leaves it.
    fn destination(&self, row: Row) -> Cell {
        let is_under_way = matches!(self.task(row), Task::MOVE | Task::ADVANCE);
        if is_under_way { self.state.duty[self.leader_of(row)].place } else { self.at(row) }.cell()
    }

    /// Gathering, holding and hunting have no end, so they do not hold a plan up.
    fn is_done(&self, row: Row) -> bool {
        match self.task(row) {
            Task::MOVE | Task::ATTACK | Task::BUILD | Task::USE => false,
            Task::ADVANCE => {
                !self.state.motion[self.leader_of(row)].is_busy() && self.state.arms[row].foe == Entity::NONE
            }
            _ => true,
        }
    }

    pub(crate) fn update_plans(&mut self) {
        for place in (self.now().0 as usize % PERIOD..self.state.plans.len()).step_by(PERIOD) {
            let Some(mut plan) = Plan::from_words(&self.state.plans[place]) else { continue };
            plan.units.retain(|&unit| self.find(unit).is_some_and(|row| self.owner(row) == plan.player));
            if plan.units.iter().filter_map(|&unit| self.find(unit)).all(|row| self.is_done(row))
                && let Some(step) = plan.steps.pop_front()
            {
                plan.steps.extend(step.repeats.then_some(step));
                let order = Order { player: plan.player, to: plan.units.clone(), command: step.command() };
                let refusal = self.carry_out(&order).err();
                self.events.extend(refusal.map(|cause| GameEvent::Refused(plan.player, cause)));
            }
            self.state.plans[place] = if plan.is_over() { Vec::new() } else { plan.to_words() };
        }
        self.state.plans.retain(|words| !words.is_empty());
    }
}
