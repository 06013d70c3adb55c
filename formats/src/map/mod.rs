//! Maps: terrain, heights, and what stands on them.
//!
//! ```
//! use tabor_formats::map::{Cell, Ground, Map};
//!
//! let source = r#"(
//!     version: 1, width: 4, height: 2,
//!     terrains: [(symbol: '.', name: "grass"), (symbol: '~', name: "lake", ground: Water)],
//!     rows: ["..~~", "4."],
//!     walls: [(from: (0, 1), to: (1, 1))],
//! )"#;
//! let grid = Map::parse("pond.map.ron", source.as_bytes())?.grid();
//! assert_eq!(grid.ground(Cell::new(3, 0)), Ground::Water);
//! assert_eq!(grid.ground(Cell::new(1, 1)), Ground::Blocked);
//! # Ok::<(), tabor_formats::TextErrors>(())
//! ```

mod area;
mod bridge;
mod cell;
mod cover;
mod grid;
mod heights;
mod moving_ai;
#[cfg(feature = "tools")]
mod repeats;
mod rows;
mod sight;
mod source;
mod speed;
mod spot_rules;
mod terrain;
mod things;
#[doc(hidden)]
pub mod tiles;

use std::collections::BTreeMap;
use std::path::Path;

pub use area::Area;
pub use bridge::Bridge;
pub use cell::{BadSize, Cell, MAX_SIDE};
pub use cover::Cover;
pub use grid::Grid;
pub use heights::Heights;
#[doc(hidden)]
pub use moving_ai::PathQuery;
#[doc(hidden)]
pub use moving_ai::read_scenario;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use repeats::repeated_properties;
pub use sight::Sight;
#[doc(hidden)]
pub use source::from_ron;
#[doc(hidden)]
pub use source::to_ron_line;
#[doc(hidden)]
pub use speed::CellCosts;
pub use speed::{Cost, Speed};
pub use spot_rules::{Anchor, SpotProfile, SpotRules, SpotWeights};
pub use terrain::{Ground, Medium, Terrain, Texture};
pub use things::{Gate, Object, Properties, Property, Region, SavePosition, Start, Wall};

use crate::TextErrors;
use crate::text::{self, Text};

/// The most kinds of terrain on one map.
pub const MAX_TERRAINS: usize = 256;

/// A terrain's place in its map's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TerrainId(u8);

impl TerrainId {
    /// The index into [`Map::terrains`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A map, as its source describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    width: u32,
    height: u32,
    terrains: Vec<Terrain>,
    cells: Vec<TerrainId>,
    /// By the cell's index, the terrain that was painted where tiles have put another. The first terrain is left out.
    beneath: BTreeMap<usize, TerrainId>,
    heights: Heights,
    #[doc(hidden)]
    pub tiles: Option<tiles::TileArt>,
    /// Walls and gates.
    pub walls: Vec<Wall>,
    /// Bridges.
    pub bridges: Vec<Bridge>,
    /// Walkers cannot stand on ground that rises more than so many sixteenths of a cell in one cell.
    pub max_slope: Option<u32>,
    /// Buildings, trees and the like.
    pub objects: Vec<Object>,
    /// Where the players begin.
    pub starts: Vec<Start>,
    /// Marked hiding places.
    pub save_positions: Vec<SavePosition>,
    /// Named places, for triggers and scripts.
    pub regions: Vec<Region>,
    /// Free properties.
    pub properties: Properties,
    /// The sprite packs that its objects come from, as paths from the map's folder.
    pub packs: Vec<String>,
    /// How its save positions are measured.
    pub spot_rules: SpotRules,
    /// Its own ways of choosing one, besides [`SpotProfile::usual`].
    pub spot_profiles: BTreeMap<String, SpotProfile>,
}

impl Map {
    /// The values that [`Self::max_slope`] may have.
    #[doc(hidden)]
    pub const SLOPES: std::ops::RangeInclusive<u32> = 0..=400;

    /// A flat map that is all `terrain`.
    pub fn new(width: u32, height: u32, mut terrain: Terrain) -> Result<Self, BadSize> {
        BadSize::check(width, height)?;
        terrain.symbol = Some(terrain.symbol).filter(|&symbol| rows::is_symbol(symbol)).unwrap_or('.');
        Ok(Self {
            width,
            height,
            terrains: vec![terrain],
            cells: vec![TerrainId(0); width as usize * height as usize],
            heights: Heights::flat(width, height, Heights::DEFAULT_STEP),
            beneath: BTreeMap::new(),
            tiles: None,
            walls: Vec::new(),
            bridges: Vec::new(),
            max_slope: None,
            objects: Vec::new(),
            starts: Vec::new(),
            save_positions: Vec::new(),
            regions: Vec::new(),
            properties: Properties::new(),
            packs: Vec::new(),
            spot_rules: SpotRules::usual(width, height),
            spot_profiles: BTreeMap::new(),
        })
    }

    /// Reads a `.map.ron` or a Moving AI `.map` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, TextErrors> {
        Self::parse(&path, &text::read_text(path.as_ref()).map_err(TextErrors::new)?)
    }

    /// Parses either format, going by the content. `path` is only for errors to name.
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, TextErrors> {
        let text = Text::decode(path.as_ref(), bytes).map_err(TextErrors::new)?;
        let map = if moving_ai::is_map(&text.text) { moving_ai::read_map(&text) } else { source::read(&text) };
        map.map_err(TextErrors::new)
    }

    /// The map as a `.map.ron` source: a line for each row and for each thing.
    pub fn to_ron(&self) -> String {
        source::write(self)
    }

    /// Cells from left to right.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Cells from top to bottom.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// All its cells.
    pub fn area(&self) -> Area {
        Area::between(Cell::default(), Cell::new(self.width - 1, self.height - 1))
    }

    /// Its own profiles for save positions, and the usual ones.
    pub fn profiles(&self) -> BTreeMap<String, SpotProfile> {
        SpotProfile::usual().into_iter().chain(self.spot_profiles.clone()).collect()
    }

    /// The id of the terrain at this place of [`Self::terrains`].
    pub fn terrain_id(&self, index: usize) -> Option<TerrainId> {
        (index < self.terrains.len()).then_some(TerrainId(index as u8))
    }

    /// The terrain that is like `terrain` but for its symbol, which is added with a free symbol if there is
    /// none and the list is not full.
    pub fn adopt_terrain(&mut self, terrain: &Terrain) -> Option<TerrainId> {
        let with = |symbol: char| Terrain { symbol, ..terrain.clone() };
        let known = self.terrains.iter().position(|known| *known == with(known.symbol));
        let mut symbols = [terrain.symbol].into_iter().chain('a'..='z').chain('A'..='Z').chain('\u{c0}'..'\u{1c0}');
        known
            .and_then(|index| self.terrain_id(index))
            .or_else(|| symbols.find_map(|symbol| self.add_terrain(with(symbol))))
    }

    /// Changes all of a terrain but its symbol.
    pub fn change_terrain(&mut self, id: TerrainId, new: Terrain) {
        if let Some(old) = self.terrains.get_mut(id.index()) {
            *old = Terrain { symbol: old.symbol, ..new };
        }
    }

    /// The kinds of terrain; at least one.
    pub fn terrains(&self) -> &[Terrain] {
        &self.terrains
    }

    /// Adds a kind of terrain, unless the list is full or the symbol is taken or not allowed.
    pub fn add_terrain(&mut self, terrain: Terrain) -> Option<TerrainId> {
        let is_free =
            rows::is_symbol(terrain.symbol) && self.terrains.iter().all(|other| other.symbol != terrain.symbol);
        let id = TerrainId(u8::try_from(self.terrains.len()).ok().filter(|_| is_free)?);
        self.terrains.push(terrain);
        Some(id)
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        (cell.x < self.width && cell.y < self.height).then(|| cell.y as usize * self.width as usize + cell.x as usize)
    }

    /// The terrain at `cell`, if that is on the map.
    #[inline]
    pub fn terrain_at(&self, cell: Cell) -> Option<TerrainId> {
        self.index(cell).map(|index| self.cells[index])
    }

    /// Paints a cell. Does nothing off the map, or with a terrain that is not this map's.
    pub fn set_terrain(&mut self, cell: Cell, terrain: TerrainId) {
        if let Some(index) = self.index(cell).filter(|_| terrain.index() < self.terrains.len()) {
            self.cells[index] = terrain;
            self.beneath.remove(&index);
        }
    }

    /// Like [`Self::terrain_at`], but as if there were no tiles.
    #[doc(hidden)]
    #[inline]
    pub fn painted_at(&self, cell: Cell) -> Option<TerrainId> {
        let index = self.index(cell)?;
        let is_covered = self.terrains[self.cells[index].index()].from_tiles;
        Some(if is_covered { self.beneath.get(&index).copied().unwrap_or_default() } else { self.cells[index] })
    }

    /// Lays a terrain that comes from tiles over the painted one, or takes it off.
    #[doc(hidden)]
    pub fn cover_with(&mut self, cell: Cell, cover: Option<TerrainId>) {
        let Some((index, painted)) = self.index(cell).zip(self.painted_at(cell)) else { return };
        self.set_terrain(cell, cover.unwrap_or(painted));
        if cover.is_some() && painted != TerrainId::default() {
            self.beneath.insert(index, painted);
        }
    }

    /// The relief.
    pub fn heights(&self) -> &Heights {
        &self.heights
    }

    /// The relief's lattice, to change.
    pub fn heights_mut(&mut self) -> &mut [u8] {
        self.heights.values_mut()
    }
}
