//! What is laid over the terrain, cell by cell: zones, who can get where, cover, slope and speed.

use tabor_formats::map::{Cell, Cost, Grid, Map};
use tabor_zonegen::{Spots, Zone, ZoneId, Zones};

use super::{Patch, PremultipliedPixel, Samples, chance};

const CLEAR: PremultipliedPixel = [0; 4];
const BORDER: PremultipliedPixel = [0, 0, 0, 150];

fn wash([red, green, blue]: [f32; 3], alpha: f32) -> PremultipliedPixel {
    [red, green, blue, 255.0].map(|level| (level * alpha) as u8)
}

/// `look` gives a cell's colour, and a zone if there is to be a border between it and others.
fn by_cell(
    zones: &Zones,
    patch: Patch,
    look: impl Fn(Cell) -> (PremultipliedPixel, Option<ZoneId>),
) -> Vec<PremultipliedPixel> {
    let samples = Samples::new(patch, Cell::new(zones.width() - 1, zones.height() - 1), look);
    let line = |axis: usize| {
        let place =
            |pixel: u32| (samples.place(pixel, axis) as usize, samples.place(pixel, axis).fract() < samples.per_pixel);
        (patch.corner[axis]..patch.corner[axis] + patch.size[axis]).map(place).collect::<Vec<_>>()
    };
    let columns = line(0);
    let mut pixels = Vec::with_capacity((patch.size[0] * patch.size[1]) as usize);
    for (row, is_top) in line(1) {
        pixels.extend(columns.iter().map(|&(column, is_left)| {
            let at = row * samples.columns + column;
            let differs = |other: usize| {
                samples.values[at].1.zip(samples.values[other].1).is_some_and(|(own, other)| own != other)
            };
            if is_left && differs(at - 1) || is_top && differs(at - samples.columns) {
                BORDER
            } else {
                samples.values[at].0
            }
        }));
    }
    pixels
}

/// Each zone in a tint of its own, and pockets in violet. `list` is that of `zones`.
pub fn zones(zones: &Zones, list: &[Zone], patch: Patch) -> Vec<PremultipliedPixel> {
    let last = std::cell::Cell::new((CLEAR, None));
    let tint = |id: ZoneId| {
        let is_pocket = list.get(list.partition_point(|zone| zone.id < id)).is_some_and(|zone| zone.is_pocket);
        let hue = [0.0, 2.1, 4.2].map(|turn| 185.0 + 70.0 * (chance(id.0, 0, 0) * std::f32::consts::TAU + turn).cos());
        if is_pocket { wash([200.0, 110.0, 240.0], 0.6) } else { wash(hue, 0.24) }
    };
    by_cell(zones, patch, |cell| {
        let zone = zones.zone_at(cell);
        if zone != last.get().1 {
            last.set((zone.map_or(CLEAR, tint), zone));
        }
        last.get()
    })
}

/// The zones of walkers, and where there are none those of boats.
pub fn land_and_water([land, water]: [(&Zones, &[Zone]); 2], patch: Patch) -> Vec<PremultipliedPixel> {
    let cells = |pixel: u32| (pixel as f32 / patch.pixels_per_cell) as u32;
    let [first, last] = [0, 1].map(|end| {
        Cell::new(cells(patch.corner[0] + end * patch.size[0]), cells(patch.corner[1] + end * patch.size[1]))
    });
    if patch.pixels_per_cell >= 1.0 && !first.rectangle_to(last).any(|cell| water.0.is_open(cell)) {
        return zones(land.0, land.1, patch);
    }
    let both = zones(land.0, land.1, patch).into_iter().zip(zones(water.0, water.1, patch));
    both.map(|(land, water)| if land[3] > 0 { land } else { water }).collect()
}

/// Green where one can walk to from `from`, and red on other walkable ground.
pub fn reach(zones: &Zones, from: Cell, patch: Patch) -> Vec<PremultipliedPixel> {
    by_cell(zones, patch, |cell| match zones.zone_at(cell) {
        Some(_) if zones.is_reachable(from, cell) => (wash([120.0, 255.0, 150.0], 0.25), None),
        Some(_) => (wash([255.0, 50.0, 50.0], 0.55), None),
        None => (wash([0.0; 3], 0.35), None),
    })
}

/// From blue at 0 through yellow to red at 1.
pub fn heat(share: f32) -> [f32; 3] {
    let mix = |from: [f32; 3], to: [f32; 3], t: f32| [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * t.clamp(0.0, 1.0));
    mix(mix([50.0, 110.0, 240.0], [255.0, 230.0, 70.0], 2.0 * share), [240.0, 50.0, 30.0], 2.0 * share - 1.0)
}

/// The fewer ways in a cell has, the hotter. Open ground is left clear, and a blind hole is black.
pub fn cover(zones: &Zones, spots: &Spots, patch: Patch) -> Vec<PremultipliedPixel> {
    by_cell(zones, patch, |cell| match zones.zone_at(cell).map(|_| spots.ways_in(cell)) {
        None | Some(12) => (CLEAR, None),
        Some(0) => (wash([0.0; 3], 0.85), None),
        Some(ways) => (wash(heat((11 - ways) as f32 / 9.0), 0.75 - 0.04 * ways as f32), None),
    })
}

/// The steeper, the hotter, and red where it blocks. Flat ground is left clear.
pub fn slope(zones: &Zones, map: &Map, patch: Patch) -> Vec<PremultipliedPixel> {
    /// What counts as steep on a map with no limit.
    const STEEP: u32 = 16;
    let steepest = map.max_slope.unwrap_or(STEEP).max(1) as f32;
    by_cell(zones, patch, |cell| match map.heights().slope(cell) {
        0 => (CLEAR, None),
        _ if map.is_steep(cell) => (wash([220.0, 20.0, 20.0], 0.75), None),
        slope => {
            let share = (slope as f32 / steepest).min(1.0);
            (wash(heat(0.7 * share), 0.75 * share), None)
        }
    })
}

/// Blue where units are faster and red where they are slower. Plain ground is left clear.
pub fn speed(zones: &Zones, grid: &Grid, patch: Patch) -> Vec<PremultipliedPixel> {
    by_cell(zones, patch, |cell| {
        let cost = grid.cost(cell);
        let doublings = (f32::from(cost.percent()) / f32::from(Cost::PLAIN.percent())).log2();
        let colour = if doublings < 0.0 { [60.0, 170.0, 255.0] } else { [240.0, 70.0, 30.0] };
        (if cost == Cost::PLAIN { CLEAR } else { wash(colour, (0.4 + 0.25 * doublings.abs()).min(0.85)) }, None)
    })
}
