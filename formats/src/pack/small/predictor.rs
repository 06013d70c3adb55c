//! Linear prediction of a pixel from seven neighbours, with weights trained for the pack.
//!
//! Red and blue are predicted as differences from green, and then take green's residual as well,
//! since light moves all three together.

use super::contexts::{ALPHA, BLUE, GREEN, RED, kind};
use super::row::Line;
use crate::bytes::Reader;
use crate::error::Error;

pub const NEIGHBOURS: usize = 7;
/// Weights are in 64ths.
pub const WEIGHT_BITS: u32 = 6;

/// Places among the [`neighbours`].
pub mod neighbour {
    pub const NORTH: usize = 1;
    pub const GUESS: usize = 3;
    pub const WEST: usize = 4;
}

/// Those that lie side by side in memory are paired for one load.
#[inline(always)]
pub fn neighbours(line: &Line, above: &Line, x: u8) -> [u32; NEIGHBOURS] {
    let pixels = &line.pixels;
    let guess = &line.guess;
    let north = |shift: isize| above.pixels.at(x, shift);
    [north(-1), north(0), guess.at(x, -1), guess.at(x, 0), pixels.at(x, -1), north(1), above.guess.at(x, 0)]
}

/// The channels for which a kind of pixel has residuals, in the order that they depend on each other.
pub const fn coded_channels(pixel_kind: u8) -> &'static [usize] {
    match pixel_kind {
        kind::SHADOW => &[ALPHA],
        kind::OPAQUE => &[GREEN, RED, BLUE],
        kind::BLEND => &[GREEN, RED, BLUE, ALPHA],
        _ => &[],
    }
}

/// One channel's stored weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weights {
    pub neighbours: [i8; NEIGHBOURS],
    /// In whole steps of the channel.
    pub bias: i8,
    /// On green's residual; red and blue only.
    pub green: i8,
    /// On red's residual; blue only.
    pub red: i8,
}

impl Weights {
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.neighbours.iter().chain([&self.bias, &self.green, &self.red]).map(|&weight| weight as u8));
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, Error> {
        let [neighbours @ .., bias, green, red] = reader.array::<{ NEIGHBOURS + 3 }>()?.map(|byte| byte as i8);
        Ok(Self { neighbours, bias, green, red })
    }
}

/// For each channel, the two channels of an input that it multiplies.
pub(super) const OF_NEIGHBOUR: [usize; 8] = [RED, GREEN, GREEN, GREEN, BLUE, GREEN, ALPHA, GREEN];
pub(super) const OF_RESIDUAL: [usize; 8] = [RED, GREEN, GREEN, GREEN, RED, GREEN, ALPHA, GREEN];

/// A class's weights, laid out for multiplying: the neighbours, then the residual as an eighth
/// input, offset by 128.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub struct Predictor {
    pub(super) factors: [[i8; 8]; NEIGHBOURS + 1],
    pub(super) bias: [i16; 4],
}

impl Predictor {
    pub fn new(pixel_kind: u8, mut weights: [Weights; 4]) -> Self {
        const ONE: i16 = 1 << WEIGHT_BITS;
        if pixel_kind == kind::LEFT {
            weights = [Weights::default(); 4];
            for channel in weights.iter_mut() {
                channel.neighbours[neighbour::WEST] = ONE as i8;
            }
        }
        let [red, green, blue, alpha] = weights;
        let mut factors = [[0, red.green, 0, 0, blue.red, blue.green, 0, 0]; NEIGHBOURS + 1];
        for (i, factors) in factors[..NEIGHBOURS].iter_mut().enumerate() {
            let [r, g, b, a] = weights.map(|channel| channel.neighbours[i]);
            *factors = [r, g.saturating_sub(r), g, 0, b, g.saturating_sub(b), a, 0];
        }
        let whole = |bias: i8| i32::from(bias) * i32::from(ONE);
        let bias = [
            whole(green.bias) + whole(red.bias) - 128 * i32::from(red.green),
            whole(green.bias),
            whole(green.bias) + whole(blue.bias) - 128 * (i32::from(blue.green) + i32::from(blue.red)),
            if pixel_kind == kind::OPAQUE { 255 * i32::from(ONE) } else { whole(alpha.bias) },
        ];
        Self { factors, bias: bias.map(|bias| (bias as i16).wrapping_add(ONE / 2)) }
    }

    /// One channel of the pixel that `residual` makes.
    #[inline(always)]
    pub fn channel(&self, channel: usize, neighbours: &[u32; NEIGHBOURS], residual: [u8; 4]) -> u8 {
        let product = |input: [u8; 4], picks: &[usize; 8], factors: &[i8; 8]| {
            let term = |i: usize| i16::from(input[picks[i]]) * i16::from(factors[i]);
            term(2 * channel).saturating_add(term(2 * channel + 1))
        };
        let mut sum = product(residual.map(|byte| byte ^ 0x80), &OF_RESIDUAL, &self.factors[NEIGHBOURS]);
        for (neighbour, factors) in neighbours.iter().zip(&self.factors) {
            sum = sum.wrapping_add(product(neighbour.to_le_bytes(), &OF_NEIGHBOUR, factors));
        }
        let predicted = (sum.wrapping_add(self.bias[channel]) >> WEIGHT_BITS).clamp(0, 255) as u8;
        let light = if channel == RED || channel == BLUE { residual[GREEN] } else { 0 };
        predicted.wrapping_add(residual[channel]).wrapping_add(light)
    }

    /// The pixel that `residual` makes.
    #[inline(always)]
    pub fn pixel(&self, neighbours: &[u32; NEIGHBOURS], residual: [u8; 4]) -> u32 {
        let channel = |channel: usize| self.channel(channel, neighbours, residual);
        u32::from_le_bytes([channel(RED), channel(GREEN), channel(BLUE), channel(ALPHA)])
    }
}
