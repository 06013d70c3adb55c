//! Shapes the animations that were found as their recipe says.

use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::internal::pack::MAX_FRAMES;
use tabor_formats::pack::{Animation, Event, Point, Step};

use super::{AnimationFields, Recipe};
use crate::Problem;
use crate::animate::{FoundAnimation, whole_degrees};

/// Exporters write huge counts to mean no end.
const MAX_PLAYS: u32 = 255;

pub struct ShapedAnimation {
    pub animation: Animation,
    /// What the recipe calls it.
    pub recipe_name: String,
    /// For all its frames.
    pub pivot: Option<Point>,
}

#[derive(Default)]
pub struct Applied {
    pub animations: Vec<ShapedAnimation>,
    /// Entries that name nothing. They are no error if only a part of the art is being packed.
    pub unmatched: Vec<Problem>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// `stills` are single frames, each as an animation of one step, and first the `loose` ones that are in no other.
pub fn apply(recipe: &Recipe, found: &[FoundAnimation], stills: &[FoundAnimation], loose: usize) -> Applied {
    let scope = &recipe.scope;
    let own_name = scope.own_name();
    let sources = || found.iter().chain(stills).enumerate();
    let mut is_used = vec![false; found.len() + stills.len()];
    let mut applied = Applied::default();
    for (key, fields) in recipe.fields.animations.iter() {
        let wanted = fields.from.as_ref().unwrap_or(key);
        let named = sources()
            .find(|(_, source)| scope.short_names(&source.animation.name).any(|name| name == wanted))
            .or_else(|| sources().find(|(_, source)| scope.without(&own_name, &source.animation.name) == Some(wanted)));
        // The frames of a lone sheet need no `from`.
        let lone = found.first().filter(|_| found.len() == 1 && fields.from.is_none() && fields.frames.is_some());
        let Some((place, source)) = named.or(lone.map(|lone| (0, lone))) else {
            let known = sources().take(found.len() + loose);
            let known: Vec<&str> =
                known.filter_map(|(_, it)| scope.short_names(&it.animation.name).next_back()).collect();
            applied.unmatched.push(recipe.fault(&[&format!("{wanted:?}")], unknown("animation", wanted, &known)));
            continue;
        };
        is_used[place] = true;
        let mut animation = source.animation.clone();
        if named.is_none() || wanted != key {
            animation.name = scope.full_name(key);
        }
        let fault = |field: &str, cause: Diagnostic| {
            recipe.fault(&[&format!("{key:?}"), field], cause.context(format!("animation {key:?}")))
        };
        if let Err(problem) = shape(&mut animation, fields, fault) {
            applied.problems.push(problem);
        } else if fields.loops.is_none() && fields.frames.is_none() {
            applied.warnings.extend(repeat(&mut animation, source.plays));
        }
        let pivot = fields.pivot.map(|(x, y)| Point { x, y });
        applied.animations.push(ShapedAnimation { animation, recipe_name: key.clone(), pivot });
    }
    for (source, _) in found.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
        let mut animation = source.animation.clone();
        applied.warnings.extend(repeat(&mut animation, source.plays));
        let recipe_name = scope.short_names(&animation.name).next_back().unwrap_or_default().to_owned();
        applied.animations.push(ShapedAnimation { animation, recipe_name, pivot: None });
    }
    set_headings(recipe, &mut applied);
    applied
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
        if !is_matched && !recipe.scope.is_partial {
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
    animation.events = fields.events.iter().map(|(name, step)| Event::new(name.clone(), *step)).collect();
    animation.events.sort_by_key(|event| event.step);
    Ok(())
}
