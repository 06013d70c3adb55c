//! A mod as its maker keeps it: a folder, with art that is still to be packed.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::mods::{MANIFEST, MAX_MOD_BYTES, Manifest, Mod, list_folder};
use tabor_formats::stamps::{CacheKey, is_settled, key, stamp};
use tabor_packer::{Options, Progress, is_art_file, is_atlas, is_defaults_recipe, is_recipe, sole_atlas};
use xxhash_rust::xxh3::xxh3_128;

use crate::cache::Cache;
use crate::layout::{belongs, manifest_in, sprite_of};
use crate::map_art::{MapArtFiles, is_tiled_map};

pub struct Input {
    pub path: PathBuf,
    /// Of its size and times.
    stamp: CacheKey,
    pub content: CacheKey,
}

pub struct ModFolder {
    pub root: PathBuf,
    /// What messages call it: its root, or the archive that was unpacked there.
    origin: PathBuf,
    pub manifest: Manifest,
    /// Those that go into the mod, by their paths in it.
    inputs: BTreeMap<String, Input>,
    /// Those that do not.
    pub strays: Vec<PathBuf>,
    /// What its maps and terrains need beyond themselves.
    map_art: MapArtFiles,
    pub cache: Cache,
}

#[derive(Default)]
pub struct MakeReport {
    pub packed: usize,
    pub reused: usize,
    pub warnings: Diagnostics,
    /// Further warnings, which say why a map or a sprite is missing. A player needs to hear those too.
    pub left_out: Diagnostics,
    pub errors: Diagnostics,
    /// The sprites that the errors are about.
    pub broken: Vec<String>,
}

/// Whether a path in `art` has no folder of its own.
fn is_loose(path: &str) -> bool {
    path.split('/').count() == 2
}

fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    std::fs::read(path).map_err(|error| Diagnostic::unreadable(path, error))
}

impl ModFolder {
    /// Only the files whose size or times have changed since the last time are read.
    pub fn open(root: &Path, caches: &Path) -> Result<Self, Diagnostics> {
        Self::open_with(root, root, Cache::new(caches, root))
    }

    pub fn open_with(root: &Path, origin: &Path, cache: Cache) -> Result<Self, Diagnostics> {
        let now = SystemTime::now();
        let Some(manifest) = manifest_in(root) else {
            return Err(Diagnostic::at(root, format!("it has no {MANIFEST}"))
                .with_help("`tabor new` starts a mod")
                .into());
        };
        let (listed, strays): (Vec<_>, Vec<_>) = list_folder(root)?.into_iter().partition(|(name, _)| belongs(name));
        if listed
            .iter()
            .filter(|(name, _)| !name.starts_with("art/"))
            .map(|(_, (_, metadata))| metadata.len())
            .sum::<u64>()
            > MAX_MOD_BYTES
        {
            return Err(Diagnostic::at(root, "it is larger than the limit of 2 GiB").into());
        }
        let old = cache.get(key("contents")).unwrap_or_default();
        let pair = |pair: &[[u8; 16]; 2]| (CacheKey::from_le_bytes(pair[0]), CacheKey::from_le_bytes(pair[1]));
        let known: HashMap<CacheKey, CacheKey> = old.as_chunks().0.as_chunks().0.iter().map(pair).collect();
        let input = |(name, (path, metadata)): (String, (PathBuf, Metadata))| {
            tabor_formats::inputs::note(&path);
            let stamp = stamp(&metadata);
            let is_settled = is_settled(&metadata, now);
            let content = known
                .get(&key((&name, stamp)))
                .copied()
                .map_or_else(|| read(&path).map(|bytes| xxh3_128(&bytes)), Ok)?;
            Ok(((name, Input { path, stamp, content }), is_settled))
        };
        let inputs: Vec<_> = listed.into_par_iter().with_min_len(256).map(input).collect::<Result<_, Diagnostic>>()?;
        let settled = inputs.iter().filter(|(_, is_settled)| *is_settled);
        let new: Vec<u8> = settled
            .flat_map(|((name, input), _)| [key((name, input.stamp)), input.content])
            .flat_map(CacheKey::to_le_bytes)
            .collect();
        if new != old {
            cache.put(key("contents"), &new);
        }
        let manifest = Manifest::parse(&manifest, &read(&manifest)?)?;
        let mut inputs: BTreeMap<String, Input> = inputs.into_iter().map(|(input, _)| input).collect();
        // An archive may not take files from outside itself.
        let map_art = MapArtFiles::find(root, root == origin, &inputs, &cache);
        inputs.retain(|name, _| !is_tiled_map(name));
        let strays = strays.into_iter().map(|(_, (path, _))| path).filter(|path| !map_art.uses(path)).collect();
        Ok(Self { root: root.into(), origin: origin.into(), manifest, inputs, strays, map_art, cache })
    }

    /// Of all that goes into it.
    pub fn key(&self) -> CacheKey {
        key((
            self.inputs.iter().map(|(name, input)| (name, input.content)).collect::<Vec<_>>(),
            &self.strays,
            self.map_art.key(),
        ))
    }

    /// Its files and their folders.
    pub fn paths(&self) -> Vec<PathBuf> {
        let with_folders =
            self.inputs.iter().flat_map(|(name, input)| input.path.ancestors().take(name.split('/').count()));
        with_folders
            .chain([&*self.root])
            .chain(self.map_art.sources())
            .map(PathBuf::from)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// With the origin in place of the root.
    fn relocated(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Diagnostics {
        let relocate = |mut diagnostic: Diagnostic| {
            if self.origin != self.root {
                let inside = diagnostic.file.as_ref().and_then(|file| file.strip_prefix(&self.root).ok());
                diagnostic.file = inside.map(|inside| self.origin.join(inside));
                diagnostic.message =
                    diagnostic.message.replace(&*self.root.to_string_lossy(), &self.origin.to_string_lossy());
            }
            diagnostic
        };
        diagnostics.into_iter().map(relocate).collect()
    }

    /// A sprite's pack, its warnings, and whether it had to be made. `outer_recipes` is of the recipes at the top of
    /// `art` that may speak of it.
    fn pack(
        &self,
        files: &[(&String, &Input)],
        outer_recipes: CacheKey,
    ) -> Result<(Vec<u8>, Diagnostics, bool), Diagnostics> {
        let contents: Vec<_> = files.iter().map(|(name, input)| (name, input.content)).collect();
        let made_from = key((contents, outer_recipes));
        let warned = key((made_from, &self.origin));
        if let Some((pack, warnings)) = self.cache.get(made_from).zip(self.cache.get(warned)) {
            return Ok((pack, serde_json::from_slice(&warnings).unwrap_or_default(), false));
        }
        let top = |(name, input): &(&String, &Input)| {
            input.path.ancestors().nth(name.split('/').count() - 2).map(PathBuf::from)
        };
        let mut sources: Vec<PathBuf> =
            files.iter().filter(|(name, _)| !is_loose(name) || !is_recipe(name.as_ref())).filter_map(top).collect();
        sources.dedup();
        let mut options = Options::default();
        options.keeps_all_aliases = true;
        options.defaults_within = Some(self.root.join("art"));
        let paths: Vec<&Path> = files.iter().map(|(_, input)| &*input.path).collect();
        let atlas = sole_atlas(&paths, &options);
        if let Some(atlas) = atlas {
            sources = vec![atlas.into()];
        }
        let mut packed =
            tabor_packer::pack(&sources, &options, &()).map_err(|errors| self.relocated(Diagnostics::from(errors)))?;
        if atlas.is_some() {
            let is_read = |path: &Path| packed.inputs.iter().any(|input| input.file_name() == path.file_name());
            packed.skipped = paths.into_iter().filter(|path| !is_read(path)).map(PathBuf::from).collect();
        }
        // Litter is not among the mod's files, and needs no word.
        let own: HashSet<&PathBuf> = files.iter().map(|(_, input)| &input.path).collect();
        let skipped = packed.skipped.iter().filter(|path| own.contains(path)).map(|path| {
            let cause = if is_recipe(path) {
                "an atlas takes only the recipe that has its name, so this one is not used"
            } else if is_atlas(path) {
                "an atlas is read only if its pages are the sprite's only images, so this one is not used"
            } else if is_art_file(path) {
                "it is skipped for the export of the same name"
            } else {
                "it is no art that Tabor reads, so it is not used"
            };
            Diagnostic::at(path, cause).into_warning()
        });
        let warnings = self.relocated(packed.warnings.iter().map(tabor_packer::Problem::to_warning).chain(skipped));
        // What was saved over meanwhile is not what was hashed.
        if files.iter().all(|(_, input)| input.path.metadata().is_ok_and(|now| stamp(&now) == input.stamp)) {
            self.cache.put(made_from, &packed.bytes);
            self.cache.put(warned, serde_json::json!(warnings).to_string().as_bytes());
        }
        Ok((packed.bytes, warnings, true))
    }

    /// Packs the art that has changed. What fails is left out, with an error in `made`.
    pub fn make(&self, made: &mut MakeReport, progress: &dyn Progress) -> Result<Mod, Diagnostics> {
        let mut sprites = BTreeMap::<&str, Vec<_>>::new();
        let mut files = self.map_art.files.clone();
        made.errors.extend(self.relocated(self.map_art.diagnostics.errors()));
        made.warnings.extend(self.relocated(self.map_art.diagnostics.warnings()));
        made.left_out.extend(self.relocated(self.map_art.left_out.clone()));
        for (name, input) in &self.inputs {
            match sprite_of(name) {
                Some(sprite) => sprites.entry(sprite).or_default().push((name, input)),
                None if name.starts_with("art/") => {
                    made.warnings.push(Diagnostic::at(&input.path, "it is not used").into_warning())
                }
                None => {
                    files.insert(name.clone(), Cow::<[u8]>::from(read(&input.path)?).into());
                }
            }
        }
        let has_art = |files: &[(&String, &Input)]| {
            files.iter().any(|(name, _)| !is_recipe(name.as_ref()) && (is_art_file(name.as_ref()) || !is_loose(name)))
        };
        for (_, input) in sprites.values().filter(|files| !has_art(files)).flatten() {
            if !is_recipe(&input.path) {
                let cause = Diagnostic::at(&input.path, "it is not used");
                made.warnings
                    .push(cause.with_help("put an atlas and its pages in a folder of their own").into_warning());
            }
        }
        sprites.retain(|_, files| has_art(files));
        progress.start("packing", sprites.len());
        let is_loose_recipe = |name: &str| name.starts_with("art/") && is_loose(name) && is_recipe(name.as_ref());
        let loose_recipes = self.inputs.iter().filter(|(name, _)| is_loose_recipe(name));
        let key_of = |recipes: Vec<(&String, &Input)>| {
            key(recipes.iter().map(|(name, input)| (name, input.content)).collect::<Vec<_>>())
        };
        let defaults = key_of(loose_recipes.clone().filter(|(_, input)| is_defaults_recipe(&input.path)).collect());
        let loose_recipes = key_of(loose_recipes.collect());
        let packs = sprites.par_iter().map(|(sprite, files)| {
            (sprite, self.pack(files, if is_loose(files[0].0) { loose_recipes } else { defaults }))
        });
        for (sprite, pack) in packs.inspect(|_| progress.advance(1)).collect::<Vec<_>>() {
            let (pack, warnings, is_new) = match pack {
                Ok(pack) => pack,
                Err(errors) => {
                    made.errors.extend(errors);
                    made.broken.push((*sprite).to_owned());
                    continue;
                }
            };
            made.packed += usize::from(is_new);
            made.reused += usize::from(!is_new);
            made.warnings.extend(warnings);
            if files.insert(format!("sprites/{sprite}.tsp"), Cow::<[u8]>::from(pack).into()).is_some() {
                made.errors.push(
                    Diagnostic::at(&self.root, format!("it has both art/{sprite} and sprites/{sprite}.tsp"))
                        .with_help("remove one"),
                );
            }
        }
        Mod::new(&self.root, files)
    }
}
