//! Lines of sight over the relief, from one standing man's eyes to another's.

use tabor_formats::map::{Cell, Sight};

use crate::geometry::GridPoint;

/// In 256ths of a cell.
const EYE_HEIGHT: i32 = 2 * 256;
const ONE: i32 = 1 << 16;

/// How many steps along the line from `from` through `from + (dx, dy)` lies the furthest cell, of the first
/// `steps`, on which a man would be seen. Nobody sees between two cells that meet at a corner.
#[inline]
pub fn furthest_seen(sight: &Sight, from: GridPoint, (dx, dy): (i32, i32), steps: i32) -> i32 {
    let at = |x: i32, y: i32| sight.at(Cell::new(x as u32, y as u32));
    let longer = dx.abs().max(dy.abs()).max(1);
    let eye = i32::from(at(from.x, from.y).0) + EYE_HEIGHT;
    let stride_x = dx * ONE / longer;
    let stride_y = dy * ONE / longer;
    // The steepest that the ground has risen to the eye so far, as a rise over a number of steps.
    let mut before = from;
    let mut horizon = (-ONE, 1);
    let mut furthest = 0;
    for step in 1..=steps {
        let here = from.offset(((stride_x * step + ONE / 2) >> 16, (stride_y * step + ONE / 2) >> 16));
        let (height, is_opaque) = at(here.x, here.y);
        if is_opaque || here.x != before.x && here.y != before.y && at(here.x, before.y).1 && at(before.x, here.y).1 {
            break;
        }
        let rise = i32::from(height) - eye;
        if (rise + EYE_HEIGHT) * horizon.1 >= horizon.0 * step {
            furthest = step;
        }
        if rise * horizon.1 > horizon.0 * step {
            horizon = (rise, step);
        }
        before = here;
    }
    furthest
}

/// Whether a man on `from` sees one on `to`, however far off. What stands on those two cells does not count.
pub fn can_see(sight: &Sight, from: Cell, to: Cell) -> bool {
    let point = |cell: Cell| GridPoint::new(cell.x.min(1 << 14) as i32, cell.y.min(1 << 14) as i32);
    let a = point(from);
    let b = point(to);
    // Looking at a wall or a building is seeing the cell before it.
    let steps = a.steps(b) - i32::from(sight.is_opaque(to));
    steps <= 0 || furthest_seen(sight, a, (b.x - a.x, b.y - a.y), steps) == steps
}
