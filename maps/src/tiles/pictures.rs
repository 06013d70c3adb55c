//! The picture of each tile, cut from its image when it is first needed.

use std::sync::{Arc, Mutex};

use kurbo::Rect;
use rustc_hash::FxHashMap;
use tabor_formats::images::Pixels;
use tabor_formats::library::Library;
use tabor_formats::map::tiles::{Image, TileArt, Tileset};
use tiny_skia::{ColorU8, Pixmap};

use super::stamps::Stamps;
use crate::images::{decoded, tile_images};

/// No placeholder is larger, whatever size a map claims for its tiles.
const MAX_PLACEHOLDER: u32 = 1024;

pub struct TilePicture {
    pub pixmap: Pixmap,
    /// The box round its pixels that are mostly opaque.
    pub solid: Rect,
}

/// By the tileset's place in the map's list, and the tile's number in it.
type Cut = FxHashMap<(usize, u32), Option<Arc<TilePicture>>>;

/// By the image and its tint.
type Tinted = FxHashMap<(Image, Option<[u8; 4]>), Option<Arc<Pixmap>>>;

#[derive(Default)]
pub struct TilePictures {
    /// Those that could be read, by path.
    images: FxHashMap<String, Arc<Pixels>>,
    /// A tile whose image is missing is drawn as a crossed box, and not left out.
    has_placeholders: bool,
    /// The map has images, and none is missing.
    pub is_complete: bool,
    cut: Mutex<Cut>,
    whole: Mutex<Tinted>,
    pub(super) stamps: Stamps,
}

impl TilePictures {
    pub fn new(art: &TileArt, library: &Library, has_placeholders: bool) -> Self {
        let mut pictures = Self { has_placeholders, ..Self::default() };
        pictures.is_complete = art.tilesets.iter().all(|set| !set.is_missing) && tile_images(art).next().is_some();
        for image in tile_images(art) {
            match decoded(&image.path, library) {
                Ok(pixels) => _ = pictures.images.insert(image.path.clone(), pixels),
                Err(_) => pictures.is_complete = false,
            }
        }
        pictures
    }

    pub fn size_of(&self, image: &Image) -> Option<(u32, u32)> {
        self.images.get(&image.path).map(|pixels| (pixels.width, pixels.height))
    }

    /// How many tiles lie side by side in the tileset's image.
    pub fn columns(&self, set: &Tileset) -> Option<u32> {
        Some(tiles_along(self.size_of(set.image.as_ref()?)?.0, set.tile_size.0, set).max(1))
    }

    pub fn tile(&self, art: &TileArt, set: usize, number: u32) -> Option<Arc<TilePicture>> {
        let mut cut = self.cut.lock().expect("cutting does not panic");
        let picture = || {
            let set = &art.tilesets[set];
            let size = set.size_of(number);
            let pixmap = self.cut_out(set, number).or_else(|| placeholder(size).filter(|_| self.has_placeholders))?;
            Some(Arc::new(TilePicture { solid: solid_box(&pixmap), pixmap }))
        };
        cut.entry((set, number)).or_insert_with(picture).clone()
    }

    fn cut_out(&self, set: &Tileset, number: u32) -> Option<Pixmap> {
        if let Some((tile, image)) = set.tiles.get(&number).and_then(|tile| Some((tile, tile.image.as_ref()?))) {
            let (width, height) = self.size_of(image)?;
            return self.part(image, tile.part.unwrap_or((0, 0, width, height)));
        }
        let columns = self.columns(set)?;
        let (width, height) = set.tile_size;
        let start =
            |place: u32, side: u32| place.saturating_mul(side.saturating_add(set.spacing)).saturating_add(set.margin);
        self.part(set.image.as_ref()?, (start(number % columns, width), start(number / columns, height), width, height))
    }

    fn part(&self, image: &Image, (left, top, width, height): (u32, u32, u32, u32)) -> Option<Pixmap> {
        let pixels = self.images.get(&image.path)?;
        if left.checked_add(width)? > pixels.width || top.checked_add(height)? > pixels.height {
            return None;
        }
        let mut pixmap = Pixmap::new(width, height)?;
        let source_rows = pixels.rgba.as_chunks::<4>().0.chunks(pixels.width as usize).skip(top as usize);
        for (row, source_row) in pixmap.pixels_mut().chunks_mut(width as usize).zip(source_rows) {
            for (pixel, &[red, green, blue, alpha]) in row.iter_mut().zip(&source_row[left as usize..]) {
                if alpha != 255 || image.clear != Some([red, green, blue]) {
                    *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
                }
            }
        }
        Some(pixmap)
    }

    /// All of an image, tinted.
    pub fn whole(&self, image: &Image, tint: Option<[u8; 4]>) -> Option<Arc<Pixmap>> {
        let mut whole = self.whole.lock().expect("cutting does not panic");
        let picture = || {
            let (width, height) = self.size_of(image)?;
            let mut pixmap = self.part(image, (0, 0, width, height))?;
            apply_tint(&mut pixmap, tint);
            Some(Arc::new(pixmap))
        };
        whole.entry((image.clone(), tint)).or_insert_with(picture).clone()
    }
}

/// How many tiles of `side` fit along an image's `length`.
pub fn tiles_along(length: u32, side: u32, set: &Tileset) -> u32 {
    length.saturating_add(set.spacing).saturating_sub(set.margin) / side.saturating_add(set.spacing).max(1)
}

pub(super) fn apply_tint(pixmap: &mut Pixmap, tint: Option<[u8; 4]>) {
    let Some([red, green, blue, alpha]) = tint else { return };
    let tint = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    let tint = [tint.red(), tint.green(), tint.blue(), tint.alpha()];
    for pixel in pixmap.data_mut().as_chunks_mut::<4>().0 {
        *pixel =
            std::array::from_fn(|channel| ((u32::from(pixel[channel]) * u32::from(tint[channel]) + 127) / 255) as u8);
    }
}

fn solid_box(pixmap: &Pixmap) -> Rect {
    let solid = pixmap.pixels().iter().zip(0u32..).filter(|(pixel, _)| pixel.alpha() >= 128);
    let boxes = solid.map(|(_, index)| {
        Rect::from_origin_size((f64::from(index % pixmap.width()), f64::from(index / pixmap.width())), (1.0, 1.0))
    });
    boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
}

/// A dark box with a red edge and cross.
fn placeholder((width, height): (u32, u32)) -> Option<Pixmap> {
    if width.max(height) > MAX_PLACEHOLDER {
        return None;
    }
    let mut pixmap = Pixmap::new(width, height)?;
    for (pixel, index) in pixmap.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(0u32..) {
        let (x, y) = (index % width, index / width);
        let is_edge = x == 0 || y == 0;
        let is_cross = [x, width - 1 - x].contains(&(y * width / height));
        *pixel = if is_edge || is_cross { [170, 60, 60, 255] } else { [30, 24, 28, 200] };
    }
    Some(pixmap)
}

/// The tile that `number` shows at a time, and the time at which it next changes.
pub(super) fn frame_at(set: &Tileset, number: u32, milliseconds: u64) -> (u32, Option<u64>) {
    let frames = set.tiles.get(&number).map_or(&[][..], |tile| &tile.frames);
    let length: u64 = frames.iter().map(|&(_, time)| u64::from(time)).sum();
    let mut end = milliseconds - milliseconds % length.max(1);
    for &(shown, time) in frames.iter().filter(|_| length > 0) {
        end += u64::from(time);
        if end > milliseconds {
            return (shown, (frames.len() > 1).then_some(end));
        }
    }
    (frames.first().map_or(number, |&(shown, _)| shown), None)
}
