use fastrand::Rng;
use tabor_engine::script::{RunningGame, Tools};
use tabor_engine::state::Row;
use tabor_engine::{Command, Game, Order, PlayerId, Setup};
use tabor_formats::games::SavedGame;
use tabor_formats::map::{Cell, Map};

use crate::table::files;

fn holdout(seed: u64) -> Game {
    holdout_with(seed, &[])
}

/// With more files in a mod.
fn holdout_with(seed: u64, texts: &[(&str, &str)]) -> Game {
    let map = Map::parse("", include_bytes!("../../../samples/game/maps/old-town.map.ron")).ok();
    let setup = Setup {
        files: files(texts).into(),
        scenario: "holdout".into(),
        seed,
        map,
        units: Some(700),
        peace: Some(2),
        ..Setup::default()
    };
    Game::new(setup, None).unwrap()
}

/// Any order, sensible or not, to some who stand together.
fn any_order(game: &Game, rng: &mut Rng) -> Order {
    let rows: Vec<Row> = game.rows().collect();
    let [first, other] = [(); 2].map(|()| rows[rng.usize(..rows.len())]);
    let first = if rng.bool() {
        first
    } else {
        rng.choice(rows.iter().copied().filter(|&row| !game.offers(row).is_empty()).collect::<Vec<_>>())
            .unwrap_or(first)
    };
    let to = rows
        .iter()
        .filter(|&&row| game.at(row).distance(game.at(first)) < 3000)
        .map(|&row| game.entity_id(row))
        .collect();
    let mut near = |row: Row| Cell::new(game.at(row).cell().x + rng.u32(..14), game.at(row).cell().y + rng.u32(..14));
    let at = near(other);
    let close = near(first);
    let end = near(first);
    let kind = rng.choice(&game.rules.kinds).unwrap().name.clone();
    let command = match rng.u8(..16) {
        0 => Command::Move { at, facing: Some(rng.i32(..)) },
        1 | 2 => Command::Advance { at: Cell::new(191, 160), facing: None },
        3 => Command::Attack { target: game.entity_id(other) },
        4 => rng.choice([Command::Stop, Command::Hold, Command::Cancel]).unwrap(),
        5 => Command::Hunt,
        6 => Command::Form { shape: rng.choice(["line", "column", "square", "loose", "?"]).unwrap().into() },
        7 => Command::Work { at },
        8..=10 => Command::Build { kind, at: close, to: Some(end) },
        11 => Command::Build { kind: "wall".into(), at: close, to: Some(end) },
        12 => Command::Train { kind: "peasant".into(), count: Some(2) },
        13 => Command::Research { upgrade: "carts".into() },
        14 => Command::Gate { open: rng.bool() },
        _ => return Order { player: game.owner(first), to: vec![game.entity_id(first)], command: Command::Destroy },
    };
    Order { player: PlayerId(game.owner(first).0), to, command }
}

/// The hash after each hundred ticks.
fn play(seed: u64, reloads: bool) -> Vec<u64> {
    let mut game = holdout(seed);
    let mut rng = Rng::with_seed(seed);
    let mut hashes = Vec::new();
    for tick in 1..=2500 {
        game.tick(&(tick % 7 == 0).then(|| any_order(&game, &mut rng)).into_iter().collect::<Vec<_>>());
        if reloads && tick % 161 == 0 {
            game = Game::load(&game.save(), None).unwrap();
        }
        if tick % 100 == 0 {
            hashes.push(game.state.hash());
        }
    }
    assert!(game.state.players[1].kills + game.state.players[2].kills > 0);
    hashes
}

#[test]
fn a_loaded_game_goes_on_exactly_as_the_original_on_any_number_of_threads() {
    for seed in 0..4 {
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| play(seed, false));
        assert_eq!(play(seed, true), alone, "seed {seed}");
    }
}

#[test]
fn a_save_with_any_number_changed_is_refused_by_its_field_or_plays_on() {
    let mut game = holdout(1);
    let mut rng = Rng::with_seed(1);
    let mut refused = 0;
    for tick in 0..600 {
        game.tick(&(tick % 5 == 0).then(|| any_order(&game, &mut rng)).into_iter().collect::<Vec<_>>());
    }
    let bytes = game.save();
    for _ in 0..120 {
        let mut saved = SavedGame::parse(&bytes).unwrap();
        let table =
            rng.choice(saved.tables.iter_mut().filter(|table| !table.words.is_empty()).collect::<Vec<_>>()).unwrap();
        let name = table.name.clone();
        let place = rng.usize(..table.words.len());
        table.words[place] = rng.choice([-1, 0, 1, 3, 40, 1 << 21, 999_999_999, i32::MAX, i32::MIN]).unwrap();
        match Game::load(&saved.to_bytes(), None) {
            Ok(mut game) => {
                for _ in 0..70 {
                    game.tick(&[]);
                }
            }
            Err(errors) => refused += usize::from(errors[0].message.contains(&name)),
        }
    }
    assert!(refused >= 20, "{refused}");
    assert!(Game::load(&bytes[..bytes.len() - 1], None).is_err_and(|errors| errors[0].message.contains("cut short")));
}

/// What scripts do. `any()` is some unit or building.
const DEEDS: [&str; 10] = [
    "for (let i = 0; i < 20; i++) tag.set(any(), { at: Engine.tick() })",
    "tag.remove(any())",
    "for (const id of tag.all().slice(0, 3)) Engine.hurt(id, 9999)",
    "Engine.remove(any())",
    "tag.set(Engine.spawn('lancer', 1, place()) ?? any(), 1)",
    "Engine.spawn('house', 2, place())",
    "Engine.state.seen = [tag.get(Engine.state.last) ?? null, tag.all().length]; Engine.state.last = any()",
    "Engine.after(Math.random() * 3, 'later', { id: any() })",
    "Engine.setDanger(1, Engine.zoneAt(place()) ?? 0, 300)",
    "Engine.state.found = [Engine.findResource('wood', place()), Engine.savePositions({ from: place(), most: 1 })]",
];

/// Handlers of random deeds, some of them seldom, so that a save falls between their runs.
fn any_script(rng: &mut Rng) -> String {
    let mut script = "const tag = Engine.defineComponent('tag');
        const any = () => { const all = Engine.find({}); return all[Math.floor(Math.random() * all.length)]; };
        const place = () => [120 + Math.random() * 140, 100 + Math.random() * 120];
        Engine.on('start', () => { for (const id of Engine.find({})) tag.set(id, 0); });
        Engine.onTimer('later', ({ id }) => Engine.hurt(id, 50));"
        .to_owned();
    for _ in 0..3 {
        let when = match rng.u8(..5) {
            0 => "on('built'".into(),
            _ => format!("every({}", rng.u8(2..9)),
        };
        let deeds = rng.choose_multiple(DEEDS, 4).join("; ");
        script += &format!("\nEngine.{when}, () => {{ {deeds}; }});");
    }
    script
}

#[test]
fn a_game_that_is_loaded_at_random_ticks_under_random_orders_and_scripts_goes_on_alike() {
    let start = |game: Game| RunningGame::new(game, Tools::default()).unwrap();
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let script = any_script(&mut rng);
        let texts = [("scenarios/holdout.patch.ron", r#"(scripts: ["random.js"])"#), ("random.js", &script)];
        let [mut original, mut reloaded] = [(); 2].map(|()| start(holdout_with(seed, &texts)));
        for tick in 0..1000 {
            original.wait();
            reloaded.wait();
            let hashes = [&original, &reloaded].map(|running| running.game().state.hash());
            assert_eq!(hashes[0], hashes[1], "seed {seed}, tick {tick}\n{script}");
            if rng.u8(..40) == 0 {
                let save = reloaded.game().save();
                reloaded = start(Game::load(&save, None).unwrap());
            }
            let orders = Vec::from_iter((rng.u8(..6) == 0).then(|| any_order(&original.game(), &mut rng)));
            original.tick(&orders);
            reloaded.tick(&orders);
        }
        assert_eq!(original.output, []);
        assert!(original.game().state.players.iter().any(|player| player.losses > 0));
    }
}

#[test]
fn under_the_first_revision_a_save_of_the_first_release_goes_on_as_it_did_there() {
    let mut game = Game::load(include_bytes!("../../../formats/tests/fixtures/skirmish-v1.save"), None).unwrap();
    game.revision = tabor_engine::Revision(1);
    let mut running = RunningGame::new(game, Tools::default()).unwrap();
    for _ in 0..1500 {
        running.tick(&[]);
    }
    running.wait();
    assert_eq!(running.game().state.hash(), 0x8167_b9a7_758b_2c26);
}
