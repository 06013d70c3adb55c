//! Fog of war. Each unit lights a few points, and the light spreads from them by relaxing the Laplace equation,
//! so the cost of a step does not depend on how many units there are or how far they see.

const FULL: i16 = 8000;
/// What is lit this much is in sight.
const SEEN: i16 = FULL / 10;
/// Each step loses one part in two to this power, which sets how far light spreads.
const LOSS_SHIFT: u32 = 5;
/// Points from a source to where its light has fallen to [`SEEN`].
const SPREAD: f32 = 3.0;
const MAX_POINTS_ACROSS: u32 = 512;
const RING: [[f32; 2]; 8] =
    [[1.0, 0.0], [0.7, 0.7], [0.0, 1.0], [-0.7, 0.7], [-1.0, 0.0], [-0.7, -0.7], [0.0, -1.0], [0.7, -0.7]];

/// Each plane has a dark border of one point.
pub struct Fog {
    cells_per_point: f32,
    size: [usize; 2],
    sources: Vec<i16>,
    light: Vec<i16>,
    next: Vec<i16>,
}

impl Fog {
    /// For a map of so many cells.
    pub fn new(width: u32, height: u32) -> Self {
        let step = width.max(height).div_ceil(MAX_POINTS_ACROSS).max(4);
        let size = [width, height].map(|len| len.div_ceil(step) as usize);
        let [sources, light, next] = [(); 3].map(|()| vec![0; (size[0] + 2) * (size[1] + 2)]);
        Self { cells_per_point: step as f32, size, sources, light, next }
    }

    /// In points.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    pub fn cells_per_point(&self) -> f32 {
        self.cells_per_point
    }

    #[inline]
    fn index(&self, at: [f32; 2]) -> usize {
        let [x, y] = [0, 1].map(|axis| ((at[axis] / self.cells_per_point) as usize).min(self.size[axis] - 1));
        (y + 1) * (self.size[0] + 2) + x + 1
    }

    pub fn clear_sources(&mut self) {
        self.sources.fill(0);
    }

    /// Lights the points of one who stands `at` and sees so many cells.
    #[inline]
    pub fn add_source(&mut self, at: [f32; 2], sight: f32) {
        let radius = (sight - SPREAD * self.cells_per_point).max(0.0);
        for [dx, dy] in [[0.0; 2]].into_iter().chain(RING) {
            let index = self.index([at[0] + dx * radius, at[1] + dy * radius]);
            self.sources[index] = FULL;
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

    #[inline]
    pub fn is_seen(&self, at: [f32; 2]) -> bool {
        self.light[self.index(at)] >= SEEN
    }

    /// For each point, row by row: 0 in plain sight, up to 255 in full fog.
    pub fn darkness(&self) -> impl Iterator<Item = u8> {
        let rows = self.light.chunks(self.size[0] + 2).skip(1).take(self.size[1]);
        let darkness = |&light: &i16| (i32::from(2 * SEEN - light) * 170 / i32::from(SEEN)).clamp(0, 255) as u8;
        rows.flat_map(|row| &row[1..row.len() - 1]).map(darkness)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn light_reaches_about_as_far_as_sight_fades_when_it_is_put_out_and_equals_its_plain_twin() {
        let mut fog = Fog::new(203, 150);
        let mut plain = Fog::new(203, 150);
        for fog in [&mut fog, &mut plain] {
            fog.add_source([100.0, 70.0], 30.0);
        }
        for _ in 0..200 {
            fog.relax();
            plain.relax_plainly();
        }
        assert_eq!(fog.light, plain.light);
        assert_eq!(
            [10.0, 26.0, 38.0].map(|off| fog.is_seen([100.0 + off * 0.92, 70.0 + off * 0.38])),
            [true, true, false]
        );
        fog.clear_sources();
        for _ in 0..60 {
            fog.relax();
        }
        assert!(!fog.is_seen([100.0, 70.0]));
    }
}
