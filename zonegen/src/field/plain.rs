//! Distances on ground that costs the same everywhere, in 16 bits.

use wide::i16x8;

use super::patch::{EAST, NORTH, Patch, SOUTH, WEST};
use crate::geometry::{DIAGONAL, STRAIGHT};

/// Not reached. Zones are small enough that no true distance within one comes to this.
const FAR: i16 = i16::MAX;

#[derive(Default)]
pub struct PlainDistances {
    distances: Vec<i16x8>,
}

impl PlainDistances {
    /// Each source is a lane, a cell's index, and the distance to start from there.
    pub fn spread(&mut self, patch: &Patch, sources: impl Iterator<Item = (usize, usize, u32)>) {
        self.distances.clear();
        self.distances.resize(patch.open_sides.len(), i16x8::splat(FAR));
        for (lane, index, distance) in sources {
            let mut lanes = self.distances[index].to_array();
            lanes[lane] = lanes[lane].min(distance.min(FAR as u32) as i16);
            self.distances[index] = lanes.into();
        }
        self.sweep::<true>(patch);
        while self.sweep::<false>(patch) && self.sweep::<true>(patch) {}
    }

    /// Returns whether anything changed.
    fn sweep<const DOWN: bool>(&mut self, patch: &Patch) -> bool {
        let stride = patch.frame.width() as usize;
        let [far, straight, diagonal] = [FAR, STRAIGHT as i16, DIAGONAL as i16].map(i16x8::splat);
        let behind = if DOWN { NORTH } else { SOUTH };
        let costs: [[i16x8; 2]; 16] = std::array::from_fn(|open| {
            [WEST, EAST].map(|side| if open as u8 & (behind | side) == behind | side { diagonal } else { far })
        });
        let mut changes = i16x8::splat(0);
        for run in 0..patch.runs.len() {
            let (start, end) = patch.runs[if DOWN { run } else { patch.runs.len() - 1 - run }];
            let len = end - start;
            let mut beside = self.distances[if DOWN { start - 1 } else { end }];
            let (done, row) = if DOWN {
                let (before, row) = self.distances.split_at_mut(start);
                (&before[start - stride - 1..][..len + 2], &mut row[..len])
            } else {
                let (row, after) = self.distances[start..].split_at_mut(len);
                (&after[stride - len - 1..][..len + 2], row)
            };
            let cells = row.iter_mut().zip(done.array_windows()).zip(&patch.open_sides[start..end]);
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

    pub fn distance(&self, lane: usize, index: usize) -> Option<u32> {
        Some(self.distances[index].as_array()[lane]).filter(|&distance| distance < FAR).map(|distance| distance as u32)
    }

    /// Whether a shortest way to the lane's source takes the step of `length` between two cells.
    #[inline]
    pub fn leads_down(&self, lane: usize, from: usize, to: usize, length: u32) -> bool {
        let distance = |index: usize| i32::from(self.distances[index].as_array()[lane]);
        distance(to) + length as i32 == distance(from)
    }
}
