//! The encoder of the `small` profile. The format itself is in `tabor_formats::pack::small`.

mod ans;
mod cluster;
mod fit;
mod palette;
mod search;
mod walk;

use rayon::prelude::*;
use tabor_formats::internal::Writer;
use tabor_formats::internal::pack::small::{CHOICES, FIXED_MEMORY_BYTES, SmallModel, VALUES, predictors};
use tabor_formats::internal::pack::{KeySources, MAX_SOURCES};

use self::ans::{Codes, Counts};
use self::walk::{Coder, EncodeJob};
use crate::Progress;
use crate::deduplicate::Distinct;
use crate::dictionary::{self, Effort};
use crate::image::sample;
use crate::pack::Encoded;

const EFFORT: Effort = Effort { alike: 20, adjacent: 5, sources: MAX_SOURCES };
/// Pixels to train the palette and the predictors on.
const SAMPLE_PIXELS: usize = 2 << 20;
/// More entropy tables fit the data better, but leave the decoder's cache.
const CHOICE_TABLES: usize = 16;
const VALUE_TABLES: usize = 32;
const TABLES_MEMORY_BYTES: usize =
    CHOICE_TABLES * CHOICES.table_memory_bytes() + VALUE_TABLES * VALUES.table_memory_bytes();

/// `memory` is what a reader may spend on the dictionary and the tables.
pub fn encode(distinct: &Distinct, memory: usize, progress: &dyn Progress) -> Encoded {
    let for_dictionary = memory.saturating_sub(FIXED_MEMORY_BYTES + TABLES_MEMORY_BYTES);
    let trained = dictionary::train(distinct, for_dictionary, EFFORT, progress, search::plan);
    let keys = trained.dictionary.keys();
    let mut jobs: Vec<EncodeJob> = distinct
        .images
        .iter()
        .zip(&trained.plans)
        .map(|(image, plan)| EncodeJob { image, plan, keys, uses_palette: false })
        .collect();

    progress.start("training", jobs.len());
    let sample = sample(&distinct.images, SAMPLE_PIXELS);
    let mut coder = Coder { predictors: predictors(&fit::first_guess()), palette: palette::Lookup::default() };
    coder.palette = palette::train(&mut jobs, &sample, &coder);
    let weights = fit::fit(&jobs, &sample, &coder);
    coder.predictors = predictors(&weights);

    let counts = count(&jobs, &coder, progress);
    let (choices, values) = rayon::join(
        || cluster::tables(CHOICES, &counts.choices, CHOICE_TABLES),
        || cluster::tables(VALUES, &counts.values, VALUE_TABLES),
    );
    let codes = Codes::new(&choices, &values);

    progress.start("encoding", jobs.len());
    let images =
        jobs.par_iter().map(|job| encode_image(job, &coder, &codes)).inspect(|_| progress.advance(1)).collect();
    let model = SmallModel { choices, values, weights, palette: coder.palette.into_palette() };
    Encoded { keys: trained.keys.clone(), model: model.write(), images }
}

fn count(jobs: &[EncodeJob], coder: &Coder, progress: &dyn Progress) -> Counts {
    // A set of counts is megabytes, so each thread gets only a few.
    let parts = rayon::current_num_threads() * 2;
    let count_part = |part: usize| {
        let mut counts = Counts::default();
        for job in jobs.iter().skip(part).step_by(parts) {
            coder.walk(job, &mut counts);
            progress.advance(1);
        }
        counts
    };
    (0..parts).into_par_iter().map(count_part).reduce_with(Counts::merge).unwrap_or_default()
}

fn encode_image(job: &EncodeJob, coder: &Coder, codes: &Codes) -> Vec<u8> {
    let mut out = Vec::new();
    let mut strips = job.strips().peekable();
    if strips.peek().is_some() {
        KeySources::write(&job.plan.sources, &mut out);
    }
    while let Some(left) = strips.next() {
        let mut symbols = Vec::new();
        coder.walk_strip(job, left, &mut symbols);
        let bits = codes.encode(&symbols);
        if strips.peek().is_some() {
            out.count(bits.len());
        }
        out.extend(bits);
    }
    out
}
