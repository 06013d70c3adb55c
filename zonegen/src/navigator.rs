//! The zones of a Tabor map for every kind of unit, kept in step as the map changes.

use tabor_formats::map::{Cell, Grid, Ground, Medium};
use tabor_formats::nav::{Layer, Nav};

use crate::{Error, Repair, Spacing, Zones};

/// A kind of unit, as far as moving goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mover {
    medium: Medium,
    width: u32,
}

impl Mover {
    /// The widest unit, in cells.
    pub const MAX_WIDTH: u32 = 16;
    /// A walker one cell wide.
    pub const WALKER: Self = Self::new(Medium::Land, 1);
    /// A boat one cell wide.
    pub const BOAT: Self = Self::new(Medium::Water, 1);

    /// A unit that needs a square of `width` cells, from 1 to [`Self::MAX_WIDTH`]. Its position is the
    /// square's middle cell; for an even width, the one up and left of the middle.
    pub const fn new(medium: Medium, width: u32) -> Self {
        Self {
            medium,
            width: if width < 1 {
                1
            } else if width > Self::MAX_WIDTH {
                Self::MAX_WIDTH
            } else {
                width
            },
        }
    }

    #[doc(hidden)]
    pub fn width(self) -> u32 {
        self.width
    }

    #[inline]
    fn fits(self, grid: &Grid, at: Cell) -> bool {
        if self.width == 1 {
            return grid.ground(at).carries(self.medium);
        }
        let before = (self.width - 1) / 2;
        let after = self.width / 2;
        let square = || Cell::new(at.x - before, at.y - before).rectangle_to(Cell::new(at.x + after, at.y + after));
        at.x.min(at.y) >= before && square().all(|cell| grid.ground(cell).carries(self.medium))
    }

    /// The positions whose square holds any of `cells`, each once.
    fn positions_over(self, cells: &[Cell]) -> Vec<Cell> {
        let before = (self.width - 1) / 2;
        let after = self.width / 2;
        // Along the rows and then, with x and y swapped, along the columns.
        let widen_and_swap = |cells: &[Cell]| {
            let mut sorted = cells.to_vec();
            sorted.sort_unstable_by_key(|cell| (cell.y, cell.x));
            let mut widened: Vec<Cell> = Vec::new();
            for Cell { x, y } in sorted {
                let first_new = widened.last().filter(|last| last.x == y).map_or(0, |last| last.y + 1);
                widened.extend((x.saturating_sub(after).max(first_new)..=x + before).map(|x| Cell::new(y, x)));
            }
            widened
        };
        widen_and_swap(&widen_and_swap(cells))
    }
}

/// A grid and a set of [`Zones`] for each kind of unit on it. All sets have one zone size.
#[derive(Clone, Debug, PartialEq)]
pub struct Navigator {
    grid: Grid,
    spacing: Spacing,
    layers: Vec<(Mover, Zones)>,
}

impl Navigator {
    /// Builds zones for each of `movers`. The first that has any ground sets the size from `spacing`.
    pub fn new(grid: Grid, spacing: Spacing, movers: &[Mover]) -> Result<Self, Error> {
        let mut navigator = Self { grid, spacing, layers: Vec::new() };
        for &mover in movers.iter() {
            navigator.add(mover)?;
        }
        Ok(navigator)
    }

    /// The zones that `nav` holds, made ready for paths and repair. They are built again at the baked
    /// size, which is about as quick as reading their tables would be.
    pub fn from_nav(grid: Grid, nav: &Nav) -> Result<Self, Error> {
        if !nav.matches(&grid) {
            return Err(Error::StaleNav);
        }
        let sized = nav.layers.iter().find(|layer| !layer.zones.is_empty());
        let movers: Vec<Mover> = nav.layers.iter().map(|layer| Mover::new(layer.medium, layer.unit_width)).collect();
        Self::new(grid, sized.map_or(Spacing::default(), |layer| Spacing::Size(layer.zone_size)), &movers)
    }

    /// The zones for `mover`, which are built if they are not there yet.
    pub fn add(&mut self, mover: Mover) -> Result<&Zones, Error> {
        let index = self.layers.iter().position(|layer| layer.0 == mover).unwrap_or(self.layers.len());
        if index == self.layers.len() {
            let zones =
                Zones::build(self.grid.width(), self.grid.height(), self.spacing, |cell| mover.fits(&self.grid, cell))?;
            if zones.graph.members().next().is_some() {
                self.spacing = Spacing::Size(zones.zone_size());
            }
            self.layers.push((mover, zones));
        }
        Ok(&self.layers[index].1)
    }

    /// The zones for `mover`, if they have been built.
    pub fn zones(&self, mover: Mover) -> Option<&Zones> {
        self.layers.iter().find(|layer| layer.0 == mover).map(|layer| &layer.1)
    }

    /// The grid, with all edits.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Changes the ground of some cells, as when a wall or a building goes up or comes down or a gate
    /// swings. Returns the repair for each mover, in the order that they were added.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = (Cell, Ground)>) -> Vec<(Mover, Repair)> {
        let mut changed = Vec::new();
        for (cell, ground) in edits {
            if self.grid.contains(cell) && self.grid.ground(cell) != ground {
                self.grid.set_ground(cell, ground);
                changed.push(cell);
            }
        }
        let repair = |&mut (mover, ref mut zones): &mut (Mover, Zones)| {
            let positions = mover.positions_over(&changed).into_iter();
            (mover, zones.edit(positions.map(|cell| (cell, mover.fits(&self.grid, cell)))))
        };
        self.layers.iter_mut().map(repair).collect()
    }

    /// The zones as a `.nav` file holds them.
    pub fn bake(&self) -> Nav {
        let cells = Cell::default().rectangle_to(Cell::new(self.grid.width() - 1, self.grid.height() - 1));
        let layer = |(mover, zones): &(Mover, Zones)| {
            Layer::new(
                (mover.medium, mover.width),
                zones.zone_size(),
                zones.list(),
                zones.width(),
                cells.clone().map(|cell| zones.zone_at(cell)),
            )
        };
        Nav::new(&self.grid, self.layers.iter().map(layer).collect())
    }
}
