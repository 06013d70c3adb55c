//! The order in which a tag shows its frames, with the tags that lie inside it.

use std::cmp::Reverse;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::MAX_FRAMES;

use super::read::AsepriteTag;

const MAX_TAG_DEPTH: usize = 32;

/// A tag as it plays.
pub struct TagSequence {
    pub name: String,
    pub frames: Vec<usize>,
    pub plays_once: bool,
}

/// A tag consists of frames and of inner tags, each of which it plays as a whole.
#[derive(Clone, Copy)]
enum Part<'a> {
    Frame(usize),
    Tag(&'a AsepriteTag),
}

struct TagPlayer<'a> {
    /// By first frame, and the outer before the inner.
    sorted: Vec<&'a AsepriteTag>,
    shown: Vec<usize>,
    steps_left: usize,
}

pub fn sequences(tags: &[AsepriteTag]) -> Result<Vec<TagSequence>, Diagnostic> {
    let mut sorted: Vec<&AsepriteTag> = tags.iter().collect();
    sorted.sort_by_key(|tag| (tag.first, Reverse(tag.last)));
    let mut player = TagPlayer { sorted, shown: Vec::new(), steps_left: MAX_FRAMES };
    let mut sequences = Vec::new();
    for tag in tags {
        player.play(tag, false, 0)?;
        let frames = std::mem::take(&mut player.shown);
        sequences.push(TagSequence { name: tag.name.clone(), frames, plays_once: tag.repeats > 0 });
    }
    Ok(sequences)
}

impl<'a> TagPlayer<'a> {
    /// A tag with the very same frames is another way to play them, and not an inner tag.
    fn parts_of(&self, tag: &AsepriteTag) -> Vec<Part<'a>> {
        let start = self
            .sorted
            .partition_point(|other| other.first < tag.first || other.first == tag.first && other.last >= tag.last);
        let mut parts = Vec::new();
        let mut next_frame = tag.first;
        for &inner in self.sorted[start..].iter().take_while(|inner| inner.first <= tag.last) {
            if (next_frame..=tag.last).contains(&inner.last) {
                parts.extend((next_frame..inner.first).map(Part::Frame));
                parts.push(Part::Tag(inner));
                next_frame = inner.last + 1;
            }
        }
        parts.extend((next_frame..=tag.last).map(Part::Frame));
        parts
    }

    /// A ping-pong shows each end once, and each way counts as a repeat. An inner tag with no count plays once.
    fn play(&mut self, tag: &AsepriteTag, is_outer_backwards: bool, depth: usize) -> Result<(), Diagnostic> {
        if depth > MAX_TAG_DEPTH {
            return Err(Diagnostic::new(format!("its tags lie more than {MAX_TAG_DEPTH} deep in one another")));
        }
        let mut parts = self.parts_of(tag);
        let mut is_backwards = is_outer_backwards != tag.is_reversed;
        if is_backwards {
            parts.reverse();
        }
        let bounces = tag.bounces && parts.len() > 1;
        let loops = depth == 0 && tag.repeats == 0;
        let passes = if tag.repeats > 0 { tag.repeats } else { 1 + usize::from(bounces) };
        for pass in 0..passes {
            let is_return = bounces && pass > 0;
            // The next round of a loop shows the first part.
            let end = parts.len() - usize::from(is_return && loops);
            for &part in &parts[usize::from(is_return)..end] {
                match part {
                    Part::Frame(frame) => self.show(frame)?,
                    Part::Tag(inner) => self.play(inner, is_backwards, depth + 1)?,
                }
            }
            if bounces {
                parts.reverse();
                is_backwards = !is_backwards;
            }
        }
        Ok(())
    }

    fn show(&mut self, frame: usize) -> Result<(), Diagnostic> {
        if self.steps_left == 0 {
            return Err(Diagnostic::new(format!("its tags have more than {MAX_FRAMES} steps")));
        }
        self.steps_left -= 1;
        self.shown.push(frame);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first tag's frames. Each tag is its first and last frame, its direction and its repeats.
    fn played(tags: &[(usize, usize, &str, usize)]) -> String {
        let tag = |&(first, last, direction, repeats): &(usize, usize, &str, usize)| AsepriteTag {
            name: String::new(),
            first,
            last,
            is_reversed: direction.contains("reverse"),
            bounces: direction.contains("ping-pong"),
            repeats,
        };
        let tags: Vec<AsepriteTag> = tags.iter().map(tag).collect();
        sequences(&tags).unwrap()[0].frames.iter().map(usize::to_string).collect()
    }

    #[test]
    fn tags_play_forwards_backwards_and_both_ways() {
        assert_eq!(played(&[(1, 3, "forward", 0)]), "123");
        assert_eq!(played(&[(1, 3, "reverse", 2)]), "321321");
        assert_eq!(played(&[(1, 3, "ping-pong", 0)]), "1232");
        assert_eq!(played(&[(1, 3, "ping-pong reverse", 0)]), "3212");
        assert_eq!(played(&[(1, 3, "ping-pong", 3)]), "1232123");
    }

    #[test]
    fn an_inner_tag_plays_with_its_own_repeats_and_direction() {
        assert_eq!(played(&[(0, 3, "forward", 0), (1, 2, "forward", 3)]), "01212123");
        assert_eq!(played(&[(0, 4, "forward", 0), (1, 3, "ping-pong", 0)]), "0123214");
        assert_eq!(played(&[(0, 4, "reverse", 0), (1, 3, "reverse", 1)]), "41230");
        assert_eq!(played(&[(0, 3, "ping-pong", 0), (1, 2, "forward", 2)]), "0121232121");
        assert_eq!(played(&[(0, 4, "forward", 1), (1, 3, "forward", 2), (2, 2, "forward", 2)]), "0122312234");
    }

    #[test]
    fn a_tag_round_it_or_on_the_same_frames_changes_nothing() {
        assert_eq!(
            played(&[(1, 2, "forward", 0), (0, 3, "reverse", 5), (1, 2, "reverse", 2), (2, 3, "reverse", 2)]),
            "12"
        );
    }
}
