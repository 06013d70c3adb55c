//! The places in a formation, and who gets which.

use crate::state::{Row, Shape};
use crate::{Angle, Game, Place};

/// Between neighbours, in hundredths of their radius.
const SPACING: i32 = 260;

pub fn spacing(radius: i32) -> i32 {
    (radius * SPACING / 100).max(16)
}

/// Places for `count` units round a middle, facing the top of the map: rank by rank from the front,
/// each from left to right.
pub fn slots(shape: Shape, count: usize, spacing: i32) -> Vec<Place> {
    let count = count as i32;
    let place = |column: i32, columns: i32, rank: i32, ranks: i32| {
        Place::new((2 * column + 1 - columns) * spacing / 2, (2 * rank + 1 - ranks) * spacing / 2)
    };
    let ceiling = |over: i32| (count + over - 1) / over;
    let columns = match shape {
        Shape::LINE => ceiling((count / 6).isqrt().clamp(1, 6)),
        Shape::COLUMN => (count / 4).isqrt().clamp(2, 8),
        Shape::SQUARE => {
            // Hollow, and filled from the outside in.
            let depth = (1 + count / 40).min(4);
            let side = ceiling(4 * depth) + depth;
            let mut all: Vec<Place> = (0..side * side).map(|i| place(i % side, side, i / side, side)).collect();
            all.sort_by_key(|at| (-at.x.abs().max(at.y.abs()), -at.x.abs().min(at.y.abs())));
            all.truncate(count as usize);
            all.sort_by_key(|at| (at.y, at.x));
            return all;
        }
        _ => (count * 3 / 2).isqrt(),
    }
    .max(1);
    (0..count)
        .map(|i| place(i % columns, columns.min(count - i / columns * columns), i / columns, ceiling(columns)))
        .collect()
}

impl Game {
    /// Gives each of `rows` a place so that few cross each other's way, with units that shoot behind the others.
    pub(crate) fn assign_slots(&self, rows: &[Row], shape: Shape, heading: Angle) -> Vec<(Row, Place)> {
        let slots = slots(shape, rows.len(), self.usual_spacing(rows));
        let reach = |row: Row| if shape == Shape::LOOSE { 0 } else { self.kind(row).stats.range };
        let seen = |&row: &Row| (reach(row), self.at(row).rotated(Angle(-heading.0)), row);
        let mut units: Vec<_> = rows.iter().map(seen).collect();
        let mut done = 0;
        units.sort_unstable_by_key(|&(reach, at, row)| (reach, at.y, row));
        for rank in slots.chunk_by(|a, b| a.y == b.y) {
            units[done..done + rank.len()].sort_unstable_by_key(|&(_, at, row)| (at.x, row));
            done += rank.len();
        }
        units.into_iter().map(|(.., row)| row).zip(slots).collect()
    }

    /// A few large units among many small ones do not spread them all out.
    pub(crate) fn usual_spacing(&self, rows: &[Row]) -> i32 {
        spacing(
            (rows.iter().map(|&row| i64::from(self.kind(row).radius)).sum::<i64>() / rows.len().max(1) as i64) as i32,
        )
    }

    pub(crate) fn middle_of(&self, rows: &[Row]) -> Place {
        let mean = |part: fn(Place) -> i32| {
            rows.iter().map(|&row| i64::from(part(self.at(row)))).sum::<i64>() / rows.len().max(1) as i64
        };
        Place::new(mean(|at| at.x) as i32, mean(|at| at.y) as i32)
    }
}
