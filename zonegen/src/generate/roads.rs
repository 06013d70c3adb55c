//! Starts, and the roads that make sure each can reach the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::curve::smooth;
use super::noise::{Noise, ONE};
use super::{Landform, Raster};
use crate::geometry::{GridPoint, GridRect};

/// Roads are laid out on a lattice with this spacing.
const STEP: i32 = 8;

/// Spread evenly round the map, each moved to the best open ground near its place.
pub fn place_starts(cover: &Raster<Landform>, players: u32, radius: i32, noise: Noise) -> Vec<GridPoint> {
    let (width, height) = (cover.bounds.width(), cover.bounds.height());
    let turn = noise.below(ONE);
    let place = |player: i32| {
        // Round a square, with its corners drawn in a little.
        let around = turn + player * 4 * ONE / players as i32;
        let along = around % ONE * 2 - ONE;
        let out = ONE - along * along / ONE / 5;
        let (u, v) = [(along, -ONE), (ONE, along), (-along, ONE), (-ONE, -along)][(around / ONE % 4) as usize];
        let scale = |len: i32, at: i32| len / 2 + at * out / ONE * len * 3 / 8 / ONE;
        GridPoint::new(scale(width, u), scale(height, v))
    };
    let settle = |ideal: GridPoint| {
        let spots = GridRect::at(GridPoint::default())
            .grown(4)
            .points()
            .map(|at| ideal.offset((at.x * radius / 2, at.y * radius / 2)));
        let trouble = |spot: &GridPoint| {
            let of_cell = |cell: GridPoint| match cover.at(cell) {
                Landform::Water | Landform::Ford => 8,
                Landform::Rock => 4,
                Landform::Forest => 1,
                _ => 0,
            };
            GridRect::at(*spot).grown(radius).points().map(of_cell).sum::<i32>() + spot.squared_distance(ideal) / 4
        };
        spots.map(|spot| cover.bounds.grown(-radius).nearest(spot)).min_by_key(trouble).unwrap_or(ideal)
    };
    (0..players as i32).map(place).map(settle).collect()
}

/// Lays a road from each start to the next, through whatever is in the way.
pub fn join(cover: &mut Raster<Landform>, heights: &Raster<u8>, starts: &[GridPoint], noise: Noise) {
    for (&from, &to) in starts.iter().zip(starts.iter().cycle().skip(1)) {
        for point in smooth(&lay_out(cover, heights, from, to, noise)) {
            cover.paint(point, 1, |_, old| {
                if matches!(old, Landform::Water | Landform::Ford) { Landform::Ford } else { Landform::Road }
            });
        }
    }
}

/// The cheapest line on the lattice: it shuns water, rock, forest and slopes, and shares older roads.
fn lay_out(
    cover: &Raster<Landform>,
    heights: &Raster<u8>,
    from: GridPoint,
    to: GridPoint,
    noise: Noise,
) -> Vec<GridPoint> {
    let (knot, cell) = (
        |cell: GridPoint| GridPoint::new(cell.x / STEP, cell.y / STEP),
        |knot: GridPoint| GridPoint::new(knot.x * STEP, knot.y * STEP),
    );
    let lattice = GridRect { min: GridPoint::default(), max: knot(cover.bounds.max) };
    let toil = |point: GridPoint| match cover.at(point) {
        Landform::Road => 5,
        Landform::Forest => 40,
        Landform::Rock | Landform::Water => 300,
        _ => 12 + noise.fractal(point, 60, 1) * 16 / ONE,
    };
    let mut came_from: Raster<Option<GridPoint>> = Raster::new(lattice, |_| None);
    let mut open = BinaryHeap::from([Reverse((0, knot(to), knot(to)))]);
    while let Some(Reverse((cost, here, before))) = open.pop().filter(|_| came_from.at(knot(from)).is_none()) {
        if came_from.at(here).is_none() {
            came_from.set(here, Some(before));
            for next in
                GridRect::at(here).grown(1).intersection(lattice).points().filter(|&next| came_from.at(next).is_none())
            {
                let ground: i32 =
                    (1..=4).map(|quarter| toil(cell(here).towards(cell(next), quarter * STEP / 4)).max(1)).sum();
                let climb = u32::from(heights.at(cell(here)).abs_diff(heights.at(cell(next))));
                open.push(Reverse((cost + u64::from(ground as u32 * here.octile(next) + 40 * climb), next, here)));
            }
        }
    }
    let knots = std::iter::successors(Some(knot(from)), |&here| came_from.at(here).filter(|&next| next != here));
    [from].into_iter().chain(knots.skip(1).map(cell)).chain([to]).collect()
}
