//! Blend modes, rounded as Aseprite rounds them, so that frames match its own exports to the bit.

use tabor_formats::internal::pack::Pixel;

#[derive(Clone, Copy)]
pub enum BlendMode {
    Normal,
    /// Of each channel under and over, from 0 to 255.
    ByChannel(fn(i32, i32) -> i32),
    /// Of the colours under and over, from 0 to 1.
    ByColour(fn(Rgb, Rgb) -> Rgb),
}

type Rgb = [f64; 3];

impl BlendMode {
    pub fn numbered(number: u16) -> Option<Self> {
        use BlendMode::{ByChannel, ByColour, Normal};
        Some(match number {
            0 => Normal,
            1 => ByChannel(scale),
            2 => ByChannel(screen),
            3 => ByChannel(|under, over| hard_light(over, under)),
            4 => ByChannel(i32::min),
            5 => ByChannel(i32::max),
            6 => ByChannel(|under, over| divide(under, 255 - over)),
            7 => ByChannel(|under, over| 255 - divide(255 - under, over)),
            8 => ByChannel(hard_light),
            9 => ByChannel(soft_light),
            10 => ByChannel(|under, over| (under - over).abs()),
            11 => ByChannel(|under, over| under + over - 2 * scale(under, over)),
            12 => ByColour(|under, over| lit_like(saturated_like(over, under), under)),
            13 => ByColour(|under, over| lit_like(saturated_like(under, over), under)),
            14 => ByColour(|under, over| lit_like(over, under)),
            15 => ByColour(lit_like),
            16 => ByChannel(|under, over| (under + over).min(255)),
            17 => ByChannel(|under, over| (under - over).max(0)),
            18 => ByChannel(divide),
            _ => return None,
        })
    }
}

pub fn blend(under: Pixel, over: Pixel, mode: BlendMode, opacity: u8) -> Pixel {
    let under = under.map(i32::from);
    let over = over.map(i32::from);
    let opacity = i32::from(opacity);
    let plain = cover(under, over, opacity);
    let unit = |pixel: [i32; 4]| [0, 1, 2].map(|i| f64::from(pixel[i]) / 255.0);
    let [red, green, blue] = match mode {
        BlendMode::ByChannel(mix) if under[3] > 0 => [0, 1, 2].map(|i| mix(under[i], over[i])),
        BlendMode::ByColour(mix) if under[3] > 0 => mix(unit(under), unit(over)).map(|level| (level * 255.0) as i32),
        _ => return plain.map(|level| level as u8),
    };
    // A mode has less effect the less there is beneath it.
    let full = cover(under, [red, green, blue, over[3]], opacity);
    let towards_full = |from: [i32; 4], part: i32| [0, 1, 2, 3].map(|i| from[i] + scale(full[i] - from[i], part));
    towards_full(towards_full(plain, under[3]), scale(under[3], scale(over[3], opacity))).map(|level| level as u8)
}

fn cover(under: [i32; 4], over: [i32; 4], opacity: i32) -> [i32; 4] {
    let share = scale(over[3], opacity);
    let alpha = under[3] + share - scale(under[3], share);
    std::array::from_fn(|i| match i {
        3 => alpha,
        _ if under[3] == 0 => over[i],
        _ => under[i] + (over[i] - under[i]) * share / alpha,
    })
}

/// `value * part / 255`, rounded.
pub fn scale(value: i32, part: i32) -> i32 {
    let product = value * part + 128;
    (product + (product >> 8)) >> 8
}

fn divide(value: i32, by: i32) -> i32 {
    if value == 0 { 0 } else { (value * 255 + by / 2).checked_div(by).map_or(255, |ratio| ratio.min(255)) }
}

fn screen(under: i32, over: i32) -> i32 {
    under + over - scale(under, over)
}

fn hard_light(under: i32, over: i32) -> i32 {
    if over < 128 { scale(under, 2 * over) } else { screen(under, 2 * over - 255) }
}

fn soft_light(under: i32, over: i32) -> i32 {
    let under = f64::from(under) / 255.0;
    let push = 2.0 * (f64::from(over) / 255.0) - 1.0;
    let lightest = if under > 0.25 { under.sqrt() } else { ((16.0 * under - 12.0) * under + 4.0) * under };
    let change = if push > 0.0 { push * (lightest - under) } else { push * under * (1.0 - under) };
    ((under + change) * 255.0 + 0.5) as i32
}

fn extremes([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn saturated_like(colour: Rgb, model: Rgb) -> Rgb {
    let (low, high) = extremes(colour);
    let saturation = extremes(model).1 - extremes(model).0;
    colour.map(|level| if high > low { (level - low) * saturation / (high - low) } else { 0.0 })
}

fn lit_like(colour: Rgb, model: Rgb) -> Rgb {
    let shift = luminosity(model) - luminosity(colour);
    let shifted = colour.map(|level| level + shift);
    let light = luminosity(shifted);
    let (low, high) = extremes(shifted);
    shifted.map(|level| {
        let level = if low < 0.0 { light + (level - light) * light / (light - low) } else { level };
        if high > 1.0 { light + (level - light) * (1.0 - light) / (high - light) } else { level }
    })
}
