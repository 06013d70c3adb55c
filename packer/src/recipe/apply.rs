//! Shapes the animations that were found as their recipe says.

use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::pack::{Animation, Event, Point, Step};

use super::{AnimationFields, Recipe};
use crate::{Picture, Problem};

/// `stills` are the frames in no animation, each as an animation of one step. Pivots go to `pictures`.
/// Returns each animation with the recipe's name for it.
pub fn apply(
    recipe: &Recipe,
    found: Vec<Animation>,
    stills: &[Animation],
    pictures: &mut [Picture],
    problems: &mut Vec<Problem>,
) -> Vec<(Animation, String)> {
    let mut is_used = vec![false; found.len() + stills.len()];
    let mut made = Vec::new();
    for (key, fields) in recipe.fields.animations.iter() {
        let fault = |field: &str, cause: Diagnostic| {
            recipe.fault(&[&format!("{key:?}"), field], format!("animation {key:?}: {cause}"))
        };
        let wanted = fields.from.as_ref().unwrap_or(key);
        let named = found
            .iter()
            .chain(stills)
            .enumerate()
            .find(|(_, found)| recipe.scope.short_names(&found.name).any(|name| name == wanted));
        // The frames of a lone sheet need no `from`.
        let lone = found.first().filter(|_| found.len() == 1 && fields.from.is_none() && fields.frames.is_some());
        let Some((place, source)) = named.or(lone.map(|lone| (0, lone))) else {
            let known =
                found.iter().chain(stills).filter_map(|found| recipe.scope.short_names(&found.name).next_back());
            let cause = unknown("animation", wanted, &known.collect::<Vec<_>>());
            if !recipe.scope.is_partial {
                problems.push(recipe.fault(&[&format!("{wanted:?}")], cause));
            }
            continue;
        };
        is_used[place] = true;
        let mut animation = source.clone();
        if named.is_none() || wanted != key {
            animation.name = recipe.scope.full_name(key);
        }
        if let Err((field, cause)) = shape(&mut animation, fields) {
            problems.push(fault(field, cause.into()));
        }
        if let Some((x, y)) = fields.pivot {
            let steps = animation.directions.iter().flat_map(|direction| &direction.steps);
            for step in steps {
                pictures[step.frame].pivot = Some(Point { x, y });
            }
        }
        made.push((animation, key.clone()));
    }
    for (animation, _) in found.into_iter().zip(is_used).filter(|(_, is_used)| !is_used) {
        let key = recipe.scope.short_names(&animation.name).next_back().unwrap_or_default().to_owned();
        made.push((animation, key));
    }
    for direction in made.iter_mut().flat_map(|(animation, _)| &mut animation.directions) {
        direction.heading = recipe.fields.headings.get(&direction.name).copied().or(direction.heading);
    }
    made
}

/// On a fault, names the field and the cause.
fn shape(animation: &mut Animation, fields: &AnimationFields) -> Result<(), (&'static str, String)> {
    let past_the_end =
        |step: usize, steps: &[Step]| format!("there is no frame {step}; they are 0 to {}", steps.len() - 1);
    for direction in &mut animation.directions {
        let steps = &mut direction.steps;
        if let Some(frames) = &fields.frames {
            let pick = |&frame: &usize| steps.get(frame).copied().ok_or_else(|| ("frames", past_the_end(frame, steps)));
            *steps = frames.iter().map(pick).collect::<Result<_, _>>()?;
        }
        if steps.is_empty() {
            return Err(("frames", "it needs at least one frame".into()));
        }
        if let Some(times) = fields.times.as_ref().filter(|times| times.len() != steps.len()) {
            return Err(("times", format!("it has {} frames but {} times", steps.len(), times.len())));
        }
        for (place, step) in steps.iter_mut().enumerate() {
            step.milliseconds =
                fields.times.as_ref().map(|times| times[place]).or(fields.milliseconds).unwrap_or(step.milliseconds);
            if step.milliseconds == 0 {
                return Err(("", "a frame must show for at least 1 millisecond".into()));
            }
        }
        if let Some(&(_, step)) = fields.events.iter().find(|(_, step)| *step >= steps.len()) {
            return Err(("events", past_the_end(step, steps)));
        }
    }
    animation.loops = fields.loops.unwrap_or(animation.loops);
    animation.events = fields.events.iter().map(|(name, step)| Event::new(name.clone(), *step)).collect();
    animation.events.sort_by_key(|event| event.step);
    Ok(())
}
