//! The encoder of the `fast` profile. The format itself is in `tabor_formats::pack::fast`.

mod lz4;
mod patterns;
mod quads;

use rayon::prelude::*;
use tabor_formats::internal::pack::fast::{CHUNK_QUADS, FastModel, MAX_TABLE_MEMORY_BYTES};
use tabor_formats::internal::pack::{KeySource, KeySources};

use self::patterns::Patterns;
use self::quads::{PaletteIndex, Quad, quads};
use crate::Progress;
use crate::deduplicate::Distinct;
use crate::dictionary::{self, Effort};
use crate::image::sample;
use crate::pack::Encoded;

const EFFORT: Effort = Effort { alike: 6, adjacent: 2, sources: 1 };
/// Pixels to train the palette, the patterns and the LZ4 dictionary on: a third of all, within bounds.
const SAMPLE_PIXELS: std::ops::RangeInclusive<usize> = 1 << 16..=1 << 19;

/// `memory` is what a reader may spend on the dictionary and the tables.
pub fn encode(distinct: &Distinct, memory: usize, progress: &dyn Progress) -> Encoded {
    let for_dictionary = memory.saturating_sub(MAX_TABLE_MEMORY_BYTES);
    let best_source = |_: &_, offers: &[dictionary::Offer]| offers.first().map(|offer| offer.source);
    let trained = dictionary::train(distinct, for_dictionary, EFFORT, progress, best_source);
    let sources: &[Option<KeySource>] = &trained.plans;
    let quads_of = |index: usize| quads(&distinct.images[index], sources[index].as_ref(), trained.dictionary.keys());

    progress.start("encoding", sources.len());
    let pixels: usize = distinct.images.iter().map(|image| image.pixels.len()).sum();
    let sample_pixels = pixels.div_ceil(3).clamp(*SAMPLE_PIXELS.start(), *SAMPLE_PIXELS.end());
    let sample = sample(&distinct.images, sample_pixels);
    let sampled: Vec<Vec<Quad>> =
        sample.par_iter().map(|&index| quads_of(index).take(sample_pixels).collect()).collect();
    let palette = PaletteIndex::train(sampled.iter().flatten());
    let patterns = Patterns::train(&sampled, &palette);
    let blocks: Vec<Vec<u8>> = sampled
        .par_iter()
        .flat_map_iter(|quads| quads.chunks(CHUNK_QUADS).flat_map(|chunk| patterns.blocks(chunk, &palette)))
        .collect();
    let lz4_dictionary = lz4::train(&blocks, sources.len().div_ceil(sample.len().max(1)));

    let encode_image = |index: usize| {
        let mut out = Vec::new();
        let mut quads = quads_of(index).peekable();
        if quads.peek().is_some() {
            KeySources::write(sources[index].as_slice(), &mut out);
        }
        while quads.peek().is_some() {
            let chunk: Vec<Quad> = quads.by_ref().take(CHUNK_QUADS).collect();
            for block in patterns.blocks(&chunk, &palette).iter() {
                lz4::write_block(block, &lz4_dictionary, &mut out);
            }
        }
        progress.advance(1);
        out
    };
    let images = (0..sources.len()).into_par_iter().map(encode_image).collect();
    let model = FastModel { patterns: patterns.into_list(), palette: palette.into_colours(), lz4_dictionary };
    Encoded { keys: trained.keys.clone(), model: model.write(), images }
}
