//! Follows the decoder through an image, and charges each bit to the pixels that it was read for.

use std::cell::RefCell;

use super::contexts::kind;
use super::kernels::{KernelPurpose, Kernels};
use super::row::{SPAN, STRIP_SPANS};
use super::tiles::Tile;
use crate::pack::job::DecodeJob;
use crate::pack::trace::{Origin, PixelTrace};

pub struct Ledger<'a> {
    job: &'a DecodeJob<'a>,
    pixels: &'a mut [PixelTrace],
    left: usize,
    y: usize,
    tiles: [Tile; STRIP_SPANS],
    bits_charged: u64,
}

impl<'a> Ledger<'a> {
    pub fn new(job: &'a DecodeJob<'a>, pixels: &'a mut [PixelTrace]) -> RefCell<Self> {
        RefCell::new(Self { job, pixels, left: 0, y: 0, tiles: [Tile::default(); _], bits_charged: 0 })
    }

    /// Shares `bits` out over a rectangle that starts in the current row. Past the image's right edge,
    /// its last column pays.
    fn charge(&mut self, x: usize, (columns, rows): (usize, usize), bits: f32) {
        let width = self.job.width;
        let x = (self.left + x).min(self.job.width - 1);
        let columns = columns.min(width - x);
        let rows = rows.min(self.pixels.len() / width - self.y);
        for row in self.pixels.chunks_mut(width).skip(self.y).take(rows) {
            for pixel in row[x..][..columns].iter_mut() {
                pixel.bits += bits / (columns * rows) as f32;
            }
        }
    }

    fn set_origin(&mut self, x: usize, kind: u8) {
        let tile = self.tiles[x / SPAN];
        let x = self.left + x;
        let source = self.job.sources.get(usize::from(tile.source));
        let dx = i32::from(tile.dx);
        let dy = i32::from(tile.dy);
        if x < self.job.width {
            self.pixels[self.y * self.job.width + x].origin = match kind {
                kind::CLEAR => Origin::Clear,
                kind::GUESS => Origin::under(source, self.job.keys, x as i32 + dx, self.y as i32 + dy),
                kind::LEFT => Origin::Left,
                kind::ABOVE => Origin::Above,
                kind::PALETTE => Origin::Palette,
                _ => Origin::Stored,
            };
        }
    }
}

impl Kernels for &RefCell<Ledger<'_>> {
    fn note(self, bits_read: u64, purpose: KernelPurpose) {
        let mut ledger = self.borrow_mut();
        let bits = bits_read.saturating_sub(std::mem::replace(&mut ledger.bits_charged, bits_read)) as f32;
        match purpose {
            KernelPurpose::Row { left, y } => {
                ledger.left = left;
                ledger.y = y;
            }
            KernelPurpose::Tile { span, tile } => {
                ledger.tiles[span] = tile;
                ledger.charge(span * SPAN, (SPAN, SPAN), bits);
            }
            KernelPurpose::Flag { span } => {
                ledger.charge(span * SPAN, (SPAN, 1), bits);
                for x in span * SPAN..(span + 1) * SPAN {
                    ledger.set_origin(x, kind::GUESS);
                }
            }
            KernelPurpose::Kind { x, kind } => {
                ledger.charge(x.into(), (1, 1), bits);
                ledger.set_origin(x.into(), kind);
            }
            KernelPurpose::Value { x } => ledger.charge(x.into(), (1, 1), bits),
        }
    }
}
