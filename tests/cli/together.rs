//! Real processes on loopback, and mods with faults that were put there to be found.

use serde_json::json;

use crate::relay::Relay;
use crate::sandbox::{Running, Sandbox, files_under};

/// `wounds` is lost when a game is loaded, so those who have loaded it hurt the first pikeman less.
const COUNTER_OUTSIDE: &str = "let wounds = 0;
Engine.every(0.4, () => {
  wounds = Math.min(wounds + 1, 4);
  Engine.hurt(Engine.find({ kind: 'pikeman' })[0], wounds);
  if (wounds > 2) Engine.state.luck = Math.random();
});";

/// An object that stands in two places is saved as two.
const ONE_OBJECT_TWICE: &str = "Engine.on('start', () => { Engine.state.a = Engine.state.b = { count: 0 }; });
Engine.every(2, () => { Engine.state.a.count += 1; });";

const SMALL: [&str; 6] = ["run", "battle", "--units", "200", "--mod", "faulty"];

fn with_mod(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("faulty/mod.ron", r#"(name: "faulty", version: "1.0.0", scripts: ["main.js"])"#);
    sandbox.write("faulty/main.js", script);
    sandbox
}

/// With the address that it listens on.
pub fn host(sandbox: &Sandbox, args: &[&str]) -> (Running, String) {
    let mut host = sandbox.start(&[args, &["--host", "127.0.0.1:0", "--name", "host", "--json"]].concat());
    let address = host.says("waiting for").rsplit(' ').next().unwrap().to_owned();
    (host, address)
}

#[test]
fn a_mod_s_folder_plays_with_the_archive_that_was_built_from_it() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "mine"]);
    sandbox.ok(&["map", "generate", "--size", "128", "-o", "mine/maps/own.map.ron"]);
    assert_eq!(sandbox.json(&["build", "mine", "-o", "mine.tmod"])["baked"], 1);
    let game = ["run", "skirmish", "--map", "own", "--mod", "mine", "--players", "2", "--ticks", "50"];
    let (host, address) = host(&sandbox, &game);
    let guest = sandbox.json(&["run", "--join", &address, "--mod", "mine.tmod", "--name", "guest"]);
    assert_eq!(guest["state_hash"], host.finish().json()["state_hash"]);
    assert_eq!(guest["last_tick"], 50);
}

#[test]
fn eight_play_the_battle_over_bad_lines_and_one_is_killed_and_comes_back() {
    let sandbox = Sandbox::new();
    let (mut host, address) =
        host(&sandbox, &["run", "battle", "--players", "8", "--ticks", "900", "--record", "all.replay"]);
    let join = |number: u64| {
        let relay = Relay::to(&address, number);
        (sandbox.start(&["run", "--join", &relay.address, "--name", &format!("guest {number}"), "--json"]), relay)
    };
    let mut guests: Vec<_> = (2..=8).map(join).collect();
    sandbox.wait_for_tick("all.replay", 50);
    guests.pop();
    guests.push(join(8));
    host.says("goes on without guest 8");
    host.says("is back in the game");
    let end = host.finish().json();
    assert!(end["last_tick"] == 900 && end["units_left"].as_u64() < Some(7000));
    for (guest, _relay) in guests {
        let run = guest.finish();
        assert_eq!((run.code, &run.json()["state_hash"]), (Some(0), &end["state_hash"]), "{}", run.stderr);
    }
    assert_eq!(sandbox.json(&["replay", "all.replay", "--verify"])["state_hash"], end["state_hash"]);
}

#[test]
fn a_desync_is_traced_to_its_tick_field_and_line_and_each_player_has_a_report() {
    let sandbox = with_mod(COUNTER_OUTSIDE);
    let (host, address) =
        host(&sandbox, &[&SMALL[..], &["--players", "1", "--ticks", "400", "--record", "r.replay"]].concat());
    sandbox.wait_for_tick("r.replay", 30);
    sandbox
        .refuses(&["run", "--join", &address, "--observe"], &["the host has the mod `faulty` 1.0.0, and you do not"]);
    let guest = sandbox.run(&["run", "--join", &address, "--observe", "--mod", "faulty", "--name", "late", "--json"]);
    let finding = &guest.json()["desync"];
    let host = host.finish();
    assert_eq!((guest.code, host.code, &host.json()["desync"]), (Some(1), Some(1), finding), "{}", guest.stderr);
    let tick = finding["tick"].as_i64().unwrap();
    let field = &finding["fields"][0];
    assert!(tick % 10 == 0 && finding["equal_at"] == tick - 1, "{finding}");
    assert_eq!(
        json!([field["who"], field["component"], field["field"]]),
        json!(["pikeman of player 1", "health", "wounds"])
    );
    assert_eq!(json!([finding["draw"][0]["site"], finding["draw"][1]]), json!(["faulty/main.js:5", null]));
    assert!(guest.stderr.contains("faulty/main.js:4: Engine.hurt("), "{}", guest.stderr);

    let reports: Vec<_> =
        files_under(&sandbox.path(".home/logs")).iter().map(|name| format!(".home/logs/{name}")).collect();
    assert_eq!(&sandbox.json(&["desync", &reports[0], &reports[1]]), finding);
    sandbox.refuses(&["desync", &reports[0], &reports[0]], &["the two games were the same"]);
}

#[test]
fn the_sync_test_passes_sound_scripts_and_names_the_line_of_a_faulty_one() {
    let sync_test = [&SMALL[..], &["--ticks", "150", "--sync-test"]].concat();
    let sound = with_mod(
        &COUNTER_OUTSIDE
            .replace("let wounds = 0;", "")
            .replace("wounds + 1", "(wounds ?? 0) + 1")
            .replace("wounds", "Engine.state.wounds"),
    );
    assert_eq!(sound.json(&sync_test)["sync_test_loads"], 7);
    let words = [
        "first differ at tick 30",
        "(pikeman of player 1), component health, field wounds: 6 against 4",
        "faulty/main.js:5",
    ];
    with_mod(COUNTER_OUTSIDE).refuses(&sync_test, &words);
    with_mod(ONE_OBJECT_TWICE).refuses(&sync_test, &["first differ at tick 50", "field state.b.count: 1 against 0"]);
}
