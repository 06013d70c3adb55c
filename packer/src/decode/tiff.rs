//! The first page of a TIFF file. The `image` crate leaves out palettes, grey with alpha, and premultiplied alpha.

use std::io::Cursor;

use image::{DynamicImage, ImageBuffer, ImageFormat, Rgb, RgbImage};
use tabor_formats::diagnostic::Diagnostic;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ExtraSamples, PhotometricInterpretation, Tag};

use super::frames::{Notes, broken};

fn open(bytes: &[u8]) -> Result<Decoder<Cursor<&[u8]>>, Diagnostic> {
    Decoder::new(Cursor::new(bytes)).map_err(broken)
}

pub fn dimensions(bytes: &[u8]) -> Result<(u32, u32), Diagnostic> {
    open(bytes)?.dimensions().map_err(broken)
}

pub fn decode(bytes: &[u8], notes: &mut Notes) -> Result<DynamicImage, Diagnostic> {
    let mut tiff = open(bytes)?;
    if tiff.more_images() {
        notes.warning = Some(Diagnostic::new("only its first page is packed").with_help("export the others as files"));
    }
    let mut first_value = |tag| tiff.find_tag_unsigned_vec::<u16>(tag).ok().flatten()?.first().copied();
    let has_palette =
        first_value(Tag::PhotometricInterpretation) == Some(PhotometricInterpretation::RGBPalette.to_u16());
    let is_premultiplied = first_value(Tag::ExtraSamples) == Some(ExtraSamples::AssociatedAlpha.to_u16());
    let image = if has_palette {
        decode_indexed(bytes, &tiff.get_tag_u16_vec(Tag::ColorMap).map_err(broken)?)?
    } else if matches!(tiff.colortype(), Ok(ColorType::Multiband { num_samples: 2, .. })) {
        decode_grey_with_alpha(tiff)?
    } else {
        image::load_from_memory_with_format(bytes, ImageFormat::Tiff).map_err(unsupported)?
    };
    Ok(if is_premultiplied { unpremultiplied(image, notes) } else { image })
}

fn unsupported(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("Tabor cannot read this TIFF ({cause})")).with_help("export it as PNG")
}

fn samples(tiff: Decoder<Cursor<&[u8]>>) -> Result<DecodingResult, Diagnostic> {
    // The canvas has been checked already.
    tiff.with_limits(Limits::unlimited()).read_image().map_err(unsupported)
}

fn decode_grey_with_alpha(mut tiff: Decoder<Cursor<&[u8]>>) -> Result<DynamicImage, Diagnostic> {
    let (width, height) = tiff.dimensions().map_err(broken)?;
    let image = match samples(tiff)? {
        DecodingResult::U8(samples) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8),
        DecodingResult::U16(samples) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA16),
        _ => None,
    };
    image.ok_or_else(|| unsupported("its samples are not of 8 or 16 bits"))
}

/// The `tiff` crate refuses a palette, so it is given a copy that calls the indices grey levels.
fn decode_indexed(bytes: &[u8], palette: &[u16]) -> Result<DynamicImage, Diagnostic> {
    let as_grey = relabelled_as_grey(bytes).ok_or_else(|| unsupported("its palette is not stored as usual"))?;
    let mut tiff = open(&as_grey)?;
    let (width, height) = tiff.dimensions().map_err(broken)?;
    let bits = match tiff.colortype().map_err(unsupported)? {
        ColorType::Gray(bits @ (1 | 2 | 4 | 8)) if palette.len() == 3 << bits => usize::from(bits),
        _ => return Err(unsupported("it has alpha beside its palette, or over 256 colours")),
    };
    let row_bytes = (width as usize * bits).div_ceil(8);
    let indices = match samples(tiff)? {
        DecodingResult::U8(indices) if indices.len() >= row_bytes * height as usize => indices,
        _ => return Err(broken("it is cut short")),
    };
    let pixel = |x: u32, y: u32| {
        let bit = x as usize * bits;
        let byte = usize::from(indices[y as usize * row_bytes + bit / 8]);
        let index = (byte >> (8 - bits - bit % 8)) % (1 << bits);
        // All the reds come first, then the greens and the blues, in 16 bits each.
        Rgb([0, 1, 2].map(|channel| (palette[(channel << bits) + index] >> 8) as u8))
    };
    Ok(RgbImage::from_fn(width, height, pixel).into())
}

fn relabelled_as_grey(bytes: &[u8]) -> Option<Vec<u8>> {
    const ENTRY_BYTES: usize = 12;
    let is_big_endian = bytes.starts_with(b"MM");
    let number = |start: usize, length: usize| {
        let mut digits = bytes.get(start..start.checked_add(length)?)?.to_vec();
        if !is_big_endian {
            digits.reverse();
        }
        Some(digits.into_iter().fold(0, |number, digit| number << 8 | usize::from(digit)))
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + index * ENTRY_BYTES);
    let entry = entries.find(|&entry| number(entry, 2) == Some(Tag::PhotometricInterpretation.to_u16().into()))?;
    let mut copy = bytes.to_vec();
    *copy.get_mut(entry + 8 + usize::from(is_big_endian))? = PhotometricInterpretation::BlackIsZero.to_u16() as u8;
    Some(copy)
}

fn unpremultiplied(image: DynamicImage, notes: &mut Notes) -> DynamicImage {
    notes.was_rounded = image.color().bytes_per_pixel() > image.color().channel_count();
    let mut wide = image.into_rgba16();
    for pixel in wide.pixels_mut().filter(|pixel| pixel[3] > 0) {
        let alpha = u32::from(pixel[3]);
        for level in &mut pixel.0[..3] {
            *level = (u32::from(*level) * u32::from(u16::MAX) / alpha).min(u16::MAX.into()) as u16;
        }
    }
    DynamicImage::from(wide).into_rgba8().into()
}
