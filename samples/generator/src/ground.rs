//! The sample game's ground: squares of light and shade that repeat, and that a terrain's colour tints.

use std::path::Path;

use image::{GrayImage, Luma};
use tabor_formats::map::Texture;
use tabor_maps::pixels::{NOISE_SIDE as SIDE, chance, noise};

use crate::sheets::Failure;

const TEXTURES: [Texture; 7] =
    [Texture::Grass, Texture::Earth, Texture::Water, Texture::Trees, Texture::Rock, Texture::Paving, Texture::Masonry];

pub fn write_all(folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)?;
    for texture in TEXTURES {
        let level = |x: u32, y: u32| Luma([(light(texture, x as f32, y as f32) * 128.0) as u8]);
        GrayImage::from_fn(SIDE as u32, SIDE as u32, level)
            .save(folder.join(format!("{texture:?}.png").to_lowercase()))?;
    }
    Ok(())
}

/// Of scattered points about `size` apart, the nearest: the way from it in shares of `size`, how much further
/// the next is, and a chance that is its own.
fn nearest_point(x: f32, y: f32, size: usize) -> ([f32; 2], f32, f32) {
    let u = x / size as f32;
    let v = y / size as f32;
    let count = (SIDE / size) as i32;
    let mut nearest = (f32::MAX, [0.0; 2], 0.0);
    let mut next = f32::MAX;
    for (column, row) in (0..9).map(|near| (u as i32 + near % 3 - 1, v as i32 + near / 3 - 1)) {
        let own = |salt| chance(column.rem_euclid(count) as u32, row.rem_euclid(count) as u32, salt);
        let from = [u - column as f32 - 0.1 - 0.8 * own(1), v - row as f32 - 0.1 - 0.8 * own(2)];
        let distance = (from[0] * from[0] + from[1] * from[1]).sqrt();
        next = next.min(distance.max(nearest.0));
        if distance < nearest.0 {
            nearest = (distance, from, own(3));
        }
    }
    (nearest.1, next - nearest.0, nearest.2)
}

pub fn light(texture: Texture, x: f32, y: f32) -> f32 {
    let noise = |size, salt| noise(x, y, size, salt);
    match texture {
        Texture::Grass => {
            1.0 + 0.075 * noise((1, 4), 1)
                + 0.05 * noise((4, 8), 2)
                + 0.04 * noise((16, 16), 3)
                + 0.03 * noise((64, 64), 4)
        }
        Texture::Water => {
            1.0 + 0.035 * noise((32, 16), 5) + 0.16 * (noise((16, 4), 6) - 0.45).max(0.0) + 0.02 * noise((128, 64), 7)
        }
        Texture::Trees => {
            let ([dx, dy], gap, own) = nearest_point(x, y, 32);
            (0.62 + 0.36 * own + 0.9 * gap.min(0.35) - 0.42 * (dx + dy)) * (1.0 + 0.2 * noise((4, 4), 8))
        }
        Texture::Rock => {
            let ([dx, dy], gap, own) = nearest_point(x + 4.0 * noise((8, 8), 9) + 4.0, y, 32);
            (0.7 + 0.2 * own + 2.2 * gap.min(0.1) - 0.2 * (dx + dy).signum() * own) * (1.0 + 0.08 * noise((2, 2), 10))
        }
        Texture::Paving => {
            let ([dx, dy], gap, own) = nearest_point(x, y, 8);
            0.74 + 0.14 * own + gap.min(0.2) - 0.06 * (dx + dy) + 0.04 * noise((64, 64), 11)
        }
        Texture::Masonry => {
            let row = y as u32 / 8;
            let along = (x as u32 + y as u32 / 8 * 8) % SIDE as u32;
            if (y as u32).is_multiple_of(8) || along.is_multiple_of(16) {
                0.72
            } else {
                0.94 + 0.18 * chance(along / 16, row, 12)
            }
        }
        _ => 1.0 + 0.05 * noise((1, 2), 13) + 0.035 * noise((4, 4), 14) + 0.035 * noise((32, 16), 15),
    }
}
