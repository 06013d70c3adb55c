//! The first difference between two reports.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::games::{DesyncReport, SavedTable, TickState, TraceEntry};

use crate::Tick;
use crate::state::{State, words_to_text};

const MAX_FIELDS: usize = 8;
const MAX_VALUE: usize = 120;
/// The tables whose rows are JSON.
const TEXTS: [&str; 3] = ["script", "minds", "briefs"];

/// Each pair is in the order of `peers`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub peers: [String; 2],
    /// The first at which they are known to differ, and the last before it at which they are known not to.
    pub tick: i32,
    pub equal_at: Option<i32>,
    /// The first few, and how many there are.
    pub fields: Vec<Difference>,
    pub fields_in_all: usize,
    pub draw: Option<[Option<ReportedCall>; 2]>,
    pub call: Option<[Option<ReportedCall>; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub entity: Option<i32>,
    /// Like `pikeman of player 1`.
    pub who: Option<String>,
    pub component: String,
    pub field: String,
    pub values: [String; 2],
}

/// A draw or a script's call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReportedCall {
    pub tick: i32,
    pub site: String,
    pub what: String,
}

fn rows(table: &SavedTable) -> Vec<&[i32]> {
    let mut words = &table.words[..];
    let next = || match table.fields.len() {
        0 => words.split_off_first().and_then(|&len| words.split_off(..len as usize)),
        len => words.split_off(..len),
    };
    std::iter::from_fn(next).collect()
}

fn shown(value: Option<impl ToString>) -> String {
    value.map_or("nothing".into(), |value| format!("{:.MAX_VALUE$}", value.to_string()))
}

/// The path to each value that differs.
fn in_json(path: String, [a, b]: [Option<&Value>; 2], found: &mut dyn FnMut(String, [String; 2])) {
    match (a, b) {
        _ if a == b => {}
        (Some(Value::Object(a)), Some(Value::Object(b))) => {
            for key in a.keys().chain(b.keys()).collect::<BTreeSet<_>>() {
                let inner = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                in_json(inner, [a.get(key), b.get(key)], found);
            }
        }
        (Some(Value::Array(a)), Some(Value::Array(b))) => {
            for at in 0..a.len().max(b.len()) {
                in_json(format!("{path}[{at}]"), [a.get(at), b.get(at)], found);
            }
        }
        _ => found(path, [shown(a), shown(b)]),
    }
}

fn in_row(table: &SavedTable, [a, b]: [Option<&[i32]>; 2], found: &mut dyn FnMut(String, [String; 2])) {
    if TEXTS.contains(&&table.name[..]) {
        let texts = [a, b].map(|row| row.map(words_to_text));
        let [a, b] = texts.clone().map(|text| text.map(|text| serde_json::from_str(&text).unwrap_or(json!(text))));
        if a == b {
            found("the order of its keys".into(), texts.map(shown));
        }
        in_json(String::new(), [a.as_ref(), b.as_ref()], found);
    } else if table.fields.is_empty() {
        found("list".into(), [a, b].map(|row| shown(row.map(|row| json!(row)))));
    } else {
        for (column, field) in table.fields.iter().enumerate() {
            let [a, b] = [a, b].map(|row| row.and_then(|row| row.get(column)));
            if a != b {
                found(field.clone(), [shown(a), shown(b)]);
            }
        }
    }
}

/// An entity's name, and what it is.
fn entity_in(report: &DesyncReport, moment: &TickState, row: usize) -> Option<(i32, String)> {
    let table = moment.tables.iter().find(|table| table.name == "identity")?;
    let field = |name: &str| table.words.get(row * table.fields.len() + table.fields.iter().position(|it| it == name)?);
    let kind = report.kinds.get(*field("kind")? as usize).filter(|_| field("life") != Some(&0))?;
    Some((*field("name")?, format!("{kind} of player {}", field("owner")?)))
}

fn differences(reports: [&DesyncReport; 2], moments: [&TickState; 2]) -> (Vec<Difference>, usize) {
    let mut first = Vec::new();
    let mut count = 0;
    let state = State::default();
    for (a, b) in moments[0].tables.iter().zip(&moments[1].tables).filter(|(a, b)| a != b) {
        let both = [a, b].map(rows);
        let is_own = state.tables().iter().any(|table| table.name == a.name && table.is_per_entity);
        for row in 0..both[0].len().max(both[1].len()) {
            let mut found = |field, values| {
                count += 1;
                if first.len() < MAX_FIELDS {
                    let entity = (0..2).find_map(|side| entity_in(reports[side], moments[side], row));
                    let (entity, who) = entity.filter(|_| is_own).unzip();
                    let is_plain = entity.is_some() || both[0].len().max(both[1].len()) == 1;
                    let component = if is_plain { a.name.clone() } else { format!("{}[{row}]", a.name) };
                    first.push(Difference { entity, who, component, field, values });
                }
            };
            let pair = both.each_ref().map(|rows| rows.get(row).copied());
            if pair[0] != pair[1] {
                in_row(a, pair, &mut found);
            }
        }
    }
    (first, count)
}

fn first_different_entry(reports: [&DesyncReport; 2], after: i32, is_draw: bool) -> Option<[Option<ReportedCall>; 2]> {
    let is_meant = |deed: &&TraceEntry| deed.is_draw == is_draw && deed.tick > after;
    let [mut a, mut b] = reports.map(|report| report.deeds.iter().filter(is_meant));
    let pairs = std::iter::from_fn(|| Some([a.next(), b.next()]).filter(|pair| *pair != [None; 2]));
    let pair = pairs.into_iter().find(|[a, b]| a != b)?;
    // One that comes only in a later tick is no counterpart.
    let tick = pair.iter().flatten().map(|deed| deed.tick).min()?;
    let act = |deed: &TraceEntry| ReportedCall { tick, site: deed.site.clone(), what: deed.what.clone() };
    Some(pair.map(|deed| deed.filter(|deed| deed.tick == tick).map(act)))
}

/// Fails if they show no difference, and says why.
pub fn compare(a: &DesyncReport, b: &DesyncReport) -> Result<Finding, Diagnostic> {
    let same_tick = |tick: i32| b.moments.iter().find(|other| other.tick == tick);
    let pairs: Vec<[&TickState; 2]> = a.moments.iter().filter_map(|own| Some([own, same_tick(own.tick)?])).collect();
    let start = pairs.first().ok_or("they have no tick in common, so they are not of one desync")?[0].tick;
    let [draw, call] = [true, false].map(|is_draw| first_different_entry([a, b], start, is_draw));
    let differing = pairs.iter().position(|[a, b]| a != b);
    let of_deeds = [&draw, &call].into_iter().flatten().flatten().flatten().map(|act| act.tick).min();
    let tick = differing.map(|place| pairs[place][0].tick).or(of_deeds).ok_or("the two games were the same")?;
    let (fields, fields_in_all) = differing.map(|place| differences([a, b], pairs[place])).unwrap_or_default();
    let equal_at = pairs.iter().map(|pair| pair[0].tick).rfind(|&before| before < tick);
    Ok(Finding { peers: [a, b].map(|it| it.peer.clone()), tick, equal_at, fields, fields_in_all, draw, call })
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [a, b] = &self.peers;
        let tick = self.tick;
        match self.equal_at {
            Some(before) if before < tick.saturating_sub(1) => {
                write!(f, "{a} and {b} are equal at tick {before} and differ at tick {tick} ({})", Tick(tick))?
            }
            _ => write!(f, "{a} and {b} first differ at tick {tick} ({})", Tick(tick))?,
        }
        for Difference { entity, who, component, field, values: [first, second] } in &self.fields {
            let entity =
                entity.zip(who.as_ref()).map_or(String::new(), |(name, who)| format!("entity {name} ({who}), "));
            write!(f, "\n  {entity}component {component}, field {field}: {first} against {second}")?;
        }
        if self.fields_in_all > self.fields.len() {
            write!(f, "\n  and {} more", self.fields_in_all - self.fields.len())?;
        }
        for (title, acts) in [("draw", &self.draw), ("call of a script", &self.call)] {
            let Some((acts, first)) = acts.as_ref().and_then(|acts| Some((acts, acts.iter().flatten().next()?))) else {
                continue;
            };
            write!(f, "\n  the first {title} that differs, in tick {}:", first.tick)?;
            for (peer, act) in self.peers.iter().zip(acts) {
                let act = act.as_ref().map_or("none".into(), |act| format!("{}: {}", act.site, act.what));
                write!(f, "\n    {peer}: {act}")?;
            }
        }
        Ok(())
    }
}
