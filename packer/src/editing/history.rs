//! The recipes that are being edited, with undo and redo. Each finished edit is saved at once.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;

use super::recipe_file::RecipeFile;
use super::{Sprite, Trouble};
use crate::Problems;
use crate::recipe::Key::{Field, Name};
use crate::recipe::{Recipe, RecipeFields, RecipeText, Scope, UnsavedRecipes, starts_with_word};

/// The texts that recipes had before something was done to them.
#[derive(Default)]
struct Change {
    before: BTreeMap<PathBuf, Option<String>>,
    is_from_outside: bool,
}

#[derive(Default)]
pub struct RecipeEditor {
    files: BTreeMap<PathBuf, RecipeFile>,
    /// What has been done since the last [`Self::finish`], such as a drag so far.
    unfinished: Change,
    undone: Vec<Change>,
    done: Vec<Change>,
}

impl RecipeEditor {
    fn file(&mut self, path: &Path) -> Result<&mut RecipeFile, Diagnostic> {
        Ok(match self.files.entry(path.into()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(RecipeFile::open(path)?),
        })
    }

    /// Nothing if there is no such recipe yet.
    pub fn text(&mut self, path: &Path) -> Result<Option<RecipeText>, Diagnostic> {
        Ok(self.file(path)?.text.clone().map(RecipeText))
    }

    /// What a text says by itself, with nothing inherited.
    pub fn fields(path: &Path, text: &RecipeText) -> Result<RecipeFields, Problems> {
        Ok(Recipe::parse(text.0.as_bytes(), Scope { path: path.into(), ..Scope::default() })?.fields)
    }

    /// Changes a recipe in memory, and makes it if need be. A change that leaves it faulty is refused.
    pub fn edit(
        &mut self,
        path: &Path,
        change: impl FnOnce(&mut RecipeText) -> Result<(), Diagnostic>,
    ) -> Result<(), Problems> {
        if self.unfinished.before.is_empty() {
            self.take_outside_changes();
        }
        let mut text = self.text(path)?.unwrap_or_default();
        change(&mut text)?;
        Self::fields(path, &text)?;
        let old = self.file(path)?.text.replace(text.0);
        self.unfinished.before.entry(path.into()).or_insert(old);
        Ok(())
    }

    /// Changes a sprite's own recipe, and no other sprite among `all`.
    pub fn edit_sprite(
        &mut self,
        sprite: &Sprite,
        all: &[Sprite],
        change: impl FnOnce(&mut RecipeText) -> Result<(), Diagnostic>,
    ) -> Result<(), Problems> {
        if self.unfinished.before.is_empty() {
            self.take_outside_changes();
        }
        if self.text(sprite.recipe())?.is_some() {
            return self.edit(sprite.recipe(), change);
        }
        let mut affected = all.iter().filter(|other| sprite.would_cover(other)).chain([sprite]);
        let result =
            affected.try_for_each(|it| self.start_recipe(it)).and_then(|()| self.edit(sprite.recipe(), change));
        if result.is_err() {
            let unfinished = std::mem::take(&mut self.unfinished);
            self.restore(unfinished);
        }
        result
    }

    /// Gives a sprite a recipe that leaves it as it is. It takes over what a shared recipe says of it.
    fn start_recipe(&mut self, sprite: &Sprite) -> Result<(), Problems> {
        if self.text(sprite.recipe())?.is_some() {
            return Ok(());
        }
        let mut own = RecipeText::default();
        if let Some(shared) = &sprite.shared {
            let folder = sprite.own.prefix.strip_prefix(&shared.prefix).unwrap_or_default();
            let is_of_sprite = |name: &str| {
                let local = name.strip_prefix(folder);
                local.is_some_and(|local| {
                    sprite.own.name.as_ref().is_none_or(|own| starts_with_word(local.as_ref(), own))
                })
            };
            self.edit(&shared.path, |text| {
                for field in text.fields() {
                    if !["animations", "frames"].contains(&&field[..]) {
                        own.set(&[Field(&field)], text.get(&[Field(&field)]).unwrap_or_default());
                        continue;
                    }
                    for name in text.names(&[Field(&field)]) {
                        let entry = [Field(&field), Name(&name)];
                        let from = text.get(&[entry[0], entry[1], Field("from")]).map(|from| from.trim_matches('"'));
                        if is_of_sprite(from.unwrap_or(&name)) {
                            let value = text.get(&entry).unwrap_or_default().replace(&format!("\"{folder}"), "\"");
                            own.set(&[entry[0], Name(name.strip_prefix(folder).unwrap_or(&name))], &value);
                            text.remove(&entry);
                        }
                    }
                }
                Ok(())
            })?;
        }
        self.edit(sprite.recipe(), |text| {
            *text = own;
            Ok(())
        })
    }

    /// Ends a step that undo takes back as a whole, and saves it.
    pub fn finish(&mut self) {
        let mut change = std::mem::take(&mut self.unfinished);
        change.before.retain(|path, before| self.files[path].text != *before);
        if !change.before.is_empty() {
            self.done.push(change);
            self.undone.clear();
            self.save();
        }
    }

    /// Writes what is not saved yet. What cannot be written is among the [`Self::troubles`].
    pub fn save(&mut self) {
        for file in self.files.values_mut() {
            file.save();
        }
    }

    /// Puts the texts back, and returns the change that takes that back.
    fn restore(&mut self, mut change: Change) -> Change {
        for (path, text) in &mut change.before {
            if let Some(file) = self.files.get_mut(path) {
                std::mem::swap(&mut file.text, text);
            }
        }
        Change { is_from_outside: false, ..change }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Returns the copy that was kept, if this takes back what another program saved.
    pub fn undo(&mut self) -> Result<Option<PathBuf>, Diagnostic> {
        self.finish();
        self.take_outside_changes();
        let mut copy = None;
        for path in self.done.last().filter(|change| change.is_from_outside).iter().flat_map(|it| it.before.keys()) {
            copy = self.files[path].back_up()?;
        }
        if let Some(change) = self.done.pop() {
            let redo = self.restore(change);
            self.undone.push(redo);
            self.save();
        }
        Ok(copy)
    }

    pub fn redo(&mut self) {
        self.finish();
        self.take_outside_changes();
        if let Some(change) = self.undone.pop() {
            let undo = self.restore(change);
            self.done.push(undo);
            self.save();
        }
    }

    /// Reads the files that other programs have saved. Where that replaces edits, undo brings them back.
    pub fn take_outside_changes(&mut self) {
        let is_stale = |file: &RecipeFile| file.is_saved() && file.was_changed_outside();
        let stale: Vec<PathBuf> =
            self.files.iter().filter(|(_, file)| is_stale(file)).map(|(path, _)| path.clone()).collect();
        for path in stale {
            // A file that cannot be read now is in conflict with the next edit.
            _ = self.take_theirs(&path);
        }
    }

    /// Takes the file as it is, in place of any edits that are not saved. Their copy stays.
    pub fn take_theirs(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let old = self.files.insert(path.into(), RecipeFile::open(path)?);
        let was_edited = self.done.iter().chain(&self.undone).any(|change| change.before.contains_key(path));
        if let Some(old) = old.filter(|_| was_edited) {
            self.done.push(Change { before: [(path.into(), old.text)].into(), is_from_outside: true });
            self.undone.clear();
        }
        Ok(())
    }

    /// Writes the edits over the file. Returns the copy that was kept of what another program had saved.
    pub fn keep_mine(&mut self, path: &Path) -> Result<Option<PathBuf>, Diagnostic> {
        self.file(path)?.overwrite()
    }

    pub fn troubles(&self) -> impl Iterator<Item = (&Path, &Trouble)> {
        self.files.iter().filter_map(|(path, file)| Some((path.as_path(), file.trouble.as_ref()?)))
    }

    /// The texts that differ from their files.
    pub fn unsaved(&self) -> UnsavedRecipes {
        let unsaved = self.files.iter().filter(|(_, file)| !file.is_saved());
        unsaved.map(|(path, file)| (path.clone(), file.text.clone())).collect()
    }
}
