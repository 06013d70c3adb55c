//! The look of the fog of war. The engine says which points are seen, and their light spreads a little way by relaxing
//! the Laplace equation. That gives soft edges that move smoothly, at a cost that does not depend on the units.

use tabor_engine::SQUARE_CELLS;

const FULL: i16 = 8000;
/// Each step loses one part in two to this power. That leaves a third of the light one point out.
const LOSS_SHIFT: u32 = 2;
const MAX_POINTS_ACROSS: u32 = 512;

/// Each plane has a dark border of one point.
pub struct Fog {
    squares_per_point: usize,
    size: [usize; 2],
    sources: Vec<i16>,
    light: Vec<i16>,
    next: Vec<i16>,
}

impl Fog {
    /// For a map of so many cells.
    pub fn new(width: u32, height: u32) -> Self {
        let step = width.max(height).div_ceil(MAX_POINTS_ACROSS).next_multiple_of(SQUARE_CELLS);
        let size = [width, height].map(|len| len.div_ceil(step) as usize);
        let [sources, light, next] = [(); 3].map(|()| vec![0; (size[0] + 2) * (size[1] + 2)]);
        Self { squares_per_point: (step / SQUARE_CELLS) as usize, size, sources, light, next }
    }

    /// In points.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    pub fn cells_per_point(&self) -> f32 {
        self.squares_per_point as f32 * SQUARE_CELLS as f32
    }

    /// Lights the points of the squares that are seen, which go by their column and row.
    pub fn set_sources(&mut self, is_seen: impl Fn(usize, usize) -> bool) {
        let [columns, rows] = self.size;
        for (y, row) in self.sources.chunks_mut(columns + 2).skip(1).take(rows).enumerate() {
            for (x, source) in row[1..=columns].iter_mut().enumerate() {
                *source = FULL * i16::from(is_seen(x * self.squares_per_point, y * self.squares_per_point));
            }
        }
    }

    /// Each point becomes the mean of its four neighbours, less a little. Whole rows at a time, with no branch
    /// and no check of bounds, let the compiler use vector instructions.
    pub fn relax(&mut self) {
        let columns = self.size[0];
        let stride = self.size[0] + 2;
        for first in (1..=self.size[1]).map(|row| row * stride + 1) {
            let [up, left, right, down] =
                [first - stride, first - 1, first + 1, first + stride].map(|at| &self.light[at..][..columns]);
            let sources = &self.sources[first..][..columns];
            let next = &mut self.next[first..][..columns];
            for x in 0..columns {
                let mean = up[x].wrapping_add(left[x]).wrapping_add(right[x]).wrapping_add(down[x]) >> 2;
                next[x] = mean.wrapping_sub(mean >> LOSS_SHIFT).max(sources[x]);
            }
        }
        std::mem::swap(&mut self.light, &mut self.next);
    }

    /// The plain twin of [`Self::relax`], for tests and benchmarks.
    #[cfg(feature = "testing")]
    pub fn relax_plainly(&mut self) {
        let stride = self.size[0] + 2;
        for y in 1..=self.size[1] {
            for x in 1..=self.size[0] {
                let at = |x: usize, y: usize| i32::from(self.light[y * stride + x]);
                let mean = (at(x, y - 1) + at(x - 1, y) + at(x + 1, y) + at(x, y + 1)) / 4;
                let is_source = self.sources[y * stride + x] != 0;
                self.next[y * stride + x] = if is_source { FULL } else { (mean - mean / (1 << LOSS_SHIFT)) as i16 };
            }
        }
        std::mem::swap(&mut self.light, &mut self.next);
    }

    /// For each point, row by row: its square, and 0 in plain sight up to 255 in full fog.
    pub fn darkness(&self) -> impl Iterator<Item = ([usize; 2], u8)> {
        let rows = self.light.chunks(self.size[0] + 2).skip(1).take(self.size[1]).enumerate();
        rows.flat_map(move |(y, row)| {
            row[1..row.len() - 1].iter().enumerate().map(move |(x, &light)| {
                (
                    [x, y].map(|point| point * self.squares_per_point),
                    (i32::from(FULL - light) * 255 / i32::from(FULL)) as u8,
                )
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fog_is_clear_exactly_on_what_is_seen_closes_again_and_equals_its_plain_twin() {
        let mut fog = Fog::new(203, 150);
        let mut plain = Fog::new(203, 150);
        for fog in [&mut fog, &mut plain] {
            fog.set_sources(|x, _| (10..20).contains(&x));
        }
        for _ in 0..30 {
            fog.relax();
            plain.relax_plainly();
        }
        assert_eq!(fog.light, plain.light);
        for ([x, _], darkness) in fog.darkness() {
            assert!(if (10..20).contains(&x) { darkness == 0 } else { darkness > 160 }, "{x}: {darkness}");
        }
        fog.set_sources(|_, _| false);
        for _ in 0..30 {
            fog.relax();
        }
        assert!(fog.darkness().all(|(_, darkness)| darkness > 250));
    }
}
