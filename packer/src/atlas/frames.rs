//! The frames of an atlas, and the distinct images that they show.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::pack::{Frame, Marker, Point, Rect, Size};

use super::masks::tinting_mask;
use super::{AtlasOptions, NINE_SLICE};
use crate::image::Image;
use crate::layers::MASK_ENDING;
use crate::names::unused;
use crate::{Picture, Problem};

pub struct AtlasFrame<'a> {
    pub name: String,
    pub canvas: Size,
    /// The part of the canvas that is on the page. A wholly clear frame has one pixel, since engines refuse empty ones.
    pub rect: Rect,
    /// Its place in [`AtlasFrames::images`].
    pub image: usize,
    pub pivot: Option<Point>,
    pub markers: &'a [Marker],
    pub is_layer: bool,
    pub mask: Option<usize>,
    pub shadow: Option<usize>,
    pub shadow_opacity: u8,
    pub team_brightness: u8,
    /// It is a mask, and the team's colour is baked in.
    is_left_out: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AtlasImage {
    pub size: Size,
    /// Where the pixels lie within it. They fill it, unless it is not trimmed.
    pub corner: (u32, u32),
    pub pixels: Image,
}

/// A pack's frames keep their numbers. The masks that are made from key colours come after them.
pub struct AtlasFrames<'a> {
    pub all: Vec<AtlasFrame<'a>>,
    pub images: Vec<AtlasImage>,
}

impl AtlasFrame<'_> {
    /// Its name in the JSON.
    pub fn key(&self) -> String {
        format!("{}.png", self.name)
    }

    pub fn nine_slice(&self) -> Option<&Marker> {
        self.markers.iter().find(|marker| marker.name == NINE_SLICE && !marker.is_point())
    }
}

impl<'a> AtlasFrames<'a> {
    pub fn new(of_pack: Vec<Frame<'a>>, options: &AtlasOptions) -> Result<Self, Problem> {
        let mut pictures = decode(&of_pack, options.team)?;
        let mut all: Vec<AtlasFrame> = of_pack.iter().map(|&frame| describe(frame)).collect();
        if options.team.is_some() {
            for frame in 0..all.len() {
                if let Some(mask) = all[frame].mask.take() {
                    all[mask].is_left_out = true;
                }
            }
            // What is a mask may be shown in an animation, or be a shadow, as well.
            for shadow in of_pack.iter().filter_map(|frame| frame.shadow()) {
                all[shadow.index()].is_left_out = false;
            }
        } else {
            make_masks(&of_pack, &mut all, &mut pictures);
        }

        let mut places: FxHashMap<AtlasImage, usize> = FxHashMap::default();
        let mut images = Vec::new();
        for (frame, picture) in all.iter_mut().zip(pictures) {
            // A nine-slice is measured from the canvas's edges.
            frame.rect = if options.trim && frame.nine_slice().is_none() {
                let rect = picture.rect();
                Rect { width: rect.width.max(1), height: rect.height.max(1), ..rect }
            } else {
                Rect { x: 0, y: 0, width: frame.canvas.width, height: frame.canvas.height }
            };
            let corner = (picture.x - frame.rect.x, picture.y - frame.rect.y);
            let image = AtlasImage { size: frame.rect.size(), corner, pixels: picture.image };
            frame.image = *places.entry(image.clone()).or_insert(images.len());
            if frame.image == images.len() {
                images.push(image);
            }
        }
        Ok(Self { all, images })
    }

    pub fn exported(&self) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(|&frame| !self.all[frame].is_left_out)
    }
}

/// Frames that show one image share its pixels.
fn decode(frames: &[Frame], team: Option<[u8; 3]>) -> Result<Vec<Picture>, Problem> {
    let team_for = |frame: Frame| team.filter(|_| frame.takes_team_colour() && !frame.is_layer());
    let content = |frame: Frame| (frame.image_id(), team_for(frame).map(|_| frame.index()));
    let mut seen = FxHashSet::default();
    let distinct: Vec<Frame> = frames.iter().copied().filter(|&frame| seen.insert(content(frame))).collect();
    let decoded = distinct.into_par_iter().map(|frame| Ok((content(frame), Image::of_frame(frame, team_for(frame))?)));
    let images: FxHashMap<_, Image> = decoded.collect::<Result<_, Problem>>()?;
    let picture = |&frame: &Frame| {
        let Rect { x, y, .. } = frame.rect();
        Picture::placed(String::new(), frame.canvas(), (x, y), images[&content(frame)].clone())
    };
    Ok(frames.iter().map(picture).collect())
}

fn describe(frame: Frame) -> AtlasFrame {
    AtlasFrame {
        name: frame.name().into(),
        canvas: frame.canvas(),
        rect: frame.rect(),
        image: 0,
        pivot: frame.pivot(),
        markers: frame.markers(),
        is_layer: frame.is_layer(),
        mask: frame.team_mask().map(Frame::index),
        shadow: frame.shadow().map(Frame::index),
        shadow_opacity: frame.shadow_opacity(),
        team_brightness: frame.style().map_or(255, |style| style.team_brightness),
        is_left_out: false,
    }
}

/// Gives each frame that takes team colour a mask of its own, in the one form.
fn make_masks<'a>(of_pack: &[Frame<'a>], all: &mut Vec<AtlasFrame<'a>>, pictures: &mut Vec<Picture>) {
    let mask_for = |frame: &Frame| {
        let old = frame.team_mask().map(|mask| &pictures[mask.index()]);
        let mask = tinting_mask(&pictures[frame.index()], old, frame.style()?);
        (old.is_some() || !mask.image.pixels.is_empty()).then_some((frame.index(), mask))
    };
    let takers = of_pack.par_iter().filter(|frame| frame.takes_team_colour() && !frame.is_layer());
    let masks: Vec<(usize, Picture)> = takers.filter_map(mask_for).collect();

    let mut names: FxHashSet<String> = all.iter().map(|frame| frame.name.clone()).collect();
    let mut redrawn = FxHashSet::default();
    for (frame, picture) in masks {
        if let Some(mask) = all[frame].mask.filter(|&mask| redrawn.insert(mask)) {
            pictures[mask] = picture;
            continue;
        }
        all[frame].mask = Some(all.len());
        let name = unused(&mut names, format!("{}{MASK_ENDING}", all[frame].name));
        all.push(AtlasFrame {
            name,
            markers: &[],
            is_layer: true,
            mask: None,
            shadow: None,
            ..describe(of_pack[frame])
        });
        pictures.push(picture);
    }
}
