//! Brings many pictures down to one palette. A colour always becomes the same one and nothing is
//! dithered, so what stands still in an animation does not flicker.
//!
//! The palette comes from splitting the widest group of colours again and again, and then moving each
//! entry to the middle of the colours nearest to it.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tabor_formats::internal::pack::{KeyRange, Pixel};

/// More rounds of moving the entries gain under a twentieth of a decibel.
const ROUNDS: usize = 8;
/// The most comparisons of a colour with an entry in one round.
const ROUND_EFFORT: usize = 40_000_000;
const CLEAR: Pixel = [0; 4];

/// What `--colors` cost. Errors are in levels of 255, over the channels of visible pixels, with colour
/// weighted by alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColourError {
    /// Distinct colours in the art; clear is one.
    pub before: usize,
    /// Distinct colours in the pack.
    pub after: usize,
    /// The root of the mean squared error.
    pub mean: f64,
    /// The largest error in any channel.
    pub worst: u8,
}

impl ColourError {
    /// The peak signal-to-noise ratio, unless nothing changed.
    pub fn decibels(&self) -> Option<f64> {
        (self.mean > 0.0).then(|| 20.0 * libm::log10(255.0 / self.mean))
    }
}

impl std::fmt::Display for ColourError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { before, after, mean, worst } = self;
        match self.decibels() {
            Some(ratio) => write!(
                f,
                "{before} colours brought down to {after}: error {mean:.1} of 255 on average ({ratio:.1} dB), {worst} at worst"
            ),
            None => write!(f, "{after} colours, with no error"),
        }
    }
}

#[derive(Clone, Copy)]
struct Used {
    pixel: Pixel,
    point: [i32; 4],
    count: u64,
    /// Colours mix only within their class: opaque stays opaque, and key colours stay key colours.
    class: u8,
}

fn point(pixel: Pixel) -> [i32; 4] {
    let alpha = i32::from(pixel[3]);
    std::array::from_fn(|i| if i == 3 { alpha } else { (i32::from(pixel[i]) * alpha + 127) / 255 })
}

fn distance(a: [i32; 4], b: [i32; 4]) -> i32 {
    (0..4).map(|i| (a[i] - b[i]).pow(2)).sum()
}

/// Changes the pixels to at most `most` colours, of which clear is one if any pixel is.
pub fn quantise(images: &mut [&mut [Pixel]], most: usize, key_ranges: &[KeyRange]) -> ColourError {
    let mut counts: FxHashMap<Pixel, u64> = FxHashMap::default();
    for run in images.iter().flat_map(|image| image.chunk_by(|a, b| a == b)) {
        *counts.entry(run[0]).or_default() += run.len() as u64;
    }
    // Trimming has taken most clear pixels away, so there is always room left for them.
    counts.remove(&CLEAR);
    let before = counts.len() + 1;
    let room = most.max(2) - 1;
    if counts.len() <= room {
        return ColourError { before, after: before, mean: 0.0, worst: 0 };
    }
    let class = |pixel: Pixel| {
        let class = u8::from(pixel[3] == 255) + 2 * u8::from(key_ranges.iter().any(|range| range.holds(pixel)));
        if room < 4 { 0 } else { class }
    };
    let mut used: Vec<Used> = counts
        .into_iter()
        .map(|(pixel, count)| Used { pixel, point: point(pixel), count, class: class(pixel) })
        .collect();
    used.sort_unstable_by_key(|used| (used.class, used.pixel));

    let entry = |group: &[Used]| middle(group, class);
    let mut palette: Vec<Used> = split(&mut used.clone(), room).into_iter().map(|group| entry(group)).collect();
    let sample = thin(&used, ROUND_EFFORT / room);
    for _ in 0..ROUNDS {
        let mut groups = vec![Vec::new(); palette.len()];
        for (&used, place) in sample.iter().zip(nearest(&sample, &palette)) {
            groups[place].push(used);
        }
        for (old, group) in palette.iter_mut().zip(groups).filter(|(_, group)| !group.is_empty()) {
            *old = entry(&group);
        }
    }

    let becomes: Vec<Used> = nearest(&used, &palette).into_iter().map(|place| palette[place]).collect();
    let map: FxHashMap<Pixel, Pixel> = used.iter().zip(&becomes).map(|(old, new)| (old.pixel, new.pixel)).collect();
    images.par_iter_mut().for_each(|image| {
        for pixel in image.iter_mut() {
            *pixel = *map.get(pixel).unwrap_or(&CLEAR);
        }
    });
    measure(&used, &becomes)
}

fn measure(used: &[Used], becomes: &[Used]) -> ColourError {
    let pairs = || used.iter().zip(becomes);
    let squared: u64 = pairs().map(|(old, new)| old.count * distance(old.point, new.point) as u64).sum();
    let worst = pairs().flat_map(|(old, new)| (0..4).map(|i| old.point[i].abs_diff(new.point[i]))).max();
    let channels = 4 * used.iter().map(|used| used.count).sum::<u64>();
    ColourError {
        before: used.len() + 1,
        after: becomes.iter().map(|new| new.pixel).collect::<rustc_hash::FxHashSet<_>>().len() + 1,
        mean: (squared as f64 / channels as f64).sqrt(),
        worst: worst.unwrap_or(0) as u8,
    }
}

/// The channel in which a group spreads most: its summed squared error, its number and its mean.
fn widest(group: &[Used]) -> (u128, usize, i32) {
    let sum = |value: &dyn Fn(&Used) -> i32| {
        group.iter().map(|used| u128::from(used.count) * value(used) as u128).sum::<u128>()
    };
    let spread = |i: usize| {
        let count = sum(&|_| 1);
        let plain = sum(&|used| used.point[i]);
        let squared = sum(&|used| used.point[i].pow(2));
        (squared - plain * plain / count, i, (plain / count) as i32)
    };
    (0..4).map(spread).max().unwrap_or_default()
}

fn split(used: &mut [Used], groups: usize) -> Vec<&mut [Used]> {
    let mut all: Vec<_> = used.chunk_by_mut(|a, b| a.class == b.class).map(|group| (widest(group), group)).collect();
    while all.len() < groups
        && let Some(place) = (0..all.len()).filter(|&place| all[place].0.0 > 0).max_by_key(|&place| all[place].0)
    {
        let ((_, channel, mean), group) = all.swap_remove(place);
        group.sort_by_key(|used| used.point[channel] > mean);
        let (low, high) = group.split_at_mut(group.partition_point(|used| used.point[channel] <= mean));
        all.extend([(widest(low), low), (widest(high), high)]);
    }
    all.into_iter().map(|(_, group)| group).collect()
}

/// The mean of a group, or the member nearest to that if it would be of another class.
fn middle(group: &[Used], class: impl Fn(Pixel) -> u8) -> Used {
    let mean = |i: usize, weight: &dyn Fn(&Used) -> u64| {
        let total = group.iter().map(weight).sum::<u64>().max(1);
        ((group.iter().map(|used| weight(used) * u64::from(used.pixel[i])).sum::<u64>() + total / 2) / total) as u8
    };
    let pixel =
        std::array::from_fn(|i| mean(i, &|used| used.count * if i == 3 { 1 } else { u64::from(used.pixel[3]) }));
    let middle = Used { pixel, point: point(pixel), count: 0, class: class(pixel) };
    let nearest = || group.iter().copied().min_by_key(|used| distance(used.point, middle.point));
    if middle.class == group[0].class { middle } else { nearest().unwrap_or(middle) }
}

/// About `most` colours that stand for all, each with the counts of those passed over for it.
fn thin(used: &[Used], most: usize) -> Vec<Used> {
    let for_all = |run: &[Used]| {
        let commonest = run.iter().max_by_key(|used| used.count).unwrap_or(&run[0]);
        Used { count: run.iter().map(|used| used.count).sum(), ..*commonest }
    };
    used.chunks(used.len().div_ceil(most)).map(for_all).collect()
}

fn nearest(used: &[Used], palette: &[Used]) -> Vec<usize> {
    let cost =
        |used: &Used, entry: &Used| distance(used.point, entry.point) + (i32::from(used.class != entry.class) << 20);
    used.par_iter()
        .map(|used| (0..palette.len()).min_by_key(|&place| cost(used, &palette[place])).unwrap_or(0))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opaque_stays_opaque_and_key_colours_stay_apart() {
        let keys = [KeyRange { from: [100, 0, 100], to: [255, 0, 255], tolerance: 4 }];
        let mut rng = fastrand::Rng::with_seed(1);
        let mut pixel = |_| match (rng.u8(..), rng.u8(..12)) {
            (_, 0) => CLEAR,
            (level, green) => [level, green, level, 255 - rng.u8(..3) / 2 * rng.u8(..255)],
        };
        let old: Vec<Pixel> = (0..5000).map(&mut pixel).collect();
        let mut new = old.clone();
        let error = quantise(&mut [&mut new[..]], 16, &keys);
        let class = |&pixel: &Pixel| (pixel[3] == 0, pixel[3] == 255, keys[0].holds(pixel));
        assert!(old.iter().map(class).eq(new.iter().map(class)));
        assert_eq!((error.after, new.iter().collect::<rustc_hash::FxHashSet<_>>().len()), (16, 16));
        assert!(error.mean > 1.0 && error.mean < 16.0, "{error:?}");
    }
}
