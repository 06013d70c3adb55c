//! Which cells are open, a bit each, and whether a straight line stays on them.

use rayon::prelude::*;
use tabor_formats::map::Cell;

use crate::geometry::{GridPoint, GridRect, Run};

/// Bits that one unaligned load is sure to give.
const WINDOW: i32 = 56;
/// Of a place along a line.
const FRACTION_BITS: u32 = 32;
/// More than the rounding error of the longest line, and less than the least by which one can miss a corner.
const NUDGE: u64 = 1 << 15;

#[derive(Clone, PartialEq, Eq)]
struct Bits {
    bytes: Vec<u8>,
    stride: usize,
}

impl Bits {
    fn new(width: u32, height: u32) -> Self {
        let stride = width as usize / 8 + 9;
        Self { bytes: vec![0; stride * height as usize], stride }
    }

    /// The cells from (`x`, `y`) rightwards, from the lowest bit.
    #[inline]
    fn window(&self, x: i32, y: i32) -> u64 {
        let at = y as u32 as usize * self.stride + (x as u32 / 8) as usize;
        u64::from_le_bytes(self.bytes[at..at + 8].try_into().unwrap_or_default()) >> (x & 7)
    }

    fn set(&mut self, x: i32, y: i32, open: bool) {
        let byte = &mut self.bytes[y as usize * self.stride + x as usize / 8];
        *byte = *byte & !(1 << (x & 7)) | u8::from(open) << (x & 7);
    }

    /// Whether the cells from `first` to `last` of a row are all open.
    #[inline]
    fn all(&self, mut first: i32, last: i32, y: i32) -> bool {
        while last - first >= WINDOW {
            if (self.window(first, y).trailing_ones() as i32) < WINDOW {
                return false;
            }
            first += WINDOW;
        }
        !self.window(first, y) << (63 - (last - first)) == 0
    }

    /// For a line that is no steeper than 45 degrees, from left to right. It is checked a row at a
    /// time; where it passes exactly through a corner, all four cells there count.
    #[inline]
    fn line_is_clear(&self, (x0, y0): (i32, i32), (x1, y1): (i32, i32)) -> bool {
        let rows = (y1 - y0).unsigned_abs();
        if rows == 0 {
            return self.all(x0, x1, y0);
        }
        let down = (y1 - y0).signum();
        let slope = (((x1 - x0) as u64) << FRACTION_BITS) / u64::from(rows);
        let is_short = slope >> FRACTION_BITS < WINDOW as u64 - 2;
        // Where the line leaves each row.
        let mut leaves = ((x0 as u64) << FRACTION_BITS) + (1 << (FRACTION_BITS - 1)) + slope / 2;
        let mut first = x0;
        let mut y = y0;
        for _ in 0..rows {
            let last = ((leaves + NUDGE) >> FRACTION_BITS) as i32;
            let is_open = if is_short {
                self.window(first, y).trailing_ones() as i32 > last - first
            } else {
                self.all(first, last, y)
            };
            if !is_open {
                return false;
            }
            first = ((leaves - NUDGE) >> FRACTION_BITS) as i32;
            leaves += slope;
            y += down;
        }
        self.all(first, x1, y1)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Passable {
    pub bounds: GridRect,
    rows: Bits,
    /// The same, transposed, for steep lines.
    columns: Bits,
}

impl Passable {
    pub fn new(width: u32, height: u32, is_open: impl Fn(Cell) -> bool + Sync) -> Self {
        let mut rows = Bits::new(width, height);
        rows.bytes.par_chunks_mut(rows.stride).enumerate().for_each(|(y, row)| {
            for (byte, first) in row.iter_mut().zip((0..width).step_by(8)) {
                *byte = (0..8.min(width - first))
                    .map(|bit| u8::from(is_open(Cell::new(first + bit, y as u32))) << bit)
                    .sum();
            }
        });
        Self::with_rows(width, height, rows)
    }

    /// `runs` are the open cells, all on the grid.
    pub fn from_runs(width: u32, height: u32, runs: impl Iterator<Item = Run>) -> Self {
        let mut rows = Bits::new(width, height);
        for run in runs {
            for x in (run.start..run.end).step_by(WINDOW as usize) {
                let bits: u64 = ((1 << (run.end - x).min(WINDOW)) - 1) << (x & 7);
                let bytes = &mut rows.bytes[run.y as usize * rows.stride + x as usize / 8..][..8];
                let old = u64::from_le_bytes(bytes.try_into().unwrap_or_default());
                bytes.copy_from_slice(&(old | bits).to_le_bytes());
            }
        }
        Self::with_rows(width, height, rows)
    }

    fn with_rows(width: u32, height: u32, rows: Bits) -> Self {
        let mut columns = Bits::new(height, width);
        // Eight by eight cells at a time: a multiplication gathers one bit from each of eight bytes.
        columns.bytes.par_chunks_mut(8 * columns.stride).enumerate().for_each(|(x, eight)| {
            for (y, band) in rows.bytes.chunks(8 * rows.stride).enumerate() {
                let block = band.chunks(rows.stride).rev().fold(0, |block, row| block << 8 | u64::from(row[x]));
                for (bit, column) in eight.chunks_mut(columns.stride).enumerate() {
                    column[y] =
                        ((block >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
                }
            }
        });
        Self {
            bounds: GridRect { min: GridPoint::default(), max: GridPoint::new(width as i32 - 1, height as i32 - 1) },
            rows,
            columns,
        }
    }

    /// The cell as a point, if it is on the grid.
    #[inline]
    pub fn point(&self, cell: Cell) -> Option<GridPoint> {
        (cell.x <= self.bounds.max.x as u32 && cell.y <= self.bounds.max.y as u32)
            .then(|| GridPoint::new(cell.x as i32, cell.y as i32))
    }

    #[inline]
    pub fn is_open(&self, point: GridPoint) -> bool {
        self.bounds.contains(point) && self.rows.window(point.x, point.y) & 1 != 0
    }

    /// The cells from `first` rightwards, from the lowest bit. At least the lowest 56 count. `first` may be one cell off
    /// the grid.
    #[inline]
    pub fn open_from(&self, first: GridPoint) -> u64 {
        if first.y as u32 > self.bounds.max.y as u32 {
            return 0;
        }
        self.rows.window(first.x.max(0), first.y) << u32::from(first.x < 0)
    }

    pub fn set(&mut self, point: GridPoint, open: bool) {
        self.rows.set(point.x, point.y, open);
        self.columns.set(point.y, point.x, open);
    }

    /// `rect` must be on the grid.
    pub fn is_all_open(&self, rect: GridRect) -> bool {
        (rect.min.y..=rect.max.y).all(|y| self.rows.all(rect.min.x, rect.max.x, y))
    }

    /// Whether the line between the centres of two cells touches no blocked cell, not even at a corner.
    #[inline]
    pub fn is_clear(&self, a: GridPoint, b: GridPoint) -> bool {
        let (bits, a, b) = if (a.x - b.x).abs() >= (a.y - b.y).abs() {
            (&self.rows, (a.x, a.y), (b.x, b.y))
        } else {
            (&self.columns, (a.y, a.x), (b.y, b.x))
        };
        if a.0 <= b.0 { bits.line_is_clear(a, b) } else { bits.line_is_clear(b, a) }
    }

    /// Adds the open cells of `rect`, which must be on the grid, to `runs`.
    pub fn runs(&self, rect: GridRect, runs: &mut Vec<Run>) {
        let skip = |mut x: i32, y: i32, flip: u64| loop {
            let same = ((self.rows.window(x, y) ^ flip).trailing_zeros() as i32).min(WINDOW);
            x += same;
            if same < WINDOW || x > rect.max.x {
                return x.min(rect.max.x + 1);
            }
        };
        for y in rect.min.y..=rect.max.y {
            let mut start = skip(rect.min.x, y, 0);
            while start <= rect.max.x {
                let end = skip(start, y, u64::MAX);
                runs.push(Run { y, start, end });
                start = skip(end, y, 0);
            }
        }
    }

    pub fn open_cells(&self) -> u64 {
        self.rows.bytes.iter().map(|byte| u64::from(byte.count_ones())).sum()
    }
}
