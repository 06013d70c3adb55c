//! Decodes an image file, still or animated, into whole RGBA frames.
//!
//! APNG and WebP frames are put together here, because the `image` crate disposes of some wrongly.

mod apng;
mod frames;
mod gif;
mod layered;
mod photoshop;
mod tiff;
mod webp;

use std::borrow::Cow;
use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::has_ending;
use tabor_formats::pack::Size;

pub use self::frames::{Notes, Plays, check_animation};
use self::frames::{TakeFrame, broken};
use self::photoshop::Photoshop;
use crate::aseprite::{Aseprite, is_aseprite};
use crate::trim::check_canvas;

/// An image file whose header has been read.
pub struct ImageFile<'a> {
    pub canvas: Size,
    content: Content<'a>,
}

enum Content<'a> {
    Plain(ImageFormat, Cow<'a, [u8]>),
    Photoshop(Photoshop<'a>),
}

impl<'a> ImageFile<'a> {
    /// Goes by the content, since extensions lie.
    pub fn open(path: &Path, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        if photoshop::is_photoshop(bytes) {
            let file = Photoshop::open(bytes)?;
            return Ok(Self { canvas: file.canvas, content: Content::Photoshop(file) });
        }
        let bytes = if layered::is_archive(bytes) { Cow::Owned(layered::flattened(bytes)?) } else { bytes.into() };
        let format = format_of(path, &bytes)?;
        let (width, height) = match format {
            ImageFormat::Tiff => tiff::dimensions(&bytes)?,
            _ => reader(format, &bytes).into_dimensions().map_err(|error| explain(format, error))?,
        };
        let canvas = Size { width, height };
        check_canvas(canvas)?;
        Ok(Self { canvas, content: Content::Plain(format, bytes) })
    }

    /// Gives each frame, with its time if it has one, to `take`.
    pub fn decode(&self, take: TakeFrame) -> Result<Notes, Diagnostic> {
        let mut notes = Notes::default();
        let image = match &self.content {
            Content::Plain(ImageFormat::Gif, bytes) => return gif::decode(bytes, self.canvas, take),
            Content::Plain(ImageFormat::Png, bytes) if apng::is_animated(bytes) => {
                return apng::decode(bytes, self.canvas, take);
            }
            Content::Plain(ImageFormat::WebP, bytes) if webp::is_animated(bytes) => {
                return webp::decode(bytes, self.canvas, take);
            }
            Content::Plain(ImageFormat::Tiff, bytes) => tiff::decode(bytes, &mut notes)?,
            Content::Plain(format, bytes) => decode_still(*format, bytes)?,
            Content::Photoshop(file) => file.decode()?,
        };
        notes.was_rounded |= image.color().bytes_per_pixel() > image.color().channel_count();
        take(image.into_rgba8(), None)?;
        Ok(notes)
    }
}

/// The picture in a file, or the first if it has several.
pub fn read_still(path: &Path, bytes: &[u8]) -> Result<image::RgbaImage, Diagnostic> {
    if is_aseprite(bytes) {
        let file = Aseprite::open(bytes)?;
        check_canvas(file.canvas())?;
        return file.draw(0, &file.visible(&[], &[]));
    }
    let mut first = None;
    ImageFile::open(path, bytes)?.decode(&mut |image, _| {
        first.get_or_insert(image);
        Ok(())
    })?;
    first.ok_or_else(|| Diagnostic::new("it has no picture"))
}

fn reader(format: ImageFormat, bytes: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(bytes), format)
}

fn explain(format: ImageFormat, error: ImageError) -> Diagnostic {
    match error {
        ImageError::Unsupported(_) if !format.reading_enabled() => {
            Diagnostic::new(format!("it is a {format:?} image, which Tabor does not read")).with_help("save it as PNG")
        }
        ImageError::Unsupported(error) => Diagnostic::new(error).with_help("save it as an 8-bit PNG"),
        _ => broken(error),
    }
}

fn decode_still(format: ImageFormat, bytes: &[u8]) -> Result<DynamicImage, Diagnostic> {
    let failed = |error| explain(format, error);
    let mut decoder = reader(format, bytes).into_decoder().map_err(failed)?;
    let orientation = decoder.orientation().map_err(failed)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    if format == ImageFormat::Jpeg {
        // The JPEG decoder paints what is missing grey and reports no error.
        let last_scan = bytes.windows(2).rposition(|marker| marker == [0xff, 0xda]).unwrap_or(0);
        if !bytes[last_scan..].windows(2).any(|marker| marker == [0xff, 0xd9]) {
            return Err(Diagnostic::new("the image is cut short").with_help("export it again"));
        }
        image.apply_orientation(orientation);
    }
    Ok(image)
}

fn format_of(path: &Path, bytes: &[u8]) -> Result<ImageFormat, Diagnostic> {
    // TGA has no signature, and some of its headers look like an icon's.
    let is_tga = has_ending(path, "tga");
    match image::guess_format(bytes) {
        _ if bytes.is_empty() => Err(Diagnostic::new("the file is empty").with_help("export it again")),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Err(Diagnostic::new("it is a Git LFS pointer, not the image").with_help("run `git lfs pull`"))
        }
        Ok(format) if format.reading_enabled() || !is_tga => Ok(format),
        _ if is_tga => Ok(ImageFormat::Tga),
        _ => Err(Diagnostic::new("it is not an image that Tabor reads").with_help("export it again or remove it")),
    }
}
