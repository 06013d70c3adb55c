//! Seeded noise in fixed point.

use crate::geometry::GridPoint;

pub const ONE: i32 = 1024;

#[derive(Clone, Copy)]
pub struct Noise(u64);

/// An S-curve from 0 to [`ONE`].
pub fn ease(t: i32) -> i32 {
    (i64::from(t * t) * i64::from(3 * ONE - 2 * t) / i64::from(ONE * ONE)) as i32
}

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self(seed).fork(0)
    }

    /// An unrelated noise.
    pub fn fork(self, key: u64) -> Self {
        let mut bits = self.0.wrapping_add(key.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ bits >> 31)
    }

    /// A number from 0 up to `limit`.
    pub fn below(self, limit: i32) -> i32 {
        (self.0 % limit.max(1) as u64) as i32
    }

    /// Smooth bumps about `wavelength` cells apart, mostly within half of [`ONE`] of zero.
    fn gradient(self, point: GridPoint, wavelength: i32) -> i32 {
        let point = point.offset((self.below(wavelength), self.fork(0).below(wavelength)));
        let column = point.x.div_euclid(wavelength);
        let row = point.y.div_euclid(wavelength);
        let [u, v] = [point.x, point.y].map(|at| at.rem_euclid(wavelength) * ONE / wavelength);
        let corner = |dx: i32, dy: i32| {
            let bits = self.fork(u64::from((column + dx) as u32) << 32 | u64::from((row + dy) as u32)).0;
            (i32::from(bits as i8) * (u - dx * ONE) + i32::from((bits >> 8) as i8) * (v - dy * ONE)) / 128
        };
        let blend = |a: i32, b: i32, t: i32| a + (b - a) * ease(t) / ONE;
        blend(blend(corner(0, 0), corner(1, 0), u), blend(corner(0, 1), corner(1, 1), u), v)
    }

    /// Bumps with `octaves` of ever finer and fainter ones.
    pub fn fractal(self, point: GridPoint, wavelength: i32, octaves: u32) -> i32 {
        (0..octaves)
            .map(|octave| self.fork(octave.into()).gradient(point, (wavelength >> octave).max(2)) >> octave)
            .sum()
    }
}
