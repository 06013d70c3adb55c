//! The files that a map's art comes from: dropping them, choosing them, and finding those that have moved.

use std::path::PathBuf;

use egui::{DragValue, Grid, Ui};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::has_ending;
use tabor_formats::map::tiles::{MAX_CELLS_PER_TILE, Projection, TileGrid};
use tabor_formats::units::Count;
use tabor_maps::images::image_paths;
use tabor_maps::{missing_files, with_art_of};
use tabor_ui::{PIXELS_PER_CELL, theme};

use super::Editor;
use super::dialogs::Dialog;
use super::files::FileAction;
use crate::art::{NewTileset, add_terrain};
use crate::{Paint, Stamp, Tool};

/// A tileset on its way into the map, with the grid that a map with no tiles is to get.
pub struct TilesetDraft {
    new: NewTileset,
    /// The projection and the cells for each tile, if they are still open.
    grid: Option<(Projection, Option<u32>)>,
}

impl TilesetDraft {
    fn grid(&self) -> TileGrid {
        let (projection, cells) = self.grid.unwrap_or_default();
        let (width, height) = self.new.tileset.tile_size;
        let size = (width.max(1), if projection == Projection::Isometric { width / 2 } else { height }.max(1));
        // So many cells make the tiles' pixels as large as the sprites'.
        let cell_width =
            PIXELS_PER_CELL * if projection == Projection::Isometric { std::f32::consts::SQRT_2 } else { 1.0 };
        TileGrid::new(
            projection,
            size,
            cells.unwrap_or(((width as f32 / cell_width).round() as u32).clamp(1, MAX_CELLS_PER_TILE)),
        )
    }

    pub fn fields(&mut self, ui: &mut Ui) {
        let usual_cells = self.grid().cells_per_tile;
        Grid::new("tileset").num_columns(2).show(ui, |ui| {
            if self.new.image_size.is_some() {
                let set = &mut self.new.tileset;
                let rows = [
                    ("Tile", [(&mut set.tile_size.0, "Width "), (&mut set.tile_size.1, "Height ")], 1),
                    ("Gaps", [(&mut set.margin, "Margin "), (&mut set.spacing, "Spacing ")], 0),
                ];
                for (name, fields, least) in rows {
                    ui.label(name);
                    ui.horizontal(|ui| {
                        for (length, prefix) in fields {
                            ui.add(DragValue::new(length).range(least..=4096).speed(0.2).prefix(prefix).suffix(" px"));
                        }
                    });
                    ui.end_row();
                }
            }
            if let Some((projection, cells)) = &mut self.grid {
                ui.label("Grid");
                ui.horizontal(|ui| {
                    ui.selectable_value(projection, Projection::Orthogonal, "Orthogonal");
                    ui.selectable_value(projection, Projection::Isometric, "Isometric");
                });
                ui.end_row();
                ui.label("Cells across a tile");
                let mut count = usual_cells;
                if ui.add(DragValue::new(&mut count).range(1..=MAX_CELLS_PER_TILE).speed(0.05)).changed() {
                    *cells = Some(count);
                }
                ui.end_row();
            }
        });
        ui.weak(format!("{} has {}.", self.new.tileset.name, Count(self.new.count() as usize, "tile")));
        for warning in &self.new.warnings {
            ui.colored_label(theme::WARNING, warning.to_string());
        }
    }
}

impl Editor {
    pub(super) fn take_dropped(&mut self, mut paths: Vec<PathBuf>) {
        paths.sort();
        let Some(path) = paths.first().cloned() else { return };
        if has_ending(&path, "tsp") {
            self.chosen(FileAction::Pack, path);
        } else if has_ending(&path, "tsx") || has_ending(&path, "tsj") {
            self.chosen(FileAction::Tileset, path);
        } else if path.is_dir() || paths.len() > 1 && tabor_packer::is_art_file(&path) {
            self.add_terrain(&paths);
        } else if tabor_packer::is_art_file(&path) {
            self.dialog = Some(Dialog::Image(path));
        } else {
            self.chosen(FileAction::Open, path);
        }
    }

    fn start_painting(&mut self, paint: Paint) {
        self.tool_state.paint = paint;
        if !matches!(self.tool_state.tool, Tool::Fill | Tool::Line | Tool::Rectangle) {
            self.tool_state.tool = Tool::Brush;
        }
    }

    pub(super) fn add_terrain(&mut self, sources: &[PathBuf]) {
        let mut map = self.document.map().clone();
        match add_terrain(&mut map, &self.file.suggestion, sources) {
            Ok(id) => {
                self.replace_map(map);
                self.tool_state.terrain = id;
                self.start_painting(Paint::Terrain);
                self.status_message =
                    Some(Ok("The terrain is ready to paint with. The Map menu has its settings.".into()));
            }
            Err(cause) => self.fail("That is no terrain", cause),
        }
    }

    pub(super) fn open_tileset(&mut self, file: &std::path::Path) {
        let map = self.document.map();
        match NewTileset::open(file, map, &self.file.suggestion) {
            Ok(new) => {
                self.dialog =
                    Some(Dialog::Tileset(TilesetDraft { new, grid: map.tiles.is_none().then(Default::default) }.into()))
            }
            Err(cause) => self.fail("That is no tileset", cause),
        }
    }

    pub(super) fn add_tileset(&mut self, draft: TilesetDraft) -> Result<(), Diagnostic> {
        let grid = draft.grid();
        let map = draft.new.add_to(self.document.map(), grid)?;
        let first = map.tiles.iter().flat_map(|art| &art.tilesets).last().map_or(0, |set| set.first);
        self.replace_map(map);
        self.canvas.fit();
        self.start_painting(Paint::Stamp(Stamp::of(first)));
        Ok(())
    }

    /// Reads the map's packs and images again, if it names others than it did or `is_forced`.
    pub(super) fn load_art(&mut self, is_forced: bool) {
        let map = self.document.map();
        let tilesets = map.tiles.iter().flat_map(|art| &art.tilesets).flat_map(|set| &set.file);
        let paths: Vec<String> =
            map.packs.iter().chain(tilesets).map(String::as_str).chain(image_paths(map)).map(String::from).collect();
        if !is_forced && paths == self.art_paths {
            return;
        }
        let (library, mut errors) = with_art_of(map, &self.file.suggestion, &self.bundled);
        self.missing = missing_files(map, &library);
        self.library = library;
        self.art_paths = paths;
        self.problems_revision = None;
        self.status_message = errors.pop().map(Err).or(self.status_message.take());
        self.canvas.forget();
        self.palette.forget();
    }
}
