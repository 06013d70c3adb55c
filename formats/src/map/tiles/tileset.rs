//! Tilesets: where each tile's picture is, and what the tile means.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{is_one, one};
use crate::map::Ground;
use crate::map::things::is_default;

/// Either one image that is cut into tiles, or a collection of tiles with an image each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tileset {
    pub name: String,
    /// What layers call its tile 0.
    pub first: u32,
    /// One more than its last tile's number.
    pub count: u32,
    /// The Tiled tileset that it was read from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub file: Option<String>,
    /// That file could not be read, so nothing is known of the tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_missing: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub image: Option<Image>,
    /// In pixels, like the margin, the spacing and the offset.
    pub tile_size: (u32, u32),
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: (f32, f32),
    /// In a tile layer, its tiles are scaled to the map's grid.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fills_grid: bool,
    /// A tile that is scaled keeps its proportions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeps_aspect: bool,
    /// Those that have more to them than a place in the image.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tiles: BTreeMap<u32, Tile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wang_sets: Vec<WangSet>,
}

impl Tileset {
    pub fn size_of(&self, number: u32) -> (u32, u32) {
        let part = self.tiles.get(&number).and_then(|tile| tile.part);
        part.map_or(self.tile_size, |(_, _, width, height)| (width, height))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Image {
    /// From the map's folder, or a `data:` URL.
    pub path: String,
    /// The colour that stands for transparent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clear: Option<[u8; 3]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Tile {
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<Image>,
    /// The left, top, width and height of what it shows of its own image.
    #[serde(skip_serializing_if = "is_default")]
    pub part: Option<(u32, u32, u32, u32)>,
    /// Its animation: tiles of the same set, with their milliseconds.
    #[serde(skip_serializing_if = "is_default")]
    pub frames: Vec<(u32, u32)>,
    #[serde(skip_serializing_if = "is_default")]
    pub cover: TileCover,
    /// Where on its picture the cover lies, if not everywhere.
    #[serde(skip_serializing_if = "is_default")]
    pub shapes: Vec<Outline>,
    /// How often a brush picks it, beside other tiles that fit.
    #[serde(skip_serializing_if = "is_one")]
    pub probability: f32,
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            image: None,
            part: None,
            frames: Vec::new(),
            cover: TileCover::default(),
            shapes: Vec::new(),
            probability: one(),
        }
    }
}

/// What a tile says of the cells under it. What it leaves open is left to the layers beneath, and then to the terrain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct TileCover {
    #[serde(skip_serializing_if = "is_default")]
    pub ground: Option<Ground>,
    /// If it is not given, blocked ground blocks sight and other ground does not.
    #[serde(skip_serializing_if = "is_default")]
    pub blocks_sight: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub yields: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<crate::map::Speed>,
}

/// A polygon or a line, in pixels. A single point marks a place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outline {
    pub points: Vec<(f32, f32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_line: bool,
}

/// Says which terrain lies at each tile's edges and corners, so that a brush can pick tiles that fit together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WangSet {
    pub name: String,
    /// Each terrain's name and colour. They are counted from 1, and 0 is none.
    pub terrains: Vec<(String, [u8; 3])>,
    /// Each tile's terrains, clockwise from its top edge: edge, corner, edge and so on.
    pub tiles: BTreeMap<u32, [u8; 8]>,
    /// Whether the brush may flip tiles across, flip them down, and turn them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transforms: (bool, bool, bool),
}
