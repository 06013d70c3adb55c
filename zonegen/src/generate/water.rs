//! Lakes, and rivers with fords.

use super::curve::{meander, smooth};
use super::noise::{Noise, ONE};
use super::{Landform, Raster};
use crate::geometry::{DIAGONAL, GridPoint, GridRect, STRAIGHT};

/// The share of the map that is lake, in hundredths.
const LAKES: usize = 6;
/// A river for every so many cells of the map's mean side.
const CELLS_A_RIVER: i32 = 450;
/// Cells along a river from one ford to the next.
const FORD_SPACING: usize = 170;

/// Grass with water on it, and where the fords are.
pub fn flood(bounds: GridRect, noise: Noise) -> (Raster<Landform>, Vec<GridPoint>) {
    let side = bounds.width().midpoint(bounds.height());
    let basins = noise.field(bounds, (side / 3).clamp(24, 280), 5);
    let depth = Raster::new(bounds, |point| basins.at(point) as i16);
    let mut sorted = depth.values.clone();
    let level = *sorted.select_nth_unstable(depth.values.len() * LAKES / 100).1;
    let mut cover =
        Raster::new(bounds, |point| if depth.at(point) < level { Landform::Water } else { Landform::Grass });

    let count = (side / CELLS_A_RIVER).max(1);
    let mut banks: Vec<(GridPoint, i32)> = Vec::new();
    let mut main = Vec::new();
    for river in 0..count {
        let noise = noise.fork(100 + river as u64);
        let course = smooth(&course(bounds, river, &main, noise));
        for (step, &point) in course.iter().enumerate().filter(|(_, point)| bounds.grown(8).contains(**point)) {
            // A river widens on its way, and the first is the widest.
            let grown = (if river == 0 { 3 * ONE } else { ONE }) + 2 * ONE * step as i32 / course.len() as i32;
            let radius = ((grown + 3 * noise.fractal(point, 50, 2)) / ONE).clamp(2, 2 + side / 100);
            cover.paint(point, radius, |_, _| Landform::Water);
            let spacing = FORD_SPACING.min(course.len() / 2).max(1);
            if step % spacing == spacing / 2 && bounds.contains(point) {
                banks.push((point, radius));
            }
        }
        main.extend(course.into_iter().filter(|&point| bounds.contains(point)));
    }
    banks.retain(|&(point, radius)| {
        GridRect::at(point).grown(2 * radius + 4).points().all(|near| depth.at(near) >= level)
    });
    for &(point, radius) in &banks {
        cover.paint(point, radius + 4, |_, old| if old == Landform::Water { Landform::Ford } else { old });
    }
    (cover, banks.into_iter().map(|(point, _)| point).collect())
}

/// The first river crosses the map; the others run from an edge into one that is there.
fn course(bounds: GridRect, river: i32, rivers: &[GridPoint], noise: Noise) -> Vec<GridPoint> {
    let on_edge = |edge: i32, noise: Noise| {
        let along = |len: i32| len / 5 + noise.below(len * 3 / 5);
        let (x, y) = (along(bounds.width()), along(bounds.height()));
        [
            GridPoint::new(x, -8),
            GridPoint::new(bounds.max.x + 8, y),
            GridPoint::new(x, bounds.max.y + 8),
            GridPoint::new(-8, y),
        ][edge as usize % 4]
    };
    let Some(&mouth) = rivers.get((rivers.len() as i32 / 4 + noise.fork(3).below(rivers.len() as i32 / 2)) as usize)
    else {
        let edge = noise.below(4);
        return meander(on_edge(edge, noise.fork(1)), on_edge(edge + 2, noise.fork(2)), noise.fork(4));
    };
    let sources = (0..4).map(|edge| on_edge(edge, noise.fork((river + edge) as u64)));
    let source = sources.max_by_key(|source| rivers.iter().map(|point| point.squared_distance(*source)).min());
    meander(source.unwrap_or(mouth), mouth, noise.fork(4))
}

/// Each cell's distance from water in cells, up to 255.
pub fn distances(cover: &Raster<Landform>) -> Raster<u8> {
    let mut fine =
        Raster::new(cover.bounds, |point| if cover.at(point) == Landform::Grass { 255 * STRAIGHT as u16 } else { 0 });
    let GridPoint { x: right, y: bottom } = cover.bounds.max;
    for back in [-1, 1] {
        for point in cover
            .bounds
            .points()
            .map(|point| if back < 0 { point } else { GridPoint::new(right - point.x, bottom - point.y) })
        {
            let steps =
                [((back, 0), STRAIGHT), ((0, back), STRAIGHT), ((back, back), DIAGONAL), ((-back, back), DIAGONAL)];
            fine.set(
                point,
                steps
                    .into_iter()
                    .map(|(step, cost)| fine.at(point.offset(step)) + cost as u16)
                    .fold(fine.at(point), u16::min),
            );
        }
    }
    Raster::new(cover.bounds, |point| (fine.at(point) / STRAIGHT as u16) as u8)
}
