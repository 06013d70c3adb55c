//! Which page each image goes on, and where. Full pages are filled once; the last is tried at many
//! widths, for the least area.

use rayon::prelude::*;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::MAX_SIDE;
use tabor_formats::pack::{Frame, Size};

use super::AtlasOptions;
use super::skyline::{Filled, Prefer, SkylinePosition, fill};
use crate::Problem;

const PREFERENCES: [Prefer; 3] = [Prefer::Tall, Prefer::Wide, Prefer::Large];
/// Widths to try are this many divided by the number of images, within bounds.
const EFFORT: usize = 120_000;
const WIDTHS: std::ops::RangeInclusive<usize> = 12..=600;
/// No side is made shorter than this share of a square page's.
const MAX_STRETCH: u32 = 3;

#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub page: usize,
    /// Of the image itself, inside its extrusion.
    pub spot: SkylinePosition,
}

pub struct Layout {
    pub pages: Vec<Size>,
    /// By image id.
    places: Vec<Placement>,
}

/// A wholly clear frame is one clear pixel, since engines refuse empty ones.
pub fn size_of(frame: Frame) -> Size {
    Size { width: frame.rect().width.max(1), height: frame.rect().height.max(1) }
}

impl Layout {
    pub fn new(frames: &[Frame], options: &AtlasOptions) -> Result<Self, Problem> {
        let padding = u32::from(options.padding);
        let extrude = u32::from(options.extrude);
        let side = options.max_size.clamp(1, MAX_SIDE);
        let side = if options.power_of_two { 1 << side.ilog2() } else { side };
        // Each image is taken with its padding to the right and below, so the page is that much larger.
        let room = side + padding;
        let mut waiting = Vec::new();
        for &frame in frames {
            let [width, height] = [size_of(frame).width, size_of(frame).height].map(|len| len + 2 * extrude + padding);
            if width.max(height) > room {
                let name = frame.name();
                let needed = width.max(height) - padding;
                return Err(Problem::new(
                    Diagnostic::new(format!("frame {name:?} needs a page of {needed} pixels, and the most is {side}"))
                        .with_help("allow a larger size"),
                ));
            }
            waiting.push((frame.image_id(), Size { width, height }));
        }
        waiting.sort_by_key(|&(image, _)| image);
        waiting.dedup();

        let mut layout =
            Self { pages: Vec::new(), places: vec![Placement::default(); waiting.last().map_or(0, |last| last.0 + 1)] };
        let page_size = |filled: &Filled| {
            let side = |extent: u32| {
                if options.power_of_two { (extent - padding).next_power_of_two() } else { extent - padding }
            };
            Size { width: side(filled.extent.width), height: side(filled.extent.height) }
        };
        while !waiting.is_empty() {
            let attempts = |widths: &[u32]| -> Vec<Filled> {
                let attempt = |&width: &u32| {
                    PREFERENCES.map(|prefer| fill(&waiting, Size { width, height: room }, options.rotate, prefer))
                };
                widths.par_iter().flat_map_iter(attempt).collect()
            };
            let mut tried = attempts(&[room]);
            let is_whole = |filled: &Filled| filled.spots.len() == waiting.len();
            if tried.iter().any(is_whole) {
                tried.extend(attempts(&widths(&waiting, side, options)));
                tried.retain(is_whole);
                tried.sort_by_key(|filled| {
                    (page_size(filled).pixels(), page_size(filled).width.abs_diff(page_size(filled).height))
                });
            } else {
                let area_of = |image: usize| waiting[waiting.partition_point(|other| other.0 < image)].1.pixels();
                tried.sort_by_cached_key(|filled| {
                    std::cmp::Reverse(filled.spots.iter().map(|&(image, _)| area_of(image)).sum::<usize>())
                });
            }
            let mut best = tried.swap_remove(0);
            for &(image, spot) in &best.spots {
                layout.places[image] = Placement {
                    page: layout.pages.len(),
                    spot: SkylinePosition { x: spot.x + extrude, y: spot.y + extrude, ..spot },
                };
            }
            layout.pages.push(page_size(&best));
            best.spots.sort_by_key(|&(image, _)| image);
            waiting.retain(|(image, _)| best.spots.binary_search_by_key(image, |&(placed, _)| placed).is_err());
        }
        Ok(layout)
    }

    pub fn place(&self, frame: Frame) -> Placement {
        self.places[frame.image_id()]
    }
}

/// The widths worth trying for a page that holds all of `rectangles`, with padding.
fn widths(rectangles: &[(usize, Size)], side: u32, options: &AtlasOptions) -> Vec<u32> {
    let square = rectangles.iter().map(|(_, size)| size.pixels()).sum::<usize>().isqrt() as u32;
    let widest =
        rectangles.iter().map(|(_, size)| size.width).max().unwrap_or(0).saturating_sub(options.padding.into());
    let range = (square / MAX_STRETCH).max(1)..=(square * MAX_STRETCH).max(widest).min(side);
    let step = range.clone().count().div_ceil((EFFORT / rectangles.len()).clamp(*WIDTHS.start(), *WIDTHS.end())).max(1);
    let widths: Vec<u32> = if options.power_of_two {
        range.filter(|width| width.is_power_of_two()).collect()
    } else {
        range.step_by(step).chain([widest]).collect()
    };
    widths.into_iter().map(|width| width + u32::from(options.padding)).collect()
}
