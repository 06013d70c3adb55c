//! Speeds, cliffs, bridges and chokes, baked zones, and scenarios of paths.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A river from top to bottom, with `fields` added.
fn river(fields: &str) -> String {
    let terrains = r#"[(symbol: '.', name: "grass"), (symbol: '~', name: "river", ground: Water), (symbol: '=', name: "road", speed: 200)]"#;
    let rows: Vec<&str> = (0..90).map(|y| if y == 70 { r#""40=10~40=""# } else { r#""40.10~40.""# }).collect();
    format!("(version: 1, width: 90, height: 90, terrains: {terrains}, {fields} rows: [{}])", rows.join(",\n"))
}

const BRIDGES: &str = "bridges: [(from: (38, 10), to: (51, 10), width: 3), (from: (38, 70), to: (51, 70))],";

#[test]
fn zones_lists_the_chokes_and_the_walks_between_starts() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "m.map.ron",
        river(&format!("{BRIDGES} starts: [(player: 1, at: (0, 70)), (player: 2, at: (89, 70))],")),
    );
    let report = sandbox.json(&["zones", "m.map.ron"]);
    let chokes = report["chokes"].as_array().unwrap().iter().map(|choke| json!([choke["width"], choke["at"][1]]));
    assert_eq!(chokes.collect::<Value>(), json!([[1, 70], [3, 10]]));
    // 79 cells of road at 6 a second, and 10 of bridge at 3.
    assert_eq!(report["start_times"], json!([{ "players": [1, 2], "seconds": 16.5 }]));
    assert_eq!(
        sandbox.json(&["path", "m.map.ron", "--water", "--from", "45,0", "--to", "45,89"])["paths"][0]["found"],
        true
    );
}

#[test]
fn check_warns_of_starts_that_are_unfair_on_foot() {
    let sandbox = Sandbox::new();
    let check = |third: &str| {
        let starts = format!("starts: [(player: 1, at: (2, 20)), (player: 2, at: (2, 60)), (player: 3, at: {third})],");
        sandbox.write("m.map.ron", river(&format!("{BRIDGES} {starts}")));
        sandbox.ok(&["check", "m.map.ron"]).stderr
    };
    assert!(!check("(37, 40)").contains("unfair"));
    assert!(check("(52, 40)").contains("the starts are unfair"));
}

#[test]
fn a_silly_speed_slope_or_bridge_is_an_error_that_says_so() {
    let sandbox = Sandbox::new();
    for speed in ["0", "-5", "1001", "1.5", "99999999999"] {
        sandbox.write("m.map.ron", river("").replace("speed: 200", &format!("speed: {speed}")));
        sandbox.refuses(&["zones", "m.map.ron"], &["m.map.ron:1", "from 1 to 1000 per cent"]);
    }
    sandbox.write("m.map.ron", river("max_slope: 9999, bridges: [(from: (0, 0), to: (90, 0), width: 0)],"));
    sandbox.refuses(&["zones", "m.map.ron"], &["max_slope", "1 to 16 cells wide", "a bridge ends at 90,0"]);
    sandbox.write("m/mod.ron", r#"(name: "m", version: "1.0.0", dependencies: {"base": "1"})"#);
    sandbox.write("m/units/lancer.patch.ron", r#"(terrain_speeds: {"marsh": 0})"#);
    sandbox.refuses(&["check", "m"], &["lancer.patch.ron", "marsh", "1000"]);
}

#[test]
fn speeds_slopes_and_bridges_go_to_tiled_and_back() {
    let sandbox = Sandbox::new();
    sandbox.write("m.map.ron", river(&format!("max_slope: 9, {BRIDGES}")));
    sandbox.ok(&["map", "export", "m.map.ron", "-o", "m.tmx"]);
    sandbox.ok(&["map", "import", "m.tmx", "-o", "back.map.ron"]);
    let [first, back] =
        ["m.map.ron", "back.map.ron"].map(|name| tabor_formats::map::Map::load(sandbox.path(name)).unwrap());
    assert_eq!((&back.bridges, back.max_slope, back.grid()), (&first.bridges, Some(9), first.grid()));
}

#[test]
fn baked_zones_are_loaded_and_go_stale_with_a_speed() {
    let sandbox = Sandbox::new();
    sandbox.write("m.map.ron", river(BRIDGES));
    assert!(sandbox.ok(&["zones", "m.map.ron", "-o", "m.nav"]).stdout.contains("built in"));
    assert!(sandbox.ok(&["zones", "m.map.ron", "--nav", "m.nav"]).stdout.contains("loaded in"));
    let query = ["path", "m.map.ron", "--from", "3,50", "--to", "88,50", "--wall", "20,60,20,75"];
    assert_eq!(sandbox.json(&query)["paths"], sandbox.json(&[&query[..], &["--nav", "m.nav"]].concat())["paths"]);

    sandbox.write("m.map.ron", river(BRIDGES).replace("speed: 200", "speed: 150"));
    sandbox.refuses(&["zones", "m.map.ron", "--nav", "m.nav"], &["has changed"]);

    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/formats/tests/fixtures");
    let with_nav = |nav: &str| {
        sandbox.ok(&["zones", &format!("{fixtures}/map-v1.map.ron"), "--nav", &format!("{fixtures}/{nav}")])
    };
    assert!(with_nav("nav-v1.nav").stdout.contains("built in"));
    assert!(with_nav("nav-v1-tables.nav").stdout.contains("loaded in"));
}

#[test]
fn a_dynamic_scenario_needs_no_map_and_a_plain_one_needs_its_own() {
    let sandbox = Sandbox::new();
    let patches =
        "type patch\npatches 2\npatch 0\nheight 3\nwidth 1\nmap\n@\n@\n@\npatch 1\nheight 1\nwidth 1\nmap\n.\n";
    sandbox.write("Mes Murs.patch", patches.replace('\n', "\r\n"));
    let head = "version 2\nheight 3\nwidth 5\ncost 1 octile\npatch mes murs.patch\ncommands\n";
    sandbox.write("d.scen", format!("{head}Q 0 0 0 4 0 4\nP 1 0 2 0\nQ 1 0 0 4 0 0\nP 2 1 2 2\nQ 2 0 0 4 0 7\n"));
    let paths = sandbox.json(&["path", "--scen", "d.scen"])["paths"].clone();
    assert_eq!([&paths[0]["points"], &paths[1]["nearest"]], [&json!([[0, 0], [4, 0]]), &json!([1, 0])]);
    assert!(paths[2]["points"].as_array().unwrap().contains(&json!([3, 2])));

    sandbox.write("bad.scen", format!("{head}P 1 7 0 0\nP 1 0 2 1\nQ 0 5 0 0 0 1\n"));
    sandbox
        .refuses(&["path", "--scen", "bad.scen"], &["bad.scen:7", "no patch 7", "off the grid", "5,0 is not a cell"]);

    sandbox.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
    sandbox.write("a.scen", "version 1\n0\ta.map\t6\t4\t0\t0\t2\t0\t2\n");
    sandbox.refuses(&["path", "a.map", "--scen", "a.scen"], &["a.scen:2", "6x4", "3x2"]);
    sandbox.refuses(&["path", "a.map", "--scen", "d.scen"], &["5x3", "3x2"]);
    sandbox.refuses(&["path", "--scen", "a.scen"], &["needs a map"]);
}

#[test]
fn check_finds_a_misspelt_terrain_in_a_units_speeds() {
    let sandbox = Sandbox::new();
    sandbox.write("m/mod.ron", r#"(name: "m", version: "1.0.0", dependencies: {"base": "1"})"#);
    sandbox.write("m/units/mule.ron", r#"(sprite: "peasant", terrain_speeds: {"marhs": 20, "heath": 80})"#);
    let warnings = sandbox.ok(&["check", "m"]).stderr;
    assert!(warnings.contains("did you mean `marsh`?") && !warnings.contains("heath"), "{warnings}");
}
