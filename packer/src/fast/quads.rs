//! An image as quads of pixels, and the ways in which each pixel could be made.

use rustc_hash::FxHashMap;
use tabor_formats::internal::pack::fast::{Base, PixelChange, QUAD, TINT_BIAS, WAYS, Way, fill_guess};
use tabor_formats::internal::pack::{KeySource, Keys, Pixel};

use crate::image::Image;
use crate::tally::commonest;

/// A pixel and the two that a decoder can start from.
#[derive(Clone, Copy, Default)]
pub struct QuadPosition {
    pixel: Pixel,
    guess: Pixel,
    above: Pixel,
}

pub type Quad = [QuadPosition; QUAD];

/// Bit `i` is set if `WAYS[i]` can make the pixel.
pub type WaySet = u16;

pub fn quads<'a>(image: &'a Image, source: Option<&KeySource>, keys: Keys) -> impl Iterator<Item = Quad> + use<'a> {
    let pixels = &image.pixels;
    let width = image.width();
    let mut guess = vec![[0; 4]; pixels.len()];
    if !pixels.is_empty() {
        fill_guess(&mut guess, width, source, keys);
    }
    (0..pixels.len()).step_by(QUAD).map(move |first| {
        let has_above = width >= QUAD && first >= width;
        std::array::from_fn(|i| {
            let at = |pixels: &[Pixel], index: usize| pixels.get(index).copied().unwrap_or_default();
            let above = if has_above { pixels[first + i - width] } else { [0; 4] };
            QuadPosition { pixel: at(pixels, first + i), guess: at(&guess, first + i), above }
        })
    })
}

pub struct PaletteIndex {
    colours: Vec<Pixel>,
    indices: FxHashMap<u32, u8>,
}

impl PaletteIndex {
    /// The commonest colours among the pixels that have no cheap way without it.
    pub fn train<'a>(quads: impl Iterator<Item = &'a Quad>) -> Self {
        let dear = |place: &&QuadPosition| {
            place.pixel[..3] != [0; 3] && place.pixel != place.guess && place.pixel != place.above
        };
        let mut ranked = commonest(quads.flatten().filter(dear).map(|place| u32::from_le_bytes(place.pixel)), 256);
        ranked.retain(|&(_, count)| count > 2);
        let colours = ranked.iter().map(|(colour, _)| colour.to_le_bytes()).collect();
        Self { colours, indices: ranked.iter().map(|&(colour, _)| colour).zip(0..=u8::MAX).collect() }
    }

    #[inline]
    fn index(&self, pixel: Pixel) -> Option<u8> {
        self.indices.get(&u32::from_le_bytes(pixel)).copied()
    }

    pub fn into_colours(self) -> Vec<Pixel> {
        self.colours
    }
}

impl QuadPosition {
    #[inline(always)]
    fn difference(&self, base: Base) -> Pixel {
        let base = match base {
            Base::Clear => [0; 4],
            Base::Guess => self.guess,
            Base::Above => self.above,
        };
        std::array::from_fn(|channel| self.pixel[channel].wrapping_sub(base[channel]))
    }

    /// Whether `way` can make the pixel, and if so the bytes that it needs.
    #[inline(always)]
    pub fn bytes(&self, Way(base, change): Way, palette: &PaletteIndex) -> (bool, [u8; 4]) {
        let [red, green, blue, alpha] = self.difference(base);
        let tint = |channel: u8| channel.wrapping_sub(green).wrapping_add(TINT_BIAS);
        let tints_fit = (tint(red) | tint(blue)) < 16;
        let tinted = [green, tint(red) & 15 | tint(blue) << 4, alpha, 0];
        match change {
            PixelChange::Nothing => (red | green | blue | alpha == 0, [0; 4]),
            PixelChange::Palette => palette.index(self.pixel).map_or((false, [0; 4]), |index| (true, [index; 4])),
            PixelChange::Alpha => (red | green | blue == 0, [alpha; 4]),
            PixelChange::Grey => ((red ^ green) | (blue ^ green) | alpha == 0, tinted),
            PixelChange::Tint => (tints_fit & (alpha == 0), tinted),
            PixelChange::TintAlpha => (tints_fit, tinted),
            PixelChange::Rgb => (alpha == 255, [red, green, blue, alpha]),
            PixelChange::Rgba => (true, [red, green, blue, alpha]),
        }
    }

    #[inline]
    pub fn ways(&self, palette: &PaletteIndex) -> WaySet {
        // Written out, so that each way's test is compiled on its own and shares the differences.
        macro_rules! set {
            ($($number:literal)*) => { $(WaySet::from(self.bytes(WAYS[$number], palette).0) << $number)|* };
        }
        set!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14)
    }
}
