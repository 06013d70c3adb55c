//! The relief: heights on a lattice coarser than the cells, which keeps the source small.

use super::cell::Cell;

/// Heights in sixteenths of a cell, at every [`Self::step`]th cell corner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heights {
    step: u32,
    columns: u32,
    values: Vec<u8>,
}

impl Heights {
    pub(super) const DEFAULT_STEP: u32 = 4;
    pub(super) const MAX_STEP: u32 = 64;

    pub(super) fn flat(width: u32, height: u32, step: u32) -> Self {
        let columns = width.div_ceil(step) + 1;
        let rows = height.div_ceil(step) + 1;
        Self { step, columns, values: vec![0; columns as usize * rows as usize] }
    }

    /// Cells from one lattice point to the next.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// Lattice points in a row.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// The lattice, row by row.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    pub(super) fn values_mut(&mut self) -> &mut [u8] {
        &mut self.values
    }

    /// The lattice points round `cell`: top left, top right, bottom left and bottom right.
    #[inline]
    fn corners(&self, cell: Cell) -> Option<[u32; 4]> {
        let column = cell.x / self.step;
        let first = (cell.y / self.step) as usize * self.columns as usize + column as usize;
        let corners = self.values.get(first..first + self.columns as usize + 2).filter(|_| column + 1 < self.columns);
        let &[top_left, top_right, .., bottom_left, bottom_right] = corners? else { return None };
        Some([top_left, top_right, bottom_left, bottom_right].map(u32::from))
    }

    /// Between two lattice values, at the centre of the column or row `at`. It is `2 * step` times too large.
    #[inline]
    fn blend(&self, a: u32, b: u32, at: u32) -> u32 {
        let share = at % self.step * 2 + 1;
        a * (2 * self.step - share) + b * share
    }

    /// The height at the centre of `cell`, in 256ths of a lattice value; 0 beyond the lattice.
    pub fn at(&self, cell: Cell) -> u16 {
        let Some([top_left, top_right, bottom_left, bottom_right]) = self.corners(cell) else { return 0 };
        let top = self.blend(top_left, top_right, cell.x);
        let bottom = self.blend(bottom_left, bottom_right, cell.x);
        (self.blend(top, bottom, cell.y) * 256 / (4 * self.step * self.step)) as u16
    }

    /// How much the ground rises in one cell, straight uphill from the centre of `cell`. It is in sixteenths of a
    /// cell, rounded up.
    pub fn slope(&self, cell: Cell) -> u32 {
        let Some([top_left, top_right, bottom_left, bottom_right]) = self.corners(cell) else { return 0 };
        let across = self.blend(top_left, bottom_left, cell.y).abs_diff(self.blend(top_right, bottom_right, cell.y));
        let down = self.blend(top_left, top_right, cell.x).abs_diff(self.blend(bottom_left, bottom_right, cell.x));
        let square = across * across + down * down;
        let root = square.isqrt();
        (root + u32::from(root * root < square)).div_ceil(2 * self.step * self.step)
    }
}
