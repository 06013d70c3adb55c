use tabor_engine::script::Tools;
use tabor_engine::state::{Row, Task};
use tabor_engine::{Command, Game};
use tabor_formats::map::Cell;

use crate::scripts::{run, try_start, value};
use crate::table::{Table, all_near, cells, order, rows, try_order, wait};

const MAGE: (&str, &str) = ("units/mage.ron", r#"(sprite: "peasant", abilities: ["spell"])"#);

/// One mage of player 1 at 10, 10, with `spell` as its ability.
fn start(table: Table, spell: &str) -> Game {
    table.spawn(1, "mage", 1, (10, 10)).with("victory: Script").start_with(&[MAGE, ("abilities/spell.ron", spell)])
}

fn on(game: &Game, target: Row) -> Command {
    Command::Use { ability: "spell".into(), target: Some(game.entity_id(target)), at: None }
}

fn at(x: u32, y: u32) -> Command {
    Command::Use { ability: "spell".into(), target: None, at: Some(Cell::new(x, y)) }
}

fn gold(game: &Game) -> i32 {
    game.state.players[1].stock[3]
}

#[test]
fn a_unit_walks_into_range_uses_its_ability_once_pays_and_has_to_wait() {
    let table = Table::new(80, 40).spawn(1, "peasant", 1, (40, 10)).spawn(2, "peasant", 1, (70, 30));
    let mut game = start(table, r#"(target: Friend, range: 8, cost: {"gold": 10}, cooldown: 30, heals: 15)"#);
    let [friend, enemy] = [1, 2].map(|player| rows(&game, player, "peasant")[0]);
    game.state.health[friend].wounds = 35;
    let [on_friend, on_enemy] = [friend, enemy].map(|row| on(&game, row));
    assert_eq!(try_order(&mut game, 1, "mage", on_enemy).unwrap(), "That cannot be used on this.");
    assert_eq!(try_order(&mut game, 1, "peasant", on_friend.clone()).unwrap(), "None of them can use \"spell\".");
    order(&mut game, 1, "mage", on_friend.clone());
    assert_eq!((game.health(friend), gold(&game)), (5, 5000));
    wait(&mut game, 12);
    assert_eq!((game.health(friend), gold(&game)), (20, 4990));
    assert!(all_near(&cells(&game, 1, "mage"), (31, 10), 1));
    assert_eq!(try_order(&mut game, 1, "mage", on_friend.clone()).unwrap(), "That is not ready yet.");
    wait(&mut game, 30);
    assert_eq!(game.health(friend), 20);
    game.state.players[1].stock[3] = 9;
    assert_eq!(try_order(&mut game, 1, "mage", on_friend).unwrap(), "There is not enough gold.");
}

#[test]
fn a_spell_on_a_place_harms_and_weakens_only_the_enemies_there_and_wears_off() {
    let table = Table::new(80, 40).spawn(2, "peasant", 1, (20, 10)).spawn(2, "peasant", 1, (26, 10));
    let spell =
        r#"(target: Place, range: 20, radius: 3, damage: 12, adds: (health: -35), lasts: 2, spawns: {"mage": 2})"#;
    let mut game = start(table.spawn(1, "peasant", 1, (20, 12)), spell);
    let wounded = rows(&game, 2, "peasant")[0];
    game.state.health[wounded].wounds = 20;
    let health = |game: &Game| {
        [rows(game, 2, "peasant"), rows(game, 1, "peasant")]
            .concat()
            .iter()
            .map(|&row| game.health(row))
            .collect::<Vec<_>>()
    };
    order(&mut game, 1, "mage", at(20, 10));
    assert_eq!((health(&game), rows(&game, 1, "mage").len(), game.state.players[1].kills), (vec![40, 40], 3, 1));

    let mut game = start(
        Table::new(80, 40).spawn(2, "peasant", 1, (20, 10)),
        "(target: Place, range: 20, radius: 3, affects: Enemies, adds: (health: -35), lasts: 2)",
    );
    order(&mut game, 1, "mage", at(20, 10));
    assert_eq!(health(&game), [5]);
    wait(&mut game, 3);
    assert_eq!(health(&game), [40]);
}

#[test]
fn an_automatic_ability_heals_the_worst_hurt_and_costs_nothing_while_nobody_is() {
    let table = Table::new(80, 40).spawn(1, "pikeman", 2, (14, 10));
    let mut game = start(table, r#"(target: Friend, automatic: true, cost: {"gold": 1}, cooldown: 5, heals: 30)"#);
    wait(&mut game, 2);
    assert_eq!(gold(&game), 5000);
    let [lightly, badly] = rows(&game, 1, "pikeman")[..] else { panic!() };
    game.state.health[lightly].wounds = 10;
    game.state.health[badly].wounds = 50;
    wait(&mut game, 2);
    assert_eq!((game.health(lightly), game.health(badly), gold(&game)), (90, 80, 4999));
}

#[test]
fn an_aura_works_once_a_second_however_many_have_it_and_ends_out_of_reach() {
    let table = Table::new(80, 40).spawn(1, "mage", 20, (11, 11)).spawn(1, "cuirassier", 1, (13, 9));
    let mut game = start(table, "(aura: true, radius: 9, heals: 3, adds: (armour: 4))");
    let rider = rows(&game, 1, "cuirassier")[0];
    wait(&mut game, 2);
    game.state.health[rider].wounds = 100;
    wait(&mut game, 10);
    assert_eq!((game.stats(rider).armour, game.state.health[rider].wounds), (9, 70));
    order(&mut game, 1, "cuirassier", crate::table::go(60, 10));
    wait(&mut game, 8);
    assert_eq!(game.stats(rider).armour, 5);
}

#[test]
fn a_game_that_is_saved_amid_boosts_cooldowns_and_a_walk_to_cast_goes_on_alike() {
    let table = Table::new(80, 40).spawn(1, "pikeman", 8, (12, 12)).spawn(2, "pikeman", 8, (60, 12));
    let mut game =
        start(table, "(target: Place, radius: 9, affects: All, adds: (speed: 2, damage: 9), cooldown: 0.1, lasts: 20)");
    order(&mut game, 1, "mage", at(14, 12));
    wait(&mut game, 1);
    order(&mut game, 1, "mage", at(55, 12));
    order(&mut game, 1, "pikeman", Command::Hunt);
    assert_eq!(game.task(rows(&game, 1, "mage")[0]), Task::USE);
    let mut loaded = Game::load(&game.save(), None).unwrap();
    wait(&mut game, 25);
    wait(&mut loaded, 25);
    assert_eq!(game.state.hash(), loaded.state.hash());
    assert!(game.state.players[1].kills > 0);
}

#[test]
fn a_handler_does_the_rest_with_properties_stats_owners_and_places() {
    let script = r#"Engine.on("ability", ({ ability, player, target }) => {
      Engine.setOwner(target, player);
      Engine.setStats(target, Engine.ability(ability).properties.gives);
      Engine.teleport(target, [30, 30]);
    });"#;
    let more = [
        ("units/pikeman.patch.ron", r#"(abilities: ["charm"], properties: {"level": 3, "tags": (add: ["b"])})"#),
        ("units/soldier.patch.ron", r#"(properties: {"level": 1, "tags": ["a"], "odds": 0.25, "sort": Foot})"#),
        ("abilities/charm.ron", r#"(target: Enemy, range: 128, properties: {"gives": (speed: 2.5, health: 7)})"#),
    ];
    let mut running = try_start(script, &more, Tools::default()).unwrap();
    let properties = value(&mut running, "Engine.kind('pikeman').properties");
    assert_eq!(properties, r#"{"level":3,"odds":0.25,"sort":"Foot","tags":["a","b"]}"#);
    value(&mut running, "Engine.state.foe = Engine.find({player: 2})[0]");
    value(
        &mut running,
        "Engine.order(1, Engine.find({player: 1}), {type: 'use', ability: 'charm', target: Engine.state.foe})",
    );
    assert_eq!(run(&mut running, 2), "");
    let asked = "(({player, at, maxHealth}, {speed}) => [player, at, maxHealth, speed.toFixed(1)])(Engine.get(Engine.state.foe), Engine.stats(Engine.state.foe))";
    assert_eq!(value(&mut running, asked), r#"[1,[30,30],7,"2.5"]"#);
}

#[test]
fn a_reload_keeps_stocks_and_boosts_when_definitions_come_before_them() {
    let spell = ("abilities/spell.ron", "(adds: (armour: 7), lasts: 60)");
    let mage = ("units/pikeman.patch.ron", r#"(abilities: ["spell"])"#);
    let mut running = try_start("// Nothing.", &[spell, mage], Tools::default()).unwrap();
    value(&mut running, "Engine.order(1, Engine.find({player: 1}), {type: 'use', ability: 'spell'})");
    let mut mods = running.game().files.mods.clone();
    for (path, text) in [("abilities/a.ron", "()"), ("resources/mana.ron", "(order: 0)")] {
        mods[1].files.insert(path.into(), std::borrow::Cow::from(text.as_bytes()).into());
    }
    let files = tabor_formats::mods::Files::new(mods).unwrap();
    let library = files.sprites().0;
    running.reload(files.into(), &library).unwrap();
    let asked =
        "[Engine.stats(Engine.find({player: 1})[0]).armour, Engine.player(1).stock.food, Engine.player(1).stock.mana]";
    assert_eq!(value(&mut running, asked), "[9,999,0]");
}
