//! Cuts an atlas's frames out of its pages.

use std::sync::Arc;

use image::{RgbaImage, imageops};
use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::inputs;
use tabor_formats::internal::pack::MAX_FRAMES;
use tabor_formats::pack::Rect;

use super::description::{Description, Page, Region, Turn};
use crate::animate::Cue;
use crate::cut::{Cut, tag_cues};
use crate::decode::read_still;
use crate::image::{apply_colour_key, crop};
use crate::memory::MemoryBudget;
use crate::names::{natural_order, unused};
use crate::trim::check_canvas;
use crate::{Options, Picture};

pub fn cut(
    mut description: Description,
    prefix: &str,
    colour_key: Option<[u8; 3]>,
    options: &Options,
    budget: &MemoryBudget,
) -> Result<Cut, Diagnostic> {
    if !(1..=MAX_FRAMES).contains(&description.regions.len()) {
        return Err(format!("an atlas must have 1 to {MAX_FRAMES} frames, not {}", description.regions.len()).into());
    }
    if !description.is_ordered {
        sort(&mut description);
    }
    let mut cut = Cut { pages: description.files().cloned().collect(), ..Cut::default() };
    let Description { pages, regions, tags, animations, warnings, .. } = description;
    let mut by_page: Vec<Vec<usize>> = vec![Vec::new(); pages.len()];
    for (frame, region) in regions.iter().enumerate() {
        by_page[region.page].push(frame);
    }
    let mut pictures: Vec<Option<Picture>> = vec![None; regions.len()];
    for (page, frames) in pages.iter().zip(by_page) {
        let bytes = inputs::read(&page.path).map_err(|error| Diagnostic::unreadable(&page.path, error))?;
        cut.source_bytes += bytes.len() as u64;
        let image = open_page(page, &bytes, colour_key).map_err(|cause| Diagnostic::at(&page.path, cause))?;
        for frame in frames {
            let region = &regions[frame];
            let picture =
                cut_out(region, &image, options).map_err(|it| it.context(format!("frame {:?}", region.name)))?;
            budget.keep(picture.image.size)?;
            pictures[frame] = Some(picture);
        }
    }
    cut.pictures = pictures.into_iter().flatten().collect();

    cut.warnings = warnings;
    let mut names = FxHashSet::default();
    for (picture, region) in cut.pictures.iter_mut().zip(&regions) {
        picture.name = unused(&mut names, format!("{prefix}{}", region.name));
    }
    if let Some((picture, region)) =
        cut.pictures.iter().zip(&regions).find(|(it, region)| !it.name.ends_with(&region.name))
    {
        cut.warnings
            .push(format!("several frames are called {:?}, so one is now {:?}", region.name, picture.name).into());
    }
    link_layers(&regions, &mut cut.pictures)?;

    cut.cues = tag_cues(prefix, &tags, &cut.pictures, |frame| regions[frame].milliseconds);
    let is_listed = animations.is_some() || !tags.is_empty();
    let cue = |(frame, picture): (usize, &Picture)| Cue {
        milliseconds: regions[frame].milliseconds,
        is_listed,
        ..Cue::new(picture, frame)
    };
    cut.cues.extend(cut.pictures.iter().enumerate().map(cue));
    cut.animations = animations.unwrap_or_default();
    Ok(cut)
}

/// Packers list frames as they placed them, which means nothing.
fn sort(description: &mut Description) {
    let mut numbered: Vec<(usize, Region)> = description.regions.drain(..).enumerate().collect();
    numbered.sort_by(|(_, a), (_, b)| natural_order(&a.name, &b.name));
    let mut places = vec![0; numbered.len()];
    for (place, (old, _)) in numbered.iter().enumerate() {
        places[*old] = place;
    }
    description.regions = numbered.into_iter().map(|(_, region)| region).collect();
    let layers = description.regions.iter_mut().flat_map(|region| region.mask.iter_mut().chain(&mut region.shadow));
    let tagged = description.tags.iter_mut().flat_map(|tag| &mut tag.frames);
    let directions = description.animations.iter_mut().flatten().flat_map(|animation| &mut animation.directions);
    let shown = directions.flat_map(|direction| &mut direction.steps).map(|step| &mut step.frame);
    for frame in layers.chain(tagged).chain(shown) {
        *frame = places[*frame];
    }
}

fn open_page(page: &Page, bytes: &[u8], colour_key: Option<[u8; 3]>) -> Result<RgbaImage, Diagnostic> {
    let mut image = read_still(&page.path, bytes)?;
    if page.is_premultiplied {
        for pixel in image.pixels_mut().filter(|pixel| pixel[3] > 0) {
            let alpha = u32::from(pixel[3]);
            for channel in &mut pixel.0[..3] {
                *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
    }
    if let Some(key) = colour_key {
        apply_colour_key(&mut image, key);
    }
    Ok(image)
}

fn cut_out(region: &Region, page: &RgbaImage, options: &Options) -> Result<Picture, Diagnostic> {
    let Region { rect, turn, offset, canvas, .. } = *region;
    check_canvas(canvas)?;
    let is_on_its_side = matches!(turn, Turn::Clockwise | Turn::Anticlockwise);
    let lying = if is_on_its_side { Rect { width: rect.height, height: rect.width, ..rect } } else { rect };
    if lying.x.saturating_add(lying.width) > page.width() || lying.y.saturating_add(lying.height) > page.height() {
        let cause = Diagnostic::new(format!("it lies outside its page of {}x{}", page.width(), page.height()));
        return Err(cause.with_help("export the atlas again"));
    }
    let place = u32::try_from(offset.x).ok().zip(u32::try_from(offset.y).ok());
    let fits = |&(x, y): &(u32, u32)| x + rect.width <= canvas.width && y + rect.height <= canvas.height;
    let (x, y) = place.filter(fits).ok_or("its trimmed part lies outside its full size")?;

    let pixels = RgbaImage::from_raw(lying.width, lying.height, crop(page, lying).into_flattened()).unwrap_or_default();
    let upright = match turn {
        Turn::None => pixels,
        Turn::Clockwise => imageops::rotate270(&pixels),
        Turn::Half => imageops::rotate180(&pixels),
        Turn::Anticlockwise => imageops::rotate90(&pixels),
    };
    let part = Rect { x, y, ..rect };
    let mut picture = Picture::trimmed(String::new(), canvas, part, upright.as_chunks().0, options.keep_hidden);
    picture.pivot = region.pivot;
    picture.style = region.style.clone().map(Arc::new);
    for marker in &region.markers {
        picture.mark(marker.clone());
    }
    Ok(picture)
}

/// Only Tabor's own atlases name layers. Their masks are made for tinting, and are turned back into plain ones.
fn link_layers(regions: &[Region], pictures: &mut [Picture]) -> Result<(), Diagnostic> {
    let mut owners = FxHashMap::default();
    for (frame, region) in regions.iter().enumerate() {
        for layer in [region.mask, region.shadow].into_iter().flatten() {
            if layer == frame || pictures[layer].canvas != pictures[frame].canvas {
                return Err(format!("frame {:?}: its layer must be another frame of the same size", region.name).into());
            }
            pictures[layer].is_layer = true;
            pictures[layer].style = pictures[frame].style.clone();
        }
        pictures[frame].mask = region.mask;
        pictures[frame].shadow = region.shadow;
        owners.extend(region.mask.map(|mask| (mask, frame)));
    }
    for (mask, frame) in owners {
        let plain = crate::atlas::plain_mask(&pictures[mask], &pictures[frame]);
        pictures[mask].redraw(plain);
    }
    Ok(())
}
