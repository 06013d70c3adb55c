//! The ways in which a user names a file: a dialog, or a drop on the window.

use std::path::{Path, PathBuf};

use egui::{Align2, Context};
use egui_file_dialog::{DialogState, FileDialog};
use tabor_formats::files::folder_of;

/// A file dialog, drawn in the window so that it needs nothing from the desktop. `P` is what it is for.
pub struct FileChooser<P>(Option<(FileDialog, P)>);

impl<P> Default for FileChooser<P> {
    fn default() -> Self {
        Self(None)
    }
}

fn dialog(title: &str, near: Option<&Path>) -> FileDialog {
    let near = near.and_then(|near| std::path::absolute(folder_of(near)).ok());
    let dialog = FileDialog::new().title(title).anchor(Align2::CENTER_CENTER, [0.0; 2]).default_size([720.0, 420.0]);
    dialog.initial_directory(near.or(std::env::current_dir().ok()).unwrap_or_default())
}

impl<P> FileChooser<P> {
    pub fn open_file(&mut self, purpose: P, title: &str, near: Option<&Path>) {
        self.0.insert((dialog(title, near), purpose)).0.pick_file();
    }

    pub fn open_folder(&mut self, purpose: P, title: &str, near: Option<&Path>) {
        self.0.insert((dialog(title, near), purpose)).0.pick_directory();
    }

    /// The dialog asks before it offers a file that exists.
    pub fn save_file(&mut self, purpose: P, title: &str, suggestion: &Path) {
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
        self.0.insert((dialog(title, Some(suggestion)).default_file_name(&name), purpose)).0.save_file();
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Draws the dialog if one is open, and gives the choice once it is made.
    pub fn show(&mut self, context: &Context) -> Option<(P, PathBuf)> {
        let (dialog, _) = self.0.as_mut()?;
        if *dialog.update(context).state() == DialogState::Open {
            return None;
        }
        let (mut dialog, purpose) = self.0.take()?;
        Some((purpose, dialog.take_picked()?))
    }
}

/// The files and folders that were just dropped on the window.
pub fn dropped(context: &Context) -> Vec<PathBuf> {
    context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect())
}
