//! What the brush paints with: a terrain, a stamp of tiles, or a terrain of a Wang set.

use egui::{Button, Color32, ColorImage, Rect, RichText, ScrollArea, TextureHandle, Ui, pos2, vec2};
use tabor_formats::library::Library;
use tabor_formats::map::tiles::TileArt;
use tabor_formats::map::{Map, Terrain};
use tabor_maps::pixels::TerrainLook;
use tabor_maps::tiles::WangBrush;
use tabor_ui::{icon, theme};

use super::canvas::Canvas;
use super::files::FileAction;
use super::tile_palette::{TilePalette, cover_fields};
use crate::{Document, Paint, Stamp, ToolState};

#[derive(Default)]
pub struct Palette {
    tiles: TilePalette,
    swatches: Vec<(Terrain, TextureHandle)>,
}

/// A row of the list, and the place for its picture.
fn choice(ui: &mut Ui, is_chosen: bool, name: &str, note: &str) -> (bool, Rect) {
    let button = Button::selectable(is_chosen, (egui::AtomExt::atom_size("", vec2(20.0, 18.0)), name));
    let button = button.right_text(RichText::new(note).small().weak());
    let response = ui.add(button.min_size(vec2(ui.available_width(), 24.0)).truncate());
    (response.clicked(), Rect::from_min_size(response.rect.min + vec2(4.0, 3.0), vec2(20.0, 18.0)))
}

fn wang_brushes(art: &TileArt) -> impl Iterator<Item = WangBrush> {
    let sets = art
        .tilesets
        .iter()
        .enumerate()
        .flat_map(|(tileset, own)| own.wang_sets.iter().enumerate().map(move |(set, wang)| (tileset, set, wang)));
    sets.flat_map(|(tileset, set, wang)| {
        (1..=u8::MAX).take(wang.terrains.len()).map(move |terrain| WangBrush { tileset, set, terrain })
    })
}

/// The tiles that are more than half of the brush's terrain.
fn tiles_of(art: &TileArt, brush: WangBrush) -> Vec<u32> {
    let Some((tileset, set)) =
        art.tilesets.get(brush.tileset).and_then(|own| Some((own, own.wang_sets.get(brush.set)?)))
    else {
        return Vec::new();
    };
    let share = |terrains: &[u8; 8]| terrains.iter().filter(|&&terrain| terrain == brush.terrain).count();
    let most = set.tiles.values().map(share).max().unwrap_or(0);
    let mut tiles: Vec<_> = set.tiles.iter().filter(|(_, terrains)| 2 * share(terrains) > most).collect();
    tiles.sort_by_key(|(_, terrains)| std::cmp::Reverse(share(terrains)));
    tiles.into_iter().map(|(number, _)| tileset.first + number).collect()
}

impl Palette {
    /// For other art.
    pub fn forget(&mut self) {
        self.swatches.clear();
    }

    /// Returns the kind of file that is to be chosen, if one is.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        tool_state: &mut ToolState,
        library: &Library,
        canvas: &mut Canvas,
    ) -> Option<FileAction> {
        let map = document.map();
        let first_brush = map.tiles.as_ref().and_then(|art| wang_brushes(art).next());
        let first_tile = map.tiles.iter().flat_map(|art| &art.tilesets).next().map_or(0, |set| set.first);
        ui.horizontal(|ui| {
            let all = [
                ("Terrain", Some(Paint::Terrain)),
                ("Tiles", Some(Paint::Stamp(Stamp::of(first_tile)))),
                ("Transitions", first_brush.map(Paint::Wang)),
            ];
            for (name, paint) in all.into_iter().filter_map(|(name, paint)| Some((name, paint?))) {
                let is_chosen = std::mem::discriminant(&paint) == std::mem::discriminant(&tool_state.paint);
                if ui.selectable_label(is_chosen, name).clicked() && !is_chosen {
                    tool_state.paint = paint;
                }
            }
        });
        if tool_state.paint != Paint::Terrain && map.tiles.is_some() && tool_state.layer_of(map).is_none() {
            ui.colored_label(theme::WARNING, "Choose a tile layer on the right, or add one.");
        }
        match tool_state.paint {
            Paint::Terrain => self.terrains(ui, document, tool_state, library),
            Paint::Stamp(_) => self.tiles.show(ui, document, tool_state, library, canvas),
            Paint::Wang(brush) => {
                let tiles = map.tiles.as_ref().map(|art| tiles_of(art, brush)).unwrap_or_default();
                cover_fields(ui, document, &tiles, "Tiles of this terrain");
                transitions(ui, document.map(), tool_state, library, canvas);
                None
            }
        }
    }

    fn swatch(&mut self, ui: &Ui, rect: Rect, terrain: &Terrain, library: &Library) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let place = self.swatches.iter().position(|(known, _)| known == terrain).unwrap_or_else(|| {
            let swatch = TerrainLook::new(terrain, library).swatch(8.0);
            let image =
                ColorImage::from_rgba_premultiplied([swatch.width, swatch.height], swatch.images[0].as_flattened());
            self.swatches
                .push((terrain.clone(), ui.ctx().load_texture("swatch", image, egui::TextureOptions::LINEAR_REPEAT)));
            self.swatches.len() - 1
        });
        let texture = &self.swatches[place].1;
        ui.painter().image(
            texture.id(),
            rect,
            Rect::from_min_size(pos2(0.0, 0.0), rect.size() / texture.size_vec2()),
            Color32::WHITE,
        );
    }

    fn terrain_row(&mut self, ui: &mut Ui, terrain: &Terrain, is_chosen: bool, library: &Library) -> bool {
        let mut note = format!("{:?}", terrain.ground).to_lowercase();
        if terrain.speed != Default::default() {
            note += &format!(", {}%", terrain.speed.percent());
        }
        let (is_clicked, rect) = choice(ui, is_chosen, &terrain.name, &note);
        self.swatch(ui, rect, terrain, library);
        is_clicked
    }

    fn terrains(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        tool_state: &mut ToolState,
        library: &Library,
    ) -> Option<FileAction> {
        let map = document.map();
        if map.tiles.as_ref().is_some_and(|art| art.grid.hides_terrain) {
            ui.weak("This map shows only its tiles. Terrain still blocks, as the zones (1) show.");
        }
        let mut adopted = None;
        let list = |ui: &mut Ui| {
            for (terrain, id) in map.terrains().iter().zip((0..).map_while(|index| map.terrain_id(index))) {
                if !terrain.from_tiles && self.terrain_row(ui, terrain, tool_state.terrain == id, library) {
                    tool_state.terrain = id;
                }
            }
            let is_new =
                |offered: &&Terrain| map.terrains().iter().all(|own| own.from_tiles || own.name != offered.name);
            let offered: Vec<&Terrain> = library.terrains.values().filter(is_new).collect();
            if !offered.is_empty() {
                ui.weak("From the mods");
            }
            for terrain in offered {
                if self.terrain_row(ui, terrain, false, library) {
                    adopted = Some(terrain);
                }
            }
            ui.button(format!("{} Add from an image…", icon::PLUS)).clicked()
        };
        let wants_image = ScrollArea::vertical().show(ui, list).inner;
        if let Some(terrain) = adopted {
            let mut map = map.clone();
            tool_state.terrain = map.adopt_terrain(terrain).unwrap_or(tool_state.terrain);
            document.replace_map(map);
        }
        wants_image.then_some(FileAction::Terrain)
    }
}

fn transitions(ui: &mut Ui, map: &Map, tool_state: &mut ToolState, library: &Library, canvas: &mut Canvas) {
    let Some(art) = &map.tiles else { return };
    let pictures = &canvas.drawing.art(map, library).tiles;
    ScrollArea::vertical().show(ui, |ui| {
        for brush in wang_brushes(art) {
            let set = &art.tilesets[brush.tileset].wang_sets[brush.set];
            if brush.terrain == 1 {
                ui.weak(&set.name);
            }
            let (name, colour) = &set.terrains[usize::from(brush.terrain) - 1];
            let (is_clicked, rect) = choice(ui, tool_state.paint == Paint::Wang(brush), name, "");
            let tile = tiles_of(art, brush).first().and_then(|&tile| art.find(tile));
            match tile.and_then(|id| Some((id, pictures.tile(art, id.0, id.1)?))) {
                Some((id, picture)) => canvas.sprites.batch(ui.painter()).fitted_tile(id, &picture, rect),
                None => _ = ui.painter().rect_filled(rect, 3.0, theme::rgb(*colour)),
            }
            if is_clicked {
                tool_state.paint = Paint::Wang(brush);
            }
        }
    });
}
