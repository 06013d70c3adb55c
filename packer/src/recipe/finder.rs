//! Finds and reads the recipes in and above folders. Each folder is listed once.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::{folder_of, real_path};
use tabor_formats::text::{Text, read_text};

use super::outline::{Key, value_at};
use super::scope::starts_with_word;
use super::{Recipe, Scope, is_recipe};
use crate::{Options, Problems};

/// Texts that stand in for recipes' files, which need not exist. Nothing stands for a file that is to be removed.
pub type UnsavedRecipes = BTreeMap<PathBuf, Option<String>>;

pub struct RecipeFinder {
    unsaved: UnsavedRecipes,
    defaults_within: Option<PathBuf>,
    folders: Mutex<FxHashMap<PathBuf, Arc<[Scope]>>>,
}

/// Whether the file is a recipe with `defaults: true`.
pub fn is_defaults_recipe(path: &Path) -> bool {
    is_recipe(path) && RecipeFinder::new(&Options::default()).gives_defaults(path)
}

/// A path from the root, with no `..` in it.
fn from_root(path: &Path) -> PathBuf {
    let goes_up = path.components().any(|part| part == Component::ParentDir);
    let full = if goes_up { real_path(path) } else { std::path::absolute(Path::new(".").join(path)) };
    full.unwrap_or_default()
}

impl RecipeFinder {
    pub fn new(options: &Options) -> Self {
        Self::with_unsaved(options, UnsavedRecipes::new())
    }

    pub fn with_unsaved(options: &Options, unsaved: UnsavedRecipes) -> Self {
        let unsaved = unsaved.into_iter().map(|(path, text)| (from_root(&path), text)).collect();
        Self { unsaved, defaults_within: options.defaults_within.as_deref().map(from_root), folders: Mutex::default() }
    }

    /// As paths from the root. Sources must be given in that way for new recipes inside them to be found.
    pub fn folders_with_unsaved(&self) -> impl Iterator<Item = PathBuf> {
        self.unsaved.keys().map(|path| folder_of(path).to_owned())
    }

    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        match self.unsaved.get(&from_root(path)) {
            Some(text) => Ok(text.clone().unwrap_or_default().into_bytes()),
            None => read_text(path),
        }
    }

    /// This goes by the one field, so that a fault elsewhere in the recipe is reported when it is used.
    fn gives_defaults(&self, path: &Path) -> bool {
        let bytes = self.bytes(path).unwrap_or_default();
        Text::decode(path, &bytes).is_ok_and(|text| value_at(&text.text, &[Key::Field("defaults")]) == Some("true"))
    }

    /// The recipes that lie in `folder`, in order of name.
    pub fn in_folder(&self, folder: &Path) -> Arc<[Scope]> {
        let folders = || self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = folders().get(folder) {
            return Arc::clone(known);
        }
        let real = from_root(folder);
        let entries: Vec<PathBuf> =
            real.read_dir().into_iter().flatten().flatten().map(|entry| folder.join(entry.file_name())).collect();
        let mut paths: Vec<PathBuf> =
            entries.iter().filter(|path| is_recipe(path) && path.is_file()).cloned().collect();
        for (path, text) in self.unsaved.iter().filter(|(path, _)| path.parent() == Some(&real)) {
            let path = folder.join(path.file_name().unwrap_or_default());
            paths.retain(|other| *other != path);
            if text.is_some() {
                paths.push(path);
            }
        }
        paths.sort();
        let recipes = paths.into_iter().map(|path| (path.clone(), self.gives_defaults(&path))).collect();
        let scopes: Arc<[Scope]> = Scope::of_all(recipes, &entries).into();
        folders().insert(folder.to_owned(), Arc::clone(&scopes));
        scopes
    }

    /// The recipes that give defaults to what lies in `folder`, the nearest first.
    fn defaults_for(&self, folder: &Path) -> Vec<Scope> {
        let current = from_root(Path::new("."));
        let real = from_root(folder);
        let folders = real.ancestors().filter(|it| self.defaults_within.as_ref().is_none_or(|top| it.starts_with(top)));
        // Messages and depfiles name a recipe as the user would.
        let shown = folders.map(|it| it.strip_prefix(&current).ok().filter(|_| folder.is_relative()).unwrap_or(it));
        shown.filter_map(|folder| self.in_folder(folder).iter().find(|scope| scope.is_defaults).cloned()).collect()
    }

    /// The recipes outside a source that cover it. One beside a file counts as it would if their folder were packed.
    /// One beside a folder counts if it has the folder's name. Defaults count from any folder above.
    pub fn around(&self, source: &Path, is_folder: bool) -> Vec<Scope> {
        let mut scopes = Vec::new();
        if let Some((folder, own_name)) = source.parent().zip(source.file_name()) {
            for scope in self.in_folder(folder).iter().filter(|scope| !scope.is_defaults) {
                let name = scope.name.as_deref();
                if is_folder && name.is_some() && name == own_name.to_str() {
                    scopes.push(Scope { is_in_names: false, ..scope.clone() });
                } else if !is_folder && name.is_none_or(|name| starts_with_word(own_name, name)) {
                    let is_its_own = name.is_some_and(|name| source.file_stem() == Some(name.as_ref()));
                    scopes.push(Scope { is_partial: !is_its_own, ..scope.clone() });
                }
            }
        }
        let above =
            if source.file_name().is_some() { source.parent().map(PathBuf::from) } else { Some(source.join("..")) };
        let nearest = above.and_then(|above| self.defaults_for(&above).into_iter().next());
        scopes.extend(nearest.map(|scope| Scope { is_above: true, ..scope }));
        scopes
    }

    /// An existing atlas takes only the recipe that has its name.
    pub fn of_atlas(&self, description: &Path, is_alone: bool) -> Option<Scope> {
        let scopes = self.in_folder(description.parent()?);
        let stem = description.file_stem()?.to_str()?;
        let own = scopes.iter().find(|scope| scope.name.as_deref() == Some(stem))?;
        Some(Scope { is_in_names: !is_alone, ..own.clone() })
    }

    /// Reads a recipe, with the defaults that it gets.
    pub fn read(&self, scope: Scope) -> Result<Recipe, Problems> {
        let parse = |scope: Scope| Recipe::parse(&self.bytes(&scope.path)?, scope);
        let defaults = self.defaults_for(scope.path.parent().unwrap_or(Path::new("")));
        // The art beneath defaults is many sprites, so it has nothing but what it inherits.
        let mut recipe = if scope.is_defaults { Recipe::empty(scope) } else { parse(scope)? };
        for scope in defaults {
            recipe.inherit(parse(scope)?);
        }
        Ok(recipe)
    }
}
