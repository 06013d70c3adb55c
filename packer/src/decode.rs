//! Decodes an image file, still or animated, into whole RGBA frames.

use std::io::Cursor;
use std::path::Path;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::MAX_FRAMES;
use tabor_formats::pack::Size;

use crate::trim::check_canvas;

pub const EXTENSIONS: [&str; 9] = ["png", "apng", "gif", "jpg", "jpeg", "bmp", "dib", "tga", "webp"];
/// A few bytes of an animation can stand for a whole canvas, so its frames together are bounded too.
const MAX_ANIMATION_PIXELS: usize = 1 << 30;
/// Browsers take a shorter delay for no delay given, and artists go by what browsers show.
const MIN_MILLISECONDS: u32 = 11;

/// What a file says besides its frames.
#[derive(Clone, Copy, Default)]
pub struct Notes {
    pub was_rounded: bool,
    pub plays_once: bool,
}

/// Gives each frame, with its time if it has one, to `take`. Goes by the content, since extensions lie.
pub fn decode(
    path: &Path,
    bytes: &[u8],
    mut take: impl FnMut(RgbaImage, Option<u32>) -> Result<(), Diagnostic>,
) -> Result<Notes, Diagnostic> {
    let format = format_of(path, bytes)?;
    let broken = |error: ImageError| match error {
        ImageError::Unsupported(_) if !format.reading_enabled() => {
            Diagnostic::new(format!("it is a {format:?} image, which Tabor does not read")).with_help("save it as PNG")
        }
        ImageError::Unsupported(error) => Diagnostic::new(error).with_help("save it as an 8-bit PNG"),
        _ => Diagnostic::new(format!("the image is broken ({})", error.to_string().trim_end_matches(['.', '\n'])))
            .with_help("export it again"),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    check_canvas(Size { width, height })?;

    if let Some((frames, loops)) = animation(format, bytes).map_err(broken)? {
        check_animation(stated_frames(format, bytes), Size { width, height })?;
        let mut count = 0;
        for frame in frames {
            count += 1;
            check_animation(count, Size { width, height })?;
            let frame = frame.map_err(broken)?;
            let (over, under) = frame.delay().numer_denom_ms();
            let milliseconds = over.saturating_add(under / 2).checked_div(under);
            take(
                frame.into_buffer(),
                milliseconds.filter(|&time| time >= MIN_MILLISECONDS || time > 0 && format == ImageFormat::Png),
            )?;
        }
        // `image` takes a GIF that says nothing of looping to loop, where browsers play it once.
        let is_silent_gif = format == ImageFormat::Gif
            && gif::Decoder::new(bytes).is_ok_and(|gif| gif.repeat() == gif::Repeat::Finite(0));
        let plays_once = is_silent_gif || matches!(loops, LoopCount::Finite(times) if times.get() == 1);
        return if count == 0 {
            Err(Diagnostic::new("the animation has no frames").with_help("export it again"))
        } else {
            Ok(Notes { plays_once, ..Notes::default() })
        };
    }

    let colour = decoder.color_type();
    let orientation = decoder.orientation().map_err(broken)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(broken)?;
    if format == ImageFormat::Jpeg {
        // The JPEG decoder paints what is missing grey and reports no error.
        let last_scan = bytes.windows(2).rposition(|marker| marker == [0xff, 0xda]).unwrap_or(0);
        if !bytes[last_scan..].windows(2).any(|marker| marker == [0xff, 0xd9]) {
            return Err(Diagnostic::new("the image is cut short").with_help("export it again"));
        }
        image.apply_orientation(orientation);
    }
    take(image.into_rgba8(), None)?;
    Ok(Notes { was_rounded: colour.bytes_per_pixel() > colour.channel_count(), ..Notes::default() })
}

pub fn check_animation(frames: usize, canvas: Size) -> Result<(), Diagnostic> {
    if frames > MAX_FRAMES {
        return Err(Diagnostic::new(format!("it has more than {MAX_FRAMES} frames")).with_help("split it"));
    }
    if frames.saturating_mul(canvas.pixels()) > MAX_ANIMATION_PIXELS {
        return Err(Diagnostic::new(format!("its frames have more than {MAX_ANIMATION_PIXELS} pixels in all"))
            .with_help("split it"));
    }
    Ok(())
}

/// How many frames an animation has, if that can be told without decoding them; else 0.
fn stated_frames(format: ImageFormat, bytes: &[u8]) -> usize {
    let of_gif = || {
        let mut options = gif::DecodeOptions::new();
        options.skip_frame_decoding(true);
        Some(options.read_info(bytes).ok()?.into_iter().map_while(Result::ok).count())
    };
    let of_png =
        || Some(png::Decoder::new(Cursor::new(bytes)).read_info().ok()?.info().animation_control?.num_frames as usize);
    match format {
        ImageFormat::Gif => of_gif().unwrap_or(0),
        ImageFormat::Png => of_png().unwrap_or(0),
        _ => 0,
    }
}

fn format_of(path: &Path, bytes: &[u8]) -> Result<ImageFormat, Diagnostic> {
    // TGA has no signature, and some of its headers look like an icon's.
    let is_tga = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tga"));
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

/// The frames, each with those before it disposed of and blended as the file says.
fn animation(format: ImageFormat, bytes: &[u8]) -> Result<Option<(image::Frames<'_>, LoopCount)>, ImageError> {
    fn start<'a>(decoder: impl AnimationDecoder<'a>) -> (image::Frames<'a>, LoopCount) {
        let loops = decoder.loop_count();
        (decoder.into_frames(), loops)
    }
    let bytes = Cursor::new(bytes);
    Ok(match format {
        ImageFormat::Gif => Some(start(GifDecoder::new(bytes)?)),
        ImageFormat::WebP => Some(WebPDecoder::new(bytes)?).filter(WebPDecoder::has_animation).map(start),
        ImageFormat::Png => {
            let decoder = PngDecoder::new(bytes)?;
            if decoder.is_apng()? { Some(start(decoder.apng()?)) } else { None }
        }
        _ => None,
    })
}
