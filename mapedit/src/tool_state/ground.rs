//! The tools that change the terrain.

use tabor_formats::map::{Area, Cell};

use super::ToolState;
use crate::Document;
use crate::edit::Edit;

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
}
