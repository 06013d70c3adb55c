//! Ripples: the wave equation in integers, on a square whose opposite sides meet, so that it tiles any water.

const SIDE: usize = Ripples::SIDE;
/// Each step loses one part in two to this power.
const DAMPING_SHIFT: u32 = 5;
/// Four such heights still add up within 16 bits.
const HIGHEST: i16 = 8000;

pub struct Ripples {
    now: Vec<[i16; SIDE]>,
    before: Vec<[i16; SIDE]>,
}

impl Default for Ripples {
    fn default() -> Self {
        Self { now: vec![[0; SIDE]; SIDE], before: vec![[0; SIDE]; SIDE] }
    }
}

impl Ripples {
    pub const SIDE: usize = 256;

    /// Pushes the water down round a point.
    pub fn stir(&mut self, [x, y]: [usize; 2], depth: i16) {
        for (dx, dy) in (0..3).flat_map(|dx| (0..3).map(move |dy| (dx, dy))) {
            let height = &mut self.now[(y + dy + SIDE - 1) % SIDE][(x + dx + SIDE - 1) % SIDE];
            *height = height.saturating_sub(depth >> (usize::from(dx != 1) + usize::from(dy != 1))).max(-HIGHEST);
        }
    }

    /// Each row is copied with its ends joined, which leaves a loop with no branch for the compiler to vectorise.
    pub fn step(&mut self) {
        for (y, next) in self.before.iter_mut().enumerate() {
            let [up, row, down] = [SIDE - 1, 0, 1].map(|dy| &self.now[(y + dy) % SIDE]);
            let mut wide = [0; SIDE + 2];
            wide[1..=SIDE].copy_from_slice(row);
            wide[0] = row[SIDE - 1];
            wide[SIDE + 1] = row[0];
            for x in 0..SIDE {
                let height = (up[x].wrapping_add(down[x]).wrapping_add(wide[x]).wrapping_add(wide[x + 2]) >> 1)
                    .wrapping_sub(next[x]);
                next[x] = height.wrapping_sub(height >> DAMPING_SHIFT).clamp(-HIGHEST, HIGHEST);
            }
        }
        std::mem::swap(&mut self.now, &mut self.before);
    }

    /// The plain twin of [`Self::step`], for tests and benchmarks.
    #[cfg(feature = "testing")]
    pub fn step_plainly(&mut self) {
        for y in 0..SIDE {
            for x in 0..SIDE {
                let at = |x: usize, y: usize| i32::from(self.now[y % SIDE][x % SIDE]);
                let around = at(x + SIDE - 1, y) + at(x + 1, y) + at(x, y + SIDE - 1) + at(x, y + 1);
                let height = (around >> 1) - i32::from(self.before[y][x]);
                self.before[y][x] =
                    (height - (height >> DAMPING_SHIFT)).clamp((-HIGHEST).into(), HIGHEST.into()) as i16;
            }
        }
        std::mem::swap(&mut self.now, &mut self.before);
    }

    /// For each point, row by row, how much it leans towards the viewer.
    pub fn slopes(&self) -> impl Iterator<Item = i16> {
        (0..SIDE).flat_map(|y| {
            self.now[(y + SIDE - 1) % SIDE].iter().zip(&self.now[(y + 1) % SIDE]).map(|(up, down)| up - down)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ripple_crosses_the_edge_dies_away_and_equals_its_plain_twin() {
        let mut water = Ripples::default();
        let mut plain = Ripples::default();
        for water in [&mut water, &mut plain] {
            water.stir([2, 0], i16::MAX);
        }
        for _ in 0..12 {
            water.step();
            plain.step_plainly();
        }
        assert!(water.now == plain.now);
        assert!(water.now[0][SIDE - 8..].iter().any(|height| height.abs() > 100));
        for _ in 0..600 {
            water.step();
        }
        assert!(water.slopes().all(|slope| slope.abs() < 64));
    }
}
