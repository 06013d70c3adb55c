use tabor_engine::{Command, Game};
use tabor_formats::map::{Cell, Object, Property};

use crate::table::{Table, build, go, order, rows, wait};

fn start() -> Game {
    Table::new(80, 60).spawn(1, "peasant", 2, (10, 10)).with("victory: Script").start()
}

/// The places of `stops` that the first peasant comes to, in order.
fn visits(game: &mut Game, stops: &[(u32, u32)], seconds: u32) -> Vec<usize> {
    let mut visited = Vec::new();
    for _ in 0..seconds * 25 {
        game.tick(&[]);
        let at = game.at(rows(game, 1, "peasant")[0]).cell();
        visited.extend(stops.iter().position(|&(x, y)| at.x.abs_diff(x) < 3 && at.y.abs_diff(y) < 3));
    }
    visited.dedup();
    visited
}

#[test]
fn queued_orders_are_carried_out_in_turn_after_a_save_too() {
    let mut game = start();
    order(&mut game, 1, "peasant", go(40, 10));
    for command in [go(40, 40), build("house", (20, 44), None), go(10, 25)] {
        order(&mut game, 1, "peasant", command.queued());
    }
    let mut game = Game::load(&game.save(), None).unwrap();
    assert_eq!(visits(&mut game, &[(40, 10), (40, 40), (10, 25)], 90), [0, 1, 2]);
    assert_eq!(game.state.health[rows(&game, 1, "house")[0]].unbuilt, 0);
    assert!(game.state.plans.is_empty());
}

#[test]
fn a_patrol_goes_on_until_another_order_comes() {
    let mut game = start();
    order(&mut game, 1, "peasant", Command::Patrol { at: Cell::new(30, 10) });
    assert_eq!(visits(&mut game, &[(10, 10), (30, 10)], 40)[..5], [0, 1, 0, 1, 0]);
    order(&mut game, 1, "peasant", go(20, 30));
    wait(&mut game, 12);
    assert_eq!(visits(&mut game, &[(10, 10), (30, 10), (20, 30)], 20), [2]);
}

#[test]
fn placed_units_face_their_way_and_each_company_forms_up_by_itself() {
    let mut table = Table::new(80, 60).spawn(1, "pikeman", 8, (10, 10)).spawn(1, "pikeman", 8, (10, 40));
    for object in &mut table.map.objects {
        object.properties.insert("facing".into(), Property::Integer(270));
        object.properties.insert("formation".into(), Property::Text("Line".into()));
    }
    let game = table.start();
    let pikemen = rows(&game, 1, "pikeman");
    assert!(pikemen.iter().all(|&row| game.state.body[row].facing.degrees() == 270));
    assert_eq!([0, 15].map(|place| game.members(game.banner_of(pikemen[place]).unwrap()).len()), [8, 8]);
}

#[test]
fn the_maps_own_halls_and_deposits_take_the_place_of_the_scenarios_and_stay_mirrored() {
    let mut table = Table::new(128, 128).spawn(1, "hall", 1, (30, 60));
    table.map.starts[0].at = Cell::new(28, 64);
    table.map.starts[1].at = Cell::new(99, 63);
    for at in [20, 106] {
        let mut gold = Object::new("gold", Cell::new(at, at));
        gold.blocks = Some((2, 2));
        table.map.objects.push(gold);
    }
    let game = table.with(r#"settles: true, deposits: ["gold", "iron"]"#).start();
    let gold: Vec<Cell> = rows(&game, 0, "gold").into_iter().map(|row| game.at(row).cell()).collect();
    assert_eq!(gold, [Cell::new(22, 22), Cell::new(106, 106)]);
    assert_eq!(
        [(0, "iron"), (1, "hall"), (2, "hall")].map(|(player, kind)| rows(&game, player, kind).len()),
        [2, 1, 1]
    );
}
