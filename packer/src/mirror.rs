//! Makes the directions that a recipe declares as mirror images of others.

use rustc_hash::FxHashMap;
use tabor_formats::pack::{Animation, Direction, Point, Step};

use crate::animate::{SEPARATORS, heading_of, whole_degrees};
use crate::layers::{MASK_ENDING, SHADOW_ENDING};
use crate::recipe::Recipe;
use crate::{Picture, Problem};

fn find<'a>(animation: &'a Animation, name: &str) -> Option<&'a Direction> {
    animation.directions.iter().find(|direction| direction.name.eq_ignore_ascii_case(name))
}

/// The recipe's mirror images that have no source, and those that differ in length from what was drawn for them.
pub fn faults(recipe: &Recipe, animations: &[&Animation]) -> (Vec<Problem>, Vec<Problem>) {
    let mut unmatched = Vec::new();
    let mut uneven = Vec::new();
    for (to, from) in recipe.fields.mirror.iter() {
        let fault = |cause: String| recipe.fault(&["mirror", &format!("{to:?}")], cause);
        if !recipe.inherits("mirror") && animations.iter().all(|animation| find(animation, from).is_none()) {
            unmatched.push(fault(format!("no animation has the direction {from:?} to mirror")));
        }
        for animation in animations {
            let length = |name: &str| find(animation, name).map(|direction| direction.steps.len());
            if let Some((here, there)) = length(to).zip(length(from)).filter(|(here, there)| here != there) {
                let name = &animation.name;
                uneven
                    .push(fault(format!("animation {name:?} has {here} frames facing {to} but {there} facing {from}")));
            }
        }
    }
    (unmatched, uneven)
}

/// Frames that the art has for such a direction are replaced; missing ones are added to `pictures`.
pub fn mirror<'a>(recipe: &Recipe, animations: impl Iterator<Item = &'a mut Animation>, pictures: &mut Vec<Picture>) {
    let mut animations: Vec<&mut Animation> = animations.collect();
    for (to, from) in recipe.fields.mirror.iter() {
        let mut made = FxHashMap::default();
        for animation in &mut animations {
            let Some(source) = find(animation, from).cloned() else { continue };
            if let Some(drawn) = find(animation, to) {
                for (to, from) in drawn.steps.iter().zip(&source.steps) {
                    flip_onto(pictures, from.frame, to.frame);
                }
                continue;
            }
            let mut step = |step: &Step| {
                let frame = *made.entry(step.frame).or_insert_with(|| {
                    let frame = add(pictures, step.frame, renamed(&pictures[step.frame].name, &source.name, to));
                    flip_onto(pictures, step.frame, frame);
                    frame
                });
                Step::new(frame, step.milliseconds)
            };
            let heading = recipe.fields.headings.get(to).map(|&degrees| whole_degrees(degrees)).or(heading_of(to));
            let heading = heading.or(source.heading.map(|heading| (360 - heading) % 360));
            animation.directions.push(Direction::new(
                to.clone(),
                heading,
                source.steps.iter().map(&mut step).collect(),
            ));
            animation.directions.sort_by_key(|direction| direction.heading.unwrap_or(u16::MAX));
        }
    }
}

/// `name` with the last word `from` as `to`, or else with `to` at its end.
fn renamed(name: &str, from: &str, to: &str) -> String {
    match name.rsplit(SEPARATORS).find(|word| *word == from) {
        Some(word) => {
            let start = word.as_ptr().addr() - name.as_ptr().addr();
            [&name[..start], to, &name[start + word.len()..]].concat()
        }
        None => format!("{name}_{to}"),
    }
}

fn add(pictures: &mut Vec<Picture>, like: usize, name: String) -> usize {
    pictures.push(Picture { name, mask: None, shadow: None, ..pictures[like].clone() });
    pictures.len() - 1
}

fn flip_onto(pictures: &mut Vec<Picture>, from: usize, to: usize) {
    flip_pixels(pictures, from, to);
    let Picture { canvas, mask, shadow, .. } = pictures[from];
    let new_layer = |pictures: &mut Vec<Picture>, layer: usize, ending: &str| {
        add(pictures, layer, format!("{}{ending}", pictures[to].name))
    };
    pictures[to].mask = mask.map(|mask| {
        let flipped = pictures[to].mask.unwrap_or_else(|| new_layer(pictures, mask, MASK_ENDING));
        flip_pixels(pictures, mask, flipped);
        flipped
    });
    // The sun does not move with the figure, so a shadow that was drawn for this direction is better.
    if pictures[to].shadow.is_none_or(|own| pictures[own].canvas != canvas) {
        pictures[to].shadow = shadow.map(|shadow| {
            let flipped = new_layer(pictures, shadow, SHADOW_ENDING);
            flip_pixels(pictures, shadow, flipped);
            flipped
        });
    }
}

fn flip_pixels(pictures: &mut [Picture], from: usize, to: usize) {
    let Picture { canvas, x, y, pivot, ref image, ref markers, .. } = pictures[from];
    let markers = markers.iter().map(|marker| marker.mirrored(canvas.width)).collect();
    let x = canvas.width - x - image.size.width;
    let image = image.flipped();
    let pivot = pivot.map(|pivot| Point { x: (canvas.width as i32).saturating_sub(pivot.x), ..pivot });
    let picture = &mut pictures[to];
    picture.canvas = canvas;
    picture.x = x;
    picture.y = y;
    picture.image = image;
    picture.pivot = pivot;
    picture.markers = markers;
    picture.mirror_of = Some(from);
}
