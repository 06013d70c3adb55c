//! What covers each cell once the walls and objects are in place: who can be there, and who can see through.

use super::{Area, Cell, CellCosts, Gate, Grid, Ground, Map, Sight, Speed};

/// What a cell comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cover {
    /// Who can be there.
    pub ground: Ground,
    /// Whether nobody sees through it.
    pub blocks_sight: bool,
    /// How fast units move there.
    pub speed: Speed,
}

impl Cover {
    /// A wall or a building.
    pub const SOLID: Self = Self { ground: Ground::Blocked, blocks_sight: true, speed: Speed::PLAIN };
}

impl Map {
    /// Whether the ground at `cell` is steeper than [`Self::max_slope`].
    #[inline]
    pub fn is_steep(&self, cell: Cell) -> bool {
        self.max_slope.is_some_and(|most| self.heights.slope(cell) > most)
    }

    /// The cover of the terrain and its slope alone at `cell`.
    pub fn bare_cover(&self, cell: Cell) -> Cover {
        let Some(terrain) = self.terrain_at(cell).map(|id| &self.terrains[id.index()]) else { return Cover::SOLID };
        let ground = match terrain.ground {
            Ground::Land if self.is_steep(cell) => Ground::Blocked,
            Ground::Shallows if self.is_steep(cell) => Ground::Water,
            ground => ground,
        };
        Cover { ground, blocks_sight: terrain.blocks_sight, speed: terrain.speed }
    }

    /// The cover of `cell` with a bridge over it. Nothing if a bridge makes no difference there.
    #[doc(hidden)]
    pub fn bridged_cover(&self, cell: Cell) -> Option<Cover> {
        let bare = self.bare_cover(cell);
        let ground = match self.terrains[self.terrain_at(cell)?.index()].ground {
            Ground::Water | Ground::Shallows => Ground::Shallows,
            Ground::Land if bare.ground == Ground::Blocked => Ground::Land,
            Ground::Land | Ground::Blocked => return None,
        };
        Some(Cover { ground, speed: Speed::PLAIN, ..bare })
    }

    /// The cover of each cell of `area`, row by row, with the bridges, the walls, the closed gates and the objects in place.
    pub fn cover(&self, area: Area) -> Vec<Cover> {
        let mut cover: Vec<Cover> = area.cells().map(|cell| self.bare_cover(cell)).collect();
        for bridge in self.bridges.iter().filter(|bridge| bridge.bounds().within(area).is_some()) {
            for (cell, index) in bridge.cells().filter_map(|cell| Some((cell, area.index_of(cell)?))) {
                cover[index] = self.bridged_cover(cell).unwrap_or(cover[index]);
            }
        }
        let bridged = if self.bridges.is_empty() { Vec::new() } else { cover.clone() };
        let unwalled = |cell: Cell| {
            area.index_of(cell).and_then(|index| bridged.get(index).copied()).unwrap_or_else(|| self.bare_cover(cell))
        };
        let mut set = |cell: Cell, new: Cover| {
            if let Some(index) = area.index_of(cell) {
                cover[index] = new;
            }
        };
        for layer in [None, Some(Gate::Open), Some(Gate::Closed)] {
            for wall in self.walls.iter().filter(|wall| wall.gate == layer && wall.area().within(area).is_some()) {
                for cell in self.area().nearest(wall.from).line_to(self.area().nearest(wall.to)) {
                    set(cell, if layer == Some(Gate::Open) { unwalled(cell) } else { Cover::SOLID });
                }
            }
        }
        let blocked =
            self.objects.iter().filter_map(|object| Area::between(object.at, object.far_corner()?).within(area));
        for cell in blocked.flat_map(Area::cells) {
            set(cell, Cover::SOLID);
        }
        cover
    }

    /// Who can be where, and how long it takes to cross.
    pub fn grid(&self) -> Grid {
        let cover = self.cover(self.area());
        let costs = if self.terrains.iter().all(|terrain| terrain.speed == Speed::PLAIN) {
            CellCosts::plain(cover.len())
        } else {
            CellCosts::new(cover.iter().map(|cover| cover.speed.into()).collect())
        };
        Grid { width: self.width, height: self.height, cells: cover.iter().map(|cover| cover.ground).collect(), costs }
    }

    /// What stands in the way of the eye.
    pub fn sight(&self) -> Sight {
        let mut sight = Sight::flat(self.width, self.height);
        for (cell, cover) in self.area().cells().zip(self.cover(self.area())) {
            sight.set(cell, self.heights.at(cell), cover.blocks_sight);
        }
        sight
    }
}
