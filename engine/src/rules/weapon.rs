//! What a unit or a building fights with.

use tabor_formats::mods::{Fields, Value};

use super::catalogue::Catalogue;
use super::{KindFamily, KindId, Stats, Stock, length, stock, ticks};
use crate::state::TICKS_PER_SECOND;

/// Its damage, range and reload are among its owner's [`Stats`].
#[derive(Debug)]
pub struct Weapon {
    /// Ticks from the start of an attack to the blow or the shot.
    pub windup: i32,
    pub missile: Option<Missile>,
    /// Of each attack.
    pub cost: Stock,
    /// Per cent of the damage. The last that names a kind counts.
    against: Vec<(KindFamily, i32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Missile {
    /// In each tick.
    pub speed: i32,
    /// How far it may stray, in hundredths of the distance.
    pub spread: i32,
    /// One that has a blast flies over all, and harms what is this near where it lands.
    pub blast: i32,
}

impl Weapon {
    pub(super) fn read(mut fields: Fields, catalogue: &Catalogue, stats: &mut Stats) -> Self {
        stats.damage = fields.whole("damage", 0..=100_000, 10);
        stats.range = length(fields.decimal("range", 0..=128, 600));
        stats.reload = ticks(fields.decimal("reload", 0..=600, 1000));
        let missile = |mut fields: Fields| Missile {
            speed: length(fields.decimal("speed", 1..=400, 60_000)) / TICKS_PER_SECOND,
            spread: fields.whole("spread", 0..=100, 0),
            blast: length(fields.decimal("blast", 0..=16, 0)),
        };
        let against = |(name, percent): (&str, Value)| {
            let share = percent.whole(0..=2000);
            Some((catalogue.family(percent, name)?, share))
        };
        Self {
            windup: ticks(fields.decimal("windup", 0..=60, 300)).max(1),
            missile: fields.get("missile").map(|value| missile(value.fields())),
            cost: stock(&mut fields, "cost"),
            against: fields.entries("against").into_iter().filter_map(against).collect(),
        }
    }

    pub fn percent_against(&self, kind: KindId) -> i32 {
        self.against.iter().rfind(|(family, _)| family.contains(kind)).map_or(100, |(_, percent)| *percent)
    }
}
