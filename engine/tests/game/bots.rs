use serde_json::{Value, json};
use tabor_engine::desync::SyncTest;
use tabor_engine::script::{Note, Output, RunningGame, Tools};
use tabor_engine::{Game, GameEvent, PlayerChoice, PlayerId, Setup};
use tabor_formats::mods::{Files, Mod};

use crate::table::{Table, files, rows};

const WITH_BOT: &str = r#"players: [(nation: "crown", bot: "test"), (nation: "steppe")]"#;

fn start(game: Game) -> RunningGame {
    let mut running = RunningGame::new(game, Tools::default()).unwrap();
    running.wait();
    running
}

/// Gives what the bots have decided, until `is_enough` says so of a line.
fn play(running: &mut RunningGame, ticks: usize, is_enough: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines = Vec::new();
    for _ in 0..ticks {
        running.tick(&[]);
        running.wait();
        assert!(
            !running.output.iter().any(|line| matches!(line, Output::Error(_) | Output::BotFailed(..))),
            "{:?}",
            running.output
        );
        let before = lines.len();
        lines.extend(
            running
                .notes
                .iter()
                .filter_map(|note| if let Note::Decision(it) = note { Some(it.to_string()) } else { None }),
        );
        if lines[before..].iter().any(|line| is_enough(line)) {
            break;
        }
    }
    lines
}

fn ask(running: &mut RunningGame, script: &str) -> Value {
    running.evaluate(script);
    running.wait();
    let Some(Output::Value(value)) = running.output.pop() else { panic!("{script}") };
    serde_json::from_str(&value).unwrap_or_default()
}

fn raid(seed: u64) -> Game {
    let raid = Mod::open_folder(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/raid")).unwrap();
    let files = Files::new([files(&[]).mods, vec![raid]].concat()).unwrap().into();
    Game::new(Setup { files, scenario: "raid".into(), seed, ..Setup::default() }, None).unwrap()
}

fn skirmish(bots: [&str; 2], map: Option<tabor_formats::map::Map>) -> Game {
    let players = bots.map(|bot| PlayerChoice { bot: Some(bot.into()), ..PlayerChoice::default() }).into();
    Game::new(Setup { files: files(&[]).into(), scenario: "skirmish".into(), players, map, ..Setup::default() }, None)
        .unwrap()
}

#[test]
fn a_bot_knows_only_what_its_side_sees_and_remembers_buildings() {
    let bot = "Engine.on('start', () => Engine.order(1, Engine.find({player: 1}), {type: 'move', at: [10, 100]}));
        Engine.every(30, () => Engine.log([Engine.find({player: 2}).map((id) => Engine.get(id).kind), Engine.player(2).stock.food]));";
    let table = Table::new(128, 128).with(WITH_BOT).spawn(1, "peasant", 1, (10, 10)).spawn(2, "house", 1, (20, 20));
    let table = table.spawn(2, "peasant", 1, (16, 16)).spawn(2, "hall", 1, (100, 20)).spawn(2, "mill", 1, (20, 100));
    let mut running = start(table.start_with(&[("ai/test.js", bot)]));
    play(&mut running, 760, |_| false);
    assert_eq!(
        running.output,
        [r#"[["house","peasant"],0]"#, r#"[["house","mill"],0]"#].map(|line| Output::Log(line.into()))
    );
}

#[test]
fn a_bot_can_do_nothing_but_give_its_own_orders() {
    for call in [
        "give(1, {food: 1})",
        "spawn('cannon', 1, [1, 1])",
        "order(2, [], {type: 'stop'})",
        "setDanger(1, 0, 5)",
        "win(1)",
    ] {
        let bot = format!("Engine.every(1, () => {{\n Engine.{call}; }});");
        let mut running = start(Table::new(32, 32).with(WITH_BOT).start_with(&[("ai/test.js", &bot)]));
        running.tick(&[]);
        let [Output::BotFailed(_, error)] = &running.output[..] else { panic!("{call}") };
        assert!(
            error.to_string().contains("test.js:2")
                && error.message.contains("nothing but give its own player's orders"),
            "{error}"
        );
    }
}

#[test]
fn games_with_bots_go_on_alike_after_loading_at_any_tick() {
    for (game, ticks) in [(raid(1), 1500), (skirmish(["hard", "easy"], None), 700)] {
        let mut running = start(game);
        let mut test = SyncTest::default();
        for _ in 0..ticks {
            assert_eq!(test.follow(&running.game(), &[]), Ok(None));
            play(&mut running, 1, |_| false);
        }
    }
}

#[test]
fn each_level_beats_the_one_below_and_nobody_fights_in_the_peace() {
    let mut has_raided = false;
    let mut has_shunned = false;
    for (bots, winner) in [(["none", "easy"], 2), (["normal", "easy"], 1), (["normal", "hard"], 2)] {
        let mut running = start(skirmish(bots, None));
        let early = play(&mut running, 180 * 25, |_| false);
        assert!(!early.iter().any(|line| line.contains("attacks") || line.contains("raiders")), "{early:?}");
        while running.game().winner().is_none() && running.game().now().0 < 50_000 {
            has_raided |= play(&mut running, 250, |_| false).iter().any(|line| line.contains("raids the workers"));
            has_shunned |= running.game().state.dangers.iter().any(|zones| !zones.is_empty());
        }
        assert_eq!(running.game().winner(), Some(winner));
    }
    assert!(has_raided && has_shunned);
}

#[test]
fn a_bot_breaks_a_wall_when_there_is_no_way_round() {
    let mut map =
        tabor_formats::map::Map::parse("", include_bytes!("../../../samples/game/maps/fords.map.ron")).unwrap();
    let corners = [(265, 43), (345, 43), (345, 123), (265, 123), (265, 43)];
    map.walls.extend(corners.array_windows().map(|&[from, to]| tabor_formats::map::Wall::new(from.into(), to.into())));
    let mut running = start(skirmish(["normal", "none"], Some(map)));
    assert!(
        play(&mut running, 20_000, |line| line.contains("breaks the wall")).pop().unwrap().contains("no way round")
    );
    assert!((0..100).any(|_| (play(&mut running, 250, |_| false), running.game().winner() == Some(1)).1));
    assert!(!rows(&running.game(), 0, "wall").is_empty());
}

#[test]
fn hunters_sweep_the_same_places_wherever_the_saver_hides() {
    let mut running = start(raid(1));
    let hide_at = |at: &str| {
        format!(
            "Engine.find({{player: 2}}).forEach(Engine.remove); Engine.state.companies[2][0].id = Engine.spawn('recruit', 2, {at})"
        )
    };
    let lit = "Object.assign(Engine.state, {charge: {is: 'lit', at: Engine.player(1).start, carrier: null, work: 0}, ends: 1100})";
    ask(&mut running, lit);
    let spots = ask(
        &mut running,
        "Engine.savePositions({threats: [Engine.player(1).start]}).filter(({at}) => at[0] - at[1] > 90).map(({at}) => at)",
    );
    let save = running.game().save();
    let sweep = |at: &Value| {
        let mut running = start(Game::load(&save, None).unwrap());
        ask(&mut running, &hide_at(&at.to_string()));
        let lines: Vec<_> =
            play(&mut running, 1000, |_| false).into_iter().filter(|line| line.contains("player 1")).collect();
        (
            lines,
            ask(&mut running, "Engine.find({player: 1}).map((id) => Engine.get(id).at)"),
            ask(&mut running, "Engine.get(Engine.find({player: 2})[0]).at"),
        )
    };
    let first = sweep(&spots[0]);
    let second = sweep(spots.as_array().unwrap().last().unwrap());
    assert!(
        first.0.iter().filter(|line| line.contains("sweeps")).count() >= 3 && first.2 != second.2,
        "{first:?} {second:?}"
    );
    assert_eq!(json!([first.0, first.1]), json!([second.0, second.1]));
}

#[test]
fn a_side_that_is_a_man_up_never_saves_and_two_against_five_always_do() {
    let check = "import { odds } from 'ai/raid/odds.js';
        globalThis.chances = (men, enemies, fixed = {}) => [...new Set(Array.from({ length: 64 }, (_, bits) => {
            const [attacks, isLit, isTooLate, isChargeLost, isLongRun, rifles] = [0, 1, 2, 3, 4, 5].map((bit) => (bits >> bit) & 1);
            return odds({ men, enemies, attacks, isLit, isTooLate, isChargeLost, isLongRun, rifles, ...fixed }).chance;
        }))];";
    let own = files(&[("mod.ron", r#"(name: "odds", version: "1.0.0", scripts: ["check.js"])"#), ("check.js", check)])
        .mods
        .pop()
        .unwrap();
    let files = Files::new([raid(1).files.mods.clone(), vec![own]].concat()).unwrap().into();
    let mut running = start(Game::new(Setup { files, scenario: "raid".into(), ..Setup::default() }, None).unwrap());
    let all = "[chances(5, 4), chances(2, 1), chances(1, 5), chances(2, 5), chances(3, 3, {attacks: 1}), chances(3, 3, {attacks: 0, isTooLate: 1}),
        chances(3, 4, {attacks: 1, isChargeLost: 1}), chances(3, 4, {attacks: 1, isChargeLost: 0, isTooLate: 0}),
        chances(3, 5, {attacks: 1, isLit: 0})]";
    assert_eq!(ask(&mut running, all), json!([[0], [0], [1], [1], [0], [1], [1], [0], [1]]));
}

#[test]
fn a_saver_turns_between_its_open_ways_in() {
    let mut running = start(raid(1));
    let mut facings = std::collections::BTreeMap::<i64, std::collections::BTreeSet<i64>>::new();
    let settled =
        "Object.entries(Engine.state.savers).filter(([, it]) => it.hasSettled).flatMap(([id]) => Engine.get(+id) ?? [])
        .filter((it) => !it.isFighting).map(({ id, at, facing }) => [id, facing, Engine.sightLine(at, facing, 6)])";
    for _ in 0..400 {
        play(&mut running, 20, |_| false);
        for [id, facing, line] in serde_json::from_value::<Vec<[i64; 3]>>(ask(&mut running, settled)).unwrap() {
            assert_eq!(line, 6);
            facings.entry(id).or_default().insert(facing);
        }
    }
    assert!(facings.values().any(|all| all.len() > 1), "{facings:?}");
}

#[test]
fn a_failing_bot_resigns_with_a_message_and_is_not_asked_again() {
    let table = Table::new(32, 32).with(WITH_BOT).spawn(1, "peasant", 1, (5, 5)).spawn(2, "peasant", 1, (25, 25));
    let mut running = start(table.start_with(&[("ai/test.js", "Engine.every(1, () => missing());")]));
    running.tick(&[]);
    let message = tabor_engine::Text::message("bot-failed", "Player 1's bot has failed, and resigns.".into());
    let message = GameEvent::Said(PlayerId::NOBODY, message.with("player", 1));
    assert!(running.game().events.contains(&message));
    for _ in 0..100 {
        running.tick(&[]);
    }
    assert_eq!((running.output.len(), running.game().winner()), (1, Some(2)));
}

#[test]
fn a_scripts_order_to_a_place_off_the_map_goes_to_its_edge() {
    let mut running = start(Table::new(32, 32).spawn(1, "lancer", 1, (5, 5)).start());
    let order = "Engine.order(1, Engine.find({ player: 1 }), { type: 'move', at: [-7, 5] })";
    assert_eq!(ask(&mut running, order), Value::Null);
    play(&mut running, 100, |_| false);
    assert_eq!(ask(&mut running, "Engine.get(Engine.find({ player: 1 })[0]).at"), json!([0, 5]));
}
