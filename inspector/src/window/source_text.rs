//! The recipe's text, for those who like to see it or type it.

use std::path::Path;

use egui::{Button, ScrollArea, TextEdit, Ui};
use tabor_packer::editing::RecipeText;

use super::edits::Edits;

#[derive(Default)]
pub struct TextTab {
    /// What has been typed and not applied yet.
    typed: Option<String>,
}

impl TextTab {
    pub fn show(&mut self, ui: &mut Ui, path: &Path, edits: &mut Edits) {
        let saved = edits.editor.text(path).ok().flatten();
        ui.horizontal(|ui| {
            if ui.add_enabled(self.typed.is_some(), Button::new("Apply")).clicked() {
                let typed = RecipeText(self.typed.clone().unwrap_or_default());
                let replace = |recipe: &mut RecipeText| {
                    *recipe = typed;
                    Ok(())
                };
                if edits.try_change(replace) {
                    self.typed = None;
                }
            }
            if ui.add_enabled(self.typed.is_some(), Button::new("Revert")).clicked() {
                self.typed = None;
            }
            let state = if saved.is_some() { "" } else { " (the first change makes it)" };
            ui.add(egui::Label::new(egui::RichText::new(format!("{}{state}", path.display())).weak()).truncate());
        });
        let mut text = self.typed.clone().unwrap_or_else(|| saved.unwrap_or_default().0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if ui.add_sized(ui.available_size(), TextEdit::multiline(&mut text).code_editor()).changed() {
                self.typed = Some(text);
            }
        });
    }
}
