//! Folders of source files with any number of one thing. Each is a mod with one map and one scenario.

use std::path::Path;

use tabor_benches::sample_game;
use tempfile::TempDir;

const SIDE: usize = 512;

fn write(folder: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(path);
    std::fs::create_dir_all(path.parent().expect("it is in the folder")).expect("the folder can be written");
    std::fs::write(path, bytes).expect("the folder can be written");
}

fn repeated(count: usize, text: impl FnMut(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// The map has a stream in every twelve columns.
fn mission(map_fields: &str, scenario_fields: &str) -> TempDir {
    let folder = tempfile::tempdir().expect("a folder");
    let terrains = r#"[(symbol: '.', name: "grass"), (symbol: '~', name: "stream", ground: Shallows)]"#;
    let rows = format!("\"{}8.\",", "8.4~".repeat(42)).repeat(SIDE);
    let starts = "[(player: 1, at: (3, 3)), (player: 2, at: (508, 508))]";
    let map = format!(
        "(version: 1, width: {SIDE}, height: {SIDE}, terrains: {terrains}, starts: {starts}, rows: [{rows}], {map_fields})"
    );
    let players = r#"[(nation: "crown"), (nation: "crown")]"#;
    write(folder.path(), "mod.ron", r#"(name: "large", version: "1.0.0")"#);
    write(folder.path(), "maps/a.map.ron", map);
    write(
        folder.path(),
        "scenarios/a.ron",
        format!(r#"(map: "a", players: {players}, settles: true, {scenario_fields})"#),
    );
    folder
}

/// With a region for every four.
pub fn triggers(count: usize) -> TempDir {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cell = || format!("({}, {})", rng.usize(..SIDE), rng.usize(..SIDE));
    let regions = repeated(count / 4, |number| format!(r#"(name: "r{number}", from: {}, to: {}),"#, cell(), cell()));
    let triggers = repeated(count, |number| {
        let when = format!(r#"All([Enters(region: "r{}"), Fired("t{}")])"#, number / 4, number / 2);
        format!(r#""t{number}": (when: {when}, then: [Say("{number}"), Win(team: 1)]),"#)
    });
    mission(&format!("regions: [{regions}]"), &format!("triggers: {{{triggers}}}"))
}

pub fn placed_units(count: usize) -> TempDir {
    let units = repeated(count, |number| {
        let at = (20 + number % 200 * 2, 20 + number / 200 * 2);
        format!(r#"(kind: "pikeman", at: {at:?}, properties: {{"player": 1, "formation": "line"}}),"#)
    });
    mission(&format!("objects: [{units}]"), "")
}

pub fn bridges(count: usize) -> TempDir {
    let bridges = repeated(count, |number| {
        let x = 7 + number % 40 * 12;
        let y = 20 + number / 40 * 8;
        format!("(from: ({x}, {y}), to: ({}, {y})),", x + 5)
    });
    mission(&format!("bridges: [{bridges}]"), "")
}

/// Each with an effect, and a unit that has it.
pub fn abilities(count: usize) -> TempDir {
    let folder = mission("", "");
    for number in 0..count {
        let unit = format!(r#"(inherits: "pikeman", sprite: "pikeman", abilities: ["a{number}"])"#);
        write(folder.path(), &format!("units/u{number}.ron"), unit);
        write(folder.path(), &format!("abilities/a{number}.ron"), format!(r#"(heals: 1, effect: "e{number}")"#));
        write(folder.path(), &format!("effects/e{number}.ron"), "(time: 1)");
    }
    folder
}

/// In two languages.
pub fn messages(count: usize) -> TempDir {
    let folder = mission("", "");
    for path in ["languages/en.ftl", "languages/fr.ftl"] {
        write(folder.path(), path, repeated(count, |number| format!("m{number} = {{ $count }} of {number}\n")));
    }
    folder
}

pub fn sounds(count: usize) -> TempDir {
    let folder = mission("", r#"sounds: (ambience: "many")"#);
    let sound = std::fs::read(sample_game().join("../fantasy/sounds/roar.wav")).expect("the samples are there");
    for number in 0..count {
        write(folder.path(), &format!("sounds/many/{number}.wav"), &sound);
    }
    folder
}

/// With `maps/tiles.tmx`, of random tiles. One tile in forty has a collision shape, and so has each object.
pub fn tiled(side: usize, layers: usize, objects: usize) -> TempDir {
    let folder = mission("", "");
    let image = std::fs::read(sample_game().join("../tiled/meadow.png")).expect("the samples are there");
    write(folder.path(), "maps/meadow.png", image);
    let mut rng = fastrand::Rng::with_seed(1);
    let size = format!(r#"width="{side}" height="{side}""#);
    let layers = repeated(layers, |number| {
        let tiles: Vec<String> = (0..side * side).map(|_| rng.u32(1..=40).to_string()).collect();
        format!(r#"<layer name="l{number}" {size}><data encoding="csv">{}</data></layer>"#, tiles.join(","))
    });
    let objects = repeated(objects, |number| {
        let [x, y] = [(); 2].map(|()| rng.usize(32..side * 32 - 32));
        format!(r#"<object id="{}" gid="4" x="{x}" y="{y}" width="32" height="32"/>"#, number + 1)
    });
    let tileset = r#"<tileset firstgid="1" name="meadow" tilewidth="32" tileheight="32"><image source="meadow.png"/>
        <tile id="3"><objectgroup><object width="30" height="30"><ellipse/></object></objectgroup></tile></tileset>"#;
    let content = format!(r#"{tileset}{layers}<objectgroup name="o">{objects}</objectgroup>"#);
    let map = format!(r#"<map orientation="orthogonal" {size} tilewidth="32" tileheight="32">{content}</map>"#);
    write(folder.path(), "maps/tiles.tmx", map);
    folder
}
