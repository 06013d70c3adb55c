//! One frame of an open pack.

use super::geometry::{Rect, Size};
use super::index::{FrameEntry, ImageEntry};
use super::reader::Parts;
use crate::error::Error;

/// One frame of a [`Pack`](super::Pack). It is a cheap handle; nothing is decoded until asked for.
///
/// Pixels are 8-bit RGBA with straight alpha, row after row from the top, with no padding.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    file: &'a [u8],
    parts: &'a Parts,
    index: usize,
}

impl<'a> Frame<'a> {
    pub(super) fn new(file: &'a [u8], parts: &'a Parts, index: usize) -> Self {
        Self { file, parts, index }
    }

    fn entry(self) -> &'a FrameEntry {
        &self.parts.frames[self.index]
    }

    fn image(self) -> &'a ImageEntry {
        &self.parts.images[self.image_id()]
    }

    /// The frame's place in the pack, counted from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The name that [`Pack::find`](super::Pack::find) knows the frame by.
    pub fn name(self) -> &'a str {
        self.parts.names.get(self.index)
    }

    /// The size of the picture before it was trimmed.
    pub fn canvas(self) -> Size {
        self.entry().canvas
    }

    /// The part of the canvas that is not clear. It is empty if the whole frame is clear.
    pub fn rect(self) -> Rect {
        let (entry, size) = (self.entry(), self.image().size);
        Rect { x: entry.x, y: entry.y, width: size.width, height: size.height }
    }

    /// Frames of one pack with the same id decode to the same pixels: a key for a texture cache.
    pub fn image_id(self) -> usize {
        self.entry().image as usize
    }

    /// Decodes the pixels of [`Self::rect`] into the start of `buffer`, and returns that part.
    /// Allocates nothing.
    pub fn decode(self, buffer: &mut [u8]) -> Result<&mut [u8], Error> {
        let out = start_of(buffer, self.image().size)?;
        self.parts.decode(self.file, self.image(), out.as_chunks_mut().0)?;
        Ok(out)
    }

    /// Decodes the whole [`Self::canvas`] into the start of `buffer`, and returns that part.
    /// Allocates nothing.
    pub fn decode_canvas(self, buffer: &mut [u8]) -> Result<&mut [u8], Error> {
        let (canvas, rect) = (self.canvas(), self.rect());
        let out = start_of(buffer, canvas)?;
        self.decode(out)?;
        // Rows only ever move towards the end, so the last goes first.
        let row_bytes = rect.width as usize * 4;
        let mut placed = out.len();
        for row in (0..rect.height as usize).rev() {
            let target = ((rect.y as usize + row) * canvas.width as usize + rect.x as usize) * 4;
            out.copy_within(row * row_bytes..(row + 1) * row_bytes, target);
            out[target + row_bytes..placed].fill(0);
            placed = target;
        }
        out[..placed].fill(0);
        Ok(out)
    }
}

fn start_of(buffer: &mut [u8], size: Size) -> Result<&mut [u8], Error> {
    let (needed, given) = (size.rgba_bytes(), buffer.len());
    buffer.get_mut(..needed).ok_or(Error::BufferTooSmall { needed, given })
}

impl std::fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Frame").field("name", &self.name()).field("rect", &self.rect()).finish_non_exhaustive()
    }
}
