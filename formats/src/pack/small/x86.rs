//! The decoder's kernels in AVX2. Each gives exactly what its portable twin in `kernels` does.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::contexts::{CLASSES, Energy, kind};
use super::kernels::Kernels;
use super::pending::Pending;
use super::predictor::{OF_NEIGHBOUR, OF_RESIDUAL, Predictor, WEIGHT_BITS};
use super::row::{Line, PixelRow, SPAN, Span};
use super::tiles::TileWindow;
use crate::cpu::Avx2;
use crate::pack::dictionary::Pixel;

/// Implements the trait with bodies that may use the instructions that an [`Avx2`] vouches for.
macro_rules! kernels {
    ($($(#[$inline:meta])? fn $name:ident $(<$result:ident>)? ($($argument:ident: $type:ty),*) $(-> $returns:ty)? $body:block)*) => {
        impl Kernels for Avx2 {$(
            #[inline(always)]
            fn $name $(<$result>)? (self, $($argument: $type),*) $(-> $returns)? {
                #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
                $(#[$inline])?
                fn kernel $(<$result>)? ($($argument: $type),*) $(-> $returns)? $body
                // SAFETY: an `Avx2` exists only on a processor with these instructions.
                unsafe { kernel($($argument),*) }
            }
        )*}
    };
}

kernels! {
    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline]
    fn low_bits(word: u64, count: u32) -> u64 {
        _bzhi_u64(word, count)
    }

    #[inline]
    fn tile_guess(window: TileWindow, dictionary: &[Pixel], out: &mut [Span<u32>; SPAN]) {
        let lane = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
        let before = |edge: usize| _mm256_cmpgt_epi32(_mm256_set1_epi32(edge as i32), lane);
        let columns = _mm256_andnot_si256(before(window.columns.0), before(window.columns.1));
        for (row, out) in out.iter_mut().enumerate() {
            *out = cast(_mm256_and_si256(cast(window.row(row, dictionary)), columns));
        }
    }

    #[inline]
    fn unchanged_kinds(guess: &Span<u32>) -> Span<u8> {
        let clear = _mm256_cmpeq_epi32(cast(*guess), _mm256_setzero_si256());
        let words = _mm_packs_epi32(_mm256_castsi256_si128(clear), _mm256_extracti128_si256::<1>(clear));
        _mm_cvtsi128_si64(_mm_add_epi8(_mm_packs_epi16(words, words), _mm_set1_epi8(1))).to_le_bytes()
    }

    #[inline]
    fn kind_contexts(line: &Line, above: &Line, inside: &PixelRow<u32>, x: u8) -> Span<u32> {
        let (splat, or, equal) = (_mm256_set1_epi32, _mm256_or_si256, _mm256_cmpeq_epi32);
        let (guess, north): (__m256i, __m256i) = (cast(line.guess.span(x, 0)), cast(above.pixels.span(x, 0)));
        let east_kinds = _mm256_min_epi32(widen(above.kinds.span(x, 1)), splat(3));
        let kinds = or(widen(above.kinds.span(x, 0)), _mm256_slli_epi32::<3>(east_kinds));

        let black = equal(_mm256_slli_epi32::<8>(guess), splat(0));
        let solid = _mm256_andnot_si256(black, equal(_mm256_srli_epi32::<24>(guess), splat(255)));
        let cover = or(_mm256_andnot_si256(black, splat(32)), _mm256_andnot_si256(or(solid, equal(guess, splat(0))), splat(64)));

        let like_north = |other: __m256i, bit: i32| _mm256_and_si256(equal(north, other), splat(bit));
        let sides = or(like_north(cast(above.pixels.span(x, -1)), 256), like_north(cast(above.pixels.span(x, 1)), 512));
        cast(_mm256_and_si256(or(or(kinds, cover), or(like_north(guess, 128), sides)), cast(inside.span(x, 0))))
    }

    #[inline]
    fn copies(line: &Line, above: &Line, x: u8) -> Span<u32> {
        let kinds = widen(line.kinds.span(x, 0));
        let only = |kind: u8, pixels: Span<u32>| _mm256_and_si256(_mm256_cmpeq_epi32(kinds, _mm256_set1_epi32(kind.into())), cast(pixels));
        cast(_mm256_or_si256(only(kind::GUESS, line.guess.span(x, 0)), only(kind::ABOVE, above.pixels.span(x, 0))))
    }

    #[inline]
    fn kind_bits(kinds: Span<u8>) -> [u8; 3] {
        let shifted = _mm256_sllv_epi64(_mm256_set1_epi64x(i64::from_le_bytes(kinds)), _mm256_setr_epi64x(7, 6, 5, 0));
        let [ones, twos, fours, _] = _mm256_movemask_epi8(shifted).to_le_bytes();
        [ones, twos, fours]
    }

    #[inline]
    fn levels(energy: &Energy, x: u8) -> Span<[u8; 4]> {
        let at = |shift: isize| cast(energy.0.span(x, shift));
        let smooth = _mm256_avg_epu8(at(0), _mm256_avg_epu8(at(-1), at(1)));
        cast(smooth)
    }

    #[inline]
    fn predict(predictors: &[Predictor; CLASSES], pending: &Pending, line: &mut Line, above: &Line) {
        const TWO_NEIGHBOURS: [u8; 16] = picks(OF_NEIGHBOUR, OF_NEIGHBOUR);
        const WITH_RESIDUAL: [u8; 16] = picks(OF_NEIGHBOUR, OF_RESIDUAL);
        const NOTHING_OR_WEST: [[u8; 16]; 2] = [[0x80; 16], TWO_NEIGHBOURS];
        let (mut made, mut next) = (_mm_setzero_si128(), 0);
        for &x in pending.predicted.columns() {
            let predictor = &predictors[usize::from(pending.classes.at(x, 0))];
            let factors: &[__m128i; 4] = &cast(predictor.factors);
            let products = |inputs: __m128i, picks: [u8; 16], pair: usize| {
                _mm_maddubs_epi16(_mm_shuffle_epi8(inputs, cast(picks)), factors[pair])
            };
            let one = |row: &PixelRow<u32>, x: u8, shift: isize| _mm_cvtsi32_si128(row.at(x, shift) as i32);
            let two = |row: &PixelRow<u32>| _mm256_castsi256_si128(cast(row.span(x, -1)));

            // A western neighbour that was only just made is taken from its register, since loading
            // it would wait for the store. The clear margin is loaded in its place.
            let follows = x == next;
            let stored_west = one(&line.pixels, std::hint::select_unpredictable(follows, 0, x), -1);
            let residual = _mm_cvtsi32_si128(i32::from_le_bytes(pending.residuals.at(x, 0)));
            let offset = _mm_xor_si128(residual, _mm_set1_epi8(i8::MIN));
            let mut sum = _mm_cvtsi64_si128(cast(predictor.bias));
            sum = _mm_add_epi16(sum, products(two(&above.pixels), TWO_NEIGHBOURS, 0));
            sum = _mm_add_epi16(sum, products(two(&line.guess), TWO_NEIGHBOURS, 1));
            sum = _mm_add_epi16(sum, products(_mm_unpacklo_epi32(stored_west, one(&above.pixels, x, 1)), TWO_NEIGHBOURS, 2));
            sum = _mm_add_epi16(sum, products(_mm_unpacklo_epi32(one(&above.guess, x, 0), offset), WITH_RESIDUAL, 3));
            sum = _mm_add_epi16(sum, _mm_unpackhi_epi64(sum, sum));
            sum = _mm_add_epi16(sum, products(made, NOTHING_OR_WEST[usize::from(follows)], 2));
            sum = _mm_srai_epi16::<{ WEIGHT_BITS as i32 }>(sum);
            let light = _mm_shuffle_epi8(residual, _mm_set1_epi32(i32::from_le_bytes([1, 0x80, 1, 0x80])));
            (made, next) = (_mm_add_epi8(_mm_packus_epi16(sum, sum), _mm_add_epi8(residual, light)), x.wrapping_add(1));
            line.pixels.set(x, _mm_cvtsi128_si32(made) as u32);
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn widen(bytes: Span<u8>) -> __m256i {
    _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(bytes)))
}

/// The shuffle that picks the channels to multiply from two inputs.
const fn picks(first: [usize; 8], second: [usize; 8]) -> [u8; 16] {
    let mut shuffle = [0; 16];
    let mut i = 0;
    while i < 8 {
        shuffle[i] = first[i] as u8;
        shuffle[i + 8] = second[i] as u8 + 4;
        i += 1;
    }
    shuffle
}
