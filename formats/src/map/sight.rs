//! A map reduced to what stands in the way of the eye.

use super::cell::Cell;
use crate::map::BadSize;

const OPAQUE: u16 = 1 << 15;

/// The height of every cell, and whether it blocks sight, with walls and objects in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    width: u32,
    height: u32,
    cells: Vec<u16>,
}

impl Sight {
    /// Flat ground with nothing in the way, for a game to fill in from its own data with [`Self::set`].
    pub fn new(width: u32, height: u32) -> Result<Self, BadSize> {
        BadSize::check(width, height)?;
        Ok(Self::flat(width, height))
    }

    pub(super) fn flat(width: u32, height: u32) -> Self {
        Self { width, height, cells: vec![0; width as usize * height as usize] }
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        (cell.x < self.width && cell.y < self.height).then(|| cell.y as usize * self.width as usize + cell.x as usize)
    }

    /// The ground's height at `cell` in 256ths of a cell, and whether the cell blocks sight, as all do off the map.
    #[inline]
    pub fn at(&self, cell: Cell) -> (u16, bool) {
        let value = self.index(cell).map_or(OPAQUE, |index| self.cells[index]);
        (value & !OPAQUE, value & OPAQUE != 0)
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_opaque(&self, cell: Cell) -> bool {
        let (_, blocks_sight) = self.at(cell);
        blocks_sight
    }

    /// Changes a cell, if it is on the map. `height` is as [`Heights::at`](super::Heights::at) gives it.
    /// Returns whether that made a difference.
    pub fn set(&mut self, cell: Cell, height: u16, blocks_sight: bool) -> bool {
        let value = height >> 4 | if blocks_sight { OPAQUE } else { 0 };
        self.index(cell).is_some_and(|index| std::mem::replace(&mut self.cells[index], value) != value)
    }

    /// What a `.nav` file knows it by.
    pub fn hash(&self) -> u64 {
        let bytes: Vec<u8> = self.cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
        xxhash_rust::xxh64::xxh64(&bytes, self.width.into())
    }
}
