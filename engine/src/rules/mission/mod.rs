//! A scenario's triggers and objectives. docs/formats/triggers.md describes each condition and action.

mod action;
mod condition;

use std::collections::BTreeMap;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::mods::{Fields, Value};

pub use self::action::{Action, TriggerOrder};
pub use self::condition::{Condition, Tally, Test};
use super::catalogue::Catalogue;
use super::{KindFamily, KindId};
use crate::state::ObjectiveState;
use crate::{PlayerId, Text};

const MAX_TRIGGERS: usize = 4096;
const MAX_OBJECTIVES: usize = 256;
const MAX_REGIONS: usize = 1024;

#[derive(Debug, Default)]
pub struct Mission {
    pub triggers: Vec<Trigger>,
    pub objectives: Vec<Objective>,
    pub counters: Vec<String>,
    /// Those that it names. Only the map knows where they are.
    pub regions: Vec<RegionUse>,
    /// Some condition counts units on the whole map.
    pub counts_everywhere: bool,
}

#[derive(Debug)]
pub struct Trigger {
    pub name: String,
    /// An error with its file and line, and no message.
    pub place: Diagnostic,
    pub starts_on: bool,
    pub repeats: bool,
    pub when: Condition,
    pub then: Vec<Action>,
    /// What its conditions count while it is on.
    pub tallies: Vec<Tally>,
}

#[derive(Debug)]
pub struct Objective {
    pub name: String,
    pub text: Text,
    /// Nobody stands for all.
    pub player: PlayerId,
    /// Where the player is pointed to.
    pub region: Option<usize>,
    pub first_state: ObjectiveState,
}

#[derive(Debug)]
pub struct RegionUse {
    pub name: String,
    /// An error with the file and line that first name it, and no message.
    pub place: Diagnostic,
    /// Whose units are to get there. Nobody stands for any player.
    pub visitors: Vec<PlayerId>,
}

/// Which units and buildings are meant. What is left out does not matter.
#[derive(Clone, Debug)]
pub struct Filter {
    pub player: Option<PlayerId>,
    pub kind: Option<KindFamily>,
    /// A place in [`Mission::regions`].
    pub region: Option<usize>,
}

impl Filter {
    #[inline]
    pub fn takes(&self, owner: PlayerId, kind: KindId) -> bool {
        self.player.map_or(owner != PlayerId::NOBODY, |player| player == owner)
            && self.kind.as_ref().is_none_or(|family| family.contains(kind))
    }
}

/// Turns the names in a scenario's triggers into places in its lists.
struct MissionReader<'a> {
    catalogue: &'a Catalogue,
    scenario: &'a str,
    /// Each player's.
    teams: &'a [i32],
    triggers: BTreeMap<String, usize>,
    objectives: BTreeMap<String, usize>,
    counters: BTreeMap<String, usize>,
    regions: BTreeMap<String, usize>,
    mission: Mission,
}

impl MissionReader<'_> {
    fn player(&self, field: Option<Value>) -> Option<PlayerId> {
        Some(PlayerId(field?.whole(1..=self.teams.len().max(1) as i32)))
    }

    /// 0 is nobody.
    fn owner(&self, field: Option<Value>) -> Option<PlayerId> {
        Some(PlayerId(field?.whole(0..=self.teams.len() as i32)))
    }

    fn region(&mut self, field: Option<Value>) -> Option<usize> {
        let name = field?.try_text_or_fault()?;
        if !self.regions.contains_key(&name) {
            field?.check((self.regions.len() < MAX_REGIONS).then_some(()), too_many("regions", MAX_REGIONS))?;
            self.regions.insert(name.clone(), self.mission.regions.len());
            self.mission.regions.push(RegionUse { name: name.clone(), place: field?.error(""), visitors: Vec::new() });
        }
        self.regions.get(&name).copied()
    }

    fn note_visit(&mut self, region: Option<usize>, player: Option<PlayerId>) {
        if let Some(region) = region {
            self.mission.regions[region].visitors.push(player.unwrap_or_default());
        }
    }

    fn filter(&mut self, fields: &mut Fields) -> Filter {
        Filter {
            player: self.owner(fields.get("player")),
            kind: fields.get("kind").and_then(|name| self.catalogue.family(name, &name.try_text_or_fault()?)),
            region: self.region(fields.get("region")),
        }
    }

    /// A text for players, with the name of the message that translates it.
    fn text(&self, sort: &str, name: &str, field: Option<Value>) -> Text {
        Text::message(&format!("{sort}-{}-{name}", self.scenario), field.map(Value::text).unwrap_or_default())
    }

    fn objective(&mut self, name: &str, mut fields: Fields) -> Objective {
        let player = self.player(fields.get("player"));
        let region = self.region(fields.get("region"));
        self.note_visit(region, player);
        Objective {
            name: name.into(),
            text: self.text("objective", name, fields.need("text")),
            player: player.unwrap_or_default(),
            region,
            first_state: if fields.flag("hidden") { ObjectiveState::HIDDEN } else { ObjectiveState::OPEN },
        }
    }
}

fn too_many(what: &str, most: usize) -> String {
    format!("there are more {what} than the limit of {most}")
}

/// The entries of a field, as far as the limit allows.
fn limited<'a>(fields: &mut Fields<'a>, name: &'static str, most: usize) -> Vec<(&'a str, Value<'a>)> {
    let mut entries = fields.entries(name);
    if let Some((_, first_too_many)) = entries.get(most) {
        first_too_many.fault(too_many(name, most));
    }
    entries.truncate(most);
    entries
}

/// The place of the name that `field` gives.
fn named(field: Option<Value>, what: &str, known: &BTreeMap<String, usize>) -> Option<usize> {
    field?.look_up(what, &field?.try_text_or_fault()?, known).copied()
}

/// The name in front of a condition or an action, if it is among `known`.
fn form_of<'a>(value: Value, what: &str, known: &[&'a str]) -> Option<&'a str> {
    let tag = value.node.tag();
    if tag.is_empty() {
        value.fault(Diagnostic::new(format!("expected a name and brackets, like `{}(..)`", known[0])).context(what));
        return None;
    }
    value.find(what, tag, known).map(|place| known[place])
}

impl Mission {
    /// `fields` are the scenario's, and `teams` its players'.
    pub(super) fn read(scenario: &str, fields: &mut Fields, teams: &[i32], catalogue: &Catalogue) -> Self {
        let triggers = limited(fields, "triggers", MAX_TRIGGERS);
        let objectives = limited(fields, "objectives", MAX_OBJECTIVES);
        let places = |all: &[(&str, Value)]| all.iter().map(|(name, _)| (*name).to_owned()).zip(0..).collect();
        let mut reader = MissionReader {
            catalogue,
            scenario,
            teams,
            triggers: places(&triggers),
            objectives: places(&objectives),
            counters: BTreeMap::new(),
            regions: BTreeMap::new(),
            mission: Self::default(),
        };
        let objectives = objectives.into_iter().map(|(name, it)| reader.objective(name, it.fields())).collect();
        // The actions come first, because they bring the counters into being.
        let with_actions = |(name, value)| {
            let mut fields = Value::fields(value);
            let then = reader.actions(name, fields.list("then"));
            (name, fields, then)
        };
        let triggers: Vec<(&str, Fields, Vec<Action>)> = triggers.into_iter().map(with_actions).collect();
        for (name, mut fields, then) in triggers {
            let mut tallies = Vec::new();
            let when = fields.get("when").and_then(|when| reader.condition(when, &mut tallies));
            reader.mission.triggers.push(Trigger {
                name: name.into(),
                place: fields.whole.error(""),
                starts_on: fields.get("on").is_none_or(Value::flag),
                repeats: fields.flag("repeats"),
                when: when.unwrap_or(Condition { test: Test::Time(0), text: String::new() }),
                then,
                tallies,
            });
        }
        Self { objectives, ..reader.mission }
    }

    pub fn objective_named(&self, name: &str) -> Result<usize, Diagnostic> {
        super::place_of("objective", name, self.objectives.iter().map(|objective| &objective.name))
    }

    /// All that it tells players.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let actions = self.triggers.iter().flat_map(|trigger| &trigger.then);
        let said = actions.filter_map(|action| if let Action::Say(_, text) = action { Some(text) } else { None });
        self.objectives.iter().map(|objective| &objective.text).chain(said)
    }
}
