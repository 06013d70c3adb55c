//! Maps from any of the files that hold one, and the packs and images that go with them.

use std::path::Path;

use image::imageops::{FilterType, resize};
use image::{GrayImage, ImageReader, Luma};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::inputs;
use tabor_formats::library::{Library, SharedPack};
use tabor_formats::map::{Ground, Map, Terrain};
use tabor_formats::pack::Pack;

use crate::images::{add_images, find_image, image_paths};
use crate::tiled::{Document, ReadOptions, is_tiled};
use crate::tiles::{refresh_collision, update_collision};

/// Reads a `.map.ron`, a Moving AI grid or a Tiled map. With it come warnings of what was not understood.
pub fn open_map(path: &Path, blocking_layer: Option<&str>) -> Result<(Map, Diagnostics), Diagnostics> {
    if is_tiled(path) {
        let reading = Document::load(path)?.read(ReadOptions { blocking_layer, ..ReadOptions::default() })?;
        note_files(&reading.map, path);
        return Ok((reading.map, reading.warnings));
    }
    let mut map = Map::load(path)?;
    let mut warnings = Diagnostics::default();
    note_files(&map, path);
    if let Some(cell) = refresh_collision(&mut map) {
        warnings.push(Diagnostic::at(path, crate::lint::stale_rows(cell)).into_warning());
    }
    Ok((map, warnings))
}

/// So that no output replaces one.
fn note_files(map: &Map, path: &Path) {
    let tilesets = map.tiles.iter().flat_map(|art| &art.tilesets).flat_map(|set| &set.file);
    let images = image_paths(map).into_iter().filter_map(|image| find_image(path, image));
    for file in map.packs.iter().chain(tilesets).map(|file| path.with_file_name(file)).chain(images) {
        inputs::note(&file);
    }
}

/// `library` with the packs and the images that the map at `path` names, and an error for each pack that does not open.
pub fn with_art_of(map: &Map, path: &Path, library: &Library) -> (Library, Diagnostics) {
    let mut library = library.clone();
    let mut errors = Diagnostics::default();
    add_images(map, path, &mut library);
    for file in map.packs.iter().map(|pack| path.with_file_name(pack)) {
        match open_pack(&file) {
            Ok(pack) => library.add(&file.file_stem().unwrap_or_default().to_string_lossy(), pack),
            Err(cause) => {
                errors.push(Diagnostic::at(path, cause.context(format!("its sprite pack {}", file.display()))))
            }
        }
    }
    (library, errors)
}

fn open_pack(file: &Path) -> Result<SharedPack, Diagnostic> {
    if !file.is_file() {
        return Err(Diagnostic::new("there is no such file"));
    }
    let bytes = inputs::read(file).map_err(Diagnostic::new)?;
    Ok(Pack::open(std::borrow::Cow::from(bytes))?.into())
}

/// Clear pixels count as `behind`.
fn grey(path: &Path, behind: u8) -> Result<GrayImage, Diagnostic> {
    let fault = |error: &dyn std::fmt::Display| Diagnostic::at(path, format!("cannot read it as an image: {error}"));
    inputs::note(path);
    let reader = ImageReader::open(path).and_then(ImageReader::with_guessed_format).map_err(|error| fault(&error))?;
    let image = reader.decode().map_err(|error| fault(&error))?.into_luma_alpha8();
    let over = |[level, alpha]: [u32; 2]| ((level * alpha + u32::from(behind) * (255 - alpha)) / 255) as u8;
    Ok(GrayImage::from_fn(image.width(), image.height(), |x, y| Luma([over(image[(x, y)].0.map(u32::from))])))
}

/// Flat grass, with a cell for each of the image's pixels.
pub fn map_for_image(path: &Path) -> Result<Map, Diagnostic> {
    let [grass, ..] = tabor_zonegen::usual_terrains();
    let image = grey(path, 0)?;
    Map::new(image.width(), image.height(), grass).map_err(|error| Diagnostic::at(path, error))
}

/// Black is lowest and white highest. The image is stretched over the map.
pub fn apply_heights(map: &mut Map, path: &Path) -> Result<(), Diagnostic> {
    let step = map.heights().step();
    let columns = map.heights().columns();
    let last = map.area().last();
    let image = resize(&grey(path, 0)?, map.width(), map.height(), FilterType::Triangle);
    for (height, index) in map.heights_mut().iter_mut().zip(0..) {
        *height = image[((index % columns * step).min(last.x), (index / columns * step).min(last.y))][0];
    }
    Ok(())
}

/// Dark pixels block. The image is stretched over the map.
pub fn apply_mask(map: &mut Map, path: &Path) -> Result<(), Diagnostic> {
    let image = resize(&grey(path, 255)?, map.width(), map.height(), FilterType::Nearest);
    let rock = map
        .adopt_terrain(&Terrain::new('^', "rock", Ground::Blocked, [134, 130, 122]))
        .ok_or("the map has no room for another terrain")?;
    for (cell, _) in map.area().cells().zip(image.iter()).filter(|(_, level)| **level < 128) {
        map.set_terrain(cell, rock);
    }
    update_collision(map, map.area());
    Ok(())
}

/// Goes by the name.
pub fn is_map_file(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    [".map.ron", ".map", ".tmx", ".tmj"].iter().any(|ending| name.ends_with(ending))
}
