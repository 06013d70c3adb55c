//! Mods, saved games, replays and the reports about games.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use tabor_engine::rules::{Rules, ScenarioMap};
use tabor_engine::{Command, Game, Order, PlayerId, Setup, Turn, TurnEntry};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::games::{DesyncReport, Record, Replay, ReplayHeader, SavedGame};
use tabor_formats::map::Map;
use tabor_formats::mods::{Config, Files, Mod};

use crate::pieces::{join, seeds_of, split, to_container};
use crate::{fixture, with_files};

/// Larger games are sound, and only slow.
const MAX_CELLS: u32 = 64 * 64;
const MAX_UNITS: i32 = 300;
const TICKS: usize = 70;

/// As small as can be with something of everything.
const SMALL: [(&str, &str); 17] = [
    ("mod.ron", r#"(format: 1, name: "m", version: "1.0.0", dependencies: {}, deletes: [])"#),
    ("config.ron", r#"(keys: (pause: "F8"), view: (pan_speed: 9))"#),
    (
        "units/man.ron",
        r#"(health: 40, speed: 9, radius: 0.5, carries: 5, eats: 0.5, capturable: true, cost: {"food": 1}, time: 0.2)"#,
    ),
    (
        "units/gun.ron",
        r#"(inherits: "man", capturable: false, carries: None, senses: (view: 200, hearing: 9), steady: (damage: 5, armour: 1),
        weapon: (damage: 9, range: 20, reload: 0.5, missile: (speed: 40, spread: 9, blast: 1), against: {"man": 200}))"#,
    ),
    (
        "buildings/hall.ron",
        r#"(size: (2, 2), form: Solid, room: 99, trains: ["man", "gun"], researches: ["up"], stores: ["wood"], time: 1)"#,
    ),
    ("resources/food.ron", "(eaten: true)"),
    ("resources/wood.ron", "()"),
    ("resources/mana.ron", r#"(order: 1, gather_time: 0.2, carried: false, shortage: (damage: 9, message: "None!"))"#),
    (
        "units/bird.ron",
        r#"(moves_on: Air, abilities: ["zap", "ward"], upkeep: {"mana": 1}, income: {"food": 2}, terrain_speeds: {"grass": 50},
        properties: {"level": [3, "a"]}, death_effect: "puff", weapon: (hits: [Land, Air], cost: {"mana": 1}, hit_effect: "puff"))"#,
    ),
    (
        "abilities/zap.ron",
        r#"(target: Enemy, range: 30, radius: 2, cost: {"mana": 1}, cooldown: 2, automatic: true, damage: 3, only: ["man"],
        adds: (speed: -2, reload: 0.1), lasts: 0.3, spawns: {"man": 1}, key: "Z", effect: "puff")"#,
    ),
    ("abilities/ward.ron", "(aura: true, radius: 6, affects: All, heals: 1, adds: (armour: 2, health: 5))"),
    ("effects/puff.ron", "(smoke: (radius: 1, grows: 1, colour: (1, 2, 3)), time: 0.3, height: 1)"),
    ("terrains/bog.ron", r#"(ground: Shallows, speed: 40, yields: "mana")"#),
    ("upgrades/up.ron", r#"(improves: ["man"], adds: (speed: 1, health: 3, reload: -0.1), time: 0.3)"#),
    (
        "nations/n.ron",
        r#"(units: ["man", "gun"], buildings: ["hall"], upgrades: ["up"], starts_with: {"hall": 1, "man": 2, "bird": 1})"#,
    ),
    (
        "scenarios/s.ron",
        r#"(map: (seed: 1, size: (32, 32)), players: [(nation: "n"), (nation: "n", team: 2)], stock: {"food": 99, "mana": 5}, settles: true,
        armies: {"a": (player: 1, units: {"gun": 4}, at: (9, 9), hunts: true), "b": (player: 2, units: {"gun": 3}, formation: Loose, every: 1)},
        walls: {"w": (kind: "hall", from: (1, 1), to: (5, 3), after: 0.2, stands: 1)}, time_limit: 2)"#,
    ),
    (
        "scenarios/s.patch.ron",
        r#"(peace: 0.1, scripts: (add: []), explored: false, objectives: {"o": (text: "Go", player: 1)}, triggers: {
        "t": (when: All([After(0.2), Not(Dies(kind: "man", count: 2)), Any([Owns(player: 1, kind: "gun"), Time(1)])]), repeats: true,
            then: [Count(name: "c", add: 2), Give(player: 1, stock: {"mana": -1}), Order(player: 2, order: Hunt), Say("Hi")]),
        "u": (when: Counter(name: "c", count: 4), then: [ChangeOwner(player: 2, kind: "gun", to: 1), SetObjective(objective: "o")]),
        "v": (when: All([Fired("u"), Completed("o"), Stock(player: 1, resource: "food", amount: 5), Time(2)]), then: [Win(team: 1)])})"#,
    ),
];

fn mod_in(input: &[u8]) -> Result<Mod, Diagnostics> {
    let file = |piece: &[u8]| {
        let (name, bytes) = piece.split_at(piece.iter().position(|&byte| byte == b'\n').unwrap_or(0));
        (String::from_utf8_lossy(name).into_owned(), Cow::<[u8]>::from(bytes.to_vec()).into())
    };
    Mod::new("m".as_ref(), split(input).into_iter().map(file))
}

fn small_mod() -> Vec<u8> {
    join(SMALL.map(|(name, text)| format!("{name}\n{text}").into_bytes()))
}

pub static FILES: LazyLock<Arc<Files>> =
    LazyLock::new(|| mod_in(&small_mod()).and_then(|own| Files::new(vec![own])).expect("it is sound").into());

pub fn small_game() -> Game {
    Game::new(Setup { files: FILES.clone(), scenario: "s".into(), ..Setup::default() }, None).expect("it is sound")
}

/// One of each shape, to all of player 1's.
pub fn orders(game: &Game) -> Vec<Order> {
    let at = (20, 20).into();
    let to = game.rows().map(|row| game.entity_id(row)).collect::<Vec<_>>();
    let commands = [
        Command::Train { kind: "gun".into(), count: Some(2) },
        Command::Research { upgrade: "up".into() },
        Command::Form { shape: "square".into() },
        Command::Attack { target: to[to.len() - 1] },
        Command::Avoid { zones: vec![(1, 50)] },
        Command::Advance { at, facing: Some(90) },
        Command::Patrol { at },
        Command::Build { kind: "hall".into(), at, to: Some(at) },
    ];
    commands.map(|command| Order { player: PlayerId(1), to: to.clone(), command }).into()
}

fn is_small(rules: &Rules) -> bool {
    let armies = rules.scenarios.iter().flat_map(|scenario| &scenario.armies);
    let counts =
        armies.clone().flat_map(|army| &army.units).chain(rules.nations.iter().flat_map(|nation| &nation.starts_with));
    let is_large =
        |ground: &ScenarioMap| matches!(ground, ScenarioMap::Generated(it) if it.width * it.height > MAX_CELLS);
    counts.map(|(_, count)| i64::from(*count)).sum::<i64>() <= MAX_UNITS.into()
        && armies.clone().all(|army| army.grows == 0 && army.every.is_none_or(|every| every > 10))
        && !rules.scenarios.iter().any(|scenario| is_large(&scenario.ground))
}

fn play(mut game: Game) {
    let orders = if game.rows().next().is_some() { orders(&game) } else { Vec::new() };
    for tick in 0..TICKS {
        game.tick(orders.get(tick.wrapping_sub(TICKS / 2)).map_or(&[], std::slice::from_ref));
    }
    _ = game.unseen_by(PlayerId(1));
}

pub fn own_mod(input: &[u8]) -> bool {
    if input.starts_with(b"PK") {
        return with_files(&[("m.tmod", input)], |folder| Mod::open_archive(&folder.join("m.tmod"))).is_ok();
    }
    let Ok(files) = mod_in(input).and_then(|own| Files::new(vec![own])).map(Arc::new) else { return false };
    _ = Config::load(&files.mods, None, &[]);
    _ = files.paths().any(|path| path.ends_with(".js")).then(|| tabor_engine::script::check_scripts(&files, None));
    let Ok(rules) = Rules::load(&files, None) else { return false };
    if let Some(scenario) = rules.scenarios.first().filter(|_| is_small(&rules))
        && let Ok(file) = Game::new(Setup { files, scenario: scenario.name.clone(), ..Setup::default() }, None)
    {
        play(file);
    }
    true
}

pub fn mods() -> Vec<Vec<u8>> {
    let script = "a.js\nclass A { b() { for (const c of [1]) if (c) return () => c ** 2; else c **= 1; } }\nexport default `${A}`;";
    let archive = FILES.mods[0].to_archive().expect("it fits in memory");
    vec![small_mod(), archive, join([format!("mod.ron\n{}", SMALL[0].1).into_bytes(), script.into()])]
}

pub fn save(input: &[u8]) -> bool {
    let file = to_container(input);
    let Ok(saved) = SavedGame::parse(&file) else { return false };
    let is_quick = Map::parse("", saved.map.as_bytes()).is_ok_and(|map| map.width() * map.height() <= MAX_CELLS)
        && Files::new(saved.mods).and_then(|files| Rules::load(&files, None)).is_ok_and(|rules| is_small(&rules));
    is_quick && Game::load(&file, None).map(play).is_ok()
}

pub fn saves() -> Vec<Vec<u8>> {
    let mut game = small_game();
    game.tick(&orders(&game));
    for _ in 0..30 {
        game.tick(&[]);
    }
    seeds_of(game.save()).into()
}

/// Plays turns as they lie in a replay, or come from a host.
pub fn play_turns(turns: impl IntoIterator<Item = Turn>) {
    static START: LazyLock<Vec<u8>> = LazyLock::new(|| small_game().save());
    let mut turns = turns.into_iter().take(TICKS).peekable();
    if turns.peek().is_some() {
        let mut game = Game::load(&START, None).expect("it is sound");
        for turn in turns.chain(vec![Turn::default(); 20]) {
            game.tick(&game.orders_in(&turn));
        }
    }
}

fn replay_of<'a>(turns: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut file = ReplayHeader { players: vec!["Ada".into()], ..ReplayHeader::default() }.to_bytes();
    let start = [Record::Snapshot { tick: 0, save: b"" }, Record::Check(1), Record::Script("1")];
    for record in start.into_iter().chain(turns.into_iter().map(Record::Tick)).chain([Record::End]) {
        record.write(&mut file);
    }
    file
}

/// A replay, a desync report or a playtest's report.
pub fn record(input: &[u8]) -> bool {
    if input.starts_with(b"{") {
        return tabor_modkit::playtest::PlaytestReport::parse("".as_ref(), input)
            .map(|report| report.to_string())
            .is_ok();
    }
    if input.starts_with(b"\x89TDS") {
        static OTHER: LazyLock<DesyncReport> =
            LazyLock::new(|| DesyncReport::parse(&fixture("guest-v1.desync")).expect("it is sound"));
        let Ok(report) = DesyncReport::parse(&to_container(input)) else { return false };
        _ = [[&report, &OTHER], [&OTHER, &report]]
            .map(|[a, b]| tabor_engine::desync::compare(a, b).map(|finding| finding.to_string()));
        return true;
    }
    let file = input.strip_prefix(b"T").map_or(input.to_vec(), |turns| replay_of(split(turns)));
    let (Ok(replay), mut place) = (Replay::parse(&file), 0) else { return false };
    let records = std::iter::from_fn(|| replay.record(&mut place));
    play_turns(
        records.filter_map(|record| if let Record::Tick(turn) = record { Turn::parse(turn).ok() } else { None }),
    );
    true
}

pub fn records() -> Vec<Vec<u8>> {
    let game = small_game();
    let turn = |order| {
        Turn(vec![
            TurnEntry::Order { player: PlayerId(1), age: 1, order: game.pack(order) },
            TurnEntry::Left(PlayerId(2)),
        ])
        .to_bytes()
    };
    let turns: Vec<Vec<u8>> = orders(&game).into_iter().map(turn).collect();
    let mut report = DesyncReport::parse(&fixture("host-v1.desync")).expect("it is sound");
    report.moments.truncate(1);
    let own = [
        replay_of(turns.iter().map(Vec::as_slice)),
        [b"T".to_vec(), join(turns)].concat(),
        fixture("playtest-v1.json"),
    ];
    own.into_iter().chain(seeds_of(report.to_bytes())).collect()
}
