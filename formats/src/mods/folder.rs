//! A mod as a folder.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{MAX_MOD_FILES, Mod, names};

/// Hidden files, editors' backups, and what was built from the mod.
fn is_left_out(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let is_litter = name.ends_with('~') || [".tmod", ".tmod.d", "thumbs.db"].iter().any(|end| name.ends_with(end));
    entry.depth() > 0 && (name.starts_with('.') || is_litter)
}

impl Mod {
    /// As it is, with no art packed.
    pub fn open_folder(root: &Path) -> Result<Self, Vec<String>> {
        let read = |(name, (path, _)): (String, (PathBuf, _))| match std::fs::read(&path) {
            Ok(bytes) => Ok((name, std::borrow::Cow::<[u8]>::from(bytes).into())),
            Err(error) => Err(vec![format!("{}: cannot read it: {error}", path.display())]),
        };
        Self::new(root, list_folder(root)?.into_iter().map(read).collect::<Result<Vec<_>, _>>()?)
    }
}

/// The files of the mod in `root` by their paths in it. A link may lead only to somewhere in the folder.
pub fn list_folder(root: &Path) -> Result<BTreeMap<String, (PathBuf, Metadata)>, Vec<String>> {
    let unreadable =
        |path: &Path, error: &dyn std::fmt::Display| format!("{}: cannot read it: {error}", path.display());
    let real_root = root.canonicalize().map_err(|error| vec![unreadable(root, &error)])?;
    let (mut files, mut errors, mut escapes) = (Vec::new(), Vec::new(), Vec::new());
    let stays_inside = |entry: &DirEntry| {
        let is_wanted = !is_left_out(entry);
        let leaves = entry.path_is_symlink() && !entry.path().canonicalize().is_ok_and(|to| to.starts_with(&real_root));
        if is_wanted && leaves {
            escapes.push(format!("{}: the link leads outside the mod; copy the file in", entry.path().display()));
        }
        is_wanted && !leaves
    };
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(stays_inside) {
        match entry.map(|entry| (entry.path().metadata(), entry)) {
            Ok(_) if files.len() > MAX_MOD_FILES => break,
            Ok((Err(error), entry)) => errors.push(unreadable(entry.path(), &error)),
            Ok((Ok(metadata), entry)) if metadata.is_file() => {
                let parts: Option<Vec<&str>> =
                    entry.path().iter().rev().take(entry.depth()).map(|it| it.to_str()).collect();
                match parts.map(|parts| parts.into_iter().rev().collect::<Vec<_>>().join("/")) {
                    Some(path) => files.push((path, (entry.into_path(), metadata))),
                    None => errors.push(format!("{}: its name is not Unicode; rename it", entry.path().display())),
                }
            }
            Ok(_) => {}
            Err(error) => errors.push(unreadable(error.path().unwrap_or(root), &error)),
        }
    }
    errors.append(&mut escapes);
    errors.sort();
    files.sort_by(|a, b| a.0.cmp(&b.0));
    match names::checked(root, files) {
        Ok(files) if errors.is_empty() => Ok(files),
        other => Err(errors.into_iter().chain(other.err().into_iter().flatten()).collect()),
    }
}
