//! A pattern in the form that the vector decoders use.

use bytemuck::cast;
use wide::u8x16;

use super::pattern::{Base, Pattern, PixelChange, Way};
use crate::pack::dictionary::Pixel;

/// In a shuffle: this byte becomes zero.
const ZERO: u8 = 0x80;

/// A pattern as shuffles and masks, each giving one term of the quad's sum.
#[derive(Clone, Copy, Debug)]
pub struct Shuffles {
    pub bytes: u8x16,
    pub nibbles: u8x16,
    pub colours: u8x16,
    pub guess: u8x16,
    pub above: u8x16,
    pub constant: u8x16,
}

impl Shuffles {
    pub fn new(pattern: Pattern) -> Self {
        let ways = pattern.ways();
        let offsets = pattern.offsets();
        let term = |of: fn(Way, u8) -> Pixel| cast([0, 1, 2, 3].map(|i| of(ways[i], offsets[i] as u8)));
        Self {
            bytes: term(|Way(_, change), at| match change {
                PixelChange::Nothing | PixelChange::Palette => [ZERO; 4],
                PixelChange::Alpha => [ZERO, ZERO, ZERO, at],
                PixelChange::Grey | PixelChange::Tint => [at, at, at, ZERO],
                PixelChange::TintAlpha => [at, at, at, at + 2],
                PixelChange::Rgb => [at, at + 1, at + 2, ZERO],
                PixelChange::Rgba => [at, at + 1, at + 2, at + 3],
            }),
            nibbles: term(|Way(_, change), at| match change {
                PixelChange::Tint | PixelChange::TintAlpha => [ZERO, at + 1, ZERO, at + 1],
                _ => [ZERO; 4],
            }),
            colours: term(|Way(_, change), at| match change {
                PixelChange::Palette => [0, 1, 2, 3].map(|channel| at * 4 + channel),
                _ => [ZERO; 4],
            }),
            guess: term(|Way(base, _), _| [if base == Base::Guess { 255 } else { 0 }; 4]),
            above: term(|Way(base, _), _| [if base == Base::Above { 255 } else { 0 }; 4]),
            constant: term(|Way(_, change), _| change.amount([0; 4], &[[0; 4]; 256])),
        }
    }
}
