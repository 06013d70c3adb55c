//! Reads image files into named pictures: one from a still image, many from a sheet or an animation.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::inputs;
use tabor_formats::pack::Animation;
use tabor_formats::stamps::{CacheKey, is_settled, key, stamp};

use crate::animate::Cue;
use crate::cut::{Cut, Cutter};
use crate::file_types::ArtType;
use crate::find::{SourceFile, SourceKind};
use crate::import::import;
use crate::memory::MemoryBudget;
use crate::recipe::Recipe;
use crate::{Options, Picture, Problem, Progress};

/// A cache keeps decoded pictures up to this size in all.
const MAX_STILL_BYTES: usize = 512 << 20;

#[derive(Default)]
pub struct Loaded {
    pub pictures: Vec<Picture>,
    pub cues: Vec<Cue>,
    /// Those that files list in full.
    pub animations: Vec<Animation>,
    pub aliases: Vec<Animation>,
    /// The files that atlases among the sources refer to.
    pub pages: Vec<PathBuf>,
    /// One of the sources is a pack that has colour under alpha 0.
    pub keeps_hidden: bool,
    pub source_bytes: u64,
    pub warnings: Vec<Problem>,
    pub problems: Vec<Problem>,
}

/// What image files were last cut into, so that a change to a recipe needs nothing decoded.
#[derive(Default)]
pub struct LoadCache {
    files: Mutex<FxHashMap<PathBuf, CachedCut>>,
    still_bytes: AtomicUsize,
}

struct CachedCut {
    stamp: CacheKey,
    settings: CacheKey,
    cut: Cut,
}

fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    inputs::read(path).map_err(|error| Diagnostic::new(format!("cannot read it: {error}")))
}

impl LoadCache {
    fn cut(&self, file: &SourceFile, settings: CacheKey, cutter: Cutter) -> Result<Cut, Diagnostic> {
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let metadata = file.path.metadata().ok().filter(|metadata| is_settled(metadata, SystemTime::now()));
        let Some(stamp) = metadata.as_ref().map(stamp) else { return cutter.cut(&read(&file.path)?, false) };
        let old = files().get(&file.path).filter(|old| old.stamp == stamp).map(|old| (old.settings, old.cut.clone()));
        let cut = match old {
            Some((old_settings, old)) if old_settings == settings => return Ok(old),
            Some((_, ref old @ Cut { still: Some(ref still), .. })) => cutter.cut_again(still, old)?,
            _ => cutter.cut(&read(&file.path)?, self.still_bytes.load(Ordering::Relaxed) < MAX_STILL_BYTES)?,
        };
        let still_bytes = |cut: &Cut| cut.still.as_ref().map_or(0, |still| still.len());
        self.still_bytes.fetch_add(still_bytes(&cut), Ordering::Relaxed);
        if let Some(old) = files().insert(file.path.clone(), CachedCut { stamp, settings, cut: cut.clone() }) {
            self.still_bytes.fetch_sub(still_bytes(&old.cut), Ordering::Relaxed);
        }
        Ok(cut)
    }
}

pub fn load(
    files: &[SourceFile],
    recipes: &[Recipe],
    options: &Options,
    budget: &MemoryBudget,
    cache: Option<&LoadCache>,
    progress: &dyn Progress,
) -> Loaded {
    progress.start("reading", files.len());
    let load_file = |file: &SourceFile| {
        let recipe = &recipes[file.recipe];
        let cutter = Cutter::new(file, recipe, options, budget);
        match (file.kind, cache) {
            (SourceKind::Import { is_alone }, _) => import(file, is_alone, recipe, options, budget),
            (SourceKind::Image, None) => cutter.cut(&read(&file.path)?, false),
            (SourceKind::Image, Some(cache)) => {
                let fields = &recipe.fields;
                cache.cut(file, key((&fields.sheet, fields.color_key.map(|key| key.0), &fields.layers)), cutter)
            }
        }
    };
    let results: Vec<_> = files.par_iter().map(load_file).inspect(|_| progress.advance(1)).collect();

    let mut loaded = Loaded::default();
    if let Err(refusal) = budget.check() {
        loaded.problems.push(Problem::new(refusal));
        return loaded;
    }
    let has_exports = files.iter().any(|file| ArtType::of(&file.path) == Some(ArtType::Export));
    let mut paths: Vec<&Path> = Vec::new();
    let mut rounded: Vec<Problem> = Vec::new();
    for (file, result) in files.iter().zip(results) {
        let unless_accepted = |cause: Diagnostic| {
            Some(Problem::at(&file.path, cause)).filter(|warning| !recipes[file.recipe].accepts(warning))
        };
        match result {
            Ok(cut) => {
                paths.extend(cut.pictures.iter().map(|_| file.path.as_path()));
                loaded.warnings.extend(cut.warnings.iter().cloned().filter_map(unless_accepted));
                if cut.was_rounded {
                    rounded.extend(unless_accepted("16 bits a channel were rounded to 8".into()));
                }
                loaded.add(cut, file.recipe);
            }
            // A working file that lies among the frames does not keep them from being packed.
            Err(cause) if has_exports && matches!(ArtType::of(&file.path), Some(ArtType::WorkingFile(_))) => {
                loaded.warnings.extend(unless_accepted(cause.context("it is left out")));
            }
            // A fault in an atlas may be in another of its files.
            Err(cause) if cause.file.is_some() => loaded.problems.push(cause.into()),
            Err(cause) => loaded.problems.push(Problem::at(&file.path, cause)),
        }
    }
    if let [first, others @ ..] = &rounded[..] {
        let mut warning = Diagnostic::from(first.clone());
        if !others.is_empty() {
            warning.message += &format!(", here and in {} more", others.len());
        }
        loaded.warnings.push(warning.into());
    }
    loaded.check_names(&paths, recipes);
    loaded
}

impl Loaded {
    fn add(&mut self, mut cut: Cut, recipe: usize) {
        let first = self.pictures.len();
        for picture in &mut cut.pictures {
            picture.recipe = recipe;
            picture.mask = picture.mask.map(|mask| first + mask);
            picture.shadow = picture.shadow.map(|shadow| first + shadow);
        }
        let directions = cut.animations.iter_mut().chain(&mut cut.aliases).flat_map(|it| &mut it.directions);
        for step in directions.flat_map(|direction| &mut direction.steps) {
            step.frame += first;
        }
        self.cues.extend(cut.cues.into_iter().map(|cue| Cue { frame: first + cue.frame, ..cue }));
        self.pictures.extend(cut.pictures);
        self.animations.extend(cut.animations);
        self.aliases.extend(cut.aliases);
        self.pages.extend(cut.pages);
        self.keeps_hidden |= cut.keeps_hidden;
        self.source_bytes += cut.source_bytes;
    }

    /// Reports different files whose frames share a name, once for each two. `paths` has each picture's.
    fn check_names(&mut self, paths: &[&Path], recipes: &[Recipe]) {
        let mut exact: FxHashMap<&str, &Path> = FxHashMap::default();
        let mut folded: FxHashMap<String, &Path> = FxHashMap::default();
        let mut told = None;
        for (Picture { name, recipe, .. }, &path) in self.pictures.iter().zip(paths) {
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
                let cause = Diagnostic::new(format!("its name differs from {other} only in case"));
                let warning = Problem::at(path, cause.with_help("on Windows and macOS they unpack to one file"));
                if !recipes[*recipe].accepts(&warning) {
                    self.warnings.push(warning);
                }
            }
        }
    }
}
