//! Makes a quad with byte shuffles and no branch.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::decode::{GROUP, QuadChunk};
use super::pattern::{Base, Pattern, PixelChange, Way};
use crate::cpu::Vectors;
use crate::pack::dictionary::Pixel;

/// In a shuffle: this byte becomes zero.
const ZERO: u8 = 0x80;

/// A pattern as shuffles and masks, each giving one term of the quad's sum.
#[derive(Clone, Copy, Debug)]
pub struct Shuffles {
    bytes: __m128i,
    nibbles: __m128i,
    colours: __m128i,
    guess: __m128i,
    above: __m128i,
    constant: __m128i,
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

pub fn expand(_: Vectors, shuffles: &[Shuffles; 256], chunk: &QuadChunk, out: &mut [Pixel]) -> Option<usize> {
    // SAFETY: a `Vectors` exists only on a processor with these instructions.
    unsafe { expand_avx2(shuffles, chunk, out) }
}

#[target_feature(enable = "avx2,bmi1")]
fn expand_avx2(shuffles: &[Shuffles; 256], chunk: &QuadChunk, out: &mut [Pixel]) -> Option<usize> {
    let palette = &chunk.tables.palette;
    let zeros = |half: __m256i| u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_setzero_si256())) as u32);
    let nonzero = |bytes: &[u8; GROUP]| {
        let [low, high]: [__m256i; 2] = cast(*bytes);
        !(zeros(low) | zeros(high) << 32)
    };
    chunk.for_each_quad(out, nonzero, |pattern, data, guess, above| {
        let shuffles = &shuffles[usize::from(pattern)];
        let colour = |i: usize| i32::from_le_bytes(palette[usize::from(data[i])]);
        let colours = _mm_shuffle_epi8(_mm_setr_epi32(colour(0), colour(1), colour(2), colour(3)), shuffles.colours);
        let bytes = _mm_shuffle_epi8(cast(*data), shuffles.bytes);
        // Each lane has the byte in its upper half; the multiplication brings its nibble to the bottom.
        let nibbles = _mm_mulhi_epu16(_mm_shuffle_epi8(cast(*data), shuffles.nibbles), _mm_set1_epi32(0x0010_0100));
        let tint = _mm_and_si128(nibbles, _mm_set1_epi16(15));
        let base = _mm_or_si128(colours, _mm_and_si128(cast(guess), shuffles.guess));
        let sum = _mm_add_epi8(_mm_add_epi8(bytes, tint), _mm_add_epi8(base, shuffles.constant));
        cast(_mm_add_epi8(sum, _mm_and_si128(cast(above), shuffles.above)))
    })
}
