//! A game that is set up and has yet to start.

use std::path::Path;

use tabor_engine::{Game, Setup};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::files::has_ending;
use tabor_formats::games::SavedGame;
use tabor_formats::library::Library;
use tabor_formats::text::read_text;

pub struct NewGame {
    pub game: Game,
    /// What it was made from, so that a lobby can make it again with other choices. A saved game has none.
    pub setup: Option<Setup>,
}

impl NewGame {
    pub fn create(setup: Setup, library: &Library) -> Result<Self, Diagnostics> {
        Ok(Self { game: Game::new(setup.clone(), Some(library))?, setup: Some(setup) })
    }

    pub fn open(save: &Path, library: &Library) -> Result<Self, Diagnostics> {
        Ok(Self { game: Game::open(save, Some(library))?, setup: None })
    }
}

/// The names of the mods that a saved game or a replay was played with.
pub fn recorded_mods(path: &Path) -> Result<Vec<String>, Diagnostics> {
    if has_ending(path, "replay") {
        return Ok(crate::open_replay(path)?.header.mods.iter().map(|own| own.name.clone()).collect());
    }
    let saved = SavedGame::parse(&read_text(path)?).map_err(|errors| errors.in_file(path))?;
    Ok(saved.mods.into_iter().map(|own| own.manifest.name).collect())
}
