//! Seeded noise in fixed point.

use crate::geometry::{GridPoint, GridRect};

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

    fn octaves(self, wavelength: i32, count: u32) -> impl Iterator<Item = Octave> {
        (0..count)
            .map(move |octave| Octave { noise: self.fork(octave.into()), wavelength: (wavelength >> octave).max(2) })
    }

    /// Smooth bumps about `wavelength` cells apart, mostly within half of [`ONE`] of zero, with `octaves` of ever finer
    /// and fainter ones.
    pub fn fractal(self, point: GridPoint, wavelength: i32, octaves: u32) -> i32 {
        let bump = |octave: Octave| bump(octave.column(point.x), octave.row(point.y), |x, y| octave.slope(x, y));
        self.octaves(wavelength, octaves).zip(0..).map(|(octave, halvings)| bump(octave) >> halvings).sum()
    }

    /// [`Self::fractal`] for every cell of a map.
    pub fn field(self, map: GridRect, wavelength: i32, octaves: u32) -> NoiseField {
        let tables = |octave: Octave| {
            let columns: Vec<Phase> = (0..map.width()).map(|x| octave.column(x)).collect();
            let rows: Vec<Phase> = (0..map.height()).map(|y| octave.row(y)).collect();
            let last = GridPoint::new(octave.column(map.max.x).knot + 1, octave.row(map.max.y).knot + 1);
            let knots = GridRect { min: GridPoint::default(), max: last };
            let slopes = knots.points().map(|knot| octave.slope(knot.x, knot.y)).collect();
            OctaveTables { columns, rows, slopes, knots_across: knots.width() }
        };
        NoiseField(self.octaves(wavelength, octaves).map(tables).collect())
    }
}

/// A lattice of knots, each with a random slope.
#[derive(Clone, Copy)]
struct Octave {
    noise: Noise,
    wavelength: i32,
}

/// Where a column or a row of cells lies among the knots.
#[derive(Clone, Copy)]
struct Phase {
    /// The one before it.
    knot: i32,
    /// How far it is on the way to the next, of [`ONE`].
    share: i32,
    eased: i32,
}

impl Octave {
    fn phase(self, at: i32) -> Phase {
        let share = at.rem_euclid(self.wavelength) * ONE / self.wavelength;
        Phase { knot: at.div_euclid(self.wavelength), share, eased: ease(share) }
    }

    fn column(self, x: i32) -> Phase {
        self.phase(x + self.noise.below(self.wavelength))
    }

    fn row(self, y: i32) -> Phase {
        self.phase(y + self.noise.fork(0).below(self.wavelength))
    }

    fn slope(self, x: i32, y: i32) -> [i8; 2] {
        let bits = self.noise.fork(u64::from(x as u32) << 32 | u64::from(y as u32)).0;
        [bits as i8, (bits >> 8) as i8]
    }
}

/// Blends the slopes of the four knots around a cell.
#[inline]
fn bump(column: Phase, row: Phase, slope: impl Fn(i32, i32) -> [i8; 2]) -> i32 {
    let corner = |dx: i32, dy: i32| {
        let [across, down] = slope(column.knot + dx, row.knot + dy);
        (i32::from(across) * (column.share - dx * ONE) + i32::from(down) * (row.share - dy * ONE)) / 128
    };
    let blend = |a: i32, b: i32, phase: Phase| a + (b - a) * phase.eased / ONE;
    blend(blend(corner(0, 0), corner(1, 0), column), blend(corner(0, 1), corner(1, 1), column), row)
}

struct OctaveTables {
    columns: Vec<Phase>,
    rows: Vec<Phase>,
    /// Row by row.
    slopes: Vec<[i8; 2]>,
    knots_across: i32,
}

/// Fractal noise over a map, with all that cells share worked out once.
pub struct NoiseField(Vec<OctaveTables>);

impl NoiseField {
    /// `point` must be on the map.
    pub fn at(&self, point: GridPoint) -> i32 {
        let bump = |octave: &OctaveTables| {
            let slope = |x: i32, y: i32| octave.slopes[(y * octave.knots_across + x) as usize];
            bump(octave.columns[point.x as usize], octave.rows[point.y as usize], slope)
        };
        self.0.iter().zip(0..).map(|(octave, halvings)| bump(octave) >> halvings).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_has_the_noise_of_each_of_its_cells() {
        let map = GridRect { min: GridPoint::default(), max: GridPoint::new(70, 41) };
        for (seed, wavelength, octaves) in [(1, 200, 4), (2, 9, 2), (3, 24, 5)] {
            let noise = Noise::new(seed);
            let field = noise.field(map, wavelength, octaves);
            assert!(map.points().all(|point| field.at(point) == noise.fractal(point, wavelength, octaves)));
        }
    }
}
