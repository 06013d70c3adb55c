//! Jobs at one size and at ten times that.

mod sources;

use std::borrow::Cow;
use std::sync::Arc;

use tabor_benches::{race, sample_game, table};
use tabor_engine::rules::Rules;
use tabor_engine::{Game, Setup};
use tabor_formats::map::{Cell, Map, Wall};
use tabor_formats::mods::{Files, Mod};
use tabor_modkit::{Folders, ModKit};
use tempfile::TempDir;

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
    let home = tempfile::tempdir().expect("a folder");
    let kit = ModKit { base: base.clone(), samples: Vec::new(), folders: Folders::all_in(home.path().into()) };
    let check_and_start = |folder: &TempDir| {
        let diagnostics = tabor_modkit::check(&kit, folder.path(), &[], &());
        assert!(!diagnostics.has_errors(), "{diagnostics:?}");
        let own = Mod::open_folder(folder.path()).expect("it is sound");
        let files = Files::new(vec![base.clone(), own]).expect("it is sound").into();
        start(&Setup { files, scenario: "a".into(), ..Setup::default() });
    };
    let open_draw_and_export = |folder: &TempDir| {
        let path = folder.path().join("maps/tiles.tmx");
        let (map, _) = tabor_maps::open_map(&path, None).expect("it is sound");
        let (library, _) = tabor_maps::with_art_of(&map, &path, &Default::default());
        tabor_maps::render(&map, &library, Some(2)).expect("it is small");
        tabor_maps::export(&map, &path, &library, &path.with_file_name("out.tmx")).expect("it is sound");
    };
    let rows = [
        row("walls", 10_000, |walls| with_walls(&files, walls), start),
        row("units", 400, with_units, load),
        row("triggers", 200, sources::triggers, check_and_start),
        row("placed units", 2000, sources::placed_units, check_and_start),
        row("bridges", 200, sources::bridges, check_and_start),
        row("abilities", 200, sources::abilities, check_and_start),
        row("messages", 3000, sources::messages, check_and_start),
        row("sounds", 200, sources::sounds, check_and_start),
        row("tiles in each of 3 layers", 65_536, |tiles| sources::tiled(tiles.isqrt(), 3, 0), open_draw_and_export),
        row("layers of 64x64", 20, |layers| sources::tiled(64, layers, 0), open_draw_and_export),
        row("tile objects", 3000, |objects| sources::tiled(256, 1, objects), open_draw_and_export),
    ];
    table("Ten times as much", "job | count | time | count | time | growth", rows);
}
