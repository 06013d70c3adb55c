//! What a trigger waits for.

use tabor_formats::mods::{Fields, Value};

use super::{Filter, MissionReader, form_of, named};
use crate::PlayerId;
use crate::rules::scenario::time;
use crate::state::MAX_AMOUNT;

const FORMS: [&str; 14] = [
    "Enters",
    "Time",
    "After",
    "Holds",
    "Dies",
    "Builds",
    "Owns",
    "Stock",
    "Counter",
    "Fired",
    "Completed",
    "All",
    "Any",
    "Not",
];

#[derive(Debug)]
pub struct Condition {
    pub test: Test,
    /// As the scenario has it.
    pub text: String,
}

/// Each number is the least that will do. Times are in ticks.
#[derive(Debug)]
pub enum Test {
    /// Since the game began.
    Time(i32),
    /// Since the trigger was switched on, or last fired.
    After(i32),
    /// Units, and unless `are_units`, finished buildings.
    Present {
        filter: Filter,
        are_units: bool,
        count: i32,
    },
    /// With a place in the trigger's tallies.
    Tally(usize, i32),
    Stock {
        player: PlayerId,
        resource: usize,
        amount: i32,
    },
    Counter(usize, i32),
    Fired(usize),
    Completed(usize),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
}

#[derive(Debug)]
pub enum Tally {
    Deaths(Filter),
    /// Of finished buildings and trained units.
    Builds(Filter),
    /// The ticks in a row in which the player has units in the region, and no enemy has.
    Hold {
        region: usize,
        player: PlayerId,
    },
}

fn count(fields: &mut Fields) -> i32 {
    fields.whole("count", 1..=MAX_AMOUNT, 1)
}

impl MissionReader<'_> {
    /// Nothing if it has an error.
    pub(super) fn condition(&mut self, value: Value, tallies: &mut Vec<Tally>) -> Option<Condition> {
        let mut all = |list: Value| {
            let parts: Vec<_> = list.list().into_iter().map(|part| self.condition(part, tallies)).collect();
            parts.into_iter().collect::<Option<Vec<Condition>>>()
        };
        let test = match form_of(value, "condition", &FORMS)? {
            "All" => Test::All(all(value.inner()?)?),
            "Any" => Test::Any(all(value.inner()?)?),
            "Not" => Test::Not(self.condition(value.inner()?, tallies)?.into()),
            "Time" => Test::Time(time(value.inner()?)),
            "After" => Test::After(time(value.inner()?).max(1)),
            "Fired" => Test::Fired(named(value.inner(), "trigger", &self.triggers)?),
            "Completed" => Test::Completed(named(value.inner(), "objective", &self.objectives)?),
            form => self.test_with_fields(form, value.fields(), tallies)?,
        };
        Some(Condition { test, text: value.node.to_string() })
    }

    /// It asks for every field before it gives up on one, since a field that nobody asks for is an error.
    fn test_with_fields(&mut self, form: &str, mut fields: Fields, tallies: &mut Vec<Tally>) -> Option<Test> {
        let (tally, least) = match form {
            "Enters" | "Owns" => {
                let are_units = form == "Enters";
                fields.need(if are_units { "region" } else { "player" });
                let filter = self.filter(&mut fields);
                self.note_visit(filter.region.filter(|_| are_units), filter.player);
                self.mission.counts_everywhere |= filter.region.is_none();
                return Some(Test::Present { filter, are_units, count: count(&mut fields) });
            }
            "Stock" => {
                let player = self.player(fields.need("player"));
                let resource = fields.need("resource").and_then(|name| self.catalogue.resource(name, &name.word()));
                let amount = fields.need("amount")?.whole(0..=MAX_AMOUNT);
                return Some(Test::Stock { player: player?, resource: resource?, amount });
            }
            "Counter" => {
                let counter = named(fields.need("name"), "counter", &self.counters);
                let least = fields.whole("count", -MAX_AMOUNT..=MAX_AMOUNT, 1);
                return Some(Test::Counter(counter?, least));
            }
            "Holds" => {
                let region = self.region(fields.need("region"));
                let player = self.player(fields.need("player"));
                let ticks = fields.get("seconds").map_or(0, time).max(1);
                self.note_visit(region, player);
                (Tally::Hold { region: region?, player: player? }, ticks)
            }
            "Dies" => (Tally::Deaths(self.filter(&mut fields)), count(&mut fields)),
            _ => (Tally::Builds(self.filter(&mut fields)), count(&mut fields)),
        };
        tallies.push(tally);
        Some(Test::Tally(tallies.len() - 1, least))
    }
}
