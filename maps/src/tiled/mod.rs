//! Tiled's maps (`.tmx`, `.tmj`), with their tilesets and templates. The crate for them reads no JSON, so
//! both forms are brought to one tree here, and read from that.

mod convert;
mod data;
mod read;
mod render;
mod tree;
mod write;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::Properties;

pub use self::convert::Converted;
pub use self::render::draw_tiled;
pub(crate) use self::write::{tileset_image, write_tmx};

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;
const TILE_BITS: u32 = (1 << 28) - 1;

pub fn is_tiled(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["tmx", "tmj", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

#[derive(Debug)]
pub struct Tiled {
    pub path: PathBuf,
    pub is_isometric: bool,
    /// In pixels.
    pub tile: [i32; 2],
    /// In tiles. An infinite map is as large as its chunks, and may start anywhere.
    pub origin: [i32; 2],
    pub size: [u32; 2],
    /// Whether tiles are drawn from right to left, and from the bottom up.
    pub is_reversed: [bool; 2],
    pub tilesets: Vec<Tileset>,
    /// From the bottom up, with groups dissolved.
    pub layers: Vec<TiledLayer>,
    pub properties: Properties,
    /// Kinds of thing that were passed over.
    unread: Vec<&'static str>,
}

#[derive(Debug, Default)]
pub struct Tileset {
    pub first: u32,
    pub tile: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
    pub offset: [f32; 2],
    /// The point of a tile that an object stands at, in shares of its size, if it is not the map's usual one.
    pub alignment: Option<[f32; 2]>,
    /// Tiles are scaled to the map's grid.
    pub fills_grid: bool,
    pub image: Option<TiledImage>,
    pub tiles: BTreeMap<u32, TiledTile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TiledImage {
    pub path: PathBuf,
    pub clear_colour: Option<[u8; 4]>,
}

#[derive(Debug, Default)]
pub struct TiledTile {
    pub class: String,
    pub image: Option<TiledImage>,
    /// The part of its own image that it shows.
    pub part: Option<[u32; 4]>,
    /// The tile that its animation starts with.
    pub shown_as: Option<u32>,
    pub has_collision_shape: bool,
    pub properties: Properties,
}

#[derive(Clone, Debug)]
pub struct TiledLayer {
    /// Those of its groups, and then its own.
    pub names: Vec<String>,
    pub is_visible: bool,
    pub opacity: f32,
    pub offset: [f32; 2],
    pub tint: [u8; 4],
    pub properties: Properties,
    pub content: LayerContent,
}

#[derive(Clone, Debug)]
pub enum LayerContent {
    Tiles(Vec<TileChunk>),
    /// In the order drawn, with the colour of their outlines.
    Objects(Vec<TiledObject>, [u8; 4]),
    /// With whether it repeats across and down.
    Image(Option<TiledImage>, [bool; 2]),
}

/// Tile numbers with their flips, row by row; 0 for none.
#[derive(Clone, Debug)]
pub struct TileChunk {
    pub at: [i32; 2],
    pub width: u32,
    pub tiles: Vec<u32>,
}

impl TileChunk {
    pub fn placed(&self) -> impl Iterator<Item = ([i32; 2], u32)> {
        let place = |index: u32| [self.at[0] + (index % self.width) as i32, self.at[1] + (index / self.width) as i32];
        self.tiles
            .iter()
            .zip(0..)
            .filter(|(tile, _)| **tile & TILE_BITS != 0)
            .map(move |(&tile, index)| (place(index), tile))
    }
}

#[derive(Clone, Debug)]
pub struct TiledObject {
    pub name: String,
    pub class: String,
    pub at: [f32; 2],
    pub size: [f32; 2],
    /// Degrees clockwise about `at`.
    pub rotation: f32,
    pub is_visible: bool,
    pub shape: ObjectShape,
    pub properties: Properties,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ObjectShape {
    Rectangle,
    Ellipse,
    Point,
    Polygon(Vec<[f32; 2]>),
    Polyline(Vec<[f32; 2]>),
    Text,
    /// A tileset's place in the map's list, the tile's number in it, and its flips.
    Tile(usize, u32, u32),
}

impl Tiled {
    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        read::map(path)
    }

    /// The tileset's place in the list, and the tile's number in it.
    pub fn find(&self, tile: u32) -> Option<(usize, u32)> {
        let tile = tile & TILE_BITS;
        let sets = self.tilesets.iter().enumerate().filter(|(_, set)| set.first <= tile);
        sets.max_by_key(|(_, set)| set.first).map(|(place, set)| (place, tile - set.first))
    }

    pub fn alignment(&self, tileset: usize) -> [f32; 2] {
        self.tilesets[tileset].alignment.unwrap_or([if self.is_isometric { 0.5 } else { 0.0 }, 1.0])
    }
}
