//! The sample game, which is built into the binary and is otherwise a mod like any other.

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, File, include_dir};
use tabor_formats::internal::Library;
use tabor_formats::internal::mods::{Files, Mod};
use tabor_modkit::{Folders, Kit};

static GAME: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples/game");

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_in)).collect()
}

fn base() -> Mod {
    let file =
        |file: &'static File| (file.path().to_string_lossy().replace('\\', "/"), Cow::from(file.contents()).into());
    Mod::new(Path::new("base"), files_in(&GAME).into_iter().map(file)).expect("the tests check the sample game")
}

pub fn kit() -> Kit {
    Kit { base: base(), folders: Folders::usual() }
}

pub fn files() -> Files {
    Files::new(vec![base()]).expect("the tests check the sample game")
}

pub fn sprites() -> Library {
    files().sprites().0
}
