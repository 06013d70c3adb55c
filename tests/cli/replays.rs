use serde_json::json;
use tabor_formats::games::{Record, Replay};

use crate::sandbox::Sandbox;

fn fixture(name: &str) -> String {
    format!("{}/formats/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn each_game_is_recorded_and_plays_again_with_what_the_console_did() {
    let sandbox = Sandbox::new();
    let run = sandbox.json(&["run", "skirmish", "--ticks", "200", "--eval", "Engine.spawn('cannon', 1, [90, 290])"]);
    let replay = ".home/replays/last run.replay";
    assert_eq!(sandbox.json(&["replay", replay, "--verify"])["state_hash"], run["state_hash"]);
    assert!(sandbox.ok(&["inspect", replay]).stdout.contains("the console ran"));
    sandbox.ok(&["check", replay]);

    let recorded = Replay::parse(&sandbox.read(replay)).unwrap();
    let mut forged = recorded.header.to_bytes();
    let mut place = 0;
    let mut checks = 0;
    while let Some(record) = recorded.record(&mut place) {
        checks += usize::from(matches!(record, Record::Check(_)));
        if checks == 4 && matches!(record, Record::Check(_)) { Record::Check(1) } else { record }.write(&mut forged);
    }
    sandbox.write("forged.replay", forged);
    sandbox.refuses(&["replay", "forged.replay", "--verify"], &["up to tick 32, but not at tick 48"]);
    sandbox.write("empty.replay", "");
    sandbox.refuses(&["replay", "empty.replay", "--verify"], &["empty.replay"]);
}

#[test]
fn the_replay_of_a_killed_game_is_whole_up_to_its_last_tick() {
    let sandbox = Sandbox::new();
    let game = sandbox.start(&["run", "battle", "--units", "3000", "--ticks", "9000000", "--record", "é 1.REPLAY"]);
    sandbox.wait_for_tick("é 1.REPLAY", 20);
    drop(game);
    let run = sandbox.ok(&["replay", "é 1.REPLAY", "--verify", "--json"]);
    assert!(run.stderr.contains("did not end in order"), "{}", run.stderr);
    let again = sandbox.json(&["run", "battle", "--units", "3000", "--ticks", &run.json()["last_tick"].to_string()]);
    assert_eq!(again["state_hash"], run.json()["state_hash"]);
}

/// If a change makes this fail, the same orders give another game: see docs/formats/replay.md.
#[test]
fn a_replay_of_the_first_version_plays_as_it_did_and_lists_its_orders() {
    let sandbox = Sandbox::new();
    let replay = fixture("game-v1.replay");
    assert_eq!(sandbox.json(&["replay", &replay, "--verify"])["ok"], true);
    let listing = sandbox.json(&["inspect", &replay]);
    assert_eq!(listing["players"], json!(["Ada", "Bo", "", ""]));
    assert!(listing["orders"].as_array().unwrap().iter().any(|order| order["command"]["kind"] == "house"));
}

#[test]
fn desync_reports_of_the_first_version_are_compared() {
    let finding = Sandbox::new().json(&["desync", &fixture("host-v1.desync"), &fixture("guest-v1.desync")]);
    assert_eq!(
        (&finding["fields"][0]["field"], &finding["draw"][0]["site"]),
        (&json!("wounds"), &json!("faulty/main.js:5"))
    );
}

/// The first release recorded those of `v1`. Those of `r2` are of the simulation's second revision.
#[test]
fn the_replays_of_each_release_play_to_its_recorded_hashes() {
    let recordings = [
        ("battle-v1.replay", 1500, "8b6c24e9c8eedcc8"),
        ("holdout-v1.replay", 6000, "f1487852ac6e097c"),
        ("raid-v1.replay", 6000, "8d45eb347e10bf96"),
        ("skirmish-v1.replay", 12_000, "c9e486bf97a67ca5"),
        ("battle-r2.replay", 900, "8f4498a9258c3977"),
        ("fantasy-r2.replay", 5000, "189231dbc7dde719"),
        ("raid-r2.replay", 2500, "6a52263ca4787ee0"),
        ("skirmish-r2.replay", 5000, "2ad56bb2022c335b"),
        ("the-convoy-r2.replay", 2000, "ba5b7cd8b8772873"),
    ];
    for (name, ticks, hash) in recordings {
        let report = Sandbox::new().json(&["replay", &fixture(name), "--verify"]);
        assert_eq!(report["ticks"], ticks, "{name}");
        assert_eq!(report["state_hash"], hash, "{name}");
    }
}

#[test]
fn a_save_with_abilities_and_resources_of_its_own_opens_whole() {
    let opened = Sandbox::new().json(&["run", &fixture("fantasy-v1.save"), "--ticks", "0"]);
    assert_eq!(json!([opened["units"], opened["state_hash"]]), json!([140, "189231dbc7dde719"]));
}

#[test]
fn the_first_release_s_save_of_a_bots_skirmish_opens_whole_and_goes_on() {
    let sandbox = Sandbox::new();
    let save = fixture("skirmish-v1.save");
    let opened = sandbox.json(&["run", &save, "--ticks", "0"]);
    assert_eq!(opened["last_tick"], 10_000);
    assert_eq!(opened["units"], 423);
    assert_eq!(opened["state_hash"], "6e27015ef2348084");
    assert_eq!(sandbox.json(&["run", &save, "--ticks", "500", "--record", "on.replay"])["last_tick"], 10_500);
    assert_eq!(sandbox.json(&["inspect", "on.replay"])["simulation"], 2);
}
