//! The panel of errors and warnings, and of recipes that could not be saved.

use std::path::PathBuf;

use egui::{Label, Panel, RichText, ScrollArea, Ui};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_packer::editing::{RecipeEditor, Trouble};
use tabor_ui::theme;

const MAX_SHOWN: usize = 100;

/// `acceptable` are the sprite's own warnings. Returns one that the artist says is meant.
pub fn show(
    ui: &mut Ui,
    others: &Diagnostics,
    acceptable: &Diagnostics,
    shows_old_version: bool,
) -> Option<Diagnostic> {
    if others.is_empty() && acceptable.is_empty() {
        return None;
    }
    let mut accepted = None;
    Panel::bottom("problems").show(ui, |ui| {
        if shows_old_version {
            ui.label("The last good version is on show. It reloads when this is mended:");
        }
        ScrollArea::vertical().max_height(130.0).auto_shrink([false, true]).show(ui, |ui| {
            let all = others.iter().map(|it| (it, false)).chain(acceptable.iter().map(|it| (it, true)));
            for (diagnostic, can_accept) in all.take(MAX_SHOWN) {
                let colour = if diagnostic.is_error() { theme::ERROR } else { theme::WARNING };
                ui.horizontal(|ui| {
                    if can_accept && ui.button("Accept").on_hover_text("It is meant: do not warn of it again").clicked()
                    {
                        accepted = Some(diagnostic.clone());
                    }
                    ui.add(Label::new(RichText::new(diagnostic.to_string()).color(colour).monospace()).wrap());
                });
            }
        });
    });
    accepted
}

/// Asks what to do with edits that are not in their file. Returns what that came to, once the artist has chosen.
pub fn troubles(ui: &mut Ui, editor: &mut RecipeEditor) -> Option<Result<String, Diagnostic>> {
    let (path, Trouble { cause, is_conflict, copy }) =
        editor.troubles().next().map(|(path, it)| (PathBuf::from(path), it.clone()))?;
    let kept = match &copy {
        Some(copy) => format!("Your version is kept in {}.", copy.display()),
        None => "Your version is only in this window; copy it from the Text tab.".into(),
    };
    let panel = Panel::top("trouble").show(ui, |ui| {
        ui.add_space(4.0);
        ui.add(Label::new(RichText::new(format!("Not saved. {cause}. {kept}")).color(theme::ERROR)).wrap());
        let buttons = ui.horizontal(|ui| {
            if ui.button(if is_conflict { "Keep mine" } else { "Try again" }).clicked() {
                let told = |theirs: Option<PathBuf>| {
                    theirs.map_or("Saved".into(), |theirs| {
                        format!("Saved. The other version is kept in {}", theirs.display())
                    })
                };
                return Some(editor.keep_mine(&path).map(told));
            }
            let is_given_up = ui.button(if is_conflict { "Take theirs" } else { "Go back to the file" }).clicked();
            is_given_up
                .then(|| editor.take_theirs(&path).map(|()| if copy.is_some() { kept.clone() } else { String::new() }))
        });
        ui.add_space(4.0);
        buttons.inner
    });
    panel.inner
}
