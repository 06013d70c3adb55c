//! Sprites and tall tiles that stand on a map, drawn over their shadows from back to front.

use egui::{Color32, Mesh, Painter, Pos2, vec2};
use rustc_hash::FxHashMap;
use tabor_formats::library::Library;
use tabor_formats::map::{Area, Bridge, Cell, Gate, Object, Wall};
use tabor_formats::pack::Frame;
use tabor_maps::MapArt;
use tabor_maps::pixels::chance;
use tabor_maps::tiles::StandingTile;

use super::{MapView, PIXELS_PER_CELL, SpriteStyle, Sprites, centre_of};

/// How far from its foot a sprite may reach, in cells.
const MARGIN: f32 = 12.0;
/// At a smaller zoom there would be too many trees, and their texture serves as well.
const MIN_ZOOM_FOR_TREES: f32 = 5.0;
/// Cells across and down for each tree or boulder.
const PLOT: [u32; 2] = [3, 4];

#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub frame: Frame<'a>,
    /// The pack's number in the library.
    pub pack: usize,
    /// On the map, in cells.
    pub at: Pos2,
    pub team: Option<[u8; 3]>,
    pub tint: Color32,
    /// It lies on the ground, beneath all that stands.
    pub is_flat: bool,
    /// Cells above the ground. One that is in the air shows over all that stands.
    pub altitude: f32,
}

impl<'a> Figure<'a> {
    pub fn new(pack: usize, frame: Frame<'a>, at: Pos2) -> Self {
        Self { frame, pack, at, team: None, tint: Color32::WHITE, is_flat: false, altitude: 0.0 }
    }
}

pub struct Scene<'a> {
    view: MapView<'a>,
    library: &'a Library,
    /// The cells on which something may show.
    pub area: Option<Area>,
    figures: Vec<(Figure<'a>, Pos2)>,
    tiles: Vec<StandingTile>,
    looks: FxHashMap<&'a str, Option<(usize, Vec<Frame<'a>>)>>,
}

impl<'a> Scene<'a> {
    pub fn new(view: MapView<'a>, library: &'a Library) -> Self {
        Self {
            area: view.visible(MARGIN),
            view,
            library,
            figures: Vec::new(),
            tiles: Vec::new(),
            looks: FxHashMap::default(),
        }
    }

    /// Returns the place on the screen of the ground beneath it, unless it is well off it.
    pub fn add(&mut self, figure: Figure<'a>) -> Option<Pos2> {
        let point = self.view.place(figure.at);
        let reach = self.view.zoom() / PIXELS_PER_CELL
            * figure.frame.canvas().width.max(figure.frame.canvas().height) as f32
            + self.view.zoom() * figure.altitude;
        if !self.view.screen.expand(reach).contains(point) {
            return None;
        }
        self.figures.push((figure, point));
        Some(point)
    }

    /// One of the looks of `kind`, always the same for the same `cell`.
    pub fn figure(&mut self, kind: &'a str, cell: Cell, at: Pos2) -> Option<Figure<'a>> {
        let (pack, frames) = self.looks.entry(kind).or_insert_with(|| self.library.looks(kind)).as_ref()?;
        Some(Figure::new(*pack, frames[(chance(cell.x, cell.y, 0) * frames.len() as f32) as usize], at))
    }

    pub fn add_tiles(&mut self, tiles: Vec<StandingTile>) {
        self.tiles.extend(tiles);
    }

    /// Returns whether it has a sprite, or needs none because a layer shows it.
    pub fn add_object(&mut self, object: &'a Object) -> bool {
        if object.shape.is_some() {
            return true;
        }
        let at = centre_of(object.area().first()).lerp(centre_of(object.area().last()), 0.5);
        let team = tabor_maps::owner_of(&object.properties).map(tabor_maps::colour_of_player);
        self.figure(&object.kind, object.at, at).map(|figure| self.add(Figure { team, ..figure })).is_some()
    }

    pub fn add_bridges(&mut self, bridges: &[Bridge]) {
        let Some(area) = self.area else { return };
        for cell in bridges.iter().filter(|bridge| bridge.bounds().within(area).is_some()).flat_map(Bridge::cells) {
            if let Some(figure) =
                self.figure("bridge", cell, centre_of(cell)).filter(|_| self.view.map.bridged_cover(cell).is_some())
            {
                self.add(Figure { is_flat: true, ..figure });
            }
        }
    }

    pub fn add_walls(&mut self, walls: &[Wall]) {
        let Some(area) = self.area else { return };
        let mut cells: FxHashMap<Cell, &str> = FxHashMap::default();
        for (gate, kind) in [(None, "wall"), (Some(Gate::Open), "gate/open"), (Some(Gate::Closed), "gate/closed")] {
            let seen = walls.iter().filter(|wall| wall.gate == gate && wall.area().within(area).is_some());
            cells.extend(seen.flat_map(|wall| wall.from.line_to(wall.to)).map(|cell| (cell, kind)));
        }
        for (cell, kind) in cells {
            self.figure(kind, cell, centre_of(cell)).map(|figure| self.add(figure));
        }
    }

    /// The sprites that stand on terrains and round their edges, such as trees and walls.
    pub fn add_scenery(&mut self, art: &'a MapArt) {
        let (Some(area), map) = (self.area.filter(|_| self.view.zoom() >= MIN_ZOOM_FOR_TREES), self.view.map) else {
            return;
        };
        let terrain = |cell: Cell| art.look_at(map, cell).map(|index| &art.looks[index].terrain);
        let [first, last] = [area.first(), area.last()].map(|cell| Cell::new(cell.x / PLOT[0], cell.y / PLOT[1]));
        for plot in first.rectangle_to(last) {
            let at = Pos2::ZERO
                + (vec2(plot.x as f32, plot.y as f32) + vec2(chance(plot.x, plot.y, 1), chance(plot.x, plot.y, 2)))
                    * vec2(PLOT[0] as f32, PLOT[1] as f32);
            let sprites = terrain(Cell::new(at.x as u32, at.y as u32)).map_or(&[][..], |terrain| &terrain.sprites);
            if let Some(kind) = sprites.get((chance(plot.x, plot.y, 4) * sprites.len() as f32) as usize) {
                self.figure(kind, plot, at).map(|figure| self.add(figure));
            }
        }
        if art.looks.iter().any(|look| look.terrain.edge_sprite.is_some()) {
            let edge_sprite = |cell: Cell| terrain(cell)?.edge_sprite.as_deref();
            for (cell, kind) in area.cells().filter_map(|cell| Some((cell, edge_sprite(cell)?))) {
                if Area::at(cell).grown(1).cells().any(|near| edge_sprite(near) != Some(kind)) {
                    self.figure(kind, cell, centre_of(cell)).map(|figure| self.add(figure));
                }
            }
        }
    }

    pub fn draw(self, painter: &Painter, sprites: &mut Sprites) {
        self.draw_over(painter, sprites, Mesh::default());
    }

    /// With `marks` on the ground under all that stands. Returns how many were drawn.
    pub fn draw_over(self, painter: &Painter, sprites: &mut Sprites, marks: Mesh) -> usize {
        // Sorting small keys is quicker than moving the figures.
        let depth = |is_flat: bool, at: Pos2| {
            let at = self.view.depth(at);
            u64::from(!is_flat) << 62 | ((at.y * 64.0) as u64) << 42 | ((at.x * 8.0) as u64) << 24
        };
        let of_figures = self
            .figures
            .iter()
            .map(|(figure, _)| depth(figure.is_flat, figure.at) | u64::from(figure.altitude > 0.0) << 63);
        let of_tiles =
            self.tiles.iter().map(|tile| depth(false, self.view.ground_at(self.view.place_of_pixel(tile.ground))));
        let mut order: Vec<u64> =
            of_figures.chain(of_tiles).zip(0..1 << 24).map(|(depth, place)| depth | place).collect();
        order.sort_unstable();
        let zoom = self.view.zoom() / PIXELS_PER_CELL;
        let style =
            |figure: &Figure| SpriteStyle { pack: figure.pack as u32, team: figure.team, tint: figure.tint, zoom };
        let (flat, standing) = order.split_at(order.partition_point(|key| key >> 62 == 0));
        for (keys, beneath) in [(flat, Mesh::default()), (standing, marks)] {
            painter.add(beneath);
            let mut batch = sprites.batch(painter);
            let places = || keys.iter().map(|key| (key & 0xff_ffff) as usize);
            for (figure, point) in places().filter_map(|place| self.figures.get(place)).filter(|_| self.view.is_tilted)
            {
                batch.shadow(figure.frame, point.round(), style(figure));
            }
            for place in places() {
                match self.figures.get(place) {
                    Some((figure, _)) if figure.altitude > 0.0 => batch.frame(
                        figure.frame,
                        self.view.place_above(figure.at, figure.altitude).round(),
                        style(figure),
                    ),
                    Some((figure, point)) => batch.frame(figure.frame, point.round(), style(figure)),
                    None => batch.tile(&self.tiles[place - self.figures.len()], &self.view),
                }
            }
        }
        self.figures.len()
    }
}
