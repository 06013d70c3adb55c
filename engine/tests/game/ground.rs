//! Speeds, cliffs, bridges, gaps and baked zones.

use std::borrow::Cow;
use std::collections::BTreeMap;

use tabor_engine::rules::WALKERS;
use tabor_engine::{Command, Game, Setup};
use tabor_formats::map::{Bridge, Cell, Ground, Property, Speed, Terrain};
use tabor_formats::mods::{Files, Mod};
use tabor_zonegen::{Mover, Navigator, Spacing};

use crate::table::*;

impl Table {
    fn lay(mut self, name: &str, speed: u16, from: (u32, u32), to: (u32, u32)) -> Self {
        let mut terrain = Terrain::new('x', name, Ground::Land, [0; 3]);
        terrain.speed = Speed::new(speed).unwrap();
        let index = self.map.adopt_terrain(&terrain).unwrap().index();
        self.paint(index, from, to)
    }
}

/// The ticks until the first of a kind is at `goal`, and the cells that it passes.
fn march(game: &mut Game, kind: &str, goal: (u32, u32)) -> (u32, Vec<Cell>) {
    order(game, 1, kind, go(goal.0, goal.1));
    let mut trail = Vec::new();
    while trail.last() != Some(&goal.into()) {
        game.tick(&[]);
        trail.push(cells(game, 1, kind)[0]);
        assert!(trail.len() < 5000, "{kind} is stuck at {:?}", trail.last());
    }
    (trail.len() as u32, trail)
}

fn most_in_a_cell(game: &Game) -> u32 {
    let mut counts = BTreeMap::new();
    game.rows().for_each(|row| *counts.entry(<(u32, u32)>::from(game.at(row).cell())).or_default() += 1);
    counts.into_values().max().unwrap_or(0)
}

#[test]
fn a_terrain_s_speed_counts_unless_the_kind_has_its_own() {
    let time = |name: &str, speed: u16, kind: &str| {
        let mut game = Table::new(80, 5).lay(name, speed, (0, 0), (79, 4)).spawn(1, kind, 1, (2, 2)).start();
        march(&mut game, kind, (72, 2)).0
    };
    for (kind, percent_in_marsh) in [("pikeman", 200), ("lancer", 333)] {
        let plain = time("lawn", 100, kind);
        assert!((100 * time("road", 200, kind) / plain).abs_diff(50) <= 3, "{kind}");
        assert!((100 * time("marsh", 50, kind) / plain).abs_diff(percent_in_marsh) <= 15, "{kind}");
    }
}

#[test]
fn a_unit_keeps_to_a_winding_road_and_cavalry_goes_round_a_marsh_that_foot_crosses() {
    let table = Table::new(120, 60).lay("road", 300, (5, 10), (5, 40)).lay("road", 300, (5, 40), (110, 40));
    let mut game = table.lay("road", 300, (110, 10), (110, 40)).spawn(1, "pikeman", 1, (5, 10)).start();
    let (_, trail) = march(&mut game, "pikeman", (110, 10));
    assert!(trail.contains(&Cell::new(30, 40)) && trail.contains(&Cell::new(90, 40)));

    for (kind, crosses) in [("pikeman", true), ("lancer", false)] {
        let mut game = Table::new(100, 100).lay("marsh", 80, (40, 30), (59, 70)).spawn(1, kind, 1, (20, 50)).start();
        assert_eq!(march(&mut game, kind, (80, 50)).1.iter().any(|at| at.x == 50 && (35..65).contains(&at.y)), crosses);
    }
}

#[test]
fn a_cliff_blocks_only_under_a_limit_and_a_ramp_leads_up_it() {
    for (max_slope, takes_ramp) in [(None, false), (Some(12), true)] {
        let mut table = Table::new(96, 64).spawn(1, "pikeman", 1, (30, 10));
        let columns = table.map.heights().columns() as usize;
        for (index, height) in table.map.heights_mut().iter_mut().enumerate() {
            let (x, y) = (index % columns, index / columns);
            *height = if y >= 12 { (24 * x.saturating_sub(8)).min(96) as u8 } else { 96 * u8::from(x >= 12) };
        }
        table.map.max_slope = max_slope;
        assert_eq!(march(&mut table.start(), "pikeman", (70, 10)).1.iter().any(|at| at.y >= 47), takes_ramp);
    }
}

fn river() -> Table {
    Table::new(60, 60).paint(WATER, (25, 0), (34, 59))
}

#[test]
fn walkers_cross_a_slanting_bridge_and_boats_pass_beneath_until_it_is_broken() {
    let mut table = river().spawn(1, "pikeman", 1, (10, 30)).spawn(1, "boat", 1, (30, 5));
    table.map.bridges.push(Bridge::new(Cell::new(23, 25), Cell::new(36, 35)));
    table.map.bridges[0].properties.insert("player".into(), Property::Integer(1));
    let mut game = table.start();
    march(&mut game, "pikeman", (50, 30));
    march(&mut game, "boat", (30, 55));
    march(&mut game, "pikeman", (30, 30));

    order(&mut game, 1, "bridge", Command::Destroy);
    let zones = game.land.zones(WALKERS);
    assert!(!zones.is_reachable(Cell::new(10, 30), Cell::new(50, 30)));
    assert!(cells(&game, 1, "pikeman").iter().all(|&at| zones.is_open(at)));
    assert!(*zones == *Game::load(&game.save(), None).unwrap().land.zones(WALKERS));
}

#[test]
fn peasants_build_a_bridge_out_from_their_bank() {
    let mut game = river().spawn(1, "peasant", 4, (18, 20)).start();
    assert!(try_order(&mut game, 1, "peasant", build("bridge", (5, 5), Some((9, 5)))).unwrap().contains("water"));
    order(&mut game, 1, "peasant", build("bridge", (22, 20), Some((38, 24))));
    let is_crossed = |game: &Game| game.land.zones(WALKERS).is_reachable(Cell::new(10, 30), Cell::new(50, 30));
    assert!(!is_crossed(&game));
    wait(&mut game, 60);
    assert!(is_crossed(&game));
}

#[test]
fn two_crowds_queue_through_one_gap_with_at_most_three_in_a_cell() {
    for shape in ["loose", "line"] {
        let table = Table::new(100, 60).paint(FOREST, (50, 0), (51, 29)).paint(FOREST, (50, 31), (51, 59));
        let mut game = table.spawn(1, "pikeman", 160, (25, 20)).spawn(1, "musketeer", 160, (65, 20)).start();
        for (kind, x) in [("pikeman", 85), ("musketeer", 15)] {
            order(&mut game, 1, kind, Command::Form { shape: shape.into() });
            order(&mut game, 1, kind, go(x, 30));
        }
        for _ in 0..200 * 25 {
            game.tick(&[]);
            assert!(most_in_a_cell(&game) <= 3, "{shape}");
        }
        assert!(cells(&game, 1, "pikeman").iter().all(|at| at.x > 60), "{shape}");
        assert!(cells(&game, 1, "musketeer").iter().all(|at| at.x < 40), "{shape}");
    }
}

#[test]
fn a_game_loads_baked_zones_unless_they_are_stale_and_plays_the_same_either_way() {
    let map = river().wall((5, 40), (20, 40)).spawn(1, "pikeman", 16, (8, 45)).map;
    let play = |baked_from: &tabor_formats::map::Map| {
        let nav = Navigator::new(baked_from.grid(), Spacing::default(), &[Mover::WALKER, Mover::BOAT]).unwrap().bake();
        let texts = [("mod.ron", br#"(name: "baked", version: "1.0.0")"#.to_vec()), ("maps/m.nav", nav.to_bytes())];
        let own =
            Mod::new("baked".as_ref(), texts.map(|(name, bytes)| (name.to_owned(), Cow::<[u8]>::from(bytes).into())));
        let mut mods =
            files(&[("scenarios/t.ron", r#"(map: "fords", players: [(nation: "crown"), (nation: "steppe")])"#)]).mods;
        mods.push(own.unwrap());
        let files = Files::new(mods).unwrap().into();
        let mut game =
            Game::new(Setup { files, scenario: "t".into(), map: Some(map.clone()), ..Setup::default() }, None).unwrap();
        order(&mut game, 1, "pikeman", go(12, 10));
        wait(&mut game, 15);
        (game.land.zones(WALKERS).was_loaded(), game.state.hash())
    };
    let (fresh, stale) = (play(&map), play(&river().map));
    assert_eq!((fresh, stale.0), ((true, stale.1), false));
}
