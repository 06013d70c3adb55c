//! The maps, mods and art that were opened last, a path on each line of a file.

use std::path::{Path, PathBuf};

const MAX_RECENT: usize = 16;

pub fn list(home: &Path) -> Vec<PathBuf> {
    let text = std::fs::read_to_string(home.join("recent-maps.txt")).unwrap_or_default();
    text.lines().map(PathBuf::from).filter(|path| path.exists()).take(MAX_RECENT).collect()
}

/// Failing to remember is no reason to trouble the user.
pub fn add(home: &Path, path: &Path) {
    let Ok(path) = std::path::absolute(path) else { return };
    let others = list(home).into_iter().filter(|other| *other != path);
    let text: String = [path.clone()].into_iter().chain(others).map(|path| format!("{}\n", path.display())).collect();
    let _ = tabor_formats::files::write_atomically(&home.join("recent-maps.txt"), text.as_bytes());
}
