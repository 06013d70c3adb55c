//! The optional table of markers: named points and boxes on frames.

use std::collections::BTreeMap;

use super::limits::{MAX_FRAMES, MAX_MARKERS, MAX_NAME_BYTES};
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};

/// A named point or box on a frame's canvas, such as a muzzle or a hit box. A point has no width and no height.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Marker {
    /// What the artist called it.
    pub name: String,
    /// Pixels from the canvas's left edge, to the point or to the box's left edge.
    pub x: i32,
    /// Pixels from the canvas's top edge.
    pub y: i32,
    /// Pixels from left to right.
    pub width: u32,
    /// Pixels from top to bottom.
    pub height: u32,
}

impl Marker {
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, (x, y): (i32, i32), (width, height): (u32, u32)) -> Self {
        Self { name: name.into(), x, y, width, height }
    }

    /// Whether it is a point, and not a box.
    pub fn is_point(&self) -> bool {
        self.width == 0 && self.height == 0
    }

    /// Its place on the mirror image of a canvas of this width.
    #[doc(hidden)]
    pub fn mirrored(&self, canvas_width: u32) -> Self {
        let x = (canvas_width as i32).saturating_sub(self.x).saturating_sub_unsigned(self.width);
        Self { x, ..self.clone() }
    }
}

/// Frames with the same markers share a list.
#[derive(Debug, Default)]
pub struct Markers {
    lists: Vec<Vec<Marker>>,
    /// Empty, or each frame's place in `lists`.
    of_frames: Vec<u32>,
}

impl Markers {
    pub fn new<'a>(frames: impl Iterator<Item = &'a [Marker]>) -> Self {
        let mut table = Self::default();
        let mut places = BTreeMap::new();
        for list in frames {
            let place = *places.entry(list).or_insert(table.lists.len());
            if place == table.lists.len() {
                table.lists.push(list.to_vec());
            }
            table.of_frames.push(place as u32);
        }
        if table.lists.iter().all(Vec::is_empty) { Self::default() } else { table }
    }

    pub fn is_empty(&self) -> bool {
        self.of_frames.is_empty()
    }

    pub(super) fn of(&self, frame: usize) -> &[Marker] {
        self.of_frames.get(frame).map_or(&[], |&list| &self.lists[list as usize])
    }

    pub fn memory_bytes(&self) -> usize {
        let markers: usize = self.lists.iter().flatten().map(|marker| size_of::<Marker>() + marker.name.len()).sum();
        markers + size_of_val(&self.lists[..]) + size_of_val(&self.of_frames[..])
    }

    pub(super) fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.count(self.lists.len());
        for list in &self.lists {
            out.count(list.len());
            for marker in list {
                out.blob(marker.name.as_bytes());
                out.signed(marker.x);
                out.signed(marker.y);
                out.varint(marker.width);
                out.varint(marker.height);
            }
        }
        for &list in &self.of_frames {
            out.varint(list);
        }
        out
    }

    pub(super) fn read(reader: &mut Reader, frames: usize) -> Result<Self, Error> {
        let marker = |reader: &mut Reader| {
            let name = reader.text()?;
            ensure(name.len() <= MAX_NAME_BYTES, "a marker's name is too long")?;
            Ok(Marker::new(name, (reader.signed()?, reader.signed()?), (reader.varint()?, reader.varint()?)))
        };
        let lists = reader.counted(MAX_FRAMES, |reader| reader.counted(MAX_MARKERS, marker))?;
        let of_frames = reader.list(frames, |reader| {
            let list = reader.varint()?;
            ensure((list as usize) < lists.len(), "a frame has no list of markers").map(|()| list)
        })?;
        Ok(Self { lists, of_frames })
    }
}
