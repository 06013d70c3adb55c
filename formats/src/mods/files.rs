//! One file system over many mods. A later mod's file replaces an earlier one's, and its patch changes it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Bytes, Mod, Node, Value, names};
use crate::diagnostic::{Diagnostic, Diagnostics, unknown};
use crate::library::Library;
use crate::media::MediaFile;
use crate::pack::Pack;

/// `NAME.patch.ron` changes single fields of `NAME.ron`.
pub const PATCH_ENDING: &str = ".patch.ron";

#[derive(Clone, Debug)]
pub struct ModFile {
    /// The name of the mod that gave it.
    pub owner: String,
    /// Where it lies, for errors to name.
    pub origin: PathBuf,
    pub bytes: Bytes,
}

#[derive(Clone, Debug, Default)]
pub struct Files {
    /// In load order.
    pub mods: Vec<Mod>,
    /// Each file, and then the patches to it.
    layers: BTreeMap<String, Vec<ModFile>>,
}

impl Files {
    /// `mods` are in load order.
    pub fn new(mods: Vec<Mod>) -> Result<Self, Diagnostics> {
        let (files, errors) = Self::despite_errors(mods);
        if errors.is_empty() { Ok(files) } else { Err(errors) }
    }

    /// Leaves out what is wrong, so that a check can go on.
    pub fn despite_errors(mods: Vec<Mod>) -> (Self, Diagnostics) {
        let mut files = Self::default();
        let mut errors = Diagnostics::default();
        let built_in = super::first_release::files_under(&mods);
        files.layers.extend(built_in.iter().map(|(path, file)| (path.clone(), vec![file.clone()])));
        for own in &mods {
            for path in &own.manifest.deletes {
                let deleted = if path.ends_with('/') {
                    // The character `0` follows `/`, so the range holds all that is in the folder.
                    let end = format!("{}0", &path[..path.len() - 1]);
                    files.layers.extract_if(path.clone()..end, |_, _| true).count()
                } else {
                    files.layers.remove(&names::lowercase_ending(path)).into_iter().count()
                };
                if deleted == 0 {
                    let manifest = own.origin.join(super::MANIFEST);
                    errors.push(Diagnostic::at(&manifest, files.missing(path).context("deletes")));
                }
            }
            let earlier: BTreeMap<String, String> =
                files.layers.keys().map(|path| (path.to_lowercase(), path.clone())).collect();
            let (patches, whole): (Vec<_>, Vec<_>) =
                own.files.iter().partition(|(path, _)| names::lowercase_ending(path).ends_with(PATCH_ENDING));
            for (path, bytes) in whole.into_iter().chain(patches) {
                let file =
                    ModFile { owner: own.manifest.name.clone(), origin: own.origin.join(path), bytes: bytes.clone() };
                let path = names::lowercase_ending(path);
                let origin = file.origin.clone();
                match path.strip_suffix(PATCH_ENDING).map(|stem| format!("{stem}.ron")) {
                    Some(patched) => match files.layers.get_mut(&patched) {
                        Some(layers) => layers.push(file),
                        None => errors.push(Diagnostic::at(
                            &origin,
                            files.missing(&patched).context("there is nothing to patch"),
                        )),
                    },
                    None => match earlier.get(&path.to_lowercase()).filter(|other| **other != path) {
                        Some(other) => {
                            errors.push(Diagnostic::at(&origin, format!("it differs from {other} only in letter case")))
                        }
                        None => {
                            files.layers.insert(path, vec![file]);
                        }
                    },
                }
            }
            for path in own
                .manifest
                .scripts
                .iter()
                .filter(|path| files.get(path).is_none() || !names::lowercase_ending(path).ends_with(".js"))
            {
                errors.push(Diagnostic::at(&own.origin.join(super::MANIFEST), files.missing(path).context("scripts")));
            }
        }
        (Self { mods, ..files }, errors)
    }

    /// A copy without the files, and the patches to them, of which any lies at one of `origins`.
    pub fn without(&self, origins: &[&Path]) -> Self {
        let mut files = self.clone();
        files.layers.retain(|_, layers| layers.iter().all(|file| !origins.contains(&&*file.origin)));
        files
    }

    /// Whether they are a game of their own, without `base`.
    pub fn is_standalone(&self) -> bool {
        self.mods.iter().any(|own| own.manifest.is_standalone)
    }

    /// A path as [`Self::paths`] spells it.
    pub fn key(path: &str) -> String {
        names::lowercase_ending(&names::composed(&names::plain_separators(path)))
    }

    /// The script that a field names.
    pub fn script(&self, field: Value) -> Option<String> {
        let path = Self::key(&field.text());
        if self.get(&path).is_none() || !path.ends_with(".js") {
            field.fault(self.missing(&path));
            return None;
        }
        Some(path)
    }

    pub fn get(&self, path: &str) -> Option<&ModFile> {
        self.layers(path).first()
    }

    /// The file, and then the patches to it.
    pub fn layers(&self, path: &str) -> &[ModFile] {
        self.layers.get(&Self::key(path)).map_or(&[], |layers| layers)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.layers.keys().map(String::as_str)
    }

    /// The names of the files `FOLDER/NAME.ENDING`, in order.
    pub fn names<'a>(&'a self, folder: &'a str, ending: &'a str) -> impl Iterator<Item = &'a str> {
        self.paths().filter_map(move |path| path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(ending))
    }

    /// Says that there is no such file, and what may have been meant.
    pub fn missing(&self, path: &str) -> Diagnostic {
        let folder = path.split('/').next();
        let known: Vec<&str> = self.paths().filter(|known| known.split('/').next() == folder).collect();
        unknown("file", path, &known)
    }

    /// A definition with its patches.
    pub fn definition(&self, path: &str) -> Result<Node, Diagnostics> {
        let (merged, errors) = self.definition_despite_errors(path);
        errors.into_result(merged)?.ok_or_else(|| self.missing(path).into())
    }

    /// A definition with those of its patches that can be read, if the file itself can be. With the errors.
    pub fn definition_despite_errors(&self, path: &str) -> (Option<Node>, Diagnostics) {
        let mut merged: Option<Node> = None;
        let mut errors = Diagnostics::default();
        for (place, file) in self.layers(path).iter().enumerate() {
            match Node::parse(&file.origin, &file.owner, &file.bytes) {
                Ok(node) if place == 0 => merged = Some(node),
                Ok(patch) => merged = merged.map(|node| node.merged(patch)),
                Err(more) => errors.extend(more),
            }
        }
        (merged, errors)
    }

    /// The packs in `sprites`, the terrains, the images and the media, and an error for each pack that does not open.
    ///
    /// A terrain with errors is left out with warnings, since the first release let a mod keep any file in `terrains`.
    pub fn sprites(&self) -> (Library, Diagnostics) {
        let mut library = Library::default();
        let (terrains, faults) = self.terrains();
        let mut errors: Diagnostics = faults.into_iter().map(Diagnostic::into_warning).collect();
        library.terrains = terrains.into_iter().map(|terrain| (terrain.name.clone(), terrain)).collect();
        for (path, layers) in self.layers.iter().filter(|(path, _)| crate::images::is_image(path)) {
            library.images.add_from_mod(path, layers[0].bytes.clone());
        }
        for own in &self.mods {
            for (path, bytes) in own.files.iter().filter(|(path, _)| self.get(path).is_some()) {
                let origin = own.origin.join(path);
                library.media.add(path, MediaFile { owner: own.manifest.name.clone(), origin, bytes: bytes.clone() });
            }
        }
        for name in self.names("sprites", ".tsp") {
            if let Some(file) = self.get(&format!("sprites/{name}.tsp")) {
                match Pack::open((*file.bytes).clone()) {
                    Ok(pack) => library.add(name, pack.into()),
                    Err(error) => {
                        library.broken.insert(name.to_owned());
                        errors.push(Diagnostic::at(&file.origin, error));
                    }
                }
            }
        }
        (library, errors)
    }
}
