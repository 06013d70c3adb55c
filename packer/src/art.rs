//! Turns loaded pictures into sprites: layers linked, animations found and shaped, mirror images made.

use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::{MAX_FRAMES, MAX_NAME_BYTES};
use tabor_formats::pack::{Animation, Direction, Marker, Point, Step};

use crate::aliases::aliases;
use crate::animate::{Cue, DEFAULT_MILLISECONDS, FoundAnimation, NameRules, animate};
use crate::load::Loaded;
use crate::mirror::{self, mirror};
use crate::recipe::{self, AnimationSources, Applied, FrameNames, Recipe, link_frames, mark_frames, markers};
use crate::{Options, Picture, Problem, Problems, layers};

pub struct Art {
    pub pictures: Vec<Picture>,
    /// In order of name.
    pub animations: Vec<Animation>,
    /// Those that can be found by name but are not listed, in order of name.
    pub aliases: Vec<Animation>,
    /// What its recipe calls each animation, by its name in the pack.
    pub recipe_names: FxHashMap<String, String>,
    /// The animations as the files give them, before any recipe shapes them.
    pub found: Vec<Animation>,
    pub warnings: Vec<Problem>,
}

/// What one recipe covers.
#[derive(Default)]
struct RecipeArt {
    frames: Vec<usize>,
    names: FrameNames,
    cues: Vec<Cue>,
    /// The animations that its files list.
    listed: Vec<FoundAnimation>,
}

pub fn arrange(loaded: Loaded, recipes: &[Recipe], options: &Options) -> Result<Art, Problems> {
    let mut pictures = loaded.pictures;
    let mut warnings = layers::link(&mut pictures, recipes);
    let mut problems = Vec::new();
    let mut groups: Vec<RecipeArt> = recipes.iter().map(|_| RecipeArt::default()).collect();
    for (frame, picture) in pictures.iter().enumerate() {
        groups[picture.recipe].frames.push(frame);
    }
    for (recipe, group) in recipes.iter().zip(&mut groups) {
        group.names = FrameNames::new(recipe, &group.frames, &pictures);
        problems.extend(link_frames(recipe, &group.names, &mut pictures).err());
    }
    for mut cue in loaded.cues.into_iter().filter(|cue| !pictures[cue.frame].is_layer) {
        let fields = &recipes[pictures[cue.frame].recipe].fields;
        cue.milliseconds = fields.milliseconds.or(cue.milliseconds);
        cue.is_listed |= fields.find_animations == Some(false);
        groups[pictures[cue.frame].recipe].cues.push(cue);
    }
    for mut animation in loaded.animations {
        let recipe = pictures[animation.directions[0].steps[0].frame].recipe;
        for step in animation.directions.iter_mut().flat_map(|direction| &mut direction.steps) {
            step.milliseconds = recipes[recipe].fields.milliseconds.unwrap_or(step.milliseconds);
        }
        groups[recipe].listed.push(FoundAnimation { animation, plays: 1 });
    }

    let mut shaped = Vec::new();
    let mut found = Vec::new();
    let mut aliases = loaded.aliases;
    for (recipe, group) in recipes.iter().zip(&groups) {
        let (own_found, mut applied, own_aliases) = animations_of(recipe, group, &pictures, options);
        place_pivots_and_markers(recipe, group, &applied, &mut pictures);
        if !recipe.scope.is_partial {
            problems.extend(applied.unmatched);
        }
        problems.extend(applied.problems);
        warnings.extend(applied.warnings.into_iter().filter(|warning| !recipe.accepts(warning)));
        mirror(recipe, applied.animations.iter_mut().map(|it| &mut it.animation), &mut pictures);
        shaped.extend(applied.animations);
        found.extend(own_found.into_iter().map(|it| it.animation));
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
    Problems::check(problems).map(|()| Art { pictures, animations, aliases, recipe_names, found, warnings })
}

/// Those of the sprite replace those of its files, an animation's replace those, and a frame's own count most.
fn place_pivots_and_markers(recipe: &Recipe, group: &RecipeArt, applied: &Applied, pictures: &mut [Picture]) {
    let mut place = |frame: usize, pivot: Option<Point>, markers: &[Marker]| {
        let picture = &mut pictures[frame];
        picture.pivot = pivot.or(picture.pivot);
        if !picture.is_layer {
            for marker in markers {
                picture.mark(marker.clone());
            }
        }
    };
    let of_sprite = markers(&recipe.fields.points, &recipe.fields.boxes);
    for &frame in &group.frames {
        place(frame, recipe.fields.pivot.map(|(x, y)| Point { x, y }), &of_sprite);
    }
    for shaped in &applied.animations {
        for step in steps([&shaped.animation]) {
            place(step.frame, shaped.pivot, &shaped.markers);
        }
    }
    mark_frames(recipe, &group.names, pictures);
}

/// One recipe's animations as found and as shaped, and their aliases. A recipe that was written for the basic rules,
/// and does not fit what the full rules find, keeps the basic ones.
fn animations_of(
    recipe: &Recipe,
    group: &RecipeArt,
    pictures: &[Picture],
    options: &Options,
) -> (Vec<FoundAnimation>, Applied, Vec<Animation>) {
    let declared = recipe.declared_directions();
    let by_rules = |rules: NameRules| {
        let (mut found, mut warnings) = animate(&group.cues, pictures, &declared, rules);
        found.extend_from_slice(&group.listed);
        let (stills, loose) = stills(recipe, &found, &group.cues, pictures);
        let sources = AnimationSources { found: &found, stills: &stills, loose, frames: &group.names };
        let mut applied = recipe::apply(recipe, &sources);
        let animations: Vec<&Animation> = applied.animations.iter().map(|it| &it.animation).collect();
        let (unmatched, problems) = mirror::faults(recipe, &animations);
        applied.unmatched.extend(unmatched);
        applied.problems.extend(problems);
        applied.problems.extend(twins(&animations));
        warnings.append(&mut applied.warnings);
        (found, Applied { warnings, ..applied })
    };
    let ((found_by_full, full), (found_by_basic, basic)) =
        rayon::join(|| by_rules(NameRules::Full), || by_rules(NameRules::Basic));
    let fault_count = |applied: &Applied| applied.unmatched.len() + applied.problems.len();
    if fault_count(&basic) < fault_count(&full) {
        return (found_by_basic, basic, Vec::new());
    }
    let listed: Vec<&Animation> = full.animations.iter().map(|it| &it.animation).collect();
    let aliases = aliases(found_by_basic, &found_by_full, &listed, options.keeps_all_aliases);
    (found_by_full, full, aliases)
}

pub fn steps<'a>(animations: impl IntoIterator<Item = &'a Animation>) -> impl Iterator<Item = &'a Step> {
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
