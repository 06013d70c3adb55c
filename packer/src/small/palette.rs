//! Decides which images are better off with a palette, and builds one for them.

use std::cmp::Reverse;
use std::hash::Hash;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tabor_formats::internal::pack::small::{
    INDEX_LOW_BITS, MAX_COLOURS, MAX_SHORTLIST, Palette, SHORTLISTS, class_kind, coded_channels, context, neighbour,
    ordinal_to_byte, rank_context, shortlist_under,
};

use super::walk::{Coder, EncodeJob, Literal, Sink};

/// A colour or a shortlist's entry used less than this does not pay for its place.
const MIN_USES: u32 = 3;
/// What a colour's entry in the palette takes.
const ENTRY_BITS: f32 = 28.0;
/// A guess at a residual's bits: this much at 0, and so much more for each doubling.
const RESIDUAL_BITS: (f32, f32) = (0.6, 1.5);

/// A palette, with the way from a colour to its index.
#[derive(Default)]
pub struct Lookup {
    palette: Palette,
    indices: FxHashMap<u32, u16>,
}

impl Lookup {
    pub fn has(&self, colour: u32) -> bool {
        self.indices.contains_key(&colour)
    }

    pub fn write(&self, colour: u32, above: u32, sink: &mut impl Sink) {
        let index = self.indices[&colour];
        let shortlist = &self.palette.shortlists[shortlist_under(above)];
        let rank = shortlist.iter().position(|&listed| listed == index);
        sink.value(rank_context(shortlist.len()), ordinal_to_byte(rank.map_or(0, |rank| rank as u8 + 1)));
        if rank.is_none() {
            sink.value(context::INDEX_HIGH, ordinal_to_byte((index >> INDEX_LOW_BITS) as u8));
            sink.value(context::INDEX_LOW, ordinal_to_byte(index as u8 % (1 << INDEX_LOW_BITS)));
        }
    }

    pub fn into_palette(self) -> Palette {
        self.palette
    }
}

/// The things used often enough, the commonest first, with their counts.
fn commonest<T: Copy + Hash + Ord>(things: impl Iterator<Item = T>, most: usize) -> Vec<(T, u32)> {
    let mut ranked = crate::tally::commonest(things, most);
    ranked.retain(|&(_, count)| count >= MIN_USES);
    ranked
}

/// Sets `uses_palette` on the jobs that gain by it. `coder` has no palette yet.
pub fn train(jobs: &mut [EncodeJob], sample: &[usize], coder: &Coder) -> Lookup {
    // The colour and the colour above of each literal, by sampled image.
    let literals_of = |&index: &usize| {
        let mut literals: Vec<(u32, u32)> = Vec::new();
        coder.walk(&jobs[index], &mut |literal: Literal| {
            literals.push((literal.pixel, literal.neighbours[neighbour::NORTH]))
        });
        literals
    };
    let sampled: Vec<Vec<(u32, u32)>> = sample.par_iter().map(literals_of).collect();

    let trial = commonest(sampled.iter().flatten().map(|&(colour, _)| colour), MAX_COLOURS);
    let total = sampled.iter().map(Vec::len).sum::<usize>() as f32;
    let bits = |count: u32| libm::log2f(total / count as f32) + ENTRY_BITS / count as f32;
    let trial: FxHashMap<u32, f32> = trial.into_iter().map(|(colour, count)| (colour, bits(count))).collect();
    let residual_bits: [f32; 256] = std::array::from_fn(|byte| {
        RESIDUAL_BITS.0 + RESIDUAL_BITS.1 * libm::log2f(f32::from((byte as i8).unsigned_abs()) + 1.0)
    });
    jobs.par_iter_mut().for_each(|job| {
        let mut saved = 0.0f64;
        let mut literals = 0usize;
        let mut listed = 0usize;
        coder.walk(job, &mut |literal: Literal| {
            literals += 1;
            if let Some(bits) = trial.get(&literal.pixel) {
                let channels = coded_channels(class_kind(literal.class)).iter();
                saved +=
                    f64::from(channels.map(|&c| residual_bits[usize::from(literal.residual[c])]).sum::<f32>() - bits);
                listed += 1;
            }
        });
        // Mixing the two ways costs about a bit a pixel to say which.
        job.uses_palette = saved > 2.0 * listed.min(literals - listed) as f64 && 2 * listed > literals;
    });

    let users = sample.iter().zip(&sampled).filter(|&(&index, _)| jobs[index].uses_palette);
    build(&users.flat_map(|(_, literals)| literals).copied().collect::<Vec<_>>())
}

fn build(literals: &[(u32, u32)]) -> Lookup {
    let mut colours = commonest(literals.iter().map(|&(colour, _)| colour), MAX_COLOURS);
    if colours.is_empty() {
        return Lookup::default();
    }
    // Colours of like rarity in order of value cost the same to name, and deflate better.
    colours.sort_by_key(|&(colour, count)| (Reverse(count.ilog2()), colour));
    let colours: Vec<u32> = colours.into_iter().map(|(colour, _)| colour).collect();
    let indices: FxHashMap<u32, u16> = colours.iter().copied().zip(0..).collect();

    let mut followers: Vec<Vec<u16>> = vec![Vec::new(); SHORTLISTS];
    for (colour, above) in literals {
        followers[shortlist_under(*above)].extend(indices.get(colour));
    }
    let shortlist =
        |followers: Vec<u16>| commonest(followers.into_iter(), MAX_SHORTLIST).iter().map(|entry| entry.0).collect();
    Lookup { palette: Palette { colours, shortlists: followers.into_iter().map(shortlist).collect() }, indices }
}
