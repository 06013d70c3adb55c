//! The bars at the top and the bottom of the window.

use std::path::PathBuf;

use egui::{Align, Key, KeyboardShortcut, Layout, Modifiers, RichText, Ui};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::units::{ByteSize, Count};
use tabor_ui::{icon, theme};

use super::Inspector;
use super::project::Content;
use super::tabs::Tab;

/// A text field has its own undo.
fn pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    !theme::are_keys_taken(ui) && ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
}

impl Inspector {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        let near = self.project.sources.first().map(PathBuf::as_path);
        if ui.button(format!("{} Open folder…", icon::FOLDER_OPEN)).clicked() {
            self.chooser.open_folder((), "Open a folder of art", near);
        }
        if ui.button(format!("{} Open file…", icon::FILE)).clicked() || pressed(ui, Modifiers::COMMAND, Key::O) {
            self.chooser.open_file((), "Open an image, an atlas or a pack", near);
        }
        if !matches!(self.project.content.as_deref(), Some(Content::Art(..) | Content::Pack(_))) {
            return;
        }
        ui.separator();
        let sprite = self.workbench.as_ref().map(|workbench| &workbench.sprite);
        let is_editable = sprite.is_some_and(|sprite| sprite.is_editable());
        let tabs = [
            (Tab::Sheet, "Sheet", sprite.is_some_and(|sprite| sprite.is_images())),
            (Tab::Frames, "Frames", true),
            (Tab::Animation, "Animation", true),
            (Tab::Bytes, "Bytes", true),
            (Tab::Text, "Text", is_editable),
            (Tab::Export, "Export", true),
        ];
        for (tab, name, is_there) in tabs {
            if is_there {
                let label = ui.selectable_value(&mut self.tabs.tab, tab, name);
                ui.ctx().accesskit_node_builder(label.id, |node| node.set_label(format!("{name} tab")));
                if label.clicked() {
                    self.tabs.sheet.pick = None;
                }
            } else if self.tabs.tab == tab {
                self.tabs.tab = Tab::Animation;
            }
        }
        if pressed(ui, Modifiers::COMMAND, Key::S) || pressed(ui, Modifiers::COMMAND, Key::E) {
            self.tabs.tab = Tab::Export;
        }
        if is_editable {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.history(ui));
        }
    }

    fn history(&mut self, ui: &mut Ui) {
        let mut button = |symbol: &str, name: &str, is_possible: bool| {
            ui.add_enabled_ui(is_possible, |ui| theme::icon_button(ui, symbol, name, false)).inner.clicked()
        };
        let redoes = button(icon::ARROW_U_UP_RIGHT, "Redo (Ctrl+Y)", self.editor.can_redo());
        let undoes = button(icon::ARROW_U_UP_LEFT, "Undo (Ctrl+Z)", self.editor.can_undo());
        if redoes
            || pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            || pressed(ui, Modifiers::COMMAND, Key::Y)
        {
            self.editor.redo();
            self.status_message = None;
            self.reload();
        } else if undoes || pressed(ui, Modifiers::COMMAND, Key::Z) {
            let told = |copy: PathBuf| format!("What another program had saved is kept in {}", copy.display());
            self.status_message = self.editor.undo().map(|copy| copy.map(told)).map_err(Diagnostics::from).transpose();
            self.reload();
        }
        let recipe = self.workbench.as_ref().map(|workbench| workbench.sprite.recipe());
        if let Some(recipe) = recipe.filter(|_| self.editor.troubles().next().is_none()) {
            let name = recipe.file_name().unwrap_or_default().display();
            let label = egui::Label::new(RichText::new(format!("Changes are saved to {name}")).weak());
            ui.add(label.truncate()).on_hover_text(recipe.display().to_string());
        }
    }

    pub(super) fn status(&self, ui: &mut Ui) {
        let version = self.workbench.as_ref().and_then(|workbench| workbench.version.as_ref());
        let shown = match self.project.content.as_deref() {
            Some(Content::Pack(open)) => Some(open.shown()),
            _ => version.map(|version| version.shown()),
        };
        if let Some(shown) = shown {
            let notes = version.map(|version| &version.draft().notes);
            let from =
                notes.map_or(String::new(), |notes| format!(", from {} of images", ByteSize(notes.source_bytes)));
            let size = shown
                .packed
                .map(|open| format!(", {} as {}{from}", ByteSize(open.report.packed_bytes), open.report.profile));
            ui.label(format!("{}{}", Count(shown.pack.len(), "frame"), size.unwrap_or_default()));
            if let Some(error) = notes.and_then(|notes| notes.colour_error) {
                ui.weak(error.to_string());
            }
        }
        if let Some(progress) = self.export.progress().or_else(|| self.workbench.as_ref()?.progress()) {
            ui.spinner();
            ui.weak(progress);
        }
        if let Some(status_message) = &self.status_message {
            let (colour, text) = match status_message {
                Ok(text) => (theme::GOOD, text.clone()),
                // The excerpt of a recipe's text means nothing to one who has not typed it.
                Err(errors) => (theme::ERROR, errors.to_string().lines().next().unwrap_or_default().to_owned()),
            };
            ui.add(egui::Label::new(RichText::new(text).color(colour)).truncate());
        }
    }
}
