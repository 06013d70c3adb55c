//! The engine against the 40 ms that a tick stands for, and fog and water against their plain twins.

use std::borrow::Cow;

use tabor_benches::{peak_of, percentile, race, sample_game, table, timed};
use tabor_client::{Fog, Ripples};
use tabor_engine::script::{RunningGame, Tools};
use tabor_engine::{Command, Game, Order, PlayerId, Setup};
use tabor_formats::map::{Area, Cell, Map, Region, Wall};
use tabor_formats::mods::{Files, Mod};
use tabor_zonegen::{Landscape, generate};

const TICK_MILLISECONDS: f64 = 40.0;

/// Each is given to 500 of the pikemen on each side.
const ABILITIES: [(&str, &str); 3] = [
    ("an aura of radius 8", "(aura: true, radius: 8, heals: 1, adds: (armour: 1))"),
    ("automatic healing at range 10", "(automatic: true, target: Friend, range: 10, cooldown: 2, heals: 10)"),
    (
        "an automatic curse of radius 3",
        "(automatic: true, target: Place, range: 16, radius: 3, cooldown: 4, damage: 1, adds: (speed: -1))",
    ),
];

fn with_ability(ability: &str) -> Mod {
    let armies = r#"(armies: {"crown": (units: {"pikeman": 1200, "priest": 500}), "steppe": (units: {"pikeman": 1100, "priest": 500})})"#;
    let priest = r#"(inherits: "pikeman", abilities: ["gift"])"#;
    mod_of(&[("units/priest.ron", priest), ("abilities/gift.ron", ability), ("scenarios/battle.patch.ron", armies)])
}

fn mod_of(files: &[(&str, &str)]) -> Mod {
    let files = files.iter().chain(&[("mod.ron", r#"(name: "more", version: "1.0.0")"#)]);
    let files = files.map(|&(path, text)| (path.to_owned(), Cow::<[u8]>::from(text.as_bytes().to_vec()).into()));
    Mod::new("more".as_ref(), files).expect("it is sound")
}

/// Ten across and five down. They overlap, and cover the whole map.
fn regions(map: &Map) -> Vec<Region> {
    let region = |number: u32| {
        let corner = |across: u32, down: u32| Cell::new(across * (map.width() - 1) / 10, down * (map.height() - 1) / 5);
        let area = Area::between(corner(number % 10, number / 10), corner(number % 10 + 1, number / 10 + 1));
        Region::new(&format!("r{number}"), area.grown(8).within(map.area()).expect("it lies on the map"))
    };
    (0..50).map(region).collect()
}

/// Four for each region. They stay on, and only count, so the battle is the same as without them.
fn with_triggers() -> Mod {
    let conditions = [
        r#"Enters(region: "HERE", player: 1, kind: "cavalry", count: 20)"#,
        r#"Holds(region: "HERE", player: 2, seconds: 5)"#,
        r#"Dies(region: "HERE", player: 1, count: 50)"#,
        r#"All([Owns(player: 2, kind: "infantry", count: 100), Not(Enters(region: "HERE"))])"#,
    ];
    let trigger = |number: usize| {
        let when = conditions[number % 4].replace("HERE", &format!("r{}", number / 4));
        format!(r#""t{number}": (repeats: true, when: {when}, then: [Count(name: "fired")]),"#)
    };
    mod_of(&[("scenarios/battle.patch.ron", &format!("(triggers: {{{}}})", (0..200).map(trigger).collect::<String>()))])
}

/// With the sample's scripts on.
fn battle(units: u32, walls: Vec<Wall>, more: Option<Mod>) -> RunningGame {
    let base = Mod::open_folder(&sample_game()).expect("the samples are sound");
    let files = Files::new([base].into_iter().chain(more).collect()).expect("the mods are sound");
    let mut landscape = Landscape::default();
    landscape.players = 2;
    let mut map = generate(&landscape).expect("a good size");
    map.walls = walls;
    map.regions = regions(&map);
    let setup = Setup {
        files: files.into(),
        scenario: "battle".into(),
        seed: 1,
        map: Some(map),
        units: Some(units),
        ..Setup::default()
    };
    let mut running = Game::new(setup, None)
        .and_then(|game| RunningGame::new(game, Tools::default()))
        .expect("the samples are sound");
    running.wait();
    running
}

/// In milliseconds.
fn tick(running: &mut RunningGame, orders: &[Order]) -> f64 {
    let (seconds, ()) = timed(|| {
        running.tick(orders);
        running.wait();
    });
    seconds * 1e3
}

/// One run of the battle.
struct Fight {
    tick_milliseconds: Vec<f64>,
    units_left: usize,
}

fn fight(units: u32) -> Fight {
    let mut running = battle(units, Vec::new(), None);
    let ticks = running.game().scenario().run_for;
    let tick_milliseconds = (0..ticks).map(|_| tick(&mut running, &[])).collect();
    Fight { tick_milliseconds, units_left: running.game().units_alive() }
}

fn battle_rows() -> Vec<String> {
    let mut rows = Vec::new();
    let mut smallest_median = None;
    for units in [8000, 64_000] {
        // The last game is freed by its scripts' thread, which must not happen during the count.
        std::thread::sleep(std::time::Duration::from_millis(500));
        let (memory, _) = peak_of(|| fight(units));
        let Fight { tick_milliseconds, units_left } = fight(units);
        let [median, p99, longest] = [50, 99, 100].map(|percent| percentile(&tick_milliseconds, percent));
        let speed = TICK_MILLISECONDS / median;
        let growth = median / *smallest_median.get_or_insert(median);
        let times = format!("{median:.2} ms | **{speed:.0}x** | {p99:.2} ms | {longest:.1} ms");
        rows.push(format!("{units} | {units_left} | {times} | **{growth:.1}x** | {} MiB", memory >> 20));
    }
    rows
}

/// The plain battle and the one with `more` take their ticks in turn, so that a slow spell of the machine hits both.
fn row_beside_plain(name: &str, more: Mod) -> String {
    let mut games = [None, Some(more)].map(|more| battle(8000, Vec::new(), more));
    let ticks = games[0].game().scenario().run_for;
    let times: Vec<[f64; 2]> = (0..ticks).map(|_| games.each_mut().map(|running| tick(running, &[]))).collect();
    let [plain, with] = [0, 1].map(|game| percentile(&times.iter().map(|both| both[game]).collect::<Vec<_>>(), 50));
    format!("{name} | {with:.2} ms | **{:.2}x**", with / plain)
}

/// The longest tick from an order to all until well after the last unit has its route.
fn order_all(is_loose: bool, is_walled_in: bool) -> String {
    let corners = [(150, 560), (900, 560), (900, 900), (150, 900), (150, 560)].map(Cell::from);
    let walls = corners.array_windows().map(|&[from, to]| Wall::new(from, to)).filter(|_| is_walled_in);
    let mut running = battle(8000, walls.collect(), None);
    let to_all = |running: &RunningGame, command: Command| {
        let game = running.game();
        let units = |player: PlayerId| {
            game.rows().filter(|&row| game.owner(row) == player).map(|row| game.entity_id(row)).collect()
        };
        game.players().map(|player| Order { player, to: units(player), command: command.clone() }).collect::<Vec<_>>()
    };
    if is_loose {
        running.tick(&to_all(&running, Command::Form { shape: "loose".into() }));
    }
    let orders = to_all(&running, Command::Move { at: Cell::new(60, 40), facing: None });
    let mut longest = tick(&mut running, &orders);
    let mut ticks = 1;
    while !running.game().state.waiting.is_empty() && ticks < 100 {
        longest = longest.max(tick(&mut running, &[]));
        ticks += 1;
    }
    longest = (0..500).map(|_| tick(&mut running, &[])).fold(longest, f64::max);
    let who = if is_loose { "loose" } else { "in formations" };
    let place = if is_walled_in { "out of a walled ring" } else { "across the map" };
    format!("{who}, {place} | {ticks} | **{longest:.1} ms**")
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("no pool yet");
    table(
        "A tick of the battle",
        "units | left | median | to real time | p99 | longest | growth | heap",
        battle_rows(),
    );
    table(
        "A tick with 1,000 abilities among 8,000",
        "they have | median | to the plain battle",
        ABILITIES.map(|(name, ability)| row_beside_plain(name, with_ability(ability))),
    );
    table(
        "A tick with 200 triggers over 50 regions",
        "they wait for | median | to the plain battle",
        [row_beside_plain("entering, holding, deaths and what is owned", with_triggers())],
    );
    let cases = [(false, false), (true, false), (false, true), (true, true)];
    table(
        "An order to all 8,000",
        "they are | ticks until all have routes | longest tick",
        cases.map(|(a, b)| order_all(a, b)),
    );

    let [mut fog, mut plain_fog] = [(); 2].map(|()| Fog::new(1024, 1024));
    let [mut water, mut plain_water] = <[Ripples; 2]>::default();
    let [fast_fog, slow_fog, fast_water, slow_water] = race(
        300,
        [&mut || fog.relax(), &mut || plain_fog.relax_plainly(), &mut || water.step(), &mut || {
            plain_water.step_plainly()
        }],
    );
    let row = |(name, slow, fast): (&str, f64, f64)| {
        format!("{name} | {:.0} µs | {:.0} µs | **{:.1}x**", slow * 1e6, fast * 1e6, slow / fast)
    };
    table(
        "A step on 256x256 points",
        "field | plain | Tabor | speed",
        [("fog", slow_fog, fast_fog), ("water", slow_water, fast_water)].map(row),
    );
}
