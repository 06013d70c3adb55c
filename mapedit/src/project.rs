//! The mods that a map is edited with, and the game that they make with unsaved work laid over them.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabor_engine::rules::Rules;
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::files::real_path;
use tabor_formats::library::Library;
use tabor_formats::mods::{Config, Files};
use tabor_modkit::missions::mod_around;
use tabor_modkit::{ModKit, with_kind_names};

/// What every project of one editor starts from.
#[derive(Clone)]
pub struct ProjectSource {
    pub kit: ModKit,
    /// The mods that were asked for.
    pub mods: Vec<PathBuf>,
    /// The sprites of the samples, which any map that is not a stand-alone game's may use.
    pub samples: Library,
}

pub struct Project {
    pub source: ProjectSource,
    /// The mod that the map lies in.
    pub folder: Option<PathBuf>,
    pub files: Arc<Files>,
    /// With stand-ins for what is wrong.
    pub rules: Rules,
    pub library: Library,
    /// Warnings of the mods' maps and sprites that could not be loaded.
    pub left_out: Diagnostics,
}

impl Project {
    /// The mod that `map` lies in is loaded last, unless it has been asked for.
    pub fn load(source: &ProjectSource, map: Option<&Path>) -> Result<Self, Diagnostics> {
        let folder = map.and_then(mod_around);
        let is_given = source.mods.iter().any(|given| real_path(given).ok() == folder);
        let paths: Vec<PathBuf> = source.mods.iter().cloned().chain(folder.clone().filter(|_| !is_given)).collect();
        let (files, left_out) = source.kit.load(&paths, &())?;
        let (rules, errors) = Rules::despite_errors(&files, None);
        let rules = rules.ok_or(errors)?;
        let mut library = if files.is_standalone() { Library::default() } else { source.samples.clone() };
        library.add_all(&files.sprites().0);
        Ok(Self {
            source: source.clone(),
            folder,
            files: files.into(),
            library: with_kind_names(&library, &rules),
            rules,
            left_out,
        })
    }

    /// The scenario that is played on a map that has none of its own.
    pub fn usual_scenario(&self) -> Result<String, Diagnostics> {
        Ok(Config::load(&self.files.mods, Some(&self.source.kit.folders.config_file), &[])?.scenario(&self.files))
    }

    /// The mods with `text` as the scenario called `name`.
    pub fn with_scenario(&self, name: &str, text: &str) -> Result<Files, Diagnostics> {
        let mut mods = self.files.mods.clone();
        let is_own = |origin: &Path| real_path(origin).ok() == self.folder;
        let own = mods.iter_mut().find(|own| is_own(&own.origin)).ok_or("the scenario lies in no mod")?;
        let path = Files::key(&format!("scenarios/{name}.ron"));
        own.files.retain(|old, _| Files::key(old) != path);
        own.files.insert(path, Cow::<[u8]>::from(text.as_bytes().to_vec()).into());
        Files::new(mods)
    }
}
