//! Lays the present frame of each animated terrain over its still picture.
//!
//! Painting the ground again for every frame would take too long. So the frame fades out towards the terrain's edge, and
//! the edge stays as it was painted.

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, Painter, TextureHandle, TextureOptions, pos2};
use rustc_hash::FxHashMap;
use tabor_formats::map::{Area, Cell};
use tabor_maps::{MapArt, pixels};

use super::{MapView, PIXELS_PER_CELL};

/// Further off, the frames look alike.
const MIN_ZOOM: f32 = 4.0;
/// Points on the screen between the mesh's corners, at least.
const MESH_POINTS: f32 = 14.0;

#[derive(Default)]
pub struct AnimatedTerrain {
    /// By the terrain's place in the map's list, and by frame.
    textures: FxHashMap<(usize, usize), TextureHandle>,
}

impl AnimatedTerrain {
    pub fn draw(&mut self, painter: &Painter, view: &MapView, art: &MapArt, milliseconds: u64) {
        let Some(area) = view.visible(2.0).filter(|_| view.zoom() >= MIN_ZOOM) else { return };
        for (index, look) in art.looks.iter().enumerate().filter(|(_, look)| look.is_animated()) {
            let mut mesh = mesh_over(view, art, index, area);
            if mesh.is_empty() {
                continue;
            }
            let (frame, until) = look.frame_at(milliseconds);
            let load = || {
                let swatch = look.swatch(PIXELS_PER_CELL);
                let image = ColorImage::from_rgba_premultiplied(
                    [swatch.width, swatch.height],
                    swatch.images[frame].as_flattened(),
                );
                painter.ctx().load_texture("terrain", image, TextureOptions::LINEAR_REPEAT)
            };
            mesh.texture_id = self.textures.entry((index, frame)).or_insert_with(load).id();
            painter.add(mesh);
            painter.ctx().request_repaint_after_secs((until - milliseconds) as f32 / 1000.0);
        }
    }
}

/// Over the part of `area` that has the terrain at `index`.
fn mesh_over(view: &MapView, art: &MapArt, index: usize, area: Area) -> Mesh {
    let map = view.map;
    let [across, down] = art.looks[index].cells;
    let step = (MESH_POINTS / view.zoom()).ceil() as u32;
    let has_terrain = |cell: Cell| art.look_at(map, map.area().nearest(cell)) == Some(index);
    // A corner shows the frame only if all the squares that meet at it have the terrain throughout.
    let colour = |corner: Cell| {
        let around = Area::between(
            Cell::new(corner.x.saturating_sub(step), corner.y.saturating_sub(step)),
            Cell::new(corner.x + step - 1, corner.y + step - 1),
        );
        let is_inside = has_terrain(corner) && around.cells().all(has_terrain);
        is_inside.then(|| Color32::from_gray((255.0 * pixels::light(map, art, map.area().nearest(corner))) as u8))
    };
    let lines = |first: u32, last: u32| (first / step..=last / step + 1).map(move |line| (line * step).min(last + 1));
    let columns: Vec<u32> = lines(area.first().x, area.last().x).collect();
    let corners: Vec<(Cell, Option<Color32>)> = lines(area.first().y, area.last().y)
        .flat_map(|y| columns.iter().map(move |&x| Cell::new(x, y)))
        .map(|corner| (corner, colour(corner)))
        .collect();
    let mut mesh = Mesh::default();
    let mut vertices: Vec<Option<u32>> = vec![None; corners.len()];
    for first in (0..corners.len() - columns.len()).filter(|first| (first + 1) % columns.len() != 0) {
        let square = [first, first + 1, first + columns.len() + 1, first + columns.len()];
        if square.iter().all(|&place| corners[place].1.is_none()) {
            continue;
        }
        let [a, b, c, d] = square.map(|place| {
            *vertices[place].get_or_insert_with(|| {
                let at = pos2(corners[place].0.x as f32, corners[place].0.y as f32);
                let colour = corners[place].1;
                let uv = pos2(at.x / across as f32, at.y / down as f32);
                mesh.vertices.push(Vertex { pos: view.place(at), uv, color: colour.unwrap_or(Color32::TRANSPARENT) });
                mesh.vertices.len() as u32 - 1
            })
        });
        mesh.indices.extend([a, b, c, a, c, d]);
    }
    mesh
}
