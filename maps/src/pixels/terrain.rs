//! Terrain: textured, with frayed and blended edges, and lit from the left.

use std::sync::Arc;

use rayon::prelude::*;
use tabor_formats::map::{Area, Cell, Ground, Map};

use super::noise::{FINEST, SIDE, fray, noise};
use super::{Patch, PremultipliedPixel, Samples, Swatch, TerrainLook, chance};
use crate::MapArt;

/// Places, shares and light are counted in 256ths: floats would take most of a pixel's time.
const ONE: u32 = 256;
/// How far an edge may be pushed aside for each step of the fraying pattern: 0.85 cells in all.
const FRAY: f32 = 0.85 / 128.0;

/// A terrain's look, for one patch.
struct TerrainPaint {
    swatch: Arc<Swatch>,
    /// For each of the patch's columns, the swatch's column and which repeat of it that is in.
    columns: Vec<(u32, u32)>,
    has_variants: bool,
    has_sharp_edges: bool,
}

/// The same, for one row of the patch.
struct PaintRow<'a> {
    paint: &'a TerrainPaint,
    /// Where the row starts in the swatch's images, and which repeat it is in.
    start: usize,
    repeat: u32,
}

/// How bright a cell is, with 1 for as its image: slopes are shaded, tall things cast a shadow, and water pales by the shore.
pub fn light(map: &Map, art: &MapArt, cell: Cell) -> f32 {
    let near = |dx: i32, dy: i32| {
        map.area().nearest(Cell::new(cell.x.saturating_add_signed(dx), cell.y.saturating_add_signed(dy)))
    };
    let look = |cell: Cell| art.look_at(map, cell).unwrap_or_default();
    let terrain = |cell: Cell| &map.terrains()[look(cell)];
    let height = |cell: Cell| f32::from(map.heights().at(cell)) / 256.0;
    let ahead = height(near(2, 1));
    let behind = height(near(-2, -1));
    let mut light = 1.0
        + ((ahead - behind) * 0.03).clamp(-0.35, 0.3)
        + ahead * 0.0006
        + 0.05 * noise(cell.x as f32, cell.y as f32, (16, 16), 30);
    if art.looks[look(cell)].is_animated() {
        // A window draws its frames itself, and can only darken them.
        return light.min(1.0);
    }
    if terrain(cell).ground == Ground::Water {
        let round =
            [(-4, 0), (4, 0), (0, -4), (0, 4), (-2, -2), (2, 2), (2, -2), (-2, 2), (1, 0), (-1, 0), (0, 1), (0, -1)];
        light += 0.045 * round.iter().filter(|&&(dx, dy)| terrain(near(dx, dy)).ground != Ground::Water).count() as f32;
    } else if !terrain(cell).blocks_sight {
        light -= [(1, 0.14), (2, 0.07)]
            .iter()
            .map(|&(step, dark)| dark * f32::from(terrain(near(-step, -step / 2)).blocks_sight))
            .sum::<f32>();
    }
    light
}

/// A cliff has a bright lip, a dark foot and gullies, and is darker where it faces away from the light.
fn cliff_light(map: &Map, cell: Cell) -> f32 {
    let height = |dx: i32, dy: i32| {
        let near = Cell::new(cell.x.saturating_add_signed(dx), cell.y.saturating_add_signed(dy));
        f32::from(map.heights().at(map.area().nearest(near)))
    };
    let around = [height(-2, 0), height(2, 0), height(0, -2), height(0, 2)];
    let lowest = around.into_iter().fold(height(0, 0), f32::min);
    let range = (around.into_iter().fold(height(0, 0), f32::max) - lowest).max(1.0);
    let share_up = (height(0, 0) - lowest) / range;
    let towards_light = (around[1] - around[0]) / range;
    let is_side_on = (around[1] - around[0]).abs() > (around[3] - around[2]).abs();
    let gully = chance(if is_side_on { cell.y } else { cell.x }, 0, 5);
    0.45 + 0.7 * share_up + 0.18 * towards_light + 0.3 * gully
}

/// The cells that may look different now that those of `changed` have another terrain or slope.
pub fn terrain_affected(map: &Map, changed: Area) -> Area {
    // Shadows fall to the right and down, and frayed edges carry any difference two cells further.
    let shaded = changed.union(Area::at(Cell::new(changed.last().x + 2, changed.last().y + 1)));
    let shore = changed.grown(4).within(map.area()).into_iter().flat_map(Area::cells);
    let is_water =
        |&cell: &Cell| map.painted_at(cell).is_some_and(|id| map.terrains()[id.index()].ground == Ground::Water);
    shore.filter(is_water).map(Area::at).fold(shaded, Area::union).grown(2)
}

pub fn terrain(map: &Map, art: &MapArt, patch: Patch) -> Vec<PremultipliedPixel> {
    let halvings = ((FINEST as f32 / patch.pixels_per_cell) as u32).max(1).ilog2().min(8) as usize;
    let paints: Vec<TerrainPaint> =
        art.looks.iter().chain([&art.cliff]).map(|look| TerrainPaint::new(look, patch)).collect();
    let lit = |cell: Cell| {
        let look = art.look_at(map, cell).unwrap_or_default();
        let (look, light) = if map.is_steep(cell) && map.terrains()[look].ground == Ground::Land {
            (art.looks.len(), cliff_light(map, cell))
        } else {
            (look, light(map, art, cell))
        };
        (look as u16, (light * ONE as f32) as u16)
    };
    let fray = fray(halvings);
    let side = SIDE >> halvings;
    let texels_per_pixel = FINEST as f32 / (1 << halvings) as f32 / patch.pixels_per_cell;
    let texel = |pixel: u32| (pixel as f32 * texels_per_pixel) as usize & (side - 1);

    let width = patch.size[0] as usize;
    let band = (patch.pixels_per_cell as u32 * 8).clamp(32, 64);
    let pushes: [i32; 256] = std::array::from_fn(|step| ((step as f32 - 128.0) * FRAY * ONE as f32) as i32);
    let mut pixels = vec![[0; 4]; width * patch.size[1] as usize];
    pixels.par_chunks_mut(width * band as usize).enumerate().for_each(|(number, pixels)| {
        let top = patch.corner[1] + number as u32 * band;
        let part =
            Patch { corner: [patch.corner[0], top], size: [patch.size[0], (pixels.len() / width) as u32], ..patch };
        let samples = Samples::new(part, map.area().last(), lit);
        let place = |pixel: u32, axis: usize| ((samples.place(pixel, axis) * ONE as f32) as u32, texel(pixel));
        let columns: Vec<(u32, usize)> = (patch.corner[0]..).take(width).map(|x| place(x, 0)).collect();
        for (row, y) in pixels.chunks_mut(width).zip(top..) {
            let (v, down) = place(y, 1);
            let paints: Vec<PaintRow> = paints.iter().map(|paint| paint.row(y)).collect();
            // Two rows of the pattern that lie far apart push across and down.
            let frays = [down, down ^ (side / 2)].map(|down| &fray[down * side..][..side]);
            let cells = &samples.values[(v / ONE) as usize * samples.columns..];
            for (at, (pixel, &(u, across))) in row.iter_mut().zip(&columns).enumerate() {
                let (own, light) = cells[(u / ONE) as usize];
                let pushed =
                    |place: u32, fray: &[u8]| (place - ONE / 2).wrapping_add_signed(pushes[usize::from(fray[across])]);
                *pixel = if patch.pixels_per_cell > 1.0 {
                    blend(&samples, &paints, own, [pushed(u, frays[0]), pushed(v, frays[1])], at)
                } else {
                    paints[usize::from(own)].pixel(at, light.into())
                };
            }
        }
    });
    pixels
}

impl TerrainPaint {
    fn new(look: &TerrainLook, patch: Patch) -> Self {
        let swatch = look.swatch(patch.pixels_per_cell);
        let width = swatch.width as u32;
        let columns = (patch.corner[0]..).take(patch.size[0] as usize).map(|x| (x % width, x / width)).collect();
        let has_variants = swatch.images.len() > 1 && !look.is_animated();
        Self { swatch, columns, has_variants, has_sharp_edges: look.terrain.sharp_edges }
    }

    fn row(&self, y: u32) -> PaintRow<'_> {
        let Swatch { width, height, .. } = *self.swatch;
        PaintRow { paint: self, start: y as usize % height * width, repeat: y / height as u32 }
    }
}

impl PaintRow<'_> {
    #[inline]
    fn pixel(&self, column: usize, light: u32) -> PremultipliedPixel {
        let images = &self.paint.swatch.images;
        let (x, repeat) = self.paint.columns[column];
        let variant =
            if self.paint.has_variants { (chance(repeat, self.repeat, 3) * images.len() as f32) as usize } else { 0 };
        let [red, green, blue, _] =
            images[variant][self.start + x as usize].map(|level| (u32::from(level) * light / ONE).min(255) as u8);
        [red, green, blue, 255]
    }
}

/// The colour between four cells' centres.
#[inline]
fn blend(
    samples: &Samples<(u16, u16)>,
    paints: &[PaintRow],
    own: u16,
    [u, v]: [u32; 2],
    column: usize,
) -> PremultipliedPixel {
    let first = (v / ONE) as usize * samples.columns + (u / ONE) as usize;
    let across = u % ONE;
    let down = v % ONE;
    let above = &samples.values[first..][..2];
    let below = &samples.values[first + samples.columns..][..2];
    let corners = [above[0], above[1], below[0], below[1]];
    let shares = [(ONE - across) * (ONE - down), across * (ONE - down), (ONE - across) * down, across * down];
    let light = (0..4).map(|i| u32::from(corners[i].1) * shares[i]).sum::<u32>() / (ONE * ONE);
    let plain = paints[usize::from(own)].pixel(column, light);
    if corners.iter().all(|corner| corner.0 == own) || paints[usize::from(own)].paint.has_sharp_edges {
        return plain;
    }
    // Raising each terrain's share to a power narrows the band in which they mix.
    let shares = shares.map(|share| share as f32 / (ONE * ONE) as f32);
    let mut sum = plain.map(|level| f32::from(level) * 1e-4);
    let mut total = 1e-4;
    for (i, paint) in
        (0..4).map(|i| (i, &paints[usize::from(corners[i].0)])).filter(|(_, row)| !row.paint.has_sharp_edges)
    {
        let weight =
            shares[i] * (0..4).filter(|&j| corners[j].0 == corners[i].0).map(|j| shares[j]).sum::<f32>().powi(3);
        let pixel = paint.pixel(column, light);
        sum = std::array::from_fn(|channel| sum[channel] + weight * f32::from(pixel[channel]));
        total += weight;
    }
    sum.map(|level| (level / total + 0.5) as u8)
}

#[cfg(test)]
mod tests {
    use tabor_zonegen::{Landscape, generate};

    use super::*;

    #[test]
    fn a_changed_cell_shows_only_where_it_is_said_to() {
        let mut landscape = Landscape::default();
        let mut rng = fastrand::Rng::with_seed(1);
        landscape.width = 64;
        landscape.height = 64;
        let mut map = generate(&landscape).unwrap();
        let patch = Patch { corner: [0; 2], size: [256; 2], pixels_per_cell: 4.0 };
        let kinds: Vec<_> = map.area().cells().filter_map(|cell| map.terrain_at(cell)).collect();
        assert!(map.area().cells().any(|cell| map.bare_cover(cell).ground == Ground::Water));
        let mut differences = 0;
        for _ in 0..200 {
            let art = MapArt::for_tools(&map, &Default::default());
            let before = terrain(&map, &art, patch);
            let cell = Cell::new(rng.u32(..64), rng.u32(..64));
            map.set_terrain(cell, kinds[rng.usize(..kinds.len())]);
            let affected = terrain_affected(&map, Area::at(cell));
            for (_, at) in before.iter().zip(terrain(&map, &art, patch)).zip(0..).filter(|((old, new), _)| *old != new)
            {
                assert!(affected.contains(Cell::new(at % 256 / 4, at / 256 / 4)), "{cell}");
                differences += 1;
            }
        }
        assert!(differences > 1000);
    }
}
