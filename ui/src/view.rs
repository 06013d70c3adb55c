//! From places on a map, in cells, to the screen and back: from above, or from 30 degrees over the ground. A map with
//! tiles is always seen in their projection.

use egui::emath::TSTransform;
use egui::{Pos2, Rect, pos2};
use kurbo::Affine;
use tabor_formats::map::{Area, Cell, Map};
use tabor_maps::tiles::{Lattice, picture_bounds};

use super::Camera;

/// The size that sprites are drawn for.
pub const PIXELS_PER_CELL: f32 = 16.0;
/// The sine and the cosine of the camera's angle.
const DEPTH: f32 = 0.5;
const RISE: f32 = 0.866;
/// The highest that ground can be, in cells.
const HIGHEST: f32 = 16.0;

pub fn centre_of(cell: Cell) -> Pos2 {
    pos2(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

pub fn egui_point(point: kurbo::Point) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

pub fn egui_rect(rect: kurbo::Rect) -> Rect {
    Rect::from_min_max(egui_point(rect.origin()), pos2(rect.x1 as f32, rect.y1 as f32))
}

fn kurbo_point(point: Pos2) -> kurbo::Point {
    kurbo::Point::new(point.x.into(), point.y.into())
}

fn kurbo_rect(rect: Rect) -> kurbo::Rect {
    kurbo::Rect::from_points(kurbo_point(rect.min), kurbo_point(rect.max))
}

/// How a map's tiles lie in the camera's scene, in which a cell's side is 1 long.
#[derive(Clone, Copy)]
struct TileProjection {
    cells_to_scene: Affine,
    scene_per_pixel: f64,
    is_isometric: bool,
}

impl TileProjection {
    fn of(map: &Map) -> Option<Self> {
        let lattice = Lattice::of(&map.tiles.as_ref()?.grid);
        let cell_width = if lattice.is_isometric { std::f64::consts::SQRT_2 } else { 1.0 };
        let scene_per_pixel = cell_width * f64::from(lattice.cells_per_tile) / lattice.tile.width;
        Some(Self {
            cells_to_scene: lattice.cells_to_pixels().then_scale(scene_per_pixel),
            scene_per_pixel,
            is_isometric: lattice.is_isometric,
        })
    }
}

#[derive(Clone, Copy)]
pub struct MapView<'a> {
    pub map: &'a Map,
    pub screen: Rect,
    /// As the game shows it: things stand up, and the ground has relief unless the map has tiles.
    pub is_tilted: bool,
    transform: TSTransform,
    tiles: Option<TileProjection>,
}

impl<'a> MapView<'a> {
    pub fn new(map: &'a Map, camera: Camera, screen: Rect, is_tilted: bool) -> Self {
        Self { map, screen, is_tilted, transform: camera.transform(screen), tiles: TileProjection::of(map) }
    }

    /// The part of the camera's scene that the map's ground takes, if it is flat.
    pub fn scene_of(map: &Map, is_tilted: bool) -> Rect {
        match map.tiles.as_ref().zip(TileProjection::of(map)) {
            Some((art, tiles)) => egui_rect(picture_bounds(map, &art.grid).scale_from_origin(tiles.scene_per_pixel)),
            None => Rect::from_min_max(
                Pos2::ZERO,
                pos2(map.width() as f32, map.height() as f32 * if is_tilted { DEPTH } else { 1.0 }),
            ),
        }
    }

    /// The same on the screen.
    pub fn whole_map(&self) -> Rect {
        self.transform * Self::scene_of(self.map, self.is_tilted)
    }

    pub fn has_relief(&self) -> bool {
        self.is_tilted && self.tiles.is_none()
    }

    /// Degrees clockwise from the top of the screen that the top of the map lies at.
    pub fn north(&self) -> u16 {
        if self.tiles.is_some_and(|tiles| tiles.is_isometric) { 45 } else { 0 }
    }

    /// How far `at` is to the right and towards the viewer, in cells and never below 0.
    #[inline]
    pub fn depth(&self, at: Pos2) -> Pos2 {
        if self.north() == 0 { at } else { pos2(at.x - at.y + self.map.height() as f32, at.x + at.y) / 2.0 }
    }

    /// Points on the screen for one pixel of the map's tiles.
    pub fn points_per_pixel(&self) -> f32 {
        self.zoom() * self.tiles.map_or(1.0 / PIXELS_PER_CELL, |tiles| tiles.scene_per_pixel as f32)
    }

    fn pixels_to_screen(&self) -> TSTransform {
        TSTransform::new(self.transform.translation, self.points_per_pixel())
    }

    pub fn place_of_pixel(&self, pixel: kurbo::Point) -> Pos2 {
        self.pixels_to_screen() * egui_point(pixel)
    }

    pub fn rect_of_pixels(&self, pixels: kurbo::Rect) -> Rect {
        self.pixels_to_screen() * egui_rect(pixels)
    }

    /// The pixels of the map's tiles that are on the screen.
    pub fn visible_pixels(&self) -> kurbo::Rect {
        kurbo_rect(self.pixels_to_screen().inverse() * self.screen)
    }

    /// Points on the screen for one cell's width.
    pub fn zoom(&self) -> f32 {
        self.transform.scaling
    }

    /// Of the ground, in cells.
    pub fn height(&self, at: Pos2) -> f32 {
        let heights = self.map.heights();
        let columns = heights.columns() as usize;
        let values = heights.values();
        let along = |at: f32, points: usize| {
            let at = (at / heights.step() as f32).clamp(0.0, (points - 1) as f32);
            ((at as usize).min(points - 2), at)
        };
        let (column, x) = along(at.x, columns);
        let (row, y) = along(at.y, values.len() / columns);
        let across =
            |first: usize| egui::lerp(f32::from(values[first])..=f32::from(values[first + 1]), x - column as f32);
        egui::lerp(across(row * columns + column)..=across((row + 1) * columns + column), y - row as f32) / 16.0
    }

    /// The place in the camera's scene of what is `above` the ground at `at`.
    pub fn in_scene(&self, at: Pos2, above: f32) -> Pos2 {
        match self.tiles {
            Some(tiles) => egui_point(tiles.cells_to_scene * kurbo_point(at)) - egui::vec2(0.0, above * RISE),
            None if self.is_tilted => pos2(at.x, at.y * DEPTH - (self.height(at) + above) * RISE),
            None => at,
        }
    }

    pub fn place(&self, at: Pos2) -> Pos2 {
        self.place_above(at, 0.0)
    }

    pub fn place_above(&self, at: Pos2, above: f32) -> Pos2 {
        self.transform * self.in_scene(at, above)
    }

    /// The place on the ground that shows at `point`, which may be off the map.
    pub fn ground_at(&self, point: Pos2) -> Pos2 {
        let scene = self.transform.inverse() * point;
        if let Some(tiles) = self.tiles {
            return egui_point(tiles.cells_to_scene.inverse() * kurbo_point(scene));
        }
        // From the nearest place that could show there, away from the viewer until the ground is met.
        let behind = |step: u16| pos2(scene.x, (scene.y + HIGHEST * RISE) / DEPTH - f32::from(step) / 4.0);
        let met = || {
            (0..=(4.0 * HIGHEST * RISE / DEPTH) as u16 + 1).map(behind).find(|&at| self.in_scene(at, 0.0).y <= scene.y)
        };
        if self.is_tilted { met().unwrap_or(pos2(scene.x, scene.y / DEPTH)) } else { scene }
    }

    /// The nearest on the map.
    pub fn cell_at(&self, point: Pos2) -> Cell {
        let at = self.ground_at(point);
        self.map.area().nearest(Cell::new(at.x as u32, at.y as u32))
    }

    /// The cells whose ground may be on the screen or within `margin` cells' widths of it.
    pub fn visible(&self, margin: f32) -> Option<Area> {
        let scene = (self.transform.inverse() * self.screen).expand(margin);
        let in_cells =
            |tiles: TileProjection| egui_rect(tiles.cells_to_scene.inverse().transform_rect_bbox(kurbo_rect(scene)));
        let Rect { min, max } = self.tiles.map_or(scene, in_cells);
        let (top, bottom) =
            if self.has_relief() { (min.y / DEPTH, (max.y + HIGHEST * RISE) / DEPTH) } else { (min.y, max.y) };
        let area = Area::between(Cell::new(min.x as u32, top as u32), Cell::new(max.x as u32, bottom as u32));
        area.within(self.map.area()).filter(|_| max.x >= 0.0 && bottom >= 0.0)
    }

    /// The corners of `area` on the screen, with enough points between them to follow the relief.
    pub fn outline(&self, area: Area) -> Vec<Pos2> {
        let rect = Rect::from_min_max(centre_of(area.first()), centre_of(area.last())).expand(0.5);
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        self.line(&corners)
    }

    /// A line through places on the ground.
    pub fn line(&self, places: &[Pos2]) -> Vec<Pos2> {
        let between = |pair: &[Pos2]| {
            let from = pair[0];
            let to = pair[1];
            let steps = if self.has_relief() { (from.distance(to) / 4.0).clamp(1.0, 64.0) as u8 } else { 1 };
            (0..steps).map(move |step| from.lerp(to, f32::from(step) / f32::from(steps)))
        };
        places.windows(2).flat_map(between).chain(places.last().copied()).map(|at| self.place(at)).collect()
    }

    /// A circle on the ground.
    pub fn circle(&self, centre: Pos2, radius: f32) -> Vec<Pos2> {
        (0..=48u8)
            .map(|step| {
                self.place(centre + radius * egui::Vec2::angled(f32::from(step) * std::f32::consts::TAU / 48.0))
            })
            .collect()
    }
}
