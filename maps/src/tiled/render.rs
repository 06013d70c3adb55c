//! Draws a Tiled map with its own art, as Tiled does.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use tabor_formats::diagnostic::Diagnostic;
use tiny_skia::{
    ColorU8, FillRule, FilterQuality, IntRect, Paint, PathBuilder, Pattern, Pixmap, Rect, SpreadMode, Stroke, Transform,
};

use crate::picture::{MAX_SIDE, paint};
use crate::tiled::{
    FLIP_DIAGONAL, FLIP_X, FLIP_Y, LayerContent, ObjectShape, TileChunk, Tiled, TiledImage, TiledLayer, TiledObject,
};

struct Drawing<'a> {
    map: &'a Tiled,
    canvas: Pixmap,
    /// From the map's pixels to the canvas's.
    view: Transform,
    /// Each with its tint.
    images: HashMap<(TiledImage, [u8; 4]), Pixmap>,
    tiles: HashMap<(usize, u32, [u8; 4]), Option<Pixmap>>,
}

/// Returns the PNG. `scale` is the width of a tile in pixels; by default its own, or less if the picture would
/// be too large.
pub fn draw_tiled(map: &Tiled, scale: Option<u32>) -> Result<Vec<u8>, Diagnostic> {
    let [across, down] = map.tile.map(|len| len as f32);
    let [columns, rows] = map.size.map(|len| len as f32);
    let size = if map.is_isometric {
        [across, down].map(|len| ((columns + rows) * len / 2.0).floor())
    } else {
        [columns * across, rows * down]
    };
    let margin =
        |sign: f32| [0, 1].map(|i| map.layers.iter().map(|layer| (sign * layer.offset[i]).ceil()).fold(0.0, f32::max));
    let size = [0, 1].map(|i| size[i] + margin(-1.0)[i] + margin(1.0)[i]);
    let most = MAX_SIDE as f32 / size[0].max(size[1]);
    let zoom = scale.map_or(if most < 1.0 { most / 2.0 } else { 1.0 }, |scale| scale as f32 / across);
    let canvas = (zoom <= most).then(|| Pixmap::new((size[0] * zoom) as u32, (size[1] * zoom) as u32)).flatten();
    let canvas = canvas
        .ok_or_else(|| Diagnostic::new(format!("the scale must be 1 to {} for this map", (most * across) as u32)))?;
    let mut drawing =
        Drawing { map, canvas, view: Transform::identity(), images: HashMap::new(), tiles: HashMap::new() };
    let [left, top] = map.origin.map(|at| at as f32);
    let corner = if map.is_isometric {
        [(left - top - rows) * across / 2.0, (left + top) * down / 2.0]
    } else {
        [left * across, top * down]
    };
    for layer in map.layers.iter().filter(|layer| layer.is_visible) {
        let [x, y] = [0, 1].map(|i| margin(-1.0)[i] + layer.offset[i] - corner[i]);
        drawing.view = Transform::from_scale(zoom, zoom).pre_translate(x, y);
        match &layer.content {
            LayerContent::Tiles(chunks) => drawing.tile_layer(layer, chunks)?,
            LayerContent::Objects(objects, colour) => {
                for object in objects.iter().filter(|object| object.is_visible) {
                    drawing.object(layer, object, *colour)?;
                }
            }
            LayerContent::Image(image, repeats) => {
                if let Some(image) = image {
                    drawing.image_layer(layer, image, *repeats, corner)?;
                }
            }
        }
    }
    drawing.canvas.encode_png().map_err(Diagnostic::new)
}

fn load(image: &TiledImage, tint: [u8; 4]) -> Result<Pixmap, Diagnostic> {
    let fault = |error: &dyn std::fmt::Display| format!("its image {}: {error}", image.path.display());
    let reader = image::ImageReader::open(&image.path)
        .and_then(image::ImageReader::with_guessed_format)
        .map_err(|error| fault(&error))?;
    let rgba = reader.decode().map_err(|error| fault(&error))?.into_rgba8();
    let mut pixmap = Pixmap::new(rgba.width(), rgba.height()).ok_or_else(|| fault(&"it is empty"))?;
    for (out, pixel) in
        pixmap.pixels_mut().iter_mut().zip(rgba.pixels()).filter(|(_, pixel)| Some(pixel.0) != image.clear_colour)
    {
        let [red, green, blue, alpha] =
            std::array::from_fn(|i| ((u32::from(pixel[i]) * u32::from(tint[i]) + 127) / 255) as u8);
        *out = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Ok(pixmap)
}

/// Fills `rect` with a picture whose top left corner is at its origin.
fn stamp(
    canvas: &mut Pixmap,
    picture: &Pixmap,
    rect: Option<Rect>,
    opacity: f32,
    spread: SpreadMode,
    mut to: Transform,
) {
    let is_plain = [to.sx, to.sy, to.kx, to.ky].iter().all(|part| [0.0, 1.0].contains(&part.abs()));
    if is_plain {
        to.tx = to.tx.round();
        to.ty = to.ty.round();
    }
    let quality = if is_plain { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    let shader = Pattern::new(picture.as_ref(), spread, quality, opacity, Transform::identity());
    let rect = rect.or(Rect::from_xywh(0.0, 0.0, picture.width() as f32, picture.height() as f32));
    // The rasteriser counts in fixed point, which places far off the canvas would overflow.
    let is_near = |rect: &Rect| {
        rect.transform(to)
            .is_some_and(|on| [on.left(), on.top(), on.right(), on.bottom()].iter().all(|edge| edge.abs() < 1e6))
    };
    if let Some(rect) = rect.filter(is_near) {
        canvas.fill_rect(rect, &Paint { shader, anti_alias: false, ..Paint::default() }, to, None);
    }
}

impl Drawing<'_> {
    fn image(&mut self, image: &TiledImage, tint: [u8; 4]) -> Result<&Pixmap, Diagnostic> {
        Ok(match self.images.entry((image.clone(), tint)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(load(image, tint)?),
        })
    }

    fn cut(&mut self, set: usize, number: u32, tint: [u8; 4]) -> Result<Option<Pixmap>, Diagnostic> {
        let set = &self.map.tilesets[set];
        let number = set.tiles.get(&number).and_then(|tile| tile.shown_as).unwrap_or(number);
        let part = |image: &Pixmap, [x, y, width, height]: [u32; 4]| {
            image.clone_rect(IntRect::from_xywh(x.try_into().ok()?, y.try_into().ok()?, width, height)?)
        };
        if let Some((tile, image)) = set.tiles.get(&number).and_then(|tile| Some((tile, tile.image.as_ref()?))) {
            let image = self.image(image, tint)?;
            return Ok(tile.part.map_or(Some(image.clone()), |own| part(image, own)));
        }
        let (Some(image), [width, height]) = (&set.image, set.tile) else { return Ok(None) };
        let image = self.image(image, tint)?;
        let columns = ((image.width() + set.spacing).saturating_sub(set.margin) / (width + set.spacing).max(1)).max(1);
        let start = |place: u32, len: u32| place.saturating_mul(len + set.spacing).saturating_add(set.margin);
        Ok(part(image, [start(number % columns, width), start(number / columns, height), width, height]))
    }

    /// `place` is given the tile's own size, and gives the size to draw it at and where its bottom left corner goes.
    fn tile(
        &mut self,
        layer: &TiledLayer,
        (set, number, flips): (usize, u32, u32),
        place: impl Fn([f32; 2]) -> ([f32; 2], Transform),
    ) -> Result<(), Diagnostic> {
        if !self.tiles.contains_key(&(set, number, layer.tint)) {
            let tile = self.cut(set, number, layer.tint)?;
            self.tiles.insert((set, number, layer.tint), tile);
        }
        let Some(tile) = &self.tiles[&(set, number, layer.tint)] else { return Ok(()) };
        let own = [tile.width() as f32, tile.height() as f32];
        let offset = self.map.tilesets[set].offset;
        let (size, corner) = place(own);
        let is_turned = flips & FLIP_DIAGONAL != 0;
        let [width, height] = if is_turned { [size[1], size[0]] } else { size };
        let [sx, sy] = [0, 1].map(|i| size[i] / own[i]);
        let sign = |flip: u32| if flips & flip != 0 { -1.0 } else { 1.0 };
        let to = self
            .view
            .pre_concat(corner)
            .pre_translate(offset[0] * sx + width / 2.0, offset[1] * sy - height / 2.0)
            .pre_scale(sign(FLIP_X), sign(FLIP_Y));
        let to = if is_turned { to.pre_concat(Transform::from_row(0.0, 1.0, 1.0, 0.0, 0.0, 0.0)) } else { to };
        stamp(
            &mut self.canvas,
            tile,
            None,
            layer.opacity,
            SpreadMode::Pad,
            to.pre_scale(sx, sy).pre_translate(-own[0] / 2.0, -own[1] / 2.0),
        );
        Ok(())
    }

    fn tile_layer(&mut self, layer: &TiledLayer, chunks: &[TileChunk]) -> Result<(), Diagnostic> {
        let map = self.map;
        let [across, down] = self.map.tile.map(|len| len as f32);
        let mut tiles: Vec<([i32; 2], u32)> = chunks.iter().flat_map(TileChunk::placed).collect();
        let turn = |at: i32, axis: usize| if map.is_reversed[axis] { -at } else { at };
        tiles.sort_by_key(|&([x, y], _)| if map.is_isometric { (x + y, x) } else { (turn(y, 1), turn(x, 0)) });
        for (at, tile) in tiles {
            let ([x, y], Some((set, number))) = (at.map(|at| at as f32), map.find(tile)) else { continue };
            let [left, bottom] = if map.is_isometric {
                [(x - y - 1.0) * across / 2.0, (x + y + 2.0) * down / 2.0]
            } else {
                [x * across, (y + 1.0) * down]
            };
            self.tile(layer, (set, number, tile), |own| {
                (
                    if map.tilesets[set].fills_grid { [across, down] } else { own },
                    Transform::from_translate(left, bottom),
                )
            })?;
        }
        Ok(())
    }

    fn image_layer(
        &mut self,
        layer: &TiledLayer,
        image: &TiledImage,
        repeats: [bool; 2],
        corner: [f32; 2],
    ) -> Result<(), Diagnostic> {
        let picture = self.image(image, layer.tint)?.clone();
        // On an isometric map the image hangs from the picture's corner, not from the first tile.
        let to = if self.map.is_isometric { self.view.pre_translate(corner[0], corner[1]) } else { self.view };
        let span = |axis: usize, own: u32, canvas: u32, shift: f32| {
            if repeats[axis] { (-shift / to.sx, canvas as f32 / to.sx) } else { (0.0, own as f32) }
        };
        let (x, width) = span(0, picture.width(), self.canvas.width(), to.tx);
        let (y, height) = span(1, picture.height(), self.canvas.height(), to.ty);
        stamp(&mut self.canvas, &picture, Rect::from_xywh(x, y, width, height), layer.opacity, SpreadMode::Repeat, to);
        Ok(())
    }

    fn object(
        &mut self,
        layer: &TiledLayer,
        object: &TiledObject,
        [red, green, blue, _]: [u8; 4],
    ) -> Result<(), Diagnostic> {
        let skew = self.map.tile[0] as f32 / self.map.tile[1] as f32 / 2.0;
        let ground = if self.map.is_isometric {
            Transform::from_row(skew, 0.5, -skew, 0.5, 0.0, 0.0)
        } else {
            Transform::identity()
        };
        let foot = ground.pre_translate(object.at[0], object.at[1]);
        let at = Transform::from_translate(foot.tx, foot.ty).pre_rotate(object.rotation);
        let [width, height] = object.size;
        let mut path = PathBuilder::new();
        let rect = Rect::from_xywh(0.0, 0.0, width, height)
            .filter(|_| width + height > 0.0)
            .or(Rect::from_xywh(-10.0, -10.0, 20.0, 20.0));
        match &object.shape {
            &ObjectShape::Tile(set, number, flips) => {
                let [x, y] = self.map.alignment(set);
                let size = |own: [f32; 2]| if width * height > 0.0 { object.size } else { own };
                return self.tile(layer, (set, number, flips), |own| {
                    (size(own), at.pre_translate(-x * size(own)[0], (1.0 - y) * size(own)[1]))
                });
            }
            ObjectShape::Rectangle => {
                if let Some(rect) = rect {
                    path.push_rect(rect);
                }
            }
            ObjectShape::Ellipse => {
                if let Some(rect) = rect {
                    path.push_oval(rect);
                }
            }
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
                for (place, &[x, y]) in points.iter().enumerate() {
                    if place == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
                }
            }
            ObjectShape::Point => {
                path.push_circle(0.0, -20.0, 10.0);
                path.move_to(-8.7, -15.0);
                for (x, y) in [(0.0, 0.0), (8.7, -15.0)] {
                    path.line_to(x, y);
                }
            }
            ObjectShape::Text => {}
        }
        if matches!(object.shape, ObjectShape::Polygon(_)) {
            path.close();
        }
        let to = self.view.pre_concat(if object.shape == ObjectShape::Point { at } else { at.pre_concat(ground) });
        let is_near = |path: &tiny_skia::Path| {
            [path.bounds().left(), path.bounds().top(), path.bounds().right(), path.bounds().bottom()]
                .iter()
                .all(|edge| edge.abs() < 1e6)
        };
        let Some(path) = path.finish().and_then(|path| path.transform(to)).filter(is_near) else { return Ok(()) };
        let pen = Stroke { width: 2.0, ..Stroke::default() };
        let faded = |alpha: f32| (alpha * layer.opacity) as u8;
        self.canvas.stroke_path(
            &path,
            &paint([0, 0, 0, faded(255.0)]),
            &pen,
            Transform::from_translate(1.0, 1.0),
            None,
        );
        if !matches!(object.shape, ObjectShape::Polyline(_)) {
            self.canvas.fill_path(
                &path,
                &paint([red, green, blue, faded(50.0)]),
                FillRule::EvenOdd,
                Transform::identity(),
                None,
            );
        }
        self.canvas.stroke_path(&path, &paint([red, green, blue, faded(255.0)]), &pen, Transform::identity(), None);
        Ok(())
    }
}
