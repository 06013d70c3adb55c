//! Maps from any of the files that hold one, and the packs and images that go with them.

use std::path::Path;

use image::imageops::{FilterType, resize};
use image::{GrayImage, ImageReader, Luma};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::inputs;
use tabor_formats::library::{Library, SharedPack};
use tabor_formats::map::{Ground, Map, Terrain};
use tabor_formats::pack::Pack;

use crate::tiled::{Tiled, is_tiled};

/// Reads a `.map.ron`, a Moving AI grid or a Tiled map. With it come warnings of what was not carried over.
pub fn open_map(path: &Path, blocking_layer: Option<&str>) -> Result<(Map, Diagnostics), Diagnostics> {
    let mut warnings = Diagnostics::default();
    if !is_tiled(path) {
        let map = Map::load(path)?;
        for pack in &map.packs {
            inputs::note(&path.with_file_name(pack));
        }
        return Ok((map, warnings));
    }
    let converted = Tiled::load(path)?.convert(blocking_layer)?;
    let dropped: Vec<&str> = converted.dropped.into_iter().collect();
    if !dropped.is_empty() {
        warnings.push(Diagnostic::at(path, format!("not carried over: {}", dropped.join("; "))).into_warning());
        if !converted.has_blocking {
            let help = "name a layer `collision`, or give tiles the property `blocked`";
            warnings.push(Diagnostic::at(path, "nothing blocks").with_help(help).into_warning());
        }
    }
    Ok((converted.map, warnings))
}

/// `library` with the packs that the map at `path` names, and an error for each that does not open.
pub fn with_packs_of(map: &Map, path: &Path, library: &Library) -> (Library, Diagnostics) {
    let mut library = library.clone();
    let mut errors = Diagnostics::default();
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
    Ok(())
}
