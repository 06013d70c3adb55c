//! What differs between two packs. Frames and animations are matched by name.

use std::collections::BTreeSet;
use std::fmt;

use rayon::prelude::*;
use serde::Serialize;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Animation, Frame, Pack, Point};
use tabor_formats::units::Count;

#[derive(Debug, Serialize)]
pub struct Diff {
    pub added: Vec<String>,
    pub removed: Vec<String>,
    pub changed: Vec<FrameChange>,
    pub unchanged: usize,
    /// Those that were added, removed, or play differently.
    pub animations: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct FrameChange {
    pub name: String,
    /// How many differ, with the canvases' top left corners together.
    pub pixels: usize,
    /// Before and after, if they differ.
    pub canvas: Option<[[u32; 2]; 2]>,
    pub pivot: Option<[Option<[i32; 2]>; 2]>,
}

/// The way to each pixel of the frame's canvas.
fn decode(frame: Frame) -> Result<impl Fn(u32, u32) -> [u8; 4] + use<>, Diagnostic> {
    let rect = frame.rect();
    let mut rgba = vec![[0; 4]; rect.size().pixels()];
    frame
        .decode(rgba.as_flattened_mut())
        .map_err(|error| Diagnostic::from(error).context(format!("frame {:?}", frame.name())))?;
    Ok(move |x, y| rect.index_of(x, y).map_or([0; 4], |index| rgba[index]))
}

fn compare(old: Frame, new: Frame) -> Result<Option<FrameChange>, Diagnostic> {
    let before = decode(old)?;
    let after = decode(new)?;
    let places = |frame: Frame| {
        let rect = frame.rect();
        (rect.y..rect.y + rect.height).flat_map(move |y| (rect.x..rect.x + rect.width).map(move |x| (x, y)))
    };
    let places = places(old).chain(places(new).filter(|&(x, y)| old.rect().index_of(x, y).is_none()));
    let pixels = places.filter(|&(x, y)| before(x, y) != after(x, y)).count();
    let canvas = Some([old, new].map(|frame| [frame.canvas().width, frame.canvas().height])).filter(|[a, b]| a != b);
    let pivot = Some([old, new].map(|frame| frame.pivot().map(|Point { x, y }| [x, y]))).filter(|[a, b]| a != b);
    Ok((pixels > 0 || canvas.is_some() || pivot.is_some()).then(|| FrameChange {
        name: new.name().into(),
        pixels,
        canvas,
        pivot,
    }))
}

/// All of an animation, with its frames by name, since their numbers may shift.
fn outline<'a>(pack: &'a Pack, animation: &'a Animation) -> impl PartialEq + 'a {
    let directions = animation.directions.iter().map(|direction| {
        let steps = direction.steps.iter().map(|step| (pack.frame(step.frame).map(Frame::name), step.milliseconds));
        (&direction.name, direction.heading, steps.collect::<Vec<_>>())
    });
    (animation.loops, &animation.events, directions.collect::<Vec<_>>())
}

impl Diff {
    pub fn new(old: &Pack, new: &Pack) -> Result<Self, Diagnostic> {
        let only_in = |pack: &Pack, other: &Pack| {
            pack.frames().map(Frame::name).filter(|name| other.find(name).is_none()).map(str::to_owned).collect()
        };
        let pairs: Vec<(Frame, Frame)> =
            new.frames().filter_map(|frame| Some((old.find(frame.name())?, frame))).collect();
        let changed: Vec<FrameChange> =
            pairs.par_iter().filter_map(|&(old, new)| compare(old, new).transpose()).collect::<Result<_, _>>()?;
        let names: BTreeSet<&String> =
            old.animations().iter().chain(new.animations()).map(|animation| &animation.name).collect();
        let differs = |name: &&String| {
            old.animation(name).map(|animation| outline(old, animation))
                != new.animation(name).map(|animation| outline(new, animation))
        };
        Ok(Self {
            added: only_in(new, old),
            removed: only_in(old, new),
            unchanged: pairs.len() - changed.len(),
            changed,
            animations: names.into_iter().filter(differs).cloned().collect(),
        })
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let changed = Count(self.changed.len(), "frame");
        let added = self.added.len();
        let removed = self.removed.len();
        write!(f, "{changed} changed, {added} added, {removed} removed, {} the same", self.unchanged)?;
        for change in &self.changed {
            let spell = |pivot: Option<[i32; 2]>| pivot.map_or("none".into(), |[x, y]| format!("{x},{y}"));
            let parts = [
                (change.pixels > 0).then(|| Count(change.pixels, "pixel").to_string()),
                change.canvas.map(|[[a, b], [c, d]]| format!("canvas {a}x{b} to {c}x{d}")),
                change.pivot.map(|[old, new]| format!("pivot {} to {}", spell(old), spell(new))),
            ];
            write!(
                f,
                "\n  changed    {}: {}",
                change.name,
                parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
            )?;
        }
        let lists = [("added", &self.added), ("removed", &self.removed), ("animation", &self.animations)];
        for (what, names) in lists {
            for name in names.iter() {
                write!(f, "\n  {what:<11}{name}")?;
            }
        }
        Ok(())
    }
}
