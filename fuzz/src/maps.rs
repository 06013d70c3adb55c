//! Map sources, benchmark grids and their scenarios, and baked zones.

use tabor_formats::map::{Cell, Ground, Map};
use tabor_formats::nav::Nav;
use tabor_maps::DynamicScenario;
use tabor_zonegen::{Mover, Navigator, Spacing, Spots};

use crate::art::IMAGE;
use crate::pieces::{join, seeds_of, split, to_container};
use crate::{fixture, with_files};

/// Larger maps are sound, and only slow.
const MAX_CELLS: u32 = 64 * 64;
const GRID: &str = "type octile\nheight 2\nwidth 3\nmap\n.@T\nSW.\n";
const SCENARIO: &str =
    "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch m.patch\ncommands\nP 0 0 1 0\nQ 0 0 0 2 1 2.4\n";
const PATCHES: &str = "type patch\npatches 1\npatch 0\nheight 1\nwidth 2\nmap\n.@\n";

pub fn is_small(map: &Map) -> bool {
    map.width() * map.height() <= MAX_CELLS
}

/// Writes it, zones it and lints it.
pub fn use_map(map: &Map) {
    assert!(Map::parse("", map.to_ron().as_bytes()).expect("what is written is read").to_ron() == map.to_ron());
    let mut navigator = Navigator::new(map.grid(), Spacing::default(), &[]).expect("it is small");
    let zones = navigator.add(Mover::WALKER).expect("it is small");
    _ = tabor_maps::map_problems(map, zones, &Spots::new(map, zones), &Default::default());
}

/// Its pieces are the scenario and its patches.
fn scenario(input: &[u8]) -> bool {
    let files: Vec<(&str, &[u8])> = ["m.scen", "m.patch"].into_iter().zip(split(input)).collect();
    let Ok(Some(scenario)) = with_files(&files, |folder| DynamicScenario::load(&folder.join("m.scen"))) else {
        return false;
    };
    for (cell, _) in scenario.rounds.iter().flat_map(|round| scenario.edits(round)) {
        assert!(cell.x < scenario.width && cell.y < scenario.height);
    }
    true
}

pub fn map(input: &[u8]) -> bool {
    let name = match input.first() {
        Some(b'v') => return scenario(input),
        Some(b't') => "m.map",
        _ => "m.map.ron",
    };
    with_files(&[(name, input), ("ball.png", &IMAGE)], |folder| {
        let path = folder.join(name);
        let Ok((map, _)) = tabor_maps::open_map(&path, None) else { return false };
        if is_small(&map) {
            use_map(&map);
            crate::tiled::draw_and_export(&map, &path);
        }
        true
    })
}

pub fn maps() -> Vec<Vec<u8>> {
    vec![
        fixture("map-v1.map.ron"),
        fixture("map-v1-tiles.map.ron"),
        GRID.into(),
        join([SCENARIO, PATCHES].map(Vec::from)),
    ]
}

pub fn nav(input: &[u8]) -> bool {
    let Ok(nav) = Nav::from_bytes(&to_container(input)) else { return false };
    for layer in nav.layers.iter() {
        _ = layer.zone_at(Cell::new(3, 3));
    }
    let map = Map::parse("", &fixture("map-v1.map.ron")).expect("it is sound");
    nav.matches_map(&map);
    if let Ok(mut navigator) = Navigator::from_nav(map.grid(), &nav) {
        let last = map.area().last();
        for ground in [Ground::Blocked, Ground::Land] {
            _ = navigator.zones(Mover::WALKER).map(|zones| zones.path(Cell::new(0, 0), last));
            navigator.edit(Cell::new(4, 0).line_to(last).map(|cell| (cell, ground)));
        }
    }
    true
}

pub fn navs() -> Vec<Vec<u8>> {
    let map = Map::parse("", &fixture("map-v1.map.ron")).expect("it is sound");
    let with_tables = tabor_maps::bake(&map).expect("it is small").to_bytes();
    [fixture("nav-v1.nav"), fixture("nav-v1-tables.nav"), with_tables].into_iter().flat_map(seeds_of).collect()
}
