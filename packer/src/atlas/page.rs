//! Draws one page.

use image::{Rgba, RgbaImage, imageops};

use super::AtlasPlan;
use super::frames::AtlasImage;

pub fn draw(plan: &AtlasPlan, page: usize) -> RgbaImage {
    let options = plan.options;
    let page = &plan.pages[page];
    let extrude = u32::from(options.extrude);
    let mut pixels = RgbaImage::new(page.size.width, page.size.height);
    for (&image, spot) in &page.spots {
        let upright = upright(&plan.frames.images[image]);
        let image = match (spot.is_turned, options.turns_anticlockwise()) {
            (false, _) => upright,
            (true, false) => imageops::rotate90(&upright),
            (true, true) => imageops::rotate270(&upright),
        };
        let inside = |at: u32, len: u32| at.saturating_sub(extrude).min(len - 1);
        for y in 0..image.height() + 2 * extrude {
            for x in 0..image.width() + 2 * extrude {
                pixels[(spot.x - extrude + x, spot.y - extrude + y)] =
                    image[(inside(x, image.width()), inside(y, image.height()))];
            }
        }
    }
    if options.bleed {
        bleed(&mut pixels);
    }
    if options.premultiply {
        premultiply(&mut pixels);
    }
    pixels
}

fn upright(AtlasImage { size, corner, pixels }: &AtlasImage) -> RgbaImage {
    let mut image = RgbaImage::new(size.width, size.height);
    let rows = image.as_chunks_mut().0.chunks_mut(size.width as usize).skip(corner.1 as usize);
    for (row, y) in rows.zip(0..pixels.height()) {
        row[corner.0 as usize..][..pixels.width()].copy_from_slice(pixels.row(y));
    }
    image
}

/// Colour that was kept under alpha 0 stays, and so adds its light to what lies beneath.
fn premultiply(pixels: &mut RgbaImage) {
    for pixel in pixels.pixels_mut().filter(|pixel| pixel[3] > 0) {
        let alpha = u32::from(pixel[3]);
        for channel in &mut pixel.0[..3] {
            *channel = ((u32::from(*channel) * alpha + 127) / 255) as u8;
        }
    }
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
