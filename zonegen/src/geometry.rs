//! Cells as signed points, so that neighbours and differences need no care.

use tabor_formats::map::Cell;
use tabor_formats::nav::Distance;

pub const STRAIGHT: u32 = Distance::STRAIGHT.0;
pub const DIAGONAL: u32 = Distance::DIAGONAL.0;

/// Ordered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GridPoint {
    pub y: i32,
    pub x: i32,
}

pub const SIDES: [(i32, i32); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
// Places in `SIDES`.
pub const UP: usize = 0;
pub const LEFT: usize = 1;
pub const RIGHT: usize = 2;
pub const DOWN: usize = 3;

/// The place in [`SIDES`] of the step back.
pub fn opposite(side: usize) -> usize {
    DOWN - side
}

impl GridPoint {
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn offset(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The length of the shortest way in straight and diagonal steps, were nothing in the way.
    #[inline]
    pub fn octile(self, other: Self) -> u32 {
        let (dx, dy) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y));
        STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
    }

    #[inline]
    pub fn steps(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    #[inline]
    pub fn squared_distance(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// The cell nearest to the place `step` steps along the line to `end`.
    #[inline]
    pub fn towards(self, end: Self, step: i32) -> Self {
        let steps = self.steps(end).max(1);
        let along = |from: i32, to: i32| (from * (steps - step) + to * step + steps / 2) / steps;
        Self::new(along(self.x, end.x), along(self.y, end.y))
    }
}

impl From<GridPoint> for Cell {
    fn from(point: GridPoint) -> Self {
        Self::new(point.x as u32, point.y as u32)
    }
}

pub fn length(points: &[GridPoint]) -> u32 {
    points.windows(2).map(|pair| pair[0].octile(pair[1])).sum()
}

/// Both corners are inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridRect {
    pub min: GridPoint,
    pub max: GridPoint,
}

impl GridRect {
    /// Holds nothing, and changes nothing in a union.
    pub const EMPTY: Self =
        Self { min: GridPoint { x: 1 << 20, y: 1 << 20 }, max: GridPoint { x: -(1 << 20), y: -(1 << 20) } };

    pub fn at(point: GridPoint) -> Self {
        Self { min: point, max: point }
    }

    pub fn around(points: impl IntoIterator<Item = GridPoint>) -> Self {
        points.into_iter().map(Self::at).fold(Self::EMPTY, Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        let min = GridPoint::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        Self { min, max: GridPoint::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)) }
    }

    pub fn intersection(self, other: Self) -> Self {
        let min = GridPoint::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        Self { min, max: GridPoint::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)) }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min.offset((-margin, -margin)), max: self.max.offset((margin, margin)) }
    }

    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x || self.min.y > self.max.y
    }

    #[inline]
    pub fn contains(self, point: GridPoint) -> bool {
        self.nearest(point) == point
    }

    #[inline]
    pub fn nearest(self, point: GridPoint) -> GridPoint {
        GridPoint::new(point.x.min(self.max.x).max(self.min.x), point.y.min(self.max.y).max(self.min.y))
    }

    pub fn width(self) -> i32 {
        self.max.x - self.min.x + 1
    }

    pub fn height(self) -> i32 {
        self.max.y - self.min.y + 1
    }

    pub fn points(self) -> impl Iterator<Item = GridPoint> + Clone {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| GridPoint::new(x, y)))
    }
}

/// Cells side by side in a row; `end` is the first beyond them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub y: i32,
    pub start: i32,
    pub end: i32,
}

impl Run {
    pub fn rect(self) -> GridRect {
        GridRect { min: GridPoint::new(self.start, self.y), max: GridPoint::new(self.end - 1, self.y) }
    }
}

/// The size and the middle of a set of runs.
pub struct ZoneShape {
    pub area: i32,
    pub bounds: GridRect,
    pub centroid: GridPoint,
}

impl ZoneShape {
    pub fn of(runs: &[Run]) -> Self {
        let mut area = 0;
        let mut x = 0;
        let mut y = 0;
        let mut bounds = GridRect::EMPTY;
        for run in runs {
            let len = i64::from(run.end - run.start);
            area += len;
            x += len * i64::from(run.start + run.end);
            y += len * i64::from(2 * run.y + 1);
            bounds = bounds.union(run.rect());
        }
        let mean = |twice: i64| (twice / (2 * area).max(1)) as i32;
        Self { area: area as i32, bounds, centroid: GridPoint::new(mean(x), mean(y)) }
    }
}

/// The cell of `runs` nearest to `target`; of equals, the first row by row.
pub fn nearest_in(runs: impl Iterator<Item = Run>, target: GridPoint) -> Option<GridPoint> {
    runs.map(|run| run.rect().nearest(target)).min_by_key(|point| (point.squared_distance(target), *point))
}
