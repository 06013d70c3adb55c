//! What the benchmarks share: the corpus, the stopwatch, the memory gauge and the tables.

use std::path::{Path, PathBuf};
use std::time::Instant;

mod heap;
mod page;
mod webp;

pub use heap::{held_by, peak_of};
pub use page::table;
pub use webp::webp;

/// The folder in `TABOR_CORPUS`. Says that the benchmark is skipped if there is none.
pub fn corpus() -> Option<PathBuf> {
    let folder = std::env::var_os("TABOR_CORPUS").map(PathBuf::from);
    if folder.is_none() {
        eprintln!("skipped: set TABOR_CORPUS to the folder of art and maps to measure on");
    }
    folder
}

/// The folders of frames in the corpus, in order of name.
pub fn sprite_sets(corpus: &Path) -> Vec<PathBuf> {
    let entries = corpus.join("sprites").read_dir().expect("the corpus has a folder `sprites`");
    let mut folders: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    folders
}

/// The seconds that `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// Each contender's best time in seconds. They take turns, so that a busy moment hits all alike.
pub fn race<const N: usize>(rounds: usize, mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, contender) in best.iter_mut().zip(&mut contenders) {
            *best = best.min(timed(contender).0);
        }
    }
    best
}

/// The sample game's folder.
pub fn sample_game() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/game")
}

/// A frame of a shaded, grainy ball that moves.
pub fn ball(sprite: u32, frame: u32, seed: u64) -> image::RgbaImage {
    let mut rng = fastrand::Rng::with_seed(seed);
    image::RgbaImage::from_fn(64, 64, |x, y| {
        let off = x.abs_diff(24 + frame / 2).pow(2) + y.abs_diff(32).pow(2);
        [(off / 3) as u8 + rng.u8(..8), sprite as u8, y as u8 * 3, if off < 500 { 255 } else { 0 }].into()
    })
}

/// The size of a picture as oxipng writes it by default.
pub fn oxipng_bytes(picture: image::RgbaImage) -> usize {
    let (width, height) = picture.dimensions();
    let raw =
        oxipng::RawImage::new(width, height, oxipng::ColorType::RGBA, oxipng::BitDepth::Eight, picture.into_raw());
    raw.and_then(|raw| raw.create_optimized_png(&oxipng::Options::default())).expect("oxipng takes it").len()
}

/// The value that `percent` in a hundred are at or under.
pub fn percentile(values: &[f64], percent: usize) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) * percent / 100]
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
