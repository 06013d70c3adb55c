//! Guesses how a sheet is cut, from where its pixels are.

use image::RgbaImage;

use crate::recipe::SheetFields;

const MIN_CELL: u32 = 8;
/// Margins and spacings up to this are tried.
const MAX_GAP: u32 = 8;
/// A grid's lines may cross this share of what a line anywhere would, since a sprite may touch its cell's edge.
const MAX_CROSSING: f64 = 0.08;
/// The colour of a corner is the background if one in so many pixels has it.
const BACKGROUND_SHARE: usize = 4;

/// The background colour of a picture that has no clear pixels.
pub fn guess_colour_key(image: &RgbaImage) -> Option<[u8; 3]> {
    let corner = *image.get_pixel_checked(0, 0)?;
    let is_opaque = image.pixels().all(|pixel| pixel[3] == 255);
    let count = image.pixels().filter(|&&pixel| pixel == corner).count();
    (is_opaque && count * BACKGROUND_SHARE >= image.pixels().len()).then_some([corner[0], corner[1], corner[2]])
}

/// What lies along one side of the sheet.
struct Profile {
    /// The visible pixels in each column, or row.
    filled: Vec<u64>,
    /// For each, its visible pixels that touch one of the column before.
    joined: Vec<u64>,
}

impl Profile {
    fn new(length: u32) -> Self {
        Self { filled: vec![0; length as usize], joined: vec![0; length as usize] }
    }

    /// The most cells that the side divides into, with few sprites on their borders and few cells empty.
    fn cells(&self, margin: u32, spacing: u32) -> Option<(u32, u32)> {
        let length = self.filled.len() as u32;
        let room = (length + spacing).checked_sub(2 * margin)?;
        let usual_crossing = self.joined.iter().sum::<u64>() as f64 / f64::from(length);
        let filled = |start: u32, count: u32| self.filled[start as usize..][..count as usize].iter().sum::<u64>();
        let fits = |&count: &u32| {
            let pitch = room / count;
            let starts = || (0..count).map(|cell| margin + cell * pitch);
            let inside: Vec<u64> = starts().map(|start| filled(start, pitch - spacing)).collect();
            let crossing: u64 = starts().map(|start| self.joined[start as usize]).sum();
            let mean = inside.iter().sum::<u64>() / u64::from(count);
            let nearly_empty = inside.iter().filter(|&&pixels| pixels * 10 <= mean).count();
            inside.iter().sum::<u64>() == filled(0, length)
                && crossing as f64 <= MAX_CROSSING * usual_crossing * f64::from(count - 1)
                && nearly_empty * 4 < count as usize
        };
        let count = (1..=room / (MIN_CELL + spacing)).rev().filter(|count| room % count == 0).find(fits)?;
        Some((count, room / count - spacing))
    }
}

/// A grid that runs between the sprites, or else islands. `image` has its colour key applied.
pub fn guess_sheet(image: &RgbaImage) -> SheetFields {
    let mut across = Profile::new(image.width());
    let mut down = Profile::new(image.height());
    let is_visible = |x: u32, y: u32| image.get_pixel_checked(x, y).is_some_and(|pixel| pixel[3] > 0);
    for (x, y, _) in image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
        across.filled[x as usize] += 1;
        down.filled[y as usize] += 1;
        across.joined[x as usize] += u64::from(is_visible(x.wrapping_sub(1), y));
        down.joined[y as usize] += u64::from(is_visible(x, y.wrapping_sub(1)));
    }

    let mut best = (1, SheetFields { islands: true, ..SheetFields::default() });
    for (margin, spacing) in (0..=MAX_GAP).flat_map(|spacing| (0..=MAX_GAP).map(move |margin| (margin, spacing))) {
        if let Some(((columns, width), (rows, height))) = across.cells(margin, spacing).zip(down.cells(margin, spacing))
            && columns * rows > best.0
        {
            best = (
                columns * rows,
                SheetFields { size: Some((width, height)), margin, spacing, ..SheetFields::default() },
            );
        }
    }
    // A grid with several sprites in most of its cells has only happened to miss them.
    let islands = super::islands::islands(image, 0).unwrap_or_default();
    let largest = islands.iter().map(|island| island.size().pixels()).max().unwrap_or(0);
    let sprites = islands.iter().filter(|island| island.size().pixels() * 8 >= largest).count();
    if sprites >= 2 * best.0 as usize { SheetFields { islands: true, ..SheetFields::default() } } else { best.1 }
}
