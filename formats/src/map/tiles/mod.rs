//! Tile layers and their tilesets. docs/formats/map-tiles.md is the specification.
//!
//! Tiles are only art to a game. What they say of the ground is written into the map's terrain by the tools.

mod layer;
mod rows;
mod tileset;

use serde::{Deserialize, Serialize};

pub use self::layer::{Blend, Depth, Group, Layer, LayerImage, LayerObject};
pub use self::rows::TileRows;
pub use self::tileset::{Image, Outline, Tile, TileCover, Tileset, WangSet};
use super::things::is_default;
use super::{Area, Cell};
use crate::diagnostic::Diagnostic;

/// The top bits of a tile's number say how it is flipped, as in Tiled. The diagonal flip comes first.
pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;
pub const NUMBER_BITS: u32 = (1 << 28) - 1;

/// In all layers together. A row with no tile does not count.
pub const MAX_TILES: u64 = 1 << 28;
pub const MAX_LAYERS: usize = 4096;
pub const MAX_CELLS_PER_TILE: u32 = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct TileArt {
    pub grid: TileGrid,
    pub tilesets: Vec<Tileset>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    pub tiled: Option<TiledSource>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Projection {
    #[default]
    Orthogonal,
    Isometric,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileGrid {
    #[serde(default)]
    pub projection: Projection,
    /// In pixels.
    pub tile_size: (u32, u32),
    /// Across and down.
    #[serde(default = "one")]
    pub cells_per_tile: u32,
    /// Only the layers are drawn, and not the terrain beneath them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hides_terrain: bool,
    /// Whether an orthogonal layer is drawn from right to left, and from the bottom up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reversed: (bool, bool),
    /// Left, top, right and bottom, in pixels. A staggered map is an isometric one that is cut to this rectangle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bounds: Option<(i32, i32, i32, i32)>,
}

fn one<T: From<u8>>() -> T {
    1.into()
}

fn is_one(value: &f32) -> bool {
    *value == 1.0
}

/// The Tiled map that the art was imported from, so that an export can give back what Tabor does not use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TiledSource {
    /// The folder that its paths start from, as a path from the map's folder.
    pub folder: String,
    /// Which of its tiles is the map's first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: (i32, i32),
    /// Its XML, without the layers' tiles.
    pub lines: Vec<String>,
}

impl TileGrid {
    pub fn new(projection: Projection, tile_size: (u32, u32), cells_per_tile: u32) -> Self {
        Self { projection, tile_size, cells_per_tile, hides_terrain: false, reversed: (false, false), bounds: None }
    }

    pub fn tile_at(&self, cell: Cell) -> Cell {
        Cell::new(cell.x / self.cells_per_tile, cell.y / self.cells_per_tile)
    }

    /// The tiles that `cells` lie on.
    pub fn tiles_of(&self, cells: Area) -> Area {
        Area::between(self.tile_at(cells.first()), self.tile_at(cells.last()))
    }

    pub fn cells_of(&self, tiles: Area) -> Area {
        let span = self.cells_per_tile;
        let first = Cell::new(tiles.first().x * span, tiles.first().y * span);
        Area::between(first, Cell::new((tiles.last().x + 1) * span - 1, (tiles.last().y + 1) * span - 1))
    }

    fn check(&self) -> Result<(), Diagnostic> {
        if ![self.tile_size.0, self.tile_size.1].iter().all(|side| (1..=u32::from(u16::MAX)).contains(side)) {
            return Err(Diagnostic::new(format!("a tile's sides must be 1 to {} pixels", u16::MAX)));
        }
        if !(1..=MAX_CELLS_PER_TILE).contains(&self.cells_per_tile) {
            return Err(Diagnostic::new(format!("`cells_per_tile` must be 1 to {MAX_CELLS_PER_TILE}")));
        }
        Ok(())
    }
}

impl TileArt {
    pub fn new(grid: TileGrid) -> Self {
        Self { grid, tilesets: Vec::new(), layers: Vec::new(), tiled: None }
    }

    /// The place in the list of the tileset that a layer's tile is from, and the tile's number in that.
    pub fn find(&self, tile: u32) -> Option<(usize, u32)> {
        let number = tile & NUMBER_BITS;
        let sets = self.tilesets.iter().enumerate().filter(|(_, set)| set.first <= number && number != 0);
        sets.max_by_key(|(_, set)| set.first).map(|(place, set)| (place, number - set.first))
    }

    /// Whether the grid is sound, and the written layers of a map of `cells` are within the limits.
    pub(super) fn check(&self, cells: Area) -> Result<(), Diagnostic> {
        self.grid.check()?;
        let rows = self.layers.iter().flat_map(|layer| &layer.written_rows).filter(|row| !row.is_empty());
        check_limits(self.layers.len(), rows.count() as u64 * u64::from(self.grid.tiles_of(cells).width()))
    }
}

/// Whether a map may have so many layers, with so many tiles in all.
pub fn check_limits(layers: usize, tiles: u64) -> Result<(), Diagnostic> {
    if layers > MAX_LAYERS {
        return Err(Diagnostic::new(format!("there are more than {MAX_LAYERS} layers")));
    }
    if tiles > MAX_TILES {
        return Err(Diagnostic::new(format!("the layers have more than {MAX_TILES} tiles in all")));
    }
    Ok(())
}
