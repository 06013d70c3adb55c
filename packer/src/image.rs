//! A trimmed rectangle of pixels.

use tabor_formats::internal::pack::Pixel;
use tabor_formats::pack::Size;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Image {
    pub size: Size,
    pub pixels: Vec<Pixel>,
}

impl Image {
    pub fn width(&self) -> usize {
        self.size.width as usize
    }

    pub fn height(&self) -> usize {
        self.size.height as usize
    }

    /// From left to right.
    pub fn flipped(&self) -> Self {
        let mut flipped = self.clone();
        for pixel in flipped.pixels.chunks_mut(self.width().max(1)) {
            <[Pixel]>::reverse(pixel);
        }
        flipped
    }

    pub fn row(&self, y: usize) -> &[Pixel] {
        &self.pixels[y * self.width()..][..self.width()]
    }
}

/// The indices of images spread evenly over `images`, with about `pixels` pixels in all.
/// Training on such a sample keeps its cost from growing with the pack.
pub fn sample(images: &[Image], pixels: usize) -> Vec<usize> {
    let all: usize = images.iter().map(|image| image.pixels.len()).sum();
    // An odd step, so as not to fall in time with animations of 4, 8 or 16 frames.
    let step = all.div_ceil(pixels) | 1;
    (0..images.len()).filter(|&index| !images[index].pixels.is_empty()).step_by(step).collect()
}
