//! Grids with roads and marshes, and A* with their costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use tabor_formats::map::{Cell, Cost, Grid, Medium, Speed};

const ROAD: u16 = 150;
const MARSH: u16 = 40;
const STRAIGHT: u32 = 70;
const DIAGONAL: u32 = 99;

fn cost_of(speed: u16) -> Cost {
    Speed::new(speed).expect("it is in range").into()
}

/// Lays round marshes over about a fifth of the grid, and then a dozen roads from one to three cells wide.
pub fn add_roads_and_marshes(grid: &mut Grid) {
    let mut rng = Rng::with_seed(1);
    let (width, height) = (grid.width(), grid.height());
    let mut paint = |middle: Cell, radius: u32, speed: u16| {
        let first = Cell::new(middle.x.saturating_sub(radius), middle.y.saturating_sub(radius));
        for cell in first.rectangle_to(Cell::new(middle.x + radius, middle.y + radius)) {
            if cell.x.abs_diff(middle.x).pow(2) + cell.y.abs_diff(middle.y).pow(2) <= radius * radius {
                grid.set_cost(cell, cost_of(speed));
            }
        }
    };
    for _ in 0..60 {
        paint(Cell::new(rng.u32(..width), rng.u32(..height)), rng.u32(width / 100..width / 18), MARSH);
    }
    for road in 0..12 {
        let [from, to] = [(); 2].map(|()| Cell::new(rng.u32(..width), rng.u32(..height)));
        for cell in from.line_to(to) {
            paint(cell, road % 2, ROAD);
        }
    }
}

/// Exact, with flat arrays and a binary heap. A step costs its length times the mean of its two cells' costs.
pub struct CostAStar {
    /// In per cent, with a border. 0 is blocked.
    costs: Vec<u32>,
    stride: usize,
    cheapest: u32,
    /// The search that each cell was last reached in, and for how much.
    visits: Vec<(u32, u32)>,
    search: u32,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

impl CostAStar {
    pub fn new(grid: &Grid) -> Self {
        let cost = |Cell { x, y }: Cell| {
            let cell = Cell::new(x.wrapping_sub(1), y.wrapping_sub(1));
            u32::from(grid.cost(cell).percent()) * u32::from(grid.ground(cell).carries(Medium::Land))
        };
        let costs: Vec<u32> =
            Cell::default().rectangle_to(Cell::new(grid.width() + 1, grid.height() + 1)).map(cost).collect();
        let cheapest = costs.iter().copied().filter(|&cost| cost > 0).min().unwrap_or(0);
        let visits = vec![(0, 0); costs.len()];
        Self { costs, stride: grid.width() as usize + 2, cheapest, visits, search: 0, queue: BinaryHeap::new() }
    }

    /// The least travel time, in cells of plain ground.
    pub fn travel_time(&mut self, from: Cell, to: Cell) -> Option<f64> {
        let stride = self.stride;
        let [start, goal] = [from, to].map(|cell| (cell.y as usize + 1) * stride + cell.x as usize + 1);
        let cheapest = self.cheapest;
        let estimate = |x: u32, y: u32| {
            let (dx, dy) = (x.abs_diff(to.x + 1), y.abs_diff(to.y + 1));
            (STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)) * 2 * cheapest
        };
        self.search += 1;
        self.queue.clear();
        self.visits[start] = (self.search, 0);
        self.queue.push(Reverse((estimate(from.x + 1, from.y + 1), start as u32)));
        while let Some(Reverse((total, index))) = self.queue.pop() {
            let (x, y) = (index % stride as u32, index / stride as u32);
            let index = index as usize;
            let spent = self.visits[index].1;
            if index == goal {
                return Some(f64::from(spent) / f64::from(200 * STRAIGHT));
            }
            if total > spent + estimate(x, y) {
                continue;
            }
            for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
                let at = |dx: i32, dy: i32| index.wrapping_add_signed(dy as isize * stride as isize + dx as isize);
                let next = at(dx, dy);
                if [next, at(dx, 0), at(0, dy)].iter().any(|&cell| self.costs[cell] == 0) {
                    continue;
                }
                let cost =
                    spent + if dx * dy == 0 { STRAIGHT } else { DIAGONAL } * (self.costs[index] + self.costs[next]);
                if self.visits[next].0 != self.search || cost < self.visits[next].1 {
                    self.visits[next] = (self.search, cost);
                    let total = cost + estimate(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                    self.queue.push(Reverse((total, next as u32)));
                }
            }
        }
        None
    }
}

/// A path's travel time in cells of plain ground, by sampling each line. Lines are measured in straight and diagonal steps.
pub fn sampled_travel_time(grid: &Grid, path: &[Cell]) -> f64 {
    let line = |&[from, to]: &[Cell; 2]| {
        let (dx, dy) = (f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y));
        let samples = 16 * dx.abs().max(dy.abs()) as u32;
        let cost_at = |sample: u32| {
            let share = (f64::from(sample) + 0.5) / f64::from(samples);
            let along = |start: u32, by: f64| (f64::from(start) + 0.5 + by * share) as u32;
            f64::from(grid.cost(Cell::new(along(from.x, dx), along(from.y, dy))).percent()) / 100.0
        };
        let length = dx.abs().max(dy.abs()) + (std::f64::consts::SQRT_2 - 1.0) * dx.abs().min(dy.abs());
        length * (0..samples).map(cost_at).sum::<f64>() / f64::from(samples.max(1))
    };
    path.array_windows().map(line).sum()
}
