//! A terrain's images, at each scale that it is drawn at.

use std::sync::{Arc, Mutex};

use image::imageops::{FilterType, resize};
use image::{ImageBuffer, Rgba};
use rustc_hash::FxHashMap;
use tabor_formats::images::Pixels;
use tabor_formats::library::Library;
use tabor_formats::map::Terrain;

use crate::images::decoded;

/// An image at a scale of 1 has as many pixels for each cell as sprites do.
const PIXELS_PER_CELL: f32 = 16.0;
const DEFAULT_MILLISECONDS: u32 = 100;
/// The longest side of an image once it is scaled.
const MAX_SIDE: f32 = 4096.0;

/// Opaque pixels that repeat.
pub struct Swatch {
    pub width: usize,
    pub height: usize,
    /// The image, and then its variants; or else its frames. Each is row by row.
    pub images: Vec<Vec<[u8; 4]>>,
}

pub struct TerrainLook {
    /// With the image and the sprites that its texture stands for, if it has no image of its own.
    pub terrain: Terrain,
    /// Those of its images that could be read.
    images: Vec<Arc<Pixels>>,
    /// How many cells its image covers. They are whole, so that it lies the same at every zoom.
    pub cells: [u32; 2],
    /// By the bits of the pixels for each cell.
    swatches: Mutex<FxHashMap<u32, Arc<Swatch>>>,
}

impl TerrainLook {
    pub fn new(terrain: &Terrain, library: &Library) -> Self {
        let terrain = library.look_of(terrain);
        let images: Vec<Arc<Pixels>> = terrain.images().filter_map(|path| decoded(path, library).ok()).collect();
        let along =
            |pixels: u32| (pixels as f32 * terrain.scale.unwrap_or(1.0) / PIXELS_PER_CELL).round().max(1.0) as u32;
        let cells = images.first().map_or([1; 2], |image| [along(image.width), along(image.height)]);
        Self { terrain, images, cells, swatches: Mutex::default() }
    }

    pub fn is_animated(&self) -> bool {
        !self.terrain.frames.is_empty() && self.images.len() > 1
    }

    /// Which of its images shows at a time, and the time at which the next does.
    pub fn frame_at(&self, milliseconds: u64) -> (usize, u64) {
        let length = u64::from(self.terrain.milliseconds.unwrap_or(DEFAULT_MILLISECONDS));
        ((milliseconds / length) as usize % self.images.len().max(1), (milliseconds / length + 1) * length)
    }

    pub fn swatch(&self, pixels_per_cell: f32) -> Arc<Swatch> {
        let mut swatches = self.swatches.lock().expect("scaling does not panic");
        swatches.entry(pixels_per_cell.to_bits()).or_insert_with(|| self.scaled(pixels_per_cell).into()).clone()
    }

    fn scaled(&self, pixels_per_cell: f32) -> Swatch {
        let colour = self.terrain.shown_colour();
        if self.images.is_empty() {
            return Swatch { width: 1, height: 1, images: vec![vec![[colour[0], colour[1], colour[2], 255]]] };
        }
        let [width, height] = self.cells.map(|cells| (cells as f32 * pixels_per_cell).clamp(1.0, MAX_SIDE) as u32);
        // A tinted image is light and shade, with 128 for the colour itself. Any other shows the colour where it is clear.
        let opaque = |pixel: &Rgba<u8>| {
            let level = |channel: usize| {
                let [own, colour, alpha] = [pixel[channel], colour[channel], pixel[3]].map(u32::from);
                let own = if self.terrain.tinted { (own * colour / 128).min(255) } else { own };
                ((own * alpha + colour * (255 - alpha)) / 255) as u8
            };
            [level(0), level(1), level(2), 255]
        };
        let scaled = |image: &Arc<Pixels>| {
            let image =
                ImageBuffer::<Rgba<u8>, _>::from_raw(image.width, image.height, &image.rgba[..]).expect("it is whole");
            resize(&image, width, height, FilterType::Triangle).pixels().map(opaque).collect()
        };
        Swatch { width: width as usize, height: height as usize, images: self.images.iter().map(scaled).collect() }
    }
}
