//! Changes to a map's art: new terrains and tilesets, what tiles say of the ground, and files that have moved.

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::folder_of;
use tabor_formats::library::Library;
use tabor_formats::map::tiles::{Image, Layer, NUMBER_BITS, Tile, TileArt, TileCover, TileGrid, Tileset};
use tabor_formats::map::{Ground, Map, Terrain, TerrainId};
use tabor_maps::images::{change_image_paths, read_image, relative};
use tabor_maps::missing_files;
use tabor_maps::tiled::read_tileset_file;
use tabor_maps::tiles::tiles_along;

use crate::clip::reframed;

/// One image is a terrain, several are its variants, and a folder of them is its animation.
pub fn add_terrain(map: &mut Map, map_file: &Path, sources: &[PathBuf]) -> Result<TerrainId, Diagnostic> {
    let source = sources.first().ok_or("there is no image")?;
    let files = if source.is_dir() { images_in(source)? } else { sources.to_vec() };
    let images = files.iter().map(|file| read_image(file)).collect::<Result<Vec<_>, _>>()?;
    let pixels = images[0].rgba.as_chunks::<4>().0;
    let mean = |channel: usize| {
        (pixels.iter().map(|pixel| u64::from(pixel[channel])).sum::<u64>() / pixels.len().max(1) as u64) as u8
    };
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    let ground = if name.to_lowercase().contains("water") { Ground::Water } else { Ground::Land };
    let symbol = name.chars().find(|letter| letter.is_alphabetic()).unwrap_or('a');
    let mut terrain = Terrain::new(symbol, &name, ground, [mean(0), mean(1), mean(2)]);
    let mut paths: Vec<String> = files.iter().map(|file| relative(file, folder_of(map_file))).collect();
    terrain.image = Some(paths.remove(0));
    *if source.is_dir() { &mut terrain.frames } else { &mut terrain.variants } = paths;
    terrain.check()?;
    map.adopt_terrain(&terrain).ok_or_else(|| "the map has no room for another terrain".into())
}

fn images_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = folder.read_dir().map_err(|error| Diagnostic::unreadable(folder, error))?.flatten();
    let is_shown = |path: &PathBuf| !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
    let mut files: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| tabor_packer::is_art_file(path) && is_shown(path)).collect();
    // So that 2 comes before 10.
    files.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    if files.is_empty() { Err(Diagnostic::at(folder, "the folder holds no images")) } else { Ok(files) }
}

/// A tileset that is about to be added.
pub struct NewTileset {
    pub tileset: Tileset,
    /// Of the image that is to be cut, unless the tileset is Tiled's.
    pub image_size: Option<(u32, u32)>,
    pub warnings: Diagnostics,
}

impl NewTileset {
    /// From Tiled's tileset, or from an image, for which the size of the map's tiles is assumed.
    pub fn open(file: &Path, map: &Map, map_file: &Path) -> Result<Self, Diagnostic> {
        if !tabor_packer::is_art_file(file) {
            return read_tileset_file(file, map_file).map(|(tileset, warnings)| Self {
                tileset,
                image_size: None,
                warnings,
            });
        }
        let image = read_image(file)?;
        let tileset = Tileset {
            name: file.file_stem().unwrap_or_default().to_string_lossy().into(),
            image: Some(Image { path: relative(file, folder_of(map_file)), clear: None }),
            tile_size: map.tiles.as_ref().map_or((32, 32), |art| art.grid.tile_size),
            ..Tileset::default()
        };
        Ok(Self { tileset, image_size: Some((image.width, image.height)), warnings: Diagnostics::default() })
    }

    pub fn count(&self) -> u32 {
        let set = &self.tileset;
        let cut =
            |(width, height)| tiles_along(width, set.tile_size.0, set) * tiles_along(height, set.tile_size.1, set);
        self.image_size.map_or(set.count, cut)
    }

    /// A map with no tiles so far gets `grid` and a layer, and grows to whole tiles.
    pub fn add_to(self, map: &Map, grid: TileGrid) -> Result<Map, Diagnostic> {
        let mut map = map.clone();
        if map.tiles.is_none() {
            let whole = grid.cells_of(grid.tiles_of(map.area()));
            map = reframed(&map, (whole.width(), whole.height()), (0, 0))?;
        }
        let size = grid.tiles_of(map.area());
        let art =
            map.tiles.get_or_insert_with(|| TileArt { layers: vec![Layer::new("Tiles", size)], ..TileArt::new(grid) });
        let count = self.count();
        let used = art.layers.iter().flat_map(|layer| layer.tiles.placed()).map(|(_, tile)| (tile & NUMBER_BITS) + 1);
        let first =
            art.tilesets.iter().map(|set| set.first.saturating_add(set.count.max(1))).chain(used).max().unwrap_or(1);
        if count == 0 || first.saturating_add(count) > NUMBER_BITS {
            return Err(Diagnostic::new(if count == 0 {
                "it has no tiles of that size"
            } else {
                "the map has no numbers left for its tiles"
            }));
        }
        art.tilesets.push(Tileset { first, count, ..self.tileset });
        Ok(map)
    }
}

/// What a layer's tile says of the ground.
pub fn cover_of(art: &TileArt, tile: u32) -> TileCover {
    let own = art.find(tile).and_then(|(set, number)| art.tilesets[set].tiles.get(&number));
    own.map(|own| own.cover.clone()).unwrap_or_default()
}

pub fn change_covers(art: &mut TileArt, tiles: &[u32], change: impl Fn(&mut TileCover)) {
    for (set, number) in tiles.iter().filter_map(|&tile| art.find(tile)).collect::<Vec<_>>() {
        let all = &mut art.tilesets[set].tiles;
        change(&mut all.entry(number).or_default().cover);
        if all[&number] == Tile::default() {
            all.remove(&number);
        }
    }
}

/// The file that the map gives as `missing` is at `found`. Other missing images of the same folder are looked for there too.
pub fn relocate(
    map: &mut Map,
    map_file: &Path,
    library: &Library,
    missing: &str,
    found: &Path,
) -> Result<(), Diagnostic> {
    let mut tilesets = map.tiles.iter_mut().flat_map(|art| &mut art.tilesets);
    if let Some(set) = tilesets.find(|set| set.is_missing && set.file.as_deref() == Some(missing)) {
        *set = Tileset { first: set.first, ..read_tileset_file(found, map_file)?.0 };
        return Ok(());
    }
    read_image(found)?;
    let all_missing = missing_files(map, library);
    change_image_paths(map, |path| {
        let own = Path::new(path);
        let sought = Path::new(missing);
        let beside = found.with_file_name(own.file_name().unwrap_or_default());
        let is_beside =
            own.parent() == sought.parent() && beside.is_file() && all_missing.iter().any(|it| it.path == *path);
        if own == sought || is_beside {
            *path = relative(if own == sought { found } else { &beside }, folder_of(map_file));
        }
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finding_one_missing_image_finds_those_beside_it() {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/tiled");
        let (mut map, _) = tabor_maps::open_map(&samples.join("lakeside.tmx"), None).unwrap();
        let moved = samples.join("../moved.tmx");
        relocate(&mut map, &moved, &Library::default(), "trees.png", &samples.join("trees.png")).unwrap();
        assert_eq!(Vec::from_iter(tabor_maps::images::image_paths(&map)), ["tiled/meadow.png", "tiled/trees.png"]);
    }
}
