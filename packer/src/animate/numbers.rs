//! Finds each frame's number in its name, and tells frame numbers from sizes, variants and angles.

use std::collections::{BTreeMap, BTreeSet};

use tabor_formats::pack::Size;

use super::cue::{Cue, NameRules, SEPARATORS};

/// Words after which a number tells variants apart.
const VARIANT_WORDS: [&str; 6] = ["v", "var", "variant", "variation", "alt", "version"];
/// Finer steps round the circle are more likely frames that a renderer has skipped.
const MAX_ANGLES: u64 = 72;
/// Numbers are kept in hundredths, for the sake of angles like 11.25.
pub const ONE: u64 = 100;
const CIRCLE: u64 = 360 * ONE;

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub hundredths: u64,
    pub text: &'a str,
}

/// A name without its frame number.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stem {
    pub text: String,
    /// Where in the text the number stood.
    pub gap: usize,
}

pub struct NumberedFrame<'a> {
    pub number: Option<Number<'a>>,
    /// The number follows a letter, as in `run2`, where it may as well be part of a name.
    is_attached: bool,
    pub cue: &'a Cue,
}

/// Frames whose names differ only in their last number, in the order of that.
pub type Run<'a> = Vec<NumberedFrame<'a>>;

pub struct NumberReader {
    rules: NameRules,
    /// Some name has an angle like 22.5, so `45.0` is one too, and not frame 0 of 45.
    has_decimals: bool,
}

/// The decimal number at the end of `text`, if it could be an angle.
fn trailing_decimal(text: &str) -> Option<Number<'_>> {
    let (before, fraction) = text.rsplit_once('.')?;
    let whole = &before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    if !(1..=3).contains(&whole.len()) || !(1..=2).contains(&fraction.len()) {
        return None;
    }
    let hundredths: u64 = format!("{whole}{fraction:0<2}").parse().ok()?;
    // Circles are cut into 16, 32 or 48 parts, whose angles are all multiples of 3.75.
    (hundredths <= CIRCLE && hundredths.is_multiple_of(375))
        .then(|| Number { hundredths, text: &text[before.len() - whole.len()..] })
}

/// `name` without an ending like `@2x`.
pub fn without_scale(name: &str) -> &str {
    let is_scale = |scale: &str| scale.strip_suffix(['x', 'X']).is_some_and(|factor| factor.parse::<f32>().is_ok());
    name.rsplit_once('@').filter(|(stem, scale)| !stem.is_empty() && is_scale(scale)).map_or(name, |(stem, _)| stem)
}

impl NumberReader {
    pub fn new(cues: &[Cue], rules: NameRules) -> Self {
        let has_fraction =
            |word: &str| trailing_decimal(word).is_some_and(|angle| !angle.hundredths.is_multiple_of(ONE));
        let has_decimals = rules == NameRules::Full
            && cues.iter().any(|cue| cue.label.split(|c: char| c != '.' && !c.is_ascii_digit()).any(has_fraction));
        Self { rules, has_decimals }
    }

    pub fn trailing<'a>(&self, text: &'a str) -> Option<Number<'a>> {
        let digits = &text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        let whole = digits.parse::<u32>().ok().map(|value| Number { hundredths: u64::from(value) * ONE, text: digits });
        if self.has_decimals { trailing_decimal(text).or(whole) } else { whole }
    }

    /// The text before the last number in the file's own name, the number, and the text after it.
    fn split<'a>(&self, label: &'a str) -> Option<(&'a str, Number<'a>, &'a str)> {
        let end = match self.rules {
            NameRules::Basic => label.len(),
            NameRules::Full => without_scale(label).trim_end_matches(|c: char| !c.is_ascii_digit() && c != '/').len(),
        };
        let number = self.trailing(&label[..end])?;
        let before = &label[..end - number.text.len()];
        let after = &label[end..];
        for (opening, closing) in [('(', ')'), ('[', ']')] {
            if let Some((before, after)) = before.strip_suffix(opening).zip(after.strip_prefix(closing)) {
                return Some((before, number, after));
            }
        }
        let is_at_end = end == without_scale(label).len();
        // In the middle of a name, `lvl2_archer` and `2h_sword` are not frames, but `run02_body` is.
        let is_own_word = before.is_empty() || before.ends_with(SEPARATORS) || number.text.starts_with('0');
        (is_at_end || is_own_word && after.starts_with(SEPARATORS)).then_some((before, number, after))
    }

    pub fn read<'a>(&self, cue: &'a Cue) -> (Stem, NumberedFrame<'a>) {
        let Some((before, number, after)) = self.split(&cue.label) else { return unnumbered(cue) };
        let is_attached = !before.is_empty() && !before.ends_with(SEPARATORS);
        let start =
            if after.is_empty() || !before.ends_with('/') { before.trim_end_matches(SEPARATORS) } else { before };
        let end = if start.is_empty() || start.ends_with('/') { after.trim_start_matches(SEPARATORS) } else { after };
        let stem = Stem { text: [start, end].concat(), gap: start.len() };
        (stem, NumberedFrame { number: Some(number), is_attached, cue })
    }

    /// The runs of frames by their stems. A frame that is in none is a run of its own, or is left out.
    pub fn runs<'a>(&self, cues: impl Iterator<Item = &'a Cue>) -> BTreeMap<Stem, Run<'a>> {
        let mut runs: BTreeMap<Stem, Run> = BTreeMap::new();
        for cue in cues {
            let (stem, frame) = self.read(cue);
            runs.entry(stem).or_default().push(frame);
        }
        let is_false = |stem: &Stem, run: &mut Run| {
            run.sort_by_key(|frame| frame.number.map(|number| number.hundredths));
            stem.gap < stem.text.len() && !is_sequence_in_mid_name(run)
        };
        let mut loose = Vec::new();
        for (_, run) in runs.extract_if(.., is_false) {
            loose.extend(run.into_iter().map(|frame| unnumbered(frame.cue)));
        }
        for (stem, frame) in loose {
            runs.entry(stem).or_default().push(frame);
        }
        runs.retain(|stem, run| {
            // `walk` beside `walk-1` and `walk-2` is a picture of its own.
            if run.len() > 1 {
                run.retain(|frame| frame.number.is_some());
            }
            !run.is_empty() && self.are_frames(stem, run)
        });
        runs
    }

    fn are_frames(&self, stem: &Stem, run: &Run) -> bool {
        let is_attached = run.iter().any(|frame| frame.is_attached);
        if self.rules == NameRules::Basic {
            return counts_up(run) || !is_attached;
        }
        let last_word = stem.text[..stem.gap].rsplit(SEPARATORS).next().unwrap_or_default();
        // The frames of a sheet or a tag are numbered by Tabor.
        let is_one_file = run[0].cue.file_name_length < run[0].cue.label.len();
        if run.len() > 1 && !is_one_file && VARIANT_WORDS.iter().any(|word| last_word.eq_ignore_ascii_case(word)) {
            return false;
        }
        let sizes: Vec<(u64, Size)> = values(run).zip(run.iter().map(|frame| frame.cue.canvas)).collect();
        counts_up(run) || (!is_attached || are_angles(run)) && !are_sizes(&sizes)
    }
}

fn unnumbered(cue: &Cue) -> (Stem, NumberedFrame<'_>) {
    let text = cue.label.trim_end_matches(SEPARATORS).to_owned();
    (Stem { gap: text.len(), text }, NumberedFrame { number: None, is_attached: false, cue })
}

pub fn values<'a>(run: &'a Run) -> impl Iterator<Item = u64> + Clone + 'a {
    run.iter().filter_map(|frame| Some(frame.number?.hundredths))
}

fn counts_up(run: &Run) -> bool {
    values(run).zip(values(run).skip(1)).all(|(before, after)| before + ONE == after)
}

/// A number in the middle of a name is more often something else, so it must look like an exporter's.
fn is_sequence_in_mid_name(run: &Run) -> bool {
    let is_padded = run.iter().filter_map(|frame| frame.number).any(|it| it.text.len() > 1 && it.text.starts_with('0'));
    let has_one_canvas = run.iter().all(|frame| frame.cue.canvas == run[0].cue.canvas);
    run.len() > 1 && (is_padded || has_one_canvas && counts_up(run) || are_angles(run))
}

/// Whether the numbers, in rising order, are one picture at several sizes.
pub fn are_sizes(numbered: &[(u64, Size)]) -> bool {
    let is_icon_size = |&(number, _): &(u64, Size)| number >= 16 * ONE && (number / ONE).is_power_of_two();
    let grows = |pair: &[(u64, Size)]| {
        let [(small, small_canvas), (large, large_canvas)] = [pair[0], pair[1]];
        let is_larger = |before: u32, after: u32| after * 10 > before * 11;
        small >= 8 * ONE
            && large >= small + 4 * ONE
            && is_larger(small_canvas.width, large_canvas.width)
            && is_larger(small_canvas.height, large_canvas.height)
    };
    numbered.len() > 1 && (numbered.iter().all(is_icon_size) || numbered.windows(2).all(grows))
}

/// Whether the run's numbers go evenly round the circle, or in eighths round a part of it.
pub fn are_angles(run: &Run) -> bool {
    let angles: BTreeSet<u64> = values(run).collect();
    let count = angles.len() as u64;
    let Some(&first) = angles.first().filter(|_| angles.len() == run.len() && angles.last() <= Some(&CIRCLE)) else {
        return false;
    };
    // Names often drop the fraction of 22.5.
    let has_step = |step: u64| angles.iter().zip(0..).all(|(angle, turns)| angle.abs_diff(first + turns * step) < ONE);
    (4..=MAX_ANGLES).contains(&count) && has_step(CIRCLE / count)
        || count >= 3 && first.is_multiple_of(CIRCLE / 8) && (has_step(CIRCLE / 8) || has_step(CIRCLE / 16))
}

/// Whether a number could be a direction in degrees.
pub fn is_angle(hundredths: u64) -> bool {
    let from_sixteenth = hundredths % (CIRCLE / 16);
    let is_sixteenth = from_sixteenth.min(CIRCLE / 16 - from_sixteenth) < ONE;
    hundredths <= CIRCLE && (hundredths.is_multiple_of(375) || is_sixteenth)
}
