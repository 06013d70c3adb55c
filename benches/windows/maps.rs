//! The generated maps that the windows show.

use std::path::Path;

use tabor_benches::sample_game;
use tabor_formats::map::tiles::Layer;
use tabor_formats::map::{Cell, Ground, Map, Object};
use tabor_maps::tiles::update_collision;
use tabor_zonegen::{Landscape, generate};

/// Numbers of the sample's tiles. There are four flowers and four trees.
const GRASS: u32 = 1;
const WATER: u32 = 16;
const PATHS: std::ops::Range<u32> = 18..33;
const FLOWERS: std::ops::Range<u32> = 37..41;
const TREES: std::ops::Range<u32> = 41..45;

pub fn landscape(side: u32, players: u32) -> Map {
    let mut landscape = Landscape::default();
    landscape.width = side;
    landscape.height = side;
    landscape.players = players;
    generate(&landscape).expect("a good size")
}

pub fn with_objects(side: u32, objects: u32) -> Map {
    let mut map = landscape(side, Landscape::default().players);
    let mut rng = fastrand::Rng::with_seed(1);
    map.objects.extend((0..objects).map(|_| {
        let mut tree = Object::new("tree", Cell::new(rng.u32(..side), rng.u32(..side)));
        tree.blocks = Some((1, 1));
        tree
    }));
    map
}

/// A landscape of 1024x1024 in the sample's tiles, with one cell for each, for a file at `path`. Three layers are full.
/// The fourth has a tall tree on every cell that blocks.
pub fn tiled(path: &Path) -> Map {
    let source = sample_game().join("../tiled/lakeside.tmx");
    let (mut sample, _) = tabor_maps::open_map(&source, None).expect("the samples are sound");
    tabor_maps::images::move_map(&mut sample, &source, path);
    let mut art = sample.tiles.expect("the sample has tiles");
    art.tiled = None;
    art.grid.cells_per_tile = 1;

    let landscape = landscape(1024, 2);
    let area = landscape.area();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut layers = ["Ground", "Paths", "Flowers", "Trees"].map(|name| Layer::new(name, area));
    for cell in area.cells() {
        let ground = landscape.bare_cover(cell).ground;
        let bottom = if ground == Ground::Water { WATER } else { GRASS };
        let tree = if ground == Ground::Blocked { rng.u32(TREES) } else { 0 };
        for (layer, tile) in layers.iter_mut().zip([bottom, rng.u32(PATHS), rng.u32(FLOWERS), tree]) {
            layer.tiles.set(cell, tile);
        }
    }
    art.layers = layers.into();
    let mut map = Map::new(area.width(), area.height(), landscape.terrains()[0].clone()).expect("a good size");
    map.starts = landscape.starts;
    map.tiles = Some(art);
    update_collision(&mut map, area);
    map
}
