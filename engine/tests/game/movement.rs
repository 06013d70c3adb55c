use fastrand::Rng;
use tabor_engine::rules::WALKERS;
use tabor_engine::{CELL, Command};
use tabor_formats::map::{Cell, Gate, Property};

use crate::table::*;

fn form(shape: &str) -> Command {
    Command::Form { shape: shape.into() }
}

#[test]
fn a_crowd_pressed_against_a_diagonal_wall_stays_on_its_side() {
    let mut game = Table::new(60, 60)
        .wall((0, 59), (59, 0))
        .spawn(1, "pikeman", 160, (4, 4))
        .spawn(1, "lancer", 24, (14, 4))
        .start();
    for goal in [(31, 31), (59, 59), (29, 29), (58, 2)] {
        for kind in ["pikeman", "lancer"] {
            order(&mut game, 1, kind, go(goal.0, goal.1));
        }
        for _ in 0..400 {
            game.tick(&[]);
            assert!(
                game.rows()
                    .filter(|&row| !game.kind(row).is_building)
                    .map(|row| game.at(row).cell())
                    .all(|at| at.x + at.y < 59)
            );
        }
    }
}

#[test]
fn two_crowds_pass_each_other_through_a_gap_of_one_cell() {
    let table = Table::new(80, 40).wall((40, 0), (40, 19)).wall((40, 21), (40, 39));
    let mut game = table.spawn(1, "pikeman", 80, (10, 4)).spawn(1, "musketeer", 80, (60, 24)).start();
    order(&mut game, 1, "pikeman", go(65, 20));
    order(&mut game, 1, "musketeer", go(15, 20));
    wait(&mut game, 90);
    assert!(
        all_near(&cells(&game, 1, "pikeman"), (65, 20), 13) && all_near(&cells(&game, 1, "musketeer"), (15, 20), 13)
    );
    assert!(game.state.motion.iter().all(|motion| !motion.is_busy()));
}

#[test]
fn nobody_is_stuck_for_good_among_random_obstacles() {
    for seed in 0..48 {
        let mut rng = Rng::with_seed(seed);
        let mut table = Table::new(100, 100);
        for _ in 0..45 {
            let [(x, y), (dx, dy)] = [(rng.u32(16..72), rng.u32(..88)), (rng.u32(..12), rng.u32(..12))];
            table = match rng.u8(..3) {
                0 => table.wall((x, y), (x + dx, y + dy)),
                1 => table.wall((x + dx, y), (x, y + dy)),
                _ => table.paint(FOREST, (x, y), (x + dx / 3, y + dy / 3)),
            };
        }
        let kind = ["pikeman", "lancer", "cannon"][seed as usize % 3];
        let mut game = table.spawn(1, kind, if kind == "cannon" { 6 } else { 48 }, (3, 40)).start();
        order(&mut game, 1, kind, form(["loose", "line", "column", "square"][seed as usize % 4]));
        order(&mut game, 1, kind, go(92, 50));
        wait(&mut game, 170);
        assert!(all_near(&cells(&game, 1, kind), (92, 50), 28), "seed {seed}: {:?}", cells(&game, 1, kind));
    }
}

#[test]
fn a_new_wall_reroutes_in_that_tick_and_an_opened_gate_is_a_short_cut() {
    let mut table = Table::new(120, 80).wall((80, 0), (80, 70)).wall((80, 9), (80, 11));
    table.map.walls[1].gate = Some(Gate::Closed);
    table.map.walls[1].properties.insert("player".into(), Property::Integer(1));
    let mut game = table.spawn(1, "pikeman", 1, (10, 10)).spawn(1, "peasant", 1, (2, 70)).start();
    let (row, lowest) =
        (rows(&game, 1, "pikeman")[0], |game: &tabor_engine::Game, row| game.way(row).map(|at| at.cell().y).max());
    order(&mut game, 1, "pikeman", go(110, 10));
    assert!(lowest(&game, row) > Some(70));
    order(&mut game, 1, "gate", Command::Gate { open: true });
    assert!(lowest(&game, row) < Some(13));
    order(&mut game, 1, "peasant", build("wall", (40, 0), Some((40, 30))));
    assert!(!game.land.is_open(WALKERS, Cell::new(40, 10)) && lowest(&game, row) > Some(30));
}

#[test]
fn whoever_is_built_on_comes_out_on_its_own_side() {
    let mut game = Table::new(40, 30).wall((20, 0), (20, 29)).spawn(1, "peasant", 1, (19, 10)).start();
    order(&mut game, 1, "peasant", build("hall", (15, 10), None));
    let at = cells(&game, 1, "peasant")[0];
    assert!(at.x < 20 && game.land.is_open(WALKERS, at));
}

#[test]
fn formations_form_turn_and_march_in_order() {
    for (shape, wanted) in [("line", (30, 3)), ("column", (4, 23)), ("square", (13, 13))] {
        let mut game = Table::new(160, 160).spawn(1, "pikeman", 64, (30, 30)).start();
        let units = rows(&game, 1, "pikeman");
        let form = form(shape);
        let span = |game: &tabor_engine::Game, part: fn(tabor_engine::Place) -> i32| {
            let parts = || units.iter().map(|&row| part(game.at(row)));
            (parts().max().unwrap() - parts().min().unwrap()) / CELL
        };
        let is_about =
            |found: (i32, i32), wanted: (i32, i32)| (found.0 - wanted.0).abs().max((found.1 - wanted.1).abs()) <= 7;
        order(&mut game, 1, "pikeman", form);
        order(&mut game, 1, "pikeman", Command::Move { at: Cell::new(34, 120), facing: Some(90) });
        wait(&mut game, 20);
        let marching = (span(&game, |at| at.x), span(&game, |at| at.y));
        assert!(is_about(marching, wanted) && !game.is_steady(units[0]), "{shape}: {marching:?}");
        wait(&mut game, 30);
        let turned = (span(&game, |at| at.y), span(&game, |at| at.x));
        assert!(is_about(turned, wanted) && units.iter().all(|&row| game.is_steady(row)), "{shape}: {turned:?}");
    }
}

#[test]
fn a_boat_keeps_to_the_water_and_goes_round_a_headland() {
    let table = Table::new(70, 50).paint(WATER, (0, 0), (69, 39)).paint(0, (30, 8), (40, 39));
    let mut game = table.spawn(1, "boat", 1, (10, 30)).start();
    order(&mut game, 1, "boat", go(60, 48));
    wait(&mut game, 40);
    assert!(all_near(&cells(&game, 1, "boat"), (60, 38), 0), "{:?}", cells(&game, 1, "boat"));
}

#[test]
fn in_peace_nobody_fights_or_crosses_into_anothers_land() {
    let mut game =
        Table::new(80, 20).with("peace: 30").spawn(1, "musketeer", 8, (20, 5)).spawn(2, "rifleman", 1, (45, 5)).start();
    order(&mut game, 1, "musketeer", Command::Advance { at: Cell::new(70, 5), facing: None });
    wait(&mut game, 29);
    assert!(
        cells(&game, 1, "musketeer").iter().all(|at| at.x < 40) && game.state.health.iter().all(|it| it.wounds == 0)
    );
    wait(&mut game, 25);
    assert!(all_near(&cells(&game, 1, "musketeer"), (70, 5), 5) && game.state.clock[0].winner == 1);
}
