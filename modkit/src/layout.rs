//! Which files of a mod's folder go into the mod, and as what.

use std::path::{Path, PathBuf};

use tabor_formats::media::is_media;
use tabor_formats::mods::{CONFIG, DEFAULTS, MANIFEST};
use tabor_packer::{is_art_file, is_description};

/// Whether a file has a place in a mod.
pub fn belongs(path: &str) -> bool {
    let lower = path.to_lowercase();
    match lower.split_once('/') {
        Some(_) if is_media(path) => true,
        // A font's licence must go with it.
        Some(("fonts", name)) if name.ends_with(".txt") => path.starts_with("fonts/"),
        Some(("art", _)) => path.starts_with("art/"),
        Some(("sprites", name)) => path.starts_with("sprites/") && name.ends_with(".tsp"),
        Some(("maps", name)) => path.starts_with("maps/") && (name.ends_with(".map.ron") || name.ends_with(".tmx")),
        Some((folder, name)) if name.ends_with(".ron") => {
            (tabor_engine::rules::FOLDERS.contains(&folder) || folder == "terrains") && path.starts_with(folder)
        }
        Some((folder, name)) => name.ends_with(".js") && folder != "node_modules",
        None => {
            [MANIFEST, CONFIG, DEFAULTS, "defaults.patch.ron"].contains(&path)
                || lower.ends_with(".js") && !lower.ends_with(".config.js")
                || ["readme", "licen", "credits"].iter().any(|start| lower.starts_with(start))
        }
    }
}

/// The sprite that a file in `art` is part of: that of its folder, or else its own.
pub fn sprite_of(path: &str) -> Option<&str> {
    let inside = path.strip_prefix("art/")?;
    let stem = || {
        inside
            .split('.')
            .next()
            .map(|stem| ["_team", "_shadow"].iter().find_map(|end| stem.strip_suffix(end)).unwrap_or(stem))
    };
    let is_art = is_art_file(inside.as_ref()) || is_description(inside.as_ref());
    inside.split_once('/').map(|(folder, _)| folder).or_else(|| stem().filter(|_| is_art))
}

pub fn manifest_in(folder: &Path) -> Option<PathBuf> {
    let in_any_case = || {
        let mut paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        paths.find(|path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST)) && path.is_file())
    };
    Some(folder.join(MANIFEST)).filter(|path| path.is_file()).or_else(in_any_case)
}
