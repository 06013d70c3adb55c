//! Gives a map's tiles more cells each, or fewer.

use std::path::Path;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::library::Library;
use tabor_formats::map::{Cell, Map};
use tabor_maps::thing::Thing;
use tabor_maps::tiled::read_with_cells_per_tile;

use crate::clip::{empty_like, height_near, lattice};

/// The picture stays as it is. Everything that is counted in cells is scaled.
pub fn with_cells_per_tile(old: &Map, cells: u32, map_file: &Path, library: &Library) -> Result<Map, Diagnostic> {
    let Some(mut art) = old.tiles.clone() else { return Ok(old.clone()) };
    let old_cells = std::mem::replace(&mut art.grid.cells_per_tile, cells);
    let size = art.grid.cells_of(old.tiles.as_ref().map_or(old.area(), |old_art| old_art.grid.tiles_of(old.area())));
    let mut new = empty_like(old, (size.width(), size.height()))?;
    let scaled = |cell: Cell, from: u32, to: u32| {
        Cell::new((2 * cell.x + 1) * to / (2 * from), (2 * cell.y + 1) * to / (2 * from))
    };
    let forwards = |cell: Cell| size.nearest(scaled(cell, old_cells, cells));
    for cell in size.cells() {
        new.set_terrain(cell, old.painted_at(old.area().nearest(scaled(cell, cells, old_cells))).unwrap_or_default());
    }
    for (place, corner) in lattice(&new) {
        new.heights_mut()[place] =
            height_near(old, (corner.x * old_cells / cells) as i32, (corner.y * old_cells / cells) as i32);
    }
    // Tiled's objects lie between cells, so they are read again rather than scaled.
    let is_from_tiled = art.tiled.is_some();
    let read = is_from_tiled.then(|| read_with_cells_per_tile(old, cells, map_file, library)).transpose()?;
    if let Some(read) = read.filter(|read| read.area() == size) {
        (new.walls, new.objects, new.starts, new.save_positions) =
            (read.walls, read.objects, read.starts, read.save_positions);
        new.bridges = read.bridges;
        new.regions = read.regions;
        new.tiles = read.tiles;
        return Ok(new);
    }
    for thing in Thing::all(old).filter_map(|(id, _)| Thing::get(old, id)) {
        let mut moved = thing.moved(|cell| Some(forwards(cell))).unwrap_or(thing.clone());
        if let (Thing::Object(object), Thing::Object(was)) = (&mut moved, &thing)
            && let Some((width, height)) = was.blocks
        {
            object.at = size.nearest(Cell::new(was.at.x * cells / old_cells, was.at.y * cells / old_cells));
            object.blocks = Some(((width * cells / old_cells).max(1), (height * cells / old_cells).max(1)));
        }
        moved.insert(&mut new, usize::MAX);
    }
    for anchor in
        art.layers.iter_mut().flat_map(|layer| layer.objects.iter_mut().flatten()).flat_map(|object| &mut object.anchor)
    {
        *anchor = forwards(*anchor);
    }
    new.tiles = Some(art);
    Ok(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finer_cells_keep_the_tiles_and_move_the_starts_with_them() {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/tiled/lakeside.tmx");
        let (from_tiled, _) = tabor_maps::open_map(&file, None).unwrap();
        let mut own = from_tiled.clone();
        own.tiles.as_mut().unwrap().tiled = None;
        for old in [from_tiled, own] {
            let new = with_cells_per_tile(&old, 4, &file, &Library::default()).unwrap();
            assert_eq!((new.width(), new.height()), (2 * old.width(), 2 * old.height()));
            let starts = |map: &Map, by: u32| -> Vec<Cell> {
                map.starts.iter().map(|start| Cell::new(start.at.x / by, start.at.y / by)).collect()
            };
            assert_eq!(starts(&new, 2), starts(&old, 1));
            assert_eq!(new.tiles.unwrap().layers[0].tiles, old.tiles.unwrap().layers[0].tiles);
        }
    }
}
