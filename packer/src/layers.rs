//! Finds the frames that are the team-colour masks and the shadows of others, by their names.

use rustc_hash::FxHashMap;
use tabor_formats::internal::pack::brightness;

use crate::recipe::Recipe;
use crate::{Picture, Problem};

pub const MASK_ENDING: &str = "_team";
pub const SHADOW_ENDING: &str = "_shadow";
const MASK_ENDINGS: [&str; 4] = [MASK_ENDING, "-team", "_pc", "-pc"];
const SHADOW_ENDINGS: [&str; 2] = [SHADOW_ENDING, "-shadow"];
/// This may as well mean south, so the picture must also look like a shadow.
const DOUBTFUL_SHADOW_ENDING: &str = "_s";
const BRIGHTEST_SHADOW: u8 = 64;

/// `name` without `ending` on one of its parts, for each part that has it.
fn without<'a>(name: &'a str, ending: &'a str) -> impl Iterator<Item = String> + 'a {
    let ends = name.match_indices('/').map(|(end, _)| end).chain([name.len()]);
    ends.filter_map(move |end| {
        let (stem, last) = name[..end].split_at_checked(end.checked_sub(ending.len())?)?;
        last.eq_ignore_ascii_case(ending).then(|| [stem, &name[end..]].concat())
    })
}

/// The names of the frames that `name` would be a mask of, or a shadow, with no recipe to say so.
pub fn bases(name: &str, is_mask: bool) -> impl Iterator<Item = String> {
    let endings = if is_mask { &MASK_ENDINGS[..] } else { &SHADOW_ENDINGS };
    endings.iter().flat_map(move |ending| without(name, ending))
}

/// The names of the images that one called `name` may be a layer of.
pub fn possible_bases(name: &str) -> impl Iterator<Item = String> {
    bases(name, true).chain(bases(name, false)).chain(without(name, DOUBTFUL_SHADOW_ENDING))
}

/// Sets `mask`, `shadow` and `is_layer` on the pictures, where their files have not. Returns warnings.
pub fn link(pictures: &mut [Picture], recipes: &[Recipe]) -> Vec<Problem> {
    let by_name: FxHashMap<&str, usize> = pictures.iter().map(|picture| &picture.name[..]).zip(0..).collect();
    let is_dark = |picture: &Picture| picture.image.pixels.iter().all(|&pixel| brightness(pixel) <= BRIGHTEST_SHADOW);
    let mut found = Vec::new();
    for (index, picture) in pictures.iter().enumerate().filter(|(_, picture)| !picture.is_layer) {
        let fields = &recipes[picture.recipe].fields.layers;
        let base = |ending: &str| without(&picture.name, ending).find_map(|name| by_name.get(&name[..]).copied());
        let as_mask = fields.team.as_deref().into_iter().chain(MASK_ENDINGS).find_map(base);
        let as_shadow = fields.shadow.as_deref().into_iter().chain(SHADOW_ENDINGS).find_map(base);
        let as_shadow = as_shadow.or_else(|| base(DOUBTFUL_SHADOW_ENDING).filter(|_| is_dark(picture)));
        found.extend(as_mask.or(as_shadow).map(|base| (index, base, as_mask.is_some())));
    }
    let mut warnings = Vec::new();
    for (index, base, is_mask) in found {
        let layer = &pictures[index];
        let frame = &pictures[base];
        if layer.canvas != frame.canvas {
            let what = if is_mask { "team-colour mask" } else { "shadow" };
            let size = frame.canvas;
            let cause = format!(
                "it is not {}x{} like {:?}, so it is not used as its {what}",
                size.width, size.height, frame.name
            );
            let warning = Problem::new(format!("frame {:?}: {cause}", layer.name));
            // The frames of one sheet would all say the same.
            if warnings.is_empty() && !recipes[layer.recipe].accepts(&warning) {
                warnings.push(warning);
            }
            continue;
        }
        pictures[index].is_layer = true;
        *if is_mask { &mut pictures[base].mask } else { &mut pictures[base].shadow } = Some(index);
    }
    warnings
}
