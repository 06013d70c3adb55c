//! Places on a map.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;

/// The longest side of a map, in cells.
pub const MAX_SIDE: u32 = 8192;

/// A cell of a map, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u32, u32)", into = "(u32, u32)")]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// Every cell of the rectangle that has this cell and `corner` at opposite corners, row by row.
    pub fn rectangle_to(self, corner: Self) -> impl Iterator<Item = Self> + Clone {
        let columns = self.x.min(corner.x)..=self.x.max(corner.x);
        (self.y.min(corner.y)..=self.y.max(corner.y)).flat_map(move |y| columns.clone().map(move |x| Self { x, y }))
    }

    /// The cells of a line one cell thick from here to `end`. They are the same from either end.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> + Clone {
        let steps = u64::from(self.x.abs_diff(end.x).max(self.y.abs_diff(end.y)));
        let between = move |from: u32, to: u32, step: u64| {
            ((u64::from(from) * (steps - step) + u64::from(to) * step + steps / 2).checked_div(steps))
                .map_or(from, |at| at as u32)
        };
        (0..=steps).map(move |step| Self { x: between(self.x, end.x, step), y: between(self.y, end.y, step) })
    }
}

impl From<(u32, u32)> for Cell {
    fn from((x, y): (u32, u32)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (u32, u32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A map's size is 0 or past [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a map must be 1 to {MAX_SIDE} cells a side, not {width}x{height}")]
pub struct BadSize {
    width: u32,
    height: u32,
}

impl BadSize {
    #[doc(hidden)]
    pub fn check(width: u32, height: u32) -> Result<(), Self> {
        if [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            Ok(())
        } else {
            Err(Self { width, height })
        }
    }
}

impl From<BadSize> for Diagnostic {
    fn from(error: BadSize) -> Self {
        Self::new(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_the_same_cells_from_either_end() {
        let a = Cell::new(5, 0);
        let b = Cell::new(1, 2);
        let forwards: Vec<(u32, u32)> = a.line_to(b).map(Into::into).collect();
        assert_eq!(forwards, [(5, 0), (4, 1), (3, 1), (2, 2), (1, 2)]);
        assert!(b.line_to(a).map(<(u32, u32)>::from).eq(forwards.into_iter().rev()));
        assert!(a.line_to(a).eq([a]));
    }
}
