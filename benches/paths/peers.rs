//! The pathfinding crates that a game would otherwise use.

use hierarchical_pathfinding::neighbors::Neighborhood;
use hierarchical_pathfinding::{PathCache, PathCacheConfig};
use tabor_formats::map::{Cell, Grid, Medium};

const HPA_CHUNK: usize = 32;

pub fn is_open(grid: &Grid, cell: Cell) -> bool {
    grid.ground(cell).carries(Medium::Land)
}

/// Plain A* from `pathfinding`, with Tabor's movement rules.
pub fn a_star(grid: &Grid, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    let successors = |cell: &Cell| {
        let Cell { x, y } = *cell;
        let at = move |dx: i32, dy: i32| Cell::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        let moves = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
        let legal =
            moves.filter(move |&(dx, dy)| [at(dx, dy), at(dx, 0), at(0, dy)].iter().all(|&cell| is_open(grid, cell)));
        legal.map(move |(dx, dy)| (at(dx, dy), if dx * dy == 0 { 70 } else { 99 }))
    };
    let octile = |cell: &Cell| {
        let (dx, dy) = (cell.x.abs_diff(to.x), cell.y.abs_diff(to.y));
        70 * dx.max(dy) + 29 * dx.min(dy)
    };
    pathfinding::prelude::astar(&from, successors, octile, |cell| *cell == to).map(|(path, _)| path)
}

pub struct Hpa<N: Neighborhood>(PathCache<N>);

fn point(cell: Cell) -> (usize, usize) {
    (cell.x as usize, cell.y as usize)
}

fn cost(grid: &Grid) -> impl Fn((usize, usize)) -> isize + Sync {
    |(x, y)| if is_open(grid, Cell::new(x as u32, y as u32)) { 1 } else { -1 }
}

impl<N: Neighborhood + Sync> Hpa<N> {
    pub fn new(grid: &Grid, moves: fn(usize, usize) -> N) -> Self {
        let size = (grid.width() as usize, grid.height() as usize);
        Self(PathCache::new(size, cost(grid), moves(size.0, size.1), PathCacheConfig::with_chunk_size(HPA_CHUNK)))
    }

    pub fn path(&self, grid: &Grid, from: Cell, to: Cell) -> Option<Vec<(usize, usize)>> {
        self.0.find_path(point(from), point(to), cost(grid)).map(|path| path.resolve(cost(grid)))
    }

    pub fn update(&mut self, grid: &Grid, cells: &[Cell]) {
        self.0.tiles_changed(&cells.iter().copied().map(point).collect::<Vec<_>>(), cost(grid));
    }
}
