//! Mods: their manifests and archives, the one file system that they make together, and the definitions in it.

mod archive;
mod config;
mod fields;
mod files;
mod first_release;
mod folder;
mod manifest;
mod names;
mod order;
mod terrains;
mod tree;
mod tree_text;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::config::Config;
pub use self::fields::{FieldReader, Fields, Value};
pub use self::files::{Files, ModFile, PATCH_ENDING};
pub use self::folder::list_folder;
pub use self::manifest::Manifest;
pub use self::names::{BASE, CONFIG, DEFAULTS, MANIFEST};
pub use self::order::in_load_order;
pub use self::tree::{Node, NodeValue};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::images::is_image;
use crate::media::is_media;

/// The most that the files of one mod may come to, unpacked.
pub const MAX_MOD_BYTES: u64 = 2 << 30;
pub const MAX_MOD_FILES: usize = 200_000;

pub type Bytes = Arc<Cow<'static, [u8]>>;

/// Identifies a mod and its contents, so that players and replays can tell whether they have the same one.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ModFingerprint {
    pub name: String,
    pub version: String,
    pub hash: u64,
}

#[derive(Clone, Debug)]
pub struct Mod {
    pub manifest: Manifest,
    /// Its folder or archive, for errors to name.
    pub origin: PathBuf,
    /// By path, with `/` between the parts.
    pub files: BTreeMap<String, Bytes>,
}

/// Whether a path in a mod is of the zones that a build adds for a map.
pub fn is_baked_zones(path: &str) -> bool {
    path.starts_with("maps/") && path.ends_with(".nav")
}

impl Mod {
    /// Each error names its file.
    pub fn new(origin: &Path, files: impl IntoIterator<Item = (String, Bytes)>) -> Result<Self, Diagnostics> {
        let files = names::checked(origin, files)?;
        let Some(manifest) = files.get(MANIFEST) else {
            let hint = match files.keys().find(|path| path.to_lowercase().ends_with(MANIFEST)) {
                Some(near) => format!("{near} must be called {MANIFEST} and lie at the top"),
                None => "`tabor new` starts a mod".into(),
            };
            return Err(Diagnostic::at(origin, format!("it has no {MANIFEST}")).with_help(hint).into());
        };
        Ok(Self { manifest: Manifest::parse(&origin.join(MANIFEST), manifest)?, origin: origin.to_owned(), files })
    }

    /// Each file's path and hash. A text has the same one with a byte order mark or with CRLF.
    pub fn file_hashes(&self) -> BTreeMap<String, u64> {
        let hash = |(path, bytes): (&String, &Bytes)| {
            let text =
                (!path.to_lowercase().ends_with(".tsp")).then(|| crate::text::Text::decode(&self.origin, bytes).ok());
            let text = text.flatten().map(|text| text.text.replace("\r\n", "\n"));
            (
                Files::key(path),
                xxhash_rust::xxh64::xxh64(text.as_ref().map_or(bytes, |text| text.trim_end().as_bytes()), 0),
            )
        };
        // Players may lack images, sounds, fonts and translations, or have others. Baked zones only save time, and a
        // mod's folder has none.
        let is_compared = |path: &str| !is_image(path) && !is_media(path) && !is_baked_zones(path);
        self.files.iter().filter(|(path, _)| is_compared(path)).map(hash).collect()
    }

    /// Whether it only brings sounds, fonts or translations, so that other players need not have it.
    pub fn is_only_media(&self) -> bool {
        let is_harmless =
            |path: &String| !path.contains('/') && !path.ends_with(".js") && !path.starts_with("defaults.");
        self.manifest.deletes.is_empty()
            && self.manifest.scripts.is_empty()
            && self.files.keys().any(|path| is_media(path))
            && self.files.keys().all(|path| is_media(path) || is_harmless(path))
    }

    /// What players compare.
    pub fn fingerprint(&self) -> ModFingerprint {
        let mut listing = Vec::new();
        for (path, hash) in self.file_hashes() {
            listing.extend([path.as_bytes(), &[0], &hash.to_le_bytes()].concat());
        }
        let name = self.manifest.name.clone();
        let version = self.manifest.version.to_string();
        ModFingerprint { name, version, hash: xxhash_rust::xxh64::xxh64(&listing, 0) }
    }

    /// Of all its paths and bytes.
    pub fn hash(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh64::Xxh64::new(0);
        for part in self.files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]) {
            hasher.update(&(part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
        hasher.digest()
    }
}
