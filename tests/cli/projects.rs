//! A folder of many sprites: `--each`, `--exclude`, `--watch`, `--deny-warnings` and defaults.

use serde_json::{Value, json};
use tabor_formats::pack::{Pack, Point};

use crate::atlas::square;
use crate::sandbox::{Sandbox, files_under, outline};

fn with_project() -> Sandbox {
    let sandbox = Sandbox::new();
    let names = ["archer/walk_1", "archer/walk_2", "ship/sail_1", "ship/sail_2", "tree", "tree_shadow"];
    for (name, seed) in names.into_iter().zip(1..) {
        sandbox.save(&format!("art/{name}.png"), &square(8, seed));
    }
    sandbox
}

fn made(summary: &Value) -> Vec<&str> {
    let sprites = summary["sprites"].as_array().unwrap().iter();
    sprites.filter(|sprite| sprite["up_to_date"] == false).map(|sprite| sprite["name"].as_str().unwrap()).collect()
}

fn open(sandbox: &Sandbox, name: &str) -> Pack {
    Pack::open(sandbox.read(name)).unwrap()
}

#[test]
fn each_sprite_is_packed_as_if_alone_and_again_only_when_it_changes() {
    let sandbox = with_project();
    let run = |flags: &[&str]| sandbox.json(&[&["pack", "art", "--each", "-o", "out"], flags].concat());
    assert_eq!(made(&run(&[])), ["archer", "ship", "tree"]);
    assert_eq!(files_under(&sandbox.path("out")), ["archer.tsp", "ship.tsp", "tree.tsp"]);
    sandbox.ok(&["pack", "art/ship", "-o", "alone.tsp"]);
    assert!(sandbox.read("alone.tsp") == sandbox.read("out/ship.tsp"));
    assert!(open(&sandbox, "out/tree.tsp").find("tree").unwrap().shadow().is_some());
    assert_eq!(run(&[])["up_to_date"], 3);

    sandbox.save("art/ship/sail_2.png", &square(8, 99));
    assert_eq!(made(&run(&[])), ["ship"]);
    sandbox.save("art/archer/walk_3.png", &square(8, 98));
    assert_eq!(made(&run(&[])), ["archer"]);
    sandbox.write("art/tree.sprite.ron", "(pivot: (1, 1))");
    assert_eq!(made(&run(&[])), ["tree"]);
    std::fs::remove_file(sandbox.path("art/archer/walk_3.png")).unwrap();
    std::fs::remove_file(sandbox.path("out/ship.tsp")).unwrap();
    assert_eq!(made(&run(&[])), ["archer", "ship"]);
    sandbox.write("art/art.sprite.ron", "(defaults: true, milliseconds: 40)");
    assert_eq!(run(&[])["made"], 3);
    assert_eq!(run(&["--profile", "fast"])["made"], 3);
}

#[test]
fn one_bad_sprite_fails_the_run_and_does_not_stop_the_others() {
    let sandbox = with_project();
    sandbox.write("art/ship/sail_2.png", "half a file");
    for _ in 0..2 {
        sandbox.refuses(&["atlas", "art", "--each", "--webp", "-o", "out"], &["sail_2.png"]);
        assert_eq!(files_under(&sandbox.path("out")), ["archer.json", "archer.webp", "tree.json", "tree.webp"]);
    }
}

#[test]
fn a_recipe_may_speak_of_what_is_excluded_but_not_of_what_is_missing() {
    let sandbox = with_project();
    sandbox.save("art/archer/die_1.png", &square(8, 9));
    sandbox.write("art/archer/archer.sprite.ron", r#"Sprite(animations: {"walk": (milliseconds: 50)})"#);
    sandbox.ok(&["pack", "art", "-o", "a.tsp", "--exclude", "walk*"]);
    sandbox.write("art/ship/ship.sprite.ron", r#"Sprite(animations: {"sial": (milliseconds: 50)})"#);
    sandbox.refuses(&["pack", "art", "-o", "a.tsp", "--exclude", "walk*"], &["unknown animation `sial`"]);
}

#[test]
fn excluded_files_and_folders_are_not_read() {
    let sandbox = with_project();
    sandbox.write("art/archer/Old/walk_1.png", "not an image");
    let flags = ["--exclude", "old", "--exclude", "tree*", "--exclude", "ship/*_2.png"];
    sandbox.ok(&[&["pack", "art", "-o", "a.tsp"], &flags[..]].concat());
    let pack = open(&sandbox, "a.tsp");
    assert_eq!(
        pack.frames().map(|frame| frame.name()).collect::<Vec<_>>(),
        ["archer/walk_1", "archer/walk_2", "ship/sail_1"]
    );
    assert_eq!(
        made(&sandbox.json(&[&["pack", "art", "--each", "-o", "out"], &flags[..]].concat())),
        ["archer", "ship"]
    );
}

#[test]
fn a_denied_warning_fails_every_run_until_the_recipe_accepts_it() {
    let sandbox = with_project();
    sandbox.save("art/ship/sail_4.png", &square(8, 9));
    assert!(sandbox.ok(&["pack", "art", "--each", "-o", "out"]).stderr.contains("sail"));
    let commands: [&[&str]; 3] =
        [&["pack", "art", "-o", "a.tsp"], &["atlas", "art", "-o", "a.png"], &["pack", "art", "--each", "-o", "out"]];
    for command in commands {
        sandbox.refuses(&[command, &["--deny-warnings"]].concat(), &["sail", "warnings are denied"]);
    }
    assert!(!sandbox.path("a.tsp").exists() && !sandbox.path("a.png").exists());
    sandbox.write("art/ship.sprite.ron", r#"(accept: ["SAIL"])"#);
    for command in commands {
        assert_eq!(sandbox.ok(&[command, &["--deny-warnings"]].concat()).stderr, "");
    }
}

#[test]
fn defaults_reach_everything_beneath_and_other_recipes_do_not() {
    let sandbox = Sandbox::new();
    sandbox.save("art/units/knight/walk_1.png", &square(8, 1));
    sandbox.save("art/units/knight/walk_2.png", &square(8, 2));
    let knight = || {
        sandbox.ok(&["pack", "art/units/knight", "-o", "k.tsp", "--depfile", "k.d", "--deny-warnings"]);
        open(&sandbox, "k.tsp")
    };
    sandbox.write("art/art.sprite.ron", "(milliseconds: 40)");
    assert_eq!(outline(&knight()), ["walk: =walk_1@100,walk_2@100"]);

    let defaults = r#"(defaults: true, milliseconds: 40, pivot: (9, 9), animations: {"die": (loops: false)})"#;
    sandbox.write("art/art.sprite.ron", defaults);
    sandbox.write("art/units/units.sprite.ron", r#"(defaults: true, points: {"head": (4, 0)})"#);
    sandbox.write("art/units/knight/knight.sprite.ron", "(pivot: (1, 1))");
    let pack = knight();
    assert_eq!(outline(&pack), ["walk: =walk_1@40,walk_2@40"]);
    let frame = pack.frame(0).unwrap();
    assert_eq!((frame.pivot(), frame.markers().len()), (Some(Point { x: 1, y: 1 }), 1));
    assert!(sandbox.text("k.d").contains("art.sprite.ron"));
    assert_eq!(sandbox.json(&["pack", "art", "-o", "a.tsp"])["animations"][0]["milliseconds"], json!(80));
}

#[test]
fn watching_packs_again_after_a_change_and_outlives_an_error() {
    let sandbox = with_project();
    let mut watching = sandbox.start(&["pack", "art", "--each", "-o", "out", "--watch"]);
    watching.says("watching for changes");
    sandbox.write("art/ship/sail_3.png", "half a file");
    watching.says("sail_3.png");
    sandbox.save("art/ship/sail_3.png", &square(8, 9));
    let waits = std::iter::repeat_with(|| std::thread::sleep(std::time::Duration::from_millis(50)));
    assert!(waits.take(1200).any(|()| open(&sandbox, "out/ship.tsp").len() == 3));
}
