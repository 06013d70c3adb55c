//! Keeps the names that the basic rules give, where the full rules group the same frames under another.
//! A game that asks for `walk_left` still finds it, though the pack lists only `walk`.

use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::pack::{Animation, Direction};

use crate::animate::FoundAnimation;

fn frames(direction: &Direction) -> impl Iterator<Item = usize> + '_ {
    direction.steps.iter().map(|step| step.frame)
}

/// `basic` and `full` are what the two sets of rules find, and `listed` is what the recipe makes of the latter.
/// An animation that the full rules find to be false is left out, unless `keeps_all`.
pub fn aliases(
    basic: Vec<FoundAnimation>,
    full: &[FoundAnimation],
    listed: &[&Animation],
    keeps_all: bool,
) -> Vec<Animation> {
    let taken: FxHashSet<&str> = full.iter().map(|found| &found.animation.name[..]).collect();
    let listed: FxHashMap<&str, &Animation> =
        listed.iter().map(|&animation| (&animation.name[..], animation)).collect();
    let mut homes: FxHashMap<usize, Vec<(&Animation, &Direction)>> = FxHashMap::default();
    for FoundAnimation { animation, .. } in full {
        for direction in &animation.directions {
            for frame in frames(direction).collect::<FxHashSet<_>>() {
                homes.entry(frame).or_default().push((animation, direction));
            }
        }
    }
    let homes_of = |frame: usize| homes.get(&frame).into_iter().flatten();

    let mut aliases = Vec::new();
    for FoundAnimation { animation: mut alias, .. } in basic {
        if taken.contains(&alias.name[..]) {
            continue;
        }
        let first = alias.directions[0].steps[0].frame;
        let holds_all = |home: &Animation| {
            let is_in_home = |frame| homes_of(frame).any(|(other, _)| other.name == home.name);
            alias.directions.iter().flat_map(frames).all(is_in_home)
        };
        if !keeps_all && !homes_of(first).any(|(home, _)| holds_all(home)) {
            continue;
        }
        // Where it has become one direction, it plays as that does.
        let same_frames = homes_of(first).find(|(_, direction)| frames(direction).eq(frames(&alias.directions[0])));
        if let ([only], Some((home, direction))) = (&mut alias.directions[..], same_frames)
            && let Some(shaped) = listed.get(&home.name[..])
            && let Some(shaped_direction) = shaped.directions.iter().find(|other| other.name == direction.name)
        {
            only.steps.clone_from(&shaped_direction.steps);
            alias.loops = shaped.loops;
            alias.events.clone_from(&shaped.events);
        }
        aliases.push(alias);
    }
    aliases
}
