//! What a trigger does.

use tabor_formats::mods::{Fields, Value};

use super::{Filter, MissionReader, form_of, named};
use crate::rules::scenario::time;
use crate::rules::{KindId, Stock};
use crate::state::{MAX_AMOUNT, MAX_PLAYERS, ObjectiveState};
use crate::{PlayerId, Text};

const MAX_SPAWNED: i32 = 10_000;
const FORMS: [&str; 14] = [
    "Say",
    "Spawn",
    "Order",
    "Give",
    "ChangeOwner",
    "Reveal",
    "MoveCamera",
    "PlaySound",
    "SetObjective",
    "Switch",
    "Count",
    "Win",
    "Lose",
    "Call",
];
const ORDERS: [(&str, TriggerOrder); 6] = [
    ("Move", TriggerOrder::Move),
    ("Advance", TriggerOrder::Advance),
    ("Patrol", TriggerOrder::Patrol),
    ("Hunt", TriggerOrder::Hunt),
    ("Hold", TriggerOrder::Hold),
    ("Stop", TriggerOrder::Stop),
];
const STATES: [(&str, ObjectiveState); 4] = [
    ("Open", ObjectiveState::OPEN),
    ("Done", ObjectiveState::DONE),
    ("Failed", ObjectiveState::FAILED),
    ("Hidden", ObjectiveState::HIDDEN),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerOrder {
    Move,
    Advance,
    Patrol,
    Hunt,
    Hold,
    Stop,
}

/// Regions, objectives, triggers and counters are places in the mission's lists. Where an action tells or shows
/// something, nobody stands for all players.
#[derive(Debug)]
pub enum Action {
    Spawn {
        player: PlayerId,
        units: Vec<(KindId, i32)>,
        region: usize,
        hunts: bool,
    },
    Order {
        filter: Filter,
        order: TriggerOrder,
        to: Option<usize>,
    },
    Give(PlayerId, Stock),
    ChangeOwner(Filter, PlayerId),
    Say(PlayerId, Text),
    Reveal {
        player: PlayerId,
        region: usize,
        ticks: Option<i32>,
    },
    MoveCamera(PlayerId, usize),
    PlaySound(String),
    SetObjective(usize, ObjectiveState),
    Switch(usize, bool),
    /// It is set first, and then added to.
    Count {
        counter: usize,
        set: Option<i32>,
        add: i32,
    },
    /// With a team.
    Win(i32),
    Lose(i32),
    Call(String),
}

impl MissionReader<'_> {
    pub(super) fn actions(&mut self, trigger: &str, list: Vec<Value>) -> Vec<Action> {
        let mut said = 0;
        let mut message_name = || {
            said += 1;
            if said == 1 { trigger.to_owned() } else { format!("{trigger}-{said}") }
        };
        let action = |value: Value| match form_of(value, "action", &FORMS)? {
            "PlaySound" => self.catalogue.media.sound(value.inner()).map(Action::PlaySound),
            "Call" => Some(Action::Call(value.inner()?.text())),
            "Say" if !value.node.items().is_empty() => {
                Some(Action::Say(PlayerId::NOBODY, self.text("say", &message_name(), value.inner())))
            }
            "Say" => {
                let mut fields = value.fields();
                let player = self.player(fields.get("player")).unwrap_or_default();
                Some(Action::Say(player, self.text("say", &message_name(), fields.need("text"))))
            }
            form => self.action_with_fields(form, value.fields()),
        };
        list.into_iter().filter_map(action).collect()
    }

    fn team(&self, field: Option<Value>) -> Option<i32> {
        let team = field?.whole(1..=MAX_PLAYERS as i32);
        field?.check(self.teams.contains(&team).then_some(team), format!("no player is in team {team}"))
    }

    fn counter(&mut self, field: Option<Value>) -> Option<usize> {
        let name = field?.try_text_or_fault()?;
        if !self.counters.contains_key(&name) {
            self.counters.insert(name.clone(), self.mission.counters.len());
            self.mission.counters.push(name.clone());
        }
        self.counters.get(&name).copied()
    }

    fn order(&mut self, mut fields: Fields) -> Option<Action> {
        fields.need("player");
        let filter = self.filter(&mut fields);
        let order = fields.need("order").and_then(|order| order.one_of(&ORDERS));
        let has_goal = matches!(order, Some(TriggerOrder::Move | TriggerOrder::Advance | TriggerOrder::Patrol));
        let goal = if has_goal { fields.need("to") } else { fields.get("to") };
        if let Some(goal) = goal.filter(|_| !has_goal && order.is_some()) {
            goal.fault("this order leads nowhere, so leave this out");
        }
        let to = self.region(goal);
        self.note_visit(to, filter.player);
        Some(Action::Order { filter, order: order?, to })
    }

    /// It asks for every field before it gives up on one, since a field that nobody asks for is an error.
    fn action_with_fields(&mut self, form: &str, mut fields: Fields) -> Option<Action> {
        let any_amount = |value: Value| value.whole(-MAX_AMOUNT..=MAX_AMOUNT);
        Some(match form {
            "Order" => self.order(fields)?,
            "Spawn" => {
                let player = self.owner(fields.need("player"));
                let units = fields.need("units").map(Value::entries).unwrap_or_default();
                let units = self.catalogue.counts(units, None, MAX_SPAWNED);
                let region = self.region(fields.need("region"));
                let hunts = fields.flag("hunts");
                Action::Spawn { player: player?, units, region: region?, hunts }
            }
            "Give" => {
                fields.need("stock");
                let stock = self.catalogue.amounts(&mut fields, "stock", any_amount);
                Action::Give(self.player(fields.need("player"))?, stock)
            }
            "ChangeOwner" => {
                fields.need("player");
                Action::ChangeOwner(self.filter(&mut fields), self.owner(fields.need("to"))?)
            }
            "Reveal" => {
                let player = self.player(fields.get("player")).unwrap_or_default();
                let ticks = fields.get("seconds").map(time);
                Action::Reveal { player, region: self.region(fields.need("region"))?, ticks }
            }
            "MoveCamera" => Action::MoveCamera(
                self.player(fields.get("player")).unwrap_or_default(),
                self.region(fields.need("region"))?,
            ),
            "SetObjective" => {
                let state = fields.get("state").and_then(|state| state.one_of(&STATES)).unwrap_or(ObjectiveState::DONE);
                Action::SetObjective(named(fields.need("objective"), "objective", &self.objectives)?, state)
            }
            "Switch" => {
                let is_on = fields.get("on").is_none_or(Value::flag);
                Action::Switch(named(fields.need("trigger"), "trigger", &self.triggers)?, is_on)
            }
            "Count" => {
                let set = fields.get("set").map(any_amount);
                let add = fields.get("add").map_or(set.is_none().into(), any_amount);
                Action::Count { counter: self.counter(fields.need("name"))?, set, add }
            }
            "Win" => Action::Win(self.team(fields.need("team"))?),
            _ => Action::Lose(self.team(fields.need("team"))?),
        })
    }
}
