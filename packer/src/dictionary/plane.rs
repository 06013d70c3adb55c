//! An image as one byte a pixel, and a quick estimate of what it costs to code given another.

use tabor_formats::internal::pack::Pixel;
use tabor_formats::internal::pack::small::SPAN;

use crate::image::Image;

/// A square of eight by eight pixels.
pub type Block = [u8; SPAN * SPAN];

/// Estimated size; [`COST_OF_A_BIT`] of these are about a bit.
pub type Cost = u32;
pub const COST_OF_A_BIT: Cost = 12;

pub struct Plane {
    width: i32,
    height: i32,
    /// With a clear margin of one block all round.
    shades: Vec<u8>,
}

/// Brightness and opacity in one; 0 only for a clear pixel.
fn shade([red, green, blue, alpha]: Pixel) -> u8 {
    let light = u32::from(red) + 2 * u32::from(green) + u32::from(blue);
    (light * u32::from(alpha) / 1360 + u32::from(alpha) / 4 + u32::from([red, green, blue, alpha] != [0; 4])) as u8
}

/// Being wrong at all costs most, and each further step less, as under an entropy coder.
#[inline]
pub fn block_cost(a: &Block, b: &Block) -> Cost {
    let mut columns = [0u8; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for i in 0..16 {
            let error = a[i].abs_diff(b[i]);
            columns[i] += error.min(1) * 16 + error.min(4) * 2 + error.min(28);
        }
    }
    columns.iter().map(|&column| Cost::from(column)).sum()
}

impl Plane {
    pub fn new(image: &Image) -> Self {
        let stride = image.width() + 2 * SPAN;
        let mut shades = vec![0; stride * (image.height() + 2 * SPAN)];
        for y in 0..image.height() {
            let row = &mut shades[(y + SPAN) * stride + SPAN..];
            for (out, &pixel) in row.iter_mut().zip(image.row(y)) {
                *out = shade(pixel);
            }
        }
        Self { width: image.width() as i32, height: image.height() as i32, shades }
    }

    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// The block whose top left pixel is (`x`, `y`), which may lie outside.
    #[inline]
    pub fn block(&self, x: i32, y: i32) -> Block {
        let margin = SPAN as i32;
        let (x, y) = (x.clamp(-margin, self.width) + margin, y.clamp(-margin, self.height) + margin);
        let stride = self.width as usize + 2 * SPAN;
        let shades = &self.shades[y as usize * stride + x as usize..][..(SPAN - 1) * stride + SPAN];
        let mut block = [0; _];
        for (row, out) in block.as_chunks_mut::<SPAN>().0.iter_mut().enumerate() {
            out.copy_from_slice(&shades[row * stride..][..SPAN]);
        }
        block
    }

    /// What a block costs with no key, going by its own neighbouring pixels.
    pub fn cost_alone(&self, x: i32, y: i32) -> Cost {
        let block = self.block(x, y);
        let west = self.block(x - 1, y);
        let north = self.block(x, y - 1);
        (block_cost(&block, &west) + block_cost(&block, &north)) / 2
    }

    /// The top left pixel of each tile, row by row.
    pub fn corners(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.height).step_by(SPAN).flat_map(|y| (0..self.width).step_by(SPAN).map(move |x| (x, y)))
    }
}
