//! Reads image files into pictures.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};
use rayon::prelude::*;
use tabor_formats::pack::Size;

use crate::find::SourceFile;
use crate::trim::check_canvas;
use crate::{Options, Picture, Problem, Progress};

#[derive(Default)]
pub struct Loaded {
    pub pictures: Vec<Picture>,
    pub source_bytes: u64,
    pub warnings: Vec<Problem>,
    pub problems: Vec<Problem>,
}

struct Decoded {
    rgba: RgbaImage,
    was_rounded: bool,
}

pub fn load(files: &[SourceFile], options: &Options, progress: &dyn Progress) -> Loaded {
    progress.start("reading", files.len());
    let load_one = |file: &SourceFile| {
        let fault = |cause: String| Problem::at(&file.path, cause);
        let bytes = std::fs::read(&file.path).map_err(|error| fault(format!("cannot read it: {error}")))?;
        let Decoded { rgba, was_rounded } = decode(&bytes).map_err(fault)?;
        let canvas = Size { width: rgba.width(), height: rgba.height() };
        Ok((Picture::new(&file.name, canvas, &rgba, options)?, bytes.len(), was_rounded))
    };
    let results: Vec<Result<_, Problem>> = files.par_iter().map(load_one).inspect(|_| progress.advance(1)).collect();

    let mut loaded = Loaded::default();
    let mut rounded = Vec::new();
    for (file, result) in files.iter().zip(results) {
        match result {
            Ok((picture, bytes, was_rounded)) => {
                loaded.pictures.push(picture);
                loaded.source_bytes += bytes as u64;
                rounded.extend(was_rounded.then_some(&file.path));
            }
            Err(problem) => loaded.problems.push(problem),
        }
    }
    if let [first, others @ ..] = &rounded[..] {
        let more = if others.is_empty() { String::new() } else { format!(", here and in {} more", others.len()) };
        loaded.warnings.push(Problem::at(first, format!("16 bits a channel were rounded to 8{more}")));
    }
    loaded
}

/// Goes by the content, since extensions lie.
fn decode(bytes: &[u8]) -> Result<Decoded, String> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err("it is a Git LFS pointer, not the image; run `git lfs pull`".into());
    }
    let format = image::guess_format(bytes).map_err(|_| match bytes {
        [] => "the file is empty; export it again",
        _ => "it is not a PNG or JPEG image; export it again or remove it",
    })?;
    let broken = |error: ImageError| match error {
        ImageError::Unsupported(_) if !format.reading_enabled() => {
            format!("it is a {format:?} image, which Tabor does not read; save it as PNG")
        }
        _ => format!("the image is broken ({}); export it again", error.to_string().trim_end_matches(['.', '\n'])),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    check_canvas(Size { width, height })?;
    let colour = decoder.color_type();
    let orientation = decoder.orientation().map_err(broken)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(broken)?;
    if format == image::ImageFormat::Jpeg {
        // The JPEG decoder paints what is missing grey and reports no error.
        let last_scan = bytes.windows(2).rposition(|marker| marker == [0xff, 0xda]).unwrap_or(0);
        if !bytes[last_scan..].windows(2).any(|marker| marker == [0xff, 0xd9]) {
            return Err("the image is cut short; export it again".into());
        }
        image.apply_orientation(orientation);
    }
    Ok(Decoded { rgba: image.into_rgba8(), was_rounded: colour.bytes_per_pixel() > colour.channel_count() })
}
