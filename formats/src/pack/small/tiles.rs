//! Tiles: the LZ matches of the `small` profile. Each square of eight by eight pixels copies its
//! guess from a place in one of the image's sources.

use super::contexts::context;
use super::row::{SPAN, Span, lanes};
use crate::pack::dictionary::{KeySource, Keys, Pixel};

/// The symbols that start a tile. [`TILE_FROM_SOURCE`] plus a source's number starts a new one.
pub const TILE_AS_LEFT: u8 = 0;
pub const TILE_AS_ABOVE: u8 = 1;
pub const TILE_FROM_SOURCE: u8 = 2;

/// A source and a further shift. A number past the last source means a clear guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub source: u8,
    pub dx: i8,
    pub dy: i8,
}

#[inline(always)]
pub fn tile_context(left: Tile, above: Tile) -> usize {
    context::TILE + usize::from(left == above)
}

/// A tile's place in the dictionary's pixels, clipped to its key and its image.
#[derive(Clone, Copy, Default)]
pub struct TileWindow {
    /// The first of the tile's columns that counts, and the one after the last.
    pub(super) columns: (usize, usize),
    /// Wraps below zero for a tile that starts above its key.
    start: usize,
    stride: usize,
    /// Bit `i` is set if the tile's row `i` lies in the key.
    rows: u32,
}

impl TileWindow {
    /// Places a band of tiles, `width` pixels wide, whose top left pixel is (`left`, `top`) of the image.
    #[inline(always)]
    pub fn band(
        tiles: &[Tile],
        sources: &[KeySource],
        keys: Keys,
        (left, top): (usize, usize),
        width: usize,
    ) -> impl Iterator<Item = Self> {
        tiles.iter().enumerate().map(move |(span, tile)| {
            let Some(source) = sources.get(usize::from(tile.source)) else { return Self::default() };
            let key = keys.places[source.key as usize];
            let x = (left + span * SPAN) as i32 + source.dx + i32::from(tile.dx);
            let y = top as i32 + source.dy + i32::from(tile.dy);
            let clip = |edge: i32| edge.clamp(0, SPAN as i32) as usize;
            let columns = (clip(-x), clip(key.size.width as i32 - x).min(width - span * SPAN));
            let rows = (1 << clip(key.size.height as i32 - y)) - (1 << clip(-y));
            Self {
                columns,
                start: key.start.wrapping_add_signed(y as isize * key.size.width as isize + x as isize),
                stride: key.size.width as usize,
                rows: if columns.0 < columns.1 { rows } else { 0 },
            }
        })
    }

    /// The pixels under one of the tile's rows, including those in columns that do not count.
    #[inline(always)]
    pub(super) fn row(&self, row: usize, dictionary: &[Pixel]) -> Span<Pixel> {
        // Other rows read the clear margin at the dictionary's start, which spares a branch.
        let within = (self.rows as usize >> row & 1).wrapping_neg();
        let start = (self.start.wrapping_add(row * self.stride) & within) as u32 as usize;
        dictionary[start..start + SPAN].try_into().unwrap_or_default()
    }

    pub fn guess(&self, dictionary: &[Pixel]) -> [Span<u32>; SPAN] {
        let mask: Span<u32> = lanes(|i| if (self.columns.0..self.columns.1).contains(&i) { u32::MAX } else { 0 });
        lanes(|row| {
            let pixels = self.row(row, dictionary);
            lanes(|i| u32::from_le_bytes(pixels[i]) & mask[i])
        })
    }
}
