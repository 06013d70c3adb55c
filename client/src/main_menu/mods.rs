//! Choosing the mods to play with.

use std::path::PathBuf;

use egui::{Grid, Ui};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::files::real_path;
use tabor_formats::mods::Manifest;
use tabor_modkit::recent;
use tabor_ui::theme;

use super::{MainMenu, Wanted};
use crate::words::Translate;

pub struct ModEntry {
    path: PathBuf,
    manifest: Result<Manifest, Diagnostics>,
}

impl MainMenu {
    pub(super) fn add_mod(&mut self, path: PathBuf) -> Result<(), Diagnostics> {
        self.load_mods([&self.mods[..], std::slice::from_ref(&path)].concat())?;
        recent::add(&self.kit.folders.data, &path);
        self.known_mods.clear();
        Ok(())
    }

    fn find_mods(&self) -> Vec<ModEntry> {
        let samples = self.kit.samples.iter().map(|sample| sample.origin.clone());
        let is_chosen =
            |path: &PathBuf| self.mods.iter().any(|own| own == path || real_path(own).is_ok_and(|it| it == *path));
        let others = self.kit.known_mods().into_iter().chain(samples).filter(|path| !is_chosen(path));
        self.mods
            .iter()
            .cloned()
            .chain(others)
            .map(|path| ModEntry { manifest: self.kit.manifest(&path), path })
            .collect()
    }

    pub(super) fn mod_list(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        if self.known_mods.is_empty() {
            self.known_mods = self.find_mods();
        }
        ui.weak(ui.phrase_with("main-mods-hint", &[("folder", &self.kit.folders.mods.display())]));
        ui.add_space(8.0);
        let mut mods = self.mods.clone();
        Grid::new("mods").spacing([18.0, 10.0]).max_col_width(520.0).show(ui, |ui| {
            for ModEntry { path, manifest } in &self.known_mods {
                let mut is_on = mods.contains(path);
                let name = manifest.as_ref().map_or(path.display().to_string(), |it| it.name.clone());
                if ui.checkbox(&mut is_on, name).on_hover_text(path.display().to_string()).changed() {
                    mods.retain(|other| other != path);
                    mods.extend(is_on.then(|| path.clone()));
                }
                match manifest {
                    Ok(manifest) => {
                        ui.weak(manifest.version.to_string());
                        ui.label(&manifest.description);
                    }
                    Err(errors) => _ = ui.colored_label(theme::ERROR, errors.to_string()),
                }
                ui.end_row();
            }
        });
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            if ui.button(ui.phrase("main-add-archive")).clicked() {
                self.chooser.open_file(Wanted::Mod, &ui.phrase("main-add-archive"), None);
            }
            if ui.button(ui.phrase("main-add-folder")).clicked() {
                self.chooser.open_folder(Wanted::Mod, &ui.phrase("main-add-folder"), None);
            }
        });
        if mods != self.mods {
            self.errors.clear();
            self.load_mods(mods)?;
        }
        Ok(())
    }
}
