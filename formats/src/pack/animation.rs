//! Animations: which frames to show, for how long, facing which way.

use super::limits::{MAX_FRAMES, MAX_NAME_BYTES};
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};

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
    /// In order of step.
    pub events: Vec<Event>,
}

/// Something that happens at a step of an animation, like a shot leaving.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What the artist called it.
    pub name: String,
    /// The place in [`Direction::steps`], which every direction has.
    pub step: usize,
}

impl Event {
    #[doc(hidden)]
    pub fn new(name: String, step: usize) -> Self {
        Self { name, step }
    }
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

    /// How long the steps take together.
    pub fn milliseconds(&self) -> u64 {
        self.steps.iter().map(|step| u64::from(step.milliseconds)).sum()
    }
}

impl Animation {
    #[doc(hidden)]
    pub fn new(name: String, loops: bool, directions: Vec<Direction>) -> Self {
        Self { name, loops, directions, events: Vec::new() }
    }

    /// The place in [`Self::directions`] of the one nearest to `heading`, in degrees clockwise from the
    /// top of the screen; 0 if none has a heading.
    pub fn facing(&self, heading: u16) -> usize {
        let turn = |other: u16| other.abs_diff(heading % 360).min(360 - other.abs_diff(heading % 360));
        (0..self.directions.len()).min_by_key(|&i| self.directions[i].heading.map_or(u16::MAX, turn)).unwrap_or(0)
    }

    /// The index of the frame that shows so many `milliseconds` into the animation, in the direction
    /// at that place of [`Self::directions`].
    pub fn frame_at(&self, direction: usize, milliseconds: u64) -> Option<usize> {
        self.step_at(direction, milliseconds).map(|step| self.directions[direction].steps[step].frame)
    }

    /// Like [`Self::frame_at`], but gives the place in [`Direction::steps`].
    pub fn step_at(&self, direction: usize, milliseconds: u64) -> Option<usize> {
        let direction = self.directions.get(direction)?;
        let time = if self.loops { milliseconds.checked_rem(direction.milliseconds())? } else { milliseconds };
        let mut end = 0;
        let showing = direction.steps.iter().position(|step| {
            end += u64::from(step.milliseconds);
            time < end
        });
        showing.or(direction.steps.len().checked_sub(1))
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let of_direction =
            |direction: &Direction| size_of::<Direction>() + direction.name.len() + size_of_val(&direction.steps[..]);
        let events: usize = self.events.iter().map(|event| size_of::<Event>() + event.name.len()).sum();
        size_of::<Self>() + events + self.name.len() + self.directions.iter().map(of_direction).sum::<usize>()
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
    let mut out = Vec::new();
    let mut previous = 0;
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
        out.count(animation.events.len());
        for event in &animation.events {
            write_text(&mut out, &event.name);
            out.count(event.step);
        }
    }
    out
}

pub fn read(reader: &mut Reader, frames: usize) -> Result<Vec<Animation>, Error> {
    let mut frame = 0usize;
    let mut steps_left = MAX_FRAMES;
    let mut read_direction = |reader: &mut Reader| {
        let name = read_text(reader)?;
        let heading = reader.varint()?;
        let count = reader.count(steps_left)?;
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
        let name = read_text(reader)?;
        let loops = reader.varint()? & 1 != 0;
        let count = reader.count(MAX_FRAMES)?;
        ensure(count > 0, "an animation has no directions")?;
        let directions = reader.list(count, &mut read_direction)?;
        let count = reader.count(MAX_FRAMES)?;
        let steps = directions.iter().map(|d| d.steps.len()).min();
        let events = reader.list(count, |reader| {
            let name = read_text(reader)?;
            let step = reader.varint()? as usize;
            ensure(Some(step) < steps, "an event comes after its animation's end").map(|()| Event { name, step })
        })?;
        Ok(Animation { name, loops, directions, events })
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
    fn the_nearest_direction_is_found_across_north() {
        let directions = [10, 180, 300].map(|heading| Direction::new(String::new(), Some(heading), Vec::new()));
        let turn = Animation::new("turn".into(), true, directions.into());
        assert_eq!([350, 100, 250, 725].map(|heading| turn.facing(heading)), [0, 1, 2, 0]);
    }

    #[test]
    fn animations_come_back_unless_they_name_a_missing_frame() {
        let bytes = write(&[blink(true)]);
        assert_eq!(read(&mut Reader::new(&bytes), 5), Ok(vec![blink(true)]));
        assert!(read(&mut Reader::new(&bytes), 4).is_err());
    }
}
