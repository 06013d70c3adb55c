//! A map reduced to who can be where.

use super::cell::Cell;
use super::terrain::Ground;
use crate::map::{BadSize, CellCosts, Cost};

/// The ground and the cost of every cell, with walls and objects in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) cells: Vec<Ground>,
    pub(super) costs: CellCosts,
}

impl Grid {
    /// A grid from a game's own data. `ground` is asked once for each cell, row by row. All costs are plain.
    ///
    /// ```
    /// use tabor_formats::map::{Cell, Grid, Ground};
    ///
    /// let grid = Grid::new(8, 4, |cell| if cell.x == 3 { Ground::Water } else { Ground::Land })?;
    /// assert_eq!(grid.ground(Cell::new(3, 1)), Ground::Water);
    /// # Ok::<(), tabor_formats::map::BadSize>(())
    /// ```
    pub fn new(width: u32, height: u32, ground: impl FnMut(Cell) -> Ground) -> Result<Self, BadSize> {
        BadSize::check(width, height)?;
        let cells = Cell::default().rectangle_to(Cell::new(width - 1, height - 1)).map(ground).collect();
        Ok(Self { width, height, cells, costs: CellCosts::plain(width as usize * height as usize) })
    }

    /// Cells from left to right.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Cells from top to bottom.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| cell.y as usize * self.width as usize + cell.x as usize)
    }

    /// The ground at `cell`; blocked off the grid.
    #[inline]
    pub fn ground(&self, cell: Cell) -> Ground {
        self.index(cell).map_or(Ground::Blocked, |index| self.cells[index])
    }

    /// Changes the ground at `cell`, if that is on the grid.
    pub fn set_ground(&mut self, cell: Cell, ground: Ground) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = ground;
        }
    }

    /// The cost of `cell`; plain off the grid.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Cost {
        self.index(cell).map_or(Cost::PLAIN, |index| self.costs.get(index))
    }

    /// Changes the cost of `cell`, if that is on the grid.
    pub fn set_cost(&mut self, cell: Cell, cost: Cost) {
        if let Some(index) = self.index(cell) {
            self.costs.set(index, cost);
        }
    }

    #[doc(hidden)]
    pub fn costs(&self) -> &CellCosts {
        &self.costs
    }

    /// The cells whose ground or cost is not as in `other`, which has the same size.
    #[doc(hidden)]
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        let width = self.width as usize;
        let has_same_costs = self.costs == other.costs;
        let rows = self.cells.chunks(width).zip(other.cells.chunks(width)).zip(0..);
        let doubtful = rows.filter(|((own, others), _)| !has_same_costs || own != others);
        let cells = doubtful.flat_map(|(_, y)| (0..self.width).map(move |x| Cell::new(x, y)));
        cells.filter(|&cell| (self.ground(cell), self.cost(cell)) != (other.ground(cell), other.cost(cell))).collect()
    }

    /// What a `.nav` file knows its grid by.
    pub fn hash(&self) -> u64 {
        let mut bytes: Vec<u8> = self.cells.iter().map(|&ground| ground as u8).collect();
        bytes.extend(self.costs.as_slice().iter().flat_map(|cost| cost.percent().to_le_bytes()));
        xxhash_rust::xxh64::xxh64(&bytes, self.width.into())
    }
}
