//! Terrain: textured, with frayed and blended edges, and lit from the left.

use rayon::prelude::*;
use tabor_formats::map::{Cell, Ground, Map, Terrain, Texture};

use super::patterns::{CELLS, FINEST, Pattern, noise};
use super::{Patch, Pixel, Samples};

struct Paint {
    /// Scaled for a pattern's 128ths.
    colour: [f32; 3],
    pattern: &'static [u8],
    /// What is built has straight edges.
    is_crisp: bool,
}

/// A cell's terrain, and its light: slopes are shaded, tall things cast a shadow, and water pales by the shore.
fn lit(map: &Map, cell: Cell) -> (u8, f32) {
    let near = |dx: i32, dy: i32| {
        map.area().nearest(Cell::new(cell.x.saturating_add_signed(dx), cell.y.saturating_add_signed(dy)))
    };
    let (here, height) = (map.bare_cover(cell), |cell: Cell| f32::from(map.heights().at(cell)) / 256.0);
    let (ahead, behind) = (height(near(2, 1)), height(near(-2, -1)));
    let mut light = 1.0
        + ((ahead - behind) * 0.03).clamp(-0.35, 0.3)
        + ahead * 0.0006
        + 0.05 * noise(cell.x as f32, cell.y as f32, (16, 16), 30);
    if here.ground == Ground::Water {
        let round =
            [(-4, 0), (4, 0), (0, -4), (0, 4), (-2, -2), (2, 2), (2, -2), (-2, 2), (1, 0), (-1, 0), (0, 1), (0, -1)];
        light += 0.045
            * round.iter().filter(|&&(dx, dy)| map.bare_cover(near(dx, dy)).ground != Ground::Water).count() as f32;
    } else if !here.blocks_sight {
        light -= [(1, 0.14), (2, 0.07)]
            .iter()
            .map(|&(step, dark)| dark * f32::from(map.bare_cover(near(-step, -step / 2)).blocks_sight))
            .sum::<f32>();
    }
    (map.terrain_at(cell).unwrap_or_default().index() as u8, light)
}

pub fn terrain(map: &Map, patch: Patch) -> Vec<Pixel> {
    let halvings = ((FINEST as f32 / patch.pixels_per_cell) as u32).max(1).ilog2().min(8) as usize;
    let paint = |terrain: &Terrain| Paint {
        colour: terrain.shown_colour().map(|level| f32::from(level) / 128.0),
        pattern: Pattern::of(terrain.shown_texture()).halved(halvings),
        is_crisp: matches!(terrain.shown_texture(), Texture::Paving | Texture::Masonry),
    };
    let paints: Vec<Paint> = map.terrains().iter().map(paint).collect();
    let (fray, side) = (Pattern::fray().halved(halvings), (FINEST * CELLS) >> halvings);
    let texels_per_pixel = FINEST as f32 / (1 << halvings) as f32 / patch.pixels_per_cell;
    let texel = |pixel: u32| (pixel as f32 * texels_per_pixel) as usize & (side - 1);

    let (width, band) = (patch.size[0] as usize, (patch.pixels_per_cell as u32 * 8).clamp(32, 64));
    let mut pixels = vec![[0; 4]; width * patch.size[1] as usize];
    pixels.par_chunks_mut(width * band as usize).enumerate().for_each(|(number, pixels)| {
        let top = patch.corner[1] + number as u32 * band;
        let part =
            Patch { corner: [patch.corner[0], top], size: [patch.size[0], (pixels.len() / width) as u32], ..patch };
        let samples = Samples::new(part, map.area().last(), |cell| lit(map, cell));
        for (row, y) in pixels.chunks_mut(width).zip(top..) {
            for (pixel, x) in row.iter_mut().zip(patch.corner[0]..) {
                let (u, v, at) = (samples.place(x, 0), samples.place(y, 1), texel(y) * side + texel(x));
                let own = samples.values[v as usize * samples.columns + u as usize];
                let push = |at: usize| (f32::from(fray[at]) - 128.0) * (0.85 / 128.0);
                let colour = if patch.pixels_per_cell > 1.0 {
                    blend(
                        &samples,
                        &paints,
                        own.0,
                        [u - 0.5 + push(at), v - 0.5 + push(texel(x) * side + texel(y))],
                        at,
                    )
                } else {
                    paints[usize::from(own.0)].at(at).map(|level| level * own.1)
                };
                *pixel = [colour[0] as u8, colour[1] as u8, colour[2] as u8, 255];
            }
        }
    });
    pixels
}

impl Paint {
    #[inline]
    fn at(&self, texel: usize) -> [f32; 3] {
        self.colour.map(|level| level * f32::from(self.pattern[texel]))
    }
}

/// The colour between four cells' centres.
#[inline]
fn blend(samples: &Samples<(u8, f32)>, paints: &[Paint], own: u8, [u, v]: [f32; 2], texel: usize) -> [f32; 3] {
    let (first, across, down) =
        (v as usize * samples.columns + u as usize, u - (u as u32) as f32, v - (v as u32) as f32);
    let corners = [0, 1, samples.columns, samples.columns + 1].map(|step| samples.values[first + step]);
    let shares = [(1.0 - across) * (1.0 - down), across * (1.0 - down), (1.0 - across) * down, across * down];
    let light: f32 = (0..4).map(|i| corners[i].1 * shares[i]).sum();
    if corners.iter().all(|corner| corner.0 == own) || paints[usize::from(own)].is_crisp {
        return paints[usize::from(own)].at(texel).map(|level| level * light);
    }
    // Raising each terrain's share to a power narrows the band in which they mix.
    let (mut sum, mut total) = (paints[usize::from(own)].at(texel).map(|level| level * 1e-4), 1e-4);
    for (i, paint) in (0..4).map(|i| (i, &paints[usize::from(corners[i].0)])).filter(|(_, paint)| !paint.is_crisp) {
        let weight =
            shares[i] * (0..4).filter(|&j| corners[j].0 == corners[i].0).map(|j| shares[j]).sum::<f32>().powi(3);
        (sum, total) =
            (std::array::from_fn(|channel| sum[channel] + weight * paint.at(texel)[channel]), total + weight);
    }
    sum.map(|level| level * light / total)
}
