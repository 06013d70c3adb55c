//! The tilesets of the sample Tiled map: shores, paths and flowers on one sheet, and the game's trees on another.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};
use tabor_formats::map::Ground;
use tabor_formats::map::tiles::{Image, Outline, Tile, TileCover, Tileset, WangSet};
use tabor_formats::pack::Pack;
use tabor_maps::pixels::chance;

use crate::sheets::Failure;

pub const SIDE: u32 = 32;
const COLUMNS: u32 = 8;

/// Where each kind of tile starts on the sheet. Shores and paths have a tile for each mix of corners.
const SHORES: u32 = 0;
const PATHS: u32 = 16;
const WAVES: u32 = 32;
pub const FLOWERS: u32 = 36;
pub const COUNT: u32 = 40;

/// Clockwise from the top right, as in a Wang set. Bit `n` of a mix stands for corner `n`.
const CORNERS: [Vec2; 4] = [vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0), vec2(0.0, 0.0)];
const ALL_CORNERS: u32 = 15;
const WAVE_MILLISECONDS: u32 = 250;

const GRASS: [u8; 3] = [112, 152, 70];
const SAND: [u8; 3] = [206, 190, 136];
const FOAM: [u8; 3] = [170, 206, 216];
const WATER: [u8; 3] = [62, 120, 166];
const EARTH: [u8; 3] = [168, 140, 96];
const PETALS: [[u8; 3]; 4] = [[244, 240, 226], [240, 204, 70], [206, 76, 66], [78, 120, 52]];
const CLEAR: Rgba<u8> = Rgba([0; 4]);

fn has_corner(mix: u32, corner: usize) -> bool {
    mix >> corner & 1 == 1
}

/// From 0 to 1, how much the corners of `mix` weigh at a pixel. Tiles that share an edge agree along it.
fn weight(mix: u32, x: u32, y: u32) -> f32 {
    let at = (vec2(x as f32, y as f32) + 0.5) / SIDE as f32;
    let eased = at * at * (3.0 - 2.0 * at);
    let of_corner = |corner: usize| (1.0 - (CORNERS[corner] - eased).abs()).element_product();
    let roughness = 0.1 * (chance(x / 2, y / 2, 1) - 0.5);
    (0..4).filter(|&corner| has_corner(mix, corner)).map(of_corner).sum::<f32>() + roughness
}

fn shaded(colour: [u8; 3], light: f32) -> Rgba<u8> {
    let [red, green, blue] = colour.map(|level| (f32::from(level) * light) as u8);
    Rgba([red, green, blue, 255])
}

fn speckled(colour: [u8; 3], x: u32, y: u32) -> Rgba<u8> {
    shaded(colour, 0.94 + 0.04 * (chance(x, y / 2, 2) * 4.0).floor())
}

fn water(x: u32, y: u32, frame: u32) -> Rgba<u8> {
    let is_crest = chance((x + 2 * y + [0, 1, 2, 1][frame as usize]) % SIDE / 4, y, 3) > 0.93;
    shaded(WATER, if is_crest { 1.18 } else { 1.0 })
}

fn pixel(tile: u32, x: u32, y: u32) -> Rgba<u8> {
    match tile {
        SHORES..PATHS => match weight(tile - SHORES, x, y) {
            0.58.. => water(x, y, 0),
            0.5.. => speckled(FOAM, x, y),
            0.22.. => speckled(SAND, x, y),
            _ => speckled(GRASS, x, y),
        },
        PATHS..WAVES if weight(tile - PATHS, x, y) > 0.5 => speckled(EARTH, x, y),
        WAVES..FLOWERS => water(x, y, tile - WAVES),
        FLOWERS.. if chance(x / 2, y / 2, tile) > 0.975 => shaded(PETALS[(tile - FLOWERS) as usize], 1.0),
        _ => CLEAR,
    }
}

fn square(centre: Vec2, side: f32) -> Outline {
    Outline { points: CORNERS.map(|corner| (centre + (corner - 0.5) * side).into()).into(), is_line: false }
}

/// A shore is water only in the quarters at its wet corners.
fn shore(mix: u32) -> Tile {
    let half = SIDE as f32 / 2.0;
    let quarter = |corner: usize| square((CORNERS[corner] + 0.5) * half, half);
    let mut tile = Tile { cover: TileCover { ground: Some(Ground::Water), ..TileCover::default() }, ..Tile::default() };
    if mix == ALL_CORNERS {
        tile.frames = (WAVES..FLOWERS).map(|frame| (frame, WAVE_MILLISECONDS)).collect();
    } else {
        tile.shapes = (0..4).filter(|&corner| has_corner(mix, corner)).map(quarter).collect();
    }
    tile
}

/// The last of `terrains` lies at the corners of a mix. The one before it, or else nothing, lies at the others.
fn wang_set(name: &str, first: u32, terrains: &[(&str, [u8; 3])]) -> WangSet {
    let last = terrains.len() as u8;
    let of_mix = |mix: u32| {
        std::array::from_fn(|place| if place % 2 == 0 { 0 } else { last - u8::from(!has_corner(mix, place / 2)) })
    };
    let mixes = (0..=ALL_CORNERS).filter(|&mix| of_mix(mix) != [0; 8]);
    WangSet {
        name: name.into(),
        terrains: terrains.iter().map(|&(name, colour)| (name.into(), colour)).collect(),
        tiles: mixes.map(|mix| (first + mix, of_mix(mix))).collect(),
        ..WangSet::default()
    }
}

/// Writes its image into `folder`.
pub fn meadow(folder: &Path) -> Result<Tileset, Failure> {
    let on_sheet = |x: u32, y: u32| pixel(y / SIDE * COLUMNS + x / SIDE, x % SIDE, y % SIDE);
    RgbaImage::from_fn(COLUMNS * SIDE, COUNT / COLUMNS * SIDE, on_sheet).save(folder.join("meadow.png"))?;
    Ok(Tileset {
        name: "meadow".into(),
        first: 1,
        count: COUNT,
        image: Some(Image { path: "meadow.png".into(), clear: None }),
        tile_size: (SIDE, SIDE),
        tiles: (1..=ALL_CORNERS).map(|mix| (SHORES + mix, shore(mix))).collect(),
        wang_sets: vec![
            wang_set("Shores", SHORES, &[("grass", GRASS), ("water", WATER)]),
            wang_set("Paths", PATHS, &[("path", EARTH)]),
        ],
        ..Tileset::default()
    })
}

/// Each tree of the sprite pack at `sprites` is a tall tile, which blocks only the tile that it stands on.
pub fn trees(folder: &Path, sprites: &Path) -> Result<Tileset, Failure> {
    const SIZE: (u32, u32) = (3 * SIDE, 4 * SIDE);
    let foot = vec2(SIZE.0 as f32 / 2.0, (SIZE.1 - SIDE / 2) as f32);
    let pack = Pack::open(std::fs::read(sprites)?)?;
    let frames: Vec<_> = pack.frames().filter(|frame| !frame.is_layer()).collect();
    let mut sheet = RgbaImage::new(frames.len() as u32 * SIZE.0, SIZE.1);
    let mut tiles = BTreeMap::new();
    for (frame, number) in frames.into_iter().zip(0..) {
        let mut canvas = RgbaImage::new(frame.canvas().width, frame.canvas().height);
        frame.decode_canvas(&mut canvas)?;
        let pivot = frame.pivot_or_centre();
        let left = i64::from(number * SIZE.0) + foot.x as i64 - i64::from(pivot.x);
        image::imageops::overlay(&mut sheet, &canvas, left, foot.y as i64 - i64::from(pivot.y));
        let cover = TileCover { ground: Some(Ground::Blocked), yields: Some("wood".into()), ..TileCover::default() };
        tiles.insert(number, Tile { cover, shapes: vec![square(foot, SIDE as f32)], ..Tile::default() });
    }
    sheet.save(folder.join("trees.png"))?;
    Ok(Tileset {
        name: "trees".into(),
        first: 1 + COUNT,
        count: tiles.len() as u32,
        image: Some(Image { path: "trees.png".into(), clear: None }),
        tile_size: SIZE,
        offset: (-(SIDE as f32), 0.0),
        tiles,
        ..Tileset::default()
    })
}
