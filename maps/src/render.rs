//! A whole map as a PNG: its tiles in their own projection, or else its terrain from above.

use kurbo::{Affine, Insets, Rect, Vec2};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::library::Library;
use tabor_formats::map::Map;
use tabor_formats::map::tiles::TileArt;
use tiny_skia::Pixmap;

use crate::picture::{MAX_SIDE, terrain_picture};
use crate::tiles::{
    self, Brush, Lattice, Part, Scale, TilePatch, TilePictures, offset_of, picture_bounds, point_of, rect_of,
};
use crate::{MapArt, MapPicture, missing_files};

/// `scale` is the width of a cell in pixels. A map with tiles has by default their own size, or less if that is too large.
pub fn render(map: &Map, library: &Library, scale: Option<u32>) -> Result<Vec<u8>, Diagnostics> {
    let missing: Diagnostics = missing_files(map, library).into_iter().map(|missing| missing.cause).collect();
    missing.into_result(())?;
    if let Some(art) = &map.tiles {
        return Ok(draw_tiles(map, library, scale.map(|pixels| pixels.saturating_mul(art.grid.cells_per_tile)))?);
    }
    let mut picture = MapPicture::new(map, library, scale)?;
    picture.things(map);
    Ok(picture.to_png()?)
}

/// `tile_width` is in the picture's pixels.
pub(crate) fn draw_tiles(map: &Map, library: &Library, tile_width: Option<u32>) -> Result<Vec<u8>, Diagnostic> {
    let tiles = map.tiles.as_ref().ok_or("the map has no tiles")?;
    let art = MapArt::for_tools(map, library);
    let grid = &tiles.grid;
    let bounds = extent(map, tiles, &art.tiles);
    let scaled = |scale: Scale| {
        let factor = scale.factor(grid);
        Affine::scale_non_uniform(factor.x, factor.y)
    };
    let fits = |scale: &Scale, side: u32| scaled(*scale).transform_rect_bbox(bounds).size().max_side() <= side.into();
    let scale = match tile_width {
        Some(pixels) => Some(Scale::with_width(grid, pixels)),
        None if fits(&Scale::halved(grid, 0), MAX_SIDE) => Some(Scale::halved(grid, 0)),
        None => (1..31).map(|level| Scale::halved(grid, level)).find(|scale| fits(scale, MAX_SIDE / 2)),
    };
    let most = f64::from(MAX_SIDE * grid.tile_size.0 / grid.cells_per_tile) / bounds.size().max_side();
    let too_large = || Diagnostic::new(format!("the scale must be 1 to {} for this map", most as u32));
    let scale = scale.filter(|scale| fits(scale, MAX_SIDE)).ok_or_else(too_large)?;
    let shown = scaled(scale).transform_rect_bbox(bounds);
    let corner = shown.origin().ceil();
    let mut canvas = Pixmap::new(shown.width() as u32, shown.height() as u32).ok_or_else(too_large)?;
    if art.shows_terrain(map) {
        let to_canvas = (scaled(scale) * Lattice::of(grid).cells_to_pixels()).then_translate(-corner.to_vec2());
        let pixels_per_cell = (scale.tile[0] / grid.cells_per_tile).clamp(1, MAX_SIDE / map.width().max(map.height()));
        let (ground, _) = terrain_picture(map, &art, pixels_per_cell).ok_or_else(too_large)?;
        Brush::PLAIN.draw(
            &mut canvas,
            &ground,
            rect_of(&ground),
            to_canvas * Affine::scale(1.0 / f64::from(pixels_per_cell)),
        );
    }
    let patch = TilePatch { corner: [corner.x as i32, corner.y as i32], scale, part: Part::AsInTiled, milliseconds: 0 };
    tiles::paint(map, &art.tiles, patch, &mut canvas);
    canvas.encode_png().map_err(Diagnostic::new)
}

/// As Tiled frames a map: its grid and its images, with room for the tile layers' offsets.
pub fn extent(map: &Map, art: &TileArt, pictures: &TilePictures) -> Rect {
    let mut bounds = picture_bounds(map, &art.grid);
    let mut margins = Insets::ZERO;
    for layer in &art.layers {
        let offset = offset_of(layer);
        if layer.has_tiles() {
            let (before, after) = ((-offset).ceil(), offset.ceil());
            let Insets { x0, y0, x1, y1 } = margins;
            margins = Insets::new(x0.max(before.x), y0.max(before.y), x1.max(after.x), y1.max(after.y));
        }
        let Some((shown, (width, height))) =
            layer.image.as_ref().and_then(|it| Some((it, pictures.size_of(&it.image)?)))
        else {
            continue;
        };
        let image =
            Rect::from_origin_size(point_of(shown.at) + offset, Vec2::new(width.into(), height.into()).to_size());
        let both = bounds.union(image.expand());
        if !shown.repeats.0 {
            (bounds.x0, bounds.x1) = (both.x0, both.x1);
        }
        if !shown.repeats.1 {
            (bounds.y0, bounds.y1) = (both.y0, both.y1);
        }
    }
    bounds + margins
}
