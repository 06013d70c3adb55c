//! Playing the map as it is now, saved or not, in the editor's own window.

use egui::{Button, Key, RichText, Ui};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::library::Library;
use tabor_formats::map::Map;
use tabor_ui::{EmbeddedWindow, icon, theme};

use super::Editor;

/// Starts a game on a map, with the sprites of the map's own objects.
pub type Starter = Box<dyn Fn(Map, Library) -> Result<Box<dyn EmbeddedWindow>, Diagnostics>>;

impl Editor {
    /// Gives it a Play button.
    pub fn with_game(self, starter: Starter) -> Self {
        Self { starter: Some(starter), ..self }
    }

    pub(super) fn play_button(&mut self, ui: &mut Ui) {
        let Some(starter) = &self.starter else { return };
        let button = ui.add(Button::new(RichText::new(format!("{} Play", icon::PLAY)).color(theme::GOOD)));
        if theme::named(button, "Play a skirmish on this map (F5)").clicked() || theme::pressed(ui, Key::F5) {
            self.tool_state.cancel(&mut self.document);
            match starter(self.document.map().clone(), self.library.clone()) {
                Ok(play) => self.play = Some(play),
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
