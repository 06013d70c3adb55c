//! Makes a quad in NEON or WebAssembly SIMD, with byte shuffles and no branch.

use bytemuck::cast;
use wide::{u8x16, u32x4};

use super::decode::{GROUP, QuadChunk};
use super::shuffles::Shuffles;
use crate::pack::dictionary::Pixel;

pub fn expand(shuffles: &[Shuffles; 256], chunk: &QuadChunk, out: &mut [Pixel]) -> Option<usize> {
    let palette = &chunk.tables.palette;
    let nonzero = |bytes: &[u8; GROUP]| {
        let parts: [u8x16; 4] = cast(*bytes);
        !parts.iter().rev().fold(0, |zeros, part| zeros << 16 | u64::from(part.simd_eq(u8x16::ZERO).to_bitmask()))
    };
    chunk.for_each_quad(out, nonzero, |pattern, data, guess, above| {
        let shuffles = &shuffles[usize::from(pattern)];
        let colour = |i: usize| u32::from_le_bytes(palette[usize::from(data[i])]);
        let colours: u8x16 = cast(u32x4::from_array([colour(0), colour(1), colour(2), colour(3)]));
        let data = u8x16::from_array(*data);
        // The tint's byte lies in green and in alpha. Red takes the low nibble of the one, and blue the high of the other.
        let nibbles: u32x4 = cast(data.shuffle(shuffles.nibbles));
        let tint: u8x16 = cast(nibbles >> 8_u32 & u32x4::splat(0xf) | nibbles >> 12_u32 & u32x4::splat(0xf_0000));
        let base = colours.shuffle(shuffles.colours) | cast::<_, u8x16>(guess) & shuffles.guess;
        cast(
            data.shuffle(shuffles.bytes) + tint + base + shuffles.constant + (cast::<_, u8x16>(above) & shuffles.above),
        )
    })
}
