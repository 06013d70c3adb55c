//! Paints any part of a map's layers into pixels, as Tiled does, for windows and pictures alike.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Vec2};
use rustc_hash::FxHashMap;
use tabor_formats::map::tiles::{Blend, Depth, Layer, LayerImage, LayerObject, Outline, TileArt};
use tabor_formats::map::{Area, Cell, Map};
use tiny_skia::{BlendMode, FillRule, PathBuilder, Pixmap, SpreadMode, Stroke, Transform};

use super::composite::lay_drawing_over;
use super::pictures::{TilePictures, apply_tint, frame_at};
use super::place::{
    Lattice, box_round, feet_near, offset_of, place_object, place_tile, placed_objects, point_of, reach,
};
use super::stamps::{Brush, Scale, Stamp, StampKey, rect_of};
use super::standing::{object_stands, tile_stands, tint_of};
use crate::picture::paint as plain_paint;

const OUTLINE_COLOUR: [u8; 3] = [160, 160, 164];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// With the outlines of shapes.
    AsInTiled,
    /// The same without them.
    Whole,
    /// What lies beneath units. That leaves out the tiles that stand.
    Below,
    Above,
}

#[derive(Clone, Copy, Debug)]
pub struct TilePatch {
    /// The canvas's top left corner, in the scale's pixels.
    pub corner: [i32; 2],
    pub scale: Scale,
    pub part: Part,
    /// The time, for animated tiles.
    pub milliseconds: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Painted {
    /// When an animated tile in it next changes.
    pub until: Option<u64>,
}

struct Painter<'a> {
    map: &'a Map,
    art: &'a TileArt,
    pictures: &'a TilePictures,
    patch: TilePatch,
    canvas: &'a mut Pixmap,
    /// From the map's pixels to the canvas's.
    view: Affine,
    painted: Painted,
}

/// Paints over whatever `canvas` holds.
pub fn paint(map: &Map, pictures: &TilePictures, patch: TilePatch, canvas: &mut Pixmap) -> Painted {
    let Some(art) = &map.tiles else { return Painted::default() };
    let factor = patch.scale.factor(&art.grid);
    let corner = Vec2::new(patch.corner[0].into(), patch.corner[1].into());
    let view = Affine::scale_non_uniform(factor.x, factor.y).then_translate(-corner);
    let mut painter = Painter { map, art, pictures, patch, canvas, view, painted: Painted::default() };
    let reach = reach(art);
    let is_in_part = |layer: &Layer| match patch.part {
        Part::Below => layer.depth != Depth::Above,
        Part::Above => layer.depth == Depth::Above,
        Part::AsInTiled | Part::Whole => true,
    };
    for layer in art.layers.iter().filter(|layer| layer.is_shown() && is_in_part(layer)) {
        if let Some(image) = &layer.image {
            painter.image(layer, image);
        } else if layer.has_tiles() {
            painter.tiles(layer, reach);
        }
        for (object, shift) in placed_objects(map, Lattice::of(&art.grid), layer) {
            match &object.shape {
                _ if object.hidden => {}
                Some(shape) if patch.part == Part::AsInTiled => painter.shape(layer, object, shape, shift),
                Some(_) => {}
                None => _ = painter.tile_object(layer, object, shift),
            }
        }
    }
    painter.painted
}

fn blend_mode(blend: Blend) -> BlendMode {
    match blend {
        Blend::Normal => BlendMode::SourceOver,
        Blend::Add => BlendMode::Plus,
        Blend::Multiply => BlendMode::Multiply,
        Blend::Screen => BlendMode::Screen,
        Blend::Overlay => BlendMode::Overlay,
        Blend::Darken => BlendMode::Darken,
        Blend::Lighten => BlendMode::Lighten,
        Blend::ColorDodge => BlendMode::ColorDodge,
        Blend::ColorBurn => BlendMode::ColorBurn,
        Blend::HardLight => BlendMode::HardLight,
        Blend::SoftLight => BlendMode::SoftLight,
        Blend::Difference => BlendMode::Difference,
        Blend::Exclusion => BlendMode::Exclusion,
    }
}

impl Painter<'_> {
    /// The frame that a tile shows now.
    fn frame(&mut self, set: usize, number: u32) -> u32 {
        let (shown, until) = frame_at(&self.art.tilesets[set], number, self.patch.milliseconds);
        self.painted.until = [self.painted.until, until].into_iter().flatten().min();
        shown
    }

    fn stamp(&mut self, layer: &Layer, tile: u32) -> Option<Arc<Stamp>> {
        let Self { art, pictures, patch, .. } = *self;
        if patch.part == Part::Below && tile_stands(art, pictures, layer, tile) {
            return None;
        }
        let (set, number) = art.find(tile)?;
        let shown = self.frame(set, number);
        let tint = Some(tint_of(layer, 1.0)).filter(|tint| *tint != [255; 4]);
        let key = StampKey { tile, shown, tint, scale: patch.scale.tile };
        pictures.stamps.get(key, || {
            let place = place_tile(Lattice::of(&art.grid), &art.tilesets[set], number, shown, tile);
            Stamp::new(&pictures.tile(art, set, shown)?.pixmap, place, &art.grid, key)
        })
    }

    fn tiles(&mut self, layer: &Layer, reach: Rect) {
        let grid = self.art.grid;
        let scale = self.patch.scale;
        // The tiles that are drawn make a lattice of their own, in the scale's pixels.
        let lattice = Lattice { tile: scale.tile_size(), ..Lattice::of(&grid) };
        let last = grid.tiles_of(self.map.area()).last();
        let tiles = Area::between(Cell::default(), Cell::new(last.x / scale.stride, last.y / scale.stride));
        let to_stamps = Scale { stride: 1, ..scale }.factor(&grid);
        let reach = Affine::scale_non_uniform(to_stamps.x, to_stamps.y).transform_rect_bbox(reach).inflate(1.0, 1.0);
        let origin = (self.view * offset_of(layer).to_point()).to_vec2();
        let feet = feet_near(rect_of(self.canvas) - origin, &Layer::default(), reach);
        let brush = Brush { blend: blend_mode(layer.blend), ..Brush::PLAIN };
        let mut stamps: FxHashMap<u32, Option<Arc<Stamp>>> = FxHashMap::default();
        lattice.each_tile(tiles, feet, grid.reversed, |at| {
            let tile = layer.tiles.get(Cell::new(at.x * scale.stride, at.y * scale.stride));
            if tile == 0 {
                return;
            }
            let Some(stamp) = stamps.entry(tile).or_insert_with(|| self.stamp(layer, tile)) else { return };
            let foot = (lattice.foot(at) + origin + Vec2::splat(0.5)).floor();
            if layer.blend == Blend::Normal {
                stamp.press(self.canvas, [foot.x as i32, foot.y as i32]);
            } else {
                let corner = foot.to_vec2() + Vec2::new(stamp.corner[0].into(), stamp.corner[1].into());
                brush.draw(self.canvas, &stamp.pixmap, rect_of(&stamp.pixmap), Affine::translate(corner));
            }
        });
    }

    fn image(&mut self, layer: &Layer, LayerImage { image, at, repeats }: &LayerImage) {
        let Some(picture) = self.pictures.whole(image, layer.tint) else { return };
        let to = self.view * Affine::translate(point_of(*at).to_vec2() + offset_of(layer));
        let mut rect = rect_of(&picture);
        let seen = to.inverse().transform_rect_bbox(rect_of(self.canvas)).inflate(1.0, 1.0);
        if repeats.0 {
            (rect.x0, rect.x1) = (seen.x0, seen.x1);
        }
        if repeats.1 {
            (rect.y0, rect.y1) = (seen.y0, seen.y1);
        }
        let brush =
            Brush { opacity: layer.total_opacity(), blend: blend_mode(layer.blend), spread: SpreadMode::Repeat };
        brush.draw(self.canvas, &picture, rect, to);
    }

    fn tile_object(&mut self, layer: &Layer, object: &LayerObject, shift: Vec2) -> Option<()> {
        let Self { art, pictures, .. } = *self;
        let (set, number) = art.find(object.tile)?;
        let view = self.view;
        let place = |shown: u32| view * place_object(&art.tilesets[set], shown, object).then_translate(shift);
        let own = super::place::size_of(art.tilesets[set].size_of(number)).to_rect();
        let is_seen = place(number).transform_rect_bbox(own).overlaps(rect_of(self.canvas));
        if !is_seen || self.patch.part == Part::Below && object_stands(art, pictures, layer, object) {
            return None;
        }
        let shown = self.frame(set, number);
        let picture = &pictures.tile(art, set, shown)?.pixmap;
        let tinted = layer.tint.map(|tint| {
            let mut tinted = picture.clone();
            apply_tint(&mut tinted, Some(tint));
            tinted
        });
        let brush =
            Brush { opacity: layer.total_opacity() * object.opacity, blend: blend_mode(layer.blend), ..Brush::PLAIN };
        brush.draw(self.canvas, tinted.as_ref().unwrap_or(picture), rect_of(picture), place(shown));
        Some(())
    }

    fn shape(&mut self, layer: &Layer, object: &LayerObject, shape: &Outline, shift: Vec2) {
        let points = shape.points.iter().map(|&point| point_of(point) + shift);
        let points: Vec<Point> = match shape.points[..] {
            [point] => pin(point_of(point) + shift),
            _ => points.collect(),
        };
        let points: Vec<Point> = points.into_iter().map(|point| self.view * point).collect();
        let Some(bounds) = box_round(points.iter().copied()) else { return };
        if !bounds.inflate(4.0, 4.0).overlaps(rect_of(self.canvas)) || bounds.size().max_side() > 1e6 {
            return;
        }
        let mut path = PathBuilder::new();
        path.move_to(points[0].x as f32, points[0].y as f32);
        for point in &points[1..] {
            path.line_to(point.x as f32, point.y as f32);
        }
        if !shape.is_line {
            path.close();
        }
        let Some(path) = path.finish() else { return };
        let [red, green, blue] = layer.colour.unwrap_or(OUTLINE_COLOUR);
        let pen = Stroke { width: 2.0, ..Stroke::default() };
        let draw = |sheet: &mut Pixmap, shift: Transform| {
            sheet.stroke_path(&path, &plain_paint([0, 0, 0, 255]), &pen, shift.post_translate(1.0, 1.0), None);
            if !shape.is_line {
                sheet.fill_path(&path, &plain_paint([red, green, blue, 50]), FillRule::EvenOdd, shift, None);
            }
            sheet.stroke_path(&path, &plain_paint([red, green, blue, 255]), &pen, shift, None);
        };
        lay_drawing_over(self.canvas, bounds.inflate(8.0, 8.0), layer.total_opacity() * object.opacity, draw);
    }
}

/// The marker of a point: most of a circle, drawn out to a tip.
fn pin(tip: Point) -> Vec<Point> {
    let centre = tip - Vec2::new(0.0, 20.0);
    let arc =
        (0..=16u8).map(|step| centre + 10.0 * Vec2::from_angle((152.5 + 235.0 * f64::from(step) / 16.0).to_radians()));
    arc.chain([tip]).collect()
}
