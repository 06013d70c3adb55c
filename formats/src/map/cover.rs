//! What covers each cell once the walls and objects are in place: who can be there, and who can see through.

use super::{Area, Cell, Gate, Grid, Ground, Map, Sight};

/// What a cell comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cover {
    /// Who can be there.
    pub ground: Ground,
    /// Whether nobody sees through it.
    pub blocks_sight: bool,
}

impl Cover {
    /// A wall or a building.
    pub const SOLID: Self = Self { ground: Ground::Blocked, blocks_sight: true };
}

impl Map {
    /// The cover of the terrain alone at `cell`.
    pub fn bare_cover(&self, cell: Cell) -> Cover {
        let terrain = self.terrain_at(cell).map(|id| &self.terrains[id.index()]);
        terrain.map_or(Cover::SOLID, |terrain| Cover { ground: terrain.ground, blocks_sight: terrain.blocks_sight })
    }

    /// The cover of each cell of `area`, row by row, with the walls, the closed gates and the objects in place.
    pub fn cover(&self, area: Area) -> Vec<Cover> {
        let mut cover: Vec<Cover> = area.cells().map(|cell| self.bare_cover(cell)).collect();
        let mut set = |cell: Cell, new: Cover| {
            if let Some(index) = area.index_of(cell) {
                cover[index] = new;
            }
        };
        for layer in [None, Some(Gate::Open), Some(Gate::Closed)] {
            for wall in self.walls.iter().filter(|wall| wall.gate == layer && wall.area().within(area).is_some()) {
                for cell in self.area().nearest(wall.from).line_to(self.area().nearest(wall.to)) {
                    set(cell, if layer == Some(Gate::Open) { self.bare_cover(cell) } else { Cover::SOLID });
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

    /// Who can be where.
    pub fn grid(&self) -> Grid {
        Grid {
            width: self.width,
            height: self.height,
            cells: self.cover(self.area()).iter().map(|cover| cover.ground).collect(),
        }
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
