//! Finds the shades of a colour that was picked from a picture.

use image::RgbaImage;
use tabor_formats::internal::pack::{KeyRange, Pixel, brightness};

use crate::TeamColours;

/// How far a shade may lie from the picked colour, when both are made fully bright.
const HUE_TOLERANCE: u8 = 20;
/// Darker pixels have too little colour to tell.
const DARKEST: u8 = 40;

/// The range from the darkest to the brightest shade of `picked` in the picture.
pub fn team_range(image: &RgbaImage, picked: [u8; 3]) -> TeamColours {
    let at_brightness = |colour: [u8; 3], wanted: u8| {
        let own = u32::from(brightness([colour[0], colour[1], colour[2], 0])).max(1);
        colour.map(|channel| (u32::from(channel) * u32::from(wanted) / own) as u8)
    };
    let hue = at_brightness(picked, 255);
    let is_shade = |&[red, green, blue, alpha]: &Pixel| {
        let is_alike =
            at_brightness([red, green, blue], 255).iter().zip(hue).all(|(a, b)| a.abs_diff(b) <= HUE_TOLERANCE);
        alpha > 0 && red.max(green).max(blue) >= DARKEST && is_alike
    };
    let shades = image.pixels().map(|pixel| pixel.0).filter(is_shade).map(brightness);
    let (darkest, brightest) = shades.fold((u8::MAX, 0), |(least, most), shade| (least.min(shade), most.max(shade)));
    let (from, to) = if darkest < brightest {
        (at_brightness(hue, darkest), at_brightness(hue, brightest))
    } else {
        (picked, picked)
    };
    TeamColours(KeyRange { from, to, tolerance: crate::team::usual_tolerance(from, to) })
}
