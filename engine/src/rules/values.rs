//! Reads the values that many definitions have, in the units of the simulation.

use tabor_formats::mods::{Fields, Value};

use crate::place::CELL;
use crate::rules::{RESOURCES, Stock};
use crate::state::{MAX_AMOUNT, TICKS_PER_SECOND};

/// From thousandths of a cell to the units of a place.
pub fn length(thousandths: i32) -> i32 {
    (i64::from(thousandths) * i64::from(CELL) / 1000) as i32
}

/// From thousandths of a second.
pub fn ticks(milliseconds: i32) -> i32 {
    milliseconds.saturating_add(500 / TICKS_PER_SECOND) / (1000 / TICKS_PER_SECOND)
}

pub fn resource(value: Value) -> Option<usize> {
    value.choice("resource", &RESOURCES)
}

pub fn stock(fields: &mut Fields, name: &'static str) -> Stock {
    let mut stock = Stock::default();
    for (name, amount) in fields.entries(name) {
        if let Some(index) = amount.find("resource", name, &RESOURCES) {
            stock[index] = amount.whole(0..=MAX_AMOUNT);
        }
    }
    stock
}

/// What a player reads: its field `title`, or else its name.
pub fn title(fields: &mut Fields, name: &str) -> String {
    let spaced = name.replace(['_', '-'], " ");
    fields.text(
        "title",
        &spaced.chars().take(1).flat_map(char::to_uppercase).chain(spaced.chars().skip(1)).collect::<String>(),
    )
}
