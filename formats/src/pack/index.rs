//! The tables of images and frames. An image is a rectangle of compressed pixels; a frame puts an
//! image on a canvas, so that identical frames share one.
//!
//! The tables are stored column by column, because like values side by side deflate well.

use super::geometry::Size;
use super::limits::{MAX_FRAMES, canvas_fits};
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};

#[derive(Clone, Copy, Debug, Default)]
pub struct ImageEntry {
    pub size: Size,
    /// Where the compressed pixels lie in the `DATA` section.
    pub start: u32,
    pub len: u32,
    /// The image's place in the dictionary, if it is in it.
    pub key: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FrameEntry {
    pub image: u32,
    pub canvas: Size,
    pub x: u32,
    pub y: u32,
    /// Shows the image flipped from left to right.
    pub is_mirrored: bool,
}

fn write_column<T>(out: &mut Vec<u8>, rows: &[T], field: impl Fn(&T) -> u32) {
    for row in rows.iter() {
        out.varint(field(row));
    }
}

fn read_column<T>(reader: &mut Reader, rows: &mut [T], field: impl Fn(&mut T) -> &mut u32) -> Result<(), Error> {
    for row in rows.iter_mut() {
        reader.varint().map(|value| *field(row) = value)?;
    }
    Ok(())
}

pub fn write_images(images: &[(Size, Vec<u8>)]) -> Vec<u8> {
    let mut out = Vec::new();
    out.count(images.len());
    write_column(&mut out, images, |(size, _)| size.width);
    write_column(&mut out, images, |(size, _)| size.height);
    write_column(&mut out, images, |(_, data)| data.len() as u32);
    out
}

/// Reads the images, whose bytes must add up to `data_len`.
pub fn read_images(reader: &mut Reader, data_len: usize) -> Result<Vec<ImageEntry>, Error> {
    let mut images = vec![ImageEntry::default(); reader.count(MAX_FRAMES)?];
    read_column(reader, &mut images, |image| &mut image.size.width)?;
    read_column(reader, &mut images, |image| &mut image.size.height)?;
    read_column(reader, &mut images, |image| &mut image.len)?;
    let mut end = 0u64;
    for image in &mut images {
        let fits = image.size == Size::default() || canvas_fits(image.size.width, image.size.height);
        ensure(fits, "an image has an impossible size")?;
        image.start = end as u32;
        end += u64::from(image.len);
    }
    ensure(end == data_len as u64, "the images do not add up to their section")?;
    Ok(images)
}

pub fn write_frames(frames: &[FrameEntry]) -> Vec<u8> {
    let mut out = Vec::new();
    out.count(frames.len());
    let mut unseen = 0;
    for frame in frames {
        out.signed(unseen as i32 - frame.image as i32);
        unseen = unseen.max(frame.image + 1);
    }
    write_column(&mut out, frames, |frame| frame.canvas.width);
    write_column(&mut out, frames, |frame| frame.canvas.height);
    write_column(&mut out, frames, |frame| frame.x);
    write_column(&mut out, frames, |frame| frame.y);
    write_column(&mut out, frames, |frame| frame.is_mirrored.into());
    out
}

pub fn read_frames(reader: &mut Reader, images: &[ImageEntry]) -> Result<Vec<FrameEntry>, Error> {
    let mut frames = vec![FrameEntry::default(); reader.count(MAX_FRAMES)?];
    let mut unseen = 0u32;
    for frame in &mut frames {
        frame.image = unseen.wrapping_sub(reader.signed()? as u32);
        ensure((frame.image as usize) < images.len(), "a frame has no image")?;
        unseen = unseen.max(frame.image + 1);
    }
    read_column(reader, &mut frames, |frame| &mut frame.canvas.width)?;
    read_column(reader, &mut frames, |frame| &mut frame.canvas.height)?;
    read_column(reader, &mut frames, |frame| &mut frame.x)?;
    read_column(reader, &mut frames, |frame| &mut frame.y)?;
    for frame in &mut frames {
        frame.is_mirrored = reader.varint()? & 1 != 0;
        let size = images[frame.image as usize].size;
        let canvas = frame.canvas;
        ensure(canvas_fits(canvas.width, canvas.height), "a canvas has an impossible size")?;
        let inside =
            frame.x.saturating_add(size.width) <= canvas.width && frame.y.saturating_add(size.height) <= canvas.height;
        ensure(inside, "a frame lies outside its canvas")?;
    }
    Ok(frames)
}
