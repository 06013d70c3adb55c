//! Trains the shared dictionary: picks the images that the others can best be copied from.
//!
//! Images are taken in batches of neighbours in the pack's order. An image draws only on keys of its
//! own batch, which keeps time and memory linear in the number of frames.

mod choose;
mod likeness;
pub mod plane;

use std::convert::Infallible;
use std::ops::Range;

use rayon::prelude::*;
use tabor_formats::internal::pack::{Dictionary, KEY_MARGIN, Key, KeySource, MAX_DICTIONARY_PIXELS, Pixel};

pub use self::likeness::Effort;
use self::likeness::ThumbnailBatch;
use self::plane::Plane;
use crate::Progress;
use crate::deduplicate::Distinct;
use crate::image::Image;

/// Larger batches find likenesses further apart, at a cost that grows with their square.
const BATCH_IMAGES: usize = 1024;
/// The dictionary is decoded when a pack is opened, so it stays a small part even if memory allows.
const MAX_SHARE_OF_ALL_PIXELS: usize = 4;

pub struct Trained<T> {
    /// The images that form the dictionary, in its order.
    pub keys: Vec<u32>,
    pub dictionary: Dictionary,
    /// What `plan` made of each image.
    pub plans: Vec<T>,
}

/// A key that an image may draw on.
pub struct Offer<'a> {
    pub source: KeySource,
    pub plane: &'a Plane,
}

fn key_bytes(image: &Image) -> usize {
    (image.pixels.len() + KEY_MARGIN) * size_of::<Pixel>() + size_of::<Key>()
}

/// Picks keys that take at most `memory` bytes in a reader. `plan` gets each image's plane and its
/// offers, best first.
pub fn train<T: Send>(
    distinct: &Distinct,
    memory: usize,
    effort: Effort,
    progress: &dyn Progress,
    plan: impl Fn(&Plane, &[Offer]) -> T + Sync,
) -> Trained<T> {
    let images = &distinct.images;
    let bytes_of = |range: Range<usize>| images[range].iter().map(|image| key_bytes(image) as u128).sum::<u128>();
    let all = bytes_of(0..images.len());
    let useful = (all as usize / MAX_SHARE_OF_ALL_PIXELS).max(images.iter().map(key_bytes).max().unwrap_or(0));
    let memory = memory.min(useful).min(MAX_DICTIONARY_PIXELS * size_of::<Pixel>());

    progress.start("matching", images.len());
    let mut keys = Vec::new();
    let mut plans = Vec::with_capacity(images.len());
    let mut allowance = 0;
    let batches = images.len().div_ceil(BATCH_IMAGES);
    for batch in 0..batches {
        let range = batch * images.len() / batches..(batch + 1) * images.len() / batches;
        allowance += (memory as u128 * bytes_of(range.clone()) / all) as usize;
        let batch = ThumbnailBatch::new(&images[range.clone()], &distinct.corners[range.clone()]);
        let matches = batch.matches(effort, progress);
        let sizes: Vec<usize> = images[range.clone()].iter().map(key_bytes).collect();
        let chosen = choose::keys(&batch.costs_alone(), &matches, &sizes, &mut allowance);

        plans.par_extend(matches.par_iter().enumerate().map(|(image, known)| {
            // A key is decoded before the later ones, so it may draw only on the earlier.
            let usable = &chosen[..chosen.iter().position(|&key| key == image).unwrap_or(chosen.len())];
            let offer = |(place, found): (usize, likeness::Likeness)| Offer {
                source: KeySource { key: (keys.len() + place) as u32, dx: found.dx, dy: found.dy },
                plane: batch.plane(found.image),
            };
            let offers: Vec<Offer> = batch.best_among(image, usable, known, effort).into_iter().map(offer).collect();
            plan(batch.plane(image), &offers)
        }));
        keys.extend(chosen.iter().map(|key| (range.start + key) as u32));
    }

    let sizes: Vec<_> = keys.iter().map(|&key| images[key as usize].size).collect();
    let Ok(dictionary) = Dictionary::build::<Infallible>(&sizes, |key, _, out| {
        out.copy_from_slice(&images[keys[key] as usize].pixels);
        Ok(())
    });
    Trained { keys, dictionary, plans }
}
