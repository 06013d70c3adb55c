//! Finds the word in a name that says which way its frames face.

use std::collections::BTreeSet;

use super::cue::{NameRules, SEPARATORS};
use super::numbers::{Number, NumberReader, ONE, Stem};

/// Clockwise from the top of the screen.
const COMPASS: [&str; 16] =
    ["n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"];
/// A figure seen from the back faces the top of the screen.
const SCREEN: [&[&str]; 8] = [
    &["up", "back"],
    &["upright", "rightup", "backright", "rightback"],
    &["right"],
    &["downright", "rightdown", "frontright", "rightfront"],
    &["down", "front"],
    &["downleft", "leftdown", "frontleft", "leftfront"],
    &["left"],
    &["upleft", "leftup", "backleft", "leftback"],
];
/// As in `north_north_east`.
const MAX_WORDS: usize = 3;

/// Orders directions: those with a heading first, then the others, each by value.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Facing {
    pub lacks_heading: bool,
    /// The heading, or the number that it is called by, in hundredths.
    pub value: u64,
    pub name: String,
}

impl Facing {
    pub fn named(name: &str) -> Self {
        let heading = heading_of(name).map(|degrees| u64::from(degrees) * ONE);
        let number = name.parse::<f64>().ok().map(|number| (number * ONE as f64) as u64);
        Self { lacks_heading: heading.is_none(), value: heading.or(number).unwrap_or(0), name: name.to_owned() }
    }

    pub fn numbered(number: Number) -> Self {
        Self { lacks_heading: true, value: number.hundredths, name: number.text.to_owned() }
    }

    pub fn heading(&self) -> Option<u16> {
        (!self.lacks_heading && !self.name.is_empty()).then_some((self.value / ONE) as u16)
    }
}

/// Halves go to the even degree, so that mirror images stay mirror images.
pub fn whole_degrees(degrees: f64) -> u16 {
    degrees.round_ties_even() as u16 % 360
}

fn compass_point(name: &str) -> Option<usize> {
    let mut letters = name.to_ascii_lowercase();
    // Short words are not joined: `n_e` is two of them.
    if name.split(SEPARATORS).all(|word| word.len() > 3) {
        letters.retain(|c| !SEPARATORS.contains(&c));
        for (word, letter) in [("north", "n"), ("east", "e"), ("south", "s"), ("west", "w")] {
            letters = letters.replace(word, letter);
        }
    }
    COMPASS.iter().position(|point| *point == letters)
}

fn screen_point(name: &str) -> Option<usize> {
    let joined = name.to_ascii_lowercase().replace(SEPARATORS, "");
    SCREEN.iter().position(|names| names.contains(&&joined[..]))
}

/// Degrees clockwise from the top of the screen, if `name` is a direction in words.
pub fn heading_of(name: &str) -> Option<u16> {
    let sixteenths = compass_point(name).or_else(|| screen_point(name).map(|eighths| 2 * eighths))?;
    Some(whole_degrees(22.5 * sixteenths as f64))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DirectionKind {
    Compass,
    Number,
    /// `left` or `up`, or any word that the recipe has a heading for.
    Word,
}

/// A way to read a stem as an animation's name and a direction.
#[derive(Clone)]
pub struct Reading {
    pub animation: String,
    pub facing: Facing,
    pub kind: DirectionKind,
    /// The direction is a folder of its own.
    pub is_folder: bool,
}

/// Where each word starts and ends. With the full rules, a capital starts a word too, as in `WalkLeft`.
fn words(text: &str, rules: NameRules) -> Vec<(usize, usize)> {
    let mut words = Vec::new();
    let mut start = 0;
    let mut follows_lower_case = false;
    for (place, character) in text.char_indices() {
        if SEPARATORS.contains(&character) {
            words.push((start, place));
            start = place + 1;
        } else if rules == NameRules::Full && follows_lower_case && character.is_uppercase() {
            words.push((start, place));
            start = place;
        }
        follows_lower_case = character.is_lowercase();
    }
    words.push((start, text.len()));
    words.retain(|(start, end)| start < end);
    words
}

/// The readings of `stem`, the likeliest first. `declared` are the recipe's directions, in lower case.
pub fn readings(stem: &Stem, numbers: &NumberReader, declared: &BTreeSet<String>, rules: NameRules) -> Vec<Reading> {
    let text = &stem.text;
    let reading = |start: usize, end: usize, facing: Facing, kind: DirectionKind| {
        let rest = [text[..start].trim_end_matches(SEPARATORS), &text[end..]].concat();
        let is_folder = start == 0 || text[..start].ends_with('/');
        Reading { animation: rest.trim_matches(SEPARATORS).to_owned(), facing, kind, is_folder }
    };
    let words = words(text, rules);
    let longest = if rules == NameRules::Full { MAX_WORDS } else { 1 };
    let last_phrase = |kind: DirectionKind, is_direction: &dyn Fn(&str) -> bool| {
        let phrases = (0..words.len())
            .rev()
            .flat_map(|last| (last.saturating_sub(longest - 1)..=last).map(move |first| (first, last)));
        let (start, end) = phrases
            .map(|(first, last)| (words[first].0, words[last].1))
            .find(|&(start, end)| !text[start..end].contains('/') && is_direction(&text[start..end]))?;
        Some(reading(start, end, Facing::named(&text[start..end]), kind))
    };

    let is_compass = |name: &str| compass_point(name).is_some_and(|point| rules == NameRules::Full || point % 2 == 0);
    let by_compass = last_phrase(DirectionKind::Compass, &is_compass);
    let by_number = numbers.trailing(&text[..stem.gap]).and_then(|number| {
        let start = stem.gap - number.text.len();
        let is_own_word = start == 0 || text[..start].ends_with(SEPARATORS);
        is_own_word.then(|| reading(start, stem.gap, Facing::numbered(number), DirectionKind::Number))
    });
    if rules == NameRules::Basic {
        return by_compass.or(by_number).into_iter().collect();
    }
    let is_word = |name: &str| screen_point(name).is_some() || declared.contains(&name.to_lowercase());
    [by_compass, by_number, last_phrase(DirectionKind::Word, &is_word)].into_iter().flatten().collect()
}
