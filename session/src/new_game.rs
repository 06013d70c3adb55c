//! A game that is set up and has yet to start.

use std::path::Path;

use tabor_engine::{Game, Setup};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::library::Library;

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
