//! Compresses a page, without loss.

use std::path::Path;

use image::RgbaImage;
use oxipng::{BitDepth, ColorType, RGBA8, RawImage};
use rustc_hash::FxHashMap;
use tabor_formats::files::has_ending;
use tabor_formats::internal::pack::{MAX_SIDE, Pixel};

use crate::Problem;

const PALETTE_COLOURS: usize = 256;
/// oxipng's default is 2. This takes about half its time.
const PNG_PRESET: u8 = 1;
/// From 0 to 6. The last takes many times as long, for a few per cent.
const WEBP_METHOD: u8 = 5;

#[derive(Clone, Copy)]
pub enum PageFormat {
    Png,
    WebP,
}

impl PageFormat {
    pub fn of(path: &Path) -> Option<Self> {
        [("png", Self::Png), ("webp", Self::WebP)]
            .into_iter()
            .find(|(it, _)| has_ending(path, it))
            .map(|(_, format)| format)
    }

    pub fn max_side(self) -> u32 {
        match self {
            Self::Png => MAX_SIDE,
            Self::WebP => 16_383,
        }
    }

    pub fn encode(self, page: RgbaImage) -> Result<Vec<u8>, Problem> {
        let encoded = match self {
            Self::Png => png(page).map_err(|error| error.to_string()),
            Self::WebP => webp(&page).map_err(|error| error.to_string()),
        };
        encoded.map_err(|cause| Problem::new(format!("cannot compress a page: {cause}")))
    }
}

fn webp(page: &RgbaImage) -> webpx::Result<Vec<u8>> {
    let encoder = webpx::Encoder::new_rgba(page, page.width(), page.height());
    // `exact` keeps the colour of clear pixels, which bleeding has given them.
    encoder.lossless(true).exact(true).method(WEBP_METHOD).encode(webpx::Unstoppable)
}

fn png(page: RgbaImage) -> oxipng::PngResult<Vec<u8>> {
    let (width, height) = page.dimensions();
    let mut options = oxipng::Options::from_preset(PNG_PRESET);
    // libGDX would load a grey page as alpha alone.
    options.grayscale_reduction = false;
    let (colour_type, data) = match indexed(page.as_chunks().0) {
        Some((palette, indices)) => {
            options.color_type_reduction = false;
            (ColorType::Indexed { palette }, indices)
        }
        None => (ColorType::RGBA, page.into_raw()),
    };
    RawImage::new(width, height, colour_type, BitDepth::Eight, data)?.create_optimized_png(&options)
}

/// The palette and each pixel's place in it, if there are few enough colours.
fn indexed(pixels: &[Pixel]) -> Option<(Vec<RGBA8>, Vec<u8>)> {
    let mut places: FxHashMap<Pixel, usize> = FxHashMap::default();
    let mut palette = Vec::new();
    let mut indices = Vec::with_capacity(pixels.len());
    for &pixel in pixels {
        let place = *places.entry(pixel).or_insert(palette.len());
        if place == PALETTE_COLOURS {
            return None;
        }
        if place == palette.len() {
            palette.push(RGBA8::from(pixel));
        }
        indices.push(place as u8);
    }
    Some((palette, indices))
}
