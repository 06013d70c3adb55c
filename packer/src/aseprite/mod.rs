//! Aseprite files: their frames as the editor shows them, their tags and their slices.
//!
//! They are read here because the crates for it lack z-indices, flipped tiles or large palettes.

mod blend;
mod draw;
mod read;

use image::RgbaImage;
use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::internal::pack::MAX_FRAMES;
use tabor_formats::pack::{Point, Size};

use self::read::{AsepriteFile, AsepriteTag};

pub const EXTENSIONS: [&str; 2] = ["aseprite", "ase"];
/// A slice with one of these names marks the pivot by its centre, if no slice has a pivot of its own.
const PIVOT_NAMES: [&str; 3] = ["pivot", "origin", "anchor"];

pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&read::MAGIC.to_le_bytes())
}

pub struct Aseprite<'a>(AsepriteFile<'a>);

/// Which layers to draw, by their place in the file.
pub struct LayerSelection(Vec<bool>);

/// A tag as it plays.
pub struct TagSequence {
    pub name: String,
    pub frames: Vec<usize>,
    pub plays_once: bool,
}

impl<'a> Aseprite<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        read::file(bytes).map(Self)
    }

    pub fn canvas(&self) -> Size {
        self.0.canvas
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

    pub fn pivot(&self, frame: usize) -> Option<Point> {
        let keys = || {
            let key_now = |slice: &read::Slice| slice.keys.iter().rev().find(|key| key.frame <= frame).copied();
            self.0.slices.iter().filter_map(move |slice| Some((slice, key_now(slice).filter(|key| key.is_shown)?)))
        };
        let is_named = |slice: &read::Slice| PIVOT_NAMES.iter().any(|name| slice.name.eq_ignore_ascii_case(name));
        let named = keys().find(|(slice, _)| is_named(slice)).map(|(_, key)| key);
        named
            .and_then(|key| key.pivot)
            .or_else(|| keys().find_map(|(_, key)| key.pivot))
            .or(named.map(|key| key.centre))
    }

    pub fn sequences(&self) -> Result<Vec<TagSequence>, Diagnostic> {
        let mut steps_left = MAX_FRAMES;
        let mut sequence = |tag: &AsepriteTag| {
            let frames: Vec<usize> = play(tag).take(steps_left + 1).collect();
            steps_left = steps_left
                .checked_sub(frames.len())
                .ok_or_else(|| Diagnostic::new(format!("its tags have more than {MAX_FRAMES} steps")))?;
            Ok(TagSequence { name: tag.name.clone(), frames, plays_once: tag.repeats > 0 })
        };
        self.0.tags.iter().map(&mut sequence).collect()
    }
}

/// A tag's frames in the order shown. A ping-pong shows each end once, and each way counts as a repeat.
fn play(tag: &AsepriteTag) -> impl Iterator<Item = usize> {
    let last = tag.last - tag.first;
    let (period, steps) = match (tag.bounces && last > 0, tag.repeats) {
        (true, 0) => (2 * last, 2 * last),
        (true, repeats) => (2 * last, repeats * last + 1),
        (false, repeats) => (last + 1, repeats.max(1) * (last + 1)),
    };
    (0..steps).map(move |step| {
        let along = if step % period > last { period - step % period } else { step % period };
        if tag.is_reversed { tag.last - along } else { tag.first + along }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_play_forwards_backwards_and_both_ways() {
        let played = |is_reversed, bounces, repeats| {
            let tag = AsepriteTag { name: String::new(), first: 1, last: 3, is_reversed, bounces, repeats };
            play(&tag).map(|frame| frame.to_string()).collect::<String>()
        };
        assert_eq!([played(false, false, 0), played(true, false, 2)], ["123", "321321"]);
        assert_eq!(
            [played(false, true, 0), played(true, true, 0), played(false, true, 3)],
            ["1232", "3212", "1232123"]
        );
    }
}
