//! Finds the frames that are the team-colour masks and the shadows of others, and works out how to
//! draw them.

use rustc_hash::FxHashMap;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::{KeyRange, Layers, Links, MAX_KEY_RANGES, Style, brightness, strength};

use crate::recipe::Recipe;
use crate::{Options, Picture, Problem};

pub const MASK_ENDING: &str = "_team";
pub const SHADOW_ENDING: &str = "_shadow";
const MASK_ENDINGS: [&str; 4] = [MASK_ENDING, "-team", "_pc", "-pc"];
const SHADOW_ENDINGS: [&str; 2] = [SHADOW_ENDING, "-shadow"];
/// This may as well mean south, so the picture must also look like a shadow.
const DOUBTFUL_SHADOW_ENDING: &str = "_s";
const BRIGHTEST_SHADOW: u8 = 64;
/// For shadows drawn solid, which their games laid on half clear.
const SOLID_SHADOW_PERCENT: u8 = 50;

/// `name` without `ending` on one of its parts, for each part that has it.
fn without<'a>(name: &'a str, ending: &'a str) -> impl Iterator<Item = String> + 'a {
    let ends = name.match_indices('/').map(|(end, _)| end).chain([name.len()]);
    ends.filter_map(move |end| {
        let (stem, last) = name[..end].split_at_checked(end.checked_sub(ending.len())?)?;
        last.eq_ignore_ascii_case(ending).then(|| [stem, &name[end..]].concat())
    })
}

/// Sets `mask`, `shadow` and `is_layer` on the pictures. Returns warnings.
pub fn link(pictures: &mut [Picture], recipes: &[Recipe]) -> Vec<Problem> {
    let by_name: FxHashMap<&str, usize> = pictures.iter().map(|picture| &picture.name[..]).zip(0..).collect();
    let is_dark = |picture: &Picture| picture.image.pixels.iter().all(|&pixel| brightness(pixel) <= BRIGHTEST_SHADOW);
    let mut found = Vec::new();
    for (index, picture) in pictures.iter().enumerate() {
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
            // The frames of one sheet would all say the same.
            if warnings.is_empty() {
                warnings.push(Problem::new(format!("frame {:?}: {cause}", layer.name)));
            }
            continue;
        }
        pictures[index].is_layer = true;
        *if is_mask { &mut pictures[base].mask } else { &mut pictures[base].shadow } = Some(index);
    }
    warnings
}

pub fn key_ranges(recipe: &Recipe, options: &Options) -> Vec<KeyRange> {
    let own = &recipe.fields.team_colors;
    (if own.is_empty() { &options.team_colours } else { own })
        .iter()
        .take(MAX_KEY_RANGES)
        .map(|colours| colours.0)
        .collect()
}

/// The pack's table of layers, with a style for each recipe, and warnings.
pub fn table(pictures: &[Picture], recipes: &[Recipe], options: &Options) -> (Layers, Vec<Problem>) {
    let ranges: Vec<Vec<KeyRange>> = recipes.iter().map(|recipe| key_ranges(recipe, options)).collect();
    if ranges.iter().all(Vec::is_empty) && !pictures.iter().any(|picture| picture.is_layer) {
        return Default::default();
    }
    let mut measures = vec![LayerMeasures::default(); recipes.len()];
    for picture in pictures.iter().filter(|picture| !picture.is_layer) {
        measures[picture.recipe].add(picture, pictures, &ranges[picture.recipe]);
    }
    let unmatched = measures
        .iter()
        .zip(&ranges)
        .any(|(measures, ranges)| measures.has_art && measures.weight == 0 && !ranges.is_empty());
    let style = |((recipe, key_ranges), measures): ((&Recipe, Vec<KeyRange>), &LayerMeasures)| {
        let percent =
            recipe.fields.shadow_opacity.unwrap_or(if measures.has_soft_shadow { 100 } else { SOLID_SHADOW_PERCENT });
        Style {
            team_brightness: measures.light.checked_div(measures.weight).unwrap_or(255).max(1) as u8,
            shadow_opacity: (u32::from(percent) * 255).div_ceil(100) as u8,
            key_ranges,
        }
    };
    let links = pictures.iter().map(|picture| Links {
        style: picture.recipe as u32,
        mask: picture.mask.map(|mask| mask as u32),
        shadow: picture.shadow.map(|shadow| shadow as u32),
    });
    let layers = Layers::new(recipes.iter().zip(ranges).zip(&measures).map(style).collect(), links.collect());
    let warning =
        Diagnostic::new("no pixel has one of the team colours").with_help("check them, or allow more with ~N");
    (layers, unmatched.then(|| Problem::new(warning)).into_iter().collect())
}

#[derive(Clone, Default)]
struct LayerMeasures {
    has_art: bool,
    has_soft_shadow: bool,
    /// Of the team's pixels: their summed weight, and their brightness summed by weight.
    weight: u64,
    light: u64,
}

impl LayerMeasures {
    fn add(&mut self, picture: &Picture, pictures: &[Picture], ranges: &[KeyRange]) {
        self.has_art = true;
        let is_soft = |shadow: usize| pictures[shadow].image.pixels.iter().any(|pixel| (1..255).contains(&pixel[3]));
        self.has_soft_shadow = self.has_soft_shadow || picture.shadow.is_some_and(is_soft);
        let mask = picture.mask.map(|mask| &pictures[mask]);
        let rect = picture.rect();
        let places = (rect.y..rect.y + rect.height).flat_map(|y| (rect.x..rect.x + rect.width).map(move |x| (x, y)));
        for (&pixel, (x, y)) in picture.image.pixels.iter().zip(places).filter(|(pixel, _)| pixel[3] > 0) {
            let masked = mask.and_then(|mask| Some(mask.image.pixels[mask.rect().index_of(x, y)?]));
            let weight = u64::from(strength(pixel, masked, ranges)) * u64::from(pixel[3]);
            self.weight += weight;
            self.light += weight * u64::from(brightness(pixel));
        }
    }
}
