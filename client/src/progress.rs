//! The missions that the player has won, a name on each line of a file.

use std::collections::BTreeSet;
use std::path::PathBuf;

use tabor_engine::rules::Scenario;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::write_file;
use tabor_formats::mods::Files;
use tabor_modkit::Folders;

fn file(folders: &Folders) -> PathBuf {
    folders.data.join("won-missions.txt")
}

/// With its mod's name, since two mods may use the same one.
pub fn key(files: &Files, scenario: &Scenario) -> String {
    let owner = files.get(&format!("scenarios/{}.ron", scenario.name)).map_or("", |file| &file.owner);
    format!("{owner}/{}", scenario.name)
}

pub fn won(folders: &Folders) -> BTreeSet<String> {
    std::fs::read_to_string(file(folders)).unwrap_or_default().lines().map(String::from).collect()
}

pub fn note_win(folders: &Folders, key: String) -> Result<(), Diagnostic> {
    let mut all = won(folders);
    all.insert(key);
    write_file(&file(folders), all.into_iter().map(|key| key + "\n").collect::<String>().as_bytes())
}
