//! The steps of decoding that work on a whole span or pixel at once. The defaults are the portable
//! definitions; `x86` and `vectors_128` have twins in vector instructions.

use super::contexts::{self, CLASSES, Energy, kind};
use super::pending::Pending;
use super::predictor::{Predictor, neighbours};
use super::row::{Line, PixelRow, SPAN, Span, lanes};
use super::tiles::{Tile, TileWindow};
use crate::pack::dictionary::Pixel;

/// What the bits just read were for.
pub enum KernelPurpose {
    /// A row of the strip at `left` begins.
    Row {
        left: usize,
        y: usize,
    },
    Tile {
        span: usize,
        tile: Tile,
    },
    Flag {
        span: usize,
    },
    Kind {
        x: u8,
        kind: u8,
    },
    Value {
        x: u8,
    },
}

pub trait Kernels: Copy {
    /// Only a trace listens, so in other decoders these calls compile to nothing.
    #[inline(always)]
    fn note(self, _bits_read: u64, _purpose: KernelPurpose) {}

    /// Runs one of the decoder's loops as a function of its own, which keeps its state in registers.
    #[inline(never)]
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn low_bits(self, word: u64, count: u32) -> u64 {
        word & !u64::MAX.wrapping_shl(count)
    }

    #[inline(always)]
    fn tile_guess(self, window: TileWindow, dictionary: &[Pixel], out: &mut [Span<u32>; SPAN]) {
        *out = window.guess(dictionary);
    }

    #[inline(always)]
    fn unchanged_kinds(self, guess: &Span<u32>) -> Span<u8> {
        contexts::unchanged_kinds(*guess)
    }

    #[inline(always)]
    fn kind_contexts(self, line: &Line, above: &Line, inside: &PixelRow<u32>, x: u8) -> Span<u32> {
        contexts::kind_contexts(above, x, line.guess.span(x, 0), inside.span(x, 0))
    }

    /// The pixels that are copies of the guess or of the row above; zero for the rest.
    #[inline(always)]
    fn copies(self, line: &Line, above: &Line, x: u8) -> Span<u32> {
        let kinds = line.kinds.span(x, 0);
        let guess = line.guess.span(x, 0);
        let north = above.pixels.span(x, 0);
        let only = |i: usize, kind: u8, pixel: u32| if kinds[i] == kind { pixel } else { 0 };
        lanes(|i| only(i, kind::GUESS, guess[i]) | only(i, kind::ABOVE, north[i]))
    }

    /// For each of the three bits of a kind, a byte with that bit of each pixel.
    #[inline(always)]
    fn kind_bits(self, kinds: Span<u8>) -> [u8; 3] {
        let gather =
            |bit: u32| (u64::from_le_bytes(kinds) >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080);
        [0, 1, 2].map(|bit| (gather(bit) >> 56) as u8)
    }

    #[inline(always)]
    fn levels(self, energy: &Energy, x: u8) -> Span<[u8; 4]> {
        energy.levels(x)
    }

    /// Makes the row's remaining pixels, from left to right.
    #[inline(always)]
    fn predict(self, predictors: &[Predictor; CLASSES], pending: &Pending, line: &mut Line, above: &Line) {
        for &x in pending.predicted.columns() {
            let predictor = &predictors[usize::from(pending.classes.at(x, 0))];
            line.pixels.set(x, predictor.pixel(&neighbours(line, above, x), pending.residuals.at(x, 0)));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernels for Portable {}
