//! Makes a quad in AVX2, with byte shuffles and no branch.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::decode::{GROUP, QuadChunk};
use super::shuffles::Shuffles;
use crate::cpu::Avx2;
use crate::pack::dictionary::Pixel;

pub fn expand(_: Avx2, shuffles: &[Shuffles; 256], chunk: &QuadChunk, out: &mut [Pixel]) -> Option<usize> {
    // SAFETY: an `Avx2` exists only on a processor with these instructions.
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
        let colours =
            _mm_shuffle_epi8(_mm_setr_epi32(colour(0), colour(1), colour(2), colour(3)), cast(shuffles.colours));
        let bytes = _mm_shuffle_epi8(cast(*data), cast(shuffles.bytes));
        // Each lane has the byte in its upper half; the multiplication brings its nibble to the bottom.
        let nibbles =
            _mm_mulhi_epu16(_mm_shuffle_epi8(cast(*data), cast(shuffles.nibbles)), _mm_set1_epi32(0x0010_0100));
        let tint = _mm_and_si128(nibbles, _mm_set1_epi16(15));
        let base = _mm_or_si128(colours, _mm_and_si128(cast(guess), cast(shuffles.guess)));
        let sum = _mm_add_epi8(_mm_add_epi8(bytes, tint), _mm_add_epi8(base, cast(shuffles.constant)));
        cast(_mm_add_epi8(sum, _mm_and_si128(cast(above), cast(shuffles.above))))
    })
}
