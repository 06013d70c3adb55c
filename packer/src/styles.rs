//! Works out how to draw team colour and shadows: the style of each sprite.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::{KeyRange, Layers, Links, MAX_KEY_RANGES, Pixel, Style, brightness, strength};

use crate::recipe::Recipe;
use crate::{Options, Picture, Problem, TeamColours};

/// For shadows drawn solid, which their games laid on half clear.
const SOLID_SHADOW_PERCENT: u8 = 50;

/// A frame's own style, where it differs from its recipe's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StyleFields {
    pub team_colours: Option<Vec<TeamColours>>,
    pub team_brightness: Option<u8>,
    /// In per cent.
    pub shadow_opacity: Option<u8>,
}

impl StyleFields {
    pub fn of(style: &Style) -> Self {
        Self {
            team_colours: Some(style.key_ranges.iter().copied().map(TeamColours).collect()),
            team_brightness: Some(style.team_brightness),
            shadow_opacity: Some(percent(style.shadow_opacity)),
        }
    }
}

/// An opacity out of 255, in per cent.
pub fn percent(opacity: u8) -> u8 {
    (u32::from(opacity) * 100 / 255) as u8
}

pub fn key_ranges(own: Option<&StyleFields>, recipe: &Recipe, options: &Options) -> Vec<KeyRange> {
    let of_recipe = &recipe.fields.team_colors;
    let shared = if of_recipe.is_empty() { &options.team_colours } else { of_recipe };
    let colours = own.and_then(|own| own.team_colours.as_ref()).unwrap_or(shared);
    colours.iter().take(MAX_KEY_RANGES).map(|colours| colours.0).collect()
}

/// Each of the picture's pixels, with how much team colour it takes.
pub fn strengths<'a>(
    picture: &'a Picture,
    mask: Option<&'a Picture>,
    ranges: &'a [KeyRange],
) -> impl Iterator<Item = (Pixel, u8)> + 'a {
    let rect = picture.rect();
    let places = (rect.y..rect.y + rect.height).flat_map(move |y| (rect.x..rect.x + rect.width).map(move |x| (x, y)));
    picture.image.pixels.iter().zip(places).map(move |(&pixel, (x, y))| {
        if pixel[3] == 0 {
            return (pixel, 0);
        }
        let masked = mask.and_then(|mask| Some(mask.image.pixels[mask.rect().index_of(x, y)?]));
        (pixel, strength(pixel, masked, ranges))
    })
}

/// The pack's table of layers, and warnings. Each recipe has a style, and after those come the frames' own.
pub fn table(pictures: &[Picture], recipes: &[Recipe], options: &Options) -> (Layers, Vec<Problem>) {
    let mut owners: Vec<(usize, Option<&StyleFields>)> = (0..recipes.len()).map(|recipe| (recipe, None)).collect();
    let mut places: FxHashMap<_, usize> = owners.iter().copied().zip(0..).collect();
    let mut links = Vec::with_capacity(pictures.len());
    for picture in pictures {
        let owner = (picture.recipe, picture.style.as_deref());
        let style = *places.entry(owner).or_insert(owners.len());
        if style == owners.len() {
            owners.push(owner);
        }
        let [mask, shadow] = [picture.mask, picture.shadow].map(|layer| layer.map(|layer| layer as u32));
        links.push(Links { style: style as u32, mask, shadow });
    }
    let ranges: Vec<_> = owners.iter().map(|&(recipe, own)| key_ranges(own, &recipes[recipe], options)).collect();
    if ranges.iter().all(Vec::is_empty) && !pictures.iter().any(|picture| picture.is_layer) {
        return Default::default();
    }

    let figures = pictures.par_iter().zip(&links).filter(|(picture, _)| !picture.is_layer);
    let measured = figures.map(|(picture, links)| {
        (links.style as usize, LayerMeasures::of(picture, pictures, &ranges[links.style as usize]))
    });
    let mut measures = vec![LayerMeasures::default(); owners.len()];
    for (style, of_picture) in measured.collect::<Vec<_>>() {
        measures[style].add(&of_picture);
    }

    let unmatched =
        Diagnostic::new("no pixel has one of the team colours").with_help("check them, or allow more with ~N");
    let mut warnings = Vec::new();
    let mut warned_of = FxHashSet::default();
    let mut styles = Vec::new();
    for (((recipe, own), key_ranges), measures) in owners.into_iter().zip(ranges).zip(measures) {
        let recipe = &recipes[recipe];
        let is_unmatched = measures.has_art && measures.weight == 0 && !key_ranges.is_empty();
        if is_unmatched && own.is_none() && !recipe.inherits("team_colors") {
            // The colours of a recipe that has none are the command line's.
            let file = Some(&recipe.scope.path).filter(|_| !recipe.fields.team_colors.is_empty());
            let warning = match file {
                Some(file) => Problem::at(file, unmatched.clone()),
                None => Problem::new(unmatched.clone()),
            };
            if !recipe.accepts(&warning) && warned_of.insert(file) {
                warnings.push(warning);
            }
        }
        let usual_percent = if measures.has_soft_shadow { 100 } else { SOLID_SHADOW_PERCENT };
        let percent = own.and_then(|own| own.shadow_opacity).or(recipe.fields.shadow_opacity).unwrap_or(usual_percent);
        let mean_brightness = measures.light.checked_div(measures.weight).unwrap_or(255) as u8;
        let plain = own.and_then(|own| own.team_brightness).or(recipe.fields.team_brightness);
        styles.push(Style {
            team_brightness: plain.unwrap_or(mean_brightness).max(1),
            shadow_opacity: (u32::from(percent) * 255).div_ceil(100) as u8,
            key_ranges,
        });
    }
    (Layers::new(styles, links), warnings)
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
    fn of(picture: &Picture, pictures: &[Picture], ranges: &[KeyRange]) -> Self {
        let is_soft = |shadow: usize| pictures[shadow].image.pixels.iter().any(|pixel| (1..255).contains(&pixel[3]));
        let mut measures =
            Self { has_art: true, has_soft_shadow: picture.shadow.is_some_and(is_soft), ..Self::default() };
        if picture.mask.is_some() || !ranges.is_empty() {
            for (pixel, strength) in strengths(picture, picture.mask.map(|mask| &pictures[mask]), ranges) {
                let weight = u64::from(strength) * u64::from(pixel[3]);
                measures.weight += weight;
                measures.light += weight * u64::from(brightness(pixel));
            }
        }
        measures
    }

    fn add(&mut self, other: &Self) {
        self.has_art |= other.has_art;
        self.has_soft_shadow |= other.has_soft_shadow;
        self.weight += other.weight;
        self.light += other.light;
    }
}
