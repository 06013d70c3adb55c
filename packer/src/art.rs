//! Turns loaded pictures into sprites: layers linked, animations found and shaped, mirror images made.

use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::internal::pack::{MAX_FRAMES, MAX_NAME_BYTES};
use tabor_formats::pack::{Animation, Direction, Point, Step};

use crate::animate::{Cue, DEFAULT_MILLISECONDS, animate};
use crate::mirror::mirror;
use crate::recipe::{self, Recipe};
use crate::{Picture, Problem, Problems, layers};

pub struct Art {
    pub pictures: Vec<Picture>,
    /// In order of name.
    pub animations: Vec<Animation>,
    /// What its recipe calls each animation, by its name in the pack.
    pub recipe_names: FxHashMap<String, String>,
    pub warnings: Vec<Problem>,
}

pub fn arrange(mut pictures: Vec<Picture>, cues: Vec<Cue>, recipes: &[Recipe]) -> Result<Art, Problems> {
    let mut warnings = layers::link(&mut pictures, recipes);
    let mut groups: Vec<Vec<Cue>> = recipes.iter().map(|_| Vec::new()).collect();
    for mut cue in cues.into_iter().filter(|cue| !pictures[cue.frame].is_layer) {
        let recipe = pictures[cue.frame].recipe;
        cue.milliseconds = recipes[recipe].fields.milliseconds.or(cue.milliseconds);
        groups[recipe].push(cue);
    }
    for picture in &mut pictures {
        picture.pivot = recipes[picture.recipe].fields.pivot.map(|(x, y)| Point { x, y }).or(picture.pivot);
    }

    let mut named = Vec::new();
    let mut problems = Vec::new();
    for (recipe, cues) in recipes.iter().zip(&groups) {
        let (found, doubts) = animate(cues);
        warnings.extend(doubts);
        let stills = stills(&found, cues, &pictures);
        let mut made = recipe::apply(recipe, found, &stills, &mut pictures, &mut problems);
        mirror(recipe, made.iter_mut().map(|(animation, _)| animation), &mut pictures, &mut problems);
        named.extend(made);
    }
    for frame in 0..pictures.len() {
        let Picture { mask, shadow, pivot, .. } = pictures[frame];
        for layer in [mask, shadow].into_iter().flatten() {
            pictures[layer].pivot = pivot;
        }
    }
    named.sort_by(|a, b| a.0.name.cmp(&b.0.name));
    let recipe_names = named.iter().map(|(animation, key)| (animation.name.clone(), key.clone())).collect();
    let animations: Vec<Animation> = named.into_iter().map(|(animation, _)| animation).collect();
    problems.extend(fault(&animations));
    Problems::check(problems).map(|()| Art { pictures, animations, recipe_names, warnings })
}

fn steps(animations: &[Animation]) -> impl Iterator<Item = &Step> {
    animations.iter().flat_map(|animation| &animation.directions).flat_map(|direction| &direction.steps)
}

/// The frames in no animation, each as one of a single step.
fn stills(found: &[Animation], cues: &[Cue], pictures: &[Picture]) -> Vec<Animation> {
    let animated: FxHashSet<usize> = steps(found).map(|step| step.frame).collect();
    let still = |cue: &Cue| {
        let step = Step::new(cue.frame, cue.milliseconds.unwrap_or(DEFAULT_MILLISECONDS));
        Animation::new(pictures[cue.frame].name.clone(), true, vec![Direction::new(String::new(), None, vec![step])])
    };
    cues.iter().filter(|cue| !animated.contains(&cue.frame)).map(still).collect()
}

fn fault(animations: &[Animation]) -> Option<Problem> {
    let twins = animations.windows(2).find(|pair| pair[0].name == pair[1].name);
    let long = animations.iter().find(|animation| animation.name.len() > MAX_NAME_BYTES);
    Some(Problem::new(match (twins, long) {
        (Some(twins), _) => format!("two animations are called {:?}; rename one", twins[0].name),
        (_, Some(long)) => format!("an animation's name is longer than 1,024 bytes: {:.60}...", long.name),
        _ if steps(animations).count() > MAX_FRAMES => {
            format!("the animations have more than {MAX_FRAMES} steps in all")
        }
        _ => return None,
    }))
}
