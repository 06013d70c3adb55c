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

    /// The height at the centre of `cell`, in 256ths of a lattice value; 0 beyond the lattice.
    pub fn at(&self, cell: Cell) -> u16 {
        let column = cell.x / self.step;
        let row = cell.y / self.step;
        let span = 2 * self.step;
        let first = row as usize * self.columns as usize + column as usize;
        let corners = self.values.get(first..first + self.columns as usize + 2).filter(|_| column + 1 < self.columns);
        let Some(&[top_left, top_right, .., bottom_left, bottom_right]) = corners else { return 0 };
        let blend = |a: u32, b: u32, at: u32| a * (span - (at % self.step * 2 + 1)) + b * (at % self.step * 2 + 1);
        let top = blend(top_left.into(), top_right.into(), cell.x);
        let bottom = blend(bottom_left.into(), bottom_right.into(), cell.x);
        (blend(top, bottom, cell.y) * 256 / (span * span)) as u16
    }
}
