//! The zones of a Tabor map for every kind of unit, kept in step as the map changes.

use tabor_formats::map::{Cell, Cost, Grid, Ground, Medium};
use tabor_formats::nav::{Layer, Nav};

use crate::passable::Passable;
use crate::seeds::Lattice;
use crate::{Error, Repair, Spacing, Zones};

/// Where more than one cell in so many has changed, building is quicker than repair.
const REPAIRABLE: u32 = 64;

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

    #[doc(hidden)]
    pub fn medium(self) -> Medium {
        self.medium
    }

    fn passable(self, grid: &Grid) -> Passable {
        Passable::new(grid.width(), grid.height(), |cell| self.fits(grid, cell))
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

/// A grid and a set of [`Zones`] for each kind of unit on it. All sets have one zone size, and the grid's costs.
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

    /// The zones that `nav` holds, ready for paths and repair. They equal a fresh build at the baked size. Those of an
    /// older file, which has no tables, are built again.
    pub fn from_nav(grid: Grid, nav: &Nav) -> Result<Self, Error> {
        if !nav.matches(&grid) {
            return Err(Error::StaleNav);
        }
        let sized = nav.layers.iter().find(|layer| !layer.zones.is_empty());
        let spacing = sized.map_or(Spacing::default(), |layer| Spacing::Size(layer.zone_size));
        let mut navigator = Self { grid, spacing, layers: Vec::new() };
        for layer in &nav.layers {
            let mover = Mover::new(layer.medium, layer.unit_width);
            match Zones::load(layer, nav.width, nav.height).filter(|_| navigator.zones(mover).is_none()) {
                Some(zones) => navigator.layers.push((mover, zones)),
                None => _ = navigator.add(mover)?,
            }
        }
        Ok(navigator)
    }

    /// Like [`Self::new`] with the default spacing, and with the same result. It loads what it can from `nav`, which was
    /// baked from `baked_grid`, and repairs that where the two grids differ.
    #[doc(hidden)]
    pub fn reusing(grid: Grid, movers: &[Mover], baked_grid: &Grid, nav: &Nav) -> Result<Self, Error> {
        let is_same_size = (grid.width(), grid.height()) == (nav.width, nav.height);
        let changed = (is_same_size && nav.matches(baked_grid)).then(|| grid.differences(baked_grid));
        let Some(changed) = changed.filter(|changed| changed.len() <= (nav.width * nav.height / REPAIRABLE) as usize)
        else {
            return Self::new(grid, Spacing::default(), movers);
        };
        let mut navigator = Self { grid, spacing: Spacing::default(), layers: Vec::new() };
        for &mover in movers {
            let size = match navigator.spacing {
                Spacing::Size(size) => size,
                spacing => Lattice::choose(&mover.passable(&navigator.grid), spacing).size as u32,
            };
            let is_it = |layer: &&Layer| Mover::new(layer.medium, layer.unit_width) == mover && layer.zone_size == size;
            match nav.layers.iter().find(is_it).and_then(|layer| Zones::load(layer, nav.width, nav.height)) {
                Some(mut zones) => {
                    follow(&mut zones, mover, &navigator.grid, &changed);
                    navigator.push(mover, zones);
                }
                None => _ = navigator.add(mover)?,
            }
        }
        Ok(navigator)
    }

    /// For a program that has no map: walkers of `width` on a grid that has land wherever `layer` has a zone. The layer
    /// must be for units one cell wide, which can be on every open cell.
    #[doc(hidden)]
    pub fn from_layer(nav: &Nav, layer: &Layer, width: u32) -> Result<Self, Error> {
        let loaded = Zones::load(layer, nav.width, nav.height);
        let is_open =
            |cell: Cell| loaded.as_ref().map_or_else(|| layer.zone_at(cell).is_some(), |zones| zones.is_open(cell));
        let mut grid =
            Grid::new(nav.width, nav.height, |cell| if is_open(cell) { Ground::Land } else { Ground::Blocked })?;
        for (&cost, index) in loaded.iter().flat_map(|zones| zones.costs.cells.as_slice()).zip(0..) {
            grid.set_cost(Cell::new(index % nav.width, index / nav.width), cost);
        }
        let layers = loaded.filter(|_| width == 1).map(|zones| (Mover::WALKER, zones)).into_iter().collect();
        let mut navigator = Self { grid, spacing: Spacing::Size(layer.zone_size), layers };
        navigator.add(Mover::new(Medium::Land, width))?;
        Ok(navigator)
    }

    fn push(&mut self, mover: Mover, zones: Zones) {
        if zones.graph.members().next().is_some() {
            self.spacing = Spacing::Size(zones.zone_size());
        }
        self.layers.push((mover, zones));
    }

    /// The zones for `mover`, which are built if they are not there yet.
    pub fn add(&mut self, mover: Mover) -> Result<&Zones, Error> {
        let index = self.layers.iter().position(|layer| layer.0 == mover).unwrap_or(self.layers.len());
        if index == self.layers.len() {
            self.push(mover, Zones::on(mover.passable(&self.grid), self.grid.costs().clone(), self.spacing)?);
        }
        Ok(&self.layers[index].1)
    }

    /// The zones for `mover`, if they have been built.
    #[inline]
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
        self.edit_with_costs(edits, [])
    }

    /// Changes the costs of some cells, as when a road is laid. Returns what [`Self::edit`] does.
    pub fn set_costs(&mut self, costs: impl IntoIterator<Item = (Cell, Cost)>) -> Vec<(Mover, Repair)> {
        self.edit_with_costs([], costs)
    }

    /// Both with one repair.
    #[doc(hidden)]
    pub fn edit_with_costs(
        &mut self,
        edits: impl IntoIterator<Item = (Cell, Ground)>,
        costs: impl IntoIterator<Item = (Cell, Cost)>,
    ) -> Vec<(Mover, Repair)> {
        let mut changed = Vec::new();
        for (cell, ground) in edits {
            if self.grid.contains(cell) && self.grid.ground(cell) != ground {
                self.grid.set_ground(cell, ground);
                changed.push(cell);
            }
        }
        for (cell, cost) in costs {
            if self.grid.contains(cell) && self.grid.cost(cell) != cost {
                self.grid.set_cost(cell, cost);
                changed.push(cell);
            }
        }
        self.layers.iter_mut().map(|(mover, zones)| (*mover, follow(zones, *mover, &self.grid, &changed))).collect()
    }

    /// The zones as a `.nav` file holds them.
    pub fn bake(&self) -> Nav {
        Nav::new(&self.grid, self.layers.iter().map(|(mover, zones)| zones.bake(*mover)).collect())
    }
}

/// Repairs a mover's zones for the cells of `grid` that have `changed`.
fn follow(zones: &mut Zones, mover: Mover, grid: &Grid, changed: &[Cell]) -> Repair {
    let openings = mover.positions_over(changed).into_iter().map(|cell| (cell, mover.fits(grid, cell)));
    zones.edit_with_costs(openings, changed.iter().map(|&cell| (cell, grid.cost(cell))))
}
