//! Places are chosen by the walk to them. Each test also shows that the first revision still chooses as it did.

use tabor_engine::script::{Output, RunningGame, Tools};
use tabor_engine::{Command, Game, Revision};
use tabor_formats::map::Cell;

use crate::table::{FOREST, Table, WATER, all_near, cells, go, order, wait};

const CLIFF: usize = 7;
const WOOD: usize = 1;

/// Whether `goes_well` says so of the game under the first revision, and under the newest.
fn by_revision(table: impl Fn() -> Table, goes_well: impl Fn(Game) -> bool) -> [bool; 2] {
    [Revision(1), Revision::NEWEST].map(|revision| {
        let mut game = table().start();
        game.revision = revision;
        goes_well(game)
    })
}

fn gathers(mut game: Game, at: (u32, u32), seconds: u32) -> bool {
    order(&mut game, 1, "peasant", Command::Work { at: at.into() });
    let before = game.state.players[1].stock[WOOD];
    wait(&mut game, seconds);
    game.state.players[1].stock[WOOD] > before
}

#[test]
fn a_worker_takes_its_load_to_the_store_that_is_the_shortest_walk() {
    // The cliff seals the nearer mill off, or leaves a long way round.
    for cliff_end in [199, 190] {
        let table = || {
            let ground = Table::new(200, 60).paint(FOREST, (20, 20), (24, 24)).paint(CLIFF, (0, 30), (cliff_end, 31));
            ground.spawn(1, "mill", 1, (20, 33)).spawn(1, "mill", 1, (45, 18)).spawn(1, "peasant", 1, (26, 26))
        };
        assert_eq!(by_revision(table, |game| gathers(game, (24, 24), 40)), [false, true]);
    }
}

#[test]
fn a_worker_cuts_a_thin_wood_from_its_own_side() {
    let table = || {
        Table::new(200, 60).paint(FOREST, (0, 30), (190, 32)).spawn(1, "mill", 1, (20, 16)).spawn(
            1,
            "peasant",
            1,
            (26, 26),
        )
    };
    assert_eq!(by_revision(table, |game| gathers(game, (26, 32), 30)), [false, true]);
}

#[test]
fn an_order_into_a_river_or_onto_a_spit_ends_on_the_near_side() {
    for (kind, ground, barrier) in [("pikeman", 0, WATER), ("boat", WATER, 0)] {
        let table = || {
            let ground = Table::new(200, 80).paint(ground, (0, 1), (199, 79)).paint(barrier, (0, 30), (180, 40));
            ground.spawn(1, kind, 1, (20, 48))
        };
        let stops_near = |mut game: Game| {
            order(&mut game, 1, kind, go(20, 34));
            wait(&mut game, 10);
            all_near(&cells(&game, 1, kind), (20, 42), 3)
        };
        assert_eq!(by_revision(table, stops_near), [false, true], "{kind}");
    }
}

#[test]
fn units_on_both_banks_each_keep_to_their_own() {
    let ground = Table::new(200, 80).paint(WATER, (0, 30), (180, 40));
    let mut game = ground.spawn(1, "pikeman", 1, (20, 48)).spawn(1, "pikeman", 1, (20, 20)).start();
    order(&mut game, 1, "pikeman", go(20, 35));
    wait(&mut game, 10);
    let at = cells(&game, 1, "pikeman");
    assert!(all_near(&at[..1], (20, 42), 3) && all_near(&at[1..], (20, 28), 3), "{at:?}");
}

#[test]
fn recruits_do_not_come_out_in_a_sealed_nook() {
    let table = || {
        let size = Table::new(9, 9).start().rules.kinds.iter().find(|kind| kind.name == "barracks").unwrap().size;
        let bottom = 20 + size[1];
        let ground = Table::new(80, 60).paint(CLIFF, (10, 21), (50, 40)).paint(0, (30, 20), (29 + size[0], bottom + 1));
        ground.spawn(1, "barracks", 1, (30, 20)).spawn(1, "hall", 1, (60, 5))
    };
    let come_out = |mut game: Game| {
        order(&mut game, 1, "barracks", Command::Train { kind: "pikeman".into(), count: Some(2) });
        wait(&mut game, 40);
        let at = cells(&game, 1, "pikeman");
        at.len() == 2 && at.iter().all(|&cell| game.land.zones(0).is_reachable(cell, Cell::new(5, 5)))
    };
    assert_eq!(by_revision(table, come_out), [false, true]);
}

#[test]
fn a_boat_is_launched_on_the_sea_and_not_on_a_pond() {
    let table = || {
        let ground = Table::new(80, 80).paint(WATER, (0, 1), (79, 27)).paint(WATER, (26, 30), (29, 33));
        ground.spawn(1, "dock", 1, (30, 30)).spawn(1, "hall", 1, (60, 60))
    };
    let is_at_sea = |mut game: Game| {
        order(&mut game, 1, "dock", Command::Train { kind: "boat".into(), count: None });
        wait(&mut game, 60);
        cells(&game, 1, "boat")[0].y <= 27
    };
    assert_eq!(by_revision(table, is_at_sea), [false, true]);
}

#[test]
fn a_script_finds_the_wood_that_is_the_shortest_walk() {
    let table = || {
        let ground = Table::new(120, 60).paint(CLIFF, (0, 30), (110, 31));
        ground.paint(FOREST, (20, 34), (20, 34)).paint(FOREST, (40, 20), (40, 20))
    };
    let finds_own_side = |game: Game| {
        let mut running = RunningGame::new(game, Tools::default()).unwrap();
        running.evaluate("Engine.findResource('wood', [20, 27])");
        running.wait();
        running.output == [Output::Value("[40,20]".into())]
    };
    assert_eq!(by_revision(table, finds_own_side), [false, true]);
}
