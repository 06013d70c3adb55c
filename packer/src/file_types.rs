//! Which files are art, by their names.

use std::ffi::OsStr;
use std::path::Path;

use tabor_formats::diagnostic::Diagnostic;

const EXPORTS: [&str; 11] = ["png", "apng", "gif", "jpg", "jpeg", "bmp", "dib", "tga", "webp", "aseprite", "ase"];
/// Of several with one name, the first in this list is used.
const WORKING_FILES: [&str; 6] = ["tif", "tiff", "ora", "kra", "psd", "psb"];
const UNREAD: [&str; 30] = [
    "afdesign",
    "afphoto",
    "ai",
    "avif",
    "clip",
    "dds",
    "eps",
    "exr",
    "hdr",
    "heic",
    "ico",
    "iff",
    "jp2",
    "jxl",
    "krz",
    "ktx",
    "ktx2",
    "lbm",
    "mdp",
    "pcx",
    "pdn",
    "piskel",
    "ppm",
    "procreate",
    "pxo",
    "pyxel",
    "qoi",
    "sai",
    "svg",
    "xcf",
];

/// In order of preference, among files with one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ArtType {
    /// An image as a game would use it, or an Aseprite file.
    Export,
    /// A painting program's file, which is read as its flattened picture. With its place in the list of them.
    WorkingFile(usize),
    /// Art that Tabor does not read.
    Unread,
}

impl ArtType {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension().filter(|_| !path.file_name().is_some_and(is_litter))?;
        let place_in = |list: &[&str]| list.iter().position(|known| extension.eq_ignore_ascii_case(known));
        let export = place_in(&EXPORTS).map(|_| Self::Export);
        export
            .or_else(|| place_in(&WORKING_FILES).map(Self::WorkingFile))
            .or_else(|| place_in(&UNREAD).map(|_| Self::Unread))
    }
}

/// Those that are read, for a message.
pub fn extensions() -> String {
    EXPORTS.iter().chain(&WORKING_FILES).map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(", ")
}

/// What to say of an [`ArtType::Unread`] file that has no export.
pub fn unread_art(path: &Path) -> Diagnostic {
    Diagnostic::at(path, "it is left out, since Tabor does not read this kind of art").with_help("export it as PNG")
}

/// Hidden files and folders, which include the `._` twins that macOS leaves on other disks.
pub fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

pub fn is_image(path: &Path) -> bool {
    ArtType::of(path).is_some_and(|found| found != ArtType::Unread)
}
