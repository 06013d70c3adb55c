//! A map reduced to who can be where.

use super::cell::Cell;
use super::terrain::Ground;
use crate::map::BadSize;

/// The ground of every cell, with walls and objects in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) cells: Vec<Ground>,
}

impl Grid {
    /// A grid from a game's own data. `ground` is asked once for each cell, row by row.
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
        Ok(Self { width, height, cells })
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

    /// What a `.nav` file knows its grid by.
    pub fn hash(&self) -> u64 {
        let bytes: Vec<u8> = self.cells.iter().map(|&ground| ground as u8).collect();
        xxhash_rust::xxh64::xxh64(&bytes, self.width.into())
    }
}
