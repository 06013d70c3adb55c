//! Reads the values that many definitions have, in the units of the simulation.

use tabor_formats::mods::{Fields, NodeValue, Value};

use crate::place::CELL;
use crate::state::TICKS_PER_SECOND;

/// From thousandths of a cell to the units of a place.
pub fn length(thousandths: i32) -> i32 {
    (i64::from(thousandths) * i64::from(CELL) / 1000) as i32
}

/// From thousandths of a second.
pub fn ticks(milliseconds: i32) -> i32 {
    milliseconds.saturating_add(500 / TICKS_PER_SECOND) / (1000 / TICKS_PER_SECOND)
}

/// Free fields, as scripts get them.
pub fn properties(fields: &mut Fields) -> serde_json::Value {
    let entries = fields.entries("properties").into_iter();
    let mut properties: serde_json::Value = entries.map(|(name, value)| (name, as_json(value))).collect();
    // Scripts see the order, so it must not depend on how the JSON library is built.
    properties.sort_all_objects();
    properties
}

fn as_json(value: Value) -> serde_json::Value {
    match &value.node.shape {
        NodeValue::Fields(_) if value.node.as_edit().is_none() => {
            value.entries().into_iter().map(|(name, value)| (name, as_json(value))).collect()
        }
        NodeValue::Plain(_) if value.node.is_none() => serde_json::Value::Null,
        NodeValue::Plain(text) => {
            let number_or_flag = || serde_json::from_str(text.replace('_', "").trim_end_matches('.')).ok();
            value.try_text().map(Into::into).or_else(number_or_flag).unwrap_or_else(|| text.clone().into())
        }
        _ => value.list().into_iter().map(as_json).collect(),
    }
}

/// What a player reads: its field `title`, or else its name.
pub fn title(fields: &mut Fields, name: &str) -> String {
    let spaced = name.replace(['_', '-'], " ");
    fields.text(
        "title",
        &spaced.chars().take(1).flat_map(char::to_uppercase).chain(spaced.chars().skip(1)).collect::<String>(),
    )
}
