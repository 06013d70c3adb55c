//! Turns an image into symbols, in the order that the decoder reads them. Training, counting and
//! encoding all take this one walk, with different [`Sink`]s.

use tabor_formats::internal::pack::Keys;
use tabor_formats::internal::pack::small::{
    ALPHA, BLUE, CLASSES, Energy, GREEN, HALVES_IN_TURN, Line, NEIGHBOURS, PixelRow, Predictor, RED, SPAN, STRIP_SPANS,
    STRIP_WIDTH, TILE_AS_ABOVE, TILE_AS_LEFT, TILE_FROM_SOURCE, Tile, TileWindow, classes, coded_channels, context,
    flag_context, inside_mask, kind, kind_contexts, kinds_before_halves, lanes, neighbours, residual_context, spans_in,
    tile_context, unchanged_kinds,
};

use super::palette::Lookup;
use super::search::TilePlan;
use crate::image::Image;

/// A pixel that is no copy.
#[derive(Clone, Copy)]
pub struct Literal {
    pub pixel: u32,
    pub class: u8,
    pub neighbours: [u32; NEIGHBOURS],
    /// Zero for a palette colour.
    pub residual: [u8; 4],
}

pub trait Sink {
    fn choice(&mut self, _state: usize, _context: usize, _previous: u8, _symbol: u8) {}
    fn value(&mut self, _context: usize, _byte: u8) {}
    fn literal(&mut self, _literal: Literal) {}
}

impl<F: FnMut(Literal)> Sink for F {
    fn literal(&mut self, literal: Literal) {
        self(literal);
    }
}

/// An image and all that is decided about it.
pub struct EncodeJob<'a> {
    pub image: &'a Image,
    pub plan: &'a TilePlan,
    pub keys: Keys<'a>,
    pub uses_palette: bool,
}

impl EncodeJob<'_> {
    /// The first column of each strip.
    pub fn strips(&self) -> impl Iterator<Item = usize> {
        (0..self.image.width()).step_by(STRIP_WIDTH)
    }
}

pub struct Coder {
    pub predictors: Box<[Predictor; CLASSES]>,
    pub palette: Lookup,
}

impl Coder {
    pub fn walk(&self, job: &EncodeJob, sink: &mut impl Sink) {
        for left in job.strips() {
            self.walk_strip(job, left, sink);
        }
    }

    pub fn walk_strip(&self, job: &EncodeJob, left: usize, sink: &mut impl Sink) {
        let width = STRIP_WIDTH.min(job.image.width() - left);
        let spans = width.div_ceil(SPAN);
        let inside = inside_mask(width);
        let mut tiles = [Tile::default(); STRIP_SPANS];
        let mut guesses = vec![[[0; SPAN]; SPAN]; spans];
        let mut line = &mut Line::default();
        let mut above = &mut Line::default();
        let mut energy = Energy::default();

        for y in 0..job.image.height() {
            if y % SPAN == 0 && !job.plan.sources.is_empty() {
                let band = &job.plan.tiles[y / SPAN * job.image.width().div_ceil(SPAN) + left / SPAN..][..spans];
                write_tiles(band, &mut tiles, job.plan.sources.len(), sink);
                let windows = TileWindow::band(band, &job.plan.sources, job.keys, (left, y), width);
                guesses = windows.map(|window| window.guess(job.keys.pixels)).collect();
            }
            let row = &job.image.row(y)[left..][..width];
            line.changed = 0;
            let mut previous = 0;
            for (span, (tile, pixels)) in guesses.iter().zip(row.chunks(SPAN)).enumerate() {
                let x = (span * SPAN) as u8;
                let guess = tile[y % SPAN];
                let pixels = lanes(|i| pixels.get(i).map_or(0, |&pixel| u32::from_le_bytes(pixel)));
                line.guess.set_span(x, guess);
                line.pixels.set_span(x, pixels);
                line.kinds.set_span(x, unchanged_kinds(guess));
                let flag = u8::from(pixels != guess);
                sink.choice(0, flag_context(above.changed, span, guess != [0; SPAN]), previous, flag);
                line.changed |= u32::from(flag) << span;
                previous = flag;
            }
            self.write_kinds(job.uses_palette, &inside, line, above, sink);
            self.write_literals(line, above, &mut energy, sink);
            std::mem::swap(&mut line, &mut above);
        }
    }

    fn write_kinds(
        &self,
        uses_palette: bool,
        inside: &PixelRow<u32>,
        line: &mut Line,
        above: &Line,
        sink: &mut impl Sink,
    ) {
        for first in spans_in(line.changed) {
            let contexts = kind_contexts(above, first, line.guess.span(first, 0), inside.span(first, 0));
            let kinds = lanes(|i| {
                let x = first + i as u8;
                match line.pixels.at(x, 0) {
                    0 => kind::CLEAR,
                    pixel if pixel == line.guess.at(x, 0) => kind::GUESS,
                    pixel if pixel == line.pixels.at(x, -1) => kind::LEFT,
                    pixel if pixel == above.pixels.at(x, 0) => kind::ABOVE,
                    pixel if uses_palette && self.palette.has(pixel) => kind::PALETTE,
                    pixel if pixel << 8 == 0 => kind::SHADOW,
                    pixel if pixel >> 24 == 255 => kind::OPAQUE,
                    _ => kind::BLEND,
                }
            });
            line.kinds.set_span(first, kinds);
            let mut previous = kinds_before_halves(line, above, first);
            for i in HALVES_IN_TURN {
                let half = i / (SPAN / 2);
                sink.choice(half, contexts[i] as usize, previous[half], kinds[i]);
                previous[half] = kinds[i];
            }
        }
    }

    fn write_literals(&self, line: &Line, above: &Line, energy: &mut Energy, sink: &mut impl Sink) {
        let mut residuals: PixelRow<[u8; 4]> = PixelRow::default();
        let mut coded: Vec<(Literal, u8, [u8; 4])> = Vec::new();
        for first in spans_in(line.changed) {
            let kinds = line.kinds.span(first, 0);
            let levels = energy.levels(first);
            let unchanged = unchanged_kinds(line.guess.span(first, 0));
            let classes = classes(kinds, line.kinds.at(first, -1), above.kinds.span(first, 0), unchanged);
            for i in (0..SPAN).filter(|&i| kinds[i] == kind::SHADOW || kinds[i] >= kind::PALETTE) {
                let x = first + i as u8;
                let literal = self.literal(line.pixels.at(x, 0), classes[i], kinds[i], neighbours(line, above, x));
                sink.literal(literal);
                residuals.set(x, literal.residual);
                match kinds[i] {
                    kind::PALETTE => self.palette.write(literal.pixel, above.pixels.at(x, 0), sink),
                    kind => coded.push((literal, kind, levels[i])),
                }
            }
        }
        for (channels, absent_from) in [(&[RED, GREEN, BLUE][..], kind::SHADOW), (&[ALPHA], kind::OPAQUE)] {
            for (literal, _, levels) in coded.iter().filter(|(_, kind, _)| *kind != absent_from) {
                for &channel in channels {
                    sink.value(residual_context(literal.class, channel, *levels), literal.residual[channel]);
                }
            }
        }
        for x in spans_in(line.changed) {
            energy.update(x, residuals.span(x, 0));
        }
    }

    fn literal(&self, pixel: u32, class: u8, kind: u8, neighbours: [u32; NEIGHBOURS]) -> Literal {
        let predictor = &self.predictors[usize::from(class)];
        let mut residual = [0; 4];
        for &channel in coded_channels(kind) {
            residual[channel] =
                pixel.to_le_bytes()[channel].wrapping_sub(predictor.channel(channel, &neighbours, residual));
        }
        Literal { pixel, class, neighbours, residual }
    }
}

/// `tiles` holds the band above, and then this one.
fn write_tiles(band: &[Tile], tiles: &mut [Tile], sources: usize, sink: &mut impl Sink) {
    let mut left = tiles[0];
    for (&tile, above) in band.iter().zip(tiles) {
        let context = tile_context(left, *above);
        if tile == left {
            sink.value(context, TILE_AS_LEFT);
        } else if tile == *above {
            sink.value(context, TILE_AS_ABOVE);
        } else {
            sink.value(context, TILE_FROM_SOURCE + tile.source);
            if usize::from(tile.source) < sources {
                sink.value(context::TILE_DX, tile.dx as u8);
                sink.value(context::TILE_DY, tile.dy as u8);
            }
        }
        left = tile;
        *above = tile;
    }
}
