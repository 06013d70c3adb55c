//! Missions and campaigns.

use crate::mods::write_mod;
use crate::sandbox::Sandbox;

#[test]
fn each_mission_of_the_campaign_is_won_by_a_bot_and_lost_by_doing_nothing() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok(&["check", concat!(env!("CARGO_MANIFEST_DIR"), "/samples/campaign")]).stderr, "");
    for mission in ["first-steps", "the-convoy", "the-stockade"] {
        for (bot, winner) in [("1=normal", 1), ("1=none", 2)] {
            let report = sandbox.json(&["playtest", mission, "--seeds", "1", "--bot", bot]);
            assert_eq!(report["maps"][0]["results"][0]["winner"], winner, "{mission} with {bot}");
        }
    }
}

#[test]
fn check_finds_statues_wrong_owners_unreachable_regions_and_a_mission_with_no_end() {
    let sandbox = Sandbox::new();
    let map = r#"(version: 1, width: 9, height: 1, rows: ["6.#.."],
        terrains: [(symbol: '.', name: "grass"), (symbol: '#', name: "rock", ground: Blocked)],
        starts: [(player: 1, at: (0, 0)), (player: 2, at: (1, 0))],
        regions: [(name: "isle", from: (7, 0), to: (8, 0))],
        objects: [(kind: "pikeman", at: (2, 0)), (kind: "lancer", at: (3, 0), properties: {"player": 5})])"#;
    let scenario = r#"(map: "m", players: [(nation: "crown"), (nation: "crown")], victory: Script, triggers: {
        "far": (when: Enters(region: "isle", player: 1), then: [Reveal(region: "gone")]),
        "never": (on: false, then: [Win(team: 1)])})"#;
    write_mod(&sandbox, "mine", "", &[("maps/m.map.ron", map), ("scenarios/s.ron", scenario)]);
    let of_map = ["the pikeman at 2,0 has no owner", "the lancer at 3,0 belongs to player \"5\""];
    let of_mission = [
        "s.ron:2: unknown region `gone`",
        "\"isle\" cannot be reached",
        "cannot end",
        "\"never\" on",
        "starts with nothing",
    ];
    let found = sandbox.run(&["check", "mine"]).stderr;
    assert!(of_map.iter().chain(&of_mission).all(|words| found.contains(words)), "{found}");
    let found = sandbox.ok(&["check", "mine/maps/m.map.ron"]).stderr;
    assert!(of_map.iter().all(|words| found.contains(words)), "{found}");
}

#[test]
fn regions_go_to_tiled_and_back() {
    let sandbox = Sandbox::new();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/campaign/maps/the-convoy.map.ron");
    sandbox.ok(&["map", "export", source, "-o", "m.tmx"]);
    assert!(sandbox.text("m.tmx").contains(r#"name="bridgehead" type="region""#));
    let original = tabor_formats::map::Map::load(source).unwrap();
    let back = crate::tiled::import(&sandbox, "m.tmx");
    assert_eq!((back.regions.len(), back.regions), (4, original.regions));
}
