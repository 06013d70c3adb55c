//! What each pixel of an image costs and where it comes from, for the inspector.

use super::dictionary::{KeySource, Keys};

/// Where a pixel's value comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Clear,
    /// A copy of this pixel of a key.
    Key {
        key: u32,
        x: u32,
        y: u32,
    },
    Left,
    Above,
    Palette,
    /// Spelt out, whole or as a difference.
    Stored,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PixelTrace {
    pub bits: f32,
    pub origin: Origin,
}

impl Origin {
    /// The origin of a copy of what lies in `source` under the image's pixel (`x`, `y`).
    pub(super) fn under(source: Option<&KeySource>, keys: Keys, x: i32, y: i32) -> Self {
        let Some(&KeySource { key, dx, dy }) = source else { return Self::Clear };
        let size = keys.places[key as usize].size;
        let x = (x + dx) as u32;
        let y = (y + dy) as u32;
        let is_inside = x < size.width && y < size.height;
        if is_inside && keys.pixels_of(key as usize)[(y * size.width + x) as usize] != [0; 4] {
            Self::Key { key, x, y }
        } else {
            Self::Clear
        }
    }
}
