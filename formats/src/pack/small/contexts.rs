//! Pixel kinds, and the contexts that pick a table for each symbol. The packer and the decoder both
//! call these functions, so they cannot disagree.

use super::row::{Line, PixelRow, SPAN, Span, lanes};

/// How a pixel is made. Contexts lump together all kinds from [`kind::LEFT`] on.
pub mod kind {
    pub const CLEAR: u8 = 0;
    pub const GUESS: u8 = 1;
    /// Black, with a residual for alpha.
    pub const SHADOW: u8 = 2;
    pub const LEFT: u8 = 3;
    pub const ABOVE: u8 = 4;
    pub const PALETTE: u8 = 5;
    /// Alpha 255, with residuals for the colour.
    pub const OPAQUE: u8 = 6;
    /// Residuals for all four channels.
    pub const BLEND: u8 = 7;
}

pub const RED: usize = 0;
pub const GREEN: usize = 1;
pub const BLUE: usize = 2;
pub const ALPHA: usize = 3;

pub const KIND_CONTEXTS: usize = 1024;
const FLAG_CONTEXTS: usize = 16;
pub const CHOICE_CONTEXTS: usize = KIND_CONTEXTS + FLAG_CONTEXTS;

pub const CLASSES: usize = 256;
const LEVELS: usize = 16;
const RESIDUAL_CONTEXTS: usize = CLASSES / 2 * 4 * LEVELS;

/// The value contexts that follow those of the residuals.
pub mod context {
    use super::RESIDUAL_CONTEXTS;

    /// Two: the second if the tiles to the left and above are the same.
    pub const TILE: usize = RESIDUAL_CONTEXTS;
    pub const TILE_DX: usize = TILE + 2;
    pub const TILE_DY: usize = TILE + 3;
    pub const INDEX_HIGH: usize = TILE + 4;
    pub const INDEX_LOW: usize = TILE + 5;
    /// Six: by the length of the shortlist.
    pub const RANK: usize = TILE + 6;
}

pub const VALUE_CONTEXTS: usize = context::RANK + 6;

/// The kinds of a span that equals its guess.
#[inline(always)]
pub fn unchanged_kinds(guess: Span<u32>) -> Span<u8> {
    lanes(|i| u8::from(guess[i] != 0))
}

/// The context of the flag that says whether span number `span` differs from its guess.
#[inline(always)]
pub fn flag_context(changed_above: u32, span: usize, guess_is_visible: bool) -> usize {
    let three_above = (u64::from(changed_above) << 1 >> span) as usize & 7;
    KIND_CONTEXTS + 8 * usize::from(guess_is_visible) + three_above
}

/// The contexts for the kinds of the span at `x`. Pixels that are not `inside` get context 0, which
/// no pixel inside can have.
#[inline(always)]
pub fn kind_contexts(above: &Line, x: u8, guess: Span<u32>, inside: Span<u32>) -> Span<u32> {
    let west = above.pixels.span(x, -1);
    let north = above.pixels.span(x, 0);
    let east = above.pixels.span(x, 1);
    let north_kinds = above.kinds.span(x, 0);
    let east_kinds = above.kinds.span(x, 1);
    let bit = |set: bool, value: u32| if set { value } else { 0 };
    lanes(|i| {
        let kinds = u32::from(north_kinds[i]) | u32::from(east_kinds[i]).min(3) << 3;
        let coloured = guess[i] << 8 != 0;
        let opaque = guess[i] >> 24 == 255;
        let cover = bit(coloured, 32) | bit((guess[i] != 0) & !(coloured & opaque), 64);
        let alike = bit(north[i] == guess[i], 128) | bit(north[i] == west[i], 256) | bit(north[i] == east[i], 512);
        (kinds | cover | alike) & inside[i]
    })
}

/// A span's kinds are coded as two halves in turns, each on its own state.
pub const HALVES_IN_TURN: Span<usize> = [0, 4, 1, 5, 2, 6, 3, 7];

/// The kinds that the halves are taken to follow. The second starts before its left neighbour is
/// known, so the kind above that one stands in.
#[inline(always)]
pub fn kinds_before_halves(line: &Line, above: &Line, x: u8) -> [u8; 2] {
    [line.kinds.at(x, -1), above.kinds.at(x, SPAN as isize / 2 - 1)]
}

/// The classes of a span's pixels, which pick their predictors and residual contexts.
/// `left` is the kind of the pixel before the span.
#[inline(always)]
pub fn classes(kinds: Span<u8>, left: u8, above: Span<u8>, unchanged: Span<u8>) -> Span<u8> {
    const ONES: u64 = u64::from_le_bytes([1; SPAN]);
    let lump = |kinds: u64| (kinds | ((kinds >> 2 & ONES) * 3)) & (3 * ONES);
    let [kinds, above, unchanged] = [kinds, above, unchanged].map(u64::from_le_bytes);
    (kinds << 5 | lump(kinds << 8 | u64::from(left)) << 3 | lump(above) << 1 | unchanged).to_le_bytes()
}

pub const fn class_kind(class: u8) -> u8 {
    class >> 5
}

/// Whether a class's pixels have a visible pixel to the left, one above, and a visible guess.
pub const fn class_neighbours(class: u8) -> (bool, bool, bool) {
    (class & 0b11000 != 0, class & 0b110 != 0, class & 1 != 0)
}

/// How large the residuals have lately been in each column, a byte for each channel.
#[derive(Clone, Default)]
pub struct Energy(pub(super) PixelRow<[u8; 4]>);

type SpanBytes = [u8; 4 * SPAN];

#[inline(always)]
fn average(a: SpanBytes, b: SpanBytes) -> SpanBytes {
    lanes(|i| ((u16::from(a[i]) + u16::from(b[i]) + 1) >> 1) as u8)
}

impl Energy {
    #[inline(always)]
    fn bytes(&self, x: u8, shift: isize) -> SpanBytes {
        bytemuck::cast(self.0.span(x, shift))
    }

    /// The energy around each pixel of the span at `x`, from the rows above.
    #[inline(always)]
    pub fn levels(&self, x: u8) -> Span<[u8; 4]> {
        bytemuck::cast(average(self.bytes(x, 0), average(self.bytes(x, -1), self.bytes(x, 1))))
    }

    /// Takes in a finished span's residuals, which are zero where none was coded.
    #[inline(always)]
    pub fn update(&mut self, x: u8, residuals: Span<[u8; 4]>) {
        let residuals: SpanBytes = bytemuck::cast(residuals);
        // Roughly a logarithm, from 0 to 255, in operations that vector units have.
        let magnitudes = lanes(|i| {
            let size = (residuals[i] as i8).unsigned_abs();
            (((size.min(1) * 2 + size.min(3)) * 2 + size.min(7)) * 2 + size.min(15)) * 4 + size.min(59)
        });
        self.0.set_span(x, bytemuck::cast(average(self.bytes(x, 0), magnitudes)));
    }
}

#[inline(always)]
pub fn residual_context(class: u8, channel: usize, levels: [u8; 4]) -> usize {
    (usize::from(class >> 1) * 4 + channel) * LEVELS + usize::from(levels[channel]) * LEVELS / 256
}
