//! Starting a game with many walls, and loading a mod with many definitions, at one size and at ten times that.

use std::borrow::Cow;
use std::sync::Arc;

use tabor_benches::{race, sample_game, table};
use tabor_engine::rules::Rules;
use tabor_engine::{Game, Setup};
use tabor_formats::map::{Cell, Map, Wall};
use tabor_formats::mods::{Files, Mod};

const SIDE: u32 = 2048;
const ROUNDS: usize = 3;

fn with_walls(files: &Arc<Files>, walls: usize) -> Setup {
    let [grass, ..] = tabor_zonegen::usual_terrains();
    let mut map = Map::new(SIDE, SIDE, grass).expect("a good size");
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..walls {
        let from = Cell::new(rng.u32(20..SIDE - 20), rng.u32(20..SIDE - 20));
        map.walls.push(Wall::new(from, Cell::new(from.x + rng.u32(..5), from.y + rng.u32(..3))));
    }
    Setup { files: files.clone(), scenario: "skirmish".into(), map: Some(map), ..Setup::default() }
}

fn with_units(units: usize) -> Mod {
    let names: Vec<String> = (0..units).map(|unit| format!("unit{unit}")).collect();
    let mut texts = vec![
        ("mod.ron".to_owned(), r#"(name: "large", version: "1.0.0")"#.to_owned()),
        ("nations/crown.patch.ron".into(), format!("(units: (add: {names:?}))")),
        ("buildings/barracks.patch.ron".into(), format!("(trains: (add: {names:?}))")),
    ];
    for (name, foe) in names.iter().zip(names.iter().rev()) {
        let text = format!(r#"(inherits: "musketeer", sprite: "musketeer", weapon: (against: {{"{foe}": 150}}))"#);
        texts.push((format!("units/{name}.ron"), text));
    }
    for name in names.iter().step_by(10) {
        texts.push((format!("upgrades/{name}.ron"), r#"(improves: ["infantry"], adds: (health: 1))"#.into()));
    }
    let files = texts.into_iter().map(|(path, text)| (path, Cow::<[u8]>::from(text.into_bytes()).into()));
    Mod::new("large".as_ref(), files).expect("it is sound")
}

fn row<T>(job: &str, count: usize, prepare: impl Fn(usize) -> T, work: impl Fn(&T)) -> String {
    let [small, large] = [count, 10 * count].map(prepare);
    let [short, long] = race(ROUNDS, [&mut || work(&small), &mut || work(&large)]);
    format!(
        "{job} | {count} | {:.0} ms | {} | {:.0} ms | **{:.1}x**",
        short * 1e3,
        10 * count,
        long * 1e3,
        long / short
    )
}

fn main() {
    let base = Mod::open_folder(&sample_game()).expect("the samples are sound");
    let files = Arc::new(Files::new(vec![base.clone()]).expect("the samples are sound"));
    let start = |setup: &Setup| drop(Game::new(setup.clone(), None).expect("it starts"));
    let load = |own: &Mod| {
        let files = Files::new(vec![base.clone(), own.clone()]).expect("it is sound");
        Rules::load(&files, Some(&files.sprites().0)).expect("it is sound");
    };
    let rows = [row("walls", 10_000, |walls| with_walls(&files, walls), start), row("units", 400, with_units, load)];
    table("Ten times as much", "job | count | time | count | time | growth", rows);
}
