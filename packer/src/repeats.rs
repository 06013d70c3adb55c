//! Finds where an image repeats itself, as a tiled texture does. The codecs see only nearby pixels, so they would store
//! each tile anew.

use rayon::prelude::*;
use tabor_formats::internal::pack::{MIN_REPEAT_PIXELS, Pixel, Repeat, Repeats};

use crate::image::Image;

const WINDOW: usize = MIN_REPEAT_PIXELS as usize;
/// Smaller images cost little however they are stored.
const MIN_IMAGE_PIXELS: usize = 64 * 64;
/// A repeat costs some bytes, so it must hold this many pixels that their neighbours do not give away.
const MIN_NEW_PIXELS: usize = 4;
/// The holes that repeats leave make the rest dearer, so they must hold one in so many of an image's new pixels.
const MIN_SHARE: usize = 4;
const MAX_TABLE_BITS: u32 = 22;
const HASH_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// Makes the repeated pixels clear, and returns how to fill them in again.
pub fn take_out(images: &mut [Image]) -> Repeats {
    let of_image = |image: &mut Image| {
        let repeats = find(image);
        for repeat in &repeats {
            image.pixels_mut()[repeat.start as usize..][..repeat.length as usize].fill([0; 4]);
        }
        repeats
    };
    Repeats::new(images.par_iter_mut().map(of_image).collect())
}

fn hash(window: &[Pixel]) -> u64 {
    let words = window.as_flattened().as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    words.fold(0, |hash: u64, word| (hash.rotate_left(23) ^ word).wrapping_mul(HASH_FACTOR))
}

fn find(image: &Image) -> Vec<Repeat> {
    let pixels = &image.pixels[..];
    if pixels.len() < MIN_IMAGE_PIXELS {
        return Vec::new();
    }
    let is_new = |at: usize| {
        let differs_from = |back: usize| at < back || pixels[at - back] != pixels[at];
        pixels[at] != [0; 4] && differs_from(1) && differs_from(image.width())
    };
    let matching = |at: usize, distance: usize| {
        pixels[at..].iter().zip(&pixels[at - distance..]).take_while(|(a, b)| a == b).count()
    };

    // Where each window of pixels was first seen, by its hash, counted from 1.
    let bits = pixels.len().ilog2().min(MAX_TABLE_BITS);
    let mut seen = vec![0u32; 1 << bits];
    let mut repeats: Vec<Repeat> = Vec::new();
    let mut repeated_new = 0;
    let mut end = 0;
    let mut at = 0;
    while at + WINDOW <= pixels.len() {
        if !is_new(at) {
            at += 1;
            continue;
        }
        let slot = &mut seen[(hash(&pixels[at..at + WINDOW]) >> (64 - bits)) as usize];
        // The distances of the last few repeats come again, and deflate well.
        let recent = repeats.iter().rev().take(2).map(|repeat| repeat.distance as usize);
        let candidates = recent.chain((*slot > 0).then(|| at + 1 - *slot as usize));
        let best = candidates.map(|distance| (matching(at, distance), distance)).max();
        let Some((length, distance)) = best.filter(|&(length, _)| length >= WINDOW) else {
            *slot = at as u32 + 1;
            at += 1;
            continue;
        };
        let new = (at..at + length).filter(|&at| is_new(at)).count();
        if new >= MIN_NEW_PIXELS {
            let start = (end.max(distance)..at).rev().take_while(|&at| pixels[at] == pixels[at - distance]).last();
            let start = start.unwrap_or(at);
            end = at + length;
            repeats.push(Repeat { start: start as u32, length: (end - start) as u32, distance: distance as u32 });
            repeated_new += new;
        }
        at += length;
    }
    if repeats.is_empty() || repeated_new * MIN_SHARE < (0..pixels.len()).filter(|&at| is_new(at)).count() {
        return Vec::new();
    }
    repeats
}
