//! A picture of a whole map that is painted only where and as finely as it is seen, and again only where it
//! changes. It is draped over the relief.

use egui::epaint::{Mesh, Vertex};
use egui::{Color32, ColorImage, Context, Painter, TextureHandle, TextureId, TextureOptions, pos2};
use rustc_hash::FxHashMap;
use tabor_formats::map::{Area, Cell, Map};
use tabor_maps::pixels::{Patch, PremultipliedPixel};

use super::MapView;

const SIDE: u32 = 256;
/// Patches to paint in one frame; the overview stands in for the others until their turn.
const FRESH_PER_FRAME: usize = 3;
const MAX_KEPT: usize = 192;
/// Points on the screen between the mesh's corners, at least.
const MESH_POINTS: f32 = 14.0;

type PaintFn<'a> = &'a dyn Fn(Patch) -> Vec<PremultipliedPixel>;

/// A level, at which a cell is two to its power in pixels, and a column and a row.
type PatchKey = (i32, u32, u32);

struct CachedPatch {
    texture: TextureHandle,
    stale: Option<Area>,
    last_used: u64,
}

pub struct DrapedPicture {
    finest: i32,
    filter: TextureOptions,
    patches: FxHashMap<PatchKey, CachedPatch>,
}

fn cells_across(level: i32) -> u32 {
    (SIDE as f32 / (level as f32).exp2()) as u32
}

fn area_of((level, column, row): PatchKey) -> Area {
    let across = cells_across(level);
    Area::between(
        Cell::new(column * across, row * across),
        Cell::new((column + 1) * across - 1, (row + 1) * across - 1),
    )
}

/// The one patch that holds all the map.
fn overview_of(map: &Map) -> PatchKey {
    (SIDE.ilog2() as i32 - map.width().max(map.height()).next_power_of_two().max(16).ilog2() as i32, 0, 0)
}

impl DrapedPicture {
    /// `finest` is the most pixels a cell, a power of two.
    pub fn new(finest: u32, filter: TextureOptions) -> Self {
        Self { finest: finest.ilog2() as i32, filter, patches: FxHashMap::default() }
    }

    pub fn clear(&mut self) {
        self.patches.clear();
    }

    pub fn invalidate(&mut self, area: Area) {
        for (&key, patch) in &mut self.patches {
            patch.stale = [patch.stale, area.within(area_of(key))].into_iter().flatten().reduce(Area::union);
        }
    }

    fn freshen(&mut self, context: &Context, key: PatchKey, paint: PaintFn) -> TextureId {
        let scale = (key.0 as f32).exp2();
        let image = |area: Area| {
            let corner = [area.first().x, area.first().y].map(|at| (at as f32 * scale) as u32);
            let end = [area.last().x, area.last().y].map(|at| ((at + 1) as f32 * scale).ceil() as u32);
            let size = [end[0] - corner[0], end[1] - corner[1]];
            let pixels = paint(Patch { corner, size, pixels_per_cell: scale }).into_iter();
            let pixels =
                pixels.map(|[red, green, blue, alpha]| Color32::from_rgba_premultiplied(red, green, blue, alpha));
            (corner.map(|at| (at % SIDE) as usize), ColorImage::new(size.map(|len| len as usize), pixels.collect()))
        };
        let fresh = || CachedPatch {
            texture: context.load_texture("map", image(area_of(key)).1, self.filter),
            stale: None,
            last_used: 0,
        };
        let patch = self.patches.entry(key).or_insert_with(fresh);
        if let Some((corner, image)) = patch.stale.take().map(image) {
            patch.texture.set_partial(corner, image, self.filter);
        }
        patch.last_used = context.cumulative_pass_nr();
        patch.texture.id()
    }

    /// The whole map, small, and the cells that the texture covers.
    pub fn overview(&mut self, context: &Context, map: &Map, paint: PaintFn) -> (TextureId, egui::Vec2) {
        let key = overview_of(map);
        (self.freshen(context, key, paint), egui::Vec2::splat(cells_across(key.0) as f32))
    }

    pub fn draw(&mut self, painter: &Painter, view: &MapView, paint: PaintFn) {
        let (Some(visible), context, overview) = (view.visible(0.0), painter.ctx(), overview_of(view.map)) else {
            return;
        };
        let level =
            (((view.zoom() * context.pixels_per_point()).log2() - 0.25).ceil() as i32).min(self.finest).max(overview.0);
        let [first, last] = [visible.first(), visible.last()]
            .map(|cell| Cell::new(cell.x / cells_across(level), cell.y / cells_across(level)));
        let mut fresh = 0;
        for key in first.rectangle_to(last).map(|patch| (level, patch.x, patch.y)) {
            let Some(mut mesh) = area_of(key).within(view.map.area()).map(|area| drape(view, area)) else { continue };
            if !mesh.calc_bounds().intersects(view.screen) {
                continue;
            }
            fresh += usize::from(!self.patches.contains_key(&key));
            let shown = if fresh > FRESH_PER_FRAME && !self.patches.contains_key(&key) { overview } else { key };
            let corner = area_of(shown).first();
            let across = cells_across(shown.0) as f32;
            for vertex in mesh.vertices.iter_mut() {
                vertex.uv = (vertex.uv - egui::vec2(corner.x as f32, corner.y as f32)) / across;
            }
            mesh.texture_id = self.freshen(context, shown, paint);
            painter.add(mesh);
        }
        if fresh > FRESH_PER_FRAME {
            context.request_repaint();
        }
        if self.patches.len() > MAX_KEPT {
            self.patches.retain(|_, patch| patch.last_used + 2 > context.cumulative_pass_nr());
        }
    }
}

impl MapView<'_> {
    /// Drapes over the ground a texture that holds `texture_cells`, tinted by `tint`.
    pub fn drape(&self, area: Area, texture: TextureId, texture_cells: egui::Vec2, tint: Color32) -> Mesh {
        let mut mesh = Mesh { texture_id: texture, ..drape(self, area) };
        for vertex in mesh.vertices.iter_mut() {
            vertex.uv = (vertex.uv.to_vec2() / texture_cells).to_pos2();
            vertex.color = tint;
        }
        mesh
    }
}

/// The ground of `area`, from back to front, with each corner's place on the map for its texture coordinates.
fn drape(view: &MapView, area: Area) -> Mesh {
    let step = if view.has_relief() {
        ((MESH_POINTS / view.zoom()) as u32).max(view.map.heights().step()).next_power_of_two()
    } else {
        1 << 16
    };
    let lines = |first: u32, last: u32| {
        [first].into_iter().chain(((first + 1).next_multiple_of(step)..=last).step_by(step as usize)).chain([last + 1])
    };
    let mut mesh = Mesh::default();
    let columns = lines(area.first().x, area.last().x).count() as u32;
    for (y, row) in lines(area.first().y, area.last().y).zip(0..) {
        for (x, column) in lines(area.first().x, area.last().x).zip(0..) {
            let at = pos2(x as f32, y as f32);
            let index = row * columns + column;
            mesh.vertices.push(Vertex { pos: view.place(at), uv: at, color: Color32::WHITE });
            if row > 0 && column > 0 {
                mesh.indices.extend([
                    index - columns - 1,
                    index - columns,
                    index - 1,
                    index - 1,
                    index - columns,
                    index,
                ]);
            }
        }
    }
    mesh
}
