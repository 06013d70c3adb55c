//! Writes a pack's frames out as PNG files.

use std::fs;
use std::path::{Component, Path, PathBuf};

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rayon::prelude::*;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::replace_entry;
use tabor_formats::pack::{Frame, Pack, Size};

use crate::{Problem, Problems, Progress};

/// Writes each frame on its full canvas to `folder/NAME.png`, and nothing outside `folder`.
/// Call [`Pack::verify`] first: a damaged frame may decode to wrong pixels.
pub fn unpack(pack: &Pack<impl AsRef<[u8]>>, folder: &Path, progress: &dyn Progress) -> Result<(), Problems> {
    fs::create_dir_all(folder).map_err(|error| Problem::at(folder, format!("cannot make the folder: {error}")))?;
    let frames: Vec<Frame> = pack.frames().collect();
    let paths: Vec<PathBuf> =
        frames.iter().map(|frame| prepare(folder, frame.name(), "png")).collect::<Result<_, _>>()?;
    progress.start("writing", frames.len());
    let written = frames.par_iter().zip(&paths).map(|(&frame, path)| write(frame, path));
    Problems::check(written.inspect(|_| progress.advance(1)).filter_map(Result::err).collect())
}

/// Makes the folders for a frame and returns its path.
pub(crate) fn prepare(folder: &Path, name: &str, extension: &str) -> Result<PathBuf, Problem> {
    let relative = format!("{name}.{extension}");
    let mut path = folder.to_owned();
    let mut parts = relative.split('/').peekable();
    while let Some(part) = parts.next() {
        // The reader has refused `..` already; this is for what only some systems treat specially.
        if !Path::new(part).components().eq([Component::Normal(part.as_ref())]) {
            return Err(Problem::at(folder, format!("the frame {name:?} cannot be a file on this system")));
        }
        path.push(part);
        if parts.peek().is_some() {
            if path.is_symlink() {
                return Err(Problem::at(
                    &path,
                    Diagnostic::new("it is a link, which could lead out of the folder").with_help("remove it"),
                ));
            }
            fs::create_dir_all(&path)
                .map_err(|error| Problem::at(&path, format!("cannot make the folder: {error}")))?;
        }
    }
    Ok(path)
}

fn write(frame: Frame, path: &Path) -> Result<(), Problem> {
    let Size { width, height } = frame.canvas();
    let mut rgba = vec![0; frame.canvas().rgba_bytes()];
    frame.decode_canvas(&mut rgba).map_err(|error| Problem::in_frame(frame, error))?;
    let mut png = Vec::new();
    let encoded = PngEncoder::new(&mut png).write_image(&rgba, width, height, ExtendedColorType::Rgba8);
    encoded.map_err(|error| Problem::at(path, Diagnostic::new(error)))?;
    replace_entry(path, &png).map_err(|error| Problem::at(path, format!("cannot write it: {error}")))
}
