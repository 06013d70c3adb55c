//! Draws one page.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgba, RgbaImage, imageops};
use rustc_hash::FxHashSet;
use tabor_formats::diagnostic::Diagnostic;

use super::layout::size_of;
use super::{AtlasOptions, AtlasPlan};
use crate::Problem;

/// The page as a PNG file.
pub fn draw(plan: &AtlasPlan, page: usize, options: &AtlasOptions) -> Result<Vec<u8>, Problem> {
    let size = plan.layout.pages[page];
    let mut pixels = RgbaImage::new(size.width, size.height);
    let mut drawn = FxHashSet::default();
    for &frame in
        plan.frames.iter().filter(|&&frame| plan.layout.place(frame).page == page && drawn.insert(frame.image_id()))
    {
        let mut image = RgbaImage::new(size_of(frame).width, size_of(frame).height);
        frame.decode(&mut image).map_err(|error| Problem::in_frame(frame, error))?;
        let spot = plan.layout.place(frame).spot;
        let extrude = u32::from(options.extrude);
        if spot.is_turned {
            image = imageops::rotate90(&image);
        }
        for (x, y) in
            (0..image.height() + 2 * extrude).flat_map(|y| (0..image.width() + 2 * extrude).map(move |x| (x, y)))
        {
            let inside = |at: u32, len: u32| at.saturating_sub(extrude).min(len - 1);
            pixels[(spot.x - extrude + x, spot.y - extrude + y)] =
                image[(inside(x, image.width()), inside(y, image.height()))];
        }
    }
    if options.bleed {
        bleed(&mut pixels);
    }
    let mut png = Vec::new();
    pixels
        .write_with_encoder(PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive))
        .map_err(Diagnostic::new)?;
    Ok(png)
}

/// Spreads colour outwards into the clear pixels, ring by ring. They stay clear.
fn bleed(pixels: &mut RgbaImage) {
    let (width, height) = pixels.dimensions();
    let mut is_done: Vec<bool> = pixels.pixels().map(|pixel| pixel.0 != [0; 4]).collect();
    let mut ring: Vec<u32> = (0..width * height).filter(|&index| is_done[index as usize]).collect();
    while !ring.is_empty() {
        for index in std::mem::take(&mut ring) {
            let (x, y) = (index % width, index / width);
            let Rgba([red, green, blue, _]) = pixels[(x, y)];
            for (x, y) in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
                if x < width && y < height && !std::mem::replace(&mut is_done[(y * width + x) as usize], true) {
                    pixels[(x, y)] = Rgba([red, green, blue, 0]);
                    ring.push(y * width + x);
                }
            }
        }
    }
}
