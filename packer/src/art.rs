//! Turns loaded pictures into sprites: layers linked, animations found and shaped, mirror images made.

use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::{MAX_FRAMES, MAX_NAME_BYTES};
use tabor_formats::pack::{Animation, Direction, Point, Step};

use crate::aliases::aliases;
use crate::animate::{Cue, DEFAULT_MILLISECONDS, FoundAnimation, NameRules, animate};
use crate::mirror::{self, mirror};
use crate::recipe::{self, Applied, Recipe};
use crate::{Options, Picture, Problem, Problems, layers};

pub struct Art {
    pub pictures: Vec<Picture>,
    /// In order of name.
    pub animations: Vec<Animation>,
    /// Those that can be found by name but are not listed, in order of name.
    pub aliases: Vec<Animation>,
    /// What its recipe calls each animation, by its name in the pack.
    pub recipe_names: FxHashMap<String, String>,
    pub warnings: Vec<Problem>,
}

pub fn arrange(
    mut pictures: Vec<Picture>,
    cues: Vec<Cue>,
    recipes: &[Recipe],
    options: &Options,
) -> Result<Art, Problems> {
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

    let mut shaped = Vec::new();
    let mut aliases = Vec::new();
    let mut problems = Vec::new();
    for (recipe, cues) in recipes.iter().zip(&groups) {
        let (mut applied, own_aliases) = animations_of(recipe, cues, &pictures, options);
        if !recipe.scope.is_partial {
            problems.extend(applied.unmatched);
        }
        problems.extend(applied.problems);
        warnings.extend(applied.warnings);
        for it in applied.animations.iter().filter(|it| it.pivot.is_some()) {
            for step in steps([&it.animation]) {
                pictures[step.frame].pivot = it.pivot;
            }
        }
        mirror(recipe, applied.animations.iter_mut().map(|it| &mut it.animation), &mut pictures);
        shaped.extend(applied.animations);
        aliases.extend(own_aliases);
    }
    for frame in 0..pictures.len() {
        let Picture { mask, shadow, pivot, .. } = pictures[frame];
        for layer in [mask, shadow].into_iter().flatten() {
            pictures[layer].pivot = pivot;
        }
    }

    shaped.sort_by(|a, b| a.animation.name.cmp(&b.animation.name));
    let recipe_names: FxHashMap<String, String> =
        shaped.iter().map(|it| (it.animation.name.clone(), it.recipe_name.clone())).collect();
    let animations: Vec<Animation> = shaped.into_iter().map(|it| it.animation).collect();
    aliases.retain(|alias| !recipe_names.contains_key(&alias.name));
    aliases.sort_by(|a, b| a.name.cmp(&b.name));
    aliases.dedup_by(|a, b| a.name == b.name);
    problems.extend(fault(&animations).or_else(|| fault(&aliases)).filter(|fault| !problems.contains(fault)));
    Problems::check(problems).map(|()| Art { pictures, animations, aliases, recipe_names, warnings })
}

/// One recipe's animations, and their aliases. A recipe that was written for the basic rules, and does not fit what
/// the full rules find, keeps the basic ones.
fn animations_of(recipe: &Recipe, cues: &[Cue], pictures: &[Picture], options: &Options) -> (Applied, Vec<Animation>) {
    let declared = recipe.declared_directions();
    let by_rules = |rules: NameRules| {
        let (found, mut warnings) = animate(cues, pictures, &declared, rules);
        let (stills, loose) = stills(recipe, &found, cues, pictures);
        let mut applied = recipe::apply(recipe, &found, &stills, loose);
        let animations: Vec<&Animation> = applied.animations.iter().map(|it| &it.animation).collect();
        let (unmatched, problems) = mirror::faults(recipe, &animations);
        applied.unmatched.extend(unmatched);
        applied.problems.extend(problems);
        applied.problems.extend(twins(&animations));
        warnings.append(&mut applied.warnings);
        (found, Applied { warnings, ..applied })
    };
    let (found_by_full, full) = by_rules(NameRules::Full);
    let (found_by_basic, basic) = by_rules(NameRules::Basic);
    let fault_count = |applied: &Applied| applied.unmatched.len() + applied.problems.len();
    if fault_count(&basic) < fault_count(&full) {
        return (basic, Vec::new());
    }
    let listed: Vec<&Animation> = full.animations.iter().map(|it| &it.animation).collect();
    let aliases = aliases(found_by_basic, &found_by_full, &listed, options.keeps_all_aliases);
    (full, aliases)
}

fn steps<'a>(animations: impl IntoIterator<Item = &'a Animation>) -> impl Iterator<Item = &'a Step> {
    animations.into_iter().flat_map(|animation| &animation.directions).flat_map(|direction| &direction.steps)
}

/// The frames that a recipe's entries can name, each as an animation of a single step. Those in no animation come
/// first, and their count is returned too.
fn stills(
    recipe: &Recipe,
    found: &[FoundAnimation],
    cues: &[Cue],
    pictures: &[Picture],
) -> (Vec<FoundAnimation>, usize) {
    if recipe.fields.animations.is_empty() {
        return (Vec::new(), 0);
    }
    let animated: FxHashSet<usize> = steps(found.iter().map(|it| &it.animation)).map(|step| step.frame).collect();
    let (loose, others): (Vec<&Cue>, Vec<&Cue>) = cues.iter().partition(|cue| !animated.contains(&cue.frame));
    let still = |cue: &&Cue| {
        let step = Step::new(cue.frame, cue.milliseconds.unwrap_or(DEFAULT_MILLISECONDS));
        let directions = vec![Direction::new(String::new(), None, vec![step])];
        FoundAnimation { animation: Animation::new(pictures[cue.frame].name.clone(), true, directions), plays: 1 }
    };
    (loose.iter().chain(&others).map(still).collect(), loose.len())
}

fn twins(animations: &[&Animation]) -> Option<Problem> {
    let mut names = FxHashSet::default();
    let twin = animations.iter().find(|animation| !names.insert(&animation.name))?;
    Some(Problem::new(Diagnostic::new(format!("two animations are called {:?}", twin.name)).with_help("rename one")))
}

fn fault(animations: &[Animation]) -> Option<Problem> {
    if let Some(long) = animations.iter().find(|animation| animation.name.len() > MAX_NAME_BYTES) {
        return Some(Problem::new(format!("an animation's name is longer than 1,024 bytes: {:.60}...", long.name)));
    }
    if steps(animations).count() > MAX_FRAMES {
        return Some(Problem::new(format!("the animations have more than {MAX_FRAMES} steps in all")));
    }
    twins(&animations.iter().collect::<Vec<_>>())
}
