//! Gathers what a mod's maps and terrains need: their images, wherever those lie, and Tiled's maps as Tabor's.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::real_path;
use tabor_formats::images::places_in_mod;
use tabor_formats::inputs;
use tabor_formats::map::Map;
use tabor_formats::mods::{Bytes, FieldReader, Node};
use tabor_formats::stamps::{CacheKey, key};
use tabor_maps::images::{find_file, image_paths, is_within, relative};
use tabor_maps::tiled::{Document, ReadOptions};

use crate::cache::Cache;
use crate::source::Input;

#[derive(Default)]
pub struct MapArtFiles {
    /// By their paths in the mod.
    pub files: BTreeMap<String, Bytes>,
    /// The files that they were made from, with no link in their paths.
    sources: BTreeSet<PathBuf>,
    pub diagnostics: Diagnostics,
    /// A warning for each Tiled map that cannot be read, or whose name a `.map.ron` has.
    pub left_out: Diagnostics,
}

/// Such a file goes into the mod only as the `.map.ron` that is made of it.
pub fn is_tiled_map(name: &str) -> bool {
    name.starts_with("maps/") && name.to_lowercase().ends_with(".tmx")
}

/// What cannot be read has its errors when the mod is checked.
fn images_of_terrain(path: &Path, bytes: &[u8]) -> Vec<String> {
    let (Ok(node), reader) = (Node::parse(path, "", bytes), FieldReader::default()) else { return Vec::new() };
    let field = |name: &'static str| reader.value(&node).field(name);
    let listed = ["variants", "frames"].into_iter().filter_map(field).flat_map(|list| list.list());
    field("image").into_iter().chain(listed).filter_map(|image| image.try_text()).collect()
}

/// The paths that a map or a terrain gives for its images. Parsing a large map takes a while, so they are cached.
fn images_of(name: &str, input: &Input, cache: &Cache) -> Vec<String> {
    let cache_key = key(("images", name, input.content));
    if let Some(known) = cache.get(cache_key).and_then(|known| serde_json::from_slice(&known).ok()) {
        return known;
    }
    let bytes = std::fs::read(&input.path).unwrap_or_default();
    let of_map = |map: Map| image_paths(&map).into_iter().map(String::from).collect();
    let images: Vec<String> = if name.starts_with("maps/") {
        Map::parse(name, &bytes).map(of_map).unwrap_or_default()
    } else {
        images_of_terrain(&input.path, &bytes)
    };
    if xxhash_rust::xxh3::xxh3_128(&bytes) == input.content {
        cache.put(cache_key, serde_json::json!(images).to_string().as_bytes());
    }
    images
}

impl MapArtFiles {
    /// `inputs` are the files of the mod at `root`, by their paths in it.
    pub fn find(root: &Path, may_look_outside: bool, inputs: &BTreeMap<String, Input>, cache: &Cache) -> Self {
        let mut found = Self::default();
        let confined_to = Some(root).filter(|_| !may_look_outside);
        let is_wanted = |name: &str| name.starts_with("maps/") || name.starts_with("terrains/");
        for (name, input) in inputs.iter().filter(|(name, _)| is_wanted(name)) {
            let images = if is_tiled_map(name) {
                found.add_tiled(name, &input.path, confined_to, inputs)
            } else {
                images_of(name, input, cache)
            };
            // A terrain's paths start from the top, so that they mean the same in a map that takes it over.
            let folder = if name.starts_with("maps/") { input.path.with_file_name("") } else { root.into() };
            for image in images {
                let in_mod = || places_in_mod(&image).iter().find_map(|place| find_file(root, place));
                let file = find_file(&folder, &image).or_else(in_mod);
                if let Some(file) = file.filter(|file| is_within(file, confined_to)) {
                    found.add_image(root, &image, &file, &input.path);
                }
            }
        }
        found
    }

    fn add_source(&mut self, file: &Path) {
        self.sources.extend(real_path(file));
    }

    /// Returns the paths of its images.
    fn add_tiled(
        &mut self,
        name: &str,
        path: &Path,
        confined_to: Option<&Path>,
        inputs: &BTreeMap<String, Input>,
    ) -> Vec<String> {
        self.add_source(path);
        let name = format!("{}.map.ron", &name[..name.len() - ".tmx".len()]);
        if inputs.contains_key(&name) {
            self.left_out.push(Diagnostic::at(path, format!("it is left out for {name}")).into_warning());
            return Vec::new();
        }
        let options = ReadOptions { confined_to, ..ReadOptions::default() };
        let mut read = match Document::load(path).and_then(|document| document.read(options)) {
            Ok(read) => read,
            Err(error) => {
                // A scenario that needs the map has an error of its own.
                self.left_out.push(error.context("the map is left out").into_warning());
                return Vec::new();
            }
        };
        self.diagnostics.extend(read.warnings);
        for file in &read.files {
            self.add_source(file);
        }
        if let Some(art) = &mut read.map.tiles {
            art.tiled = None;
        }
        self.files.insert(name, Cow::<[u8]>::from(read.map.to_ron().into_bytes()).into());
        image_paths(&read.map).into_iter().map(String::from).collect()
    }

    /// `owner` gives the image at `file` as `image`.
    fn add_image(&mut self, root: &Path, image: &str, file: &Path, owner: &Path) {
        self.add_source(file);
        let own_place = relative(file, root);
        let mut places = places_in_mod(image);
        // The folder `art` is for sprites, and does not go into the mod as it is.
        let is_in_place = !own_place.starts_with("art/")
            && places.iter().any(|place| place.to_lowercase() == own_place.to_lowercase());
        let place = if is_in_place { Some(own_place) } else { places.pop() };
        let Some(place) = place else { return };
        match inputs::read(file) {
            Ok(bytes) if self.files.get(&place).is_some_and(|other| other[..] != bytes) => {
                let cause = Diagnostic::new(format!("another map has a different image that it also calls {image}"));
                self.diagnostics.push(Diagnostic::at(owner, cause.with_help("rename one")));
            }
            Ok(bytes) => _ = self.files.insert(place, Cow::<[u8]>::from(bytes).into()),
            Err(error) => self.diagnostics.push(Diagnostic::unreadable(file, error)),
        }
    }

    pub fn uses(&self, file: &Path) -> bool {
        !self.sources.is_empty() && real_path(file).is_ok_and(|file| self.sources.contains(&file))
    }

    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().map(PathBuf::as_path)
    }

    pub fn key(&self) -> CacheKey {
        key((&self.files, self.diagnostics.texts(), self.left_out.texts()))
    }
}
