//! Which cells are open, a bit each, and whether a straight line stays on them.

use rayon::prelude::*;
use tabor_formats::map::Cell;

use crate::geometry::{GridPoint, GridRect, Run};

/// Bits that one unaligned load is sure to give.
const WINDOW: i32 = 56;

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
        let dx = x1 - x0;
        let dy = (y1 - y0).abs();
        let down = (y1 - y0).signum();
        let mut first = x0;
        let mut y = y0;
        if dy > 0 {
            // The line leaves the row at `last + excess / (2 dy) - 1/2`.
            let mut last = x0 + (dx + dy) / (2 * dy);
            let mut excess = (dx + dy) % (2 * dy);
            let step = dx / dy;
            let more = 2 * (dx % dy);
            while y != y1 {
                if !self.all(first, last, y) {
                    return false;
                }
                first = last - i32::from(excess == 0);
                let carry = i32::from(excess + more >= 2 * dy);
                last = last + step + carry;
                excess = excess + more - carry * 2 * dy;
                y += down;
            }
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
        let mut columns = Bits::new(height, width);
        rows.bytes.par_chunks_mut(rows.stride).enumerate().for_each(|(y, row)| {
            for (byte, first) in row.iter_mut().zip((0..width).step_by(8)) {
                *byte = (0..8.min(width - first))
                    .map(|bit| u8::from(is_open(Cell::new(first + bit, y as u32))) << bit)
                    .sum();
            }
        });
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
    pub fn point(&self, cell: Cell) -> Option<GridPoint> {
        (cell.x <= self.bounds.max.x as u32 && cell.y <= self.bounds.max.y as u32)
            .then(|| GridPoint::new(cell.x as i32, cell.y as i32))
    }

    #[inline]
    pub fn is_open(&self, point: GridPoint) -> bool {
        self.bounds.contains(point) && self.rows.window(point.x, point.y) & 1 != 0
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
