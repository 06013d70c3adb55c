//! Animations as GIF and APNG files, to share.

use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;
use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::files::{replace_entry, write_atomically};
use tabor_formats::internal::pack::{Pixel, name_fault};
use tabor_formats::pack::{Animation, Frame, Pack, Point, Size, Step};

use crate::animate::sequences;
use crate::compose::compose;
use crate::decode::check_animation;
use crate::quantise::quantise;
use crate::trim::check_canvas;
use crate::unpack::prepare;
use crate::{Problem, Progress};

/// Browsers show a GIF frame with a shorter delay for a tenth of a second.
const MIN_CENTISECONDS: u64 = 2;

/// A kind of animated image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FilmFormat {
    /// Plays anywhere, in 255 colours, with each pixel either opaque or clear.
    #[default]
    Gif,
    /// Keeps every pixel.
    Apng,
}

/// What to film, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FilmOptions {
    /// The kind of file.
    pub format: FilmFormat,
    /// Only this animation, or this direction of one, as in `walk_ne`.
    pub animation: Option<String>,
    /// The team's red, green and blue.
    pub team: Option<[u8; 3]>,
    /// The red, green and blue to draw on, instead of clear.
    pub background: Option<[u8; 3]>,
}

/// Writes a file into the folder `output` for each direction of each animation, or one file with them
/// all in turn if `output` has the format's extension. A pack with no animations counts as one.
/// Returns the files.
pub fn film(
    pack: &Pack<impl AsRef<[u8]>>,
    output: &Path,
    options: &FilmOptions,
    progress: &dyn Progress,
) -> Result<Vec<PathBuf>, Problem> {
    let chosen = |(name, animation, _): &(String, &Animation, _)| {
        options.animation.as_ref().is_none_or(|wanted| wanted == name || *wanted == animation.name)
    };
    let named = options.animation.as_ref().and_then(|name| pack.animation(name));
    let mut reels: Vec<(String, bool, Vec<Step>)> = sequences(named.map_or(pack.animations(), std::slice::from_ref))
        .filter(chosen)
        .map(|(name, animation, direction)| (name, animation.loops, direction.steps.clone()))
        .collect();
    if reels.is_empty() {
        if let Some(wanted) = &options.animation {
            let known: Vec<&str> = pack.animations().iter().map(|animation| &animation.name[..]).collect();
            return Err(Problem::new(unknown("animation", wanted, &known)));
        }
        let frames = pack.frames().filter(|frame| !frame.is_layer());
        reels.push((
            "default".into(),
            true,
            frames.map(|frame| Step::new(frame.index(), crate::animate::DEFAULT_MILLISECONDS)).collect(),
        ));
    }
    let frames: Vec<Frame> = pack.frames().collect();
    let unwritable = |path: &Path, error| Problem::at(path, format!("cannot write it: {error}"));
    let extensions = if options.format == FilmFormat::Gif { &["gif"][..] } else { &["png", "apng"] };
    if output.extension().is_some_and(|given| extensions.iter().any(|known| given.eq_ignore_ascii_case(known))) {
        let loops = reels.len() > 1 || reels.iter().any(|(_, loops, _)| *loops);
        let steps = reels.into_iter().flat_map(|(_, _, steps)| steps);
        let bytes =
            encode(&frames, &steps.collect::<Vec<_>>(), loops, options).map_err(|cause| Problem::at(output, cause))?;
        return write_atomically(output, &bytes)
            .map(|()| vec![output.to_owned()])
            .map_err(|error| unwritable(output, error));
    }
    std::fs::create_dir_all(output).map_err(|error| Problem::at(output, format!("cannot make the folder: {error}")))?;
    progress.start("writing", reels.len());
    let write = |(name, loops, steps): (String, bool, Vec<Step>)| {
        let name = if name_fault(&name).is_some() { name.replace(|c: char| !c.is_alphanumeric(), "_") } else { name };
        let path = prepare(output, &name, extensions[0])?;
        let bytes = encode(&frames, &steps, loops, options).map_err(|cause| Problem::at(&path, cause))?;
        progress.advance(1);
        replace_entry(&path, &bytes).map_err(|error| unwritable(&path, error)).map(|()| path)
    };
    reels.into_iter().map(write).collect()
}

fn encode(frames: &[Frame], steps: &[Step], loops: bool, options: &FilmOptions) -> Result<Vec<u8>, Diagnostic> {
    let shown: Vec<Frame> = steps.iter().map(|step| frames[step.frame]).collect();
    let (size, corners) = stage(&shown)?;
    let backdrop = options.background.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]);
    let mut images = vec![RgbaImage::from_pixel(size.width, size.height, Rgba(backdrop)); shown.len()];
    for ((image, corner), frame) in images.iter_mut().zip(corners).zip(shown) {
        compose(image, corner, frame, options.team).map_err(|problem| problem.to_string())?;
    }
    match options.format {
        FilmFormat::Gif => gif(size, images, steps, loops).map_err(Diagnostic::new),
        FilmFormat::Apng => apng(size, &images, steps, loops).map_err(Diagnostic::new),
    }
}

/// The least size that holds every canvas with their pivots on one spot, and each canvas's place in it.
fn stage(frames: &[Frame]) -> Result<(Size, Vec<Point>), Diagnostic> {
    let along = |pivot: fn(Point) -> i32, len: fn(Size) -> u32| {
        let starts: Vec<i64> = frames.iter().map(|frame| -i64::from(pivot(frame.pivot_or_centre()))).collect();
        let least = starts.iter().copied().min().unwrap_or(0);
        let extent =
            starts.iter().zip(frames).map(|(start, frame)| start - least + i64::from(len(frame.canvas()))).max();
        (
            u32::try_from(extent.unwrap_or(0)).unwrap_or(u32::MAX),
            starts.into_iter().map(move |start| (start - least) as i32),
        )
    };
    let (width, xs) = along(|at| at.x, |size| size.width);
    let (height, ys) = along(|at| at.y, |size| size.height);
    let size = Size { width, height };
    check_canvas(size).and(check_animation(frames.len(), size))?;
    Ok((size, xs.zip(ys).map(|(x, y)| Point { x, y }).collect()))
}

fn gif(size: Size, mut images: Vec<RgbaImage>, steps: &[Step], loops: bool) -> Result<Vec<u8>, gif::EncodingError> {
    let mut images: Vec<&mut [Pixel]> = images.iter_mut().map(|image| image.as_chunks_mut().0).collect();
    for pixel in images.iter_mut().flat_map(|image| image.iter_mut()) {
        *pixel = if pixel[3] < 128 { [0; 4] } else { [pixel[0], pixel[1], pixel[2], 255] };
    }
    quantise(&mut images, 256, &[]);
    let mut indices = FxHashMap::from_iter([([0; 4], 0)]);
    let mut palette = vec![0; 3];
    let mut index_of = |pixel: &Pixel| {
        *indices.entry(*pixel).or_insert_with(|| {
            palette.extend(&pixel[..3]);
            (palette.len() / 3 - 1) as u8
        })
    };
    let images: Vec<Vec<u8>> = images.iter().map(|image| image.iter().map(&mut index_of).collect()).collect();

    let (width, height) = (size.width as u16, size.height as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
    if loops {
        encoder.set_repeat(gif::Repeat::Infinite)?;
    }
    // Each delay is rounded so that the sum stays right.
    let mut due = 0;
    let mut shown = 0;
    for (image, step) in images.into_iter().zip(steps) {
        due += u64::from(step.milliseconds);
        let delay = ((due + 5) / 10).saturating_sub(shown).clamp(MIN_CENTISECONDS, u16::MAX.into());
        shown += delay;
        let frame = gif::Frame::from_indexed_pixels(width, height, image, Some(0));
        encoder.write_frame(&gif::Frame { delay: delay as u16, dispose: gif::DisposalMethod::Background, ..frame })?;
    }
    encoder.into_inner()
}

fn apng(size: Size, images: &[RgbaImage], steps: &[Step], loops: bool) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(images.len() as u32, (!loops).into())?;
    let mut writer = encoder.write_header()?;
    for (image, step) in images.iter().zip(steps) {
        let seconds = u16::try_from(step.milliseconds / 1000).unwrap_or(u16::MAX);
        let (over, under) = u16::try_from(step.milliseconds).map_or((seconds, 1), |time| (time, 1000));
        writer.set_frame_delay(over, under)?;
        writer.write_image_data(image)?;
    }
    writer.finish()?;
    Ok(bytes)
}
