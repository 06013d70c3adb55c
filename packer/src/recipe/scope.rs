//! Which art a recipe covers. `NAME.sprite.ron` covers the files and folders beside it whose names
//! start with the word NAME. If there are none, or NAME is the folder's own, it covers its folder.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use tabor_formats::files::{folder_of, real_path};
use unicode_normalization::UnicodeNormalization;

use crate::animate::SEPARATORS;
use crate::file_types::is_image;

pub const ENDING: &str = ".sprite.ron";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// The recipe's file, which need not exist yet.
    pub path: PathBuf,
    /// NAME, unless it covers its whole folder.
    pub name: Option<String>,
    /// What the names of the frames in its folder start with: nothing, or a path and `/`.
    pub prefix: String,
    /// NAME is a part of its frames' names, and not just the name of the source folder.
    pub is_in_names: bool,
    /// Only some of the art that it covers is being packed.
    pub is_partial: bool,
    /// It gives defaults to its whole folder.
    pub is_defaults: bool,
    /// It lies in a folder above the source, and covers all of the source.
    pub is_above: bool,
}

fn name_of(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str()?;
    let (stem, ending) = name.split_at_checked(name.len().checked_sub(ENDING.len())?)?;
    // Hidden files are litter, but for the bare ending.
    (ending.eq_ignore_ascii_case(ENDING) && !stem.starts_with('.')).then(|| stem.nfc().collect())
}

/// Whether the name is that of a recipe.
pub fn is_recipe(path: &Path) -> bool {
    name_of(path).is_some()
}

fn folded(name: &OsStr) -> String {
    name.to_string_lossy().nfc().collect::<String>().to_lowercase()
}

pub fn starts_with_word(entry: &OsStr, name: &str) -> bool {
    folded(entry).strip_prefix(&name.to_lowercase()).is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATORS))
}

pub fn folder_name(folder: &Path) -> Option<String> {
    Some(real_path(folder).ok()?.file_name()?.to_string_lossy().nfc().collect())
}

impl Scope {
    /// The scopes of `recipes`, each with whether it gives defaults. They lie in one folder, with these `entries`.
    pub fn of_all(recipes: Vec<(PathBuf, bool)>, entries: &[PathBuf]) -> Vec<Self> {
        let Some((first, _)) = recipes.first() else { return Vec::new() };
        let folder = folder_name(folder_of(first));
        let art = entries.iter().filter(|entry| is_image(entry) || !is_recipe(entry) && entry.is_dir());
        let art: BTreeSet<String> = art.filter_map(|entry| entry.file_name().map(folded)).collect();
        let covers_something = |name: &String| {
            let start = name.to_lowercase();
            let mut alike = art.range(start.clone()..).take_while(|entry| entry.starts_with(&start));
            alike.any(|entry| starts_with_word(entry.as_ref(), name))
        };
        let scope = |(path, is_defaults): (PathBuf, bool)| {
            let name = name_of(&path).filter(|name| !is_defaults && !name.is_empty() && folder.as_ref() != Some(name));
            let name = name.filter(covers_something);
            Self { path, is_in_names: name.is_some(), name, is_defaults, ..Self::default() }
        };
        recipes.into_iter().map(scope).collect()
    }

    /// The folder that the art which it covers lies in, or nothing if it covers everything.
    pub fn folder(&self) -> Option<&Path> {
        self.path.parent().filter(|_| !self.is_above)
    }

    /// If the recipe covers `art`, how closely: the nearest recipe counts, and in one folder defaults count last.
    pub fn closeness(&self, art: &Path) -> Option<(usize, usize)> {
        let Some(folder) = self.folder() else { return Some((0, 0)) };
        let first = art.strip_prefix(folder).ok()?.iter().next()?;
        let name = self.name.as_deref();
        let within_folder = usize::from(!self.is_defaults) + name.map_or(0, str::len);
        name.is_none_or(|name| starts_with_word(first, name)).then(|| (1 + folder.iter().count(), within_folder))
    }

    /// What the recipe calls an animation of the pack: its name with or without NAME.
    pub fn short_names<'a>(&self, full: &'a str) -> impl DoubleEndedIterator<Item = &'a str> {
        let local = full.strip_prefix(&self.prefix).or((self.prefix.strip_suffix('/') == Some(full)).then_some(""));
        let own = self
            .name
            .as_deref()
            .filter(|name| self.is_in_names && starts_with_word(local.unwrap_or("").as_ref(), name));
        let bare = local.zip(own).and_then(|(local, name)| local.get(name.len() + 1..));
        local.into_iter().chain(bare)
    }

    pub fn shortest_name<'a>(&self, full: &'a str) -> &'a str {
        self.short_names(full).next_back().unwrap_or_default()
    }

    /// NAME even if the recipe covers its whole folder; for a recipe with none, the folder's name.
    pub fn own_name(&self) -> String {
        let name = name_of(&self.path).filter(|name| !name.is_empty());
        name.or_else(|| folder_name(folder_of(&self.path))).unwrap_or_default()
    }

    /// An animation's name without the recipe's folder and the word `name`, if it starts with those.
    pub fn without<'a>(&self, name: &str, full: &'a str) -> Option<&'a str> {
        let local = full.strip_prefix(&self.prefix).filter(|local| starts_with_word(local.as_ref(), name))?;
        local.get(name.len() + 1..)
    }

    /// The pack's name for an animation that the recipe makes.
    pub fn full_name(&self, short: &str) -> String {
        let own = self.name.as_ref().filter(|_| self.is_in_names);
        format!("{}{}{short}", self.prefix, own.map_or(String::new(), |name| format!("{name}/")))
    }
}
