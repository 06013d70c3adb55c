//! Animated files with seeded random placement, disposal and blending, held equal to reference decoders.

mod apng;
mod gif;
mod webp;

use fastrand::Rng;
use tabor_formats::pack::{Pack, Profile, Rect};
use tabor_packer::{Options, Packed};

const WIDTH: u32 = 8;
const HEIGHT: u32 = 6;
const SEEDS: u64 = 150;

type Pixel = [u8; 4];

/// Often the whole canvas, since decoders treat that case apart. Its corner is on even numbers, as WebP needs.
fn any_rect(rng: &mut Rng) -> Rect {
    if rng.u8(..3) == 0 {
        return Rect { x: 0, y: 0, width: WIDTH, height: HEIGHT };
    }
    let x = 2 * rng.u32(..WIDTH / 2);
    let y = 2 * rng.u32(..HEIGHT / 2);
    Rect { x, y, width: rng.u32(1..=WIDTH - x), height: rng.u32(1..=HEIGHT - y) }
}

/// Clear, opaque and half-clear ones.
fn any_pixels(rng: &mut Rng, rect: Rect) -> Vec<Pixel> {
    let pixel = |_| [rng.u8(..), rng.u8(..), rng.u8(..), [0, 255, rng.u8(..)][rng.usize(..3)]];
    (0..rect.width * rect.height).map(pixel).collect()
}

fn packed(name: &str, file: &[u8]) -> Packed {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), file).unwrap();
    let mut options = Options::default();
    options.profile = Profile::Fast;
    tabor_packer::pack(&[folder.path()], &options, &()).unwrap()
}

/// Checks Tabor's frames against `expected`, and that they play so many times, or for 0 in a loop.
fn assert_shows(packed: &Packed, expected: &[Vec<Pixel>], plays: usize, tolerance: u8, seed: u64) {
    let pack = Pack::open(&packed.bytes).unwrap();
    assert_eq!(pack.len(), expected.len());
    for (frame, expected) in pack.frames().zip(expected) {
        let mut shown = vec![0; 4 * expected.len()];
        frame.decode_canvas(&mut shown).unwrap();
        for (own, other) in shown.as_chunks::<4>().0.iter().zip(expected) {
            let is_same =
                own[3] == 0 && other[3] == 0 || own.iter().zip(other).all(|(a, b)| a.abs_diff(*b) <= tolerance);
            assert!(is_same, "seed {seed}, frame {}: {own:?} against {other:?}", frame.index());
        }
    }
    let animation = &pack.animations()[0];
    let steps: Vec<usize> = animation.directions[0].steps.iter().map(|step| step.frame).collect();
    assert_eq!(
        (animation.loops, steps),
        (plays == 0, Vec::from_iter(0..pack.len()).repeat(plays.max(1))),
        "seed {seed}"
    );
}
