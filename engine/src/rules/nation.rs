//! Nations and upgrades.

use std::collections::BTreeSet;

use tabor_formats::mods::{Fields, Value};

use super::catalogue::{Catalogue, Definition};
use super::{KindFamily, KindId, Stats, Stock, length, stock, ticks, title};
use crate::place::CELL;
use crate::state::TICKS_PER_SECOND;

#[derive(Debug)]
pub struct Nation {
    pub name: String,
    pub title: String,
    pub description: String,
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
    pub cost: Stock,
    pub time: i32,
    /// The upgrades that must come first.
    pub needs: Vec<usize>,
    pub improves: Vec<KindFamily>,
    adds: Stats,
}

impl Upgrade {
    pub(super) fn read(entry: &Definition, mut fields: Fields, catalogue: &Catalogue) -> Self {
        let adds = |mut adds: Fields| Stats {
            health: adds.whole("health", -1_000_000..=1_000_000, 0),
            armour: adds.whole("armour", -10_000..=10_000, 0),
            damage: adds.whole("damage", -100_000..=100_000, 0),
            range: length(adds.decimal("range", -128..=128, 0)),
            reload: adds.decimal("reload", -600..=600, 0) * TICKS_PER_SECOND / 1000,
            speed: length(adds.decimal("speed", -20..=20, 0)) / TICKS_PER_SECOND,
            carries: adds.whole("carries", -10_000..=10_000, 0),
        };
        let family = |name: Value| catalogue.family(name, &name.try_text_or_fault()?);
        Self {
            name: entry.name.clone(),
            title: title(&mut fields, &entry.name),
            description: fields.text("description", ""),
            cost: stock(&mut fields, "cost"),
            time: ticks(fields.decimal("time", 0..=3600, 10_000)).max(1),
            needs: catalogue.upgrades_in(fields.list("needs")),
            improves: fields.list("improves").into_iter().filter_map(family).collect(),
            adds: fields.get("adds").map(|value| adds(value.fields())).unwrap_or_default(),
        }
    }

    /// Whatever is added, each stays within what a definition could say.
    pub fn applied_to(&self, old: Stats) -> Stats {
        Stats {
            health: (old.health + self.adds.health).clamp(1, 1_000_000),
            armour: (old.armour + self.adds.armour).clamp(0, 10_000),
            damage: (old.damage + self.adds.damage).clamp(0, 100_000),
            range: (old.range + self.adds.range).clamp(0, 128 * CELL),
            reload: (old.reload + self.adds.reload).clamp(0, 600 * TICKS_PER_SECOND),
            speed: (old.speed + self.adds.speed).clamp(1, 20 * CELL / TICKS_PER_SECOND),
            carries: (old.carries + self.adds.carries).clamp(0, 10_000),
        }
    }
}
