use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn the_battle_has_as_many_units_as_asked_for_and_one_hash_for_any_threads_and_across_a_save() {
    let sandbox = Sandbox::new();
    let battle = ["run", "battle", "--units", "1001", "--ticks"];
    let whole = sandbox.json(&[&battle[..], &["700", "--jobs", "1"]].concat());
    assert!(whole["units"] == 1001 && whole["units_left"].as_u64() < Some(950) && whole["tick_ms"]["p99"].is_number());
    sandbox.ok(&[&battle[..], &["450", "--save", "half way.save", "--trace", "trace.json"]].concat());
    assert_eq!(sandbox.json(&["run", "half way.save", "--ticks", "250"])["state_hash"], whole["state_hash"]);
    assert_ne!(sandbox.json(&[&battle[..], &["700", "--seed", "2"]].concat())["state_hash"], whole["state_hash"]);
    let trace: serde_json::Value = serde_json::from_str(&sandbox.text("trace.json")).unwrap();
    assert!(
        trace["traceEvents"].as_array().unwrap().iter().any(|span| span["name"].as_str().unwrap().contains("rout.js:"))
    );

    let mut bytes = sandbox.read("half way.save");
    *bytes.last_mut().unwrap() ^= 1;
    sandbox.write("bad.save", bytes);
    sandbox.refuses(&["run", "bad.save"], &["bad.save: the checksum of section TABL"]);
    sandbox.refuses(&["check", "bad.save"], &["bad.save: the checksum"]);
    sandbox.refuses(&["run", "batle"], &["did you mean `battle`?"]);
}

#[test]
fn a_saved_game_of_the_first_version_goes_on() {
    let sandbox = Sandbox::new();
    let save = concat!(env!("CARGO_MANIFEST_DIR"), "/formats/tests/fixtures/game-v1.save");
    let run = sandbox.ok(&[
        "run",
        save,
        "--ticks",
        "0",
        "--eval",
        "[Engine.tick(), Engine.find({kind: 'grenadier'}).length, Engine.state]",
    ]);
    assert_eq!(run.stderr, "note: [50,30,{\"fallen\":0}]\n");
    assert_eq!(sandbox.json(&["run", save, "--ticks", "3000"])["winner"], json!(1));
}

#[test]
fn any_map_can_be_played_even_one_with_no_starts() {
    let sandbox = Sandbox::new();
    for side in [3, 90] {
        sandbox.write(
            "bare.map",
            format!("type octile\nheight {side}\nwidth {side}\nmap\n{}", (".".repeat(side) + "\n").repeat(side)),
        );
        assert_eq!(
            sandbox.json(&["run", "holdout", "--map", "bare.map", "--peace", "0", "--ticks", "300"])["units"],
            109
        );
        assert_eq!(
            sandbox.json(&["run", "battle", "--map", "bare.map", "--units", "300", "--ticks", "99"])["units"],
            300
        );
    }
}

#[test]
fn each_setting_is_shown_with_the_layer_that_gave_it() {
    let sandbox = Sandbox::new();
    sandbox.write("m/mod.ron", r#"(name: "m", version: "1.0.0")"#);
    sandbox.write("m/config.ron", r#"(keys: (pause: "F8", stop: "F7", hold: "F6"))"#);
    sandbox.write(".home/config.ron", "\u{feff}(\r\n keys: (stop: \"K\", hold: \"J\"))");
    let settings =
        &sandbox.json(&["config", "--mod", "m", "--set", "keys.hold=Ctrl+H", "--set", "view.pan_speed=9"])["settings"];
    let shown = ["keys.line", "keys.pause", "keys.stop", "keys.hold", "view.pan_speed"]
        .map(|name| json!([settings[name]["value"], settings[name]["source"]]));
    assert_eq!(
        json!(shown),
        json!([["L", "default"], ["F8", "m"], ["K", "user"], ["Ctrl+H", "command line"], [9, "command line"]])
    );
    sandbox.write(".home/config.ron", "(\n keys: (stpo: \"K\"))");
    sandbox.refuses(&["config"], &["config.ron:2: unknown setting `keys.stpo`; did you mean `keys.stop`?"]);
}
