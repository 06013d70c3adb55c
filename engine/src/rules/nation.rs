//! Nations and upgrades.

use std::collections::BTreeSet;

use tabor_formats::mods::{Fields, Value};

use super::catalogue::{Catalogue, Definition};
use super::{KindFamily, KindId, Stats, Stock, properties, ticks, title};

#[derive(Debug)]
pub struct Nation {
    pub name: String,
    pub title: String,
    pub description: String,
    pub properties: serde_json::Value,
    /// The animation that its buildings show, where their sprites have it.
    pub look: String,
    pub units: BTreeSet<KindId>,
    pub buildings: Vec<KindId>,
    pub upgrades: BTreeSet<usize>,
    pub starts_with: Vec<(KindId, i32)>,
}

impl Nation {
    pub(super) fn read(entry: &Definition, mut fields: Fields, catalogue: &Catalogue) -> Self {
        Self {
            name: entry.name.clone(),
            title: title(&mut fields, &entry.name),
            description: fields.text("description", ""),
            properties: properties(&mut fields),
            look: fields.text("look", &entry.name),
            units: catalogue.kinds_in(fields.list("units"), "units").into_iter().collect(),
            buildings: catalogue.kinds_in(fields.list("buildings"), "buildings"),
            upgrades: catalogue.upgrades_in(fields.list("upgrades")).into_iter().collect(),
            starts_with: catalogue.counts(fields.entries("starts_with"), None, 1000),
        }
    }
}

#[derive(Debug)]
pub struct Upgrade {
    pub name: String,
    pub title: String,
    pub description: String,
    pub properties: serde_json::Value,
    pub cost: Stock,
    pub time: i32,
    /// The upgrades that must come first.
    pub needs: Vec<usize>,
    pub improves: Vec<KindFamily>,
    pub adds: Stats,
    pub icon: Option<String>,
}

impl Upgrade {
    pub(super) fn read(entry: &Definition, mut fields: Fields, catalogue: &Catalogue) -> Self {
        let family = |name: Value| catalogue.family(name, &name.try_text_or_fault()?);
        Self {
            name: entry.name.clone(),
            title: title(&mut fields, &entry.name),
            description: fields.text("description", ""),
            properties: properties(&mut fields),
            icon: catalogue.media.sprite(fields.get("icon")),
            cost: catalogue.stock(&mut fields, "cost"),
            time: ticks(fields.decimal("time", 0..=3600, 10_000)).max(1),
            needs: catalogue.upgrades_in(fields.list("needs")),
            improves: fields.list("improves").into_iter().filter_map(family).collect(),
            adds: fields.get("adds").map(Value::fields).map(Stats::read_changes).unwrap_or_default(),
        }
    }
}
