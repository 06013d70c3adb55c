//! Shapes the animations that were found as their recipe says.

use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::internal::pack::MAX_FRAMES;
use tabor_formats::pack::{Animation, Direction, Event, Marker, Point, Step};

use super::{AnimationFields, DirectionFields, FrameNames, Recipe, markers};
use crate::Problem;
use crate::animate::{DEFAULT_MILLISECONDS, FoundAnimation, SEPARATORS, heading_of, whole_degrees};

/// Exporters write huge counts to mean no end.
const MAX_PLAYS: u32 = 255;

pub struct ShapedAnimation {
    pub animation: Animation,
    /// What the recipe calls it.
    pub recipe_name: String,
    /// For all its frames.
    pub pivot: Option<Point>,
    pub markers: Vec<Marker>,
}

/// What a recipe's entries can make animations of.
pub struct AnimationSources<'a> {
    pub found: &'a [FoundAnimation],
    /// Single frames, each as an animation of one step. The first `loose` ones are in no other.
    pub stills: &'a [FoundAnimation],
    pub loose: usize,
    pub frames: &'a FrameNames,
}

#[derive(Default)]
pub struct Applied {
    pub animations: Vec<ShapedAnimation>,
    /// Entries that name nothing. They are no error if only a part of the art is being packed.
    pub unmatched: Vec<Problem>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

pub fn apply(recipe: &Recipe, sources: &AnimationSources) -> Applied {
    let scope = &recipe.scope;
    let AnimationSources { found, stills, loose, .. } = *sources;
    let own_name = scope.own_name();
    let inherited = recipe.inherited_animations();
    let candidates = || found.iter().chain(stills).enumerate();
    let mut is_used = vec![false; found.len() + stills.len()];
    let mut applied = Applied::default();
    for (key, fields) in recipe.fields.animations.iter() {
        let mut fields = fields.clone();
        if let Some((_, defaults, _)) = inherited.iter().find(|(name, ..)| ends_with_word(key, name).is_some()) {
            fields.inherit(defaults);
        }
        let wanted = fields.from.as_ref().unwrap_or(key);
        let named = candidates()
            .find(|(_, source)| scope.short_names(&source.animation.name).any(|name| name == wanted))
            .or_else(|| candidates().find(|(_, it)| scope.without(&own_name, &it.animation.name) == Some(wanted)));
        if !fields.directions.is_empty() {
            let replaced = named.filter(|&(place, _)| place < found.len());
            let name = match replaced {
                Some((place, source)) => {
                    is_used[place] = true;
                    source.animation.name.clone()
                }
                None => scope.full_name(key).trim_end_matches('/').into(),
            };
            match spelt_out(recipe, name, &fields.directions, sources.frames) {
                Ok(animation) => applied.add(recipe, key, &fields, FoundAnimation { animation, plays: 1 }),
                Err(cause) => applied.unmatched.push(entry_fault(recipe, key, "directions", cause)),
            }
            continue;
        }
        // The frames of a lone sheet need no `from`.
        let lone = found.first().filter(|_| found.len() == 1 && fields.from.is_none() && fields.frames.is_some());
        let Some((place, source)) = named.or(lone.map(|lone| (0, lone))) else {
            let known = candidates().take(found.len() + loose);
            let known: Vec<&str> =
                known.filter_map(|(_, it)| scope.short_names(&it.animation.name).next_back()).collect();
            applied.unmatched.push(recipe.fault(&[&format!("{wanted:?}")], unknown("animation", wanted, &known)));
            continue;
        };
        is_used[place] = true;
        let mut source = source.clone();
        if named.is_none() || wanted != key {
            source.animation.name = scope.full_name(key);
        }
        applied.add(recipe, key, &fields, source);
    }

    // An entry of the defaults is for every animation whose name ends in its own, or else for every sheet.
    for (key, fields, defaults) in &inherited {
        if recipe.fields.animations.contains_key(*key) {
            continue;
        }
        let wanted = fields.from.as_ref().unwrap_or(key);
        let renamed =
            |source: &FoundAnimation| Some(format!("{}{key}", ends_with_word(&source.animation.name, wanted)?));
        let cuts_sheets = recipe.fields.sheet.is_some() && fields.frames.is_some() && fields.from.is_none();
        let is_for_sheets = cuts_sheets && found.iter().all(|source| renamed(source).is_none());
        for (place, source) in found.iter().enumerate() {
            let of_sheet = is_for_sheets.then(|| format!("{}/{key}", source.animation.name));
            let Some(name) = renamed(source).or(of_sheet) else { continue };
            let is_renamed = name != source.animation.name;
            if is_used[place] && !is_renamed {
                continue;
            }
            is_used[place] = true;
            let mut source = source.clone();
            source.animation.name = name;
            let recipe_name = recipe.scope.shortest_name(&source.animation.name).to_owned();
            applied.add(defaults, key, fields, source);
            if let Some(added) = applied.animations.last_mut().filter(|_| !fields.skip) {
                added.recipe_name = recipe_name;
            }
        }
    }

    for (source, _) in found.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
        let mut animation = source.animation.clone();
        applied.warnings.extend(repeat(&mut animation, source.plays));
        let recipe_name = scope.shortest_name(&animation.name).to_owned();
        applied.animations.push(ShapedAnimation { animation, recipe_name, pivot: None, markers: Vec::new() });
    }
    set_headings(recipe, &mut applied);
    applied
}

/// What stands before `word`, if the name ends in it.
fn ends_with_word<'a>(name: &'a str, word: &str) -> Option<&'a str> {
    name.strip_suffix(word).filter(|start| start.is_empty() || start.ends_with(SEPARATORS))
}

fn entry_fault(recipe: &Recipe, key: &str, field: &str, cause: Diagnostic) -> Problem {
    recipe.fault(&[&format!("{key:?}"), field], cause.context(format!("animation {key:?}")))
}

impl Applied {
    /// Adds what the entry `key` of `recipe` makes of `source`.
    fn add(&mut self, recipe: &Recipe, key: &str, fields: &AnimationFields, source: FoundAnimation) {
        if fields.skip {
            return;
        }
        let mut animation = source.animation;
        if let Err(problem) = shape(&mut animation, fields, |field, cause| entry_fault(recipe, key, field, cause)) {
            self.problems.push(problem);
        } else if fields.loops.is_none() && fields.frames.is_none() {
            self.warnings.extend(repeat(&mut animation, source.plays));
        }
        let pivot = fields.pivot.map(|(x, y)| Point { x, y });
        let markers = markers(&fields.points, &fields.boxes);
        self.animations.push(ShapedAnimation { animation, recipe_name: key.into(), pivot, markers });
    }
}

/// An animation whose entry names each frame.
fn spelt_out(
    recipe: &Recipe,
    name: String,
    directions: &[DirectionFields],
    frames: &FrameNames,
) -> Result<Animation, Diagnostic> {
    let usual = recipe.fields.milliseconds.unwrap_or(DEFAULT_MILLISECONDS);
    let direction = |fields: &DirectionFields| {
        let times = fields.times.clone().unwrap_or_else(|| vec![usual; fields.frames.len()]);
        if times.len() != fields.frames.len() {
            return Err(format!("it has {} frames but {} times", fields.frames.len(), times.len()).into());
        }
        let steps = fields.frames.iter().zip(times).map(|(name, time)| Ok(Step::new(frames.find(name)?, time)));
        let heading = fields.heading.map(whole_degrees).or_else(|| heading_of(&fields.name));
        Ok(Direction::new(fields.name.clone(), heading, steps.collect::<Result<_, Diagnostic>>()?))
    };
    Ok(Animation::new(name, true, directions.iter().map(direction).collect::<Result<_, Diagnostic>>()?))
}

fn set_headings(recipe: &Recipe, applied: &mut Applied) {
    let mut unmatched = Vec::new();
    for (name, &degrees) in recipe.fields.headings.iter() {
        let mut is_matched = recipe.fields.mirror.keys().any(|mirrored| mirrored.eq_ignore_ascii_case(name));
        for direction in applied.animations.iter_mut().flat_map(|shaped| &mut shaped.animation.directions) {
            if direction.name.eq_ignore_ascii_case(name) {
                direction.heading = Some(whole_degrees(degrees));
                is_matched = true;
            }
        }
        if !is_matched && !recipe.scope.is_partial && !recipe.inherits("headings") {
            unmatched.push(format!("{name:?}"));
        }
    }
    if let Some(first) = unmatched.first() {
        let cause = Diagnostic::new(format!("headings: no animation has the direction {}", unmatched.join(" or ")))
            .with_help("spell each as the files do");
        applied.warnings.push(recipe.fault(&["headings", first], cause));
    }
}

/// A pack has no count of plays, so the steps are written out for each. Returns a warning if they are too many.
fn repeat(animation: &mut Animation, plays: u32) -> Option<Problem> {
    if plays <= 1 {
        return None;
    }
    let steps: usize = animation.directions.iter().map(|direction| direction.steps.len()).sum();
    if plays > MAX_PLAYS || steps * plays as usize > MAX_FRAMES {
        animation.loops = true;
        let name = &animation.name;
        return Some(Problem::new(format!("animation {name:?}: it plays {plays} times, which is packed as a loop")));
    }
    let shortest = animation.directions.iter().map(|direction| direction.steps.len()).min()?;
    let in_play =
        |play: usize| animation.events.iter().map(move |it| Event::new(it.name.clone(), it.step + play * shortest));
    animation.events = (0..plays as usize).flat_map(in_play).collect();
    for direction in &mut animation.directions {
        direction.steps = direction.steps.repeat(plays as usize);
    }
    None
}

/// `fault` places an error at a field of the entry.
fn shape(
    animation: &mut Animation,
    fields: &AnimationFields,
    fault: impl Fn(&str, Diagnostic) -> Problem,
) -> Result<(), Problem> {
    let past_the_end = |step: usize, steps: &[Step]| {
        Diagnostic::new(format!("there is no frame {step}")).with_help(format!("they are 0 to {}", steps.len() - 1))
    };
    for direction in &mut animation.directions {
        let steps = &mut direction.steps;
        if let Some(frames) = &fields.frames {
            let pick =
                |&frame: &usize| steps.get(frame).copied().ok_or_else(|| fault("frames", past_the_end(frame, steps)));
            *steps = frames.iter().map(pick).collect::<Result<_, _>>()?;
        }
        if steps.is_empty() {
            return Err(fault("frames", "it needs at least one frame".into()));
        }
        if let Some(times) = fields.times.as_ref().filter(|times| times.len() != steps.len()) {
            return Err(fault("times", format!("it has {} frames but {} times", steps.len(), times.len()).into()));
        }
        for (place, step) in steps.iter_mut().enumerate() {
            step.milliseconds =
                fields.times.as_ref().map(|times| times[place]).or(fields.milliseconds).unwrap_or(step.milliseconds);
            if step.milliseconds == 0 {
                return Err(fault("", "a frame must show for at least 1 millisecond".into()));
            }
        }
        if let Some(&(_, step)) = fields.events.iter().find(|(_, step)| *step >= steps.len()) {
            return Err(fault("events", past_the_end(step, steps)));
        }
    }
    animation.loops = fields.loops.unwrap_or(animation.loops);
    if !fields.events.is_empty() || fields.frames.is_some() {
        animation.events = fields.events.iter().map(|(name, step)| Event::new(name.clone(), *step)).collect();
    }
    animation.events.sort_by_key(|event| event.step);
    Ok(())
}
