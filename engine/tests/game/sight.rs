use tabor_engine::{CELL, Game, Place, PlayerId, Vision};
use tabor_formats::map::Cell;

use crate::table::{Table, go, order, rows, wait};

const FIRST: PlayerId = PlayerId(1);

#[test]
fn the_squares_in_sight_are_those_that_a_plain_search_finds_and_decide_who_is_seen() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut table = Table::new(203, 150);
    for (player, kind, count) in [(1, "peasant", 3), (1, "lancer", 2), (1, "cannon", 1), (2, "peasant", 200)] {
        for _ in 0..count {
            table = table.spawn(player, kind, 1, (random.u32(..203), random.u32(..150)));
        }
    }
    let game = table.start();
    let middle = |at: Place| Place::new(at.x / (4 * CELL) * 4 * CELL, at.y / (4 * CELL) * 4 * CELL);
    let is_in_sight = |at: Place| {
        game.rows().filter(|&row| game.owner(row) == FIRST).any(|row| {
            let way = middle(at) - middle(game.at(row));
            way.dot(way) <= i64::from(game.kind(row).sight).pow(2)
        })
    };
    let squares = Vision::new(&game, FIRST).squares(&game);
    assert!(game.land.map.area().cells().map(Place::of).all(|at| squares.covers(at) == is_in_sight(at)));
    let unseen = game.unseen_by(FIRST);
    let enemies = rows(&game, 2, "peasant");
    assert!(enemies.iter().all(|&row| unseen[row] != is_in_sight(game.at(row))));
    assert!((20..180).contains(&enemies.iter().filter(|&&row| unseen[row]).count()));
}

#[test]
fn unexplored_ground_hides_what_is_nobodys_until_it_is_seen_and_stays_known_in_a_save() {
    let table = Table::new(200, 40).spawn(1, "lancer", 1, (5, 20)).spawn(0, "gold", 1, (90, 20));
    let mut game = table.with("explored: false, victory: Script").start();
    let gold = rows(&game, 0, "gold")[0];
    assert!(game.unseen_by(FIRST)[gold]);
    for x in [70, 5] {
        order(&mut game, 1, "lancer", go(x, 20));
        wait(&mut game, 12);
    }
    let game = Game::load(&game.save(), None).unwrap();
    let is_explored = |x: u32| game.explored_by(FIRST).unwrap().covers(Place::of(Cell::new(x, 20)));
    assert_eq!((game.unseen_by(FIRST)[gold], is_explored(100), is_explored(130)), (false, true, false));
}
