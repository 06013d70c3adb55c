//! Abilities and auras.

use tabor_formats::mods::{Fields, Value};

use super::catalogue::{Catalogue, Definition};
use super::{KindFamily, KindId, Layers, Stats, Stock, length, properties, ticks, title};

const MAX_SPAWNED: i32 = 100;

/// What an ability is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// It happens where its user stands.
    None,
    Place,
    Friend,
    Enemy,
}

/// Whom an ability works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Affects {
    Friends,
    Enemies,
    All,
}

const TARGETS: [(&str, Target); 4] =
    [("None", Target::None), ("Place", Target::Place), ("Friend", Target::Friend), ("Enemy", Target::Enemy)];
const AFFECTED: [(&str, Affects); 3] =
    [("Friends", Affects::Friends), ("Enemies", Affects::Enemies), ("All", Affects::All)];

/// Lengths are in the units of a place, and times in ticks. docs/formats/definitions.md has each field.
#[derive(Debug)]
pub struct Ability {
    pub name: String,
    pub title: String,
    pub description: String,
    pub properties: serde_json::Value,
    pub target: Target,
    pub range: i32,
    pub cost: Stock,
    pub cooldown: i32,
    pub is_automatic: bool,
    pub is_aura: bool,

    pub radius: i32,
    pub affects: Affects,
    pub hits: Layers,
    /// With none, it works on every kind.
    only: Vec<KindFamily>,
    pub damage: i32,
    pub heals: i32,
    pub spawns: Vec<(KindId, i32)>,
    pub adds: Option<Stats>,
    pub lasts: i32,

    pub icon: Option<String>,
    /// A capital letter.
    pub key: Option<char>,
    pub sprite: Option<String>,
    pub effect: Option<usize>,
    pub sound: Option<String>,
}

fn key(value: Value) -> Option<char> {
    let letter = value.text().parse().ok().filter(char::is_ascii_alphabetic);
    value.check(letter, "expected a letter from A to Z").map(|letter| letter.to_ascii_uppercase())
}

impl Ability {
    pub(super) fn read(entry: &Definition, mut fields: Fields, catalogue: &Catalogue) -> Self {
        let target = fields.get("target").and_then(|target| target.one_of(&TARGETS)).unwrap_or(Target::None);
        let damage = fields.whole("damage", 0..=1_000_000, 0);
        let is_hostile = target == Target::Enemy || damage > 0 && target != Target::Friend;
        let affects = fields.get("affects").and_then(|affects| affects.one_of(&AFFECTED));
        let family = |name: Value| catalogue.family(name, &name.try_text_or_fault()?);
        let ability = Self {
            name: entry.name.clone(),
            title: title(&mut fields, &entry.name),
            description: fields.text("description", ""),
            properties: properties(&mut fields),
            target,
            range: length(fields.decimal("range", 0..=128, 8000)),
            cost: catalogue.stock(&mut fields, "cost"),
            cooldown: ticks(fields.decimal("cooldown", 0..=3600, 1000)).max(1),
            is_automatic: fields.flag("automatic"),
            is_aura: fields.flag("aura"),
            radius: length(fields.decimal("radius", 0..=32, 0)),
            affects: affects.unwrap_or(if is_hostile { Affects::Enemies } else { Affects::Friends }),
            hits: fields.get("hits").map_or(Layers::ALL, Layers::read),
            only: fields.list("only").into_iter().filter_map(family).collect(),
            damage,
            heals: fields.whole("heals", 0..=1_000_000, 0),
            spawns: catalogue.counts(fields.entries("spawns"), None, MAX_SPAWNED),
            adds: fields.get("adds").map(Value::fields).map(Stats::read_changes),
            lasts: ticks(fields.decimal("lasts", 0..=3600, 10_000)).max(1),
            icon: catalogue.media.sprite(fields.get("icon")),
            key: fields.get("key").and_then(key),
            sprite: catalogue.media.sprite(fields.get("sprite")),
            effect: catalogue.effect(fields.get("effect")),
            sound: catalogue.media.sound(fields.get("sound")),
        };
        if ability.is_aura {
            let unused =
                ["target", "range", "cost", "cooldown", "automatic", "spawns", "lasts", "key", "effect", "sound"];
            for field in unused.into_iter().filter_map(|name| fields.get(name)) {
                field.fault("an aura is always on, so leave this out");
            }
        }
        let works_on_units = ability.damage > 0 || ability.heals > 0 || ability.adds.is_some();
        if target == Target::Place && works_on_units && ability.radius == 0 {
            fields.whole.fault("it is aimed at a place, so it needs a `radius` to work on anyone");
        }
        ability
    }

    /// Whether it can work on one of this kind, whoever's that is.
    #[inline]
    pub fn suits(&self, kind: KindId) -> bool {
        self.only.is_empty() || self.only.iter().any(|family| family.contains(kind))
    }

    /// Whether the peace forbids it.
    pub fn is_hostile(&self) -> bool {
        self.affects != Affects::Friends || self.target == Target::Enemy
    }
}
