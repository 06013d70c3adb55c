//! The optional table of layers: which frames are the team-colour masks and the shadows of others,
//! and the style that each frame is drawn in.

use super::index::FrameEntry;
use super::limits::{MAX_FRAMES, MAX_KEY_RANGES};
use super::team::KeyRange;
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};

/// What the frames of one sprite share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Style {
    /// The brightness at which a team pixel shows the team's colour itself; at least 1.
    pub team_brightness: u8,
    pub shadow_opacity: u8,
    pub key_ranges: Vec<KeyRange>,
}

/// One frame's layers, by frame number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Links {
    pub style: u32,
    pub mask: Option<u32>,
    pub shadow: Option<u32>,
}

/// Empty, or with an entry for every frame.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    styles: Vec<Style>,
    links: Vec<Links>,
    is_layer: Vec<bool>,
}

impl Layers {
    pub fn new(styles: Vec<Style>, links: Vec<Links>) -> Self {
        let mut is_layer = vec![false; links.len()];
        let layers = links.iter().flat_map(|links| [links.mask, links.shadow]).flatten();
        for layer in layers {
            is_layer[layer as usize] = true;
        }
        Self { styles, links, is_layer }
    }

    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    pub(super) fn of(&self, frame: usize) -> Option<(Links, &Style)> {
        self.links.get(frame).map(|&links| (links, &self.styles[links.style as usize]))
    }

    pub(super) fn is_layer(&self, frame: usize) -> bool {
        self.is_layer.get(frame) == Some(&true)
    }

    pub fn memory_bytes(&self) -> usize {
        let ranges: usize = self.styles.iter().map(|style| size_of_val(&style.key_ranges[..])).sum();
        ranges + size_of_val(&self.styles[..]) + size_of_val(&self.links[..]) + self.is_layer.len()
    }

    pub(super) fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.count(self.styles.len());
        for style in &self.styles {
            out.extend([style.team_brightness, style.shadow_opacity]);
            out.count(style.key_ranges.len());
            for range in &style.key_ranges {
                out.extend(range.from.into_iter().chain(range.to).chain([range.tolerance]));
            }
        }
        for (frame, links) in self.links.iter().enumerate() {
            out.varint(links.style);
            for layer in [links.mask, links.shadow] {
                out.signed(layer.map_or(0, |layer| layer as i32 - frame as i32));
            }
        }
        out
    }

    pub(super) fn read(reader: &mut Reader, frames: &[FrameEntry]) -> Result<Self, Error> {
        let count = reader.count(MAX_FRAMES)?;
        let styles = reader.list(count, |reader| {
            let [team_brightness, shadow_opacity] = reader.array()?;
            let ranges = reader.count(MAX_KEY_RANGES)?;
            ensure(team_brightness > 0, "a style is impossible")?;
            let key_ranges = reader.list(ranges, |reader| {
                Ok(KeyRange { from: reader.array()?, to: reader.array()?, tolerance: reader.u8()? })
            })?;
            Ok(Style { team_brightness, shadow_opacity, key_ranges })
        })?;
        let mut next = 0;
        let links = reader.list(frames.len(), |reader| {
            let frame = next;
            let style = reader.varint()?;
            next += 1;
            ensure((style as usize) < styles.len(), "a frame has no style")?;
            let mut layer = || {
                let layer = usize::wrapping_add_signed(frame, reader.signed()? as isize);
                let fits = frames.get(layer).is_some_and(|layer| layer.canvas == frames[frame].canvas);
                ensure(fits, "a layer does not fit its frame").map(|()| (layer != frame).then_some(layer as u32))
            };
            Ok(Links { style, mask: layer()?, shadow: layer()? })
        })?;
        Ok(Self::new(styles, links))
    }
}
