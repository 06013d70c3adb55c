//! The sample game, which is built into the binary.

use std::borrow::Cow;

use include_dir::{Dir, include_dir};
use tabor_formats::internal::Library;
use tabor_formats::pack::Pack;

static GAME: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples/game");

pub fn sprites() -> Library {
    let mut library = Library::default();
    for file in GAME.get_dir("sprites").into_iter().flat_map(Dir::files) {
        if let (Some(name), Ok(pack)) = (file.path().file_stem(), Pack::open(Cow::from(file.contents()))) {
            library.add(&name.to_string_lossy(), pack.into());
        }
    }
    library
}
