//! The brush, the line, the rectangle and the fill, when they paint tiles.

use tabor_formats::map::tiles::{FLIP_X, Layer, NUMBER_BITS, Projection, TileArt};
use tabor_formats::map::{Area, Cell, Map};
use tabor_maps::tiles::wang_paint;

use super::ground::{flood, stroke};
use super::{Paint, Tool, ToolState};
use crate::edit::Edit;
use crate::{Document, Stamp};

/// Where on a line of stamps of `size` the tile `at` lies, if one has its middle at `first`.
fn place_in_stamp(at: u32, first: u32, size: u32) -> u32 {
    (i64::from(at) - i64::from(first) + i64::from(size / 2)).rem_euclid(size.into()) as u32
}

impl ToolState {
    /// The tile layer that is painted on.
    pub fn layer_of<'a>(&self, map: &'a Map) -> Option<(&'a TileArt, &'a Layer)> {
        let art = map.tiles.as_ref()?;
        Some((art, art.layers.get(self.layer).filter(|layer| layer.has_tiles())?))
    }

    pub fn paints_tiles(&self) -> bool {
        self.paint != Paint::Terrain && matches!(self.tool, Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Fill)
    }

    /// The tiles that the brush covers at `at`, in a stroke that began at `first`. A stamp is laid whole, and beside the last.
    pub fn brush_tiles(&self, first: Cell, at: Cell) -> Area {
        let Paint::Stamp(stamp) = &self.paint else { return Area::at(at) };
        let (x, y) = (place_in_stamp(at.x, first.x, stamp.width), place_in_stamp(at.y, first.y, stamp.height()));
        let last = Cell::new(at.x + stamp.width - 1 - x, at.y + stamp.height() - 1 - y);
        Area::between(Cell::new(at.x.saturating_sub(x), at.y.saturating_sub(y)), last)
    }

    /// Only a brush of one tile has a radius.
    pub fn has_tile_radius(&self) -> bool {
        !matches!(&self.paint, Paint::Stamp(stamp) if stamp.tiles.len() > 1)
    }

    /// `first`, `last` and `cell` are the cells where the stroke began, where it was, and where it is.
    pub(super) fn work_on_tiles(&self, document: &mut Document, [first, last, cell]: [Cell; 3]) {
        let Some((art, layer)) = self.layer_of(document.map()) else { return };
        let size = art.grid.tiles_of(document.map().area());
        let [first, last, at] = [first, last, cell].map(|cell| art.grid.tile_at(cell));
        let along = |from: Cell| {
            if self.has_tile_radius() {
                return stroke(from, at, self.tile_radius);
            }
            let mut stamps: Vec<Area> = from.line_to(at).map(|tile| self.brush_tiles(first, tile)).collect();
            stamps.dedup();
            stamps.into_iter().flat_map(Area::cells).collect()
        };
        let mut tiles = match self.tool {
            Tool::Brush => along(last),
            Tool::Line => along(first),
            Tool::Rectangle => Area::between(first, at).cells().collect(),
            _ if document.is_mid_step() => return,
            _ => {
                let wanted = self.fill_key(art, layer.tiles.get(at));
                flood(size, size.cells().map(|tile| self.fill_key(art, layer.tiles.get(tile)) == wanted).collect(), at)
            }
        };
        tiles.retain(|&tile| size.contains(tile));
        let is_orthogonal = art.grid.projection == Projection::Orthogonal;
        let first = if self.tool == Tool::Rectangle { self.corner_as_middle(Area::between(first, at)) } else { first };
        for (image, &(across, down)) in self.symmetry.images(size.last()).zip(self.symmetry.flips()) {
            let Some((art, layer)) = self.layer_of(document.map()) else { return };
            let changes = match &self.paint {
                Paint::Terrain => return,
                Paint::Wang(brush) => {
                    let mirrored: Vec<Cell> = tiles.iter().copied().map(image).collect();
                    let Some(set) = art.tilesets.get(brush.tileset) else { return };
                    wang_paint(set, *brush, &layer.tiles, size, &mirrored)
                }
                Paint::Stamp(stamp) => {
                    // Art that is seen from the front may be mirrored across, but must stay upright.
                    let mirrors = across && is_orthogonal;
                    let stamp: Stamp =
                        stamp.reordered(across && !mirrors, down).with_flips(if mirrors { FLIP_X } else { 0 });
                    let tile = |at: Cell| {
                        stamp.get(
                            place_in_stamp(at.x, first.x, stamp.width),
                            place_in_stamp(at.y, first.y, stamp.height()),
                        )
                    };
                    tiles.iter().map(|&at| (image(at), tile(at))).collect()
                }
            };
            document.apply(Edit::Tiles(self.layer, changes));
        }
    }

    /// Where the first stamp has its middle, if its corner is that of `area`.
    fn corner_as_middle(&self, area: Area) -> Cell {
        let Paint::Stamp(stamp) = &self.paint else { return area.first() };
        Cell::new(area.first().x + stamp.width / 2, area.first().y + stamp.height() / 2)
    }

    /// A fill spreads over tiles that are the same, or that are all of one terrain in a Wang set.
    fn fill_key(&self, art: &TileArt, tile: u32) -> Result<(usize, [u8; 8]), u32> {
        let terrains = art.find(tile).and_then(|(place, number)| {
            let terrains = art.tilesets[place].wang_sets.iter().find_map(|set| set.tiles.get(&number))?;
            Some((place, *terrains)).filter(|_| terrains[2..] == terrains[..6])
        });
        terrains.ok_or(tile & NUMBER_BITS)
    }
}
