//! Applies what a recipe says of single frames, and finds frames by the names that it gives them.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::pack::Point;

use super::Recipe;
use super::fields::markers;
use crate::{Picture, Problem};

/// A recipe's pictures, by what it calls them.
#[derive(Default)]
pub struct FrameNames(FxHashMap<String, usize>);

impl FrameNames {
    /// `own` are the places of the recipe's pictures.
    pub fn new(recipe: &Recipe, own: &[usize], pictures: &[Picture]) -> Self {
        let spells_out_frames = recipe.fields.animations.values().any(|fields| !fields.directions.is_empty());
        let mut names = Self::default();
        if spells_out_frames || !recipe.fields.frames.is_empty() {
            // A name that is spelt in full wins over one that leaves out NAME.
            for shortness in [1, 0] {
                for &frame in own {
                    let name = recipe.scope.short_names(&pictures[frame].name).nth(shortness);
                    names.0.extend(name.map(|name| (name.to_owned(), frame)));
                }
            }
        }
        names
    }

    pub fn find(&self, name: &str) -> Result<usize, Diagnostic> {
        self.0.get(name).copied().ok_or_else(|| {
            let mut known: Vec<&str> = self.0.keys().map(String::as_str).collect();
            known.sort_unstable();
            unknown("frame", name, &known)
        })
    }
}

/// Links the masks and shadows that the recipe names, and gives frames their own styles. Returns the first fault.
pub fn link_frames(recipe: &Recipe, names: &FrameNames, pictures: &mut [Picture]) -> Result<(), Problem> {
    for (name, fields) in recipe.fields.frames.iter() {
        if recipe.scope.is_partial && !names.0.contains_key(name) {
            continue;
        }
        let fault = |cause: Diagnostic| recipe.fault(&["frames", &format!("{name:?}")], cause);
        let frame = names.find(name).map_err(fault)?;
        for (layer_name, is_mask) in [(&fields.mask, true), (&fields.shadow, false)] {
            let Some(layer_name) =
                layer_name.as_ref().filter(|it| !recipe.scope.is_partial || names.0.contains_key(*it))
            else {
                continue;
            };
            let layer = names.find(layer_name).map_err(fault)?;
            if layer == frame || pictures[layer].canvas != pictures[frame].canvas {
                return Err(fault(format!("frame {name:?}: its layer must be another frame of the same size").into()));
            }
            pictures[layer].is_layer = true;
            *if is_mask { &mut pictures[frame].mask } else { &mut pictures[frame].shadow } = Some(layer);
        }
        if let Some(style) = fields.style(pictures[frame].style.as_deref()) {
            pictures[frame].style = Some(Arc::new(style));
        }
    }
    Ok(())
}

/// Sets the pivots and markers of single frames, which count for more than those of their animations.
pub fn mark_frames(recipe: &Recipe, names: &FrameNames, pictures: &mut [Picture]) {
    for (name, fields) in recipe.fields.frames.iter() {
        let Some(picture) = names.0.get(name).map(|&frame| &mut pictures[frame]) else { continue };
        picture.pivot = fields.pivot.map(|(x, y)| Point { x, y }).or(picture.pivot);
        for marker in markers(&fields.points, &fields.boxes) {
            picture.mark(marker);
        }
    }
}
