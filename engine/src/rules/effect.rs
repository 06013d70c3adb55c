//! Effects: what shows and sounds at a shot, a hit, a death or a spell. They change nothing in the game.

use tabor_formats::mods::{Fields, Value};

use super::catalogue::{Catalogue, Definition};
use super::{length, properties, ticks};

/// Lengths are in the units of a place.
#[derive(Debug)]
pub struct Effect {
    pub name: String,
    pub properties: serde_json::Value,
    pub sprite: Option<String>,
    pub smoke: Option<Smoke>,
    pub sound: Option<String>,
    /// In ticks. Without it, a sprite plays once.
    pub time: Option<i32>,
    pub height: i32,
    /// How far in front of a shooter it shows.
    pub ahead: i32,
    /// The effect that takes its place over water.
    pub on_water: Option<usize>,
}

/// A puff that grows, rises and fades.
#[derive(Clone, Copy, Debug)]
pub struct Smoke {
    pub radius: i32,
    /// More radius for each cell of a blast, or of a building's width.
    pub grows: i32,
    pub colour: [u8; 3],
    /// The colour of its first moment.
    pub flash: Option<[u8; 3]>,
}

impl Effect {
    pub(super) fn read(entry: &Definition, mut fields: Fields, catalogue: &Catalogue) -> Self {
        let smoke = |mut fields: Fields| Smoke {
            radius: length(fields.decimal("radius", 0..=32, 0)),
            grows: length(fields.decimal("grows", 0..=8, 0)),
            colour: fields.get("colour").and_then(Value::colour).unwrap_or([255; 3]),
            flash: fields.get("flash").and_then(Value::colour),
        };
        // Any definition may have these, but no player reads an effect's.
        fields.text("title", "");
        fields.text("description", "");
        Self {
            name: entry.name.clone(),
            properties: properties(&mut fields),
            sprite: catalogue.media.sprite(fields.get("sprite")),
            smoke: fields.get("smoke").map(Value::fields).map(smoke),
            sound: catalogue.media.sound(fields.get("sound")),
            time: fields.get("time").map(|time| ticks(time.decimal(0..=60)).max(1)),
            height: length(fields.decimal("height", 0..=32, 0)),
            ahead: length(fields.decimal("ahead", 0..=32, 0)),
            on_water: catalogue.effect(fields.get("on_water")),
        }
    }
}
