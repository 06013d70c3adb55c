use serde_json::json;

use crate::sandbox::Sandbox;

const SHORT: [&str; 6] = ["playtest", "raid", "--seeds", "3", "--ticks", "7000"];

#[test]
fn a_playtest_is_the_same_on_any_threads_and_tells_a_change_from_chance() {
    let sandbox = Sandbox::new();
    let report = sandbox.json(&[&SHORT[..], &["-o", "old.json"]].concat());
    let measures = &report["measures"];
    let heat = &report["maps"][0]["heat"];
    assert_eq!(
        json!([report["games"], report["unfinished"], measures["saves_a_man_up"], measures["blind_spots"]]),
        json!([3, 3, 0, 0])
    );
    assert!(measures["save_areas"].as_u64() > Some(1) && measures["called_alive"].as_f64() > Some(0.8), "{measures}");
    assert!(["deaths", "routes", "save positions"].iter().all(|name| heat[name][1].is_array()));
    assert_eq!(sandbox.json(&[&SHORT[..], &["--jobs", "1"]].concat()), report);

    let mut old = report.clone();
    for (game, luck) in old["maps"][0]["results"].as_array_mut().unwrap().iter_mut().zip([-4, 5, 0]) {
        for (name, more) in [("rounds", 20 + luck), ("saves", luck)] {
            game["measures"][name] = json!(game["measures"][name].as_i64().unwrap() + more);
        }
    }
    sandbox.write("old.json", format!("\u{feff}{old:#}\n\n").replace('\n', "\r\n"));
    let against = &sandbox.json(&["playtest", "raid", "--ticks", "7000", "--against", "old.json"])["against"];
    assert_eq!(
        json!(["rounds", "saves", "wall_aim"].map(|name| &against[name]["beyond_chance"])),
        json!([true, false, false])
    );
    sandbox.refuses(&["playtest", "raid", "--seeds", "2", "--against", "old.json"], &["old.json: it has other seeds"]);
    sandbox.refuses(&["playtest", "raid", "--seeds", "1", "--map", "quary"], &["did you mean `quarry`?"]);
    sandbox.refuses(&["playtest", "skirmish", "--seeds", "1", "--bot", "2=hrad"], &["did you mean `hard`?"]);
}

#[test]
fn a_report_of_the_first_version_is_compared_with() {
    let old = concat!(env!("CARGO_MANIFEST_DIR"), "/formats/tests/fixtures/playtest-v1.json");
    let report = Sandbox::new().json(&["playtest", "raid", "--ticks", "2000", "--against", old]);
    assert_eq!(json!([report["seeds"], report["against"]["rounds"]["before"]]), json!([[5, 6], 2.0]));
}

#[test]
fn a_raid_is_played_on_a_map_with_no_sites_and_its_replay_explains_the_bots() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["run", "raid", "--map", "old-town", "--ticks", "2000"]);
    sandbox.ok(&["run", "raid", "--ticks", "7000", "--record", "raid.replay"]);
    let text = sandbox.ok(&["replay", "raid.replay", "--explain"]).stdout;
    assert!(
        ["player 1: goes for", "saves, because it is", "pulls the", "hides a", "ways_in"]
            .iter()
            .all(|words| text.contains(words)),
        "{text}"
    );
    assert!(sandbox.json(&["replay", "raid.replay", "--explain"])["decisions"][0]["why"].is_string());
}
