//! One pack or atlas for each sprite in a folder, made in parallel, and only if its art has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::real_path;
use tabor_formats::stamps::{CacheKey, key};

use super::receipts::{self, Receipt, Receipts};
use super::{Export, deny};
use crate::exclude::Exclusions;
use crate::file_types::{ArtType, extensions, is_image, is_litter, unread_art};
use crate::import::{is_atlas, is_importable, is_pack, parts_of};
use crate::names::name_of;
use crate::recipe::{RecipeFinder, is_recipe};
use crate::{Problem, Problems, Progress, depfile_warnings, layers, with_depfile};

pub struct EachExport {
    /// Its sources are the folders that hold the sprites, and its output is the folder to write into.
    pub all: Export,
    /// What the outputs' names end in, like `tsp`.
    pub extension: &'static str,
    /// Where to remember what has been made. Without it, every sprite is made again.
    pub caches: Option<PathBuf>,
}

pub struct SpriteOutcome {
    pub name: String,
    /// Its frames and its files, or nothing if it failed.
    pub made: Option<(usize, Vec<PathBuf>)>,
    pub was_up_to_date: bool,
}

#[derive(Default)]
pub struct EachReport {
    pub sprites: Vec<SpriteOutcome>,
    /// What lies among the sprites and is no art.
    pub skipped: Vec<PathBuf>,
    /// Files that were made of sprites which are no longer there.
    pub left_over: Vec<PathBuf>,
    /// A sprite that fails does not keep the others from being made.
    pub diagnostics: Diagnostics,
}

/// Each sprite's sources, by its name.
type Sprites = BTreeMap<String, Vec<PathBuf>>;

struct SpriteResult {
    /// The receipt, and whether it is the old one.
    receipt: Result<(Receipt, bool), Problems>,
    inputs: Vec<PathBuf>,
}

fn holds_images(folder: &Path, exclusions: &Exclusions) -> bool {
    let is_wanted =
        |entry: &walkdir::DirEntry| !is_litter(entry.file_name()) && !exclusions.cover(entry.path(), folder);
    // What cannot be read is reported when the folder is packed.
    let mut entries = walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted);
    entries.any(|entry| entry.ok().is_none_or(|entry| is_image(entry.path())))
}

impl EachExport {
    /// Changes whenever the result may.
    pub fn key(&self) -> CacheKey {
        let finder = RecipeFinder::new(&self.all.options);
        let of_sprite = |(name, sources): (&String, &Vec<PathBuf>)| {
            let export = self.export(name, sources);
            export.key_of(&export.find(&finder))
        };
        let sprites = self.sprites(&mut EachReport::default()).map_err(|problem| problem.to_string());
        key(sprites.map(|sprites| sprites.iter().map(of_sprite).collect::<Vec<_>>()))
    }

    pub fn run(&self, progress: &dyn Progress) -> Result<EachReport, Problems> {
        let mut report = EachReport::default();
        let sprites = self.sprites(&mut report)?;
        let receipts_path = self.receipts_path();
        let old = receipts_path.as_deref().map(receipts::read).unwrap_or_default();
        let results = self.make_all(&sprites, &old, progress);

        let mut new = Receipts::new();
        let mut inputs = self.all.sources.clone();
        for (name, SpriteResult { receipt, inputs: own_inputs }) in results {
            inputs.extend(own_inputs);
            let mut outcome = SpriteOutcome { name: name.clone(), made: None, was_up_to_date: false };
            let said: Vec<Diagnostic> = match receipt {
                Ok((receipt, is_old)) => {
                    outcome.made = Some((receipt.frames, receipt.files().cloned().collect()));
                    outcome.was_up_to_date = is_old;
                    new.entry(name.clone()).or_insert(receipt).warnings.clone()
                }
                Err(problems) => Diagnostics::from(problems).into_iter().collect(),
            };
            let placed = |it: Diagnostic| if it.file.is_some() { it } else { Diagnostic::at(&sprites[name][0], it) };
            report.diagnostics.extend(said.into_iter().map(placed));
            report.sprites.push(outcome);
        }
        for (name, receipt) in old.iter().filter(|(name, _)| !sprites.contains_key(*name)) {
            if receipt.files().any(|file| file.exists()) {
                report.left_over.extend(receipt.files().take(1).cloned());
                new.insert(name.clone(), receipt.clone());
            }
        }
        if let Some(path) = receipts_path.filter(|_| new != old) {
            receipts::write(&path, &new);
        }
        if let Some(depfile) = self.all.depfile.as_ref().filter(|_| !report.diagnostics.has_errors()) {
            with_depfile(depfile, &self.all.output, &inputs, || Ok(()))?;
            report.diagnostics.extend(depfile_warnings(&self.all.output, &inputs));
        }
        Ok(report)
    }

    fn receipts_path(&self) -> Option<PathBuf> {
        let full = |path: &PathBuf| std::path::absolute(path).unwrap_or_default();
        let job = (self.all.sources.iter().map(full).collect::<Vec<_>>(), full(&self.all.output), self.extension);
        let mut hasher = rustc_hash::FxHasher::default();
        std::hash::Hash::hash(&job, &mut hasher);
        Some(self.caches.as_ref()?.join(format!("each-{:016x}.json", std::hash::Hasher::finish(&hasher))))
    }

    fn export(&self, name: &str, sources: &[PathBuf]) -> Export {
        let output = self.all.output.join(format!("{name}.{}", self.extension));
        let mut options = self.all.options.clone();
        // A pattern like `units/old` is meant from the folder of all sprites, which the sprite's own search does not see.
        let from_above = options.exclude.iter().filter_map(|pattern| {
            let (first, rest) = pattern.split_once(['/', '\\'])?;
            self.all.sources.iter().any(|source| source.ends_with(first)).then(|| rest.to_owned())
        });
        options.exclude.extend(from_above.collect::<Vec<_>>());
        Export { sources: sources.to_vec(), output, options, depfile: None, ..self.all.clone() }
    }

    /// Each thread takes one sprite at a time, which bounds the memory that is in use.
    fn make_all<'a>(
        &self,
        sprites: &'a Sprites,
        old: &Receipts,
        progress: &dyn Progress,
    ) -> BTreeMap<&'a String, SpriteResult> {
        progress.start("sprites", sprites.len());
        let finder = RecipeFinder::new(&self.all.options);
        let waiting = Mutex::new(sprites.iter());
        let results = Mutex::new(BTreeMap::new());
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        std::thread::scope(|scope| {
            for _ in 0..rayon::current_num_threads() {
                scope.spawn(|| {
                    while let Some((name, _)) = next() {
                        let result = self.make(name, sprites, old.get(name), &finder);
                        results.lock().unwrap_or_else(PoisonError::into_inner).insert(name, result);
                        progress.advance(1);
                    }
                });
            }
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn make(&self, name: &str, sprites: &Sprites, old: Option<&Receipt>, finder: &RecipeFinder) -> SpriteResult {
        let export = self.export(name, &sprites[name]);
        let found = export.find(finder);
        let key = export.key_of(&found);
        let mut inputs: Vec<PathBuf> = found.inputs().cloned().collect();
        if self.all.depfile.is_some() {
            let descriptions = export.sources.iter().filter(|source| is_atlas(source));
            inputs.extend(descriptions.flat_map(|source| parts_of(source)));
        }
        if let Some(old) = old.filter(|old| old.holds(key)) {
            let warnings: Vec<Problem> = old.warnings.iter().cloned().map(Problem::from).collect();
            let denied = if export.denies_warnings { deny(&warnings) } else { Ok(()) };
            return SpriteResult { receipt: denied.map(|()| (old.clone(), true)), inputs };
        }
        // The second page of `wall` is `wall-1`.
        let check = |path: &Path| match path.file_stem().and_then(|stem| stem.to_str()) {
            Some(other) if other != name && sprites.contains_key(other) => {
                let cause = Diagnostic::at(path, format!("the sprites {name:?} and {other:?} would both write it"));
                Err(cause.with_help("rename one").into())
            }
            _ => Ok(()),
        };
        let receipt = export.run_on(found, &check, &()).map(|exported| {
            let warnings = exported.notes.warnings.iter().map(Problem::to_warning).collect();
            (Receipt::new(key, &exported.files, exported.frames, warnings), false)
        });
        SpriteResult { receipt, inputs }
    }

    /// A sprite is a folder, an existing atlas, or an image with its mask and its shadow.
    fn sprites(&self, report: &mut EachReport) -> Result<Sprites, Problem> {
        let exclusions = Exclusions::new(&self.all.options)?;
        let output = real_path(&self.all.output).ok();
        let mut sprites = Sprites::new();
        for folder in &self.all.sources {
            if self.all.atlas.is_some() && real_path(folder).ok() == output && output.is_some() {
                let cause = Diagnostic::at(folder, "the atlases would lie among their own sources");
                return Err(cause.with_help("choose another output").into());
            }
            let listed = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let mut entries: Vec<PathBuf> = listed.map_err(|error| {
                Diagnostic::unreadable(folder, error).with_help("give the folder that holds the sprites")
            })?;
            let is_output = |path: &Path| {
                path.file_name() == output.as_deref().and_then(Path::file_name) && real_path(path).ok() == output
            };
            entries.retain(|path| !path.file_name().is_some_and(is_litter) && !is_recipe(path));
            entries.retain(|path| !exclusions.cover(path, folder) && !is_output(path));
            entries.sort();
            for (name, sources) in self.sprites_among(entries, &exclusions, report)? {
                if let Some(other) = sprites.insert(name.clone(), sources) {
                    let cause = Diagnostic::at(&other[0], format!("another source has a sprite {name:?} too"));
                    return Err(cause.with_help("rename one").into());
                }
            }
        }
        if sprites.is_empty() {
            return Err(Problem::new(format!("the sources hold no folder of art and no image ({})", extensions())));
        }
        Ok(sprites)
    }

    fn sprites_among(
        &self,
        entries: Vec<PathBuf>,
        exclusions: &Exclusions,
        report: &mut EachReport,
    ) -> Result<Sprites, Problem> {
        let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) = entries.into_iter().partition(|path| path.is_dir());
        let named = |name: Option<&std::ffi::OsStr>, path: &Path| {
            name.and_then(|name| name_of(name.as_ref()))
                .ok_or_else(|| Problem::at(path, "its name is not valid Unicode"))
        };
        let (imports, files): (Vec<PathBuf>, Vec<PathBuf>) = files.into_iter().partition(|path| is_importable(path));
        let parts: BTreeSet<PathBuf> =
            imports.iter().filter(|path| !is_pack(path)).flat_map(|path| parts_of(path)).collect();

        let mut sprites = Sprites::new();
        for folder in folders {
            if holds_images(&folder, exclusions) {
                sprites.insert(named(folder.file_name(), &folder)?, vec![folder]);
            } else {
                report.skipped.push(folder);
            }
        }
        let (images, others): (Vec<PathBuf>, Vec<PathBuf>) =
            files.into_iter().filter(|path| !parts.contains(path)).partition(|path| is_image(path));
        let stems = images.iter().map(|path| named(path.file_stem(), path)).collect::<Result<Vec<_>, _>>()?;
        let known: BTreeSet<&String> = stems.iter().collect();
        // In order of name, a layer may come before its image.
        let mut images: Vec<(&String, PathBuf)> = stems.iter().zip(images).collect();
        images.sort_by_key(|(stem, _)| stem.len());
        for (stem, path) in images {
            let base = layers::possible_bases(stem).find(|base| known.contains(base));
            sprites.entry(base.unwrap_or_else(|| stem.clone())).or_default().push(path);
        }
        for path in imports.into_iter().filter(|path| !parts.contains(path)) {
            let name = named(path.file_stem(), &path)?;
            // A pack beside its art was made of that, and packing a pack again gains nothing.
            if sprites.contains_key(&name) || is_pack(&path) && self.all.atlas.is_none() {
                report.skipped.push(path);
            } else {
                sprites.insert(name, vec![path]);
            }
        }
        for path in others {
            let is_exported =
                path.file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| sprites.contains_key(stem));
            if ArtType::of(&path) == Some(ArtType::Unread) && !is_exported {
                let unread = unread_art(&path);
                report.diagnostics.push(if self.all.denies_warnings { unread } else { unread.into_warning() });
            } else {
                report.skipped.push(path);
            }
        }
        Ok(sprites)
    }
}
