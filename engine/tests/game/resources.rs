use tabor_engine::rules::Rules;
use tabor_engine::{Command, Game};
use tabor_formats::map::Cell;
use tabor_formats::mods::Files;

use crate::table::{Table, files, order, rows, wait};

const MANA: usize = 6;

fn start(table: Table, texts: &[(&str, &str)]) -> Game {
    table.with(r#"victory: Script, stock: {"mana": 3}"#).start_with(texts)
}

#[test]
fn a_seventh_resource_is_earned_used_up_hashed_and_missed() {
    let texts = [
        ("resources/mana.ron", "(shortage: (damage: 10))"),
        ("units/pikeman.patch.ron", r#"(upkeep: {"mana": 1})"#),
        ("buildings/house.patch.ron", r#"(income: {"mana": 0.5})"#),
    ];
    let mut game = start(Table::new(60, 40).spawn(1, "pikeman", 1, (5, 5)).spawn(2, "house", 1, (50, 30)), &texts);
    wait(&mut game, 6);
    assert_eq!([1, 2].map(|player| game.state.players[player].stock[MANA]), [0, 6]);
    assert_eq!(game.health(rows(&game, 1, "pikeman")[0]), 70);
    let hash = game.state.hash();
    game.state.players[1].stock[MANA] = 1;
    assert_ne!(game.state.hash(), hash);
}

#[test]
fn a_resource_that_is_not_carried_needs_no_store() {
    let texts = [
        ("resources/mana.ron", "(gather_time: 2, carried: false)"),
        ("buildings/field.patch.ron", r#"(yields: "mana")"#),
    ];
    let mut game = start(Table::new(60, 40).spawn(1, "peasant", 1, (9, 12)).spawn(1, "field", 1, (10, 10)), &texts);
    order(&mut game, 1, "peasant", Command::Work { at: Cell::new(12, 12) });
    wait(&mut game, 6);
    let before = game.state.players[1].stock[MANA];
    wait(&mut game, 10);
    assert_eq!(game.state.players[1].stock[MANA] - before, 5 * 20);
}

#[test]
fn a_base_of_the_first_release_gets_its_resources_and_effects_and_can_be_added_to() {
    let mut mods = files(&[("resources/mana.ron", "()"), ("resources/food.patch.ron", r#"(title: "Bread")"#)]).mods;
    mods[0].files.retain(|path, _| !["resources/", "effects/", "defaults.ron"].iter().any(|new| path.starts_with(new)));
    let rules = Rules::load(&Files::new(mods).unwrap(), None).unwrap();
    let titles: Vec<&str> = rules.resources.iter().map(|resource| &resource.title[..]).collect();
    assert_eq!(titles, ["Bread", "Wood", "Stone", "Gold", "Iron", "Coal", "Mana"]);
    let cannon = &rules[rules.kind_named("cannon").unwrap()];
    assert_eq!(&rules.effects[cannon.weapon.as_ref().unwrap().hit_effect.unwrap()].name, "blast");
    assert_eq!((cannon.upkeep[0], cannon.needed_animations()), (50, vec!["stand", "walk", "attack", "die"]));
}

#[test]
fn a_missile_with_a_sprite_gets_no_gunsmoke() {
    let rules =
        Rules::load(&files(&[("units/rifleman.patch.ron", r#"(weapon: (missile: (sprite: "rock")))"#)]), None).unwrap();
    let smokes = |name: &str| rules[rules.kind_named(name).unwrap()].weapon.as_ref().unwrap().shot_effect.is_some();
    assert_eq!((smokes("musketeer"), smokes("rifleman")), (true, false));
}

#[test]
fn what_an_old_mod_keeps_in_the_new_folders_is_left_out_with_a_warning_unless_it_is_needed() {
    let notes = ("resources/notes.ron", r#"(todo: "more")"#);
    let rules = Rules::load(&files(&[notes]), None).unwrap();
    assert_eq!((rules.resources.len(), rules.left_out.len(), rules.left_out.has_errors()), (6, 1, false));
    let errors =
        Rules::load(&files(&[notes, ("units/pikeman.patch.ron", r#"(cost: {"notes": 1})"#)]), None).unwrap_err();
    assert!(errors.to_string().contains("unknown field `todo`"), "{errors}");
}
