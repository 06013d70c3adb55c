//! A line to talk on.

use egui::{Key, Response, TextEdit, Ui};
use tabor_engine::lockstep::ToHost;
use tabor_session::Link;
use tabor_ui::theme;

use crate::words::Translate;

#[derive(Default)]
pub struct Chat {
    typed: String,
    /// In a game it shows only while something is being typed.
    pub is_open: bool,
}

impl Chat {
    /// Enter sends it. Gives the field, and whether Enter has been pressed in it.
    pub fn line(&mut self, ui: &mut Ui, link: &Link) -> (Response, bool) {
        let field =
            TextEdit::singleline(&mut self.typed).hint_text(ui.phrase("chat-hint")).desired_width(f32::INFINITY);
        let field = ui.add(field.char_limit(tabor_engine::lockstep::MAX_CHAT));
        let is_entered = field.lost_focus() && theme::pressed(ui, Key::Enter);
        if is_entered && !self.typed.trim().is_empty() {
            link.node().guest.send(&ToHost::Chat(std::mem::take(&mut self.typed)));
        }
        (field, is_entered)
    }
}
