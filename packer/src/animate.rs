//! Reads animations and their directions from the frames' names: `walk/135/0003`, `walk_ne_03`,
//! `spearman-attack-se-2`.

use std::collections::{BTreeMap, BTreeSet};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Animation, Direction, Step};

use crate::Problem;

pub const DEFAULT_MILLISECONDS: u32 = 100;
pub const SEPARATORS: [char; 5] = ['/', '_', '-', ' ', '.'];
/// Clockwise from the top of the screen.
const COMPASS: [[&str; 2]; 8] = [
    ["n", "north"],
    ["ne", "northeast"],
    ["e", "east"],
    ["se", "southeast"],
    ["s", "south"],
    ["sw", "southwest"],
    ["w", "west"],
    ["nw", "northwest"],
];

/// A tag's number is a direction only if it is a multiple of this: `attack 2` is another attack.
const TAG_DEGREES: u32 = 15;

/// One showing of a frame.
pub struct Cue {
    /// What its place in an animation is read from: mostly the frame's name.
    pub label: String,
    pub frame: usize,
    pub milliseconds: Option<u32>,
    pub plays_once: bool,
    /// The direction that a recipe gives it.
    pub direction: Option<String>,
    /// It is of an Aseprite tag, which is an animation however short.
    pub is_tag: bool,
}

impl Cue {
    pub fn new(label: &str, frame: usize) -> Self {
        Self { label: label.to_owned(), frame, milliseconds: None, plays_once: false, direction: None, is_tag: false }
    }
}

/// A frame's place in a run of frames whose names differ only in their last number.
struct NumberedFrame<'a> {
    number: Option<u32>,
    /// The number follows a letter, as in `run2`, where it may as well be part of a name.
    is_attached: bool,
    cue: &'a Cue,
}

/// Orders directions: those of the compass first, then numbers, each by value.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Facing {
    is_number: bool,
    value: u32,
    name: String,
}

pub fn compass_heading(word: &str) -> Option<u16> {
    let point = COMPASS.iter().position(|names| names.iter().any(|name| word.eq_ignore_ascii_case(name)))?;
    Some(45 * point as u16)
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

fn split_number(name: &str) -> (&str, Option<u32>) {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    name[stem.len()..].parse().map_or((name, None), |number| (stem, Some(number)))
}

/// The stem without the word that may be its direction: the last point of the compass in it, or else
/// a number at its end.
fn split_facing(stem: &str) -> Option<(String, Facing)> {
    let words = || stem.rsplit(SEPARATORS).map(|word| (word.as_ptr().addr() - stem.as_ptr().addr(), word));
    let by_compass = words().find_map(|(start, word)| Some((start, word, false, compass_heading(word)?.into())));
    let by_number = || words().take(1).find_map(|(start, word)| Some((start, word, true, word.parse().ok()?)));
    let (start, word, is_number, value) = by_compass.or_else(by_number)?;
    let rest = [stem[..start].trim_end_matches(SEPARATORS), &stem[start + word.len()..]].concat();
    Some((rest.trim_matches(SEPARATORS).to_owned(), Facing { is_number, value, name: word.to_owned() }))
}

/// The animations in order of name, and what looks wrong with them.
pub fn animate(cues: &[Cue]) -> (Vec<Animation>, Vec<Problem>) {
    let mut runs: BTreeMap<&str, Vec<NumberedFrame>> = BTreeMap::new();
    let mut given: BTreeMap<(&str, Facing), Vec<NumberedFrame>> = BTreeMap::new();
    for cue in cues {
        let (stem, number) = split_number(&cue.label);
        let is_attached = number.is_some() && !stem.is_empty() && !stem.ends_with(SEPARATORS);
        let stem = stem.trim_end_matches(SEPARATORS);
        let run = match &cue.direction {
            Some(name) => {
                let heading = compass_heading(name).map(u32::from);
                let value = heading.or(name.parse().ok()).unwrap_or(0);
                given.entry((stem, Facing { is_number: heading.is_none(), value, name: name.clone() })).or_default()
            }
            None => runs.entry(stem).or_default(),
        };
        run.push(NumberedFrame { number, is_attached, cue });
    }
    for run in runs.values_mut() {
        run.sort_by_key(|member| member.number);
        // `walk` beside `walk-1` and `walk-2` is a picture of its own.
        if run.len() > 1 {
            run.retain(|member| member.number.is_some());
        }
    }
    let counts_up = |run: &[NumberedFrame]| {
        run.windows(2).all(|pair| pair[0].number.and_then(|n| n.checked_add(1)) == pair[1].number)
    };
    runs.retain(|_, run| !run.is_empty() && (counts_up(run) || !run.iter().any(|member| member.is_attached)));

    // A word is a direction only if the animation has others: a lone `_s` may as well mean a shadow.
    let mut facings: BTreeMap<String, BTreeSet<Facing>> = BTreeMap::new();
    let split_facing = |stem: &str| {
        split_facing(stem).filter(|(_, facing)| !runs[stem][0].cue.is_tag || facing.value % TAG_DEGREES == 0)
    };
    for (name, facing) in runs.keys().filter_map(|stem| split_facing(stem)) {
        facings.entry(name).or_default().insert(facing);
    }
    let mut grouped: BTreeMap<String, BTreeMap<Facing, &[NumberedFrame]>> = BTreeMap::new();
    for ((stem, facing), run) in &given {
        grouped.entry((*stem).to_owned()).or_default().insert(facing.clone(), run);
    }
    for (&stem, run) in &runs {
        let is_new = |(name, facing): &(String, Facing)| {
            grouped.get(name).is_none_or(|directions| !directions.contains_key(facing))
        };
        let split = split_facing(stem).filter(|(name, _)| facings[name].len() > 1).filter(is_new);
        if split.is_some() || run.len() > 1 || run[0].cue.is_tag {
            let (name, facing) = split.unwrap_or((stem.to_owned(), Facing::default()));
            grouped.entry(name).or_default().insert(facing, run);
        }
    }
    let warnings = grouped.iter().flat_map(|(name, directions)| numbering_warnings(name, directions)).collect();
    (grouped.into_iter().map(|(name, directions)| assemble(name, directions)).collect(), warnings)
}

fn assemble(name: String, directions: BTreeMap<Facing, &[NumberedFrame]>) -> Animation {
    let loops = !directions.values().copied().flatten().any(|member| member.cue.plays_once);
    let direction = |(facing, run): (Facing, &[NumberedFrame])| {
        let heading = (!facing.is_number && !facing.name.is_empty()).then_some(facing.value as u16);
        let step = |member: &NumberedFrame| {
            Step::new(member.cue.frame, member.cue.milliseconds.unwrap_or(DEFAULT_MILLISECONDS))
        };
        Direction::new(facing.name, heading, run.iter().map(step).collect())
    };
    Animation::new(name, loops, directions.into_iter().map(direction).collect())
}

/// At most one warning of each kind, since one slip tends to repeat in every direction.
fn numbering_warnings(name: &str, directions: &BTreeMap<Facing, &[NumberedFrame]>) -> Vec<Problem> {
    let within =
        |facing: &Facing| if facing.name.is_empty() { String::new() } else { format!(" in direction {}", facing.name) };
    let gap = directions.iter().find_map(|(facing, run)| {
        // A renderer may have been told to skip frames evenly.
        let pairs = || run.windows(2).filter_map(|pair| pair[0].number.zip(pair[1].number));
        let step = pairs().map(|(before, after)| after - before).filter(|&step| step > 0).min()?;
        let (before, after) = pairs().find(|(before, after)| after - before > step)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Each animation as `name: direction=frames ...`, and then the warnings.
    fn understood(names: &str) -> Vec<String> {
        let cues: Vec<Cue> = names.split(' ').enumerate().map(|(frame, name)| Cue::new(name, frame)).collect();
        let (animations, warnings) = animate(&cues);
        let direction = |d: &Direction| {
            format!(" {}={}", d.name, d.steps.iter().map(|step| step.frame.to_string()).collect::<String>())
        };
        let animation =
            |a: &Animation| format!("{}:{}", a.name, a.directions.iter().map(direction).collect::<String>());
        animations.iter().map(animation).chain(warnings.iter().map(Problem::to_string)).collect()
    }

    #[test]
    fn the_usual_layouts_are_understood() {
        assert_eq!(understood("walk/135/0003 walk/135/0004 walk/45/0003 walk/45/0004"), ["walk: 45=23 135=01"]);
        assert_eq!(understood("walk_s_10 walk_s_9 walk_NE_09 walk_NE_10"), ["walk: NE=23 s=10"]);
        assert_eq!(understood("man-hit-se-1 man-hit-se-2 man-hit-n-1 man-hit-n-2 man"), ["man-hit: n=23 se=01"]);
        assert_eq!(understood("horse-ne-run1 horse-ne-run2 horse-se-run1 horse-se-run2"), ["horse-run: ne=01 se=23"]);
        assert_eq!(understood("idle_north idle_west 1 2"), [": =23", "idle: north=0 west=1"]);
    }

    #[test]
    fn names_that_only_look_like_animations_are_left_alone() {
        assert_eq!(understood("tile16 tile32 tile64 tank tank_s logo_99999999999"), [""; 0]);
        assert_eq!(understood("tank/0 tank/1 tank_s/0 tank_s/1"), ["tank: =01", "tank_s: =23"]);
    }

    #[test]
    fn a_gap_and_a_short_direction_get_a_warning_but_an_even_step_does_not() {
        let warnings = &understood("go/e/1 go/e/2 go/e/3 go/e/4 go/w/1 go/w/2 go/w/4")[1..];
        let expected = [
            "animation \"go\": its numbers jump from 2 to 4 in direction w; is a frame missing?",
            "animation \"go\": it has 4 frames in direction e but 3 in direction w",
        ];
        assert_eq!(warnings, expected);
        assert_eq!(understood("go/0 go/5 go/10"), ["go: =012"]);
    }
}
