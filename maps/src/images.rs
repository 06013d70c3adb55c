//! The images that a map names: finding them, decoding them, and keeping their paths right when the map moves.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::{folder_of, lies_in, real_path};
use tabor_formats::images::Pixels;
use tabor_formats::inputs;
use tabor_formats::library::Library;
use tabor_formats::map::Map;
use tabor_formats::map::tiles::{Image, TileArt};

pub fn tile_images(art: &TileArt) -> impl Iterator<Item = &Image> {
    let of_sets =
        art.tilesets.iter().flat_map(|set| set.image.iter().chain(set.tiles.values().flat_map(|tile| &tile.image)));
    of_sets.chain(art.layers.iter().flat_map(|layer| &layer.image).map(|shown| &shown.image))
}

/// Of its terrains, tiles and layers. Those that the map holds itself are left out.
pub fn image_paths(map: &Map) -> BTreeSet<&str> {
    let of_tiles = map.tiles.iter().flat_map(tile_images).map(|image| &image.path);
    let all = map.terrains().iter().flat_map(|terrain| terrain.images()).chain(of_tiles);
    all.map(String::as_str).filter(|path| !is_embedded(path)).collect()
}

pub(crate) fn is_embedded(path: &str) -> bool {
    path.starts_with("data:")
}

fn decode(path: &str, bytes: &[u8]) -> Result<Arc<Pixels>, Diagnostic> {
    let image = tabor_packer::read_still(path.as_ref(), bytes)?;
    Ok(Pixels { width: image.width(), height: image.height(), rgba: image.into_raw() }.into())
}

pub fn read_image(file: &Path) -> Result<Arc<Pixels>, Diagnostic> {
    let bytes = inputs::read(file).map_err(|error| Diagnostic::unreadable(file, error))?;
    decode(&file.to_string_lossy(), &bytes).map_err(|cause| Diagnostic::at(file, cause))
}

pub(crate) fn decode_embedded(url: &str) -> Result<Arc<Pixels>, Diagnostic> {
    let data = url.split_once(";base64,").map_or("", |(_, data)| data);
    let bytes = base64::engine::general_purpose::STANDARD.decode(data).map_err(|_| "its base64 is broken")?;
    decode("", &bytes)
}

pub fn decoded(path: &str, library: &Library) -> Result<Arc<Pixels>, Diagnostic> {
    if is_embedded(path) {
        return decode_embedded(path).map_err(|cause| cause.context("an image in the map itself"));
    }
    let file = library.images.get(path).ok_or_else(|| format!("the image {path} is missing"))?;
    let pixels = file.decoded.get_or_init(|| decode(path, &file.bytes));
    pixels.clone().map_err(|cause| cause.context(format!("the image {path}")))
}

/// Whether `file` lies in `folder`, with all links followed. With no folder, any file does.
pub fn is_within(file: &Path, folder: Option<&Path>) -> bool {
    folder.is_none_or(|folder| lies_in(file, folder))
}

/// The file at `path` from `folder`. Maps made on Windows may have backslashes, and another letter case.
pub fn find_file(folder: &Path, path: &str) -> Option<PathBuf> {
    let mut exact = folder.join(path.replace('\\', "/"));
    // A folder that is yet to be made has no way out.
    if !folder.join(".").is_dir() {
        exact = resolved(&exact);
    }
    if exact.is_file() {
        return Some(exact);
    }
    let mut found = PathBuf::new();
    for part in &exact {
        let in_any_case = || {
            let wanted = part.to_string_lossy().to_lowercase();
            let names = found.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
            names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()
        };
        found.push(if found.join(part).exists() { part.to_owned() } else { in_any_case()? });
    }
    found.is_file().then_some(found)
}

/// The top of the mod that a map's folder is in.
fn mod_above(folder: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(folder).ok()?;
    folder.ancestors().find(|above| above.join("mod.ron").is_file()).map(PathBuf::from)
}

/// An image is looked for from the map's folder, and then from the top of its mod.
pub fn find_image(map_file: &Path, path: &str) -> Option<PathBuf> {
    let folder = folder_of(map_file);
    find_file(folder, path).or_else(|| find_file(&mod_above(folder)?, path))
}

/// Adds the images that the map at `map_file` names. One that is not found is left to the mods' own.
pub fn add_images(map: &Map, map_file: &Path, library: &mut Library) {
    for path in image_paths(map) {
        if let Some(bytes) = find_image(map_file, path).and_then(|file| inputs::read(&file).ok()) {
            library.images.add_beside_map(path, bytes);
        }
    }
}

/// A file that a map needs and cannot have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingFile {
    /// As the map gives it.
    pub path: String,
    pub cause: Diagnostic,
}

pub fn missing_files(map: &Map, library: &Library) -> Vec<MissingFile> {
    let tilesets = map.tiles.iter().flat_map(|art| &art.tilesets).filter(|set| set.is_missing);
    let tilesets = tilesets.filter_map(|set| set.file.clone());
    let tilesets = tilesets.map(|path| MissingFile { cause: format!("the tileset {path} is missing").into(), path });
    let embedded = map.tiles.iter().flat_map(tile_images).map(|image| &image.path[..]).filter(|path| is_embedded(path));
    let images = image_paths(map).into_iter().chain(embedded);
    let images =
        images.filter_map(|path| Some(MissingFile { cause: decoded(path, library).err()?, path: path.into() }));
    tilesets.chain(images).collect()
}

/// `path` with no link, `.` or `..` in it, whether or not it exists.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path.join(".")).unwrap_or_default().components() {
        if part == std::path::Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            resolved = real_path(&resolved).unwrap_or(resolved);
        }
    }
    resolved
}

/// The way to `path` from `folder`, with `/` between its parts.
pub fn relative(path: &Path, folder: &Path) -> String {
    // The file itself may be a link, and keeps its own name.
    let path = match path.file_name() {
        Some(name) if !path.is_dir() => resolved(folder_of(path)).join(name),
        _ => resolved(path),
    };
    let folder = resolved(folder);
    let shared = path.iter().zip(&folder).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path.to_string_lossy().into_owned();
    }
    let up = folder.iter().skip(shared).map(|_| "..".into());
    up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy())).collect::<Vec<_>>().join("/")
}

/// Calls `change` for the path of each image.
pub fn change_image_paths(map: &mut Map, mut change: impl FnMut(&mut String)) {
    for (index, mut terrain) in map.terrains().to_vec().into_iter().enumerate() {
        terrain.image.iter_mut().chain(&mut terrain.variants).chain(&mut terrain.frames).for_each(&mut change);
        map.change_terrain(map.terrain_id(index).unwrap_or_default(), terrain);
    }
    let Some(art) = &mut map.tiles else { return };
    let of_sets = art.tilesets.iter_mut();
    let of_sets =
        of_sets.flat_map(|set| set.image.iter_mut().chain(set.tiles.values_mut().flat_map(|tile| &mut tile.image)));
    let of_layers = art.layers.iter_mut().flat_map(|layer| &mut layer.image).map(|shown| &mut shown.image);
    for image in of_sets.chain(of_layers).filter(|image| !is_embedded(&image.path)) {
        change(&mut image.path);
    }
}

/// Changes the paths of a map that was at `from`, so that they lead to the same files from `to`.
pub fn move_map(map: &mut Map, from: &Path, to: &Path) {
    let old_folder = folder_of(from);
    let new_folder = folder_of(to);
    if resolved(old_folder) == resolved(new_folder) {
        return;
    }
    let moved = |path: &mut String| *path = relative(&old_folder.join(path.replace('\\', "/")), new_folder);
    // A terrain's image that is no file may be a mod's, which has the same path from everywhere.
    let of_terrains: BTreeSet<String> = map.terrains().iter().flat_map(|terrain| terrain.images()).cloned().collect();
    change_image_paths(map, |path| match find_image(from, path) {
        Some(file) => *path = relative(&file, new_folder),
        None if of_terrains.contains(path) => {}
        None => moved(path),
    });
    map.packs.iter_mut().for_each(moved);
    if let Some(art) = &mut map.tiles {
        art.tilesets.iter_mut().flat_map(|set| &mut set.file).for_each(moved);
        art.tiled.iter_mut().map(|tiled| &mut tiled.folder).for_each(moved);
    }
}
