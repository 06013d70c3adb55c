//! Makes maps: water first, then hills that rise away from it, then forests and crags, and last the
//! starts with roads between them.

mod curve;
mod noise;
mod roads;
mod water;

use rayon::prelude::*;
use tabor_formats::map::{BadSize, Cell, Ground, Map, Property, Start, Terrain};

use self::noise::{Noise, NoiseField, ONE};
use crate::geometry::{GridPoint, GridRect};

/// Hills reach their full height this many cells from water.
const VALLEY: i32 = 70;
/// The radius of the open ground round a start, on a large map.
const CLEARING: i32 = 30;

/// What map to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Landscape {
    /// The same seed gives the same map on every machine. A later Tabor may make another of it.
    pub seed: u64,
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
    /// The number of starts.
    pub players: u32,
}

impl Default for Landscape {
    fn default() -> Self {
        Self { seed: 1, width: 1024, height: 1024, players: 4 }
    }
}

/// In the order of [`terrains`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Landform {
    Grass,
    Heath,
    Sand,
    Road,
    Ford,
    Water,
    Forest,
    Rock,
}

/// The terrains of a generated map.
pub fn terrains() -> [Terrain; 8] {
    [
        Terrain::new('.', "grass", Ground::Land, [116, 150, 72]),
        Terrain::new(',', "heath", Ground::Land, [140, 154, 84]),
        Terrain::new(':', "sand", Ground::Land, [196, 182, 132]),
        Terrain::new('=', "road", Ground::Land, [172, 146, 100]),
        Terrain::new('-', "ford", Ground::Shallows, [134, 172, 176]),
        Terrain::new('~', "water", Ground::Water, [62, 116, 160]),
        Terrain::new('T', "forest", Ground::Blocked, [50, 92, 50]),
        Terrain::new('^', "rock", Ground::Blocked, [134, 130, 122]),
    ]
}

/// A value for each cell.
struct Raster<T> {
    bounds: GridRect,
    values: Vec<T>,
}

impl<T: Copy + Send> Raster<T> {
    fn new(bounds: GridRect, value: impl Fn(GridPoint) -> T + Sync) -> Self {
        let at = |index: i32| value(GridPoint::new(index % bounds.width(), index / bounds.width()));
        Self { bounds, values: (0..bounds.width() * bounds.height()).into_par_iter().map(at).collect() }
    }

    /// Off the map, the nearest cell stands in.
    fn index(&self, point: GridPoint) -> usize {
        let point = self.bounds.nearest(point);
        (point.y * self.bounds.width() + point.x) as usize
    }

    fn at(&self, point: GridPoint) -> T {
        self.values[self.index(point)]
    }

    fn set(&mut self, point: GridPoint, value: T) {
        let index = self.index(point);
        self.values[index] = value;
    }

    /// Changes the cells within `radius` of `centre`.
    fn paint(&mut self, centre: GridPoint, radius: i32, change: impl Fn(GridPoint, T) -> T) {
        let square = GridRect::at(centre).grown(radius).intersection(self.bounds);
        for point in square.points().filter(|point| point.squared_distance(centre) <= radius * (radius + 1)) {
            self.set(point, change(point, self.at(point)));
        }
    }
}

/// A map with hills, forests, lakes, rivers with fords, and starts that can all reach one another.
pub fn generate(landscape: &Landscape) -> Result<Map, BadSize> {
    let [first, others @ ..] = terrains();
    let mut map = Map::new(landscape.width, landscape.height, first)?;
    let bounds = GridRect {
        min: GridPoint::default(),
        max: GridPoint::new(landscape.width as i32 - 1, landscape.height as i32 - 1),
    };
    let noise = Noise::new(landscape.seed);

    let (mut cover, fords) = water::flood(bounds, noise.fork(1));
    let shore = water::distances(&cover);
    let hills = noise.fork(2).field(bounds, 200, 4);
    let heights = Raster::new(bounds, |point| height(hills.at(point), shore.at(point).into()));
    let patches = Patches::new(bounds, noise.fork(3));
    cover = Raster::new(bounds, |point| match cover.at(point) {
        Landform::Grass => patches.landform(point, heights.at(point).into(), shore.at(point).into()),
        wet => wet,
    });
    let radius = CLEARING.min(bounds.width().min(bounds.height()) / 10);
    let starts = roads::place_starts(&cover, landscape.players, radius, noise.fork(4));
    for &ford in fords.iter() {
        clear(&mut cover, ford, radius / 2, noise.fork(5), false);
    }
    for &start in starts.iter() {
        clear(&mut cover, start, radius, noise.fork(5), true);
    }
    roads::join(&mut cover, &heights, &starts, noise.fork(6));

    let ids: Vec<_> = map
        .terrain_at(Cell::default())
        .into_iter()
        .chain(others.into_iter().filter_map(|terrain| map.add_terrain(terrain)))
        .collect();
    for point in bounds.points() {
        map.set_terrain(point.into(), ids[cover.at(point) as usize]);
    }
    let step = map.heights().step() as i32;
    let columns = map.heights().columns() as i32;
    for (value, index) in map.heights_mut().iter_mut().zip(0..) {
        *value = heights.at(GridPoint::new(index % columns * step, index / columns * step));
    }
    map.starts = starts.into_iter().zip(1..).map(|(start, player)| Start::new(player, start.into())).collect();
    map.properties.insert("seed".into(), Property::Text(landscape.seed.to_string()));
    Ok(map)
}

fn height(noise: i32, from_water: i32) -> u8 {
    let hill = (ONE / 2 + noise).clamp(0, 3 * ONE / 2);
    let rise = noise::ease(from_water.min(VALLEY) * ONE / VALLEY);
    ((24 + hill * hill / ONE * 190 / ONE) * rise / ONE).min(255) as u8
}

/// The noise that decides what covers dry land.
struct Patches {
    /// Makes every edge ragged.
    fray: NoiseField,
    sand: NoiseField,
    rock: NoiseField,
    forest: NoiseField,
    heath: NoiseField,
}

impl Patches {
    fn new(bounds: GridRect, noise: Noise) -> Self {
        Self {
            fray: noise.fork(1).field(bounds, 9, 2),
            sand: noise.fork(2).field(bounds, 40, 2),
            rock: noise.fork(3).field(bounds, 36, 2),
            forest: noise.fork(4).field(bounds, 110, 4),
            heath: noise.fork(5).field(bounds, 70, 3),
        }
    }

    fn landform(&self, point: GridPoint, height: i32, from_water: i32) -> Landform {
        let fray = self.fray.at(point);
        if from_water * ONE < 2 * ONE + 7 * self.sand.at(point) {
            Landform::Sand
        } else if height + fray * 14 / ONE + self.rock.at(point) * 70 / ONE > 150 {
            Landform::Rock
        } else if from_water > 3 && self.forest.at(point) + fray / 12 - height > ONE / 7 {
            Landform::Forest
        } else if height * 4 + self.heath.at(point) / 2 + fray / 6 > 340 {
            Landform::Heath
        } else {
            Landform::Grass
        }
    }
}

/// Fells the forest and levels the rock in a ragged ring; with `drain`, fills the water at its heart.
fn clear(cover: &mut Raster<Landform>, centre: GridPoint, radius: i32, noise: Noise, drain: bool) {
    cover.paint(centre, radius * 3 / 2, |point, old| {
        let reach = radius * (ONE + noise.fractal(point, 16, 2) / 2) / ONE;
        match (old, point.squared_distance(centre)) {
            (Landform::Forest | Landform::Rock, distance) if distance <= reach * reach => Landform::Grass,
            (Landform::Water | Landform::Ford, distance) if drain && distance <= reach * reach / 9 => Landform::Sand,
            _ => old,
        }
    });
}
