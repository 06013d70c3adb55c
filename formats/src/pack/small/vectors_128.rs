//! The decoder's kernels for NEON and WebAssembly SIMD. Each gives exactly what its portable twin in `kernels` does.

use bytemuck::cast;
use wide::{i16x8, i32x8, u8x16, u16x8, u32x4, u32x8, u64x2};

use super::contexts::{CLASSES, kind};
use super::kernels::Kernels;
use super::pending::Pending;
use super::predictor::{Predictor, WEIGHT_BITS};
use super::row::{Line, PixelRow, SPAN, Span};
use super::tiles::TileWindow;
use crate::pack::dictionary::Pixel;

/// Puts the green of each of four pixels in all its channels.
const GREENS: u8x16 = u8x16::from_array([1, 1, 1, 1, 5, 5, 5, 5, 9, 9, 9, 9, 13, 13, 13, 13]);
/// The last of the inputs is the residual. Blue's prediction takes its red, and not its blue.
const RED_FOR_BLUE: u8x16 = u8x16::from_array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 12, 15]);

#[derive(Clone, Copy)]
pub struct Vectors128;

impl Kernels for Vectors128 {
    #[inline(always)]
    fn tile_guess(self, window: TileWindow, dictionary: &[Pixel], out: &mut [Span<u32>; SPAN]) {
        let lane = i32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
        let before = |edge: usize| lane.simd_lt(i32x8::splat(edge as i32));
        let columns = !before(window.columns.0) & before(window.columns.1);
        for (row, out) in out.iter_mut().enumerate() {
            *out = cast(cast::<_, i32x8>(window.row(row, dictionary)) & columns);
        }
    }

    #[inline(always)]
    fn unchanged_kinds(self, guess: &Span<u32>) -> Span<u8> {
        let clear = i16x8::from_i32x8_saturate(cast(u32x8::from_array(*guess).simd_eq(u32x8::ZERO)));
        let kinds = clear + i16x8::ONE;
        let [kinds, _]: [u64; 2] = cast(u8x16::narrow_i16x8(kinds, kinds));
        kinds.to_le_bytes()
    }

    #[inline(always)]
    fn kind_contexts(self, line: &Line, above: &Line, inside: &PixelRow<u32>, x: u8) -> Span<u32> {
        let splat = u32x8::splat;
        let pixels_above = |shift: isize| u32x8::from_array(above.pixels.span(x, shift));
        let guess = u32x8::from_array(line.guess.span(x, 0));
        let north = pixels_above(0);
        let east_kinds = widen(above.kinds.span(x, 1)).min(i16x8::splat(3));
        let kinds = i32x8::from_i16x8(widen(above.kinds.span(x, 0)) | east_kinds << 3).cast_unsigned();

        let black = (guess << 8_u32).simd_eq(u32x8::ZERO);
        let solid = !black & (guess >> 24_u32).simd_eq(splat(255));
        let cover = !black & splat(32) | !(solid | guess.simd_eq(u32x8::ZERO)) & splat(64);

        let like_north = |other: u32x8, bit: u32| north.simd_eq(other) & splat(bit);
        let alike = like_north(guess, 128) | like_north(pixels_above(-1), 256) | like_north(pixels_above(1), 512);
        ((kinds | cover | alike) & u32x8::from_array(inside.span(x, 0))).to_array()
    }

    #[inline(always)]
    fn copies(self, line: &Line, above: &Line, x: u8) -> Span<u32> {
        let kinds = i32x8::from_i16x8(widen(line.kinds.span(x, 0))).cast_unsigned();
        let only = |kind: u8, pixels: Span<u32>| kinds.simd_eq(u32x8::splat(kind.into())) & u32x8::from_array(pixels);
        (only(kind::GUESS, line.guess.span(x, 0)) | only(kind::ABOVE, above.pixels.span(x, 0))).to_array()
    }

    #[inline(always)]
    fn predict(self, predictors: &[Predictor; CLASSES], pending: &Pending, line: &mut Line, above: &Line) {
        for &x in pending.predicted.columns() {
            let predictor = &predictors[usize::from(pending.classes.at(x, 0))];
            let factors: &[i16x8; 4] = &cast(predictor.factors);
            let side_by_side = |row: &PixelRow<u32>| cast::<_, u64>([row.at(x, -1), row.at(x, 0)]);
            let residual = u32::from_le_bytes(pending.residuals.at(x, 0));
            let first: u8x16 = cast(u64x2::from_array([side_by_side(&above.pixels), side_by_side(&line.guess)]));
            let last = [line.pixels.at(x, -1), above.pixels.at(x, 1), above.guess.at(x, 0), residual ^ 0x8080_8080];
            let last: u8x16 = cast(u32x4::from_array(last));

            let mut sum = cast::<_, i16x8>([predictor.bias, [0; 4]]);
            sum += products(first, first.shuffle(GREENS), [factors[0], factors[1]]);
            sum += products(last.shuffle(RED_FOR_BLUE), last.shuffle(GREENS), [factors[2], factors[3]]);
            let [_, upper]: [u64; 2] = cast(sum);
            sum = (sum + cast::<_, i16x8>(u64x2::splat(upper))) >> WEIGHT_BITS;

            let bytes = |pixel: u32| cast::<_, u8x16>(u32x4::splat(pixel));
            let light = (residual >> 8 & 0xff) * 0x0001_0001;
            let [made, ..]: [u32; 4] = cast(u8x16::narrow_i16x8(sum, sum) + (bytes(residual) + bytes(light)));
            line.pixels.set(x, made);
        }
    }
}

#[inline(always)]
fn widen(bytes: Span<u8>) -> i16x8 {
    i16x8::from_u8x16_low(cast([u64::from_le_bytes(bytes), 0]))
}

/// For four pixels at once: each channel of `own` times its first factor, plus that of `greens` times its second. The
/// last two pixels' products are added to those of the first two.
#[inline(always)]
fn products(own: u8x16, greens: u8x16, factors: [i16x8; 2]) -> i16x8 {
    let of_two = |own: i16x8, greens: i16x8, factors: i16x8| {
        let first: i16x8 = cast::<u16x8, i16x8>(cast::<_, u16x8>(factors) << 8) >> 8;
        let second: i16x8 = factors >> 8;
        (own * first).saturating_add(greens * second)
    };
    of_two(i16x8::from_u8x16_low(own), i16x8::from_u8x16_low(greens), factors[0])
        + of_two(i16x8::from_u8x16_high(own), i16x8::from_u8x16_high(greens), factors[1])
}
