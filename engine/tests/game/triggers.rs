use tabor_engine::script::{RunningGame, Tools};
use tabor_engine::state::ObjectiveState;
use tabor_engine::{Command, Game, Place, PlayerId, Setup, Vision};
use tabor_formats::map::{Area, Cell, Region};

use crate::scripts::{run, value};
use crate::table::{Table, files, go, order, rows, wait};

fn table() -> Table {
    let mut table = Table::new(200, 40).spawn(1, "peasant", 2, (5, 5));
    for (name, from, to) in [("yard", (20, 0), (30, 12)), ("wood", (170, 20), (180, 30))] {
        table.map.regions.push(Region::new(name, Area::between(from.into(), to.into())));
    }
    table
}

fn start(table: Table, fields: &str) -> Game {
    table.with(format!("victory: Script, {fields}").leak()).start()
}

fn firings(game: &Game) -> Vec<i32> {
    game.trigger_reports().into_iter().map(|report| report.firings).collect()
}

#[test]
fn entering_a_region_springs_an_ambush_and_the_report_says_what_the_others_wait_for() {
    let triggers = r#"triggers: {
        "ambush": (when: Enters(region: "yard", player: 1),
            then: [Spawn(player: 2, units: {"pikeman": 20}, region: "wood"), Switch(trigger: "won")]),
        "won": (on: false, when: Not(Owns(player: 2)), then: [Win(team: 1)]),
        "rich": (when: All([Time(0), Stock(player: 1, resource: "gold", amount: 9000)])),
    }"#;
    let mut game = start(table(), triggers);
    wait(&mut game, 2);
    assert_eq!(firings(&game), [0, 0, 0]);
    assert!(game.trigger_reports()[2].waits_for.as_ref().unwrap().ends_with("amount: 9000): 5000/9000"));
    order(&mut game, 1, "peasant", go(25, 5));
    wait(&mut game, 10);
    let pikemen = rows(&game, 2, "pikeman");
    assert_eq!((pikemen.len(), game.winner()), (20, None));
    assert!(pikemen.iter().all(|&row| game.region(0)[0].grown(1).contains(game.at(row).cell())));
    order(&mut game, 2, "pikeman", Command::Destroy);
    assert_eq!(game.winner(), Some(1));
}

#[test]
fn a_trigger_that_repeats_fires_each_time_that_its_condition_comes_true() {
    let triggers = r#"triggers: {
        "clock": (repeats: true, when: After(2), then: [Count(name: "beats")]),
        "visit": (repeats: true, when: Enters(region: "yard")),
        "tenth": (when: Counter(name: "beats", count: 10), then: [Give(player: 1, stock: {"gold": -4000})]),
    }"#;
    let mut game = start(table(), triggers);
    for x in [25, 10, 25] {
        order(&mut game, 1, "peasant", go(x, 5));
        wait(&mut game, 8);
    }
    assert_eq!((firings(&game), game.state.players[1].stock[3]), (vec![12, 2, 1], 1000));
}

#[test]
fn a_region_is_held_only_while_no_enemy_is_in_it() {
    let fields = r#"peace: 100, objectives: {"hold": (text: "Hold it")}, triggers: {
        "held": (when: Holds(region: "yard", player: 1, seconds: 3), then: [SetObjective(objective: "hold")]),
        "joins": (when: Time(5), then: [ChangeOwner(player: 2, region: "yard", to: 1)]),
        "lost": (when: Completed("hold"), then: [Lose(team: 2)]),
    }"#;
    let mut game = start(table().spawn(1, "pikeman", 1, (21, 2)).spawn(2, "pikeman", 1, (29, 10)), fields);
    wait(&mut game, 7);
    assert_eq!(game.state.objectives[0].state, ObjectiveState::OPEN);
    wait(&mut game, 2);
    assert_eq!((game.state.objectives[0].state, game.winner()), (ObjectiveState::DONE, Some(1)));
}

#[test]
fn a_revealed_region_is_seen_for_a_time_by_one_side() {
    let mut game = start(table(), r#"triggers: {"look": (then: [Reveal(region: "wood", player: 1, seconds: 2)])}"#);
    let sees =
        |game: &Game| [1, 2].map(|it| Vision::new(game, PlayerId(it)).sees_place(game, Place::of(Cell::new(175, 25))));
    wait(&mut game, 1);
    assert_eq!(sees(&game), [true, false]);
    wait(&mut game, 2);
    assert_eq!(sees(&game), [false, false]);
}

#[test]
fn scripts_share_regions_and_objectives_and_their_kills_count_across_a_save() {
    let script = r#"Engine.on("call", ({ name }) => Engine.setObjective(name, "failed"));"#;
    let fields = r#"victory: Script, scripts: ["s.js"], objectives: {"live": (text: "Live", region: "yard")},
        triggers: {"dead": (when: Dies(player: 1, kind: "soldier", count: 2), then: [Call("live")])}"#;
    let game = table().spawn(1, "pikeman", 2, (22, 2)).with(fields).start_with(&[("s.js", script)]);
    let mut running = RunningGame::new(game, Tools::default()).unwrap();
    assert_eq!(value(&mut running, "Engine.regions()[1].to"), "[180,30]");
    for state in ["open", "failed"] {
        value(&mut running, "Engine.hurt(Engine.find({region: 'yard'})[0], 999)");
        let loaded = Game::load(&running.game().save(), None).unwrap();
        running = RunningGame::new(loaded, Tools::default()).unwrap();
        assert_eq!(run(&mut running, 2), "");
        assert_eq!(value(&mut running, "Engine.objectives()[0].state"), format!("{state:?}"));
    }
}

#[test]
fn a_trigger_that_names_something_missing_is_an_error_on_its_line() {
    let cases = [
        (r#"when: Enters(region: "yrad")"#, "unknown region `yrad`"),
        (r#"when: Entres(region: "yard")"#, "unknown condition `Entres`"),
        (r#"when: Counter(name: "x")"#, "unknown counter `x`"),
        (r#"then: [Switch(trigger: "b")]"#, "unknown trigger `b`"),
        (r#"then: [Order(player: 1, order: Move)]"#, "`to` is missing"),
        (r#"then: [Win(team: 3)]"#, "no player is in team 3"),
        (r#"then: [Spawn(player: 1, units: {"elf": 1}, region: "yard")]"#, "`elf`"),
    ];
    for (fields, words) in cases {
        let text = format!("(map: \"fords\", players: [(nation: \"crown\")],\ntriggers: {{\"a\": ({fields})}})");
        let files = files(&[("scenarios/t.ron", &text)]).into();
        let setup = Setup { files, scenario: "t".into(), map: Some(table().map), ..Setup::default() };
        let errors = Game::new(setup, None).err().unwrap();
        assert!(errors.len() == 1 && errors[0].line == Some(2) && errors[0].message.contains(words), "{errors}");
    }
}
