//! Reads image files into named pictures: one from a still image, many from a sheet or an animation.

use std::path::Path;

use image::{GenericImageView, RgbaImage};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tabor_formats::internal::pack::MAX_FRAMES;
use tabor_formats::pack::Size;

use crate::decode::{Notes, decode};
use crate::find::SourceFile;
use crate::{Options, Picture, Problem, Progress};

#[derive(Default)]
pub struct Loaded {
    pub pictures: Vec<Picture>,
    pub source_bytes: u64,
    pub warnings: Vec<Problem>,
    pub problems: Vec<Problem>,
}

struct LoadedFile {
    pictures: Vec<Picture>,
    bytes: usize,
    notes: Notes,
}

pub fn load(files: &[SourceFile], options: &Options, progress: &dyn Progress) -> Loaded {
    progress.start("reading", files.len());
    let results: Vec<_> =
        files.par_iter().map(|file| load_file(file, options)).inspect(|_| progress.advance(1)).collect();

    let mut loaded = Loaded::default();
    let (mut paths, mut rounded): (Vec<&Path>, Vec<&Path>) = Default::default();
    for (file, result) in files.iter().zip(results) {
        match result {
            Ok(LoadedFile { pictures, bytes, notes }) => {
                paths.extend(pictures.iter().map(|_| file.path.as_path()));
                loaded.pictures.extend(pictures);
                loaded.source_bytes += bytes as u64;
                rounded.extend(notes.was_rounded.then_some(file.path.as_path()));
            }
            Err(cause) => loaded.problems.push(Problem::at(&file.path, cause)),
        }
    }
    if let [first, others @ ..] = &rounded[..] {
        let more = if others.is_empty() { String::new() } else { format!(", here and in {} more", others.len()) };
        loaded.warnings.push(Problem::at(first, format!("16 bits a channel were rounded to 8{more}")));
    }
    loaded.check_names(&paths);
    loaded
}

fn load_file(file: &SourceFile, options: &Options) -> Result<LoadedFile, String> {
    let bytes = std::fs::read(&file.path).map_err(|error| format!("cannot read it: {error}"))?;
    let mut pictures: Vec<Picture> = Vec::new();
    let notes = decode(&file.path, &bytes, |mut rgba, milliseconds| {
        if let Some(key) = options.colour_key {
            rgba.pixels_mut().filter(|pixel| pixel.0[..3] == key).for_each(|pixel| pixel.0 = [0; 4]);
        }
        let size = |rgba: &RgbaImage| Size { width: rgba.width(), height: rgba.height() };
        let mut add = |rgba: &RgbaImage| {
            if pictures.len() == MAX_FRAMES {
                return Err(format!("it has more than {MAX_FRAMES} frames; split it"));
            }
            let picture = Picture::new(format!("{}/{:04}", file.name, pictures.len()), size(rgba), rgba, options);
            pictures.push(Picture { milliseconds, ..picture.map_err(|problem| problem.to_string())? });
            Ok(())
        };
        match options.sheet {
            Some(sheet) => sheet
                .cut(size(&rgba))?
                .into_iter()
                .try_for_each(|cell| add(&rgba.view(cell.x, cell.y, cell.width, cell.height).to_image())),
            None => add(&rgba),
        }
    })?;
    if let ([only], None) = (&mut pictures[..], options.sheet) {
        only.name.clone_from(&file.name);
    }
    pictures.iter_mut().for_each(|picture| picture.plays_once = notes.plays_once);
    Ok(LoadedFile { pictures, bytes: bytes.len(), notes })
}

impl Loaded {
    /// Reports different files whose frames share a name, once for each two. `paths` has each picture's.
    fn check_names(&mut self, paths: &[&Path]) {
        let mut exact: FxHashMap<&str, &Path> = FxHashMap::default();
        let mut folded: FxHashMap<String, &Path> = FxHashMap::default();
        let mut told = None;
        for (Picture { name, .. }, &path) in self.pictures.iter().zip(paths) {
            let (twin, alike) = (exact.insert(name, path), folded.insert(name.to_lowercase(), path));
            let Some(other) = twin.or(alike).filter(|&other| told.replace((other, path)) != Some((other, path))) else {
                continue;
            };
            let other = other.display();
            if twin.is_some() {
                let advice = "rename one, or pack a folder that holds both";
                self.problems
                    .push(Problem::at(path, format!("it and {other} would both be the frame {name:?}; {advice}")));
            } else {
                let risk = "on Windows and macOS they unpack to one file";
                self.warnings.push(Problem::at(path, format!("its name differs from {other} only in case; {risk}")));
            }
        }
    }
}
