//! Where a sprite pack's bytes went.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde::Serialize;
use tabor_formats::internal::Tag;
use tabor_formats::internal::pack::tag;
use tabor_formats::pack::{Animation, Frame, Pack};
use tabor_formats::units::{ByteSize, Count};

const LARGEST_FRAMES_SHOWN: usize = 10;

#[derive(Debug, Serialize)]
pub struct PackReport {
    pub version: u16,
    pub profile: String,
    pub keep_hidden: bool,
    pub frames: usize,
    pub distinct_frames: usize,
    pub dictionary_frames: usize,
    /// Frames that are stored as the mirror image of another.
    pub mirrored_frames: usize,
    /// Frames that take a team's colour, and those that have a shadow layer.
    pub team_colour_frames: usize,
    pub shadow_frames: usize,
    pub packed_bytes: u64,
    /// The dictionary's frames and the shared tables.
    pub dictionary_bytes: u64,
    /// The distinct frames, trimmed, as RGBA.
    pub rgba_bytes: u64,
    /// What the open pack takes besides the file.
    pub memory_bytes: u64,
    pub bytes: Shares,
    pub animations: Vec<AnimationReport>,
    pub largest_frames: Vec<FrameReport>,
}

#[derive(Debug, Serialize)]
pub struct AnimationReport {
    pub name: String,
    pub loops: bool,
    /// Empty if it has none.
    pub directions: Vec<String>,
    /// Of its longest direction, like `milliseconds`.
    pub frames: usize,
    pub milliseconds: u64,
    pub events: Vec<EventReport>,
    /// Of its frames and their layers. What two animations share counts for both.
    pub bytes: u64,
}

#[derive(Debug, Serialize)]
pub struct EventReport {
    pub name: String,
    pub frame: usize,
}

fn frames_of<'a>(pack: &'a Pack<impl AsRef<[u8]>>, animation: &'a Animation) -> impl Iterator<Item = Frame<'a>> {
    animation.directions.iter().flat_map(|direction| &direction.steps).filter_map(|step| pack.frame(step.frame))
}

/// The frames that are neither in an animation nor layers of others.
pub fn loose_frames(pack: &Pack) -> impl Iterator<Item = Frame<'_>> {
    let animated: HashSet<usize> =
        pack.animations().iter().flat_map(|animation| frames_of(pack, animation)).map(Frame::index).collect();
    pack.frames().filter(move |frame| !frame.is_layer() && !animated.contains(&frame.index()))
}

impl AnimationReport {
    fn new(pack: &Pack<impl AsRef<[u8]>>, animation: &Animation) -> Self {
        let layers =
            frames_of(pack, animation).flat_map(|frame| [Some(frame), frame.team_mask(), frame.shadow()]).flatten();
        let images: BTreeMap<(u32, u32), u64> =
            layers.map(Frame::image).map(|image| ((image.start, image.len), image.len.into())).collect();
        let steps = animation
            .directions
            .iter()
            .map(|direction| &direction.steps[..])
            .max_by_key(|steps| steps.len())
            .unwrap_or_default();
        Self {
            name: animation.name.clone(),
            loops: animation.loops,
            directions: animation
                .directions
                .iter()
                .map(|direction| direction.name.clone())
                .filter(|name| !name.is_empty())
                .collect(),
            frames: steps.len(),
            milliseconds: steps.iter().map(|step| u64::from(step.milliseconds)).sum(),
            events: animation
                .events
                .iter()
                .map(|event| EventReport { name: event.name.clone(), frame: event.step })
                .collect(),
            bytes: images.values().sum(),
        }
    }
}

impl fmt::Display for AnimationReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = if self.name.is_empty() { "(no name)" } else { &self.name };
        let once = if self.loops { "" } else { ", once" };
        write!(f, "{name}: {}, {} ms{once}", Count(self.frames, "frame"), self.milliseconds)?;
        for event in self.events.iter() {
            write!(f, ", {} on frame {}", event.name, event.frame)?;
        }
        if self.directions.is_empty() { Ok(()) } else { write!(f, ", facing {}", self.directions.join(" ")) }
    }
}

/// These add up to the file's size.
#[derive(Debug, Serialize)]
pub struct Shares {
    pub frames: u64,
    pub dictionary_frames: u64,
    pub tables: u64,
    pub names: u64,
    pub index: u64,
    pub other: u64,
}

impl Shares {
    pub fn labelled(&self) -> [(&'static str, u64); 6] {
        [
            ("frames", self.frames),
            ("dictionary frames", self.dictionary_frames),
            ("shared tables", self.tables),
            ("names", self.names),
            ("index", self.index),
            ("header", self.other),
        ]
    }
}

#[derive(Debug, Serialize)]
pub struct FrameReport {
    pub name: String,
    pub index: usize,
    pub bytes: u64,
    pub width: u32,
    pub height: u32,
    pub in_dictionary: bool,
}

impl PackReport {
    pub fn new(pack: &Pack<impl AsRef<[u8]>>) -> Self {
        let container = &pack.parts().container;
        let images = &pack.parts().images;
        let sections = |tags: &[Tag]| {
            container
                .sections
                .iter()
                .filter(|section| tags.contains(&section.tag))
                .map(|section| section.range.len() as u64)
                .sum()
        };
        let stored = |keys: bool| {
            images.iter().filter(|image| image.key.is_some() == keys).map(|image| u64::from(image.len)).sum()
        };
        let packed_bytes = pack.as_bytes().len() as u64;
        let frames = stored(false);
        let dictionary_frames = stored(true);
        let tables = sections(&[tag::MODEL]);
        let names = sections(&[tag::NAMES]);
        let index = sections(&[tag::IMAGES, tag::FRAMES, tag::ANIMATIONS, tag::PIVOTS, tag::LAYERS, tag::KEYS]);
        let other = packed_bytes - frames - dictionary_frames - tables - names - index;

        let mut largest: Vec<Frame> = pack.frames().collect();
        largest.sort_by_key(|frame| (Reverse(frame.image().len), frame.image().start));
        largest.dedup_by_key(|frame| (frame.image().start, frame.image().len));
        let describe = |frame: &Frame| {
            let image = frame.image();
            FrameReport {
                name: frame.name().to_owned(),
                index: frame.index(),
                bytes: image.len.into(),
                width: image.size.width,
                height: image.size.height,
                in_dictionary: image.key.is_some(),
            }
        };
        Self {
            version: container.version,
            profile: pack.profile().to_string(),
            keep_hidden: pack.keeps_hidden(),
            frames: pack.len(),
            distinct_frames: images.len(),
            dictionary_frames: images.iter().filter(|image| image.key.is_some()).count(),
            mirrored_frames: pack.frames().filter(|frame| frame.is_mirrored()).count(),
            team_colour_frames: pack.frames().filter(|frame| frame.takes_team_colour() && !frame.is_layer()).count(),
            shadow_frames: pack.frames().filter_map(Frame::shadow).count(),
            packed_bytes,
            dictionary_bytes: dictionary_frames + tables,
            rgba_bytes: images.iter().map(|image| image.size.rgba_bytes() as u64).sum(),
            memory_bytes: pack.memory_bytes() as u64,
            bytes: Shares { frames, dictionary_frames, tables, names, index, other },
            animations: pack.animations().iter().map(|animation| AnimationReport::new(pack, animation)).collect(),
            largest_frames: largest.iter().take(LARGEST_FRAMES_SHOWN).map(describe).collect(),
        }
    }

    /// A line on team colours, shadows and mirror images, if there are any.
    pub fn features(&self) -> Option<String> {
        let counts = [
            (self.team_colour_frames, "with team colour"),
            (self.shadow_frames, "with a shadow layer"),
            (self.mirrored_frames, "stored as mirror images"),
        ];
        let parts = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|&(count, what)| format!("{} {what}", Count(count, "frame")));
        Some(parts.collect::<Vec<_>>().join(", ")).filter(|line| !line.is_empty())
    }
}

impl fmt::Display for PackReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hidden = if self.keep_hidden { ", hidden colour kept" } else { "" };
        writeln!(f, "sprite pack, version {}, profile {}{hidden}", self.version, self.profile)?;
        let distinct = self.distinct_frames;
        let keys = self.dictionary_frames;
        writeln!(f, "  {}, {distinct} distinct, {keys} in the dictionary", Count(self.frames, "frame"))?;
        for features in self.features().iter() {
            writeln!(f, "  {features}")?;
        }
        writeln!(f, "  {} packed, {} as trimmed RGBA", ByteSize(self.packed_bytes), ByteSize(self.rgba_bytes))?;
        writeln!(f, "  {} more in memory while open", ByteSize(self.memory_bytes))?;

        writeln!(f, "\nWhere the bytes went")?;
        for (label, bytes) in self.bytes.labelled() {
            writeln!(
                f,
                "  {label:<18}{:>10}{:>7.1}%",
                ByteSize(bytes),
                100.0 * bytes as f64 / self.packed_bytes as f64
            )?;
        }

        if !self.animations.is_empty() {
            writeln!(f, "\nAnimations")?;
            for animation in self.animations.iter() {
                writeln!(f, "  {:>9}  {animation}", ByteSize(animation.bytes))?;
            }
        }

        write!(f, "\nLargest frames")?;
        for frame in &self.largest_frames {
            let size = format!("{}x{}", frame.width, frame.height);
            let note = if frame.in_dictionary { "  (dictionary)" } else { "" };
            write!(f, "\n  {:>9}{size:>11}  {}{note}", ByteSize(frame.bytes), frame.name)?;
        }
        Ok(())
    }
}
