//! The sample Tiled map: two meadows with a lake between them.

use std::path::Path;

use glam::{Vec2, vec2};
use tabor_formats::files::write_atomically;
use tabor_formats::library::Library;
use tabor_formats::map::tiles::{Layer, Projection, TileArt, TileGrid};
use tabor_formats::map::{Cell, Ground, Map, Property, Start, Terrain};
use tabor_maps::pixels::{chance, noise};
use tabor_maps::tiles::{WangBrush, wang_paint};

use crate::plan::{off_line, place};
use crate::sheets::Failure;
use crate::tiles::{self, COUNT, FLOWERS, SIDE};

/// In tiles, like the places below.
const SIZE: (u32, u32) = (112, 80);
const CELLS_PER_TILE: u32 = 2;
const HOMES: [(u32, u32); 2] = [(20, 40), (91, 39)];
const ROAD: [(u32, u32); 6] = [(20, 40), (32, 24), (46, 17), (66, 17), (80, 24), (91, 39)];
const LAKE_RADII: Vec2 = vec2(15.0, 12.0);

/// The map is the same half a turn round, so only its upper half is laid out.
fn in_upper_half(tile: Cell) -> Vec2 {
    place(if tile.y < SIZE.1 / 2 { tile } else { Cell::new(SIZE.0 - 1 - tile.x, SIZE.1 - 1 - tile.y) })
}

/// Less than 1 in the lake.
fn off_lake(at: Vec2) -> f32 {
    ((at - vec2(SIZE.0 as f32 - 1.0, SIZE.1 as f32 - 1.0) / 2.0) / LAKE_RADII).length()
        + 0.3 * noise(at.x, at.y, (8, 8), 1)
}

fn is_wood(at: Vec2) -> bool {
    let is_clear = HOMES.iter().any(|&home| at.distance(place(home.into())) < 14.0) || off_line(&ROAD, at) < 4.0;
    !is_clear && off_lake(at) > 1.3 && noise(at.x, at.y, (8, 8), 2) > 0.15
}

fn lay_tiles(art: &mut TileArt, map: &Map) {
    let size = art.grid.tiles_of(map.area());
    let tiles_where = |is_chosen: &dyn Fn(Vec2) -> bool| -> Vec<Cell> {
        size.cells().filter(|&tile| is_chosen(in_upper_half(tile))).collect()
    };
    let [mut ground, mut paths, mut flowers, mut trees] =
        ["Ground", "Paths", "Flowers", "Trees"].map(|name| Layer::new(name, size));
    let paint = |layer: &mut Layer, set: usize, terrain: u8, stroke: Vec<Cell>| {
        for (at, tile) in
            wang_paint(&art.tilesets[0], WangBrush { tileset: 0, set, terrain }, &layer.tiles, size, &stroke)
        {
            layer.tiles.set(at, tile);
        }
    };
    paint(&mut ground, 0, 1, size.cells().collect());
    paint(&mut ground, 0, 2, tiles_where(&|at| off_lake(at) < 1.0));
    paint(&mut paths, 1, 1, tiles_where(&|at| off_line(&ROAD, at) < 0.6));
    let luck = |at: Vec2, salt: u32| chance(at.x as u32, at.y as u32, salt);
    let one_of = |count: u32, tile: Cell| (luck(in_upper_half(tile), 3) * count as f32) as u32;
    for tile in tiles_where(&|at| off_lake(at) > 1.3 && off_line(&ROAD, at) > 2.0 && luck(at, 4) < 0.12) {
        flowers.tiles.set(tile, 1 + FLOWERS + one_of(COUNT - FLOWERS, tile));
    }
    for tile in tiles_where(&|at| is_wood(at) && luck(at, 5) < 0.7) {
        trees.tiles.set(tile, art.tilesets[1].first + one_of(art.tilesets[1].count, tile));
    }
    art.layers = vec![ground, paths, flowers, trees];
}

/// Into the folder `tiled` of the samples.
pub fn write(samples: &Path) -> Result<(), Failure> {
    let folder = samples.join("tiled");
    std::fs::create_dir_all(&folder)?;
    let open = Terrain::new('.', "open", Ground::Land, [116, 150, 72]);
    let mut map = Map::new(SIZE.0 * CELLS_PER_TILE, SIZE.1 * CELLS_PER_TILE, open)?;
    map.properties.insert("title".into(), Property::Text("Lakeside".into()));
    for ((x, y), player) in HOMES.into_iter().zip(1..) {
        map.starts
            .push(Start::new(player, Cell::new(x * CELLS_PER_TILE + player - 1, y * CELLS_PER_TILE + player - 1)));
    }
    let mut art = TileArt::new(TileGrid::new(Projection::Orthogonal, (SIDE, SIDE), CELLS_PER_TILE));
    art.grid.hides_terrain = true;
    art.tilesets = vec![tiles::meadow(&folder)?, tiles::trees(&folder, &samples.join("game/sprites/tree.tsp"))?];
    lay_tiles(&mut art, &map);
    map.tiles = Some(art);
    let file = folder.join("lakeside.tmx");
    for (path, bytes) in tabor_maps::tiled::write_tmx(&map, &file, &Library::default(), &file, None)? {
        write_atomically(&path, &bytes)?;
    }
    Ok(())
}
