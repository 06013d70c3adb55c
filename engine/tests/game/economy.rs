use tabor_engine::Command;
use tabor_engine::state::Row;
use tabor_formats::map::{Cell, Object};

use crate::table::*;

const ROCK: usize = 7;

fn train(kind: &str, count: u32) -> Command {
    Command::Train { kind: kind.into(), count: Some(count) }
}

#[test]
fn peasants_bring_in_each_resource() {
    let deposit = |ore: &'static str| (Some(ore), build("mine", (41, 21), None));
    let work = |x, y| (None, Command::Work { at: Cell::new(x, y) });
    let jobs = [
        (None, build("field", (26, 26), None)),
        work(5, 38),
        work(58, 2),
        deposit("gold"),
        deposit("iron"),
        deposit("coal"),
    ];
    for (resource, (ore, command)) in jobs.into_iter().enumerate() {
        let mut table = Table::new(60, 40).paint(FOREST, (0, 34), (14, 39)).paint(ROCK, (50, 0), (59, 5));
        table.map.objects.extend(ore.map(|ore| Object::new(ore, Cell::new(40, 20))));
        let mut game = table.spawn(1, "hall", 1, (20, 10)).spawn(1, "peasant", 4, (20, 20)).start();
        order(&mut game, 1, "peasant", command);
        wait(&mut game, 60);
        let before = game.state.players[1].stock[resource];
        wait(&mut game, 120);
        let brought = game.state.players[1].stock[resource] - before;
        assert!((300..=1300).contains(&brought), "resource {resource}: {brought}");
        if let Some(ore) = ore {
            order(&mut game, 1, "mine", Command::Destroy);
            assert_eq!(rows(&game, 0, ore).len(), 1);
        }
    }
}

#[test]
fn training_is_paid_for_waits_for_houses_and_can_be_cancelled() {
    let mut game = Table::new(60, 40).spawn(1, "barracks", 1, (10, 10)).spawn(1, "peasant", 1, (30, 30)).start();
    order(&mut game, 1, "barracks", go(40, 12));
    order(&mut game, 1, "barracks", train("pikeman", 25));
    order(&mut game, 1, "barracks", Command::Cancel);
    assert_eq!(game.state.players[1].stock[4], 5000 - 24 * 10);
    wait(&mut game, 100);
    assert_eq!(rows(&game, 1, "pikeman").len(), 19);
    order(&mut game, 1, "peasant", build("house", (30, 35), None));
    wait(&mut game, 75);
    assert!(rows(&game, 1, "pikeman").len() == 24 && all_near(&cells(&game, 1, "pikeman"), (40, 12), 9));
    assert_eq!(try_order(&mut game, 1, "barracks", train("musketeer", 199)).unwrap(), "There is not enough food.");
}

#[test]
fn an_upgrade_improves_its_family_for_its_owner_and_is_offered_once() {
    let mut game = Table::new(90, 30)
        .spawn(1, "barracks", 1, (5, 5))
        .spawn(1, "pikeman", 1, (2, 20))
        .spawn(2, "pikeman", 1, (85, 20))
        .start();
    let research = || Command::Research { upgrade: "breastplates".into() };
    order(&mut game, 1, "barracks", research());
    assert!(try_order(&mut game, 1, "barracks", research()).is_some());
    wait(&mut game, 41);
    assert_eq!([1, 2].map(|player| game.stats(rows(&game, player, "pikeman")[0]).armour), [5, 2]);
}

#[test]
fn a_building_needs_its_place_and_what_comes_before_it() {
    let mut game = Table::new(60, 40).paint(WATER, (0, 0), (59, 9)).spawn(1, "peasant", 1, (30, 30)).start();
    let refusals =
        [("house", (5, 10)), ("mine", (20, 20)), ("dock", (20, 20)), ("stable", (20, 20)), ("house", (59, 39))]
            .map(|(kind, at)| try_order(&mut game, 1, "peasant", build(kind, at, None)).unwrap());
    for (refusal, word) in refusals.iter().zip(["no room", "deposit", "water", "needs Barracks", "no room"]) {
        assert!(refusal.contains(word), "{refusal}");
    }
    assert_eq!(game.state.players[1].stock[1], 5000);
    order(&mut game, 1, "peasant", build("dock", (20, 13), None));
    wait(&mut game, 90);
    order(&mut game, 1, "peasant", build("house", (40, 20), None));
    order(&mut game, 1, "dock", train("boat", 1));
    wait(&mut game, 50);
    assert!(cells(&game, 1, "boat")[0].y < 9);
}

#[test]
fn an_army_eats_and_starves_when_the_food_is_gone() {
    let mut game = Table::new(40, 20).with(r#"stock: {"food": 20}"#).spawn(1, "pikeman", 40, (5, 5)).start();
    wait(&mut game, 10);
    assert_eq!((game.state.players[1].stock[0], game.state.health[Row::new(0)].wounds), (0, 0));
    wait(&mut game, 51);
    assert_eq!(game.units_alive(), 0);
}
