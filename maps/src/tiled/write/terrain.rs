//! The painted terrain in a Tiled map: as a layer with a tile for each terrain where it fits Tiled's grid, and otherwise
//! as a picture and a property.

use image::{Rgba, RgbaImage};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::library::Library;
use tabor_formats::map::tiles::TileRows;
use tabor_formats::map::{Ground, Map, Properties, Property, Terrain, TerrainId, to_ron_line};

use crate::pixels::{self, Patch};
use crate::tiled::names;
use crate::tiled::properties::with_properties;
use crate::tiled::xml::Element;
use crate::{MapArt, render};

/// The side of a tile in a map that has none of its own, in pixels.
pub const TILE: u32 = 16;

/// The map's terrains and cells alone, as if it had no tiles.
pub fn painted(map: &Map) -> Result<Map, Diagnostic> {
    let mut painted = Map::new(map.width(), map.height(), map.terrains()[0].clone())?;
    let others = map.terrains()[1..]
        .iter()
        .map(|terrain| if terrain.from_tiles { None } else { painted.add_terrain(terrain.clone()) });
    let ids: Vec<TerrainId> = [None].into_iter().chain(others).map(Option::unwrap_or_default).collect();
    for cell in map.area().cells() {
        painted.set_terrain(cell, ids[map.painted_at(cell).unwrap_or_default().index()]);
    }
    Ok(painted)
}

pub fn rows(painted: &Map, first: u32) -> TileRows {
    let mut rows = TileRows::empty(painted.area());
    for cell in painted.area().cells() {
        rows.set(cell, first + painted.terrain_at(cell).unwrap_or_default().index() as u32);
    }
    rows
}

pub fn marked(layer: Element) -> Element {
    with_properties(layer, &[(names::TERRAIN.to_owned(), Property::Flag(true))].into())
}

pub fn tileset(terrains: &[Terrain], first: u32, (width, height): (u32, u32), image: &str) -> Element {
    let count = terrains.len() as u32;
    let tile = |(terrain, id): (&Terrain, u32)| {
        let blocked = ("blocked".to_owned(), Property::Flag(terrain.ground == Ground::Blocked));
        let whole = (names::TERRAIN.to_owned(), Property::Text(to_ron_line(terrain)));
        with_properties(Element::new("tile").with("id", id), &Properties::from([blocked, whole]))
    };
    let element = Element::new("tileset").with("firstgid", first).with("name", "terrains").with("tilewidth", width);
    let element = element.with("tileheight", height).with("tilecount", count).with("columns", count);
    let image = Element::new("image").with("source", image).with("width", count * width).with("height", height);
    element.holding([image]).holding(terrains.iter().zip(0..).map(tile))
}

/// A PNG with one tile for each terrain, side by side.
pub fn tileset_image(
    terrains: &[Terrain],
    (width, height): (u32, u32),
    library: &Library,
) -> Result<Vec<u8>, Diagnostic> {
    let mut image = RgbaImage::new(terrains.len() as u32 * width, height);
    let patch = Patch { corner: [0; 2], size: [width, height], pixels_per_cell: width.max(height) as f32 };
    for (terrain, id) in terrains.iter().zip(0..) {
        let swatch = Map::new(1, 1, terrain.clone())?;
        for (pixel, index) in pixels::terrain(&swatch, &MapArt::for_tools(&swatch, library), patch).into_iter().zip(0..)
        {
            image[(id * width + index % width, index / width)] = Rgba(pixel);
        }
    }
    let mut png = std::io::Cursor::new(Vec::new());
    image.write_to(&mut png, image::ImageFormat::Png).map_err(Diagnostic::new)?;
    Ok(png.into_inner())
}

/// A PNG of the terrain at the tiles' own scale, unless that would be too large.
pub fn picture(map: &Map, library: &Library) -> Option<Vec<u8>> {
    let mut bare = map.clone();
    let art = bare.tiles.as_mut()?;
    (art.layers, art.tilesets) = Default::default();
    let pixels = art.grid.tile_size.0;
    render::draw_tiles(&bare, library, Some(pixels)).ok()
}
