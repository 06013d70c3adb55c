//! The slow and obvious twins of the zones' answers, and grids to try them on.

#![allow(dead_code)]

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use tabor_zonegen::{Cell, Spacing, Zones};

#[derive(Clone, Debug)]
pub struct Plain {
    pub width: u32,
    pub height: u32,
    pub open: Vec<bool>,
}

impl Plain {
    pub fn open(width: u32, height: u32) -> Self {
        Self { width, height, open: vec![true; (width * height) as usize] }
    }

    /// Scattered cells, boxes, slanted walls or a winding corridor, by the seed.
    pub fn random(width: u32, height: u32, rng: &mut Rng) -> Self {
        let mut plain = Self::open(width, height);
        let style = rng.u8(..4);
        let density = rng.u32(..45);
        match style {
            0 => {
                for open in plain.open.iter_mut() {
                    *open = rng.u32(..100) >= density;
                }
            }
            3 => {
                for y in (0..height).skip(1).step_by(2) {
                    for x in 0..width {
                        plain.set(Cell::new(x, y), x == y / 2 % 2 * (width - 1));
                    }
                }
            }
            _ => {
                for _ in 0..density * width * height / 4000 {
                    for cell in plain.shape(style == 1, rng) {
                        plain.set(cell, false);
                    }
                }
            }
        }
        plain
    }

    pub fn any_cell(&self, rng: &mut Rng) -> Cell {
        Cell::new(rng.u32(..self.width), rng.u32(..self.height))
    }

    /// A box or a line.
    pub fn shape(&self, is_box: bool, rng: &mut Rng) -> Vec<Cell> {
        let from = self.any_cell(rng);
        let reach = if is_box { 7 } else { 30 };
        let mut near = |at: u32, len: u32| at.saturating_add_signed(rng.i32(-reach..=reach)).min(len - 1);
        let to = Cell::new(near(from.x, self.width), near(from.y, self.height));
        if is_box { from.rectangle_to(to).collect() } else { from.line_to(to).collect() }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::new(0, 0).rectangle_to(Cell::new(self.width - 1, self.height - 1))
    }

    pub fn index(&self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height && self.open[self.index(cell)]
    }

    pub fn set(&mut self, cell: Cell, open: bool) {
        let index = self.index(cell);
        self.open[index] = open;
    }

    pub fn zones(&self, spacing: Spacing) -> Zones {
        Zones::build(self.width, self.height, spacing, |cell| self.is_open(cell)).unwrap()
    }

    /// Dijkstra: the length in cells to each cell, over those that `allowed` accepts.
    pub fn distances(&self, from: Cell, allowed: impl Fn(Cell) -> bool) -> Vec<Option<f64>> {
        let mut distances = vec![None; self.open.len()];
        let mut queue = BinaryHeap::from([Reverse((0u64, from.x, from.y))]);
        while let Some(Reverse((cost, x, y))) = queue.pop() {
            let at = |dx: i32, dy: i32| Cell::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            let can = |cell: Cell| self.is_open(cell) && allowed(cell);
            if can(at(0, 0)) && distances[self.index(at(0, 0))].is_none() {
                distances[self.index(at(0, 0))] = Some(cost as f64 / 1e5);
                for (dx, dy) in
                    (0..9).map(|i| (i % 3 - 1, i / 3 - 1)).filter(|&(dx, dy)| can(at(dx, 0)) && can(at(0, dy)))
                {
                    queue.push(Reverse((
                        cost + if dx * dy == 0 { 100_000 } else { 141_421 },
                        at(dx, dy).x,
                        at(dx, dy).y,
                    )));
                }
            }
        }
        distances
    }

    /// A cell is touched unless all four of its corners are strictly on one side of the line.
    pub fn is_clear(&self, a: Cell, b: Cell) -> bool {
        let (dx, dy) = (i64::from(b.x) - i64::from(a.x), i64::from(b.y) - i64::from(a.y));
        let side = |cell: Cell| (i64::from(cell.x) - i64::from(a.x)) * dy - (i64::from(cell.y) - i64::from(a.y)) * dx;
        a.rectangle_to(b).all(|cell| self.is_open(cell) || 2 * side(cell).abs() > dx.abs() + dy.abs())
    }

    /// Checks a path's ends and lines, and returns its octile length.
    pub fn walk(&self, path: &[Cell], from: Cell, to: Cell) -> f64 {
        assert_eq!((path.first(), path.last()), (Some(&from), Some(&to)));
        let line = |pair: &[Cell]| {
            assert!(self.is_clear(pair[0], pair[1]), "{} to {} is not clear", pair[0], pair[1]);
            let (dx, dy) = (f64::from(pair[0].x.abs_diff(pair[1].x)), f64::from(pair[0].y.abs_diff(pair[1].y)));
            dx.max(dy) + 0.41421 * dx.min(dy)
        };
        path.windows(2).map(line).sum()
    }
}
