//! Aseprite files: their frames as the editor shows them, their tags and their slices.
//!
//! They are read here because the crates for it lack z-indices, flipped tiles or large palettes.

mod blend;
mod draw;
mod read;
pub mod slices;
mod tags;

use image::RgbaImage;
use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::pack::Size;

use self::read::AsepriteFile;
pub use self::read::AsepriteTag;
use self::slices::Slice;
pub use self::tags::{TagSequence, sequences};

pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&read::MAGIC.to_le_bytes())
}

pub struct Aseprite<'a>(AsepriteFile<'a>);

/// Which layers to draw, by their place in the file.
pub struct LayerSelection(Vec<bool>);

impl<'a> Aseprite<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        read::file(bytes).map(Self)
    }

    pub fn canvas(&self) -> Size {
        self.0.canvas
    }

    /// A warning, if the editor stretches the pixels.
    pub fn stretch_warning(&self) -> Option<Diagnostic> {
        let Size { width, height } = self.0.pixel_ratio;
        let message = format!("its pixels have the ratio {width}:{height}, but are packed as squares");
        (width != height && width > 0 && height > 0)
            .then(|| Diagnostic::new(message).with_help("stretch it when you draw it"))
    }

    pub fn frames(&self) -> usize {
        self.0.frames.len()
    }

    pub fn milliseconds(&self, frame: usize) -> u32 {
        self.0.frames[frame].milliseconds
    }

    pub fn has_layer(&self, name: &str) -> bool {
        self.0.layers.iter().any(|layer| layer.name == name)
    }

    pub fn unknown_layer(&self, name: &str) -> Diagnostic {
        unknown("layer", name, &self.0.layers.iter().map(|layer| &layer.name[..]).collect::<Vec<_>>())
    }

    /// The visible layers, with those in `show` and without those in `hide`.
    pub fn visible(&self, show: &[&str], hide: &[&str]) -> LayerSelection {
        let mut drawn: Vec<bool> = Vec::new();
        for layer in &self.0.layers {
            let is_shown = (layer.is_visible || show.contains(&&layer.name[..])) && !hide.contains(&&layer.name[..]);
            drawn.push(is_shown && layer.parent.is_none_or(|parent| drawn[parent]));
        }
        LayerSelection(drawn)
    }

    /// The layers called `name`, visible or not, with what is visible in them if they are groups.
    pub fn alone(&self, name: &str) -> LayerSelection {
        let mut drawn: Vec<bool> = Vec::new();
        for layer in &self.0.layers {
            drawn.push(layer.name == name || layer.is_visible && layer.parent.is_some_and(|parent| drawn[parent]));
        }
        LayerSelection(drawn)
    }

    pub fn draw(&self, frame: usize, layers: &LayerSelection) -> Result<RgbaImage, Diagnostic> {
        draw::frame(&self.0, frame, &layers.0)
    }

    pub fn slices(&self) -> &[Slice] {
        &self.0.slices
    }

    pub fn sequences(&self) -> Result<Vec<TagSequence>, Diagnostic> {
        tags::sequences(&self.0.tags)
    }
}
