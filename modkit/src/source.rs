//! A mod as its maker keeps it: a folder, with art that is still to be packed.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::mods::{Bytes, CONFIG, MANIFEST, MAX_MOD_BYTES, Manifest, Mod, list_folder};
use tabor_packer::{Options, Progress, is_art_file, is_recipe};
use xxhash_rust::xxh3::xxh3_128;

use crate::cache::{Cache, CacheKey, key};

/// Within so long of its last change, a file can change again and keep its time: on a disk that has fractions of
/// a second, and on one that has none.
const TICKS: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(2)];

struct Input {
    path: PathBuf,
    /// Of its size and times.
    stamp: CacheKey,
    content: CacheKey,
}

pub struct ModFolder {
    pub root: PathBuf,
    pub manifest: Manifest,
    /// Those that go into the mod, by their paths in it.
    inputs: BTreeMap<String, Input>,
    /// Those that do not.
    pub strays: Vec<PathBuf>,
    pub cache: Cache,
}

#[derive(Default)]
pub struct MakeReport {
    pub packed: usize,
    pub reused: usize,
    pub warnings: Diagnostics,
    pub errors: Diagnostics,
}

pub fn stamp(metadata: &Metadata) -> CacheKey {
    #[cfg(unix)]
    let changed =
        (std::os::unix::fs::MetadataExt::ctime(metadata), std::os::unix::fs::MetadataExt::ctime_nsec(metadata));
    #[cfg(not(unix))]
    let changed = metadata.created().ok();
    key((metadata.len(), metadata.modified().ok(), changed))
}

fn is_settled(metadata: &Metadata, now: SystemTime) -> bool {
    metadata.modified().is_ok_and(|time| {
        let is_coarse = time.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|since| since.subsec_nanos() == 0);
        time + TICKS[usize::from(is_coarse)] < now
    })
}

/// Whether a file has a place in a mod.
fn belongs(path: &str) -> bool {
    let lower = path.to_lowercase();
    match lower.split_once('/') {
        Some(("art", _)) => path.starts_with("art/"),
        Some(("sprites", name)) => path.starts_with("sprites/") && name.ends_with(".tsp"),
        Some(("maps", name)) => path.starts_with("maps/") && name.ends_with(".map.ron"),
        Some((folder, name)) if name.ends_with(".ron") => {
            tabor_engine::rules::FOLDERS.contains(&folder) && path.starts_with(folder)
        }
        Some((folder, name)) => name.ends_with(".js") && folder != "node_modules",
        None => {
            [MANIFEST, CONFIG].contains(&path)
                || lower.ends_with(".js") && !lower.ends_with(".config.js")
                || ["readme", "licen", "credits"].iter().any(|start| lower.starts_with(start))
        }
    }
}

/// The sprite that a file in `art` is part of: that of its folder, or else its own.
fn sprite_of(path: &str) -> Option<&str> {
    let inside = path.strip_prefix("art/")?;
    let stem = || {
        inside
            .split('.')
            .next()
            .map(|stem| ["_team", "_shadow"].iter().find_map(|end| stem.strip_suffix(end)).unwrap_or(stem))
    };
    inside.split_once('/').map(|(folder, _)| folder).or_else(|| stem().filter(|_| is_art_file(inside.as_ref())))
}

pub fn manifest_in(folder: &Path) -> Option<PathBuf> {
    [MANIFEST, "mod.RON", "mod.Ron"].into_iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    std::fs::read(path).map_err(|error| Diagnostic::unreadable(path, error))
}

impl ModFolder {
    /// Only the files whose size or times have changed since the last time are read.
    pub fn open(root: &Path, caches: &Path) -> Result<Self, Diagnostics> {
        let now = SystemTime::now();
        let cache = Cache::new(caches, root);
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
        let inputs = inputs.into_iter().map(|(input, _)| input).collect();
        let strays = strays.into_iter().map(|(_, (path, _))| path).collect();
        Ok(Self { root: root.into(), manifest, inputs, strays, cache })
    }

    /// Of all that goes into it.
    pub fn key(&self) -> CacheKey {
        key((self.inputs.iter().map(|(name, input)| (name, input.content)).collect::<Vec<_>>(), &self.strays))
    }

    /// Its files and their folders.
    pub fn paths(&self) -> Vec<PathBuf> {
        let with_folders =
            self.inputs.iter().flat_map(|(name, input)| input.path.ancestors().take(name.split('/').count()));
        with_folders
            .chain([&*self.root])
            .map(PathBuf::from)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// Each sprite's pack, its warnings, and whether it had to be made.
    fn pack(&self, files: &[(&String, &Input)]) -> Result<(Vec<u8>, Diagnostics, bool), Diagnostics> {
        let is_loose = |name: &str| name.split('/').count() == 2;
        // A recipe beside loose files may speak of any of them.
        let neighbours = is_loose(files[0].0).then_some(&self.inputs).into_iter().flatten();
        let recipes =
            neighbours.filter(|(name, _)| name.starts_with("art/") && is_loose(name) && is_recipe(name.as_ref()));
        let made_from =
            key(files.iter().copied().chain(recipes).map(|(name, input)| (name, input.content)).collect::<Vec<_>>());
        let warned = key((made_from, &self.root));
        if let Some((pack, warnings)) = self.cache.get(made_from).zip(self.cache.get(warned)) {
            return Ok((pack, serde_json::from_slice(&warnings).unwrap_or_default(), false));
        }
        let top = |(name, input): &(&String, &Input)| {
            input.path.ancestors().nth(name.split('/').count() - 2).map(PathBuf::from)
        };
        let mut sources: Vec<PathBuf> =
            files.iter().filter(|(name, _)| !is_loose(name) || !is_recipe(name.as_ref())).filter_map(top).collect();
        sources.dedup();
        let packed = tabor_packer::pack(&sources, &Options::default(), &())?;
        let skipped = packed
            .skipped
            .iter()
            .map(|path| Diagnostic::at(path, "it is no art that Tabor reads, so it is not used").into_warning());
        let warnings: Diagnostics =
            packed.warnings.iter().map(tabor_packer::Problem::to_warning).chain(skipped).collect();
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
        let mut files = BTreeMap::<String, Bytes>::new();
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
        sprites.retain(|_, files| files.iter().any(|(name, _)| !is_recipe(name.as_ref())));
        progress.start("packing", sprites.len());
        let packs: Vec<_> =
            sprites.par_iter().map(|(sprite, files)| (sprite, self.pack(files), progress.advance(1))).collect();
        for (sprite, pack, ()) in packs {
            let (pack, warnings, is_new) = match pack {
                Ok(pack) => pack,
                Err(errors) => {
                    made.errors.extend(errors);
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
