use std::sync::Arc;

use tabor_engine::script::{Breakpoint, DECLARATIONS, Debugger, Output, Resume, RunningGame, Tools};
use tabor_engine::{Game, Setup};
use tabor_formats::diagnostic::Diagnostics;

use crate::table::{Table, files, rows};

const SCENARIO: &str = r#"(map: "fords", players: [(nation: "crown"), (nation: "steppe")], victory: Script,
    stock: {"food": 999}, scripts: ["scripts/main.js"])"#;

pub fn try_start(main: &str, more: &[(&str, &str)], tools: Tools) -> Result<RunningGame, Diagnostics> {
    let files = files(&[&[("scenarios/t.ron", SCENARIO), ("scripts/main.js", main)], more].concat()).into();
    let map = Some(Table::new(120, 60).spawn(1, "pikeman", 3, (10, 10)).spawn(2, "lancer", 1, (100, 40)).map);
    RunningGame::new(Game::new(Setup { files, scenario: "t".into(), map, ..Setup::default() }, None)?, tools)
}

fn start(main: &str) -> RunningGame {
    try_start(main, &[], Tools::default()).unwrap()
}

/// All that the scripts say.
pub fn run(running: &mut RunningGame, ticks: u32) -> String {
    for _ in 0..ticks {
        running.tick(&[]);
    }
    running.wait();
    let text = |line: Output| line.to_string().replace('\\', "/");
    running.output.drain(..).map(text).collect::<Vec<_>>().join("\n")
}

pub fn value(running: &mut RunningGame, line: &str) -> String {
    running.evaluate(line);
    run(running, 0)
}

const BUSY: &str = r#"import { twice } from "./lib/twice.js";
const luck = Engine.defineComponent("luck");
Engine.on("start", () => { Engine.state.dead = []; Engine.after(1, "more", { n: 1 }); });
Engine.onTimer("more", ({ n }) => {
  const id = Engine.spawn("musketeer", 1, [20 + Math.random() * 60, 30]);
  luck.set(id, twice(Math.sin(n) ** n));
  Engine.setDanger(1, Engine.zoneAt([60, 20]), 50 * n);
  Engine.order(1, [id], { type: "advance", at: [100, 40] });
  Engine.after(1.5, "more", { n: n + 1 });
});
Engine.every(5, async () => { await null; Engine.hurt(luck.all()[0], 999); });
Engine.on("died", ({ kind }) => Engine.state.dead.push(kind));
"#;
const TWICE: (&str, &str) =
    ("scripts/lib/twice.js", "export function twice(x) {\n  const sum = x + x;\n  return sum;\n}");

#[test]
fn scripts_and_their_state_timers_and_components_go_on_alike_after_loading() {
    let [mut original, mut reloaded] = [(); 2].map(|()| try_start(BUSY, &[TWICE], Tools::default()).unwrap());
    for _ in 0..8 {
        assert_eq!([run(&mut original, 70), run(&mut reloaded, 70)], ["", ""]);
        assert_eq!(original.game().state.hash(), reloaded.game().state.hash());
        let loaded = Game::load(&reloaded.game().save(), None).unwrap();
        reloaded = RunningGame::new(loaded, Tools::default()).unwrap();
    }
    assert!(value(&mut reloaded, "Engine.state.dead").starts_with(r#"["musketeer","#));
    let before = original.game().state.hash();
    value(&mut original, "Engine.state.extra = 1");
    assert_ne!(original.game().state.hash(), before);
}

#[test]
fn there_is_no_clock_no_code_from_text_and_no_maths_of_the_platform() {
    let mut running = start("");
    let gone = "[typeof Date, typeof performance, typeof WeakRef, typeof globalThis['ev' + 'al'], typeof std, typeof os, typeof require]";
    assert_eq!(value(&mut running, gone), format!("[{}]", ["\"undefined\""; 7].join(",")));
    for line in ["eval('1')", "new Function('return 1')", "(async () => {}).constructor('')"] {
        assert!(value(&mut running, line).contains("cannot make code from text"), "{line}");
    }
    assert_eq!(
        value(
            &mut running,
            "let o = { p: 3 }; o.p **= 2; [2 ** 3 ** 2, (-2) ** 2, o.p, String(2n ** 70n), 1 ** Infinity + '']"
        ),
        r#"[512,4,9,"1180591620717411303424","NaN"]"#
    );
    let sine = libm::sin(1e22);
    let power = libm::pow(1.000_000_1, 123_456.7);
    assert_eq!(value(&mut running, "[Math.sin(1e22), 1.0000001 ** 123456.7]"), format!("[{sine},{power}]"));
}

#[test]
fn a_runaway_is_stopped_at_its_line_however_it_is_written() {
    let runaways = [
        ("while (true);", "steps"),
        ("for (;;) { try { for (;;) {} } catch {} }", "steps"),
        ("const f = (n) => n && f(n - 1) + f(n - 1); f(99);", "steps"),
        ("const again = () => { Promise.resolve().then(again); }; again();", "steps"),
        ("for (;;) Engine.zones();", "steps"),
        ("/(a+)+b/.test('a'.repeat(60));", "steps"),
        ("const all = []; for (;;) all.push('x'.repeat(1 << 20) + all.length);", "memory"),
        ("new Uint8Array(1 << 30);", "memory"),
        ("const f = () => f() + 1; f();", "stack"),
    ];
    for (runaway, word) in runaways {
        let mut running = start(&format!("Engine.on('start', () => {{\n  Engine.tick();\n  {runaway}\n}});"));
        let said = run(&mut running, 1);
        assert!(said.starts_with("test/scripts/main.js:3: ") && said.contains(word), "{runaway}\n{said}");
        assert_eq!(value(&mut running, "1 + 1"), "2");
    }
}

#[test]
fn an_error_shows_the_scripts_own_stack() {
    let mut running = start(
        "function inner() {\n  Engine.spawn('pikemen', 1, [0, 0]);\n}\nEngine.every(1, function outer() {\n  inner();\n});",
    );
    let said = run(&mut running, 25);
    let expected = "test/scripts/main.js:2: Error: Engine.spawn: unknown kind `pikemen`; did you mean `pikeman`?\n  at inner (test/scripts/main.js:2)\n  at outer (test/scripts/main.js:5)";
    assert_eq!(said, expected);
    assert!(
        value(&mut running, "Engine.state.seen = new Set(); 0").contains("\"seen\" in the saved state is not a plain")
    );
}

#[test]
fn what_cannot_load_is_named_before_the_game_starts() {
    for (main, expected) in [
        ("\nlet = = 1;", "main.js:2: "),
        ("\nimport '../../../etc/passwd';", "main.js:2: cannot import \"../../../etc/passwd\": it leads outside"),
        ("import './Town.js';", "did you mean `scripts/town.js`?"),
        ("Engine.on('dead', () => {});", "main.js:1: Error: Engine.on: unknown event `dead`"),
        ("\n\nEngine.state.x = 1;", "main.js:3: Error: Engine.state: the game cannot be used while a module loads"),
    ] {
        let errors = try_start(main, &[], Tools::default()).err().unwrap().to_string();
        assert!(errors.contains(expected), "{errors}");
    }
}

#[test]
fn the_declarations_list_exactly_what_the_engine_gives() {
    let members = |opening: &str| {
        let lines = DECLARATIONS
            .lines()
            .skip_while(|line| !line.starts_with(opening))
            .skip(1)
            .take_while(|line| !line.starts_with('}'));
        let names = lines.filter_map(|line| line.trim().trim_start_matches("readonly ").split(['(', '<', ':']).next());
        let mut names: Vec<&str> = names.filter(|name| name.starts_with(char::is_alphabetic)).collect();
        names.sort_unstable();
        serde_json::json!(names).to_string()
    };
    let files = files(&[]).into();
    let mut running = RunningGame::new(
        Game::new(Setup { files, scenario: "holdout".into(), ..Setup::default() }, None).unwrap(),
        Tools::default(),
    )
    .unwrap();
    for (opening, example) in [
        ("declare const Engine", "Engine"),
        ("interface Entity ", "Engine.get(Engine.find({ kind: 'infantry', near: [0, 0] })[0])"),
        ("interface Player", "Engine.players()[1]"),
        ("interface Formation", "Engine.formations(1)[0]"),
        ("interface Zone", "Engine.zones()[0]"),
        ("interface MapFacts", "Engine.map()"),
        ("interface SavePosition", "Engine.savePositions({ from: Engine.player(1).start, threats: [[99, 300]] })[0]"),
    ] {
        assert_eq!(value(&mut running, &format!("Object.keys({example}).sort()")), members(opening));
    }
    assert_eq!(running.complete("Engine.fi"), ["find", "findPlot", "findResource"]);
    assert_eq!(
        value(&mut running, "Engine.component(Engine.find({ kind: 'hall' })[0], 'health')"),
        r#"{"wounds":0,"unbuilt":0}"#
    );
    assert_eq!(run(&mut running, 25 * 240), "");
    assert_eq!(rows(&running.game(), 2, "mine").len(), 3, "the sample's script has built its town");
}

#[test]
fn danger_bends_a_path_and_a_script_decides_who_wins() {
    let mut running = start("Engine.on('died', ({ player }) => Engine.win(3 - player));");
    let bends = "Engine.path([5, 30], [115, 30], 1).length";
    assert_eq!(value(&mut running, bends), "2");
    assert_ne!(value(&mut running, &format!("Engine.setDanger(1, Engine.zoneAt([60, 30]), 5000); {bends}")), "2");
    value(&mut running, "Engine.hurt(Engine.find({ player: 2 })[0], 1e12)");
    assert_eq!(running.game().state.clock[0].winner, 1);
}

#[test]
fn a_reload_takes_new_rules_and_scripts_and_a_broken_one_leaves_the_old() {
    let counting =
        |step: u32| format!("Engine.every(1, () => Engine.log(Engine.state.n = (Engine.state.n ?? 0) + {step}));");
    let mut running = start(&counting(1));
    let mut reload = |main: &str, more: &[(&str, &str)]| {
        let files = files(&[&[("scenarios/t.ron", SCENARIO), ("scripts/main.js", main)], more].concat());
        let library = files.sprites().0;
        (
            running.reload(files.into(), &library).is_ok(),
            run(&mut running, 25),
            value(&mut running, "Engine.get(Engine.find({ kind: 'pikeman' })[0]).health"),
        )
    };
    let changes = [("units/pikeman.patch.ron", "(health: 500)"), ("units/aaa.ron", "(sprite: \"peasant\")")];
    assert_eq!(reload(&counting(1), &[]), (true, "1".into(), "100".into()));
    assert_eq!(reload(&counting(10), &changes), (true, "11".into(), "500".into()));
    assert_eq!(reload("let let", &[]), (false, "21".into(), "500".into()));
    assert_eq!(
        reload(&counting(1), &[("units/lancer.patch.ron", "(abstract: true)")]),
        (false, "31".into(), "500".into())
    );
}

#[test]
fn stepping_and_looking_do_not_change_the_state_hash() {
    let debugger = Arc::new(Debugger::default());
    let mut running = try_start(BUSY, &[TWICE], Tools { debugger: Some(debugger.clone()), watch: None }).unwrap();
    running.wait();
    assert_eq!(
        debugger.set_breakpoints("scripts/main.js", vec![Breakpoint { line: 6, condition: "n === 3".into() }]),
        [Some(6)]
    );
    while running.is_ready() {
        running.tick(&[]);
    }
    let stack = || {
        debugger
            .stop()
            .unwrap()
            .frames
            .iter()
            .map(|frame| format!("{}:{}", frame.name, frame.line))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!((stack(), debugger.evaluate(0, "n * 2").unwrap().value), ("(anonymous):6".into(), "6".into()));
    assert!(debugger.evaluate(0, "Math.random()").unwrap_err().message.contains("cannot change the game"));
    assert!(debugger.evaluate(0, "for (;;);").is_err());
    for (how, expected) in [
        (Resume::StepIn, "twice:2 (anonymous):6"),
        (Resume::StepOver, "twice:3 (anonymous):6"),
        (Resume::StepOut, "(anonymous):7"),
    ] {
        debugger.resume(how);
        assert_eq!((running.is_ready(), stack()), (false, expected.into()));
    }
    assert!(debugger.locals(0).unwrap().iter().map(|local| &local.name).eq(["n", "id", "luck"]));
    debugger.resume(Resume::Continue);
    let mut plain = try_start(BUSY, &[TWICE], Tools::default()).unwrap();
    let left = 300 - running.game().now().0 as u32;
    assert_eq!([run(&mut running, left), run(&mut plain, 300)], ["", ""]);
    assert_eq!(running.game().state.hash(), plain.game().state.hash());
}
