//! Resizes the art, so that the frames of an animation stay in register.

mod resample;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Marker, Point, Size};

use self::resample::{Axis, resample};
use crate::art::{Art, steps};
use crate::image::Image;
use crate::layers::MASK_ENDING;
use crate::memory::MemoryBudget;
use crate::recipe::Recipe;
use crate::styles::{StyleFields, key_ranges, strengths};
use crate::trim::check_canvas;
use crate::{Options, Picture, Problem};

const FACTORS: std::ops::RangeInclusive<f64> = 1.0 / 64.0..=64.0;
/// Pixel art has no more than these. Its shadows may be half clear, but its edges are not blended.
const PIXEL_ART_COLOURS: usize = 256;
const PIXEL_ART_ALPHAS: usize = 4;

/// How to find the pixels of resized art.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScaleFilter {
    /// [`Self::Nearest`] for pixel art, which has few colours and hard edges, and [`Self::Smooth`] for the rest.
    #[default]
    Auto,
    /// Takes the nearest pixel, and makes no new colours.
    Nearest,
    /// Blends pixels by their alpha, which leaves no dark fringe.
    Smooth,
}

/// How one picture is resized.
#[derive(Clone, Copy)]
struct Resizing {
    axes: [Axis; 2],
    is_smooth: bool,
}

pub fn scale(art: &mut Art, recipes: &[Recipe], options: &Options) -> Result<(), Problem> {
    let Some(factor) = options.scale.filter(|&factor| factor != 1.0) else { return Ok(()) };
    if !FACTORS.contains(&factor) {
        return Err(Problem::new(format!("the scale must be from 1/64 to 64, not {factor}")));
    }
    let mut resizings = plan(art, factor, options.scale_filter);
    let blended_masks = make_masks_blendable(&mut art.pictures, &mut resizings, recipes, options);
    let budget = MemoryBudget::of_system();
    for (picture, Resizing { axes: [across, down], .. }) in art.pictures.iter().zip(&resizings) {
        let fault = |cause: Diagnostic| Problem::new(cause.context(format!("frame {:?}, once scaled", picture.name)));
        check_canvas(Size { width: across.length, height: down.length }).map_err(fault)?;
        let scaled = |length: u32| (f64::from(length) * factor) as u32;
        budget.keep(Size { width: scaled(picture.image.size.width), height: scaled(picture.image.size.height) })?;
    }
    art.pictures.par_iter_mut().zip(resizings).enumerate().for_each(|(index, (picture, resizing))| {
        let (part, mut pixels) = resample(picture, resizing.axes, resizing.is_smooth, options.keep_hidden);
        if blended_masks.contains(&index) {
            for pixel in &mut pixels {
                *pixel = if pixel[0] > 0 && pixel[3] > 0 { [255, 255, 255, pixel[0]] } else { [0; 4] };
            }
        }
        let [across, down] = resizing.axes;
        let canvas = Size { width: across.length, height: down.length };
        picture.redraw(Picture::trimmed(String::new(), canvas, part, &pixels, options.keep_hidden));
        picture.pivot = picture.pivot.map(|pivot| Point { x: across.place(pivot.x), y: down.place(pivot.y) });
        for Marker { x, y, width, height, .. } in &mut picture.markers {
            (*x, *width) = across.span(*x, *width);
            (*y, *height) = down.span(*y, *height);
        }
    });
    Ok(())
}

/// All frames of an animation get one filter, and the pixel grid of their direction's first frame.
fn plan(art: &Art, factor: f64, filter: ScaleFilter) -> Vec<Resizing> {
    let pictures = &art.pictures;
    let wants_smoothing = |picture: &Picture| match filter {
        ScaleFilter::Auto => !is_pixel_art(&picture.image),
        ScaleFilter::Nearest => false,
        ScaleFilter::Smooth => true,
    };
    let votes: Vec<bool> = pictures.par_iter().map(wants_smoothing).collect();
    let in_register = |picture: &Picture, first: &Picture| {
        let across = |picture: &Picture| (picture.canvas.width, picture.pivot.map(|pivot| pivot.x));
        let down = |picture: &Picture| (picture.canvas.height, picture.pivot.map(|pivot| pivot.y));
        [Axis::new(factor, across(picture), across(first)), Axis::new(factor, down(picture), down(first))]
    };
    let alone = |(picture, &is_smooth): (&Picture, &bool)| Resizing { axes: in_register(picture, picture), is_smooth };
    let mut resizings: Vec<Resizing> = pictures.iter().zip(&votes).map(alone).collect();
    for animation in &art.animations {
        let drawn = || steps([animation]).filter(|step| !pictures[step.frame].image.pixels.is_empty());
        let is_smooth = 2 * drawn().filter(|step| votes[step.frame]).count() > drawn().count();
        for direction in &animation.directions {
            let first = &pictures[direction.steps[0].frame];
            for step in &direction.steps {
                resizings[step.frame] = Resizing { axes: in_register(&pictures[step.frame], first), is_smooth };
            }
        }
    }
    // A layer keeps its frame's canvas. A frame that shares it with another then takes the same.
    for (frame, picture) in pictures.iter().enumerate() {
        for layer in [picture.mask, picture.shadow].into_iter().flatten() {
            resizings[layer] = resizings[frame];
        }
    }
    for (frame, picture) in pictures.iter().enumerate() {
        if let Some(layer) = picture.shadow.or(picture.mask) {
            resizings[frame] = resizings[layer];
        }
    }
    resizings
}

fn is_pixel_art(image: &Image) -> bool {
    let mut colours = FxHashSet::default();
    let has_few_colours =
        image.pixels.iter().all(|&pixel| !colours.insert(pixel) || colours.len() <= PIXEL_ART_COLOURS);
    let alphas: FxHashSet<u8> = colours.iter().map(|colour| colour[3]).collect();
    has_few_colours && alphas.len() <= PIXEL_ART_ALPHAS
}

/// Blending spoils key colours, so they become masks. Each mask of a smoothed frame gets the strength as its colour
/// and the frame's alpha, so that it blends as the frame does. Returns those masks.
fn make_masks_blendable(
    pictures: &mut Vec<Picture>,
    resizings: &mut Vec<Resizing>,
    recipes: &[Recipe],
    options: &Options,
) -> FxHashSet<usize> {
    let blendable = |(frame, picture): (usize, &Picture)| {
        let ranges = key_ranges(picture.style.as_deref(), &recipes[picture.recipe], options);
        if picture.is_layer || !resizings[frame].is_smooth || picture.mask.is_none() && ranges.is_empty() {
            return None;
        }
        let strengths = strengths(picture, picture.mask.map(|mask| &pictures[mask]), &ranges);
        let pixels = strengths.map(|(pixel, strength)| [strength, strength, strength, pixel[3]]).collect();
        Some((frame, Image::new(picture.image.size, pixels), !ranges.is_empty()))
    };
    let made: Vec<_> = pictures.par_iter().enumerate().filter_map(blendable).collect();
    let mut names: FxHashSet<String> = pictures.iter().map(|picture| picture.name.clone()).collect();
    let mut masks = FxHashSet::default();
    for (frame, image, has_keys) in made {
        if has_keys {
            let old = pictures[frame].style.as_deref().cloned().unwrap_or_default();
            pictures[frame].style = Some(Arc::new(StyleFields { team_colours: Some(Vec::new()), ..old }));
        }
        let Picture { ref name, canvas, x, y, pivot, recipe, mask, .. } = pictures[frame];
        if mask.is_none() && image.pixels.iter().all(|pixel| pixel[0] == 0) {
            continue;
        }
        let drawn = Picture::placed(String::new(), canvas, (x, y), image);
        let mask = match mask.filter(|mask| !masks.contains(mask)) {
            Some(mask) => {
                pictures[mask].redraw(drawn);
                mask
            }
            None => {
                let name = crate::names::unused(&mut names, format!("{name}{MASK_ENDING}"));
                pictures.push(Picture { name, pivot, recipe, is_layer: true, ..drawn });
                resizings.push(resizings[frame]);
                pictures.len() - 1
            }
        };
        resizings[mask] = resizings[frame];
        pictures[frame].mask = Some(mask);
        masks.insert(mask);
    }
    masks
}
