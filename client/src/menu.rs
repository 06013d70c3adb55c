//! The game's menu: saving, loading and leaving.

use std::path::{Path, PathBuf};

use egui::{Button, Ui};
use tabor_engine::Game;
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::files::{has_ending, unused_path, write_file};
use tabor_session::{Destination, Session};

use crate::window::GameWindow;
use crate::words::Translate;

const MAX_LISTED: usize = 20;

/// The newest first.
pub fn newest_files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<PathBuf> = paths.filter(|path| has_ending(path, ending)).collect();
    found.sort_by_cached_key(|path| {
        std::cmp::Reverse((path.metadata().and_then(|it| it.modified()).ok(), path.clone()))
    });
    found
}

impl GameWindow {
    pub(crate) fn menu(&mut self, ui: &mut Ui) {
        let entry = |ui: &Ui, title: &str, action: &str, keys: &crate::keys::KeyBindings| {
            Button::new(title.to_owned()).shortcut_text(keys.name(ui, action))
        };
        if ui.add(entry(ui, &ui.phrase("menu-save"), "save", &self.settings.keys)).clicked() {
            self.save();
        }
        ui.menu_button(ui.phrase("menu-load"), |ui| {
            let saves = newest_files(&self.settings.folders.saves, "save");
            if saves.is_empty() {
                ui.weak(ui.phrase("menu-no-saves"));
            }
            for (place, path) in saves.iter().take(MAX_LISTED).enumerate() {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                if ui.add(entry(ui, &name, if place == 0 { "load" } else { "" }, &self.settings.keys)).clicked() {
                    self.load(path);
                }
            }
        });
        let can_restart = self.session.is_alone() && self.session.running.is_ready();
        if ui.add_enabled(can_restart, Button::new(ui.phrase("menu-restart"))).clicked() {
            self.restart();
        }
        ui.menu_button(ui.phrase("menu-sound"), |ui| {
            if let Err(errors) = self.settings.volume_sliders(ui) {
                self.notices.warn(errors);
            }
        });
        ui.separator();
        let zones = self.settings.keys.label(ui, "menu-zones", "zones");
        let paths = self.settings.keys.label(ui, "menu-paths", "paths");
        ui.checkbox(&mut self.field.shows_zones, zones);
        ui.checkbox(&mut self.field.shows_paths, paths);
        let mut shows = !self.field.bot_overlay.is_hidden;
        ui.checkbox(&mut shows, self.settings.keys.label(ui, "menu-senses", "senses"));
        self.field.bot_overlay.is_hidden = !shows;
        self.dev_tool_switches(ui);
        ui.separator();
        if ui.button(ui.phrase(self.back_label.unwrap_or("menu-quit"))).clicked() {
            self.is_leaving = true;
        }
    }

    pub(crate) fn menu_keys(&mut self, ui: &Ui) {
        if self.settings.keys.pressed(ui, "save") {
            self.save();
        }
        if self.settings.keys.pressed(ui, "load") {
            match newest_files(&self.settings.folders.saves, "save").first() {
                Some(newest) => self.load(newest),
                None => self.notices.warn(self.words.phrase("menu-no-saves")),
            }
        }
    }

    /// Never over an older save.
    fn save(&mut self) {
        if !self.session.running.is_ready() {
            return self.notices.warn(self.words.phrase("held-by-debugger"));
        }
        let game = self.session.running.game();
        let stem = format!("{} at {}s", game.scenario().name, game.now().to_string().replace(':', "m"));
        let path = unused_path(&self.settings.folders.saves, &stem, "save");
        match write_file(&path, &game.save()) {
            Ok(()) => self.notices.say(&self.words.phrase_with("saved", &[("path", &path.display())]), None),
            Err(error) => self.notices.warn(&error),
        }
    }

    /// If it cannot be loaded, the present game goes on.
    fn load(&mut self, path: &Path) {
        if !self.session.running.is_ready() {
            return self.notices.warn(self.words.phrase("held-by-debugger"));
        }
        if self.session.network().is_some() {
            return self.notices.warn(self.words.phrase("load-together"));
        }
        let tools = self.session.running.tools.clone();
        let record = Destination::Folder(self.settings.folders.replays.clone());
        if self.switch_to(Game::open(path, Some(&self.library)).and_then(|game| Session::alone(game, tools, &record))) {
            self.notices.say(&self.words.phrase_with("loaded", &[("path", &path.display())]), None);
        }
    }

    /// Returns whether there is a new game. If not, the present one goes on.
    pub(crate) fn switch_to(&mut self, session: Result<Session, Diagnostics>) -> bool {
        match session {
            Ok(session) => {
                let fresh = Self::new(session, self.library.clone(), self.settings.clone());
                let old = std::mem::replace(self, fresh);
                self.back_label = old.back_label;
                self.dev_tools = old.dev_tools;
                self.mods = old.mods;
                self.sounds = old.sounds;
                self.sounds.forget();
                true
            }
            Err(errors) => {
                for error in errors.iter().take(3) {
                    self.notices.warn(error);
                }
                false
            }
        }
    }
}
