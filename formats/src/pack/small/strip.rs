//! Decodes one strip of a `small` image, row by row.

use super::ans::byte_to_ordinal;
use super::contexts::{
    ALPHA, BLUE, Energy, GREEN, HALVES_IN_TURN, KIND_CONTEXTS, RED, context, flag_context, kinds_before_halves,
    residual_context,
};
use super::decoder::SmallDecoder;
use super::kernels::{KernelPurpose, Kernels};
use super::palette::{INDEX_LOW_BITS, shortlist_under};
use super::pending::Pending;
use super::row::{Line, PixelRow, SPAN, STRIP_SPANS, STRIP_WIDTH, Span, inside_mask, lanes, spans_in};
use super::stream::Stream;
use super::tiles::{TILE_AS_ABOVE, TILE_AS_LEFT, TILE_FROM_SOURCE, Tile, TileWindow, tile_context};
use crate::pack::dictionary::Pixel;
use crate::pack::job::DecodeJob;

/// The guess for eight rows, tile by tile.
type Band = [[Span<u32>; SPAN]];

pub struct Strip<'a, K> {
    pub decoder: &'a SmallDecoder,
    pub kernels: K,
    pub job: &'a DecodeJob<'a>,
    /// The strip's first column in the image.
    pub left: usize,
}

impl<K: Kernels> Strip<'_, K> {
    /// Decodes a strip of `len` bytes, which start `bytes`. Returns whether they were whole.
    pub fn decode(&self, bytes: &[u8], len: usize, out: &mut [Pixel]) -> bool {
        let mut stream = Stream::new(self.kernels, bytes);
        self.kernels.apart(
            #[inline(always)]
            || self.decode_rows(&mut stream, out),
        );
        stream.is_finished(len)
    }

    /// Runs a loop that reads from the stream on a copy of it, which can live in registers.
    #[inline(always)]
    fn reading(&self, stream: &mut Stream<K>, read: impl FnOnce(&mut Stream<K>)) {
        self.kernels.apart(
            #[inline(always)]
            move || {
                let mut copy = *stream;
                read(&mut copy);
                *stream = copy;
            },
        );
    }

    #[inline(always)]
    fn decode_rows(&self, stream: &mut Stream<K>, out: &mut [Pixel]) {
        let width = STRIP_WIDTH.min(self.job.width - self.left);
        let spans = width.div_ceil(SPAN);
        let inside = inside_mask(width);
        let tiles = &mut [Tile::default(); STRIP_SPANS][..spans];
        let band = &mut [[[0; SPAN]; SPAN]; STRIP_SPANS][..spans];
        let mut line = &mut Line::default();
        let mut above = &mut Line::default();
        let pending = &mut Pending::default();
        let energy = &mut Energy::default();

        for y in 0..out.len() / self.job.width {
            stream.note(KernelPurpose::Row { left: self.left, y });
            if y % SPAN == 0 && !self.job.sources.is_empty() {
                self.reading(
                    stream,
                    #[inline(always)]
                    |stream| self.read_tiles(stream, tiles),
                );
                for (window, guess) in
                    TileWindow::band(tiles, self.job.sources, self.job.keys, (self.left, y), width).zip(&mut *band)
                {
                    self.kernels.tile_guess(window, self.job.keys.pixels, guess);
                }
            }
            self.reading(
                stream,
                #[inline(always)]
                |stream| self.read_flags(stream, band, y % SPAN, line, above),
            );
            if line.changed != 0 {
                self.reading(
                    stream,
                    #[inline(always)]
                    |stream| self.read_kinds(stream, &inside, line, above),
                );
                pending.collect(self.kernels, line, above, energy);
                self.reading(
                    stream,
                    #[inline(always)]
                    |stream| self.read_literals(stream, pending, line, above),
                );
                self.kernels.predict(&self.decoder.predictors, pending, line, above);
                for x in spans_in(line.changed) {
                    energy.update(x, pending.residuals.span(x, 0));
                }
            }
            // Whole spans may spill into the next row, which is written later, but not into the next strip.
            let row = &mut out[y * self.job.width + self.left..];
            let whole = if width == self.job.width && row.len() >= spans * SPAN { spans } else { width / SPAN };
            for (span, out) in row.as_chunks_mut::<SPAN>().0[..whole].iter_mut().enumerate() {
                *out = lanes(|i| line.pixels.span((span * SPAN) as u8, 0)[i].to_le_bytes());
            }
            for (out, pixel) in row.iter_mut().zip(line.pixels.first(width)).skip(whole * SPAN) {
                *out = pixel.to_le_bytes();
            }
            std::mem::swap(&mut line, &mut above);
        }
    }

    /// Replaces the tiles of the band above with those of the next.
    #[inline(always)]
    fn read_tiles(&self, stream: &mut Stream<K>, tiles: &mut [Tile]) {
        let values = self.decoder.values.view();
        let mut left = tiles[0];
        for (span, tile) in tiles.iter_mut().enumerate() {
            stream.refill();
            left = match stream.value(values, tile_context(left, *tile)) {
                TILE_AS_LEFT => left,
                TILE_AS_ABOVE => *tile,
                symbol if usize::from(symbol - TILE_FROM_SOURCE) < self.job.sources.len() => Tile {
                    source: symbol - TILE_FROM_SOURCE,
                    dx: stream.value(values, context::TILE_DX) as i8,
                    dy: stream.value(values, context::TILE_DY) as i8,
                },
                symbol => Tile { source: symbol - TILE_FROM_SOURCE, dx: 0, dy: 0 },
            };
            *tile = left;
            stream.note(KernelPurpose::Tile { span, tile: left });
        }
    }

    /// Fills the line with its guess, and reads which spans differ from that.
    #[inline(always)]
    fn read_flags(&self, stream: &mut Stream<K>, band: &Band, row: usize, line: &mut Line, above: &Line) {
        let choices = self.decoder.choices.view();
        let mut changed = 0;
        let changed_above = above.changed;
        stream.follow(0, 0);
        for (span, tile) in band.iter().enumerate() {
            let x = (span * SPAN) as u8;
            let guess = tile[row];
            let kinds = self.kernels.unchanged_kinds(&guess);
            line.guess.set_span(x, guess);
            line.pixels.set_span(x, guess);
            line.kinds.set_span(x, kinds);
            if span % 8 == 0 {
                stream.refill();
            }
            let flag = stream.choice(choices, 0, flag_context(changed_above, span, kinds != [0; SPAN]));
            changed |= u32::from(flag & 1) << span;
            stream.note(KernelPurpose::Flag { span });
        }
        line.changed = changed;
    }

    #[inline(always)]
    fn read_kinds(&self, stream: &mut Stream<K>, inside: &PixelRow<u32>, line: &mut Line, above: &Line) {
        let choices = self.decoder.choices.view();
        for x in spans_in(line.changed) {
            // Kept in memory: picking lanes out of a register costs more than loading them.
            let contexts = self.kernels.kind_contexts(line, above, inside, x);
            let contexts = std::hint::black_box(&contexts);
            let [first, second] = kinds_before_halves(line, above, x);
            stream.follow(0, first);
            stream.follow(1, second);
            stream.refill();
            let kinds = line.kinds.span_mut(x);
            for i in HALVES_IN_TURN {
                kinds[i] = stream.choice(choices, i / (SPAN / 2), contexts[i] as usize % KIND_CONTEXTS);
                stream.note(KernelPurpose::Kind { x: x.wrapping_add(i as u8), kind: kinds[i] });
            }
        }
    }

    #[inline(always)]
    fn read_literals(&self, stream: &mut Stream<K>, pending: &mut Pending, line: &mut Line, above: &Line) {
        let values = self.decoder.values.view();
        for &x in pending.palette.columns() {
            stream.refill();
            let shortlist = &self.decoder.shortlists[shortlist_under(above.pixels.at(x, 0))];
            let index = match byte_to_ordinal(stream.value(values, shortlist[0].into())) {
                0 => {
                    let high = usize::from(byte_to_ordinal(stream.value(values, context::INDEX_HIGH)));
                    high << INDEX_LOW_BITS | usize::from(byte_to_ordinal(stream.value(values, context::INDEX_LOW)))
                }
                rank => shortlist[usize::from(rank) % shortlist.len()].into(),
            };
            line.pixels.set(x, self.decoder.colours.get(index).copied().unwrap_or(0));
            stream.note(KernelPurpose::Value { x });
        }
        for &x in pending.coloured.columns() {
            stream.refill();
            let class = pending.classes.at(x, 0);
            let levels = pending.levels.at(x, 0);
            let red = stream.value(values, residual_context(class, RED, levels));
            let green = stream.value(values, residual_context(class, GREEN, levels));
            let blue = stream.value(values, residual_context(class, BLUE, levels));
            pending.residuals.at_mut(x)[..ALPHA].copy_from_slice(&[red, green, blue]);
            stream.note(KernelPurpose::Value { x });
        }
        for &x in pending.translucent.columns() {
            stream.refill();
            let context = residual_context(pending.classes.at(x, 0), ALPHA, pending.levels.at(x, 0));
            pending.residuals.at_mut(x)[ALPHA] = stream.value(values, context);
            stream.note(KernelPurpose::Value { x });
        }
    }
}
