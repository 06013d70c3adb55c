//! Tiled's maps (`.tmx`, `.tmj`), with their tilesets and templates. docs/tiled.md has the rules.
//!
//! A map that is read keeps its XML. Writing changes in that XML only what the map has changed, so whatever Tabor does
//! not understand stays as it was.

mod data;
mod frame;
mod json;
mod losses;
mod properties;
mod read;
mod write;
mod xml;

use std::path::Path;

pub use self::losses::losses;
pub use self::read::{ReadOptions, Reading, read_tileset_file};
pub use self::write::{read_with_cells_per_tile, write_tmx};
pub use self::xml::Document;

pub fn is_tiled(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["tmx", "tmj", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// What Tabor calls the things that it keeps in a Tiled map.
mod names {
    /// The layer for starts, save positions, walls and objects.
    pub const OWN_LAYER: &str = "Tabor";
    /// Its name in the first release's exports.
    pub const OLD_OWN_LAYER: &str = "things";
    /// The map's heights, packs and rules.
    pub const EXTRAS: &str = "tabor_extras";
    /// The painted terrain of a map that has no layer for it.
    pub const GROUND: &str = "tabor_ground";
    /// What the map says of its tiles beyond their tilesets.
    pub const TILES: &str = "tabor_tiles";
    /// On a tile, the terrain that it stands for. On an image layer, that it is a picture of the terrain.
    pub const TERRAIN: &str = "tabor_terrain";
    /// On an object, that its class is only its kind, though it would mean more.
    pub const OBJECT: &str = "tabor_object";
    /// Properties that Tiled would change, or that would be taken for something else.
    pub const PROPERTIES: &str = "tabor_properties";
    pub const DEPTH: &str = "tabor_depth";
    pub const CELLS_PER_TILE: &str = "cells_per_tile";
}
