//! Tall tiles, which a game draws one by one among its units.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect};
use rustc_hash::FxHashMap;
use tabor_formats::map::tiles::{Blend, Depth, Layer, LayerObject, TileArt};
use tabor_formats::map::{Cell, Map};

use super::pictures::{TilePicture, TilePictures, frame_at};
use super::place::{Lattice, feet_near, offset_of, place_object, place_tile, placed_objects, reach};

/// A tile stands if it is this many times as high as the grid's tiles. Grass on flat tiles rises less.
const TALL: f64 = 1.5;

#[derive(Clone)]
pub struct StandingTile {
    /// The tileset's place in the map's list, and the number of the tile that is shown.
    pub id: (usize, u32),
    pub picture: Arc<TilePicture>,
    /// From its picture to the map's pixels.
    pub place: Affine,
    /// The place on the ground that it is sorted by, in the map's pixels.
    pub ground: Point,
    pub tint: [u8; 4],
}

fn is_sorted(layer: &Layer) -> bool {
    layer.depth == Depth::Sorted && layer.blend == Blend::Normal
}

pub(super) fn tile_stands(art: &TileArt, pictures: &TilePictures, layer: &Layer, tile: u32) -> bool {
    let Some((set, number)) = art.find(tile).filter(|_| is_sorted(layer)) else { return false };
    let lattice = Lattice::of(&art.grid);
    let place = place_tile(lattice, &art.tilesets[set], number, number, tile);
    let top = |picture: Arc<TilePicture>| place.transform_rect_bbox(picture.solid).y0;
    let picture = pictures.tile(art, set, number).filter(|picture| picture.solid.area() > 0.0);
    picture.is_some_and(|picture| top(picture) < -TALL * lattice.tile.height)
}

pub(super) fn object_stands(art: &TileArt, pictures: &TilePictures, layer: &Layer, object: &LayerObject) -> bool {
    let Some((set, number)) = art.find(object.tile).filter(|_| is_sorted(layer)) else { return false };
    let place = place_object(&art.tilesets[set], number, object);
    let height = |picture: Arc<TilePicture>| place.transform_rect_bbox(picture.solid).height();
    pictures.tile(art, set, number).is_some_and(|picture| height(picture) > TALL * f64::from(art.grid.tile_size.1))
}

/// The layer's tint and opacity, and `opacity` on top.
pub(super) fn tint_of(layer: &Layer, opacity: f32) -> [u8; 4] {
    let [red, green, blue, alpha] = layer.tint.unwrap_or([255; 4]);
    [red, green, blue, super::composite::alpha_of(f32::from(alpha) / 255.0 * layer.total_opacity() * opacity)]
}

/// `tile` as it would lie at `at` in `layer`, at a time.
fn tile_at(
    art: &TileArt,
    pictures: &TilePictures,
    layer: &Layer,
    (at, tile): (Cell, u32),
    milliseconds: u64,
) -> Option<StandingTile> {
    let lattice = Lattice::of(&art.grid);
    let (set, number) = art.find(tile)?;
    let shown = frame_at(&art.tilesets[set], number, milliseconds).0;
    let foot = lattice.foot(at) + offset_of(layer);
    Some(StandingTile {
        id: (set, shown),
        picture: pictures.tile(art, set, shown)?,
        place: place_tile(lattice, &art.tilesets[set], number, shown, tile).then_translate(foot.to_vec2()),
        ground: foot + (lattice.tile.width / 2.0, -lattice.tile.height / 2.0),
        tint: tint_of(layer, 1.0),
    })
}

/// Any tile, tall or not, as it would lie at `at` in `layer`.
pub fn single_tile(art: &TileArt, pictures: &TilePictures, layer: &Layer, at: Cell, tile: u32) -> Option<StandingTile> {
    tile_at(art, pictures, layer, (at, tile), 0)
}

/// Those that may show in `pixels`, from the lowest layer up.
pub fn standing_tiles(map: &Map, pictures: &TilePictures, pixels: Rect, milliseconds: u64) -> Vec<StandingTile> {
    let Some(art) = &map.tiles else { return Vec::new() };
    let lattice = Lattice::of(&art.grid);
    let reach = reach(art);
    let mut standing = Vec::new();
    for layer in art.layers.iter().filter(|layer| layer.is_shown() && is_sorted(layer)) {
        if layer.has_tiles() && reach.y0 < -TALL * lattice.tile.height {
            // Each as if it were the map's first tile.
            let mut known: FxHashMap<u32, Option<StandingTile>> = FxHashMap::default();
            let model = |tile: u32| {
                tile_stands(art, pictures, layer, tile)
                    .then(|| tile_at(art, pictures, layer, (Cell::default(), tile), milliseconds))?
            };
            lattice.each_tile(
                art.grid.tiles_of(map.area()),
                feet_near(pixels, layer, reach),
                art.grid.reversed,
                |at| {
                    let tile = layer.tiles.get(at);
                    if tile != 0
                        && let Some(model) = known.entry(tile).or_insert_with(|| model(tile))
                    {
                        let foot = lattice.foot(at) - lattice.foot(Cell::default());
                        let place = model.place.then_translate(foot);
                        standing.push(StandingTile { place, ground: model.ground + foot, ..model.clone() });
                    }
                },
            );
        }
        for (object, shift) in placed_objects(map, lattice, layer).into_iter().filter(|(object, _)| !object.hidden) {
            let Some(StandingTile { id, picture, .. }) =
                tile_at(art, pictures, layer, (Cell::default(), object.tile), milliseconds)
            else {
                continue;
            };
            let place = place_object(&art.tilesets[id.0], id.1, object).then_translate(shift);
            let solid = place.transform_rect_bbox(picture.solid);
            if solid.inflate(lattice.tile.width, lattice.tile.height).overlaps(pixels)
                && object_stands(art, pictures, layer, object)
            {
                let ground = Point::new(solid.center().x, solid.y1 - lattice.tile.height / 2.0);
                standing.push(StandingTile { id, picture, place, ground, tint: tint_of(layer, object.opacity) });
            }
        }
    }
    standing
}
