//! A map reduced to who can be where.

use super::cell::Cell;
use super::things::Ground;

/// The ground of every cell, with walls and objects in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) cells: Vec<Ground>,
}

impl Grid {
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
