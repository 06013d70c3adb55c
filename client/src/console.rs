//! The console: the scripts' output, and a line to type script into, with history and completion.

use std::collections::VecDeque;

use egui::text::{CCursor, CCursorRange};
use egui::{Color32, Key, Modifiers, RichText, ScrollArea, TextEdit, Ui};
use tabor_engine::script::{Output, RunningGame};
use tabor_session::Session;
use tabor_ui::theme;

use crate::words::Translate;

const MAX_LINES: usize = 300;
const MAX_LINE_CHARACTERS: usize = 2000;

#[derive(Default)]
pub struct Console {
    lines: VecDeque<(String, Color32)>,
    typed: String,
    history: Vec<String>,
    /// How far back in the history the line is from.
    back: usize,
    /// What the scripts say next is the answer to a typed line.
    pub is_asking: bool,
    pub has_been_shown: bool,
}

impl Console {
    fn write(&mut self, text: &str, colour: Color32) {
        self.lines.push_back((text.chars().take(MAX_LINE_CHARACTERS).collect(), colour));
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    pub fn add(&mut self, line: Output) {
        match line {
            Output::Log(text) => self.write(&text, Color32::LIGHT_GRAY),
            Output::Value(text) => self.write(&text, theme::GOOD),
            Output::Error(error) | Output::BotFailed(_, error) => self.write(&error.to_string(), theme::ERROR),
        }
    }

    /// As far as all the names that fit agree. If that is no further, it lists them.
    fn complete(&mut self, running: &mut RunningGame) {
        let before =
            self.typed.trim_end_matches(|character: char| character.is_alphanumeric() || "_$.".contains(character));
        let path = self.typed[before.len()..].to_owned();
        let names = running.complete(&path);
        let start = path.rsplit('.').next().unwrap_or_default();
        let Some(first) = names.first() else { return };
        let shared = first
            .char_indices()
            .map(|(at, _)| &first[..at])
            .chain([&first[..]])
            .rfind(|part| names.iter().all(|name| name.starts_with(part)));
        match shared.and_then(|shared| shared.get(start.len()..)).filter(|more| !more.is_empty()) {
            Some(more) => self.typed += more,
            None => self.write(&names.join("  "), Color32::GRAY),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let id = ui.id().with("typed");
        let is_ready = session.running.is_ready();
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let pressed = |key| has_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let [up, down, tab, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Tab, Key::Enter].map(pressed);
        if up || down {
            self.back = (self.back + usize::from(up)).saturating_sub(down.into()).min(self.history.len());
            self.typed = self.history.get(self.history.len() - self.back).cloned().unwrap_or_default();
        } else if tab && is_ready {
            self.complete(&mut session.running);
        } else if enter && is_ready && !self.typed.trim().is_empty() {
            let line = std::mem::take(&mut self.typed);
            self.write(&format!("> {line}"), Color32::WHITE);
            session.evaluate(&line);
            self.history.retain(|old| *old != line);
            self.history.push(line);
            self.back = 0;
            self.is_asking = true;
            ui.ctx().request_repaint();
        }
        ScrollArea::vertical().max_height(ui.available_height() - 34.0).auto_shrink(false).stick_to_bottom(true).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for (text, colour) in self.lines.iter() {
                    ui.add(egui::Label::new(RichText::new(text).monospace().color(*colour)).selectable(true));
                }
            },
        );
        if !session.is_alone() {
            ui.weak(ui.phrase("console-not-alone"));
            return;
        }
        let hint = if is_ready { ui.phrase("console-hint") } else { ui.phrase("console-held") };
        let mut field = TextEdit::singleline(&mut self.typed)
            .id(id)
            .code_editor()
            .hint_text(hint)
            .desired_width(f32::INFINITY)
            .show(ui);
        if up || down || tab {
            field.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.typed.chars().count()))));
            field.state.store(ui.ctx(), id);
        }
        if !std::mem::replace(&mut self.has_been_shown, true) {
            field.response.request_focus();
        }
    }
}
