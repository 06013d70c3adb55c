//! Paints any part of a map into pixels at any scale, for windows and pictures alike.

mod look;
mod noise;
mod overlay;
mod terrain;

use tabor_formats::map::Cell;

pub use self::look::{Swatch, TerrainLook};
pub use self::noise::{SIDE as NOISE_SIDE, noise};
pub use self::overlay::{cover, heat, land_and_water, reach, slope, speed, zones};
pub use self::terrain::{light, terrain, terrain_affected};

/// Premultiplied red, green, blue and alpha.
pub type PremultipliedPixel = [u8; 4];

/// A rectangle of a picture of the whole map from above.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// A whole number, or one over a power of two.
    pub pixels_per_cell: f32,
}

/// The cells that a patch shows, or at a small scale those that stand for them, with a border of two.
struct Samples<T> {
    /// Samples for one pixel.
    per_pixel: f32,
    first: [i32; 2],
    columns: usize,
    values: Vec<T>,
}

impl<T> Samples<T> {
    /// `sample` is given no cell beyond `last`.
    fn new(patch: Patch, last: Cell, sample: impl Fn(Cell) -> T) -> Self {
        let per_pixel = (1.0 / patch.pixels_per_cell).min(1.0);
        let stride = (1.0 / patch.pixels_per_cell).max(1.0) as i32;
        let first = patch.corner.map(|at| (at as f32 * per_pixel) as i32 - 2);
        let [columns, rows] = patch.size.map(|len| (len as f32 * per_pixel) as i32 + 6);
        let cell = |at: i32, last: u32| ((at * stride).max(0) as u32).min(last);
        let cells = (0..rows)
            .flat_map(|y| (0..columns).map(move |x| Cell::new(cell(first[0] + x, last.x), cell(first[1] + y, last.y))));
        Self { per_pixel, first, columns: columns as usize, values: cells.map(sample).collect() }
    }

    /// Where the middle of a pixel's column or row lies among the samples.
    #[inline]
    fn place(&self, pixel: u32, axis: usize) -> f32 {
        (pixel as f32 + 0.5) * self.per_pixel - self.first[axis] as f32
    }
}

/// From 0 to 1, and the same for the same numbers.
#[inline]
pub fn chance(x: u32, y: u32, salt: u32) -> f32 {
    let bits = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b) ^ salt.wrapping_mul(0x27d4_eb2f))
        .wrapping_mul(0xc2b2_ae35);
    f32::from(((bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as u16) / 65536.0
}
