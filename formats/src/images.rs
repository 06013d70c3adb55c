//! The images of maps' terrains and tiles, by the paths that maps and definitions give for them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::Diagnostic;

const ENDINGS: [&str; 15] =
    ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tga", "tif", "tiff", "ase", "aseprite", "psd", "psb", "kra", "ora"];

/// Straight RGBA, row by row.
#[derive(Debug)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

#[derive(Debug)]
pub struct ImageFile {
    pub bytes: Arc<Cow<'static, [u8]>>,
    /// Filled by whoever first needs it.
    pub decoded: OnceLock<Result<Arc<Pixels>, Diagnostic>>,
}

#[derive(Clone, Debug, Default)]
pub struct Images {
    /// By their paths in the mods, in lower case.
    in_mods: BTreeMap<String, Arc<ImageFile>>,
    /// Those of a map that is in no mod, by the paths that it gives.
    beside_map: BTreeMap<String, Arc<ImageFile>>,
}

/// Whether a mod's file is such an image.
pub fn is_image(path: &str) -> bool {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    path.contains('/') && ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
}

/// `path` from `folder`, with no `.` or `..` left, unless it leads outside.
fn inside(folder: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/")).filter(|path| is_image(path))
}

/// Where a mod may hold the image that is given as `path`: from its `maps`, from its top, and last under a name
/// of its own for an image that lay anywhere else.
pub fn places_in_mod(path: &str) -> Vec<String> {
    let hash = xxhash_rust::xxh64::xxh64(path.as_bytes(), 0);
    let ending = ENDINGS.iter().find(|ending| path.to_lowercase().ends_with(&format!(".{ending}"))).unwrap_or(&"png");
    [inside("maps", path), inside("", path), Some(format!("images/{hash:016x}.{ending}"))]
        .into_iter()
        .flatten()
        .collect()
}

fn file(bytes: Arc<Cow<'static, [u8]>>) -> Arc<ImageFile> {
    ImageFile { bytes, decoded: OnceLock::new() }.into()
}

impl Images {
    pub fn add_from_mod(&mut self, path: &str, bytes: Arc<Cow<'static, [u8]>>) {
        self.in_mods.insert(path.to_lowercase(), file(bytes));
    }

    pub fn add_beside_map(&mut self, path: &str, bytes: Vec<u8>) {
        self.beside_map.insert(path.into(), file(Cow::<[u8]>::from(bytes).into()));
    }

    pub fn add_all(&mut self, other: &Self) {
        self.in_mods.extend(other.in_mods.clone());
        self.beside_map.extend(other.beside_map.clone());
    }

    pub fn get(&self, path: &str) -> Option<&ImageFile> {
        let in_mods = || places_in_mod(path).iter().find_map(|place| self.in_mods.get(&place.to_lowercase()));
        self.beside_map.get(path).or_else(in_mods).map(|file| &**file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_starts_at_the_maps_folder_or_at_the_top_and_never_leads_out_of_the_mod() {
        assert_eq!(places_in_mod("ground\\Snow.PNG")[..2], ["maps/ground/Snow.PNG", "ground/Snow.PNG"]);
        assert_eq!(places_in_mod("../tiles/a.png")[0], "tiles/a.png");
        for outside in ["../../a/b.png", "/a/b.png", "C:\\a\\b.png"] {
            assert!(matches!(&places_in_mod(outside)[..], [only] if only.starts_with("images/")));
        }
    }
}
