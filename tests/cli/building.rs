use std::io::{BufRead, BufReader};
use std::process::Stdio;

use image::RgbaImage;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn draw(sandbox: &Sandbox, sprite: u32, frame: u32, shade: u8) {
    let image = RgbaImage::from_fn(24, 24, |x, y| [shade, (x * sprite + y) as u8, (y * frame) as u8, 255].into());
    sandbox.save(&format!("m/art/s{sprite}/{frame}.png"), &image);
}

fn with_art() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "m"]);
    for index in 0..48 {
        draw(&sandbox, index / 4, index % 4, 0);
    }
    sandbox.ok(&["map", "generate", "--size", "64", "-o", "m/maps/small.map.ron"]);
    sandbox
}

fn build(sandbox: &Sandbox) -> Value {
    let built = sandbox.json(&["build", "m", "-o", "m.tmod"]);
    json!([built["packed"], built["baked"], built["up_to_date"]])
}

#[test]
fn only_what_has_changed_is_done_again_and_the_bytes_depend_on_the_content_alone() {
    let sandbox = with_art();
    assert_eq!([build(&sandbox), build(&sandbox)], [json!([13, 1, false]), json!([0, 0, true])]);
    draw(&sandbox, 3, 1, 0);
    assert_eq!(build(&sandbox), json!([0, 0, true]));
    draw(&sandbox, 3, 1, 200);
    assert_eq!(build(&sandbox), json!([1, 0, false]));
    sandbox.write("m.tmod", "spoilt");
    assert_eq!(build(&sandbox), json!([0, 0, false]));

    let elsewhere = with_art();
    draw(&elsewhere, 3, 1, 200);
    elsewhere.ok(&["build", "m", "--jobs", "1", "--depfile", "m.d"]);
    assert_eq!(elsewhere.read("m/m.tmod"), sandbox.read("m.tmod"));
    assert!(elsewhere.text("m.d").contains("m/art/s3/1.png") && elsewhere.text("m.d").contains("m/units:"));
    sandbox.refuses(&["build", "m", "-o", "m/mod.ron"], &["it is the input"]);
}

#[test]
fn killed_builds_two_at_once_and_a_damaged_cache_leave_nothing_corrupt() {
    let sandbox = with_art();
    let clean = with_art();
    build(&clean);
    let start = || {
        sandbox.command(&["build", "m", "-o", "m.tmod"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    // On a slow machine it goes on until a build has come as far as the cache.
    let is_cached =
        || sandbox.path(".home").exists() && !crate::sandbox::files_under(&sandbox.path(".home")).is_empty();
    for milliseconds in (5..2000).step_by(15).take_while(|&milliseconds| milliseconds < 120 || !is_cached()) {
        let mut doomed = start();
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        doomed.kill().and_then(|()| doomed.wait()).unwrap();
        assert!(!sandbox.path("m.tmod").exists() || sandbox.read("m.tmod") == clean.read("m.tmod"));
    }
    let cached = crate::sandbox::files_under(&sandbox.path(".home"));
    for entry in cached.iter().step_by(2) {
        sandbox.write(&format!(".home/{entry}"), "this is not what was cached");
    }
    assert!([start(), start()].map(|mut build| build.wait().unwrap().success()) == [true; 2]);
    assert_eq!(sandbox.read("m.tmod"), clean.read("m.tmod"));
}

#[test]
fn watching_builds_on_each_change_and_outlives_a_broken_one() {
    let sandbox = with_art();
    let mut watcher = sandbox
        .command(&["build", "m", "--watch", "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap())
        .lines()
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let first = lines.next().unwrap();
    sandbox.write("m/units/pikeman.patch.ron", "(helth: 1)");
    let second = lines.next().unwrap();
    sandbox.write("m/units/pikeman.patch.ron", "(health: 1)");
    let third = lines.next().unwrap();
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(first["packed"] == 13 && second["errors"][0].as_str().unwrap().contains("helth") && third["reused"] == 13);
}
