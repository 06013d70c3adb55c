//! Animations: which frames to show, for how long, facing which way.

use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};

use super::limits::{MAX_FRAMES, MAX_NAME_BYTES};

/// A named movement, drawn for one or more directions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Animation {
    /// The name that [`Pack::animation`](super::Pack::animation) knows it by.
    pub name: String,
    /// Whether it starts again at its end, or stays on its last frame.
    pub loops: bool,
    /// At least one.
    pub directions: Vec<Direction>,
}

/// An animation as seen facing one way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Direction {
    /// As the artist spelt it, like `ne` or `135`. Empty if the animation has no directions.
    pub name: String,
    /// Degrees clockwise from the top of the screen, if the name says.
    pub heading: Option<u16>,
    /// At least one.
    pub steps: Vec<Step>,
}

/// One frame's turn in an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The index for [`Pack::frame`](super::Pack::frame).
    pub frame: usize,
    /// How long it shows; at least 1.
    pub milliseconds: u32,
}

impl Step {
    #[doc(hidden)]
    pub fn new(frame: usize, milliseconds: u32) -> Self {
        Self { frame, milliseconds }
    }
}

impl Direction {
    #[doc(hidden)]
    pub fn new(name: String, heading: Option<u16>, steps: Vec<Step>) -> Self {
        Self { name, heading, steps }
    }
}

impl Animation {
    #[doc(hidden)]
    pub fn new(name: String, loops: bool, directions: Vec<Direction>) -> Self {
        Self { name, loops, directions }
    }

    /// The index of the frame that shows so many `milliseconds` into the animation, in the direction
    /// at that place of [`Self::directions`].
    pub fn frame_at(&self, direction: usize, milliseconds: u64) -> Option<usize> {
        let steps = &self.directions.get(direction)?.steps;
        let length: u64 = steps.iter().map(|step| u64::from(step.milliseconds)).sum();
        let (time, mut end) = (if self.loops { milliseconds.checked_rem(length)? } else { milliseconds }, 0);
        let showing = steps.iter().find(|step| {
            end += u64::from(step.milliseconds);
            time < end
        });
        showing.or(steps.last()).map(|step| step.frame)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let of_direction =
            |direction: &Direction| size_of::<Direction>() + direction.name.len() + size_of_val(&direction.steps[..]);
        size_of::<Self>() + self.name.len() + self.directions.iter().map(of_direction).sum::<usize>()
    }
}

fn write_text(out: &mut Vec<u8>, text: &str) {
    out.count(text.len());
    out.extend(text.as_bytes());
}

fn read_text(reader: &mut Reader) -> Result<String, Error> {
    let len = reader.count(MAX_NAME_BYTES)?;
    str::from_utf8(reader.bytes(len)?).map(str::to_owned).map_err(|_| Error::Damaged("a name is not UTF-8"))
}

/// `animations` are in order of name.
pub fn write(animations: &[Animation]) -> Vec<u8> {
    let (mut out, mut previous) = (Vec::new(), 0);
    out.count(animations.len());
    for animation in animations {
        write_text(&mut out, &animation.name);
        out.varint(animation.loops.into());
        out.count(animation.directions.len());
        for direction in &animation.directions {
            write_text(&mut out, &direction.name);
            out.varint(direction.heading.map_or(0, |heading| u32::from(heading) + 1));
            out.count(direction.steps.len());
            for step in &direction.steps {
                out.signed(step.frame as i32 - std::mem::replace(&mut previous, step.frame as i32));
                out.varint(step.milliseconds);
            }
        }
    }
    out
}

pub fn read(reader: &mut Reader, frames: usize) -> Result<Vec<Animation>, Error> {
    let (mut frame, mut steps_left) = (0usize, MAX_FRAMES);
    let mut read_direction = |reader: &mut Reader| {
        let (name, heading, count) = (read_text(reader)?, reader.varint()?, reader.count(steps_left)?);
        ensure(heading <= 360 && count > 0, "a direction is impossible")?;
        steps_left -= count;
        let steps = reader.list(count, |reader| {
            frame = frame.wrapping_add_signed(reader.signed()? as isize);
            let milliseconds = reader.varint()?;
            ensure(frame < frames && milliseconds > 0, "an animation's step is impossible")
                .map(|()| Step { frame, milliseconds })
        })?;
        Ok(Direction { name, heading: (heading as u16).checked_sub(1), steps })
    };
    let count = reader.count(MAX_FRAMES)?;
    let animations = reader.list(count, |reader| {
        let (name, loops, count) = (read_text(reader)?, reader.varint()? & 1 != 0, reader.count(MAX_FRAMES)?);
        ensure(count > 0, "an animation has no directions")?;
        Ok(Animation { name, loops, directions: reader.list(count, &mut read_direction)? })
    })?;
    ensure(animations.is_sorted_by(|a, b| a.name < b.name), "the animations are out of order")?;
    Ok(animations)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blink(loops: bool) -> Animation {
        Animation::new(
            "blink".into(),
            loops,
            vec![Direction::new("e".into(), Some(90), vec![Step::new(4, 100), Step::new(2, 50)])],
        )
    }

    #[test]
    fn an_animation_starts_again_or_stays_on_its_last_frame() {
        let frames = |loops| [0, 99, 100, 149, 150].map(|time| blink(loops).frame_at(0, time).unwrap());
        assert_eq!([frames(true), frames(false)], [[4, 4, 2, 2, 4], [4, 4, 2, 2, 2]]);
        assert_eq!(blink(true).frame_at(1, 0), None);
    }

    #[test]
    fn animations_come_back_unless_they_name_a_missing_frame() {
        let bytes = write(&[blink(true)]);
        assert_eq!(read(&mut Reader::new(&bytes), 5), Ok(vec![blink(true)]));
        assert!(read(&mut Reader::new(&bytes), 4).is_err());
    }
}
