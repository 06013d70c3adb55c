//! The stock bots play without an error on whatever map a map maker tries first.

use fastrand::Rng;
use rayon::prelude::*;
use tabor_engine::script::{RunningGame, Tools};
use tabor_engine::{Game, PlayerChoice, Setup};
use tabor_formats::map::{Cell, Map, Start};

use crate::table::{FOREST, Table, WATER, files};

const ROCK: usize = 7;

fn odd_map(rng: &mut Rng) -> Map {
    let mut side = || if rng.u8(..3) == 0 { rng.u32(2..24) } else { rng.u32(40..140) };
    let (width, height) = (side(), side());
    let last = (width - 1, height - 1);
    let mut table = Table::new(width, height);
    match rng.u8(..5) {
        0 => {
            let mut landscape = tabor_zonegen::Landscape::default();
            (landscape.seed, landscape.width, landscape.height) = (rng.u64(..), width.max(64), height.max(64));
            table.map = tabor_zonegen::generate(&landscape).unwrap();
        }
        // Bare grass.
        1 => {}
        2 => table = table.paint(FOREST, (0, 0), last).paint(0, (1, 1), (last.0.max(2) - 1, last.1.max(2) - 1)),
        3 => {
            table = table.paint(WATER, (0, 0), last);
            for _ in 0..6 {
                let (x, y) = (rng.u32(..width), rng.u32(..height));
                table = table.paint(0, (x, y), ((x + rng.u32(..40)).min(last.0), (y + rng.u32(..40)).min(last.1)));
            }
        }
        _ => {
            for _ in 0..width * height / 60 {
                let (x, y) = (rng.u32(..width), rng.u32(..height));
                let terrain = rng.choice([FOREST, WATER, ROCK]).unwrap();
                table = table.paint(terrain, (x, y), ((x + rng.u32(..6)).min(last.0), (y + rng.u32(..6)).min(last.1)));
            }
        }
    }
    let corners = [(0, 0), last, (0, last.1), (last.0, 0)];
    table.map.starts =
        (1..).zip(corners).take(rng.usize(..5)).map(|(player, at)| Start::new(player, Cell::from(at))).collect();
    table.map
}

/// `TABOR_ODD_MAPS=400` plays more of them, and for longer.
#[test]
fn the_bots_never_fail() {
    let asked = std::env::var("TABOR_ODD_MAPS").ok().map(|count| count.parse().unwrap());
    let (maps, ticks) = asked.map_or((40, 400), |count| (count, 4000));
    let files = std::sync::Arc::new(files(&[]));
    let play = |seed: u64| {
        let mut rng = Rng::with_seed(seed);
        let map = Some(odd_map(&mut rng));
        let count = rng.choice([2, 2, 3, 8]).unwrap();
        let bot = |team| PlayerChoice {
            bot: rng.choice(["easy", "normal", "hard"]).map(Into::into),
            team: Some(team),
            nation: None,
        };
        let players = (1..=count).map(bot).collect();
        let setup = Setup {
            files: files.clone(),
            scenario: "skirmish".into(),
            seed,
            map,
            players,
            peace: Some(5),
            units: None,
        };
        let mut running = RunningGame::new(Game::new(setup, None).unwrap(), Tools::default()).unwrap();
        for _ in 0..ticks {
            running.tick(&[]);
        }
        running.output.first().map(|line| format!("seed {seed}: {line}"))
    };
    assert_eq!((0..maps).into_par_iter().filter_map(play).collect::<Vec<_>>(), [""; 0]);
}
