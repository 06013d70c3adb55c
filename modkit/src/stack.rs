//! The mods that are asked for, with those that they depend on.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::{has_ending, real_path};
use tabor_formats::mods::{BASE, Files, MANIFEST, Manifest, Mod, in_load_order};
use tabor_packer::Progress;

use crate::Folders;
use crate::layout::manifest_in;
use crate::missions::mod_around;
use crate::source::{MakeReport, ModFolder};
use tabor_formats::stamps::{CacheKey, key};

const STOCK_BOTS: &str = "stock-bots";
const MAX_MODS: usize = 256;
const ARCHIVE_ENDINGS: [&str; 2] = ["tmod", "zip"];

/// Whether it looks like a mod's folder or archive.
pub fn is_mod(path: &Path) -> bool {
    manifest_in(path).is_some() || ARCHIVE_ENDINGS.iter().any(|ending| has_ending(path, ending))
}

/// The mod in `folder` whose own folder or archive is called `name`.
fn find_by_file_name(folder: &Path, name: &str) -> Option<PathBuf> {
    let archives = ARCHIVE_ENDINGS.map(|ending| folder.join(format!("{name}.{ending}")));
    [folder.join(name)].into_iter().chain(archives).find(|path| is_mod(path) && path.exists())
}

/// What every use of mods starts from.
#[derive(Clone)]
pub struct ModKit {
    /// It lies under all others, unless one of them has its name or stands alone.
    pub base: Mod,
    /// Each is found by its name, where no mod has that path.
    pub samples: Vec<Mod>,
    pub folders: Folders,
}

pub enum StackedMod {
    /// One of the samples.
    Built(Mod),
    Archive(Mod),
    Folder(ModFolder),
}

impl StackedMod {
    pub fn manifest(&self) -> &Manifest {
        match self {
            Self::Built(built) | Self::Archive(built) => &built.manifest,
            Self::Folder(source) => &source.manifest,
        }
    }

    fn origin(&self) -> &Path {
        match self {
            Self::Built(built) | Self::Archive(built) => &built.origin,
            Self::Folder(source) => &source.root,
        }
    }
}

pub struct ModStack {
    /// Those that were asked for, and then those that they need.
    pub members: Vec<StackedMod>,
    base: Option<Mod>,
    caches: PathBuf,
}

impl ModKit {
    fn open(&self, path: &Path) -> Result<StackedMod, Diagnostics> {
        if let Some(sample) = self.samples.iter().find(|own| own.origin == path && !is_mod(path)) {
            return Ok(StackedMod::Built(sample.clone()));
        }
        if path.exists() && !path.is_dir() || is_mod(path) && path.exists() || path.components().count() > 1 {
            return self.open_path(path);
        }
        match self.find_installed(&path.to_string_lossy()) {
            Some(installed) => self.open_path(&installed),
            None if path.exists() || path.extension().is_some() => self.open_path(path),
            None => Err(Diagnostic::at(path, "there is no such mod")
                .with_help(format!("give its path, or put it in {}", self.folders.mods.display()))
                .into()),
        }
    }

    pub fn manifest(&self, path: &Path) -> Result<Manifest, Diagnostics> {
        Ok(self.open(path)?.manifest().clone())
    }

    /// Those that were opened lately, and those in the user's folder of mods.
    pub fn known_mods(&self) -> Vec<PathBuf> {
        let recent = crate::recent::list(&self.folders.data).into_iter();
        let recent =
            recent.filter_map(|path| if path.is_file() && is_mod(&path) { Some(path) } else { mod_around(&path) });
        let entries = self.folders.mods.read_dir().into_iter().flatten().flatten();
        let mut installed: Vec<PathBuf> = entries.filter_map(|entry| real_path(entry.path()).ok()).collect();
        installed.sort();
        let mut known = Vec::new();
        for path in recent.chain(installed).filter(|path| is_mod(path)) {
            if !known.contains(&path) {
                known.push(path);
            }
        }
        known
    }

    /// The mod in the user's folder of mods whose file or manifest has this name.
    fn find_installed(&self, name: &str) -> Option<PathBuf> {
        let by_manifest = || {
            let mut paths: Vec<PathBuf> =
                self.folders.mods.read_dir().ok()?.flatten().map(|entry| entry.path()).collect();
            paths.sort();
            let has_name = |path: &PathBuf| self.open_path(path).is_ok_and(|found| found.manifest().name == name);
            paths.into_iter().filter(|path| is_mod(path)).find(has_name)
        };
        Manifest::is_name(name).then(|| find_by_file_name(&self.folders.mods, name).or_else(by_manifest))?
    }

    fn open_path(&self, path: &Path) -> Result<StackedMod, Diagnostics> {
        if path.is_dir() {
            ModFolder::open(path, &self.folders.cache).map(StackedMod::Folder)
        } else {
            Mod::open_archive(path).map(StackedMod::Archive)
        }
    }

    /// A dependency that is not among `paths` is looked for by its name beside the mod that needs it, and then
    /// among the user's mods and the samples.
    pub(crate) fn stack(&self, paths: &[PathBuf]) -> Result<ModStack, Diagnostics> {
        let mut members = Vec::new();
        let mut errors = Diagnostics::default();
        let mut done = 0;
        for path in paths.iter() {
            self.open(path).map_or_else(|more| errors.extend(more), |member| members.push(member));
        }
        while let Some(member) = members.get(done).filter(|_| errors.is_empty()) {
            if members.len() > MAX_MODS {
                return Err(Diagnostic::new(format!(
                    "with their dependencies there are more mods than the limit of {MAX_MODS}"
                ))
                .into());
            }
            let beside = match member.origin().file_name() {
                Some(_) => member.origin().with_file_name(""),
                None => member.origin().join(".."),
            };
            let is_new = |name: &&String| {
                **name != self.base.manifest.name && members.iter().all(|other| other.manifest().name != **name)
            };
            let names = member.manifest().dependencies.keys().filter(|name| Manifest::is_name(name)).filter(is_new);
            let found: Vec<_> = names
                .filter_map(|name| {
                    let found = find_by_file_name(&beside, name).or_else(|| self.find_installed(name));
                    let sample = self.samples.iter().find(|own| own.manifest.name == *name);
                    Some((name.clone(), found.or(sample.map(|own| own.origin.clone()))?))
                })
                .collect();
            for (name, path) in found {
                match self.open(&path) {
                    Ok(member) => {
                        if member.manifest().name == name {
                            members.push(member);
                        }
                    }
                    Err(more) => errors.extend(more),
                }
            }
            done += 1;
        }
        let is_given = |name: &str| members.iter().any(|member| member.manifest().name == name);
        let is_standalone = members.iter().any(|member| member.manifest().is_standalone);
        let base = if is_standalone { self.stock_bots()? } else { self.base.clone() };
        let base = Some(base).filter(|base| !is_given(&base.manifest.name));
        if errors.is_empty() { Ok(ModStack { members, base, caches: self.folders.cache.clone() }) } else { Err(errors) }
    }

    /// All of `base` that a mod which stands alone gets. The bots name nothing of the sample game.
    fn stock_bots(&self) -> Result<Mod, Diagnostics> {
        let manifest = format!("(name: {STOCK_BOTS:?}, version: \"1.0.0\")");
        let is_wanted = |path: &str| path.starts_with("ai/") || path == "scripts/geometry.js";
        let scripts = self.base.files.clone().into_iter().filter(|(path, _)| is_wanted(path));
        Mod::new(STOCK_BOTS.as_ref(), scripts.chain([(MANIFEST.into(), Cow::from(manifest.into_bytes()).into())]))
    }

    /// The file system of the mods at `paths`, with their art packed, and warnings of the maps and sprites that are left out.
    pub fn load(&self, paths: &[PathBuf], progress: &dyn Progress) -> Result<(Files, Diagnostics), Diagnostics> {
        let (mods, made) = self.stack(paths)?.make(progress)?;
        let left_out = made.iter().flat_map(|made| made.left_out.clone()).collect();
        let errors: Diagnostics = made.into_iter().flat_map(|made| made.errors).collect();
        if errors.is_empty() { Ok((Files::new(mods)?, left_out)) } else { Err(errors) }
    }
}

impl ModStack {
    /// Of all that goes into it.
    pub fn key(&self) -> CacheKey {
        let of_member = |member: &StackedMod| match member {
            StackedMod::Built(built) | StackedMod::Archive(built) => key(built.hash()),
            StackedMod::Folder(source) => source.key(),
        };
        key((
            self.base.as_ref().map(Mod::hash),
            self.members.iter().map(|member| (member.origin(), of_member(member))).collect::<Vec<_>>(),
        ))
    }

    /// In load order, and what making each member came to.
    pub fn make(&self, progress: &dyn Progress) -> Result<(Vec<Mod>, Vec<MakeReport>), Diagnostics> {
        let mut mods = Vec::from_iter(self.base.clone());
        let mut all_made = Vec::new();
        for member in &self.members {
            let made = all_made.push_mut(MakeReport::default());
            mods.push(match member {
                StackedMod::Built(built) => built.clone(),
                StackedMod::Archive(archive) => crate::archive::make(archive, &self.caches, made, progress)?,
                StackedMod::Folder(source) => source.make(made, progress)?,
            });
        }
        // A mod with the sample game's name takes its place.
        mods.sort_by_key(|own| own.manifest.name != BASE);
        Ok((in_load_order(mods)?, all_made))
    }

    /// Every file and folder that was read.
    pub fn paths(&self) -> Vec<PathBuf> {
        let of_member = |member: &StackedMod| match member {
            StackedMod::Built(_) => Vec::new(),
            StackedMod::Archive(archive) => vec![archive.origin.clone()],
            StackedMod::Folder(source) => source.paths(),
        };
        self.members.iter().flat_map(of_member).collect()
    }
}
