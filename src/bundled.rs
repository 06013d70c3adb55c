//! The sample game and the sample mods, which are built into the binary and are otherwise mods like any other.

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, include_dir};
use tabor_formats::library::Library;
use tabor_formats::mods::{Files, Mod};
use tabor_modkit::{Folders, ModKit, files_in};

static GAME: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples/game");
static RAID: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples/raid");
static CAMPAIGN: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples/campaign");
static FANTASY: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples/fantasy");

fn built_in(name: &str, folder: &'static Dir) -> Mod {
    let files = files_in(folder).into_iter().map(|(path, bytes)| (path, Cow::from(bytes).into()));
    Mod::new(Path::new(name), files).expect("the tests check the samples")
}

pub fn fantasy() -> Mod {
    built_in("fantasy", &FANTASY)
}

pub fn kit() -> ModKit {
    ModKit {
        base: built_in("base", &GAME),
        samples: vec![built_in("campaign", &CAMPAIGN), built_in("raid", &RAID), fantasy()],
        folders: Folders::usual(),
    }
}

pub fn sprites() -> Library {
    Files::new(vec![built_in("base", &GAME), built_in("raid", &RAID)]).expect("the tests check the samples").sprites().0
}
