//! Units and buildings.

use tabor_formats::diagnostic::unknown;
use tabor_formats::library::Library;
use tabor_formats::map::{Bridge, Cell};
use tabor_formats::mods::{Fields, Value};

use super::catalogue::{Catalogue, Definition};
use super::{
    Animations, KindId, KindSounds, Layer, Movement, Pose, Stats, Stock, Weapon, length, properties, ticks, title,
};
use crate::state::TICKS_PER_SECOND;

const MAX_ABILITIES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Solid,
    /// It can be walked over.
    Flat,
    /// It is built in lines, and attacked only by order.
    Wall,
    Gate,
    /// It is built in lines over water, and walked over once it stands.
    Bridge,
    /// It cannot be harmed, and a mine is built on it.
    Deposit,
    Mine,
    /// It is built by the water.
    Dock,
}

const FORMS: [(&str, Form); 8] = [
    ("Solid", Form::Solid),
    ("Flat", Form::Flat),
    ("Wall", Form::Wall),
    ("Gate", Form::Gate),
    ("Bridge", Form::Bridge),
    ("Deposit", Form::Deposit),
    ("Mine", Form::Mine),
    ("Dock", Form::Dock),
];

impl Form {
    pub fn is_line(self) -> bool {
        matches!(self, Self::Wall | Self::Gate | Self::Bridge)
    }

    /// Whether units walk over it, so that it is drawn beneath them.
    pub fn is_flat(self) -> bool {
        matches!(self, Self::Flat | Self::Bridge)
    }

    /// The cells that a drag between two builds on.
    pub fn cells_between(self, from: Cell, to: Cell) -> Box<dyn Iterator<Item = Cell>> {
        match self {
            Self::Bridge => Box::new(Bridge::new(from, to).cells()),
            Self::Wall | Self::Gate => Box::new(from.line_to(to)),
            _ => Box::new(std::iter::once(from)),
        }
    }
}

/// What a unit gains while it stands its ground in a formation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SteadyBonus {
    pub damage_percent: i32,
    pub armour: i32,
}

/// Of a unit that sees only what it faces.
#[derive(Clone, Copy, Debug)]
pub struct Perception {
    /// From straight ahead to the edge of its field of view, in the units of an angle.
    pub half_view: i32,
    /// How far off it hears steps.
    pub hearing: i32,
}

/// Lengths are in the units of a place, and times in ticks. docs/formats/definitions.md has each field.
#[derive(Debug, Default)]
pub struct Kind {
    pub stats: Stats,
    pub weapon: Option<Weapon>,
    pub is_building: bool,
    pub capturable: bool,
    pub radius: i32,
    /// Its place in the rules' movers.
    pub mover: usize,
    pub layer: Layer,
    pub form: Form,
    pub name: String,
    /// Its own name, and those of all that it inherits from.
    pub lineage: Vec<String>,
    pub title: String,
    pub description: String,
    pub properties: serde_json::Value,
    pub sprite: String,
    pub sight: i32,
    pub cost: Stock,
    pub time: i32,
    pub needs: Vec<KindId>,
    /// Places in the rules' abilities.
    pub abilities: Vec<usize>,
    /// Thousandths of each resource that it uses up in a second, and that it brings.
    pub upkeep: Stock,
    pub income: Stock,

    pub icon: Option<String>,
    pub death_effect: Option<usize>,
    pub sounds: KindSounds,
    pub animations: Animations,
    /// How high a flyer shows.
    pub altitude: i32,

    pub population: i32,
    pub steady: SteadyBonus,
    pub senses: Option<Perception>,

    pub size: [u32; 2],
    pub room: i32,
    pub trains: Vec<KindId>,
    pub researches: Vec<usize>,
    pub stores: Vec<usize>,
    pub yields: Option<usize>,
    pub workers: i32,
}

impl Kind {
    pub(super) fn read(
        entry: &Definition,
        mut fields: Fields,
        catalogue: &Catalogue,
        library: Option<&Library>,
        movers: &mut Vec<Movement>,
    ) -> Self {
        let stats = Stats {
            health: fields.whole("health", 1..=1_000_000, 100),
            armour: fields.whole("armour", 0..=10_000, 0),
            ..Stats::default()
        };
        let mut kind = Self {
            stats,
            is_building: entry.folder == "buildings",
            capturable: fields.flag("capturable"),
            name: entry.name.clone(),
            lineage: entry.lineage.clone(),
            title: title(&mut fields, &entry.name),
            description: fields.text("description", ""),
            properties: properties(&mut fields),
            sprite: fields.text("sprite", &entry.name),
            sight: length(fields.decimal("sight", 0..=128, 30_000)),
            cost: catalogue.stock(&mut fields, "cost"),
            upkeep: catalogue.rates(&mut fields, "upkeep"),
            income: catalogue.rates(&mut fields, "income"),
            abilities: catalogue.abilities_in(fields.list("abilities")),
            icon: catalogue.media.sprite(fields.get("icon")),
            death_effect: catalogue.effect(fields.get("death_effect")),
            time: ticks(fields.decimal("time", 0..=3600, 10_000)).max(1),
            needs: catalogue.kinds_in(fields.list("needs"), "buildings"),
            ..Self::default()
        };
        if kind.is_building {
            kind.read_building(&mut fields, catalogue)
        } else {
            kind.read_unit(&mut fields, catalogue, movers)
        }
        kind.weapon = fields.get("weapon").map(|weapon| Weapon::read(weapon.fields(), catalogue, &mut kind));
        if let Some(sounds) = fields.get("sounds") {
            kind.sounds = KindSounds::read(sounds.fields(), &kind.sprite, catalogue);
        }
        if let Some(list) = fields.get("abilities").filter(|_| kind.abilities.len() > MAX_ABILITIES) {
            list.fault(format!("there are more than the limit of {MAX_ABILITIES}"));
        }
        if let Some(library) = library {
            kind.check_sprite(fields.get("sprite").unwrap_or(fields.whole), library);
        }
        kind
    }

    fn read_unit(&mut self, fields: &mut Fields, catalogue: &Catalogue, movers: &mut Vec<Movement>) {
        self.stats.speed = (length(fields.decimal("speed", 0..=20, 3000)) / TICKS_PER_SECOND).max(1);
        self.stats.carries = fields.whole("carries", 0..=10_000, 0);
        self.radius = length(fields.decimal("radius", 0..=8, 550));
        if let Some(eats) = fields.get("eats")
            && let Some(food) = eats.check(catalogue.eaten, "no resource has `eaten: true`, so use `upkeep`")
        {
            self.upkeep[food] += eats.decimal(0..=100);
        }
        self.animations = Animations::read(fields);
        self.population = fields.whole("population", 0..=100, 1);
        if let Some(mut steady) = fields.get("steady").map(Value::fields) {
            self.steady = SteadyBonus {
                damage_percent: steady.whole("damage", 0..=1000, 0),
                armour: steady.whole("armour", 0..=10_000, 0),
            };
        }
        self.senses = fields.get("senses").map(Value::fields).map(|mut senses| Perception {
            half_view: senses.whole("view", 1..=360, 120) * 128 / 360,
            hearing: length(senses.decimal("hearing", 0..=64, 15_000)),
        });
        self.mover = Movement::read(fields, movers);
        self.layer = movers[self.mover].layer;
        let altitude = length(fields.decimal("altitude", 0..=32, 3000));
        self.altitude = if self.flies() { altitude } else { 0 };
    }

    fn read_building(&mut self, fields: &mut Fields, catalogue: &Catalogue) {
        self.form = fields.get("form").and_then(|form| form.one_of(&FORMS)).unwrap_or(Form::Solid);
        self.size = fields.get("size").map_or([1; 2], |size| size.pair(1..=32)).map(|side| side as u32);
        if self.form.is_line()
            && self.size != [1; 2]
            && let Some(size) = fields.get("size")
        {
            size.fault("a wall, a gate or a bridge is one cell, so leave this out");
        }
        self.room = fields.whole("room", 0..=1000, 0);
        self.trains = catalogue.kinds_in(fields.list("trains"), "units");
        self.researches = catalogue.upgrades_in(fields.list("researches"));
        let resource = |name: Value| catalogue.resource(name, &name.word());
        self.stores = fields.list("stores").into_iter().filter_map(resource).collect();
        self.yields =
            if self.form == Form::Deposit { fields.need("yields") } else { fields.get("yields") }.and_then(resource);
        self.workers = fields.whole("workers", 1..=1000, 5);
    }

    pub fn sort(&self) -> &'static str {
        if self.is_building { "building" } else { "unit" }
    }

    #[inline]
    pub fn flies(&self) -> bool {
        self.layer == Layer::Air
    }

    /// The animations that its sprite must have: those that are named for what it does.
    pub fn needed_animations(&self) -> Vec<&str> {
        let poses = [
            (Pose::Stand, true),
            (Pose::Walk, self.layer != Layer::Water),
            (Pose::Attack, self.weapon.is_some() || self.stats.carries > 0),
            (Pose::Die, true),
            (Pose::Cast, !self.abilities.is_empty()),
        ];
        poses.into_iter().filter(|(_, does)| *does).filter_map(|(pose, _)| self.animations.named(pose)).collect()
    }

    fn check_sprite(&self, at: Value, library: &Library) {
        let name = self.sprite.split('/').next().filter(|_| self.is_building).unwrap_or(&self.sprite);
        if library.broken.contains(name) {
            return;
        }
        let Some(number) = library.number(name) else {
            let unknown = unknown("sprite", name, &library.names().collect::<Vec<_>>());
            let nearest = unknown.help.clone().unwrap_or_default();
            return at.fault(
                unknown.with_help(format!("{nearest} (there is no sprites/{name}.tsp, and no folder art/{name})")),
            );
        };
        if self.is_building && library.looks(&self.sprite).is_none() {
            at.fault(format!("the sprite `{name}` has no animation or frame for `{}`", self.sprite));
        }
        for missing in self.needed_animations().into_iter().filter(|it| library.animation(number, it).is_none()) {
            at.fault(format!("the sprite `{name}` has no animation `{missing}`"));
        }
    }

    /// Whether it captures, and keeps its own side's workers and buildings from capture.
    #[inline]
    pub fn guards(&self) -> bool {
        self.weapon.is_some() && !self.capturable && !self.flies()
    }
}
