//! Gives frames with the same trimmed pixels one image, wherever on their canvases they lie, and their
//! exact mirror images too.

use rustc_hash::FxHashMap;
use tabor_formats::internal::pack::FrameEntry;

use crate::Picture;
use crate::image::Image;

/// Pictures split into the tables of a pack.
#[derive(Default)]
pub struct Distinct {
    pub names: Vec<String>,
    pub frames: Vec<FrameEntry>,
    /// In order of first use.
    pub images: Vec<Image>,
    /// Each image's top left corner from the centre of its first canvas, which lines images up.
    pub corners: Vec<(i32, i32)>,
}

pub fn deduplicate(pictures: Vec<Picture>) -> Distinct {
    let mut seen: FxHashMap<_, u32> = FxHashMap::default();
    let mut ids: Vec<(u32, bool)> = Vec::with_capacity(pictures.len());
    for Picture { image, .. } in &pictures {
        let key = (image.size, image.pixels.as_flattened());
        let next = seen.len() as u32;
        let mirrored = || seen.get(&(image.size, image.flipped().pixels.as_flattened())).map(|&id| (id, true));
        let known = seen.get(&key).map(|&id| (id, false)).or_else(mirrored);
        ids.push(known.unwrap_or_else(|| (*seen.entry(key).or_insert(next), false)));
    }

    let mut distinct = Distinct::default();
    for (Picture { name, canvas, x, y, image, .. }, (id, is_mirrored)) in pictures.into_iter().zip(ids) {
        distinct.names.push(name);
        distinct.frames.push(FrameEntry { image: id, canvas, x, y, is_mirrored });
        if id as usize == distinct.images.len() {
            distinct.images.push(image);
            distinct.corners.push((x as i32 - canvas.width as i32 / 2, y as i32 - canvas.height as i32 / 2));
        }
    }
    distinct
}
