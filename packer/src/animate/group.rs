//! Puts runs of frames together as the directions of animations.

use std::collections::{BTreeMap, BTreeSet};

use super::cue::{Cue, NameRules};
use super::directions::{DirectionKind, Facing, Reading, readings};
use super::numbers::{NumberReader, ONE, Run, Stem, are_angles, are_sizes, is_angle};

/// With the basic rules, a tag's number is a direction only if it is a multiple of this: `attack 2` is another attack.
const TAG_DEGREES: u64 = 15;
/// Fewer numbers than this, unless they are angles, are variants of a move.
const MIN_NUMBERED_DIRECTIONS: usize = 4;

pub type Directions<'a> = BTreeMap<Facing, Run<'a>>;

/// The animations by name. `declared` are the directions that the recipe names, in lower case.
pub fn group<'a>(cues: &'a [Cue], declared: &BTreeSet<String>, rules: NameRules) -> BTreeMap<String, Directions<'a>> {
    let numbers = NumberReader::new(cues, rules);
    let mut grouped: BTreeMap<String, Directions> = BTreeMap::new();
    for cue in cues {
        if let Some(direction) = &cue.direction {
            let (stem, frame) = numbers.read(cue);
            grouped.entry(stem.text).or_default().entry(Facing::named(direction)).or_default().push(frame);
        }
    }

    let runs = numbers.runs(cues.iter().filter(|cue| cue.direction.is_none()));
    let chosen = choose_readings(&runs, &numbers, declared, rules);
    for ((stem, run), reading) in runs.into_iter().zip(chosen) {
        let is_new = |reading: &Reading| {
            grouped.get(&reading.animation).is_none_or(|directions| !directions.contains_key(&reading.facing))
        };
        if let Some(reading) = reading.filter(is_new) {
            grouped.entry(reading.animation).or_default().insert(reading.facing, run);
        } else if rules == NameRules::Full && are_angles(&run) {
            let directions = grouped.entry(stem.text).or_default();
            for frame in run {
                directions.entry(frame.number.map(Facing::numbered).unwrap_or_default()).or_insert(vec![frame]);
            }
        } else if run.len() > 1 || run[0].cue.is_tag {
            grouped.entry(stem.text).or_default().insert(Facing::default(), run);
        }
    }
    grouped
}

/// For each run, its first reading that other runs share. A lone `_s` may as well mean a shadow.
fn choose_readings(
    runs: &BTreeMap<Stem, Run>,
    numbers: &NumberReader,
    declared: &BTreeSet<String>,
    rules: NameRules,
) -> Vec<Option<Reading>> {
    let of_run = |(stem, run): (&Stem, &Run)| {
        let mut all = readings(stem, numbers, declared, rules);
        if rules == NameRules::Basic && run[0].cue.is_tag {
            all.retain(|reading| reading.facing.value.is_multiple_of(TAG_DEGREES * ONE));
        }
        all
    };
    let all_readings: Vec<Vec<Reading>> = runs.iter().map(of_run).collect();
    let mut rivals: BTreeMap<&str, BTreeMap<&Facing, (&Reading, &Run)>> = BTreeMap::new();
    for (readings, run) in all_readings.iter().zip(runs.values()) {
        for reading in readings {
            rivals.entry(&reading.animation).or_default().entry(&reading.facing).or_insert((reading, run));
        }
    }
    // For each animation, whether its numbers are directions and how many directions it has.
    let verdict = |members: BTreeMap<&Facing, (&Reading, &Run)>| {
        let (numbered, in_words): (Vec<_>, Vec<_>) =
            members.into_values().partition(|(reading, _)| reading.kind == DirectionKind::Number);
        let numbers_count = rules == NameRules::Basic || numbers_are_directions(&numbered, declared);
        (numbers_count, in_words.len() + if numbers_count { numbered.len() } else { 0 })
    };
    let verdicts: BTreeMap<&str, (bool, usize)> =
        rivals.into_iter().map(|(name, members)| (name, verdict(members))).collect();
    let holds = |reading: &&Reading| {
        let (numbers_count, directions) = verdicts[&reading.animation[..]];
        directions > 1 && (numbers_count || reading.kind != DirectionKind::Number)
    };
    // Art may be drawn in one direction alone, for its recipe to mirror.
    let is_declared = |reading: &&Reading| declared.contains(&reading.facing.name.to_lowercase());
    let one_is_enough =
        rules == NameRules::Full && !all_readings.iter().flatten().filter(holds).any(|it| is_declared(&it));
    let chosen = |readings: &Vec<Reading>| {
        readings.iter().find(holds).or_else(|| readings.iter().find(is_declared).filter(|_| one_is_enough)).cloned()
    };
    all_readings.iter().map(chosen).collect()
}

/// If not, they are sizes or variants. `numbered` is in rising order.
fn numbers_are_directions(numbered: &[(&Reading, &Run)], declared: &BTreeSet<String>) -> bool {
    if numbered.iter().any(|(reading, _)| declared.contains(&reading.facing.name)) {
        return true;
    }
    let sizes: Vec<_> = numbered.iter().map(|(reading, run)| (reading.facing.value, run[0].cue.canvas)).collect();
    if are_sizes(&sizes) {
        return false;
    }
    if numbered.iter().all(|(reading, _)| is_angle(reading.facing.value)) {
        return true;
    }
    if numbered.iter().any(|(_, run)| run[0].cue.is_tag) {
        return false;
    }
    let mut lengths: BTreeMap<usize, usize> = BTreeMap::new();
    for (_, run) in numbered {
        *lengths.entry(run.len()).or_default() += 1;
    }
    let are_mostly_alike = lengths.values().any(|&count| 2 * count > numbered.len());
    let are_folders = numbered.iter().all(|(reading, _)| reading.is_folder);
    are_folders || are_mostly_alike && numbered.len() >= MIN_NUMBERED_DIRECTIONS
}
