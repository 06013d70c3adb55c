use tabor_engine::{Command, Game, PlayerId};

use crate::table::{Table, go, order, rows, wait};

/// A musketeer that faces the top of the map, with a pikeman behind it.
fn sentry(table: Table) -> Game {
    let senses = [("units/musketeer.patch.ron", "(senses: (view: 90, hearing: 10))")];
    let mut game =
        table.spawn(1, "musketeer", 1, (30, 20)).spawn(2, "pikeman", 1, (30, 38)).with("peace: 1").start_with(&senses);
    order(&mut game, 1, "musketeer", Command::Face { degrees: 0 });
    order(&mut game, 2, "pikeman", Command::Hold);
    wait(&mut game, 5);
    game
}

fn pikeman(game: &Game) -> (bool, bool) {
    let row = rows(game, 2, "pikeman")[0];
    (!game.unseen_by(PlayerId(1))[row], game.state.arms[rows(game, 1, "musketeer")[0]].foe == game.entity_id(row))
}

#[test]
fn a_unit_that_stands_still_behind_a_sentry_is_safe_until_it_turns() {
    let mut game = sentry(Table::new(64, 64));
    assert_eq!(pikeman(&game), (false, false));
    order(&mut game, 1, "musketeer", Command::Face { degrees: 140 });
    wait(&mut game, 1);
    assert_eq!(pikeman(&game), (true, true));
}

#[test]
fn it_swings_to_steps_behind_it_but_never_to_a_wall() {
    for (table, sees) in [(Table::new(64, 64), true), (Table::new(64, 64).wall((10, 24), (50, 24)), false)] {
        let mut game = sentry(table);
        order(&mut game, 2, "pikeman", go(30, 27));
        wait(&mut game, 4);
        let row = rows(&game, 1, "musketeer")[0];
        assert!(game.state.senses[row].noise.distance(game.at(rows(&game, 2, "pikeman")[0])) < 5 * 256);
        assert_eq!((pikeman(&game), game.state.body[row].facing.0 != 0), ((sees, sees), sees));
    }
}

#[test]
fn it_sees_and_hears_while_it_runs() {
    let mut game = sentry(Table::new(64, 64));
    order(&mut game, 1, "musketeer", go(34, 60));
    order(&mut game, 2, "pikeman", go(30, 2));
    wait(&mut game, 2);
    assert!(game.state.senses[rows(&game, 1, "musketeer")[0]].heard.0 > 0);
    assert_eq!(pikeman(&game), (true, false));
}
