//! The questions that the editor asks.

use std::path::PathBuf;

use egui::{Context, DragValue, Grid, Modal, Ui};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Ground, MAX_SIDE, Map, Terrain, Texture};
use tabor_ui::{icon, theme};
use tabor_zonegen::{Landscape, generate, usual_terrains};

use super::art_files::TilesetDraft;
use super::files::{FileAction, PendingAction};
use super::{Editor, settings};
use crate::autosave::RecoveryCopy;
use crate::clip::{reframed, snapped, step_of};
use crate::regrid::with_cells_per_tile;

pub enum Dialog {
    /// A title and a text.
    Message(String, String),
    /// With whether to generate it.
    New(NewMapSettings, bool),
    /// The size, and which third across and down the old map keeps to.
    Resize((u32, u32), (i32, i32)),
    Settings(Box<Map>),
    Image(PathBuf),
    Tileset(Box<TilesetDraft>),
    /// What the Tiled map there would lose, and whether it is to become the editor's file.
    Loses(PathBuf, Vec<String>, FileAction),
    Unsaved(PendingAction),
    Overwrite(PathBuf, Option<PendingAction>),
    OverwriteScenario(PathBuf, Option<PendingAction>),
    ChangedOutside,
    Recover(RecoveryCopy),
}

pub struct NewMapSettings(Landscape);

impl Default for NewMapSettings {
    fn default() -> Self {
        let mut landscape = Landscape::default();
        landscape.width = 256;
        landscape.height = 256;
        landscape.players = 2;
        Self(landscape)
    }
}

/// Grass, with the usual terrains to paint with.
pub fn blank_map((width, height): (u32, u32)) -> Result<Map, Diagnostic> {
    let [grass, others @ ..] = usual_terrains();
    let mut map = Map::new(width, height, grass)?;
    let built = [
        ('+', "paving", Ground::Land, [172, 164, 150], Texture::Paving),
        ('#', "masonry", Ground::Blocked, [146, 126, 108], Texture::Masonry),
    ];
    let built = built.map(|(symbol, name, ground, colour, texture)| {
        let mut terrain = Terrain::new(symbol, name, ground, colour);
        terrain.texture = Some(texture);
        terrain
    });
    for mut terrain in others.into_iter().chain(built) {
        terrain.yields = terrain.resource().map(String::from);
        map.add_terrain(terrain);
    }
    Ok(map)
}

fn size_fields(ui: &mut Ui, width: &mut u32, height: &mut u32) {
    ui.horizontal(|ui| {
        ui.add(DragValue::new(width).range(1..=MAX_SIDE).prefix("Width "));
        ui.add(DragValue::new(height).range(1..=MAX_SIDE).prefix("Height "));
        ui.weak("cells");
    });
}

impl Dialog {
    /// Its title and its buttons. Escape is the last button.
    fn frame(&self) -> (&str, &'static [&'static str]) {
        match self {
            Self::Message(title, _) => (title, &["OK"]),
            Self::New(_, false) => ("New map", &["Create", "Cancel"]),
            Self::New(_, true) => ("Generate a map", &["Generate", "Cancel"]),
            Self::Resize(..) => ("Resize the map", &["Resize", "Cancel"]),
            Self::Settings(_) => ("Terrains, rules and properties", &["Apply", "Cancel"]),
            Self::Image(_) => ("What is this image?", &["A terrain", "A tileset", "Heights", "Blocking", "Cancel"]),
            Self::Tileset(_) => ("Add a tileset", &["Add", "Cancel"]),
            Self::Loses(..) => ("Replace the Tiled map?", &["Replace", "Cancel"]),
            Self::Unsaved(_) => ("Save your changes?", &["Save", "Discard", "Cancel"]),
            Self::Overwrite(..) | Self::OverwriteScenario(..) => ("Overwrite the file?", &["Overwrite", "Cancel"]),
            Self::ChangedOutside => ("The file has changed", &["Reload", "Keep mine"]),
            Self::Recover(_) => ("Recover unsaved work?", &["Recover", "Discard it", "Later"]),
        }
    }

    fn body(&mut self, ui: &mut Ui) {
        match self {
            Self::Message(_, text) => {
                _ = egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| ui.label(&*text))
            }
            Self::New(NewMapSettings(landscape), is_generated) => {
                size_fields(ui, &mut landscape.width, &mut landscape.height);
                if *is_generated {
                    ui.horizontal(|ui| {
                        ui.add(DragValue::new(&mut landscape.seed).speed(0.1).prefix("Seed "));
                        ui.add(DragValue::new(&mut landscape.players).range(0..=8).speed(0.05).prefix("Players "));
                    });
                }
            }
            Self::Resize((width, height), anchor) => {
                size_fields(ui, width, height);
                ui.label("Keep the present map at:");
                Grid::new("anchor").spacing([3.0, 3.0]).min_col_width(0.0).show(ui, |ui| {
                    for (y, row) in (0..).zip(["top", "middle", "bottom"]) {
                        for (x, column) in (0..).zip(["left", "centre", "right"]) {
                            if theme::icon_button(ui, icon::DOT, &format!("{row} {column}"), *anchor == (x, y))
                                .clicked()
                            {
                                *anchor = (x, y);
                            }
                        }
                        ui.end_row();
                    }
                });
                ui.weak("What no longer fits is cut off. Undo brings it back.");
            }
            Self::Settings(draft) => settings::show(ui, draft),
            Self::Image(_) => {
                ui.label("A terrain repeats the image over the ground, and a tileset cuts it into tiles.");
                ui.label("As heights or blocking it is stretched over the map: white is highest, and dark pixels become rock.");
            }
            Self::Tileset(draft) => draft.fields(ui),
            Self::Loses(path, losses, _) => {
                ui.label(format!("{} would lose:", path.display()));
                egui::ScrollArea::vertical().max_height(240.0).show(ui, |ui| ui.label(losses.join("\n")));
            }
            Self::Unsaved(_) => {
                ui.label("The map has changes that are not saved.");
            }
            Self::Overwrite(path, _) | Self::OverwriteScenario(path, _) => {
                ui.label(format!("{} holds something other than what this editor last read or wrote.", path.display()));
            }
            Self::ChangedOutside => {
                ui.label(
                    "Another program has changed the map's file. If you reload it, Undo brings your own version back.",
                );
            }
            Self::Recover(copy) => {
                let name = copy.original.as_ref().map_or("a new map".into(), |path| path.display().to_string());
                ui.label(format!(
                    "The editor stopped with unsaved changes to {name}. Recovering them does not touch the file."
                ));
            }
        }
    }
}

impl Editor {
    pub(super) fn dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal = Modal::new("dialog".into()).show(context, |ui| {
            ui.set_max_width(if matches!(dialog, Dialog::Settings(_)) { 700.0 } else { 420.0 });
            ui.heading(dialog.frame().0);
            dialog.body(ui);
            ui.add_space(6.0);
            ui.horizontal(|ui| dialog.frame().1.iter().copied().filter(|name| ui.button(*name).clicked()).last()).inner
        });
        let is_escaped = context
            .input_mut(|input| !modal.any_popup_open && input.consume_key(egui::Modifiers::NONE, egui::Key::Escape));
        match modal.inner {
            Some(answer) => self.answer(dialog, answer),
            None => self.dialog = Some(dialog).filter(|_| !is_escaped),
        }
    }

    fn apply_settings(&mut self, mut draft: Map) -> Result<(), Diagnostic> {
        settings::tidy(&mut draft)?;
        let old_cells = step_of(self.document.map()) as u32;
        let cells = step_of(&draft) as u32;
        if let Some(art) = draft.tiles.as_mut().filter(|_| cells != old_cells) {
            art.grid.cells_per_tile = old_cells;
            draft = with_cells_per_tile(&draft, cells, &self.file.suggestion, &self.library)?;
            self.canvas.fit();
        }
        self.replace_map(draft);
        Ok(())
    }

    fn answer(&mut self, dialog: Dialog, answer: &str) {
        match (dialog, answer) {
            (Dialog::New(NewMapSettings(shape), is_generated), "Create" | "Generate") => {
                let map = if is_generated {
                    generate(&shape).map_err(Diagnostic::from)
                } else {
                    blank_map((shape.width, shape.height))
                };
                if let Ok(map) = map {
                    self.ask_first(PendingAction::New(map.into()));
                }
            }
            (Dialog::Resize(..), "Resize")
                if self.document.map().tiles.as_ref().is_some_and(|art| art.grid.bounds.is_some()) =>
            {
                self.fail(
                    "The map cannot be resized here",
                    Diagnostic::new("it is staggered").with_help("resize it in Tiled"),
                );
            }
            (Dialog::Resize(size, anchor), "Resize") => {
                let map = self.document.map();
                let step = step_of(map) as u32;
                let size = (size.0.next_multiple_of(step), size.1.next_multiple_of(step));
                let at = (
                    (size.0 as i32 - map.width() as i32) * anchor.0 / 2,
                    (size.1 as i32 - map.height() as i32) * anchor.1 / 2,
                );
                match reframed(map, size, snapped(map, at)) {
                    Ok(map) => self.replace_map(map),
                    Err(cause) => self.fail("The map cannot be resized", cause),
                }
                self.canvas.fit();
            }
            (Dialog::Settings(draft), "Apply") => {
                if let Err(cause) = self.apply_settings(*draft) {
                    self.fail("The settings cannot be applied", cause);
                }
            }
            (Dialog::Tileset(draft), "Add") => {
                if let Err(cause) = self.add_tileset(*draft) {
                    self.fail("The tileset cannot be added", cause);
                }
            }
            (Dialog::Loses(path, _, FileAction::SaveAs(next)), "Replace") => self.save_to(&path, next),
            (Dialog::Loses(path, ..), "Replace") => self.export(&path, true),
            (Dialog::Image(path), "A terrain") => self.chosen(FileAction::Terrain, path),
            (Dialog::Image(path), "A tileset") => self.chosen(FileAction::Tileset, path),
            (Dialog::Image(path), "Heights") => self.chosen(FileAction::Heights, path),
            (Dialog::Image(path), "Blocking") => self.chosen(FileAction::Mask, path),
            (Dialog::Unsaved(next), "Save") => self.save(Some(next)),
            (Dialog::Unsaved(next), "Discard") => self.proceed(next),
            (Dialog::Overwrite(path, next), "Overwrite") => self.save_to(&path, next),
            (Dialog::OverwriteScenario(_, next), "Overwrite") if let Some(path) = self.file.path.clone() => {
                self.save_to(&path, next)
            }
            (Dialog::ChangedOutside, "Reload") => self.reload(),
            (Dialog::Recover(copy), "Recover") => self.recover(&copy),
            (Dialog::Recover(copy), "Discard it") => copy.discard(),
            _ => {}
        }
    }
}
