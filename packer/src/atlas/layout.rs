//! Where each image goes on its page. A page is tried at many widths, for the least area.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::Size;

use super::AtlasOptions;
use super::frames::AtlasFrames;
use super::paging::Batch;
use super::skyline::{Filled, Prefer, SkylinePosition, fill};
use crate::Problem;

const PREFERENCES: [Prefer; 3] = [Prefer::Tall, Prefer::Wide, Prefer::Large];
/// Widths to try are this many divided by the number of images, within bounds.
const EFFORT: usize = 120_000;
const WIDTHS: std::ops::RangeInclusive<usize> = 12..=600;
/// No side is made shorter than this share of a square page's.
const MAX_STRETCH: u32 = 3;

pub struct Page {
    pub size: Size,
    /// In order.
    pub frames: Vec<usize>,
    /// Of each image itself, inside its extrusion.
    pub spots: FxHashMap<usize, SkylinePosition>,
}

/// What a page can hold.
pub struct PageRules<'a> {
    frames: &'a AtlasFrames<'a>,
    options: &'a AtlasOptions,
    /// Of each image, with its extrusion, and with its padding to the right and below.
    sizes: Vec<Size>,
    side: u32,
    /// The side with the padding that the last images need not have.
    room: u32,
}

impl<'a> PageRules<'a> {
    /// Fails if a frame is larger than a page.
    pub fn new(frames: &'a AtlasFrames, options: &'a AtlasOptions, max_side: u32) -> Result<Self, Problem> {
        let padding = u32::from(options.padding);
        let side = options.max_size.clamp(1, max_side);
        let side = if options.power_of_two { 1 << side.ilog2() } else { side };
        let grown = |length: u32| length + 2 * u32::from(options.extrude) + padding;
        let sizes = frames.images.iter().map(|it| Size { width: grown(it.size.width), height: grown(it.size.height) });
        let rules = Self { frames, options, sizes: sizes.collect(), side, room: side + padding };
        for frame in frames.exported().map(|frame| &frames.all[frame]) {
            let Size { width, height } = rules.sizes[frame.image];
            let needed = width.max(height) - padding;
            if needed > side {
                let cause = format!("frame {:?} needs a page of {needed} pixels, and the most is {side}", frame.name);
                return Err(Diagnostic::new(cause).with_help("allow a larger size").into());
            }
        }
        Ok(rules)
    }

    pub fn image_of(&self, frame: usize) -> usize {
        self.frames.all[frame].image
    }

    pub fn is_clear(&self, frame: usize) -> bool {
        self.frames.images[self.image_of(frame)].pixels.pixels.is_empty()
    }

    pub fn page_area(&self) -> usize {
        (self.room as usize).pow(2)
    }

    pub fn area<'i>(&self, images: impl IntoIterator<Item = &'i usize>) -> usize {
        images.into_iter().map(|&image| self.sizes[image].pixels()).sum()
    }

    fn rectangles(&self, images: &[usize]) -> Vec<(usize, Size)> {
        images.iter().map(|&image| (image, self.sizes[image])).collect()
    }

    fn attempt(&self, rectangles: &[(usize, Size)], width: u32, prefer: Prefer) -> Option<Filled> {
        let filled = fill(rectangles, Size { width, height: self.room }, self.options.rotate, prefer);
        (filled.spots.len() == rectangles.len()).then_some(filled)
    }

    /// Whether the images fit on one page.
    pub fn fit(&self, images: &[usize]) -> bool {
        if self.area(images) > self.page_area() {
            return false;
        }
        let rectangles = self.rectangles(images);
        PREFERENCES.into_iter().any(|prefer| self.attempt(&rectangles, self.room, prefer).is_some())
    }

    pub fn lay_out(&self, batches: Vec<Batch>) -> Vec<Page> {
        let images = batches.iter().map(|batch| batch.images.len()).sum();
        batches.into_par_iter().filter(|batch| !batch.frames.is_empty()).map(|batch| self.page(batch, images)).collect()
    }

    fn page(&self, batch: Batch, all_images: usize) -> Page {
        let padding = u32::from(self.options.padding);
        let side = |extent: u32| {
            if self.options.power_of_two { (extent - padding).next_power_of_two() } else { extent - padding }
        };
        let size_of = |filled: &Filled| Size { width: side(filled.extent.width), height: side(filled.extent.height) };
        let rectangles = self.rectangles(&batch.images);
        let widths = [vec![self.room], widths(&rectangles, all_images, self.side, self.options)].concat();
        let attempts = widths.into_par_iter().flat_map_iter(|width| PREFERENCES.map(|prefer| (width, prefer)));
        let best = attempts
            .filter_map(|(width, prefer)| self.attempt(&rectangles, width, prefer))
            .min_by_key(|filled| (size_of(filled).pixels(), size_of(filled).width.abs_diff(size_of(filled).height)))
            .expect("a batch fits at the full width");
        let extrude = u32::from(self.options.extrude);
        let inside = |spot: SkylinePosition| SkylinePosition { x: spot.x + extrude, y: spot.y + extrude, ..spot };
        let spots = best.spots.iter().map(|&(image, spot)| (image, inside(spot))).collect();
        Page { size: size_of(&best), frames: batch.frames, spots }
    }
}

/// The widths worth trying for a page that holds all of `rectangles`, with padding.
fn widths(rectangles: &[(usize, Size)], all_images: usize, side: u32, options: &AtlasOptions) -> Vec<u32> {
    let area: usize = rectangles.iter().map(|(_, size)| size.pixels()).sum();
    let square = area.isqrt() as u32;
    let narrowest = (area / (side as usize + usize::from(options.padding))) as u32;
    let widest =
        rectangles.iter().map(|(_, size)| size.width).max().unwrap_or(0).saturating_sub(options.padding.into());
    let range = (square / MAX_STRETCH).max(narrowest.saturating_sub(options.padding.into())).max(1)
        ..=(square * MAX_STRETCH).max(widest).min(side);
    let step = range.clone().count().div_ceil((EFFORT / all_images).clamp(*WIDTHS.start(), *WIDTHS.end())).max(1);
    let widths: Vec<u32> = if options.power_of_two {
        range.filter(|width| width.is_power_of_two()).collect()
    } else {
        range.step_by(step).chain([widest]).collect()
    };
    widths.into_iter().map(|width| width + u32::from(options.padding)).collect()
}
