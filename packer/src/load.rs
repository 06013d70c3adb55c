//! Reads image files into named pictures: one from a still image, many from a sheet or an animation.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::inputs;

use crate::animate::Cue;
use crate::cut::{Cut, cut};
use crate::file_types::ArtType;
use crate::find::SourceFile;
use crate::memory::MemoryBudget;
use crate::recipe::Recipe;
use crate::{Options, Picture, Problem, Progress};

#[derive(Default)]
pub struct Loaded {
    pub pictures: Vec<Picture>,
    pub cues: Vec<Cue>,
    pub source_bytes: u64,
    pub warnings: Vec<Problem>,
    pub problems: Vec<Problem>,
}

pub fn load(
    files: &[SourceFile],
    recipes: &[Recipe],
    options: &Options,
    budget: &MemoryBudget,
    progress: &dyn Progress,
) -> Loaded {
    progress.start("reading", files.len());
    let load_file = |file: &SourceFile| {
        let bytes = inputs::read(&file.path).map_err(|error| Diagnostic::new(format!("cannot read it: {error}")))?;
        cut(file, &bytes, &recipes[file.recipe], options, budget).map(|cut| (cut, bytes.len()))
    };
    let results: Vec<_> = files.par_iter().map(load_file).inspect(|_| progress.advance(1)).collect();

    let mut loaded = Loaded::default();
    if let Err(refusal) = budget.check() {
        loaded.problems.push(Problem::new(refusal));
        return loaded;
    }
    let has_exports = files.iter().any(|file| ArtType::of(&file.path) == Some(ArtType::Export));
    let mut paths: Vec<&Path> = Vec::new();
    let mut rounded: Vec<&Path> = Vec::new();
    for (file, result) in files.iter().zip(results) {
        match result {
            Ok((Cut { pictures, cues, was_rounded, warnings }, bytes)) => {
                loaded.cues.extend(cues.into_iter().map(|cue| Cue { frame: paths.len() + cue.frame, ..cue }));
                paths.extend(pictures.iter().map(|_| file.path.as_path()));
                loaded.pictures.extend(pictures);
                loaded.source_bytes += bytes as u64;
                loaded.warnings.extend(warnings.iter().map(|warning| Problem::at(&file.path, warning.clone())));
                if was_rounded {
                    rounded.push(file.path.as_path());
                }
            }
            // A working file that lies among the frames does not keep them from being packed.
            Err(cause) if has_exports && matches!(ArtType::of(&file.path), Some(ArtType::WorkingFile(_))) => {
                loaded.warnings.push(Problem::at(&file.path, cause.context("it is left out")));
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

impl Loaded {
    /// Reports different files whose frames share a name, once for each two. `paths` has each picture's.
    fn check_names(&mut self, paths: &[&Path]) {
        let mut exact: FxHashMap<&str, &Path> = FxHashMap::default();
        let mut folded: FxHashMap<String, &Path> = FxHashMap::default();
        let mut told = None;
        for (Picture { name, .. }, &path) in self.pictures.iter().zip(paths) {
            let twin = exact.insert(name, path);
            let alike = folded.insert(name.to_lowercase(), path);
            let Some(other) = twin.or(alike).filter(|&other| told.replace((other, path)) != Some((other, path))) else {
                continue;
            };
            let other = other.display();
            if twin.is_some() {
                let advice = "rename one, or pack a folder that holds both";
                self.problems.push(Problem::at(
                    path,
                    Diagnostic::new(format!("it and {other} would both be the frame {name:?}")).with_help(advice),
                ));
            } else {
                let risk = "on Windows and macOS they unpack to one file";
                self.warnings.push(Problem::at(
                    path,
                    Diagnostic::new(format!("its name differs from {other} only in case")).with_help(risk),
                ));
            }
        }
    }
}
