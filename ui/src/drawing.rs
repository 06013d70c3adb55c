//! A map's terrain and tiles on the screen, for the editor and the game alike.

use egui::{Color32, Painter, TextureOptions};
use tabor_formats::library::Library;
use tabor_formats::map::tiles::Depth;
use tabor_formats::map::{Area, Map};
use tabor_maps::tiles::{Part, Reach, standing_tiles};
use tabor_maps::{MapArt, pixels};

use super::animated_terrain::AnimatedTerrain;
use super::layers::{LayerPictures, LayerSource};
use super::{DrapedPicture, MapView, Scene};

/// With more of a layer's tiles on the screen than this, units are specks, and are drawn over all tiles.
const MAX_SORTED_TILES: f32 = 40_000.0;

pub struct MapDrawing {
    make_art: fn(&Map, &Library) -> MapArt,
    /// None until it is first needed.
    art: Option<MapArt>,
    terrain: DrapedPicture,
    animated: AnimatedTerrain,
    layers: LayerPictures,
}

fn milliseconds(painter: &Painter) -> u64 {
    (painter.ctx().input(|input| input.time) * 1000.0) as u64
}

fn source<'a>(map: &'a Map, art: &'a MapArt, milliseconds: u64) -> Option<LayerSource<'a>> {
    map.tiles.as_ref().map(|tiles| LayerSource { map, grid: &tiles.grid, pictures: &art.tiles, milliseconds })
}

/// Whether tall tiles are drawn among the units.
fn sorts_tiles(view: &MapView) -> bool {
    let tile_area = view.map.tiles.as_ref().map_or(0, |art| art.grid.tile_size.0 * art.grid.tile_size.1);
    view.is_tilted && view.visible_pixels().area() as f32 <= MAX_SORTED_TILES * tile_area as f32
}

impl MapDrawing {
    pub fn new(make_art: fn(&Map, &Library) -> MapArt) -> Self {
        let terrain = DrapedPicture::new(16, TextureOptions::LINEAR);
        Self { make_art, art: None, terrain, animated: AnimatedTerrain::default(), layers: LayerPictures::default() }
    }

    /// For another map, or other art.
    pub fn forget(&mut self) {
        *self = Self::new(self.make_art);
    }

    pub fn art(&mut self, map: &Map, library: &Library) -> &MapArt {
        // Tiles add terrains to a map as they need them.
        self.art.take_if(|art| art.looks.len() != map.terrains().len());
        self.art.get_or_insert_with(|| (self.make_art)(map, library))
    }

    pub fn terrain_changed(&mut self, map: &Map, area: Area) {
        self.terrain.invalidate(pixels::terrain_affected(map, area));
    }

    /// Without a `reach`, all may have changed.
    pub fn layers_changed(&mut self, map: &Map, reach: Option<Reach>) {
        match map.tiles.as_ref().zip(reach) {
            Some((art, reach)) => self.layers.invalidate(&art.grid, reach.pixels),
            None => self.layers.clear(),
        }
    }

    /// All that lies beneath what stands on the map.
    pub fn draw_ground(&mut self, painter: &Painter, view: &MapView, library: &Library) {
        self.art(view.map, library);
        let (Some(art), map) = (&self.art, view.map) else { return };
        if art.shows_terrain(map) {
            self.terrain.draw(painter, view, &|patch| pixels::terrain(map, art, patch));
            self.animated.draw(painter, view, art, milliseconds(painter));
        }
        if let Some(source) = source(map, art, milliseconds(painter)) {
            let unsorted = if view.is_tilted { Part::Whole } else { Part::AsInTiled };
            self.layers.draw(painter, view, source, if sorts_tiles(view) { Part::Below } else { unsorted });
        }
    }

    /// Adds the terrains' sprites and the tall tiles, which are sorted among the units.
    pub fn add_standing<'a>(&'a self, painter: &Painter, view: &MapView, scene: &mut Scene<'a>) {
        let Some(art) = &self.art else { return };
        if art.shows_terrain(view.map) {
            scene.add_scenery(art);
        }
        if sorts_tiles(view) {
            scene.add_tiles(standing_tiles(view.map, &art.tiles, view.visible_pixels(), milliseconds(painter)));
        }
    }

    /// The layers that lie over the units.
    pub fn draw_above(&mut self, painter: &Painter, view: &MapView) {
        let has_any = view.map.tiles.iter().flat_map(|art| &art.layers).any(|layer| layer.depth == Depth::Above);
        let source = self.art.as_ref().and_then(|art| source(view.map, art, milliseconds(painter)));
        if let Some(source) = source.filter(|_| has_any && sorts_tiles(view)) {
            self.layers.draw(painter, view, source, Part::Above);
        }
    }

    /// The whole map, coarsely.
    pub fn draw_overview(&mut self, painter: &Painter, view: &MapView, library: &Library) {
        self.art(view.map, library);
        let (Some(art), map) = (&self.art, view.map) else { return };
        if art.shows_terrain(map) {
            let (texture, cells) = self.terrain.overview(painter.ctx(), map, &|patch| pixels::terrain(map, art, patch));
            painter.add(view.drape(map.area(), texture, cells, Color32::WHITE));
        }
        if let Some(source) = source(map, art, 0) {
            let (texture, pixels) = self.layers.overview(painter.ctx(), source);
            let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
            painter.image(texture, view.rect_of_pixels(pixels), whole, Color32::WHITE);
        }
    }
}
