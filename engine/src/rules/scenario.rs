//! Scenarios: a map, who plays on it, and what they begin with.

use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::map::{Cell, MAX_SIDE};
use tabor_formats::mods::{Fields, Files, Value};
use tabor_zonegen::Landscape;

use super::catalogue::{Catalogue, Definition};
use super::mission::Mission;
use super::{KindId, ScenarioSounds, Stock, properties, ticks, title};
use crate::Angle;
use crate::state::{MAX_PLAYERS, PlayerId, Shape};

const DAY: i32 = 24 * 3600;
const FORMATIONS: [(&str, Shape); 4] =
    [("Loose", Shape::LOOSE), ("Line", Shape::LINE), ("Column", Shape::COLUMN), ("Square", Shape::SQUARE)];
/// In place of a bot's name: a person plays, or nobody does.
pub const NO_BOT: &str = "none";

/// Modules in folders under `ai` are only there to be imported.
pub fn bot_names(files: &Files) -> impl Iterator<Item = &str> {
    files.names("ai", ".js").filter(|name| !name.contains('/'))
}

/// The module of the bot of this name.
pub fn bot_path(name: &str, files: &Files) -> Result<String, Diagnostic> {
    let path = Files::key(&format!("ai/{name}.js"));
    let known = || bot_names(files).collect::<Vec<_>>();
    if files.get(&path).is_some() { Ok(path) } else { Err(unknown("bot", name, &known())) }
}

fn bot(name: Value, files: &Files) -> Option<String> {
    bot_path(&name.text(), files).map(|_| name.text()).map_err(|cause| name.fault(cause)).ok()
}

#[derive(Clone, Debug)]
pub enum ScenarioMap {
    /// A map's path in the mods.
    File(String),
    Generated(Landscape),
}

#[derive(Clone, Debug)]
pub struct Side {
    pub nation: usize,
    pub team: i32,
    pub stock: Stock,
    /// Who plays it when no person does.
    pub bot: Option<String>,
}

/// Times are in ticks.
#[derive(Debug)]
pub struct Army {
    pub player: PlayerId,
    pub units: Vec<(KindId, i32)>,
    /// The middle of its front, and the way that it faces: or else before its start, and towards the enemy's.
    pub at: Option<Cell>,
    pub facing: Option<Angle>,
    pub formation: Shape,
    /// The most in one formation.
    pub company: i32,
    pub hunts: bool,
    pub after: i32,
    pub every: Option<i32>,
    /// Per cent more each time.
    pub grows: i32,
    /// Buildings without which it does not come.
    pub needs: Vec<KindId>,
}

/// Times are in ticks.
#[derive(Debug)]
pub struct TimedWall {
    pub kind: KindId,
    pub from: Cell,
    pub to: Cell,
    pub after: i32,
    pub stands: i32,
    pub every: Option<i32>,
}

#[derive(Debug)]
pub struct Scenario {
    pub name: String,
    pub title: String,
    pub description: String,
    pub properties: serde_json::Value,
    pub ground: ScenarioMap,
    pub sides: Vec<Side>,
    /// Each player gets what their nation starts with, and these deposits near it.
    pub settles: bool,
    pub deposits: Vec<KindId>,
    pub armies: Vec<Army>,
    pub walls: Vec<TimedWall>,
    pub mission: Mission,
    /// Paths in the mods.
    pub scripts: Vec<String>,
    /// Those that can play it.
    pub bots: Vec<String>,
    pub has_fog: bool,
    /// Players know the ground from the start.
    pub is_explored: bool,
    pub sounds: ScenarioSounds,
    pub ends_by_conquest: bool,
    /// In ticks.
    pub peace: i32,
    pub time_limit: Option<i32>,
    pub run_for: i32,
}

pub(super) fn time(value: Value) -> i32 {
    ticks(value.decimal(0..=DAY))
}

fn cell(value: Value) -> Cell {
    let [x, y] = value.pair(0..=MAX_SIDE as i32 - 1);
    Cell::new(x as u32, y as u32)
}

fn ground(map: Value, players: usize, files: &Files) -> ScenarioMap {
    if let Some(name) = map.try_text() {
        let path = format!("maps/{name}.map.ron");
        map.check(files.get(&path), files.missing(&path));
        return ScenarioMap::File(path);
    }
    let mut fields = map.fields();
    let mut landscape = Landscape::default();
    let [width, height] = fields.get("size").map_or([1024; 2], |size| size.pair(16..=MAX_SIDE as i32));
    landscape.width = width as u32;
    landscape.height = height as u32;
    landscape.players = players as u32;
    landscape.seed = fields.whole("seed", 0..=i32::MAX, 1) as u64;
    ScenarioMap::Generated(landscape)
}

impl Army {
    fn read(mut fields: Fields, players: usize, catalogue: &Catalogue) -> Self {
        let formation = fields.get("formation").and_then(|it| it.one_of(&FORMATIONS));
        Self {
            player: PlayerId(fields.whole("player", 1..=players.max(1) as i32, 1)),
            units: catalogue.counts(fields.entries("units"), Some("units"), 250_000),
            at: fields.get("at").map(cell),
            facing: fields.get("facing").map(|degrees| Angle::from_degrees(degrees.whole(0..=360))),
            formation: formation.unwrap_or(Shape::LINE),
            company: fields.whole("company", 1..=400, 100),
            hunts: fields.flag("hunts"),
            after: fields.get("after").map_or(0, time),
            every: fields.get("every").map(|every| time(every).max(1)),
            grows: fields.whole("grows", 0..=1000, 0),
            needs: catalogue.kinds_in(fields.list("needs"), "buildings"),
        }
    }
}

impl TimedWall {
    fn read(mut fields: Fields, catalogue: &Catalogue) -> Self {
        let kind = fields.need("kind").and_then(|kind| catalogue.kind(kind, &kind.text(), Some("buildings")));
        Self {
            kind: kind.unwrap_or_default(),
            from: fields.need("from").map(cell).unwrap_or_default(),
            to: fields.need("to").map(cell).unwrap_or_default(),
            after: fields.get("after").map_or(0, time),
            stands: fields.get("stands").map_or(i32::MAX, |stands| time(stands).max(1)),
            every: fields.get("every").map(|every| time(every).max(1)),
        }
    }
}

impl Scenario {
    /// The name of its map in the mods, unless the map is generated.
    pub fn map_name(&self) -> Option<&str> {
        match &self.ground {
            ScenarioMap::File(path) => path.strip_prefix("maps/")?.strip_suffix(".map.ron"),
            ScenarioMap::Generated(_) => None,
        }
    }

    pub(super) fn read(entry: &Definition, mut fields: Fields, catalogue: &Catalogue, files: &Files) -> Self {
        let usual_stock = catalogue.stock(&mut fields, "stock");
        let side = |(player, number): (Value, i32)| {
            let mut fields = player.fields();
            Side {
                nation: fields.need("nation").and_then(|it| it.choice("nation", &catalogue.nations)).unwrap_or(0),
                team: fields.whole("team", 1..=MAX_PLAYERS as i32, number),
                stock: if fields.get("stock").is_some() { catalogue.stock(&mut fields, "stock") } else { usual_stock },
                bot: fields.get("bot").and_then(|name| bot(name, files)),
            }
        };
        let sides: Vec<Side> = fields.list("players").into_iter().zip(1..).map(side).collect();
        if !(1..=MAX_PLAYERS).contains(&sides.len()) {
            fields.get("players").unwrap_or(fields.whole).fault(format!("there must be 1 to {MAX_PLAYERS} players"));
        }
        let by_conquest =
            fields.get("victory").and_then(|victory| victory.one_of(&[("Conquest", true), ("Script", false)]));
        let armies =
            fields.entries("armies").into_iter().map(|(_, army)| Army::read(army.fields(), sides.len(), catalogue));
        let mut bots: Vec<String> = fields.list("bots").into_iter().filter_map(|name| bot(name, files)).collect();
        for own in sides.iter().filter_map(|side| side.bot.as_ref()) {
            if !bots.contains(own) {
                bots.push(own.clone());
            }
        }
        let teams: Vec<i32> = sides.iter().map(|side| side.team).collect();
        Self {
            bots,
            mission: Mission::read(&entry.name, &mut fields, &teams, catalogue),
            armies: armies.collect(),
            name: entry.name.clone(),
            title: title(&mut fields, &entry.name),
            description: fields.text("description", ""),
            properties: properties(&mut fields),
            ground: fields.need("map").map_or(ScenarioMap::File(String::new()), |map| ground(map, sides.len(), files)),
            settles: fields.flag("settles"),
            deposits: catalogue.kinds_in(fields.list("deposits"), "buildings"),
            walls: fields
                .entries("walls")
                .into_iter()
                .map(|(_, wall)| TimedWall::read(wall.fields(), catalogue))
                .collect(),
            scripts: fields.list("scripts").into_iter().filter_map(|path| files.script(path)).collect(),
            has_fog: fields.get("fog").is_none_or(Value::flag),
            is_explored: fields.get("explored").is_none_or(Value::flag),
            sounds: fields.get("sounds").map(|it| ScenarioSounds::read(it.fields(), catalogue)).unwrap_or_default(),
            ends_by_conquest: by_conquest.unwrap_or(true),
            peace: fields.get("peace").map_or(0, time),
            time_limit: fields.get("time_limit").map(time),
            run_for: ticks(fields.decimal("run_for", 0..=DAY, 120_000)),
            sides,
        }
    }
}
