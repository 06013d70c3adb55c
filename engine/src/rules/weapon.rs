//! What a unit or a building fights with.

use tabor_formats::mods::{Fields, Value};

use super::catalogue::Catalogue;
use super::media::MediaName;
use super::{Kind, KindFamily, KindId, Layer, Layers, Stock, length, ticks};
use crate::state::TICKS_PER_SECOND;

/// Its damage, range and reload are among its owner's [`Stats`](super::Stats).
#[derive(Debug)]
pub struct Weapon {
    /// Ticks from the start of an attack to the blow or the shot.
    pub windup: i32,
    pub missile: Option<Missile>,
    /// Of each attack.
    pub cost: Stock,
    /// Per cent of the damage. The last that names a kind counts.
    against: Vec<(KindFamily, i32)>,
    pub hits: Layers,
    pub missile_look: MissileLook,
    pub shot_effect: Option<usize>,
    pub hit_effect: Option<usize>,
    /// Of each attack.
    pub sound: Option<String>,
}

/// Lengths are in the units of a place.
#[derive(Debug, Default)]
pub struct MissileLook {
    pub sprite: Option<String>,
    /// Of the ball that shows if it has no sprite.
    pub radius: i32,
    pub colour: [u8; 3],
    /// The point on its shooter's frame that it leaves from. Without one, it leaves at `height`.
    pub from: Option<String>,
    pub height: i32,
    /// How high it rises half way, in hundredths of the distance.
    pub arc: i32,
}

impl MissileLook {
    fn read(fields: &mut Fields, shooter: &Kind, catalogue: &Catalogue) -> Self {
        let point = |value: Value| {
            catalogue.media.note(value, MediaName::Point { sprite: shooter.sprite.clone(), point: value.text() });
            value.text()
        };
        Self {
            sprite: catalogue.media.sprite(fields.get("sprite")),
            radius: length(fields.decimal("radius", 0..=8, 140)),
            colour: fields.get("colour").and_then(Value::colour).unwrap_or([255; 3]),
            from: fields.get("from").map(point),
            height: length(fields.decimal("height", 0..=32, 1700)),
            arc: fields.whole("arc", 0..=200, 0),
        }
    }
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
    pub(super) fn read(mut fields: Fields, catalogue: &Catalogue, owner: &mut Kind) -> Self {
        let stats = &mut owner.stats;
        stats.damage = fields.whole("damage", 0..=100_000, 10);
        stats.range = length(fields.decimal("range", 0..=128, 600));
        stats.reload = ticks(fields.decimal("reload", 0..=600, 1000));
        let missile = |fields: &mut Fields| Missile {
            speed: length(fields.decimal("speed", 1..=400, 60_000)) / TICKS_PER_SECOND,
            spread: fields.whole("spread", 0..=100, 0),
            blast: length(fields.decimal("blast", 0..=16, 0)),
        };
        let against = |(name, percent): (&str, Value)| {
            let share = percent.whole(0..=2000);
            Some((catalogue.family(percent, name)?, share))
        };
        let mut missile_fields = fields.get("missile").map(Value::fields);
        let missile = missile_fields.as_mut().map(missile);
        let reaches_the_air = owner.layer == Layer::Air || missile.is_some_and(|missile| missile.blast == 0);
        let usual_hits = if reaches_the_air { Layers::ALL } else { Layers::BELOW_THE_AIR };
        Self {
            windup: ticks(fields.decimal("windup", 0..=60, 300)).max(1),
            missile,
            missile_look: missile_fields.as_mut().map(|it| MissileLook::read(it, owner, catalogue)).unwrap_or_default(),
            cost: catalogue.stock(&mut fields, "cost"),
            hits: fields.get("hits").map_or(usual_hits, Layers::read),
            shot_effect: catalogue.effect(fields.get("shot_effect")),
            hit_effect: catalogue.effect(fields.get("hit_effect")),
            sound: catalogue.media.sound(fields.get("sound")),
            against: fields.entries("against").into_iter().filter_map(against).collect(),
        }
    }

    pub fn percent_against(&self, kind: KindId) -> i32 {
        self.against.iter().rfind(|(family, _)| family.contains(kind)).map_or(100, |(_, percent)| *percent)
    }
}
