//! The sample game, which is built into the binary and is otherwise a mod like any other.

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, include_dir};
use tabor_formats::internal::Library;
use tabor_formats::internal::mods::{Files, Mod};
use tabor_modkit::{Folders, Kit, files_in};

static GAME: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples/game");

fn base() -> Mod {
    let files = files_in(&GAME).into_iter().map(|(path, bytes)| (path, Cow::from(bytes).into()));
    Mod::new(Path::new("base"), files).expect("the tests check the sample game")
}

pub fn kit() -> Kit {
    Kit { base: base(), folders: Folders::usual() }
}

pub fn sprites() -> Library {
    Files::new(vec![base()]).expect("the tests check the sample game").sprites().0
}
