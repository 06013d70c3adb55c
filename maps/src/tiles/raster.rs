//! The cells that a shape covers.

use kurbo::{Point, Vec2};
use tabor_formats::map::{Cell, MAX_SIDE};

/// Shapes are cut off this far outside the largest map.
const MARGIN: i32 = MAX_SIDE as i32;
/// A shape that is narrower than this many cells could slip between their centres, unless it is also short.
const THIN: f64 = 0.45;
const SHORT_PERIMETER: f64 = 4.5;

/// Cells side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub y: i32,
    pub first: i32,
    pub last: i32,
}

fn limited(cells: f64) -> i32 {
    (cells as i32).clamp(-MARGIN, 2 * MARGIN)
}

fn edges(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The cells whose centres lie in the polygon.
fn fill(polygon: &[Point]) -> Vec<Run> {
    let first_centre_from = |edge: f64| limited((edge - 0.5).ceil());
    let mut crossings: Vec<(i32, i32)> = Vec::new();
    for (a, b) in edges(polygon) {
        for y in first_centre_from(a.y.min(b.y))..first_centre_from(a.y.max(b.y)) {
            crossings.push((y, first_centre_from(a.x + (b.x - a.x) * (f64::from(y) + 0.5 - a.y) / (b.y - a.y))));
        }
    }
    crossings.sort_unstable();
    let runs = crossings.as_chunks().0.iter().map(|&[(y, first), (_, end)]| Run { y, first, last: end - 1 });
    runs.filter(|run| run.first <= run.last).collect()
}

/// The cells that a wall between the two points would take.
fn line((from, to): (Point, Point)) -> impl Iterator<Item = Run> {
    let shifted = |at: f64| (limited(at.floor()) + MARGIN) as u32;
    let [from, to] = [from, to].map(|point| Cell::new(shifted(point.x), shifted(point.y)));
    from.line_to(to).map(|cell| Run {
        y: cell.y as i32 - MARGIN,
        first: cell.x as i32 - MARGIN,
        last: cell.x as i32 - MARGIN,
    })
}

/// `points` are in cells. A thin fence or a small post covers no cell's centre, and must block all the same.
pub fn covered_cells(points: impl IntoIterator<Item = Point>, is_line: bool) -> Vec<Run> {
    // Rounding keeps an edge that lies on a cell's centre on one side of it.
    let rounded = |point: Point| ((point.to_vec2() * 1024.0).round() / 1024.0).to_point();
    let points: Vec<Point> = points.into_iter().map(rounded).filter(|point| point.is_finite()).collect();
    if is_line && points.len() > 1 {
        return edges(&points).take(points.len() - 1).flat_map(line).collect();
    }
    let mut runs = fill(&points);
    let perimeter: f64 = edges(&points).map(|(a, b)| a.distance(b)).sum();
    let twice_area = edges(&points).map(|(a, b)| a.to_vec2().cross(b.to_vec2())).sum::<f64>().abs();
    if runs.is_empty() || perimeter > SHORT_PERIMETER && twice_area / perimeter < THIN {
        // A corner on a cell's border belongs to the cell that the shape lies in.
        let middle = points.iter().map(|point| point.to_vec2()).sum::<Vec2>() / points.len().max(1) as f64;
        let inwards = |at: f64, middle: f64| at + (middle - at).clamp(-0.01, 0.01);
        let inner: Vec<Point> =
            points.iter().map(|at| Point::new(inwards(at.x, middle.x), inwards(at.y, middle.y))).collect();
        runs.extend(edges(&inner).flat_map(line));
    }
    runs
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn cells(points: &[(f64, f64)]) -> Vec<(i32, i32)> {
        let runs = covered_cells(points.iter().map(|&point| point.into()), false);
        let cells = runs.into_iter().flat_map(|run| (run.first..=run.last).map(move |x| (x, run.y)));
        cells.collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn a_square_that_lies_between_cells_covers_one() {
        assert_eq!(cells(&[(-0.5, 0.5), (0.5, 0.5), (0.5, 1.5), (-0.5, 1.5)]), [(-1, 0)]);
    }

    #[test]
    fn a_thin_fence_blocks_along_its_own_diagonal() {
        assert_eq!(cells(&[(0.0, 2.9), (2.9, 0.0), (2.95, 0.0), (0.0, 2.95)]), [(0, 2), (1, 1), (2, 0)]);
        assert_eq!(cells(&[(1.0, 0.0), (1.1, 0.0), (1.1, 2.0), (1.0, 2.0)]), [(1, 0), (1, 1)]);
    }
}
