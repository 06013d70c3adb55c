//! The cells that a field covers, and the steps that are allowed between them.

use crate::geometry::{DIAGONAL, GridPoint, GridRect, Run, STRAIGHT};
use crate::passable::Passable;

/// Bits for the sides on which a cell has an open neighbour. A diagonal step needs both its sides.
pub const NORTH: u8 = 1;
pub const WEST: u8 = 2;
pub const EAST: u8 = 4;
pub const SOUTH: u8 = 8;
const MOVES: [(i32, i32, u8); 8] = [
    (-1, -1, NORTH | WEST),
    (1, -1, NORTH | EAST),
    (-1, 1, SOUTH | WEST),
    (1, 1, SOUTH | EAST),
    (0, -1, 0),
    (-1, 0, 0),
    (1, 0, 0),
    (0, 1, 0),
];

/// Each of eight bits in a byte of its own.
const BYTES_OF_BITS: [u64; 256] = {
    let mut all = [0; 256];
    let mut bits = 1;
    while bits < all.len() {
        all[bits] = all[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    all
};

pub struct Patch {
    /// The patch and a border.
    pub frame: GridRect,
    /// As ranges of indices, in order.
    pub runs: Vec<(usize, usize)>,
    pub open_sides: Vec<u8>,
}

impl Patch {
    /// `runs` are the patch's cells, all open, in any order.
    pub fn new(passable: &Passable, runs: &[Run]) -> Self {
        let frame = runs.iter().map(|run| run.rect()).fold(GridRect::EMPTY, GridRect::union).grown(1);
        let cells = (frame.width() * frame.height()) as usize;
        let mut patch = Self { frame, runs: Vec::with_capacity(runs.len()), open_sides: vec![0; cells + 8] };
        for run in runs {
            let start = patch.index(run.rect().min);
            for (x, index) in (run.start..run.end).step_by(8).zip((start..).step_by(8)) {
                let row = passable.open_from(GridPoint::new(x - 1, run.y));
                let [above, below] = [-1, 1].map(|dy| passable.open_from(GridPoint::new(x, run.y + dy)));
                let sides = [(above, NORTH), (row, WEST), (row >> 2, EAST), (below, SOUTH)];
                let eight: u64 =
                    sides.into_iter().map(|(bits, side)| BYTES_OF_BITS[bits as u8 as usize] * u64::from(side)).sum();
                let count = (run.end - x).min(8) as u32;
                let own = &mut patch.open_sides[index..index + 8];
                let old = u64::from_le_bytes(own.try_into().unwrap_or_default());
                own.copy_from_slice(&(old | eight & u64::MAX >> (64 - 8 * count)).to_le_bytes());
            }
            patch.runs.push((start, start + (run.end - run.start) as usize));
        }
        patch.open_sides.truncate(cells);
        patch.runs.sort();
        patch
    }

    #[inline]
    pub fn index(&self, point: GridPoint) -> usize {
        ((point.y - self.frame.min.y) * self.frame.width() + point.x - self.frame.min.x) as usize
    }

    /// Adds the way from `from` along the steps that `leads_down` accepts, as its bends and its end. It is asked with the
    /// indices of a step's two cells, and its length.
    #[inline]
    pub fn descend(
        &self,
        from: GridPoint,
        points: &mut Vec<GridPoint>,
        leads_down: impl Fn(usize, usize, u32) -> bool,
    ) {
        let stride = self.frame.width() as isize;
        let mut point = from;
        let mut index = self.index(from);
        let mut heading = None;
        let next =
            |index: usize, (dx, dy, _): (i32, i32, u8)| index.wrapping_add_signed(dy as isize * stride + dx as isize);
        loop {
            let is_good = |step: &(i32, i32, u8)| {
                let length = if step.2 == 0 { STRAIGHT } else { DIAGONAL };
                self.open_sides[index] & step.2 == step.2 && leads_down(index, next(index, *step), length)
            };
            // Keeping the heading for as long as it leads down gives the fewest bends.
            let Some(step) = heading.filter(is_good).or_else(|| MOVES.into_iter().find(is_good)) else { break };
            if heading.is_some_and(|heading| heading != step) {
                points.push(point);
            }
            point = point.offset((step.0, step.1));
            index = next(index, step);
            heading = Some(step);
        }
        points.push(point);
    }
}
