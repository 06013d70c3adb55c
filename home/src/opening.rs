//! Which window a file belongs in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::has_ending;
use tabor_modkit::is_mod;
use tabor_modkit::missions::{is_scenario, missions_of, mod_around};

pub enum Opening {
    /// The home window, with this mod's folder.
    Mod(PathBuf),
    /// The arguments of another `tabor` command.
    Command(Vec<OsString>),
}

/// The arguments `words`, and then `path`.
pub fn command(words: &[&str], path: &Path) -> Vec<OsString> {
    words.iter().map(OsString::from).chain([path.into()]).collect()
}

pub fn opening_of(path: &Path) -> Result<Opening, Diagnostic> {
    path.metadata().map_err(|error| Diagnostic::unreadable(path, error))?;
    // A whole path cannot be taken for a flag or for a scenario's name.
    let path = &std::path::absolute(path).map_err(|error| Diagnostic::unreadable(path, error))?;
    let folder = mod_around(path);
    let has_own_map = |folder: &Path| {
        missions_of(folder)
            .iter()
            .any(|mission| mission.map.is_some() && mission.scenario.file_name() == path.file_name())
    };
    let is_recipe = path.to_string_lossy().to_lowercase().ends_with("sprite.ron");
    let is_for_the_game =
        ["ron", "js", "ftl", "ogg", "wav", "ttf", "otf", "ttc"].iter().any(|ending| has_ending(path, ending));
    let words: &[&str] = match folder {
        _ if tabor_maps::is_map_file(path) => &["edit"],
        Some(folder) if is_scenario(path) && has_own_map(&folder) => &["edit"],
        Some(folder) if path.is_dir() && is_mod(path) || is_for_the_game && !is_recipe => {
            return Ok(Opening::Mod(folder));
        }
        _ if is_mod(path) => &["play", "--mod"],
        _ if has_ending(path, "save") => &["play"],
        _ if has_ending(path, "replay") => &["replay"],
        _ if has_ending(path, "desync") => {
            return Err(
                Diagnostic::at(path, "no window shows a desync report").with_help("compare two with `tabor desync`")
            );
        }
        _ if has_ending(path, "ron") && !is_recipe => &["edit"],
        _ => &["inspect", "--window"],
    };
    Ok(Opening::Command(command(words, path)))
}
