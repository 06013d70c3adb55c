//! What an atlas's description says, whatever its format.

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::folder_of;
use tabor_formats::pack::{Animation, Marker, Point, Rect, Size};
use unicode_normalization::UnicodeNormalization;

use crate::aseprite::TagSequence;
use crate::file_types::is_image;
use crate::styles::StyleFields;

/// Frames are counted by their places in `regions`.
#[derive(Default)]
pub struct Description {
    pub pages: Vec<Page>,
    /// The descriptions of further pages.
    pub others: Vec<PathBuf>,
    pub regions: Vec<Region>,
    /// Named runs of frames. Their names are read for directions.
    pub tags: Vec<TagSequence>,
    /// Of an atlas that Tabor made, and so listed in full.
    pub animations: Option<Vec<Animation>>,
    /// The order of the regions is the artist's, and is kept.
    pub is_ordered: bool,
    pub warnings: Vec<Diagnostic>,
}

pub struct Page {
    pub path: PathBuf,
    pub is_premultiplied: bool,
}

/// How a frame was turned to be put on its page.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Turn {
    #[default]
    None,
    Clockwise,
    Half,
    Anticlockwise,
}

#[derive(Default)]
pub struct Region {
    pub name: String,
    pub page: usize,
    /// Its corner on the page, and its size before any turn.
    pub rect: Rect,
    pub turn: Turn,
    /// Where it lies on its canvas.
    pub offset: Point,
    pub canvas: Size,
    pub pivot: Option<Point>,
    pub milliseconds: Option<u32>,
    pub markers: Vec<Marker>,
    pub mask: Option<usize>,
    pub shadow: Option<usize>,
    pub style: Option<StyleFields>,
}

impl Description {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.pages.iter().map(|page| &page.path).chain(&self.others)
    }
}

/// A frame's name with no image's extension, and as a pack can hold it.
pub fn frame_name(written: &str) -> String {
    let path: String = written.replace('\\', "/").replace(char::is_control, "_").nfc().collect();
    let stem = path.rsplit_once('.').filter(|_| is_image(path.as_ref())).map_or(&path[..], |(stem, _)| stem);
    let parts: Vec<&str> = stem.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
    if parts.is_empty() { "frame".into() } else { parts.join("/") }
}

/// The file that a description names. One made on Windows may have backslashes, and letters in another case.
pub fn file_beside(description: &Path, written: &str) -> PathBuf {
    let path = description.with_file_name(written.replace('\\', "/"));
    if path.exists() {
        return path;
    }
    let folded =
        |path: &Path| path.file_name().map(|name| name.to_string_lossy().nfc().collect::<String>().to_lowercase());
    let mut entries = folder_of(&path).read_dir().into_iter().flatten().flatten();
    let twin = entries.find(|entry| folded(&entry.path()) == folded(&path));
    twin.map_or_else(|| path.clone(), |twin| path.with_file_name(twin.file_name()))
}
