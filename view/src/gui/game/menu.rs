//! The game's menu: saving, loading and leaving.

use std::path::{Path, PathBuf};

use egui::{Button, Ui};
use tabor_engine::Game;
use tabor_formats::internal::write_atomically;

use super::{Play, clock};

const MOST_LISTED: usize = 20;

/// The newest first.
fn saved_games(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut saves: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("save"))).collect();
    saves.sort_by_cached_key(|path| {
        std::cmp::Reverse((path.metadata().and_then(|it| it.modified()).ok(), path.clone()))
    });
    saves
}

impl Play {
    pub(super) fn menu(&mut self, ui: &mut Ui) {
        let entry = |ui: &Ui, title: &str, action: &str, keys: &super::Keys| {
            Button::new(title.to_owned()).shortcut_text(keys.name(ui, action))
        };
        if ui.add(entry(ui, "Save", "save", &self.keys)).clicked() {
            self.save();
        }
        ui.menu_button("Load", |ui| {
            let saves = saved_games(&self.saves);
            saves.is_empty().then(|| ui.weak("Nothing is saved yet"));
            for (place, path) in saves.iter().take(MOST_LISTED).enumerate() {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                if ui.add(entry(ui, &name, if place == 0 { "load" } else { "" }, &self.keys)).clicked() {
                    self.load(path);
                }
            }
        });
        ui.separator();
        let (zones, paths) = (self.keys.label(ui, "Show zones", "zones"), self.keys.label(ui, "Show paths", "paths"));
        ui.checkbox(&mut self.field.shows_zones, zones);
        ui.checkbox(&mut self.field.shows_paths, paths);
        ui.separator();
        self.exit.1 |= ui.button(self.exit.0).clicked();
    }

    pub(super) fn menu_keys(&mut self, ui: &Ui) {
        if self.keys.pressed(ui, "save") {
            self.save();
        }
        if self.keys.pressed(ui, "load") {
            match saved_games(&self.saves).first() {
                Some(newest) => self.load(newest),
                None => self.notices.warn("Nothing is saved yet."),
            }
        }
    }

    /// Never over an older save.
    fn save(&mut self) {
        let stem = format!(
            "{} at {}",
            self.game.scenario().name.replace('/', " "),
            clock(self.game.now().0).replace(':', "m")
        );
        let names =
            (1..).map(|copy| if copy == 1 { format!("{stem}s.save") } else { format!("{stem}s ({copy}).save") });
        let path = names.map(|name| self.saves.join(name)).find(|path| !path.exists()).unwrap_or_default();
        match write_atomically(&path, &self.game.save()) {
            Ok(()) => self.notices.say(&format!("Saved as {}", path.display()), None),
            Err(error) => self.notices.warn(&format!("{}: cannot write it: {error}", path.display())),
        }
    }

    /// If it cannot be loaded, the present game goes on.
    fn load(&mut self, path: &Path) {
        match Game::open(path, Some(&self.library)) {
            Ok(game) => {
                *self = Self {
                    exit: self.exit,
                    ..Self::new(game, self.library.clone(), self.keys.clone(), self.saves.clone())
                };
                self.notices.say(&format!("Loaded {}", path.display()), None);
            }
            Err(errors) => errors.iter().take(3).for_each(|error| self.notices.warn(error)),
        }
    }
}
