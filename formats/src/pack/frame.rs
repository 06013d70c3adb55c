//! One frame of an open pack.

use super::geometry::{Point, Rect, Size};
use super::index::{FrameEntry, ImageEntry};
use super::layers::Style;
use super::markers::Marker;
use super::parts::Parts;
use super::team;
use super::trace::PixelTrace;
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

    #[doc(hidden)]
    pub fn image(self) -> &'a ImageEntry {
        &self.parts.images[self.entry().image as usize]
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
        let entry = self.entry();
        let size = self.image().size;
        Rect { x: entry.x, y: entry.y, width: size.width, height: size.height }
    }

    /// Frames of one pack with the same id decode to the same pixels: a key for a texture cache.
    pub fn image_id(self) -> usize {
        2 * self.entry().image as usize + usize::from(self.is_mirrored())
    }

    /// Whether the frame is stored as the mirror image of another. Decoding flips it back.
    pub fn is_mirrored(self) -> bool {
        self.entry().is_mirrored
    }

    /// The point of the canvas that stands on the ground, if the artist gave one.
    pub fn pivot(self) -> Option<Point> {
        *self.parts.pivots.get(self.index)?
    }

    /// The pivot, or else the centre of the canvas.
    pub fn pivot_or_centre(self) -> Point {
        self.pivot().unwrap_or(Point { x: self.canvas().width as i32 / 2, y: self.canvas().height as i32 / 2 })
    }

    /// The frame's named points and boxes, in order of name.
    pub fn markers(self) -> &'a [Marker] {
        self.parts.markers.of(self.index)
    }

    /// The point or box called `name`.
    pub fn marker(self, name: &str) -> Option<&'a Marker> {
        self.markers().iter().find(|marker| marker.name == name)
    }

    #[doc(hidden)]
    pub fn style(self) -> Option<&'a Style> {
        self.parts.layers.of(self.index).map(|(_, style)| style)
    }

    /// Whether this is the team-colour mask or the shadow of another frame, and not drawn by itself.
    pub fn is_layer(self) -> bool {
        self.parts.layers.is_layer(self.index)
    }

    /// The frame that marks this one's team colour. It has the same canvas.
    pub fn team_mask(self) -> Option<Self> {
        self.parts.layers.of(self.index)?.0.mask.map(|index| Self { index: index as usize, ..self })
    }

    /// The frame to draw beneath this one, at [`Self::shadow_opacity`]. It has the same canvas.
    pub fn shadow(self) -> Option<Self> {
        self.parts.layers.of(self.index)?.0.shadow.map(|index| Self { index: index as usize, ..self })
    }

    /// What to scale the alpha of [`Self::shadow`] by, with 255 for 1.
    pub fn shadow_opacity(self) -> u8 {
        self.parts.layers.of(self.index).map_or(255, |(_, style)| style.shadow_opacity)
    }

    /// Whether the frame has a team-colour mask or key colours.
    pub fn takes_team_colour(self) -> bool {
        self.parts
            .layers
            .of(self.index)
            .is_some_and(|(links, style)| links.mask.is_some() || !style.key_ranges.is_empty())
    }

    /// Decodes the pixels of [`Self::rect`] into the start of `buffer`, and returns that part.
    /// Allocates nothing.
    pub fn decode(self, buffer: &mut [u8]) -> Result<&mut [u8], Error> {
        let out = start_of(buffer, self.image().size)?;
        self.parts.decode(self.file, self.entry().image as usize, out.as_chunks_mut().0)?;
        self.flip_back(out.as_chunks_mut::<4>().0);
        Ok(out)
    }

    fn flip_back<T>(self, pixels: &mut [T]) {
        if self.is_mirrored() {
            for pixel in pixels.chunks_mut(self.image().size.width.max(1) as usize) {
                <[T]>::reverse(pixel);
            }
        }
    }

    /// Like [`Self::decode`], with the team's parts in this red, green and blue, and their shading kept.
    /// The mask is decoded into `scratch`. Allocates nothing.
    pub fn decode_team<'b>(
        self,
        team: [u8; 3],
        buffer: &'b mut [u8],
        scratch: &mut [u8],
    ) -> Result<&'b mut [u8], Error> {
        let out = self.decode(buffer)?;
        let Some((_, style)) = self.parts.layers.of(self.index) else { return Ok(out) };
        let (mask_rect, mask) = match self.team_mask() {
            Some(mask) => (mask.rect(), mask.decode(scratch)?.as_chunks().0),
            None => (Rect::default(), &[][..]),
        };
        let rect = self.rect();
        for (row, y) in out.as_chunks_mut().0.chunks_mut(rect.width.max(1) as usize).zip(rect.y..) {
            for (pixel, x) in row.iter_mut().zip(rect.x..).filter(|(pixel, _)| **pixel != [0; 4]) {
                let masked = mask_rect.index_of(x, y).map(|index| mask[index]);
                team::paint(pixel, team, style.team_brightness, team::strength(*pixel, masked, &style.key_ranges));
            }
        }
        Ok(out)
    }

    /// The cost and the origin of each pixel of [`Self::rect`].
    #[doc(hidden)]
    pub fn trace(self) -> Result<Vec<PixelTrace>, Error> {
        let mut pixels = self.parts.trace(self.file, self.entry().image as usize)?;
        self.flip_back(&mut pixels);
        Ok(pixels)
    }

    /// Decodes the whole [`Self::canvas`] into the start of `buffer`, and returns that part.
    /// Allocates nothing.
    pub fn decode_canvas(self, buffer: &mut [u8]) -> Result<&mut [u8], Error> {
        let canvas = self.canvas();
        let rect = self.rect();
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
    let needed = size.rgba_bytes();
    let given = buffer.len();
    buffer.get_mut(..needed).ok_or(Error::BufferTooSmall { needed, given })
}

impl std::fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Frame").field("name", &self.name()).field("rect", &self.rect()).finish_non_exhaustive()
    }
}
