//! The mods that are asked for, with those that they depend on.

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::mods::{Files, Manifest, Mod, in_load_order};
use tabor_packer::Progress;

use crate::Folders;
use crate::cache::{CacheKey, key};
use crate::source::{MakeReport, ModFolder, manifest_in};

const MAX_MODS: usize = 256;

/// Whether it looks like a mod's folder or archive.
pub fn is_mod(path: &Path) -> bool {
    manifest_in(path).is_some() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tmod"))
}

/// What every use of mods starts from.
#[derive(Clone)]
pub struct ModKit {
    /// It lies under all others, unless one of them has its name.
    pub base: Mod,
    /// Each is found by its name, where no mod has that path.
    pub samples: Vec<Mod>,
    pub folders: Folders,
}

pub enum StackedMod {
    Built(Mod),
    Folder(ModFolder),
}

impl StackedMod {
    pub fn manifest(&self) -> &Manifest {
        match self {
            Self::Built(built) => &built.manifest,
            Self::Folder(source) => &source.manifest,
        }
    }

    fn origin(&self) -> &Path {
        match self {
            Self::Built(built) => &built.origin,
            Self::Folder(source) => &source.root,
        }
    }
}

pub struct ModStack {
    /// Those that were asked for, and then those that they need.
    pub members: Vec<StackedMod>,
    base: Option<Mod>,
}

impl ModKit {
    fn open(&self, path: &Path) -> Result<StackedMod, Diagnostics> {
        if let Some(sample) = self.samples.iter().find(|own| own.origin == path && !is_mod(path)) {
            return Ok(StackedMod::Built(sample.clone()));
        }
        if path.is_dir() {
            ModFolder::open(path, &self.folders.cache).map(StackedMod::Folder)
        } else {
            Mod::open_archive(path).map(StackedMod::Built)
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
            let places = |name: &String| {
                [&beside, &self.folders.mods].map(|folder| [folder.join(name), folder.join(format!("{name}.tmod"))])
            };
            let names = member.manifest().dependencies.keys().filter(|name| Manifest::is_name(name)).filter(is_new);
            let found: Vec<_> = names
                .filter_map(|name| {
                    let found = places(name).into_iter().flatten().find(|path| is_mod(path) && path.exists());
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
        let base =
            members.iter().all(|member| member.manifest().name != self.base.manifest.name).then(|| self.base.clone());
        if errors.is_empty() { Ok(ModStack { members, base }) } else { Err(errors) }
    }

    /// The file system of the mods at `paths`, with their art packed.
    pub fn load(&self, paths: &[PathBuf], progress: &dyn Progress) -> Result<Files, Diagnostics> {
        self.stack(paths)?.load(progress)
    }
}

impl ModStack {
    /// Of all that goes into it.
    pub fn key(&self) -> CacheKey {
        let of_member = |member: &StackedMod| match member {
            StackedMod::Built(built) => key(built.hash()),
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
                StackedMod::Folder(source) => source.make(made, progress)?,
            });
        }
        // A mod with the sample game's name takes its place.
        mods.sort_by_key(|own| own.manifest.name != "base");
        Ok((in_load_order(mods)?, all_made))
    }

    pub fn load(&self, progress: &dyn Progress) -> Result<Files, Diagnostics> {
        let (mods, made) = self.make(progress)?;
        let errors: Diagnostics = made.into_iter().flat_map(|made| made.errors).collect();
        if errors.is_empty() { Files::new(mods) } else { Err(errors) }
    }

    /// Every file and folder that was read.
    pub fn paths(&self) -> Vec<PathBuf> {
        let of_member = |member: &StackedMod| match member {
            StackedMod::Built(built) => Vec::from_iter(built.origin.is_file().then(|| built.origin.clone())),
            StackedMod::Folder(source) => source.paths(),
        };
        self.members.iter().flat_map(of_member).collect()
    }
}
