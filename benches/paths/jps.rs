//! Jump Point Search that scans a word of cells at a time, after Harabor and Grastien (2014). It needs no preprocessing,
//! so an edit costs it two bits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tabor_formats::map::Cell;

const STRAIGHT: u32 = 408;
const DIAGONAL: u32 = 577;
/// Cells that one unaligned load is sure to give.
const WINDOW: i32 = 56;
/// Blocked cells on each side of a row, so that no scan leaves it.
const MARGIN: i32 = 64;

type Point = (i32, i32);

/// A bit for each cell, set if it is open.
struct Bits {
    bytes: Vec<u8>,
    stride: usize,
}

impl Bits {
    fn new(width: u32, height: u32) -> Self {
        let stride = (width as usize + 2 * MARGIN as usize).div_ceil(8);
        Self { bytes: vec![0; stride * (height as usize + 2)], stride }
    }

    #[inline]
    fn byte_of(&self, x: i32, y: i32) -> usize {
        (y + 1) as usize * self.stride + (x + MARGIN) as usize / 8
    }

    fn set(&mut self, x: i32, y: i32, is_open: bool) {
        let place = self.byte_of(x, y);
        self.bytes[place] = self.bytes[place] & !(1 << (x & 7)) | u8::from(is_open) << (x & 7);
    }

    #[inline]
    fn is_open(&self, x: i32, y: i32) -> bool {
        self.bytes[self.byte_of(x, y)] >> (x & 7) & 1 != 0
    }

    /// The row `y` and the two beside it, each from the byte at `first` on.
    #[inline]
    fn rows(&self, first: usize) -> [u64; 3] {
        let bytes = &self.bytes[first - self.stride..][..2 * self.stride + 8];
        [0, self.stride, 2 * self.stride]
            .map(|at| u64::from_le_bytes(bytes[at..at + 8].try_into().expect("eight bytes")))
    }

    /// Scans along a row from `start`. Gives the cells up to the first that is blocked or has a forced neighbour, and
    /// whether that one is open.
    #[inline]
    fn scan(&self, start: i32, y: i32, step: i32) -> (i32, bool) {
        let mut x = start;
        loop {
            let (cells, is_open) = if step > 0 {
                let [above, row, below] = self.rows(self.byte_of(x, y)).map(|word| word >> (x & 7));
                let stops = (above & !(above << 1) | below & !(below << 1) | !row) & !1;
                (stops.trailing_zeros(), row.wrapping_shr(stops.trailing_zeros()) & 1 != 0)
            } else {
                let [above, row, below] = self.rows(self.byte_of(x, y) - 7).map(|word| word << (7 - (x & 7)));
                let stops = (above & !(above >> 1) | below & !(below >> 1) | !row) & u64::MAX >> 1;
                (stops.leading_zeros(), row.wrapping_shl(stops.leading_zeros()) >> 63 != 0)
            };
            if cells as i32 <= WINDOW {
                return ((x - start).abs() + cells as i32, is_open);
            }
            x += step * WINDOW;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that it belongs to.
    search: u32,
    cost: u32,
    parent: (i16, i16),
    heading: (i8, i8),
    is_closed: bool,
}

pub struct BlockJps {
    rows: Bits,
    columns: Bits,
    width: usize,
    visits: Vec<Visit>,
    search: u32,
    goal: Point,
    /// From the top: the estimate, and the cell.
    queue: BinaryHeap<Reverse<u64>>,
}

fn octile(a: Point, b: Point) -> u32 {
    let (dx, dy) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
}

impl BlockJps {
    pub fn new(width: u32, height: u32, is_open: impl Fn(Cell) -> bool) -> Self {
        let mut jps = Self {
            rows: Bits::new(width, height),
            columns: Bits::new(height, width),
            width: width as usize,
            visits: vec![Visit::default(); width as usize * height as usize],
            search: 0,
            goal: (0, 0),
            queue: BinaryHeap::new(),
        };
        for cell in Cell::default().rectangle_to(Cell::new(width - 1, height - 1)) {
            jps.set(cell, is_open(cell));
        }
        jps
    }

    pub fn set(&mut self, cell: Cell, is_open: bool) {
        self.rows.set(cell.x as i32, cell.y as i32, is_open);
        self.columns.set(cell.y as i32, cell.x as i32, is_open);
    }

    #[inline]
    fn visit(&mut self, (x, y): Point) -> &mut Visit {
        &mut self.visits[y as usize * self.width + x as usize]
    }

    #[inline]
    fn offer(&mut self, point: Point, parent: Point, spent: u32, (dx, dy): Point) {
        let cost = spent + octile(parent, point);
        let search = self.search;
        let visit = self.visit(point);
        if visit.search != search || cost < visit.cost {
            let parent = (parent.0 as i16, parent.1 as i16);
            *visit = Visit { search, cost, parent, heading: (dx as i8, dy as i8), is_closed: false };
            let estimate = cost + octile(point, self.goal);
            self.queue.push(Reverse(u64::from(estimate) << 32 | (point.1 << 16 | point.0) as u64));
        }
    }

    /// Offers the goal or the next jump point, straight on from `at`, as a successor of `parent`.
    #[inline(always)]
    fn jump_straight(&mut self, at: Point, (dx, dy): Point, parent: Point, spent: u32) {
        let ((cells, is_open), to_goal, is_in_line) = if dy == 0 {
            (self.rows.scan(at.0, at.1, dx), (self.goal.0 - at.0) * dx, self.goal.1 == at.1)
        } else {
            (self.columns.scan(at.1, at.0, dy), (self.goal.1 - at.1) * dy, self.goal.0 == at.0)
        };
        if is_in_line && (0..cells).contains(&to_goal) {
            self.offer(self.goal, parent, spent, (dx, dy));
        } else if is_open {
            self.offer((at.0 + dx * cells, at.1 + dy * cells), parent, spent, (dx, dy));
        }
    }

    /// The turning points on the diagonal are not queued: what they lead to is offered at once.
    #[inline(always)]
    fn jump_diagonally(&mut self, parent: Point, (dx, dy): Point, spent: u32) {
        let (mut x, mut y) = parent;
        while self.rows.is_open(x + dx, y) & self.rows.is_open(x, y + dy) & self.rows.is_open(x + dx, y + dy) {
            x += dx;
            y += dy;
            self.jump_straight((x, y), (dx, 0), parent, spent);
            self.jump_straight((x, y), (0, dy), parent, spent);
        }
    }

    #[inline(always)]
    fn expand(&mut self, at: Point, (dx, dy): Point, spent: u32) {
        self.jump_straight(at, (dx, dy), at, spent);
        for side in [(dy, dx), (-dy, -dx)] {
            let beside = (at.0 + side.0, at.1 + side.1);
            if self.rows.is_open(beside.0, beside.1) && !self.rows.is_open(beside.0 - dx, beside.1 - dy) {
                self.jump_straight(at, side, at, spent);
                self.jump_diagonally(at, (dx + side.0, dy + side.1), spent);
            }
        }
    }

    /// The jump points. From one to the next, the diagonal steps come first.
    pub fn path(&mut self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let start = (from.x as i32, from.y as i32);
        self.goal = (to.x as i32, to.y as i32);
        self.search += 1;
        self.queue.clear();
        self.offer(start, start, 0, (0, 0));
        while let Some(Reverse(key)) = self.queue.pop() {
            let at = (key as i32 & 0xffff, key as i32 >> 16);
            if at == self.goal {
                return Some(self.trace(start));
            }
            let visit = self.visit(at);
            if std::mem::replace(&mut visit.is_closed, true) {
                continue;
            }
            let Visit { cost, heading, .. } = *visit;
            match heading {
                (1, 0) => self.expand(at, (1, 0), cost),
                (-1, 0) => self.expand(at, (-1, 0), cost),
                (0, 1) => self.expand(at, (0, 1), cost),
                (0, -1) => self.expand(at, (0, -1), cost),
                _ => {
                    for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                        self.jump_straight(at, (dx, dy), at, cost);
                        self.jump_diagonally(at, (dx - dy, dx + dy), cost);
                    }
                }
            }
        }
        None
    }

    fn trace(&mut self, start: Point) -> Vec<Cell> {
        let mut points = vec![self.goal];
        while let Some(&last) = points.last().filter(|&&last| last != start) {
            let (x, y) = self.visit(last).parent;
            points.push((x.into(), y.into()));
        }
        points.iter().rev().map(|&(x, y)| Cell::new(x as u32, y as u32)).collect()
    }
}
