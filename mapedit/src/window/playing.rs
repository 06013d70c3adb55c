//! Playing the map and its scenario as they are now, saved or not, in the editor's own window.

use egui::{Button, Key, RichText, Ui};
use tabor_engine::Setup;
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::library::Library;
use tabor_ui::{EmbeddedWindow, icon, theme};

use super::Editor;

/// Starts a game, with the sprites of the map's own objects.
pub type Starter = Box<dyn Fn(Setup, Library) -> Result<Box<dyn EmbeddedWindow>, Diagnostics>>;

impl Editor {
    /// Gives it a Play button.
    pub fn with_game(self, starter: Starter) -> Self {
        Self { starter: Some(starter), ..self }
    }

    /// With the mods as they are on disk now.
    pub(super) fn setup(&mut self) -> Result<Setup, Diagnostics> {
        self.tool_state.cancel(&mut self.document);
        self.take_changed_scenario();
        self.load_project()?;
        let project = self.project.as_ref().ok_or("the editor has no mods")?;
        let (files, scenario) = match &self.scenario_file {
            Some(file) => (project.with_scenario(&file.name, self.document.scenario())?.into(), file.name.clone()),
            None => (project.files.clone(), project.usual_scenario()?),
        };
        Ok(Setup { files, scenario, seed: 1, map: Some(self.document.map().clone()), ..Setup::default() })
    }

    pub(super) fn play_button(&mut self, ui: &mut Ui) {
        if self.starter.is_none() {
            return;
        }
        let button = ui.add(Button::new(RichText::new(format!("{} Play", icon::PLAY)).color(theme::GOOD)));
        let name =
            if self.scenario_file.is_some() { "Play this mission (F5)" } else { "Play a skirmish on this map (F5)" };
        if theme::named(button, name).clicked() || theme::pressed(ui, Key::F5) {
            let setup = self.setup();
            let start = |setup| self.starter.as_ref().map(|starter| starter(setup, self.library.clone())).transpose();
            match setup.and_then(start) {
                Ok(play) => self.play = play,
                Err(errors) => self.fail("The map cannot be played", errors),
            }
        }
    }

    /// Returns whether there is one.
    pub(super) fn show_game(&mut self, ui: &mut Ui) -> bool {
        self.play.take_if(|play| play.is_finished()).inspect(|_| ui.ctx().request_repaint());
        self.play.as_mut().map(|play| play.show(ui)).is_some()
    }
}
