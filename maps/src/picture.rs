//! A map from above, with its zones and paths drawn over it.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::library::Library;
use tabor_formats::map::{Bridge, Cell, Gate, Map};
use tabor_zonegen::{Choke, Ranked, Zones};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use crate::MapArt;
use crate::pixels::{self, Patch};

/// Without a scale given, the longer side comes to at most this many pixels, or one a cell.
const DEFAULT_SIDE: u32 = 2048;
pub(crate) const MAX_SIDE: u32 = 16_384;
const INK: [u8; 4] = [24, 20, 16, 255];
const WALL: [u8; 4] = [214, 60, 44, 255];
const PATH: [u8; 4] = [255, 214, 40, 255];
const BRIDGE: [u8; 4] = [170, 122, 70, 255];
const CHOKE: [u8; 4] = [255, 130, 40, 255];
const WHITE: [u8; 4] = [255; 4];

pub struct MapPicture {
    pixmap: Pixmap,
    patch: Patch,
    /// Pixels a cell.
    scale: u32,
    /// The width of a thin line, which grows with the picture.
    pen: f32,
}

pub(crate) fn paint([red, green, blue, alpha]: [u8; 4]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// The whole terrain from above, and the patch that it shows.
pub(crate) fn terrain_picture(map: &Map, art: &MapArt, pixels_per_cell: u32) -> Option<(Pixmap, Patch)> {
    let mut pixmap = Pixmap::new(map.width() * pixels_per_cell, map.height() * pixels_per_cell)?;
    let patch =
        Patch { corner: [0; 2], size: [pixmap.width(), pixmap.height()], pixels_per_cell: pixels_per_cell as f32 };
    pixmap.data_mut().copy_from_slice(pixels::terrain(map, art, patch).as_flattened());
    Some((pixmap, patch))
}

impl MapPicture {
    /// The terrain with its relief. `scale` is in pixels a cell.
    pub fn new(map: &Map, library: &Library, scale: Option<u32>) -> Result<Self, Diagnostic> {
        let side = map.width().max(map.height());
        let scale = scale.unwrap_or((DEFAULT_SIDE / side).clamp(1, 32));
        // Tiles are not drawn here, so the terrain that they make is.
        let art = MapArt { shows_covers: true, ..MapArt::for_tools(map, library) };
        let picture = (scale <= MAX_SIDE / side).then(|| terrain_picture(map, &art, scale)).flatten();
        let (pixmap, patch) = picture
            .ok_or_else(|| Diagnostic::new(format!("the scale must be 1 to {} for this map", MAX_SIDE / side)))?;
        Ok(Self { pixmap, patch, scale, pen: ((side * scale) as f32 / 1400.0).max(1.0) })
    }

    fn centre(&self, cell: Cell) -> (f32, f32) {
        ((cell.x as f32 + 0.5) * self.scale as f32, (cell.y as f32 + 0.5) * self.scale as f32)
    }

    fn line(&mut self, cells: &[Cell], width: f32, colour: [u8; 4]) {
        let mut path = PathBuilder::new();
        for (index, (x, y)) in cells.iter().map(|&cell| self.centre(cell)).enumerate() {
            if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        if let Some(path) = path.finish() {
            let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    /// Discs on top of each other, each a radius in pens and a colour.
    fn dot(&mut self, cell: Cell, discs: &[(f32, [u8; 4])]) {
        let (x, y) = self.centre(cell);
        for &(radius, colour) in discs {
            if let Some(disc) = PathBuilder::from_circle(x, y, radius * self.pen) {
                self.pixmap.fill_path(&disc, &paint(colour), FillRule::Winding, Transform::identity(), None);
            }
        }
    }

    /// Rectangles of cells, with a dark edge round them all so that thin ones show on a large map.
    fn blocks(&mut self, blocks: &[(Cell, Cell)], colour: [u8; 4]) {
        let least = (self.pen * 1.5 - self.scale as f32 / 2.0).max(0.0).round();
        for (margin, colour) in [(least + self.pen.round(), INK), (least, colour)] {
            for (a, b) in blocks {
                let [left, top, right, bottom] = [a.x.min(b.x), a.y.min(b.y), a.x.max(b.x) + 1, a.y.max(b.y) + 1]
                    .map(|edge| (edge * self.scale) as f32);
                if let Some(rect) = Rect::from_ltrb(left - margin, top - margin, right + margin, bottom + margin) {
                    self.pixmap.fill_rect(rect, &paint(colour), Transform::identity(), None);
                }
            }
        }
    }

    /// Walls, each the rectangle between two corners.
    pub fn walls(&mut self, walls: &[(Cell, Cell)]) {
        self.blocks(walls, WALL);
    }

    /// The map's bridges, walls, gates, objects, save positions and starts.
    pub fn things(&mut self, map: &Map) {
        self.blocks(&map.bridges.iter().flat_map(Bridge::cells).map(|cell| (cell, cell)).collect::<Vec<_>>(), BRIDGE);
        for (gate, colour) in
            [(None, WALL), (Some(Gate::Open), [170, 230, 140, 255]), (Some(Gate::Closed), [240, 160, 50, 255])]
        {
            let cells = map.walls.iter().filter(|wall| wall.gate == gate).flat_map(|wall| wall.from.line_to(wall.to));
            self.blocks(&cells.map(|cell| (cell, cell)).collect::<Vec<_>>(), colour);
        }
        let objects: Vec<_> =
            map.objects.iter().map(|object| (object.at, object.far_corner().unwrap_or(object.at))).collect();
        self.blocks(&objects, [176, 124, 84, 255]);
        for position in &map.save_positions {
            self.dot(position.at, &[(6.0, INK), (5.0, WHITE), (2.0, INK)]);
        }
        for start in &map.starts {
            let [red, green, blue] = crate::colour_of_player(start.player);
            self.dot(start.at, &[(13.0, INK), (12.0, WHITE), (9.0, [red, green, blue, 255])]);
        }
    }

    /// Tints each zone, and draws its border, its centre and its links. Pockets are tinted violet.
    pub fn zones(&mut self, zones: &Zones) {
        let list = zones.list();
        let tints = pixels::zones(zones, &list, self.patch);
        for (under, over) in self.pixmap.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(tints) {
            *under = std::array::from_fn(|i| {
                over[i].saturating_add((u32::from(under[i]) * u32::from(255 - over[3]) / 255) as u8)
            });
        }
        for zone in list.iter().filter(|zone| !zone.is_pocket) {
            for (other, _) in zone.links.iter().filter(|link| link.0 > zone.id) {
                let other = &list[list.partition_point(|zone| zone.id < *other)];
                self.line(&[zone.centre, other.centre], self.pen, [255, 255, 255, 130]);
            }
        }
        for zone in list.iter().filter(|zone| !zone.is_pocket) {
            self.dot(zone.centre, &[(3.0, [24, 20, 16, 170]), (2.2, WHITE)]);
        }
    }

    /// A line across each.
    pub fn chokes(&mut self, chokes: &[Choke]) {
        for choke in chokes {
            self.line(&[choke.from, choke.to], 6.0 * self.pen, INK);
            self.line(&[choke.from, choke.to], 3.5 * self.pen, CHOKE);
            self.dot(choke.middle(), &[(5.0, INK), (3.5, CHOKE)]);
        }
    }

    /// Each place by its score, from blue through yellow to red for the best, which also shows its ways in.
    pub fn spots(&mut self, ranked: &[Ranked], radius: u32) {
        let best = ranked.first().map_or(0, |best| best.score);
        let worst = ranked.iter().map(|ranked| ranked.score).min().unwrap_or(0);
        for Ranked { spot, score, flaw, .. } in ranked.iter().rev() {
            let [red, green, blue] =
                pixels::heat(score.saturating_sub(worst) as f32 / best.saturating_sub(worst).max(1) as f32)
                    .map(|level| level as u8);
            let size = if spot.mark.is_some() { 6.5 } else { 4.5 };
            self.dot(spot.at, &[(size + 1.0, INK), (size, if flaw.is_some() { INK } else { [red, green, blue, 255] })]);
        }
        for spot in ranked.first().filter(|best| best.flaw.is_none()).map(|best| best.spot).into_iter() {
            for (sin, cos) in spot.open_directions().map(|degrees| f32::from(degrees).to_radians().sin_cos()) {
                let along = |at: u32, by: f32| (at as f32 + by * radius as f32).round() as u32;
                self.line(&[spot.at, Cell::new(along(spot.at.x, sin), along(spot.at.y, -cos))], 2.0 * self.pen, WHITE);
            }
            self.dot(spot.at, &[(10.0, INK), (9.0, WHITE), (6.5, WALL)]);
        }
    }

    /// An enemy, with the ring of its blast.
    pub fn threat(&mut self, at: Cell, blast: u32) {
        let (x, y) = self.centre(at);
        if let Some(disc) = PathBuilder::from_circle(x, y, (blast * self.scale) as f32) {
            self.pixmap.fill_path(&disc, &paint([214, 30, 20, 90]), FillRule::Winding, Transform::identity(), None);
        }
        self.dot(at, &[(9.0, WHITE), (7.5, INK)]);
    }

    pub fn path(&mut self, points: &[Cell]) {
        self.line(points, 7.0 * self.pen, INK);
        self.line(points, 4.0 * self.pen, PATH);
        for (end, heart) in [(points.first(), PATH), (points.last(), INK)] {
            if let Some(&end) = end {
                self.dot(end, &[(8.5, INK), (7.0, PATH), (3.5, heart)]);
            }
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>, Diagnostic> {
        self.pixmap.encode_png().map_err(Diagnostic::new)
    }
}
