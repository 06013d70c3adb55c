//! The table of repeats: runs of pixels that an image copies from earlier in itself, as a tiled texture does.
//! The codec stores them as clear, and they are filled in after decoding.

use super::index::ImageEntry;
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};

/// The shortest repeat, which bounds the table's size by the images'.
pub const MIN_REPEAT_PIXELS: u32 = 16;

/// Pixels are counted row after row. A repeat may overlap what it copies, which then repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    pub start: u32,
    pub length: u32,
    /// How far back the source lies.
    pub distance: u32,
}

/// Empty, or the repeats of each image in order.
#[derive(Debug, Default)]
pub struct Repeats(Vec<Vec<Repeat>>);

impl Repeats {
    pub fn new(of_images: Vec<Vec<Repeat>>) -> Self {
        if of_images.iter().all(Vec::is_empty) { Self::default() } else { Self(of_images) }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn of(&self, image: usize) -> &[Repeat] {
        self.0.get(image).map_or(&[], Vec::as_slice)
    }

    /// Completes a decoded image.
    pub(super) fn fill_in<T: Copy>(&self, image: usize, pixels: &mut [T]) {
        for repeat in self.of(image) {
            let source = (repeat.start - repeat.distance) as usize;
            let end = (repeat.start + repeat.length) as usize;
            let mut at = repeat.start as usize;
            // Each copy doubles what the next can take.
            while at < end {
                let count = (at - source).min(end - at);
                pixels.copy_within(source..source + count, at);
                at += count;
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.0[..]) + self.0.iter().map(|repeats| size_of_val(&repeats[..])).sum::<usize>()
    }

    pub(super) fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        for repeats in &self.0 {
            out.count(repeats.len());
            let mut end = 0;
            for repeat in repeats {
                out.varint(repeat.start - end);
                out.varint(repeat.length);
                out.varint(repeat.distance);
                end = repeat.start + repeat.length;
            }
        }
        out
    }

    pub(super) fn read(reader: &mut Reader, images: &[ImageEntry]) -> Result<Self, Error> {
        let mut of_images = Vec::with_capacity(images.len());
        for image in images {
            let pixels = image.size.pixels();
            let mut end = 0u32;
            of_images.push(reader.counted(pixels / MIN_REPEAT_PIXELS as usize, |reader| {
                let start = end.saturating_add(reader.varint()?);
                let repeat = Repeat { start, length: reader.varint()?, distance: reader.varint()? };
                end = start.saturating_add(repeat.length);
                let fits = end as usize <= pixels && (1..=start).contains(&repeat.distance);
                ensure(fits, "a repeat lies outside its image").map(|()| repeat)
            })?);
        }
        Ok(Self(of_images))
    }
}
