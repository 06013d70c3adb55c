//! The pixels of a map picture that come from its cells: terrain, relief and the zones' tints.

use rayon::prelude::*;
use tabor_formats::map::{Cell, Ground, Map, Terrain};
use tabor_zonegen::{Zone, ZoneId, Zones};
use tiny_skia::Pixmap;

type Colour = [f32; 3];

const TINTS: [Colour; 6] = [
    [255.0, 236.0, 130.0],
    [120.0, 220.0, 255.0],
    [255.0, 160.0, 120.0],
    [180.0, 255.0, 170.0],
    [200.0, 170.0, 255.0],
    [255.0, 255.0, 255.0],
];
const POCKET: Colour = [206.0, 150.0, 230.0];

fn colour_of(terrain: &Terrain) -> Colour {
    let by_ground = match terrain.ground {
        Ground::Land => [116, 150, 72],
        Ground::Water => [62, 116, 160],
        Ground::Shallows => [134, 172, 176],
        _ => [70, 70, 74],
    };
    terrain.colour.unwrap_or(by_ground).map(f32::from)
}

/// From -1 to 1, and the same for the same place.
fn grain(x: u32, y: u32) -> f32 {
    let bits = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0xc2b2_ae35);
    f32::from(((bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d) >> 24) as i8) / 128.0
}

/// Lit from the top left: slopes are shaded, and what blocks sight is rough and casts a shadow.
fn shade(map: &Map, cell: Cell) -> Colour {
    let near = |dx: i32, dy: i32| {
        Cell::new(
            cell.x.saturating_add_signed(dx).min(map.width() - 1),
            cell.y.saturating_add_signed(dy).min(map.height() - 1),
        )
    };
    let terrain = |cell: Cell| &map.terrains()[map.terrain_at(cell).unwrap_or_default().index()];
    let height = |cell: Cell| f32::from(map.heights().at(cell)) / 256.0;
    let here = terrain(cell);
    let mut light =
        1.0 + ((height(near(2, 2)) - height(near(-2, -2))) * 0.022).clamp(-0.35, 0.3) + height(cell) * 0.0006;
    let stands = |step: i32| f32::from(terrain(near(step, step)).blocks_sight);
    if here.blocks_sight {
        light += 0.12 * (grain(cell.x / 2, cell.y / 2) + stands(1) - stands(-1));
    } else if here.ground == Ground::Water {
        let shore = [(-3, 0), (3, 0), (0, -3), (0, 3), (-1, -1), (1, 1)]
            .iter()
            .filter(|(dx, dy)| terrain(near(*dx, *dy)).ground == Ground::Land);
        light += 0.04 * shore.count() as f32;
    } else {
        light -= 0.12 * stands(-1) + 0.06 * stands(-2);
    }
    colour_of(here).map(|channel| channel * light)
}

/// Calls `draw` with the row number and the pixels of each row of cells.
fn for_each_band(pixmap: &mut Pixmap, scale: u32, draw: impl Fn(u32, &mut [[u8; 4]]) + Sync) {
    let band = (pixmap.width() * scale) as usize;
    pixmap.data_mut().as_chunks_mut().0.par_chunks_mut(band).enumerate().for_each(|(y, pixels)| draw(y as u32, pixels));
}

pub fn draw(map: &Map, scale: u32, pixmap: &mut Pixmap) {
    for_each_band(pixmap, scale, |y, pixels| {
        let row = (0..map.width()).map(|x| shade(map, Cell::new(x, y)).map(|channel| channel as u8));
        let row: Vec<[u8; 4]> =
            row.flat_map(|[red, green, blue]| std::iter::repeat_n([red, green, blue, 255], scale as usize)).collect();
        pixels.chunks_mut(row.len()).for_each(|line| line.copy_from_slice(&row));
    });
}

/// `list` is in order of id.
pub fn tint_zones(zones: &Zones, list: &[Zone], scale: u32, pixmap: &mut Pixmap) {
    let place = |id: ZoneId| list.partition_point(|zone| zone.id < id);
    // Each zone takes the next tint that no neighbour has.
    let mut tints: Vec<usize> = Vec::with_capacity(list.len());
    for (index, zone) in list.iter().enumerate() {
        let is_free = |tint: &usize| zone.links.iter().all(|link| tints.get(place(link.0)) != Some(tint));
        tints.push((index..index + TINTS.len()).map(|tint| tint % TINTS.len()).find(is_free).unwrap_or(0));
    }
    let (width, border) = (pixmap.width() as usize, scale.div_ceil(4) as usize);
    for_each_band(pixmap, scale, |y, pixels| {
        for (x, id) in (0..zones.width()).filter_map(|x| Some((x, zones.zone_at(Cell::new(x, y))?))) {
            let differs = |x: u32, y: u32| zones.zone_at(Cell::new(x, y)).is_some_and(|other| other != id);
            let (left, top) = (differs(x.wrapping_sub(1), y), differs(x, y.wrapping_sub(1)));
            let fill = if list[place(id)].is_pocket { (POCKET, 0.45) } else { (TINTS[tints[place(id)]], 0.15) };
            for (dx, dy) in (0..scale as usize).flat_map(|dy| (0..scale as usize).map(move |dx| (dx, dy))) {
                let (tint, share) = if left && dx < border || top && dy < border { ([0.0; 3], 0.5) } else { fill };
                for (channel, tint) in pixels[dy * width + (x * scale) as usize + dx].iter_mut().zip(tint) {
                    *channel = (f32::from(*channel) * (1.0 - share) + tint * share) as u8;
                }
            }
        }
    });
}
