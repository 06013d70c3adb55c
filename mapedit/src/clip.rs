//! Parts of maps, for copying, moving and resizing. A part is a map itself.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::tiles::{Layer, TileArt, TileRows};
use tabor_formats::map::{Area, Cell, Map, TerrainId};
use tabor_maps::tiles::{Lattice, shift_layer};

use crate::Document;
use crate::edit::Edit;
use tabor_maps::thing::{Thing, ThingId};

/// The cell `by` further on, if that is in `area`.
pub fn shifted(cell: Cell, by: (i32, i32), area: Area) -> Option<Cell> {
    Some(Cell::new(cell.x.checked_add_signed(by.0)?, cell.y.checked_add_signed(by.1)?))
        .filter(|&cell| area.contains(cell))
}

pub fn between(from: Cell, to: Cell) -> (i32, i32) {
    (to.x as i32 - from.x as i32, to.y as i32 - from.y as i32)
}

/// Each point of the lattice with the cell whose top left corner it is.
pub fn lattice(map: &Map) -> impl Iterator<Item = (usize, Cell)> + use<> {
    let step = map.heights().step();
    let columns = map.heights().columns();
    (0..map.heights().values().len())
        .map(move |place| (place, Cell::new(place as u32 % columns * step, place as u32 / columns * step)))
}

/// Of the lattice point nearest to a cell's corner.
pub fn height_near(map: &Map, x: i32, y: i32) -> u8 {
    let step = map.heights().step() as i32;
    let columns = map.heights().columns() as i32;
    let values = map.heights().values();
    let nearest = |at: i32, points: i32| ((at + step / 2) / step).clamp(0, points - 1);
    values[(nearest(y, values.len() as i32 / columns) * columns + nearest(x, columns)) as usize]
}

/// Cells across a tile, by which the ground of a map with tiles is moved.
pub fn step_of(map: &Map) -> i32 {
    map.tiles.as_ref().map_or(1, |art| art.grid.cells_per_tile as i32)
}

/// Rounded down to whole tiles.
pub fn snapped(map: &Map, (x, y): (i32, i32)) -> (i32, i32) {
    (x - x.rem_euclid(step_of(map)), y - y.rem_euclid(step_of(map)))
}

/// Grown to whole tiles.
pub fn whole_tiles(map: &Map, area: Area) -> Area {
    map.tiles.as_ref().and_then(|art| art.grid.cells_of(art.grid.tiles_of(area)).within(map.area())).unwrap_or(area)
}

/// A flat map of `size` with the terrains and the settings of `old`, and nothing on it.
pub fn empty_like(old: &Map, size: (u32, u32)) -> Result<Map, Diagnostic> {
    let mut new = Map::new(size.0, size.1, old.terrains()[0].clone())?;
    for terrain in old.terrains()[1..].iter() {
        new.add_terrain(terrain.clone());
    }
    new.properties = old.properties.clone();
    new.packs = old.packs.clone();
    new.max_slope = old.max_slope;
    new.spot_rules = old.spot_rules;
    new.spot_profiles = old.spot_profiles.clone();
    Ok(new)
}

/// The art of a map of `cells` that has `old` so many tiles further on.
fn reframed_art(old: &TileArt, cells: Area, by: (i32, i32)) -> TileArt {
    let mut art = old.clone();
    let size = art.grid.tiles_of(cells);
    let pixels = Lattice::of(&art.grid).tiles_to_pixels() * kurbo::Point::new(by.0.into(), by.1.into());
    for layer in &mut art.layers {
        shift_layer(layer, pixels.to_vec2());
        if layer.has_tiles() {
            let old = std::mem::replace(&mut layer.tiles, TileRows::empty(size));
            for at in size.cells() {
                layer
                    .tiles
                    .set(at, old.get(Cell::new(at.x.wrapping_add_signed(-by.0), at.y.wrapping_add_signed(-by.1))));
            }
        }
    }
    if let Some(tiled) = &mut art.tiled {
        tiled.origin = (tiled.origin.0 - by.0, tiled.origin.1 - by.1);
    }
    art
}

/// A map of `size` that has `old` at `at`. New ground has the first terrain, and the height of the nearest edge.
/// What its tiles cover has yet to be written into it.
pub fn reframed(old: &Map, size: (u32, u32), at: (i32, i32)) -> Result<Map, Diagnostic> {
    let mut new = empty_like(old, size)?;
    let area = new.area();
    new.tiles = old.tiles.as_ref().map(|art| reframed_art(art, area, (at.0 / step_of(old), at.1 / step_of(old))));
    for cell in area.cells() {
        if let Some(id) = shifted(cell, (-at.0, -at.1), old.area()).and_then(|from| old.painted_at(from)) {
            new.set_terrain(cell, id);
        }
    }
    for (place, cell) in lattice(&new) {
        new.heights_mut()[place] = height_near(old, cell.x as i32 - at.0, cell.y as i32 - at.1);
    }
    let things = Thing::all(old).filter_map(|(id, _)| Thing::get(old, id)?.moved(|cell| shifted(cell, at, area)));
    for thing in things {
        thing.insert(&mut new, usize::MAX);
    }
    Ok(new)
}

pub fn copy(map: &Map, area: Area) -> Option<Map> {
    let mut part = reframed(map, (area.width(), area.height()), between(area.first(), Cell::default())).ok()?;
    if let Some(art) = &mut part.tiles {
        art.layers.retain(Layer::has_tiles);
        (art.tiled, art.grid.bounds) = (None, None);
    }
    Some(part)
}

/// Whether the clip's tiles mean the same on `map`.
pub fn tiles_fit(map: &Map, clip: &Map) -> bool {
    let sets = |map: &Map| {
        map.tiles.iter().flat_map(|art| &art.tilesets).map(|set| (set.name.clone(), set.first)).collect::<Vec<_>>()
    };
    clip.tiles.is_none() || step_of(map) == step_of(clip) && sets(map).starts_with(&sets(clip))
}

/// Each layer goes into the map's layer of the same name.
fn paste_tiles(document: &mut Document, clip: &Map, at: Cell) {
    let Some(own) = clip.tiles.as_ref().filter(|_| tiles_fit(document.map(), clip)) else { return };
    let first = own.grid.tile_at(at);
    let mut used = Vec::new();
    for layer in &own.layers {
        let mut layers = document.map().tiles.iter().flat_map(|art| &art.layers).enumerate();
        let Some((place, _)) =
            layers.find(|(place, it)| it.has_tiles() && it.name == layer.name && !used.contains(place))
        else {
            continue;
        };
        used.push(place);
        let tiles = own
            .grid
            .tiles_of(clip.area())
            .cells()
            .map(|at| (Cell::new(first.x + at.x, first.y + at.y), layer.tiles.get(at)));
        document.apply(Edit::Tiles(place, tiles.collect()));
    }
}

pub fn clear(document: &mut Document, area: Area, with_ground: bool) {
    document.remove(Thing::inside(document.map(), area));
    if with_ground {
        document.apply(Edit::Terrain(area.cells().map(|cell| (cell, TerrainId::default())).collect()));
        let Some((grid, layers)) = document.map().tiles.as_ref().map(|art| (art.grid, art.layers.len())) else {
            return;
        };
        for place in 0..layers {
            document.apply(Edit::Tiles(place, grid.tiles_of(area).cells().map(|at| (at, 0)).collect()));
        }
    }
}

/// Adds the clip's things, and with `with_ground` lays its terrain, heights and tiles. What would be off the map is left out.
pub fn paste(document: &mut Document, clip: &Map, at: Cell, with_ground: bool) -> Vec<ThingId> {
    let by = between(Cell::default(), at);
    let area = document.map().area();
    if with_ground {
        let mut map = document.map().clone();
        let mut ids = vec![None; clip.terrains().len()];
        let known = map.terrains().len();
        let mut adopt = |id: TerrainId| {
            *ids[id.index()].get_or_insert_with(|| map.adopt_terrain(&clip.terrains()[id.index()]).unwrap_or_default())
        };
        let cells = clip
            .area()
            .cells()
            .filter_map(|cell| Some((shifted(cell, by, area)?, adopt(clip.painted_at(cell)?))))
            .collect();
        let covered =
            lattice(&map).filter_map(|(place, cell)| Some((place, shifted(cell, (-by.0, -by.1), clip.area())?)));
        let heights = covered.map(|(place, cell)| (place, height_near(clip, cell.x as i32, cell.y as i32))).collect();
        if map.terrains().len() > known {
            document.apply(Edit::Whole(map.into()));
        }
        document.apply(Edit::Terrain(cells));
        document.apply(Edit::Heights(heights));
        paste_tiles(document, clip, at);
    }
    let things = Thing::all(clip).filter_map(|(id, _)| Thing::get(clip, id)?.moved(|cell| shifted(cell, by, area)));
    // An object's shape is one of the map's that it was copied from.
    let has_same_art = clip.tiles.is_some() && tiles_fit(document.map(), clip);
    let add = |mut thing: Thing| {
        if let Thing::Object(object) = &mut thing {
            object.shape = object
                .shape
                .filter(|_| has_same_art && tabor_maps::tiles::object_reach(document.map(), object).is_some());
        }
        document.add(thing)
    };
    things.filter_map(add).collect()
}
