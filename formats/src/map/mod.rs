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

mod cell;
mod grid;
mod heights;
mod moving_ai;
mod rows;
mod source;
mod things;

use std::path::Path;

pub use cell::{BadSize, Cell, MAX_SIDE};
pub use grid::Grid;
pub use heights::Heights;
#[doc(hidden)]
pub use moving_ai::{Query, read_scenario};
pub use things::{Gate, Ground, Medium, Object, Properties, Property, SavePosition, Start, Terrain, Wall};

use crate::text::{self, Text, TextErrors};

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
    heights: Heights,
    /// Walls and gates.
    pub walls: Vec<Wall>,
    /// Buildings, trees and the like.
    pub objects: Vec<Object>,
    /// Where the players begin.
    pub starts: Vec<Start>,
    /// Marked hiding places.
    pub save_positions: Vec<SavePosition>,
    /// Free properties.
    pub properties: Properties,
}

impl Map {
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
            walls: Vec::new(),
            objects: Vec::new(),
            starts: Vec::new(),
            save_positions: Vec::new(),
            properties: Properties::new(),
        })
    }

    /// Reads a `.map.ron` or a Moving AI `.map` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, TextErrors> {
        Self::parse(&path, &text::read(path.as_ref())?)
    }

    /// Parses either format, going by the content. `path` is only for errors to name.
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, TextErrors> {
        let text = Text::decode(path.as_ref(), bytes)?;
        if moving_ai::is_map(&text.text) { moving_ai::read_map(&text) } else { source::read(&text) }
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

    /// Who can be where, with the walls, the closed gates and the objects in place.
    pub fn grid(&self) -> Grid {
        let cells = self.cells.iter().map(|id| self.terrains[id.index()].ground).collect();
        let mut grid = Grid { width: self.width, height: self.height, cells };
        let last = Cell::new(self.width - 1, self.height - 1);
        let on_map = |cell: Cell| Cell::new(cell.x.min(last.x), cell.y.min(last.y));
        for layer in [None, Some(Gate::Open), Some(Gate::Closed)] {
            for wall in self.walls.iter().filter(|wall| wall.gate == layer) {
                for cell in on_map(wall.from).line_to(on_map(wall.to)) {
                    let terrain = self.terrain_at(cell).filter(|_| layer == Some(Gate::Open));
                    grid.set_ground(cell, terrain.map_or(Ground::Blocked, |id| self.terrains[id.index()].ground));
                }
            }
        }
        for object in self.objects.iter().filter(|object| self.index(object.at).is_some()) {
            let cells = object.far_corner().into_iter().flat_map(|corner| object.at.rectangle_to(on_map(corner)));
            cells.for_each(|cell| grid.set_ground(cell, Ground::Blocked));
        }
        grid
    }
}
