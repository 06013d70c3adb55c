//! The tools that change the heights.

use egui::{Pos2, pos2};
use tabor_formats::map::{Area, Cell, Map};
use tabor_ui::centre_of;

use super::{Relief, ToolState};
use crate::Document;
use crate::clip::height_near;
use crate::edit::Edit;

/// Sixteenths of a cell that the middle of the brush rises at each touch.
const RISE: f32 = 2.5;
/// What a map gets with its first plateau. Generated hills are gentler than this.
pub const USUAL_MAX_SLOPE: u32 = 12;

/// The new height of each lattice point within `radius` of the line between two cells. `height` is given the point's place
/// in the lattice, its place on the map, and the share of the way along the line that it is beside.
fn along_line(map: &Map, [from, to]: [Cell; 2], radius: f32, height: impl Fn(usize, Pos2, f32) -> f32) -> Edit {
    let step = map.heights().step();
    let columns = map.heights().columns();
    let rows = map.heights().values().len() as u32 / columns;
    let lattice = Area::between(Cell::default(), Cell::new(columns - 1, rows - 1));
    let [first, last] = [from, to].map(|cell| Cell::new(cell.x / step, cell.y / step));
    let way = centre_of(to) - centre_of(from);
    let new_height = |point: Cell| {
        let place = lattice.index_of(point)?;
        let at = pos2((point.x * step) as f32, (point.y * step) as f32);
        let share = ((at - centre_of(from)).dot(way) / way.length_sq().max(1.0)).clamp(0.0, 1.0);
        (at.distance(centre_of(from) + share * way) <= radius).then(|| (place, height(place, at, share).round() as u8))
    };
    Edit::Heights(Area::between(first, last).grown(radius as u32 / step + 1).cells().filter_map(new_height).collect())
}

impl ToolState {
    /// A brush is never finer than the lattice.
    fn relief_radius(&self, map: &Map) -> f32 {
        self.radius.max(map.heights().step()) as f32 + 1.0
    }

    /// `level` is the height where the stroke began.
    pub(super) fn shape(&self, document: &mut Document, level: u8, cell: Cell) {
        for middle in self.symmetry.images(document.map().area().last()).map(|image| image(cell)) {
            let map = document.map();
            let step = map.heights().step() as i32;
            let radius = self.relief_radius(map);
            let shaped = |place: usize, at: Pos2, _| {
                let old = f32::from(map.heights().values()[place]);
                let off = at.distance(centre_of(middle)) / radius;
                let beside = [(-step, 0), (step, 0), (0, -step), (0, step)]
                    .map(|(dx, dy)| f32::from(height_near(map, at.x as i32 + dx, at.y as i32 + dy)));
                let change = match self.relief {
                    Relief::Raise => RISE,
                    Relief::Lower => -RISE,
                    Relief::Smooth => beside.iter().sum::<f32>() / 4.0 - old,
                    _ => f32::from(level) - old,
                };
                old + change * (1.0 - off * off).max(0.0).powi(2)
            };
            document.apply(along_line(map, [middle; 2], radius, shaped));
        }
    }

    pub(super) fn raise_plateau(&self, document: &mut Document, level: u8, from: Cell, to: Cell) {
        if document.map().max_slope.is_none() {
            document.apply(Edit::MaxSlope(Some(USUAL_MAX_SLOPE)));
        }
        let top = f32::from(level) + self.plateau_rise as f32;
        for image in self.symmetry.images(document.map().area().last()) {
            let map = document.map();
            document.apply(along_line(map, [image(from), image(to)], self.relief_radius(map), |_, _, _| top));
        }
    }

    pub(super) fn lay_ramp(&self, document: &mut Document, from: Cell, to: Cell) {
        for image in self.symmetry.images(document.map().area().last()).filter(|_| from != to) {
            let map = document.map();
            let ends = [image(from), image(to)];
            let [start, end] = ends.map(|cell| f32::from(map.heights().at(cell)) / 256.0);
            let height = |_, _, share: f32| egui::lerp(start..=end, share);
            document.apply(along_line(map, ends, self.relief_radius(map), height));
        }
    }
}
