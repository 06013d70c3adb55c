//! Exact distances within a patch of cells, from eight sources at once.
//!
//! The patch is swept down and up until nothing changes. That visits each cell a few times, but in
//! memory order, without a queue or a branch, and with one vector for all eight sources.

use wide::i16x8;

use crate::geometry::{DIAGONAL, GridPoint, GridRect, Run, STRAIGHT};
use crate::labels::Labels;

pub const LANES: usize = 8;
/// Not reached. Zones are small enough that no true distance within one comes to this.
const FAR: i16 = i16::MAX;

/// Bits for the sides on which a cell has an open neighbour. A diagonal step needs both its sides.
const NORTH: u8 = 1;
const WEST: u8 = 2;
const EAST: u8 = 4;
const SOUTH: u8 = 8;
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

pub struct DistanceField {
    /// The patch and a border.
    frame: GridRect,
    /// As ranges of indices, in order.
    runs: Vec<(usize, usize)>,
    open_sides: Vec<u8>,
    distances: Vec<i16x8>,
}

impl DistanceField {
    /// `runs` are the patch's cells, all open, in any order.
    pub fn new(labels: &Labels, runs: &[Run]) -> Self {
        let frame = runs.iter().map(|run| run.rect()).fold(GridRect::EMPTY, GridRect::union).grown(1);
        let cells = (frame.width() * frame.height()) as usize;
        let mut field =
            Self { frame, runs: Vec::with_capacity(runs.len()), open_sides: vec![0; cells], distances: Vec::new() };
        for run in runs {
            let first = GridPoint::new(run.start, run.y);
            let len = (run.end - run.start) as usize;
            let start = field.index(first);
            let [north, west, east, south] =
                crate::geometry::SIDES.map(|side| labels.open_from(first.offset(side), len));
            for (sides, ((north, west), (east, south))) in
                field.open_sides[start..].iter_mut().zip(north.zip(west).zip(east.zip(south)))
            {
                *sides = (u8::from(north) * NORTH)
                    | (u8::from(west) * WEST)
                    | (u8::from(east) * EAST)
                    | (u8::from(south) * SOUTH);
            }
            field.runs.push((start, start + len));
        }
        field.runs.sort_unstable();
        field
    }

    #[inline]
    fn index(&self, point: GridPoint) -> usize {
        ((point.y - self.frame.min.y) * self.frame.width() + point.x - self.frame.min.x) as usize
    }

    /// Each source is a lane, a cell of the patch, and the distance to start from there.
    pub fn spread(&mut self, sources: impl IntoIterator<Item = (usize, GridPoint, u32)>) {
        self.distances.clear();
        self.distances.resize(self.open_sides.len(), i16x8::splat(FAR));
        for (lane, point, distance) in sources {
            let index = self.index(point);
            let mut lanes = self.distances[index].to_array();
            lanes[lane] = lanes[lane].min(distance.min(FAR as u32) as i16);
            self.distances[index] = lanes.into();
        }
        self.sweep::<true>();
        while self.sweep::<false>() && self.sweep::<true>() {}
    }

    /// Returns whether anything changed.
    fn sweep<const DOWN: bool>(&mut self) -> bool {
        let stride = self.frame.width() as usize;
        let [far, straight, diagonal] = [FAR, STRAIGHT as i16, DIAGONAL as i16].map(i16x8::splat);
        let behind = if DOWN { NORTH } else { SOUTH };
        let costs: [[i16x8; 2]; 16] = std::array::from_fn(|open| {
            [WEST, EAST].map(|side| if open as u8 & (behind | side) == behind | side { diagonal } else { far })
        });
        let mut changes = i16x8::splat(0);
        for run in 0..self.runs.len() {
            let (start, end) = self.runs[if DOWN { run } else { self.runs.len() - 1 - run }];
            let len = end - start;
            let mut beside = self.distances[if DOWN { start - 1 } else { end }];
            let (done, row) = if DOWN {
                let (before, row) = self.distances.split_at_mut(start);
                (&before[start - stride - 1..][..len + 2], &mut row[..len])
            } else {
                let (row, after) = self.distances[start..].split_at_mut(len);
                (&after[stride - len - 1..][..len + 2], row)
            };
            let cells = row.iter_mut().zip(done.array_windows()).zip(&self.open_sides[start..end]);
            let mut relax = |((cell, [west, over, east]), &open): ((&mut i16x8, &[i16x8; 3]), &u8)| {
                let [to_west, to_east] = costs[usize::from(open & 15)];
                let from_done =
                    west.saturating_add(to_west).min(east.saturating_add(to_east)).min(over.saturating_add(straight));
                beside = from_done.min(*cell).min(beside.saturating_add(straight));
                changes |= beside ^ *cell;
                *cell = beside;
            };
            if DOWN {
                for cell in cells {
                    relax(cell);
                }
            } else {
                for cell in cells.rev() {
                    relax(cell);
                }
            }
        }
        changes != i16x8::splat(0)
    }

    /// The distance to a cell of the patch, if the lane reached it.
    pub fn distance(&self, lane: usize, point: GridPoint) -> Option<u32> {
        Some(self.distances[self.index(point)].as_array()[lane])
            .filter(|&distance| distance < FAR)
            .map(|distance| distance as u32)
    }

    /// Adds the shortest way from `from` to the lane's source, as its bends and its end.
    pub fn descend(&self, lane: usize, from: GridPoint, points: &mut Vec<GridPoint>) {
        let stride = self.frame.width() as isize;
        let mut point = from;
        let mut index = self.index(from);
        let mut heading = None;
        let distance = |index: usize| i32::from(self.distances[index].as_array()[lane]);
        let next =
            |index: usize, (dx, dy, _): (i32, i32, u8)| index.wrapping_add_signed(dy as isize * stride + dx as isize);
        loop {
            let leads_down = |step: &(i32, i32, u8)| {
                let cost = if step.2 == 0 { STRAIGHT } else { DIAGONAL };
                self.open_sides[index] & step.2 == step.2
                    && distance(next(index, *step)) + cost as i32 == distance(index)
            };
            // Keeping the heading for as long as it leads down gives the fewest bends.
            let Some(step) = heading.filter(leads_down).or_else(|| MOVES.into_iter().find(leads_down)) else { break };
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
