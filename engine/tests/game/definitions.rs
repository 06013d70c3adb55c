use tabor_engine::rules::Rules;
use tabor_formats::diagnostic::Diagnostics;

use crate::table::files;

fn load(texts: &[(&str, &str)]) -> Result<Rules, Diagnostics> {
    let files = files(texts);
    Rules::load(&files, Some(&files.sprites().0))
}

#[test]
fn a_definition_inherits_field_by_field_and_none_takes_a_field_away() {
    let jaeger = "\u{feff}Unit(\r\n inherits: \"rifleman\", sprite: \"rifleman\", // as it is\r\n weapon: (range: 30.5), cost: {\"gold\": None})";
    let rules = load(&[("units/jäger.RON", jaeger), ("units/musketeer.patch.ron", "(weapon: (windup: 1))")]).unwrap();
    let kind = &rules[rules.kind_named("jäger").unwrap()];
    assert_eq!(
        (&kind.title[..], kind.stats.damage, kind.stats.range, &kind.cost[..6]),
        ("Jäger", 28, 7808, &[40, 0, 0, 0, 4, 0][..])
    );
    assert_eq!((kind.weapon.as_ref().unwrap().windup, rules.kind_named("infantry")), (25, None));
}

#[test]
fn every_fault_is_named_with_its_file_line_and_field_in_one_run() {
    let errors = load(&[
        ("units/a.ron", "(\n sprite: \"tree\",\n helth: 5,\n speed: 90,\n cost: {\"fod\": 1},\n)"),
        ("units/b.ron", "(inherits: \"b\", sprite: \"nobody\")"),
        ("units/c.ron", "(\n\n health: 5 armour: 3)"),
        ("nations/crown.patch.ron", "(\n units: (add: [\"pikman\"]))"),
        ("scenarios/s.ron", "(map: \"Fords\", players: [(nation: \"crown\", team: 9)])"),
    ])
    .unwrap_err()
    .to_string()
    .replace('\\', "/");
    for expected in [
        "test/units/a.ron:2: sprite: the sprite `tree` has no animation `walk`",
        "test/units/a.ron:3: unknown field `helth`; did you mean `health`?",
        "test/units/a.ron:4: speed: expected a number from 0 to 20",
        "test/units/a.ron:5: fod: unknown resource `fod`; did you mean `food`?",
        "test/units/b.ron:1: inherits: it inherits from itself",
        "test/units/b.ron:1: sprite: unknown sprite `nobody`",
        "test/units/c.ron:3: ",
        "test/nations/crown.patch.ron:2: units: unknown unit `pikman`; did you mean `pikeman`?",
        "did you mean `maps/fords.map.ron`?",
        "test/scenarios/s.ron:1: team: expected a whole number from 1 to 8",
    ] {
        assert!(errors.contains(expected), "{expected} is not in:\n{errors}");
    }
}

#[test]
fn edits_of_a_list_add_up_through_patches_and_inheritance() {
    let rules = load(&[
        ("nations/crown.patch.ron", r#"(units: (add: ["lancer"], remove: ["cannon", "boat"]))"#),
        ("buildings/house.patch.ron", r#"(trains: (add: ["peasant"]))"#),
    ])
    .unwrap();
    let units: Vec<&str> = rules.nations[0].units.iter().map(|&unit| &rules[unit].name[..]).collect();
    assert_eq!(units, ["cuirassier", "lancer", "musketeer", "peasant", "pikeman"]);
    assert_eq!(rules[rules.kind_named("house").unwrap()].trains, [rules.kind_named("peasant").unwrap()]);
}
