//! How the panels change the selected sprite's recipe.

use std::path::PathBuf;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_packer::editing::{Key, RecipeEditor, RecipeText, Sprite};

/// It lasts for one frame of the window.
pub struct Edits<'a> {
    pub editor: &'a mut RecipeEditor,
    pub sprite: &'a Sprite,
    pub all: &'a [Sprite],
    /// The defaults of all sprites, while those are edited and not the sprite's own recipe.
    pub defaults: Option<PathBuf>,
    pub has_changed: bool,
    /// Why a change was not made.
    pub refusal: Option<Diagnostics>,
}

impl Edits<'_> {
    /// Returns whether the change was made.
    pub fn try_change(&mut self, change: impl FnOnce(&mut RecipeText) -> Result<(), Diagnostic>) -> bool {
        let result = match &self.defaults {
            Some(path) => self.editor.edit(path, |text| {
                text.set(&[Key::Field("defaults")], "true");
                change(text)
            }),
            None => self.editor.edit_sprite(self.sprite, self.all, change),
        };
        self.has_changed |= result.is_ok();
        self.refusal = result.err().map(Diagnostics::from);
        self.refusal.is_none()
    }

    pub fn change(&mut self, change: impl FnOnce(&mut RecipeText)) {
        self.try_change(|text| {
            change(text);
            Ok(())
        });
    }

    /// Sets a field of the sprite to a value in RON, or removes it.
    pub fn set(&mut self, field: &str, value: Option<String>) {
        self.change(|text| text.set_or_remove(&[Key::Field(field)], value));
    }

    /// Sets a list or a map. An empty one is left out, unless it has to hide what the sprite would inherit.
    pub fn set_many(&mut self, field: &str, value: String) {
        let path = [Key::Field(field)];
        let is_empty = value.len() <= 2;
        self.change(|text| {
            let is_own = text.get(&path).is_some();
            text.set_or_remove(&path, Some(value).filter(|_| !(is_empty && is_own)));
        });
    }
}
