//! The tools that change the terrain and the heights.

use tabor_formats::map::{Area, Cell};

use super::{Relief, ToolState};
use crate::Document;
use crate::clip::height_near;
use crate::edit::Edit;

/// Sixteenths of a cell that the middle of the brush rises at each touch.
const RISE: f32 = 2.5;

/// The cells within `radius` of the line between two.
pub fn stroke(from: Cell, to: Cell, radius: u32) -> Vec<Cell> {
    // A disc at one end, and the rim of one at each further step.
    let squared = |a: Cell, b: Cell| a.x.abs_diff(b.x).pow(2) + a.y.abs_diff(b.y).pow(2);
    let mut before = None;
    let mut cells = Vec::new();
    let within = radius * (radius + 1);
    for middle in from.line_to(to) {
        let is_new = |cell: &Cell| {
            squared(*cell, middle) <= within && before.is_none_or(|before| squared(*cell, before) > within)
        };
        cells.extend(Area::at(middle).grown(radius).cells().filter(is_new));
        before = Some(middle);
    }
    cells
}

/// The cells of `area` that can be reached from `start` by way of those that are open.
pub fn flood(area: Area, mut is_open: Vec<bool>, start: Cell) -> Vec<Cell> {
    let mut close = |cell: Cell| area.index_of(cell).is_some_and(|index| std::mem::take(&mut is_open[index]));
    let mut cells = Vec::from_iter(close(start).then_some(start));
    let mut done = 0;
    while let Some(&Cell { x, y }) = cells.get(done) {
        done += 1;
        let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        cells.extend(beside.map(Cell::from).into_iter().filter(|&cell| close(cell)));
    }
    cells
}

impl ToolState {
    pub(super) fn paint(&self, document: &mut Document, mut cells: Vec<Cell>) {
        let area = document.map().area();
        cells.retain(|&cell| area.contains(cell));
        for image in self.symmetry.images(area.last()) {
            document.apply(Edit::Terrain(cells.iter().map(|&cell| (image(cell), self.terrain)).collect()));
        }
    }

    /// Walls hold the fill in, as other terrains do.
    pub(super) fn fill(&self, document: &mut Document, start: Cell) {
        let map = document.map();
        let area = document.map().area();
        let mut is_open: Vec<bool> = area.cells().map(|cell| map.painted_at(cell) == map.painted_at(start)).collect();
        for index in map.walls.iter().flat_map(|wall| wall.from.line_to(wall.to)).filter_map(|cell| area.index_of(cell))
        {
            is_open[index] = false;
        }
        self.paint(document, flood(area, is_open, start));
    }

    pub(super) fn shape(&self, document: &mut Document, first: Cell, cell: Cell) {
        let step = document.map().heights().step();
        let columns = document.map().heights().columns();
        let radius = self.radius.max(step) as f32 + 1.0;
        let rows = document.map().heights().values().len() as u32 / columns;
        let lattice = Area::between(Cell::default(), Cell::new(columns - 1, rows - 1));
        let level = height_near(document.map(), first.x as i32, first.y as i32);
        for middle in self.symmetry.images(document.map().area().last()).map(|image| image(cell)) {
            let map = document.map();
            let shaped = |point: Cell| {
                let x = (point.x * step) as i32;
                let y = (point.y * step) as i32;
                let place = lattice.index_of(point)?;
                let off = (x as f32 - middle.x as f32 - 0.5).hypot(y as f32 - middle.y as f32 - 0.5) / radius;
                let old = f32::from(map.heights().values()[place]);
                let weight = (1.0 - off * off).max(0.0).powi(2);
                let beside = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                    .map(|(dx, dy)| f32::from(height_near(map, x + dx * step as i32, y + dy * step as i32)));
                let change = match self.relief {
                    Relief::Raise => RISE,
                    Relief::Lower => -RISE,
                    Relief::Smooth => beside.iter().sum::<f32>() / 4.0 - old,
                    Relief::Level => f32::from(level) - old,
                };
                Some((place, (old + change * weight).round() as u8))
            };
            let points = Area::at(Cell::new(middle.x / step, middle.y / step)).grown(radius as u32 / step + 1).cells();
            document.apply(Edit::Heights(points.filter_map(shaped).collect()));
        }
    }
}
