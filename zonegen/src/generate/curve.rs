//! Winding lines, for rivers and roads.

use super::noise::Noise;
use crate::geometry::GridPoint;

/// Segments shorter than this are not bent again.
const MIN_BEND: i32 = 28;
/// Corners are rounded in this fraction of a cell.
const FINE: i32 = 16;

/// A line from `from` to `to` whose every stretch is pushed aside in its middle, at random.
pub fn meander(from: GridPoint, to: GridPoint, noise: Noise) -> Vec<GridPoint> {
    if from.steps(to) < MIN_BEND {
        return vec![from, to];
    }
    // Short stretches wind more than long ones, as rivers do.
    let most = if from.steps(to) > 8 * MIN_BEND { 16 } else { 36 };
    let push = noise.below(2 * most + 1) - most;
    let middle = GridPoint::new(
        from.x.midpoint(to.x) + (from.y - to.y) * push / 100,
        from.y.midpoint(to.y) + (to.x - from.x) * push / 100,
    );
    let mut points = meander(from, middle, noise.fork(1));
    points.pop();
    points.extend(meander(middle, to, noise.fork(2)));
    points
}

/// Every cell along a line through `points` with its corners rounded. The ends stay.
pub fn smooth(points: &[GridPoint]) -> Vec<GridPoint> {
    let mut fine: Vec<GridPoint> = points.iter().map(|point| GridPoint::new(point.x * FINE, point.y * FINE)).collect();
    for _ in 0..3 {
        let near = |a: GridPoint, b: GridPoint| GridPoint::new((3 * a.x + b.x) / 4, (3 * a.y + b.y) / 4);
        let cut = fine.windows(2).flat_map(|pair| [near(pair[0], pair[1]), near(pair[1], pair[0])]);
        fine = fine.first().copied().into_iter().chain(cut).chain(fine.last().copied()).collect();
    }
    let coarse: Vec<GridPoint> = fine.iter().map(|point| GridPoint::new(point.x / FINE, point.y / FINE)).collect();
    let between = |pair: &[GridPoint]| {
        let from = pair[0];
        let to = pair[1];
        (0..from.steps(to)).map(move |step| from.towards(to, step))
    };
    coarse.windows(2).flat_map(between).chain(coarse.last().copied()).collect()
}
