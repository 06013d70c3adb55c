//! Finds the normal, emissive and specular maps among the frames. They are packed, but are part of no animation.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cue::Cue;
use super::directions::heading_of;
use crate::Picture;

const MAP_WORDS: [&str; 8] = ["normal", "normals", "norm", "nrm", "emissive", "emission", "specular", "spec"];
/// These are points of the compass too.
const MAP_LETTERS: [&str; 3] = ["n", "e", "s"];

/// A map's file has the name of another with one of those endings, and its frames have the other's shape or are solid.
pub fn texture_maps(cues: &[Cue], pictures: &[Picture]) -> FxHashSet<usize> {
    let by_label: FxHashMap<&str, &Cue> = cues.iter().map(|cue| (&cue.label[..], cue)).collect();
    let is_one_of = |list: &[&str], ending: &str| list.iter().any(|known| ending.eq_ignore_ascii_case(known));
    let mut candidates = Vec::new();
    // The files for which a letter is a direction after all.
    let mut turning = FxHashSet::default();
    for cue in cues {
        let (file, within_file) = cue.label.split_at(cue.file_name_length);
        let Some((base, ending)) = file.rsplit_once('_') else { continue };
        let Some(twin) = by_label.get(&[base, within_file].concat()[..]) else { continue };
        let map = &pictures[cue.frame];
        let colours = &pictures[twin.frame];
        let fits = map.canvas == colours.canvas && (map.rect() == colours.rect() || map.image.size == map.canvas);
        let is_letter = is_one_of(&MAP_LETTERS, ending);
        if fits && (is_letter || is_one_of(&MAP_WORDS, ending)) {
            candidates.push((cue.frame, base, is_letter));
        } else if !is_letter && heading_of(ending).is_some() {
            turning.insert(base);
        }
    }
    candidates.retain(|(_, base, is_letter)| !(*is_letter && turning.contains(base)));
    candidates.into_iter().map(|(frame, ..)| frame).collect()
}
