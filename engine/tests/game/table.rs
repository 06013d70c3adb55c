//! A game to try things in.

use std::borrow::Cow;
use std::path::Path;

use tabor_engine::state::Row;
use tabor_engine::{Command, Entity, Game, GameEvent, Order, PlayerId, Setup};
use tabor_formats::map::{Cell, Map, Object, Property, Start, Wall};
use tabor_formats::mods::{Files, Mod};

pub const WATER: usize = 5;
pub const FOREST: usize = 6;

/// The sample game, and over it a mod of `texts`.
pub fn files(texts: &[(&str, &str)]) -> Files {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/game");
    let texts = [("mod.ron", r#"(name: "test", version: "1.0.0")"#)].into_iter().chain(texts.iter().copied());
    let texts = texts.collect::<std::collections::BTreeMap<_, _>>().into_iter();
    let own = texts.map(|(name, text)| (name.to_owned(), Cow::<[u8]>::from(text.as_bytes().to_vec()).into()));
    Files::new(vec![Mod::open_folder(&folder).unwrap(), Mod::new("test".as_ref(), own).unwrap()]).unwrap()
}

pub struct Table {
    pub map: Map,
    /// More fields for the scenario.
    pub scenario: &'static str,
}

impl Table {
    pub fn new(width: u32, height: u32) -> Self {
        let [grass, others @ ..] = tabor_zonegen::usual_terrains();
        let mut map = Map::new(width, height, grass).unwrap();
        for terrain in others {
            map.add_terrain(terrain);
        }
        map.starts = vec![Start::new(1, Cell::new(0, 0)), Start::new(2, Cell::new(width - 1, 0))];
        Self { map, scenario: "" }
    }

    /// One on each cell from `at`, eight to a row.
    pub fn spawn(mut self, player: i64, kind: &str, count: u32, (x, y): (u32, u32)) -> Self {
        for place in 0..count {
            let mut object = Object::new(kind, Cell::new(x + place % 8, y + place / 8));
            object.properties.insert("player".into(), Property::Integer(player));
            self.map.objects.push(object);
        }
        self
    }

    pub fn wall(mut self, from: (u32, u32), to: (u32, u32)) -> Self {
        self.map.walls.push(Wall::new(from.into(), to.into()));
        self
    }

    pub fn paint(mut self, terrain: usize, from: (u32, u32), to: (u32, u32)) -> Self {
        let terrain = self.map.terrain_id(terrain).unwrap();
        for cell in Cell::from(from).rectangle_to(to.into()) {
            self.map.set_terrain(cell, terrain);
        }
        self
    }

    pub fn with(self, scenario: &'static str) -> Self {
        Self { scenario, ..self }
    }

    pub fn start(self) -> Game {
        self.start_with(&[])
    }

    /// With more files in its mod.
    pub fn start_with(self, texts: &[(&str, &str)]) -> Game {
        let plenty = r#"{"food": 5000, "wood": 5000, "stone": 5000, "gold": 5000, "iron": 5000, "coal": 5000}"#;
        let usual = format!(r#"(map: "fords", players: [(nation: "crown"), (nation: "steppe")], stock: {plenty})"#);
        let more = format!("({})", self.scenario);
        let files =
            files(&[&[("scenarios/t.ron", &usual[..]), ("scenarios/t.patch.ron", &more)], texts].concat()).into();
        Game::new(Setup { files, scenario: "t".into(), map: Some(self.map), ..Setup::default() }, None).unwrap()
    }
}

pub fn rows(game: &Game, player: i32, kind: &str) -> Vec<Row> {
    game.rows().filter(|&row| game.owner(row).0 == player && game.kind(row).name == kind).collect()
}

pub fn names(game: &Game, player: i32, kind: &str) -> Vec<Entity> {
    rows(game, player, kind).into_iter().map(|row| game.entity_id(row)).collect()
}

/// Takes a tick. Gives the reason if the order is refused.
pub fn try_order(game: &mut Game, player: i32, kind: &str, command: Command) -> Option<String> {
    game.tick(&[Order { player: PlayerId(player), to: names(game, player, kind), command }]);
    game.events
        .iter()
        .find_map(|event| if let GameEvent::Refused(_, cause) = event { Some(cause.to_string()) } else { None })
}

pub fn order(game: &mut Game, player: i32, kind: &str, command: Command) {
    assert_eq!(try_order(game, player, kind, command), None);
}

pub fn go(x: u32, y: u32) -> Command {
    Command::Move { at: Cell::new(x, y), facing: None }
}

pub fn build(kind: &str, at: (u32, u32), to: Option<(u32, u32)>) -> Command {
    Command::Build { kind: kind.into(), at: at.into(), to: to.map(Cell::from) }
}

pub fn wait(game: &mut Game, seconds: u32) {
    for _ in 0..seconds * 25 {
        game.tick(&[]);
    }
}

pub fn cells(game: &Game, player: i32, kind: &str) -> Vec<Cell> {
    rows(game, player, kind).into_iter().map(|row| game.at(row).cell()).collect()
}

pub fn all_near(cells: &[Cell], (x, y): (u32, u32), reach: u32) -> bool {
    !cells.is_empty() && cells.iter().all(|cell| cell.x.abs_diff(x).max(cell.y.abs_diff(y)) <= reach)
}
