use tabor_engine::{Command, Game};

use crate::table::{FOREST, Table, WATER, all_near, cells, go, names, order, rows, try_order, wait};

fn start(table: Table) -> Game {
    let drake = r#"(inherits: "lancer", sprite: "lancer", moves_on: Air, health: 900, weapon: (hits: [Land]))"#;
    table.with("victory: Script").start_with(&[("units/drake.ron", drake)])
}

#[test]
fn flyers_go_straight_over_water_woods_and_walls_and_rest_above_them() {
    let table =
        Table::new(90, 40).paint(WATER, (20, 0), (30, 39)).paint(FOREST, (60, 0), (80, 39)).wall((40, 0), (40, 39));
    let mut game = start(table.spawn(1, "drake", 6, (4, 20)));
    order(&mut game, 1, "drake", go(70, 20));
    wait(&mut game, 12);
    assert!(all_near(&cells(&game, 1, "drake"), (70, 20), 4));
}

#[test]
fn only_a_weapon_that_hits_the_air_harms_a_flyer() {
    let table = Table::new(60, 40).spawn(2, "drake", 1, (20, 20)).spawn(1, "pikeman", 4, (18, 21));
    let mut game = start(table.spawn(1, "cannon", 1, (5, 20)));
    let drake = rows(&game, 2, "drake")[0];
    let attack = Command::Attack { target: names(&game, 2, "drake")[0] };
    assert_eq!(try_order(&mut game, 1, "pikeman", attack).unwrap(), "None of them can hit that.");
    wait(&mut game, 15);
    assert_eq!((game.health(drake), game.state.players[2].kills > 0), (900, true));

    let table = Table::new(60, 40).paint(FOREST, (12, 0), (30, 39)).spawn(2, "drake", 1, (22, 20));
    let mut game = start(table.spawn(1, "musketeer", 8, (2, 20)));
    order(&mut game, 2, "drake", Command::Hold);
    wait(&mut game, 15);
    assert!(game.health(rows(&game, 2, "drake")[0]) < 900);
}

#[test]
fn flyers_overhead_do_not_hide_an_enemy_on_the_ground() {
    let table = Table::new(60, 40).spawn(1, "pikeman", 1, (20, 20)).spawn(2, "bird", 40, (16, 18));
    let bird = ("units/bird.ron", r#"(sprite: "lancer", moves_on: Air)"#);
    let dummy = ("units/dummy.ron", r#"(sprite: "lancer")"#);
    let mut game = table.spawn(2, "dummy", 1, (26, 20)).start_with(&[bird, dummy]);
    wait(&mut game, 20);
    assert_eq!((rows(&game, 2, "dummy").len(), rows(&game, 2, "bird").len()), (0, 40));
}
