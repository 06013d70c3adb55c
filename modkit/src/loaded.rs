//! The mods of a game, loaded and checked, with their sprites and settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabor_formats::diagnostic::{Diagnostics, unknown};
use tabor_formats::library::Library;
use tabor_formats::map::Map;
use tabor_formats::mods::{Config, Files, Mod};
use tabor_packer::Progress;

use crate::stack::ModKit;

pub struct LoadedMods {
    pub kit: ModKit,
    pub files: Arc<Files>,
    pub library: Library,
    pub config: Config,
    /// Of what was left out.
    pub warnings: Diagnostics,
}

/// Lays the mods' terrains over those of the bundled game, which a mod may have replaced.
fn add_built_in_looks(library: &mut Library, kit: &ModKit) -> Result<(), Diagnostics> {
    let (Library { mut terrains, mut images, .. }, errors) = Files::new(vec![kit.base.clone()])?.sprites();
    terrains.append(&mut library.terrains);
    images.add_all(&library.images);
    library.terrains = terrains;
    library.images = images;
    errors.into_result(())
}

impl LoadedMods {
    /// Loads the mods at `paths`, with `settings` from the command line on top.
    ///
    /// A sample mod is loaded too if `samples` names it or a scenario of it, unless the other mods have a scenario of that name.
    pub fn load(
        kit: ModKit,
        paths: &[PathBuf],
        samples: &[&str],
        settings: &[(String, String)],
        progress: &dyn Progress,
    ) -> Result<Self, Diagnostics> {
        let (mut files, mut warnings) = kit.load(paths, progress)?;
        let scenario = |name: &str| format!("scenarios/{name}.ron");
        let is_needed = |sample: &&Mod| {
            let is_its_own =
                |name: &&&str| **name == sample.manifest.name || sample.files.contains_key(&scenario(name));
            files.mods.iter().all(|own| own.manifest.name != sample.manifest.name)
                && samples.iter().filter(is_its_own).any(|name| files.get(&scenario(name)).is_none())
        };
        let needed: Vec<PathBuf> = kit.samples.iter().filter(is_needed).map(|it| (&it.manifest.name).into()).collect();
        if !needed.is_empty() {
            (files, warnings) = kit.load(&[&needed[..], paths].concat(), progress)?;
        }
        let config = Config::load(&files.mods, Some(&kit.folders.config_file), settings)?;
        let (mut library, errors) = files.sprites();
        if !files.is_standalone() {
            add_built_in_looks(&mut library, &kit)?;
        }
        warnings.extend(errors.warnings());
        errors.into_result(Self { kit, files: files.into(), library, config, warnings })
    }

    /// For a saved game or a replay that had the mods called `names`. Each is looked for among `paths`, the samples, the
    /// user's mods and the recent ones. What is not found is left out.
    pub fn load_recorded(
        kit: ModKit,
        paths: &[PathBuf],
        names: &[String],
        settings: &[(String, String)],
    ) -> Result<Self, Diagnostics> {
        let samples = kit.samples.iter().map(|sample| sample.origin.clone());
        let places: Vec<PathBuf> = paths.iter().cloned().chain(samples).chain(kit.known_mods()).collect();
        let find = |name: &String| places.iter().find(|path| kit.manifest(path).is_ok_and(|it| it.name == *name));
        let found: Vec<PathBuf> = names.iter().filter_map(find).cloned().collect();
        Self::load(kit, &found, &[], settings, &())
    }

    /// Opens a map by its path, or by its name in the mods, and adds its sprite packs to the library.
    /// Gives the map and its warnings.
    pub fn open_map(&mut self, path: &Path) -> Result<(Map, Diagnostics), Diagnostics> {
        if let Some(file) = self.files.get(&format!("maps/{}.map.ron", path.display()))
            && !path.is_file()
        {
            return Ok((Map::parse(&file.origin, &file.bytes)?, Diagnostics::default()));
        }
        if !path.exists() && path.extension().is_none() {
            let known: Vec<&str> = self.files.names("maps", ".map.ron").collect();
            return Err(unknown("map", &path.to_string_lossy(), &known).into());
        }
        let (map, warnings) = tabor_maps::open_map(path, None)?;
        let (library, errors) = tabor_maps::with_art_of(&map, path, &self.library);
        self.library = library;
        errors.into_result((map, warnings))
    }
}
