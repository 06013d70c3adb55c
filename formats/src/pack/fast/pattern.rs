//! Patterns: the ways to make a pixel from a neighbour and up to four bytes.

use crate::pack::dictionary::Pixel;

/// Pixels that one pattern makes.
pub const QUAD: usize = 4;

pub const TINT_BIAS: u8 = 8;

/// The pixel that a [`Way`] starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Clear,
    Guess,
    Above,
}

/// What a [`Way`] adds to its base, channel by channel and modulo 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelChange {
    Nothing,
    /// One byte picks a colour of the palette.
    Palette,
    /// One byte for alpha.
    Alpha,
    /// One byte for red, green and blue alike.
    Grey,
    /// Like `Grey`, and a byte of two nibbles less [`TINT_BIAS`]: the low for red, the high for blue.
    Tint,
    /// Like `Tint`, and a byte for alpha.
    TintAlpha,
    /// Red, green and blue; alpha is 255.
    Rgb,
    Rgba,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way(pub Base, pub PixelChange);

/// The ways, by their stored number.
pub const WAYS: [Way; 15] = [
    Way(Base::Clear, PixelChange::Nothing),
    Way(Base::Guess, PixelChange::Nothing),
    Way(Base::Above, PixelChange::Nothing),
    Way(Base::Clear, PixelChange::Palette),
    Way(Base::Clear, PixelChange::Alpha),
    Way(Base::Guess, PixelChange::Grey),
    Way(Base::Above, PixelChange::Grey),
    Way(Base::Guess, PixelChange::Alpha),
    Way(Base::Above, PixelChange::Alpha),
    Way(Base::Guess, PixelChange::Tint),
    Way(Base::Above, PixelChange::Tint),
    Way(Base::Clear, PixelChange::Rgb),
    Way(Base::Guess, PixelChange::TintAlpha),
    Way(Base::Above, PixelChange::TintAlpha),
    Way(Base::Clear, PixelChange::Rgba),
];

impl PixelChange {
    pub const fn data_bytes(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Palette | Self::Alpha | Self::Grey => 1,
            Self::Tint => 2,
            Self::TintAlpha | Self::Rgb => 3,
            Self::Rgba => 4,
        }
    }

    /// The amount to add, given four bytes of which the first [`Self::data_bytes`] count.
    #[inline]
    pub fn amount(self, [a, b, c, d]: [u8; 4], palette: &[Pixel; 256]) -> Pixel {
        let tinted = |nibble: u8| a.wrapping_add(nibble).wrapping_sub(TINT_BIAS);
        let tint = |alpha: u8| [tinted(b & 15), a, tinted(b >> 4), alpha];
        match self {
            Self::Nothing => [0; 4],
            Self::Palette => palette[usize::from(a)],
            Self::Alpha => [0, 0, 0, a],
            Self::Grey => [a, a, a, 0],
            Self::Tint => tint(0),
            Self::TintAlpha => tint(c),
            Self::Rgb => [a, b, c, 255],
            Self::Rgba => [a, b, c, d],
        }
    }
}

/// The numbers of four ways, from left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern(pub [u8; QUAD]);

impl Pattern {
    /// Leaves the guess as it is. Always pattern 0, which decoders skip.
    pub const UNCHANGED: Self = Self([1; QUAD]);

    pub fn ways(self) -> [Way; QUAD] {
        self.0.map(|number| WAYS[usize::from(number)])
    }

    pub fn data_bytes(self) -> usize {
        self.ways().iter().map(|way| way.1.data_bytes()).sum()
    }

    /// Where each pixel's bytes start in the quad's data. Palette indices come first, so that a
    /// decoder can look up the first four bytes without knowing the pattern.
    pub fn offsets(self) -> [usize; QUAD] {
        let mut offsets = [0; QUAD];
        let mut next = 0;
        for palette_first in [true, false] {
            for (offset, Way(_, change)) in offsets.iter_mut().zip(self.ways()) {
                if (change == PixelChange::Palette) == palette_first {
                    *offset = next;
                    next += change.data_bytes();
                }
            }
        }
        offsets
    }
}
