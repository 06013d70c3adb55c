//! A trimmed rectangle of pixels.

use std::sync::Arc;

use image::RgbaImage;
use tabor_formats::internal::pack::Pixel;
use tabor_formats::pack::{Frame, Rect, Size};

use crate::Problem;

/// Clones share their pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Image {
    pub size: Size,
    pub pixels: Arc<Vec<Pixel>>,
}

impl Image {
    pub fn new(size: Size, pixels: Vec<Pixel>) -> Self {
        Self { size, pixels: pixels.into() }
    }

    /// Decodes a frame's trimmed pixels, in a team's colour if one is given.
    pub fn of_frame(frame: Frame, team: Option<[u8; 3]>) -> Result<Self, Problem> {
        let size = frame.rect().size();
        let mut pixels = vec![[0; 4]; size.pixels()];
        let decoded = match team {
            Some(team) => {
                let mut scratch = vec![0; frame.team_mask().map_or(0, |mask| mask.rect().size().rgba_bytes())];
                frame.decode_team(team, pixels.as_flattened_mut(), &mut scratch)
            }
            None => frame.decode(pixels.as_flattened_mut()),
        };
        decoded.map_err(|error| Problem::in_frame(frame, error))?;
        Ok(Self::new(size, pixels))
    }

    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        Arc::make_mut(&mut self.pixels).as_mut_slice()
    }
    pub fn width(&self) -> usize {
        self.size.width as usize
    }

    pub fn height(&self) -> usize {
        self.size.height as usize
    }

    /// From left to right.
    pub fn flipped(&self) -> Self {
        let mut flipped = self.clone();
        for row in flipped.pixels_mut().chunks_mut(self.width().max(1)) {
            row.reverse();
        }
        flipped
    }

    pub fn row(&self, y: usize) -> &[Pixel] {
        &self.pixels[y * self.width()..][..self.width()]
    }
}

/// A part of a picture, which must lie inside it.
pub fn crop(image: &RgbaImage, part: Rect) -> Vec<Pixel> {
    let rows = image.as_raw().as_chunks().0.chunks(image.width() as usize);
    let mut pixels = Vec::with_capacity(part.size().pixels());
    for row in rows.skip(part.y as usize).take(part.height as usize) {
        pixels.extend_from_slice(&row[part.x as usize..][..part.width as usize]);
    }
    pixels
}

/// Makes the pixels of this red, green and blue clear.
pub fn apply_colour_key(image: &mut RgbaImage, key: [u8; 3]) {
    clear_colour(image.as_chunks_mut().0, key);
}

/// Every pixel is written, so that the loop has no branch and is vectorised.
pub fn clear_colour(pixels: &mut [Pixel], [red, green, blue]: [u8; 3]) {
    let key = u32::from_le_bytes([red, green, blue, 0]);
    for pixel in pixels {
        let own = u32::from_le_bytes(*pixel);
        *pixel = if own & 0xff_ffff == key { 0 } else { own }.to_le_bytes();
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
