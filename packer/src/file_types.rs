//! Which files are art, by their names.

use std::ffi::OsStr;
use std::path::Path;

use crate::{aseprite, decode};

pub fn known_extensions() -> impl Iterator<Item = &'static str> {
    decode::EXTENSIONS.into_iter().chain(aseprite::EXTENSIONS)
}

pub fn extensions() -> String {
    known_extensions().map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(", ")
}

/// Hidden files and folders, which include the `._` twins that macOS leaves on other disks.
pub fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

pub fn is_image(path: &Path) -> bool {
    let known = |extension: &OsStr| known_extensions().any(|known| extension.eq_ignore_ascii_case(known));
    path.extension().is_some_and(known) && !path.file_name().is_some_and(is_litter)
}
