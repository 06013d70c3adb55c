use serde_json::{Value, json};
use tabor_formats::map::{Cell, Map, Medium, read_scenario};

use crate::sandbox::{Sandbox, corpus};

/// 40x20, open but for a wall down the middle with a gap at the bottom, and a pond.
fn with_map() -> Sandbox {
    let sandbox = Sandbox::new();
    let symbol = |x, y| {
        if x == 20 && y < 18 {
            '@'
        } else if x > 34 && y > 14 {
            'W'
        } else {
            '.'
        }
    };
    let rows: String = (0..20).flat_map(|y| (0..40).map(move |x| symbol(x, y)).chain(['\n'])).collect();
    sandbox.write("the yard.MAP", format!("type octile\nheight 20\nwidth 40\nmap\n{rows}"));
    sandbox
}

const MAP: &str = "the yard.MAP";
const ACROSS: &[&str] = &["path", MAP, "--from", "2,2", "--to", "30,2"];

#[test]
fn a_path_goes_round_and_a_wall_in_the_gap_stops_it() {
    let sandbox = with_map();
    let path = &sandbox.json(ACROSS)["paths"][0];
    let points = path["points"].as_array().unwrap();
    assert_eq!((&path["found"], &points[0], points.last().unwrap()), (&json!(true), &json!([2, 2]), &json!([30, 2])));
    assert!(points.iter().any(|point| point[1].as_u64() >= Some(18)));
    let walled = [ACROSS, &["--wall", "20,19,20,18"]].concat();
    assert_eq!(sandbox.json(&walled)["paths"], json!([{ "found": false, "points": [], "nearest": [19, 2] }]));
    assert!(sandbox.ok(&walled).stdout.contains("the goal is cut off; the nearest reachable cell is 19,2"));
    assert_eq!(sandbox.json(&[ACROSS, &["--unit-width", "3"]].concat())["paths"][0]["found"], false);
}

#[test]
fn a_scenario_is_answered_in_order_and_blocked_ends_are_not_found() {
    let sandbox = with_map();
    let queries = ["1 1 1 1", "20 0 1 1", "1 1 36 16", "36 16 39 19"]
        .map(|ends| format!("0\tthe yard.map\t40\t20\t{ends}\t0\r\n"));
    sandbox.write("q.scen", format!("\u{feff}version 1\r\n{}", queries.concat()));
    let found = |flags: &[&str]| {
        let answer = sandbox.json(&[&["path", MAP, "--scen", "q.scen"], flags].concat());
        answer["paths"].as_array().unwrap().iter().map(|path| path["found"].clone()).collect::<Value>()
    };
    assert_eq!(found(&[]), json!([true, false, false, false]));
    assert_eq!(found(&["--water"]), json!([false, false, false, true]));
    sandbox.write("q.scen", "");
    sandbox.refuses(&["path", MAP, "--scen", "q.scen"], &["q.scen: the file is empty"]);
    sandbox.write("q.scen", "version 1\n0 m 40 20 1 1 40 1 3\n0 m 40 20\n");
    sandbox.refuses(&["path", MAP, "--scen", "q.scen"], &["q.scen:2: 40,1 is not a cell", "q.scen:3: expected"]);
}

#[test]
fn a_point_off_the_map_is_named() {
    with_map().refuses(
        &["path", MAP, "--from", "40,0", "--to", "1,1", "--wall", "0,0,3,20"],
        &["--from 40,0", "--wall 3,20", "39,19"],
    );
    assert_eq!(with_map().run(&["path", MAP, "--from", "1", "--to", "1,1"]).code, Some(2));
}

#[test]
fn zones_repaired_for_a_wall_bake_to_the_same_bytes_as_a_map_with_that_wall() {
    let sandbox = with_map();
    let summary = sandbox.json(&["zones", MAP, "--wall", "3,5,15,5", "--wall", "3,5,3,5", "-o", "repaired.nav"]);
    assert_eq!((&summary["width"], summary["repair_ms"].as_array().unwrap().len()), (&json!(40), 2));
    assert_ne!(summary["repairs"][0]["redone"], json!([]));
    assert_eq!(summary["repairs"][1]["redone"], json!([]));
    sandbox.ok(&["map", "import", MAP, "-o", "walled.map.ron"]);
    sandbox.write(
        "walled.map.ron",
        sandbox.text("walled.map.ron").replace("walls: []", "walls: [(from: (3, 5), to: (15, 5))]"),
    );
    sandbox.ok(&["zones", "walled.map.ron", "-o", "fresh.nav"]);
    assert_eq!(sandbox.read("repaired.nav"), sandbox.read("fresh.nav"));
    assert_eq!(sandbox.json(&["inspect", "fresh.nav"])["layers"][0]["zones"], summary["zones"]);
}

#[test]
fn a_nav_that_no_longer_matches_its_map_is_noticed() {
    let sandbox = with_map();
    sandbox.ok(&["zones", MAP, "-o", "the yard.nav"]);
    sandbox.write("other.nav", sandbox.read("the yard.nav"));
    assert!(sandbox.ok(&["check", "the yard.nav"]).stdout.contains("baked zones of the yard.MAP"));
    assert_eq!(sandbox.json(&[ACROSS, &["--nav", "other.nav"]].concat())["paths"], sandbox.json(ACROSS)["paths"]);
    sandbox.write(MAP, sandbox.text(MAP).replacen('.', "T", 1));
    for args in [&["check", "."][..], &["check", MAP, "other.nav"], &[ACROSS, &["--nav", "other.nav"]].concat()] {
        sandbox.refuses(args, &[".nav: ", "bake"]);
    }
}

#[test]
fn a_generated_map_can_be_inspected_checked_and_drawn() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["map", "generate", "--seed", "3", "--size", "128x96", "--players", "3", "-o", "g.map.ron"]);
    let report = sandbox.json(&["inspect", "g.map.ron"]);
    assert_eq!(
        (&report["kind"], &report["height"], report["starts"].as_array().unwrap().len()),
        (&json!("map"), &json!(96), 3)
    );
    assert_eq!(sandbox.ok(&["check", "g.map.ron"]).stderr, "");
    sandbox.ok(&["map", "render", "g.map.ron", "-o", "g.png", "--scale", "3"]);
    assert_eq!(sandbox.open("g.png").dimensions(), (384, 288));
    sandbox.refuses(&["map", "render", "g.map.ron", "-o", "g.png", "--scale", "0"], &["1 to 128"]);
    sandbox.refuses(&["map", "generate", "--size", "8193", "-o", "g.map.ron"], &["8193x8193"]);
    sandbox.refuses(&["zones", "g.map.ron", "--png", "./g.map.ron"], &["it is the input"]);
}

#[test]
fn check_warns_of_a_start_that_is_cut_off() {
    let sandbox = Sandbox::new();
    let starts = "[(player: 1, at: (0, 0)), (player: 2, at: (2, 0)), (player: 3, at: (1, 0))]";
    let terrains = "[(symbol: '.', name: \"grass\"), (symbol: '~', name: \"sea\", ground: Water)]";
    sandbox.write(
        "m.map.ron",
        format!("(version: 1, width: 3, height: 1, terrains: {terrains}, rows: [\".~.\"], starts: {starts})"),
    );
    let warnings = sandbox.ok(&["check", "m.map.ron"]).stderr;
    assert!(
        warnings.contains("player 2 starts at 2,0, with no way on foot to player 1")
            && warnings.contains("1,0, where nobody")
    );
}

#[test]
fn the_picture_shows_the_wall_and_the_path() {
    let sandbox = with_map();
    sandbox.ok(&["zones", MAP, "--wall", "5,15,9,15", "--from", "2,2", "--to", "12,2", "--png", "z.png"]);
    let picture = sandbox.open("z.png");
    let at = |x: u32, y: u32| picture.get_pixel(x * 32 + 16, y * 32 + 16).0;
    assert_eq!([at(7, 15), at(7, 2)], [[214, 60, 44, 255], [255, 214, 40, 255]]);
}

#[test]
fn corpus_paths_are_clear_and_near_the_optimum() {
    let Some(corpus) = corpus() else { return };
    let scenarios: Vec<_> = corpus
        .join("maps")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "scen")
        .collect();
    assert!(!scenarios.is_empty());
    for scenario in scenarios {
        let map = scenario.with_extension("");
        let sandbox = Sandbox::new();
        let name = map.to_str().unwrap();
        let grid = Map::load(&map).unwrap().grid();
        if grid.width() == 1024 {
            assert!((600..=800).contains(&sandbox.json(&["zones", name])["zones"].as_u64().unwrap()));
        }
        let queries = read_scenario(&scenario, grid.width(), grid.height()).unwrap();
        let answer = sandbox.json(&["path", name, "--scen", scenario.to_str().unwrap()]);
        let mut ratios = 0.0;
        for (index, query) in queries.iter().enumerate() {
            let points: Vec<Cell> = serde_json::from_value(answer["paths"][index]["points"].clone()).unwrap();
            assert_eq!((points[0], points[points.len() - 1]), (query.from, query.to));
            let mut length = 0.0;
            for &[a, b] in points.array_windows() {
                let (dx, dy) = (f64::from(b.x) - f64::from(a.x), f64::from(b.y) - f64::from(a.y));
                let off_line = |cell: &Cell| {
                    ((f64::from(cell.x) - f64::from(a.x)) * dy - (f64::from(cell.y) - f64::from(a.y)) * dx).abs()
                };
                let mut touched = a.rectangle_to(b).filter(|cell| 2.0 * off_line(cell) <= dx.abs() + dy.abs());
                assert!(touched.all(|cell| grid.ground(cell).carries(Medium::Land)));
                length += dx.abs().max(dy.abs()) + 0.414_214 * dx.abs().min(dy.abs());
            }
            assert!(length <= 1.15 * query.optimum + 4.0);
            ratios += length / query.optimum;
        }
        assert!(ratios / queries.len() as f64 <= 1.02, "{name}");
    }
}

#[test]
fn the_sample_maps_have_no_problems_and_their_spots_flee_a_threat() {
    let sandbox = Sandbox::new();
    let maps = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/game/maps");
    assert_eq!(sandbox.ok(&["check", maps]).stderr, "");
    let town = format!("{maps}/old-town.map.ron");
    let answer = sandbox.json(&["spots", &town, "--threat", "191,160", "--from", "191,150"]);
    let field =
        |name: &str| answer["spots"].as_array().unwrap().iter().map(|spot| spot[name].clone()).collect::<Vec<_>>();
    assert!(field("score").iter().map(Value::as_u64).rev().is_sorted() && field("marked").contains(&json!(true)));
    let best: Cell = serde_json::from_value(field("at").remove(0)).unwrap();
    assert!((60..=85).contains(&(best.x.abs_diff(191).pow(2) + best.y.abs_diff(160).pow(2)).isqrt()));
    sandbox.refuses(&["spots", &town, "--profile", "flea"], &["did you mean `flee`"]);
}
