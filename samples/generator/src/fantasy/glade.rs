//! The wood's ground, and its map.

use std::path::Path;

use glam::vec2;
use image::{Rgb, RgbImage};
use tabor_formats::map::{Map, Start, Texture};
use tabor_formats::mods::{Files, Mod};
use tabor_maps::pixels::NOISE_SIDE;

use crate::ground::light;
use crate::plan::{MapPlan, off_line};
use crate::sheets::Failure;

/// Each terrain's name, its symbol on the map, and the grain of its image.
const GROUNDS: [(&str, char, Texture); 4] = [
    ("moss", '.', Texture::Grass),
    ("heather", ',', Texture::Earth),
    ("mere", '~', Texture::Water),
    ("amberwood", 'T', Texture::Trees),
];
const SIDE: u32 = 200;
const START: (u32, u32) = (42, 156);

/// The terrains are those that the mod defines.
pub fn write(folder: &Path) -> Result<(), Failure> {
    let defined = Mod::open_folder(folder)
        .and_then(|own| Files::new(vec![own]))
        .map_err(|errors| errors.texts().join("\n"))?
        .terrains()
        .0;
    let mut terrains = Vec::new();
    std::fs::create_dir_all(folder.join("ground"))?;
    for (name, symbol, grain) in GROUNDS {
        let mut terrain = defined.iter().find(|terrain| terrain.name == name).ok_or("a terrain is missing")?.clone();
        terrain.symbol = symbol;
        let pixel = |x: u32, y: u32| {
            // Few levels keep the file small.
            let light = (light(grain, x as f32, y as f32) * 32.0).round() / 32.0;
            Rgb(terrain.shown_colour().map(|level| (f32::from(level) * light) as u8))
        };
        RgbImage::from_fn(NOISE_SIDE as u32, NOISE_SIDE as u32, pixel)
            .save(folder.join(format!("ground/{name}.png")))?;
        terrains.push(terrain);
    }

    let mut plan = MapPlan::new("Twilight Glade", (SIDE, SIDE), 7);
    plan.map = Map::new(SIDE, SIDE, terrains.remove(0))?;
    for terrain in terrains {
        plan.map.add_terrain(terrain);
    }
    let [heather, wood, fray] = [(1, 36.0), (2, 34.0), (3, 9.0)].map(|(salt, size)| plan.noise(salt, size));
    let home = vec2(START.0 as f32, START.1 as f32);
    plan.paint(',', |at, _| heather(at) > 0.15);
    plan.paint('T', |at, _| wood(at) + fray(at) / 4.0 > 0.25);
    plan.clearing(START, 36.0);
    plan.paint('T', |at, _| {
        off_line(&[(14, 140), (16, 178), (48, 186)], at) < 9.0 + 4.0 * fray(at) && at.distance(home) > 17.0
    });
    let off_the_way = |at| off_line(&[START, (48, 90), (58, 58), (110, 50), (157, 43)], at);
    plan.paint('.', |at, old| old == 'T' && off_the_way(at) < 10.0 + 3.0 * fray(at));
    plan.paint('~', |at, _| off_line(&[(84, 84), (115, 115)], at) < 17.0 + 6.0 * fray(at));
    plan.raise(|at| 60.0 + 60.0 * heather(at));
    plan.map.starts = vec![Start::new(1, START.into()), Start::new(2, (SIDE - 1 - START.0, SIDE - 1 - START.1).into())];
    Ok(tabor_formats::files::write_atomically(&folder.join("maps/glade.map.ron"), plan.map.to_ron().as_bytes())?)
}
