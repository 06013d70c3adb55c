//! Parts of maps, for copying, moving and resizing. A part is a map itself.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Area, Cell, Map, TerrainId};

use crate::Document;
use crate::edit::Edit;
use crate::thing::{Thing, ThingId};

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

/// A map of `size` that has `old` at `at`. New ground has the first terrain, and the height of the nearest edge.
pub fn reframed(old: &Map, size: (u32, u32), at: (i32, i32)) -> Result<Map, Diagnostic> {
    let mut new = Map::new(size.0, size.1, old.terrains()[0].clone())?;
    for terrain in old.terrains()[1..].iter() {
        new.add_terrain(terrain.clone());
    }
    let area = new.area();
    for cell in area.cells() {
        if let Some(id) = shifted(cell, (-at.0, -at.1), old.area()).and_then(|from| old.terrain_at(from)) {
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
    new.properties = old.properties.clone();
    new.packs = old.packs.clone();
    new.spot_rules = old.spot_rules;
    new.spot_profiles = old.spot_profiles.clone();
    Ok(new)
}

pub fn copy(map: &Map, area: Area) -> Option<Map> {
    reframed(map, (area.width(), area.height()), between(area.first(), Cell::default())).ok()
}

pub fn clear(document: &mut Document, area: Area, with_ground: bool) {
    document.remove(Thing::inside(document.map(), area));
    if with_ground {
        document.apply(Edit::Terrain(area.cells().map(|cell| (cell, TerrainId::default())).collect()));
    }
}

/// Adds the clip's things, and with `with_ground` lays its terrain and heights. What would be off the map is left out.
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
            .filter_map(|cell| Some((shifted(cell, by, area)?, adopt(clip.terrain_at(cell)?))))
            .collect();
        let covered =
            lattice(&map).filter_map(|(place, cell)| Some((place, shifted(cell, (-by.0, -by.1), clip.area())?)));
        let heights = covered.map(|(place, cell)| (place, height_near(clip, cell.x as i32, cell.y as i32))).collect();
        if map.terrains().len() > known {
            document.apply(Edit::Whole(map.into()));
        }
        document.apply(Edit::Terrain(cells));
        document.apply(Edit::Heights(heights));
    }
    let things = Thing::all(clip).filter_map(|(id, _)| Thing::get(clip, id)?.moved(|cell| shifted(cell, by, area)));
    things.filter_map(|thing| document.add(thing)).collect()
}
