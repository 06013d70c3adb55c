//! Noise that repeats, which frays the edges between terrains.

use std::sync::OnceLock;

use super::chance;

/// The fray's pixels for each cell, and the pixels after which noise repeats.
pub const FINEST: usize = 16;
pub const SIDE: usize = 512;

/// How far edges are pushed, with 128 for not at all. Each pixel is the mean of `2^halvings` a side.
pub fn fray(halvings: usize) -> &'static [u8] {
    static LEVELS: OnceLock<Vec<Vec<u8>>> = OnceLock::new();
    let push = |index: usize| {
        let (x, y) = ((index % SIDE) as f32, (index / SIDE) as f32);
        let push = 0.55 * noise(x, y, (32, 32), 20) + 0.3 * noise(x, y, (8, 8), 21) + 0.14 * noise(x, y, (2, 2), 22);
        ((1.0 + push) * 128.0) as u8
    };
    let halve = |fine: &Vec<u8>| {
        let side = fine.len().isqrt();
        let mean = |first: usize| {
            ([0, 1, side, side + 1].iter().map(|step| u32::from(fine[first + step])).sum::<u32>() / 4) as u8
        };
        (side > 1).then(|| {
            (0..side * side / 4).map(|index| mean(index / (side / 2) * 2 * side + index % (side / 2) * 2)).collect()
        })
    };
    &LEVELS.get_or_init(|| std::iter::successors(Some((0..SIDE * SIDE).map(push).collect()), halve).collect())[halvings]
}

/// From -1 to 1, with blotches of `size` pixels, each a power of two.
pub fn noise(x: f32, y: f32, size: (usize, usize), salt: u32) -> f32 {
    let (u, v) = (x / size.0 as f32, y / size.1 as f32);
    let at = |dx: u32, dy: u32| {
        chance((u as u32 + dx) & ((SIDE / size.0) as u32 - 1), (v as u32 + dy) & ((SIDE / size.1) as u32 - 1), salt)
    };
    let ease = |from: f32, to: f32, t: f32| from + (to - from) * t * t * (3.0 - 2.0 * t);
    let across = u - (u as u32) as f32;
    let down = v - (v as u32) as f32;
    2.0 * ease(ease(at(0, 0), at(1, 0), across), ease(at(0, 1), at(1, 1), across), down) - 1.0
}
