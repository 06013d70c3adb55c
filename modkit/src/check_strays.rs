//! Warns of the files in a mod's folder that no game would get.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::media::MEDIA_FOLDERS;

/// Files that help an editor or a build, and that nobody would expect in the game.
const TOOLING: [&str; 9] =
    [".tiled-project", ".tiled-session", ".d.ts", ".json", ".md", ".txt", ".ninja", ".d", "makefile"];
/// An unknown folder with more unused files, such as a library of tilesets, gets one warning for them all.
const MAX_NAMED: usize = 3;
const LEFT_OUT: &str = "it is not used, and is left out";

fn known_folders() -> Vec<&'static str> {
    let media = MEDIA_FOLDERS.map(|(folder, _)| folder);
    [&["art", "sprites", "maps", "terrains"][..], &media, &tabor_engine::rules::FOLDERS].concat()
}

/// The folder at the top of the mod that holds `path`.
fn top_folder(path: &Path, root: &Path) -> Option<String> {
    Some(path.strip_prefix(root).ok()?.parent()?.iter().next()?.to_string_lossy().into_owned())
}

fn in_known_place(path: &Path, root: &Path) -> Diagnostic {
    let left_out = Diagnostic::at(path, LEFT_OUT);
    match MEDIA_FOLDERS.iter().find(|(folder, _)| path.starts_with(root.join(folder))) {
        Some((folder, endings)) => left_out.with_help(format!("`{folder}` takes .{}", endings.join(" and ."))),
        None => left_out,
    }
}

pub fn check_strays(strays: &[PathBuf], root: &Path) -> Diagnostics {
    let known = known_folders();
    let is_tooling = |path: &Path| TOOLING.iter().any(|end| path.to_string_lossy().to_lowercase().ends_with(end));
    let mut causes = Vec::new();
    let mut in_unknown_folders: BTreeMap<String, Vec<&Path>> = BTreeMap::new();
    for path in strays.iter().filter(|path| !is_tooling(path)) {
        match top_folder(path, root).filter(|folder| !known.contains(&&folder[..])) {
            Some(folder) => in_unknown_folders.entry(folder).or_default().push(path),
            None => causes.push(in_known_place(path, root)),
        }
    }
    for (folder, paths) in in_unknown_folders {
        let cause = unknown("folder", &folder, &known);
        if paths.len() > MAX_NAMED {
            let left_out = format!("{} of its files are not used, and are left out", paths.len());
            causes.push(Diagnostic::at(&root.join(folder), cause.context(left_out)));
        } else {
            causes.extend(paths.into_iter().map(|path| Diagnostic::at(path, cause.clone().context(LEFT_OUT))));
        }
    }
    causes.into_iter().map(Diagnostic::into_warning).collect()
}
