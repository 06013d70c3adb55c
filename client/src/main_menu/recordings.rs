//! The lists of saved games and of replays.

use std::path::{Path, PathBuf};

use egui::{Button, Ui, vec2};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::files::has_ending;
use tabor_modkit::LoadedMods;
use tabor_session::{LaunchMode, NewGame, Profiler, Session, open_replay, recorded_mods};

use super::{MainMenu, Wanted};
use crate::menu::newest_files;
use crate::words::Translate;

const MAX_LISTED: usize = 100;

impl MainMenu {
    /// With the mods that it was played with, as far as they can be found.
    pub(super) fn open_recording(&mut self, path: &Path) -> Result<(), Diagnostics> {
        let loaded = LoadedMods::load_recorded(self.kit.clone(), &self.mods, &recorded_mods(path)?, &self.sets)?;
        self.child = Some(if has_ending(path, "replay") {
            let profiler = Profiler::default();
            let session = Session::replaying(open_replay(path)?, profiler.tools(None))?;
            Box::new(self.opener(&loaded, &[], profiler)?(session))
        } else {
            let game = NewGame::open(path, &loaded.library)?;
            self.launch(&loaded, &[], LaunchMode::Alone { game, observes: false }, None)?
        });
        Ok(())
    }

    pub(super) fn recordings(
        &mut self,
        ui: &mut Ui,
        title: &str,
        folder: PathBuf,
        ending: &str,
    ) -> Result<(), Diagnostics> {
        if ui.button(ui.phrase("main-from-a-file")).clicked() {
            self.chooser.open_file(Wanted::Recording, &ui.phrase(title), None);
        }
        ui.add_space(8.0);
        let paths = newest_files(&folder, ending);
        if paths.is_empty() {
            ui.weak(ui.phrase("menu-no-saves"));
        }
        for path in paths.iter().take(MAX_LISTED) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            if ui.add(Button::new(name).right_text(tabor_ui::icon::PLAY).min_size(vec2(420.0, 28.0))).clicked() {
                self.open_recording(path)?;
            }
        }
        Ok(())
    }
}
