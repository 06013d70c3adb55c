use fastrand::Rng;
use tabor_engine::state::Row;
use tabor_engine::{Command, Game, Order, PlayerId, Setup};
use tabor_formats::games::SavedGame;
use tabor_formats::map::{Cell, Map};

use crate::table::files;

fn holdout(seed: u64) -> Game {
    let map = Map::parse("", include_bytes!("../../../samples/game/maps/old-town.map.ron")).ok();
    let setup = Setup {
        files: files(&[]).into(),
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
