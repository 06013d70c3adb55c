//! Maps from any of the files that hold one, and the packs and images that go with them.

use std::path::Path;

use image::imageops::{FilterType, resize};
use image::{GrayImage, ImageReader, Luma};
use tabor_formats::TextErrors;
use tabor_formats::library::Library;
use tabor_formats::map::{Ground, Map, Terrain};
use tabor_formats::pack::Pack;

use crate::tiled::{Tiled, is_tiled};

/// Reads a `.map.ron`, a Moving AI grid or a Tiled map. With it come warnings of what was not carried over.
pub fn open_map(path: &Path, blocking_layer: Option<&str>) -> Result<(Map, Vec<String>), Vec<String>> {
    let texts = |errors: TextErrors| errors.texts();
    if !is_tiled(path) {
        return Map::load(path).map(|map| (map, Vec::new())).map_err(texts);
    }
    let converted = Tiled::load(path).and_then(|tiled| tiled.convert(blocking_layer)).map_err(texts)?;
    let dropped: Vec<&str> = converted.dropped.into_iter().collect();
    let warnings = [
        (!dropped.is_empty()).then(|| format!("not carried over: {}", dropped.join("; "))),
        (!converted.has_blocking && !dropped.is_empty())
            .then(|| "nothing blocks; name a layer `collision`, or give tiles the property `blocked`".into()),
    ];
    Ok((
        converted.map,
        warnings.into_iter().flatten().map(|warning| format!("{}: {warning}", path.display())).collect(),
    ))
}

/// `library` with the packs that the map at `path` names, and an error for each that does not open.
pub fn with_packs_of(map: &Map, path: &Path, library: &Library) -> (Library, Vec<String>) {
    let (mut library, mut errors) = (library.clone(), Vec::new());
    for file in map.packs.iter().map(|pack| path.with_file_name(pack)) {
        let bytes = if file.is_file() {
            std::fs::read(&file).map_err(|error| error.to_string())
        } else {
            Err("there is no such file".into())
        };
        match bytes.and_then(|bytes| Pack::open(std::borrow::Cow::from(bytes)).map_err(|error| error.to_string())) {
            Ok(pack) => library.add(&file.file_stem().unwrap_or_default().to_string_lossy(), pack.into()),
            Err(cause) => errors.push(format!("{}: its sprite pack {}: {cause}", path.display(), file.display())),
        }
    }
    (library, errors)
}

/// Clear pixels count as `behind`.
fn grey(path: &Path, behind: u8) -> Result<GrayImage, String> {
    let fault = |error: &dyn std::fmt::Display| format!("{}: cannot read it as an image: {error}", path.display());
    let reader = ImageReader::open(path).and_then(ImageReader::with_guessed_format).map_err(|error| fault(&error))?;
    let image = reader.decode().map_err(|error| fault(&error))?.into_luma_alpha8();
    let over = |[level, alpha]: [u32; 2]| ((level * alpha + u32::from(behind) * (255 - alpha)) / 255) as u8;
    Ok(GrayImage::from_fn(image.width(), image.height(), |x, y| Luma([over(image[(x, y)].0.map(u32::from))])))
}

/// Flat grass, with a cell for each of the image's pixels.
pub fn map_for_image(path: &Path) -> Result<Map, String> {
    let ([grass, ..], image) = (tabor_zonegen::usual_terrains(), grey(path, 0)?);
    Map::new(image.width(), image.height(), grass).map_err(|error| format!("{}: {error}", path.display()))
}

/// Black is lowest and white highest. The image is stretched over the map.
pub fn apply_heights(map: &mut Map, path: &Path) -> Result<(), String> {
    let (step, columns, last) = (map.heights().step(), map.heights().columns(), map.area().last());
    let image = resize(&grey(path, 0)?, map.width(), map.height(), FilterType::Triangle);
    for (height, index) in map.heights_mut().iter_mut().zip(0..) {
        *height = image[((index % columns * step).min(last.x), (index / columns * step).min(last.y))][0];
    }
    Ok(())
}

/// Dark pixels block. The image is stretched over the map.
pub fn apply_mask(map: &mut Map, path: &Path) -> Result<(), String> {
    let image = resize(&grey(path, 255)?, map.width(), map.height(), FilterType::Nearest);
    let rock = map
        .adopt_terrain(&Terrain::new('^', "rock", Ground::Blocked, [134, 130, 122]))
        .ok_or("the map has no room for another terrain")?;
    map.area()
        .cells()
        .zip(image.iter())
        .filter(|(_, level)| **level < 128)
        .for_each(|(cell, _)| map.set_terrain(cell, rock));
    Ok(())
}
