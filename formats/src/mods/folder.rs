//! A mod as a folder.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{MAX_MOD_FILES, Mod, names};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::lies_in;

fn is_left_out(entry: &DirEntry) -> bool {
    entry.depth() > 0 && names::is_litter(&entry.file_name().to_string_lossy())
}

impl Mod {
    /// As it is, with no art packed.
    pub fn open_folder(root: &Path) -> Result<Self, Diagnostics> {
        let read = |(name, (path, _)): (String, (PathBuf, _))| match crate::inputs::read(&path) {
            Ok(bytes) => Ok((name, std::borrow::Cow::<[u8]>::from(bytes).into())),
            Err(error) => Err(Diagnostic::unreadable(&path, error)),
        };
        Self::new(root, list_folder(root)?.into_iter().map(read).collect::<Result<Vec<_>, _>>()?)
    }
}

/// The files of the mod in `root` by their paths in it. A link may lead only to somewhere in the folder.
pub fn list_folder(root: &Path) -> Result<BTreeMap<String, (PathBuf, Metadata)>, Diagnostics> {
    root.metadata().map_err(|error| Diagnostic::unreadable(root, error))?;
    let mut files = Vec::new();
    let mut errors = Vec::new();
    let mut escapes = Vec::new();
    let stays_inside = |entry: &DirEntry| {
        let is_wanted = !is_left_out(entry);
        let leaves = entry.path_is_symlink() && !lies_in(entry.path(), root);
        if is_wanted && leaves {
            escapes.push(Diagnostic::at(entry.path(), "the link leads outside the mod").with_help("copy the file in"));
        }
        is_wanted && !leaves
    };
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(stays_inside) {
        match entry.map(|entry| (entry.path().metadata(), entry)) {
            Ok(_) if files.len() > MAX_MOD_FILES => break,
            Ok((Err(error), entry)) => errors.push(Diagnostic::unreadable(entry.path(), &error)),
            Ok((Ok(metadata), entry)) if metadata.is_file() => {
                let parts: Option<Vec<&str>> =
                    entry.path().iter().rev().take(entry.depth()).map(|it| it.to_str()).collect();
                match parts.map(|parts| parts.into_iter().rev().collect::<Vec<_>>().join("/")) {
                    Some(path) => files.push((path, (entry.into_path(), metadata))),
                    None => errors.push(Diagnostic::at(entry.path(), "its name is not Unicode").with_help("rename it")),
                }
            }
            Ok(_) => {}
            Err(error) => errors.push(Diagnostic::unreadable(error.path().unwrap_or(root), &error)),
        }
    }
    errors.append(&mut escapes);
    errors.sort_by_cached_key(Diagnostic::to_string);
    files.sort_by(|a, b| a.0.cmp(&b.0));
    match names::checked(root, files) {
        Ok(files) if errors.is_empty() => Ok(files),
        other => Err(errors.into_iter().chain(other.err().into_iter().flatten()).collect()),
    }
}
