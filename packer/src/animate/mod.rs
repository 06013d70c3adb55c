//! Reads animations and their directions from the frames' names: `walk/135/0003`, `walk_left (3)`,
//! `spearman-attack-se-2`. docs/packing.md has the rules.

mod cue;
mod directions;
mod group;
mod numbers;
#[cfg(test)]
mod tests;
mod texture_maps;

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Animation, Direction, Step};

pub use self::cue::{Cue, DEFAULT_MILLISECONDS, NameRules, SEPARATORS};
use self::directions::Facing;
pub use self::directions::{heading_of, whole_degrees};
use self::group::{Directions, group};
use self::numbers::{NumberedFrame, ONE, Run, values, without_scale};
use self::texture_maps::texture_maps;
use crate::decode::Plays;
use crate::{Picture, Problem};

/// An animation as the names and the files give it.
#[derive(Clone)]
pub struct FoundAnimation {
    pub animation: Animation,
    /// How often its steps play, if it does not loop.
    pub plays: u32,
}

/// Each direction of each animation under one name, like `walk_ne`, for formats that have no directions.
pub fn sequences(animations: &[Animation]) -> impl Iterator<Item = (String, &Animation, &Direction)> {
    animations.iter().flat_map(|animation| {
        animation.directions.iter().map(move |direction| {
            let parts = [&animation.name[..], &direction.name].into_iter().filter(|part| !part.is_empty());
            let name = parts.collect::<Vec<_>>().join("_");
            (if name.is_empty() { "default".into() } else { name }, animation, direction)
        })
    })
}

/// The animations in order of name, and what looks wrong with them. `declared` are the directions that the recipe
/// names, in lower case.
pub fn animate(
    cues: &[Cue],
    pictures: &[Picture],
    declared: &BTreeSet<String>,
    rules: NameRules,
) -> (Vec<FoundAnimation>, Vec<Problem>) {
    let mut cues: Vec<Cue> = cues.iter().filter(|cue| !cue.is_listed).cloned().collect();
    if rules == NameRules::Full {
        drop_scales(&mut cues);
        let maps = texture_maps(&cues, pictures);
        cues.retain(|cue| !maps.contains(&cue.frame));
    }
    let grouped = group(&cues, declared, rules);
    let warnings = grouped.iter().flat_map(|(name, directions)| numbering_warnings(name, directions)).collect();
    (grouped.into_iter().map(|(name, directions)| assemble(name, directions)).collect(), warnings)
}

/// Takes endings like `@2x` off, unless the art comes in several scales.
fn drop_scales(cues: &mut [Cue]) {
    let distinct: FxHashSet<&str> = cues.iter().map(|cue| without_scale(&cue.label)).collect();
    if distinct.len() == cues.len() {
        for cue in cues {
            cue.label.truncate(without_scale(&cue.label).len());
            cue.file_name_length = cue.file_name_length.min(cue.label.len());
        }
    }
}

fn assemble(name: String, directions: Directions) -> FoundAnimation {
    let counts = directions.values().flatten().filter_map(|frame| match frame.cue.plays {
        Plays::ForEver => None,
        Plays::Times(count) => Some(count),
    });
    let plays = counts.min();
    let direction = |(facing, run): (Facing, Run)| {
        let step =
            |frame: &NumberedFrame| Step::new(frame.cue.frame, frame.cue.milliseconds.unwrap_or(DEFAULT_MILLISECONDS));
        let heading = facing.heading();
        Direction::new(facing.name, heading, run.iter().map(step).collect())
    };
    let animation = Animation::new(name, plays.is_none(), directions.into_iter().map(direction).collect());
    FoundAnimation { animation, plays: plays.unwrap_or(1) }
}

/// At most one warning of each kind, since one slip tends to repeat in every direction.
fn numbering_warnings(name: &str, directions: &Directions) -> Vec<Problem> {
    let within =
        |facing: &Facing| if facing.name.is_empty() { String::new() } else { format!(" in direction {}", facing.name) };
    let gap = directions.iter().find_map(|(facing, run)| {
        // A renderer may have been told to skip frames evenly.
        let pairs = values(run).zip(values(run).skip(1)).map(|(before, after)| (before / ONE, after / ONE));
        let step = pairs.clone().map(|(before, after)| after - before).filter(|&step| step > 0).min()?;
        let (before, after) = pairs.clone().find(|(before, after)| after - before > step)?;
        let message = format!("its numbers jump from {before} to {after}{}", within(facing));
        Some(Diagnostic::new(message).with_help("is a frame missing?"))
    });
    let (longest, most) =
        directions.iter().map(|(facing, run)| (facing, run.len())).rev().max_by_key(|&(_, len)| len).unzip();
    let short = directions.iter().find(|(_, run)| Some(run.len()) < most).zip(longest.zip(most));
    let short = short.map(|((facing, run), (longest, most))| {
        Diagnostic::new(format!("it has {most} frames{} but {}{}", within(longest), run.len(), within(facing)))
    });
    gap.into_iter().chain(short).map(|doubt| Problem::new(doubt.context(format!("animation {name:?}")))).collect()
}
