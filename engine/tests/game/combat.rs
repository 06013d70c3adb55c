use tabor_engine::rules::WALKERS;
use tabor_engine::{Command, Game, GameEvent};
use tabor_formats::map::Cell;

use crate::table::*;

/// The wounds that the first blow on player 2's only `kind` gives.
fn first_wound(mut game: Game, kind: &str) -> i32 {
    let victim = rows(&game, 2, kind)[0];
    (0..1000).map(|_| (game.tick(&[]), game.state.health[victim].wounds).1).find(|&wounds| wounds > 0).unwrap_or(0)
}

#[test]
fn damage_goes_by_armour_by_the_kind_that_is_hit_and_by_height() {
    let duel = |kind: &str| Table::new(40, 20).spawn(1, "pikeman", 1, (10, 10)).spawn(2, kind, 1, (12, 10));
    assert_eq!(first_wound(duel("pikeman").start(), "pikeman"), 12 - 2);
    assert_eq!(first_wound(duel("cuirassier").start(), "cuirassier"), 30 - 5);
    let mut slope = Table::new(40, 20)
        .spawn(1, "musketeer", 1, (2, 10))
        .spawn(2, "tower", 1, (24, 9))
        .with(r#"players: [(nation: "crown"), (nation: "steppe", stock: {"food": 100})]"#);
    let columns = slope.map.heights().columns() as usize;
    for row in slope.map.heights_mut().chunks_mut(columns) {
        row[..2].fill(64);
    }
    assert_eq!(first_wound(slope.start(), "tower"), 34 * 132 / 100 - 8);
}

#[test]
fn a_shot_takes_time_burns_coal_and_is_not_fired_without_coal_or_sight() {
    let range = || Table::new(40, 20).spawn(1, "musketeer", 1, (5, 10)).spawn(2, "stable", 1, (25, 8));
    let mut game = range().start();
    assert!((0..100).any(|_| (game.tick(&[]), !game.state.shots.is_empty()).1));
    assert_eq!((game.state.players[1].stock[5], game.state.health[rows(&game, 2, "stable")[0]].wounds), (4999, 0));
    assert_eq!(first_wound(game, "stable"), 34 - 8);
    assert_eq!(first_wound(range().with(r#"stock: {"coal": 0}"#).start(), "stable"), 0);
    assert_eq!(first_wound(range().paint(FOREST, (15, 0), (15, 19)).start(), "stable"), 0);
}

#[test]
fn nobody_strikes_through_a_wall_and_cannon_open_one() {
    let table =
        Table::new(60, 20).wall((30, 0), (30, 19)).spawn(1, "pikeman", 1, (29, 2)).spawn(2, "pikeman", 1, (31, 2));
    let mut game = table.spawn(1, "cannon", 2, (5, 14)).start();
    wait(&mut game, 10);
    assert!(game.state.health.iter().all(|health| health.wounds == 0));
    let target = game.land.building_on(Cell::new(30, 14));
    order(&mut game, 1, "cannon", Command::Attack { target });
    wait(&mut game, 40);
    assert!(game.land.zones(WALKERS).is_reachable(Cell::new(5, 5), Cell::new(50, 5)));
}

#[test]
fn a_formation_that_stands_its_ground_hits_harder_and_is_hurt_less() {
    let mut game = Table::new(60, 20).spawn(1, "pikeman", 1, (10, 10)).spawn(2, "pikeman", 1, (50, 10)).start();
    order(&mut game, 1, "pikeman", Command::Form { shape: "line".into() });
    order(&mut game, 1, "pikeman", Command::Hold);
    order(&mut game, 2, "pikeman", Command::Hunt);
    wait(&mut game, 40);
    // Seven blows of 15 less 2 leave the attacker alive, so it has struck at most eight, of 12 less 4.
    assert_eq!(game.state.clock[0].winner, 1);
    assert!([56, 64].contains(&game.state.health[rows(&game, 1, "pikeman")[0]].wounds));
}

#[test]
fn unguarded_peasants_and_houses_change_sides_and_go_on_building_their_own_nations_way() {
    let village = || {
        Table::new(80, 30).spawn(2, "peasant", 1, (30, 10)).spawn(2, "house", 1, (29, 12)).spawn(
            1,
            "pikeman",
            1,
            (5, 10),
        )
    };
    let mut game = village().spawn(2, "hall", 1, (68, 20)).start();
    order(&mut game, 1, "pikeman", go(28, 10));
    wait(&mut game, 12);
    assert_eq!((rows(&game, 1, "peasant").len(), rows(&game, 1, "house").len()), (1, 1));
    assert!(try_order(&mut game, 1, "peasant", build("foundry", (15, 22), None)).unwrap().contains("foundry"));
    order(&mut game, 1, "peasant", build("barracks", (15, 22), None));
    wait(&mut game, 110);
    let offers = game.offers(rows(&game, 1, "barracks")[0]);
    assert!(
        offers.iter().any(|&item| game.item(item).title == "Rifleman")
            && offers.iter().all(|&item| game.item(item).title != "Musketeer")
    );

    let mut game = village().spawn(2, "pikeman", 1, (41, 10)).start();
    order(&mut game, 1, "pikeman", go(28, 10));
    assert!(
        !(0..300).any(|_| (game.tick(&[]), game.events.iter().any(|event| matches!(event, GameEvent::Captured(..)))).1)
    );
}

#[test]
fn a_player_orders_only_their_own() {
    let mut game = Table::new(60, 20).spawn(1, "pikeman", 1, (5, 5)).spawn(2, "pikeman", 1, (50, 5)).start();
    game.tick(&[tabor_engine::Order {
        player: tabor_engine::PlayerId(1),
        to: names(&game, 2, "pikeman"),
        command: Command::Destroy,
    }]);
    assert_eq!(game.units_alive(), 2);
}
