//! From places on a map, in cells, to the screen and back: from above, or from 30 degrees over the ground.

use egui::emath::TSTransform;
use egui::{Pos2, Rect, pos2};
use tabor_formats::map::{Area, Cell, Map};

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

#[derive(Clone, Copy)]
pub struct MapView<'a> {
    pub map: &'a Map,
    pub screen: Rect,
    pub is_tilted: bool,
    transform: TSTransform,
}

impl<'a> MapView<'a> {
    pub fn new(map: &'a Map, camera: Camera, screen: Rect, is_tilted: bool) -> Self {
        Self { map, screen, is_tilted, transform: camera.transform(screen) }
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
        if self.is_tilted { pos2(at.x, at.y * DEPTH - (self.height(at) + above) * RISE) } else { at }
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
        let Rect { min, max } = (self.transform.inverse() * self.screen).expand(margin);
        let (top, bottom) =
            if self.is_tilted { (min.y / DEPTH, (max.y + HIGHEST * RISE) / DEPTH) } else { (min.y, max.y) };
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
            let steps = if self.is_tilted { (from.distance(to) / 4.0).clamp(1.0, 64.0) as u8 } else { 1 };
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
