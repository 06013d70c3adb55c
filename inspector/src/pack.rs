//! Where a sprite pack's bytes went.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;
use tabor_formats::internal::Tag;
use tabor_formats::internal::pack::tag;
use tabor_formats::pack::{Animation, Frame, Pack};

use crate::units::{Bytes, Count};

const LARGEST_SHOWN: usize = 10;

#[derive(Debug, Serialize)]
pub struct PackReport {
    pub version: u16,
    pub profile: String,
    pub keep_hidden: bool,
    pub frames: usize,
    pub distinct_frames: usize,
    pub dictionary_frames: usize,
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
}

impl AnimationReport {
    fn new(animation: &Animation) -> Self {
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
        }
    }
}

impl fmt::Display for AnimationReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, once) =
            (if self.name.is_empty() { "(no name)" } else { &self.name }, if self.loops { "" } else { ", once" });
        write!(f, "{name}: {}, {} ms{once}", Count(self.frames, "frame"), self.milliseconds)?;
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
        let (container, images) = (&pack.parts().container, &pack.parts().images);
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
        let (frames, dictionary_frames, tables) = (stored(false), stored(true), sections(&[tag::MODEL]));
        let (names, index) =
            (sections(&[tag::NAMES]), sections(&[tag::IMAGES, tag::FRAMES, tag::ANIMATIONS, tag::KEYS]));
        let other = packed_bytes - frames - dictionary_frames - tables - names - index;

        let mut largest: Vec<Frame> = pack.frames().collect();
        largest.sort_by_key(|frame| (Reverse(images[frame.image_id()].len), frame.image_id()));
        largest.dedup_by_key(|frame| frame.image_id());
        let describe = |frame: &Frame| {
            let image = images[frame.image_id()];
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
            packed_bytes,
            dictionary_bytes: dictionary_frames + tables,
            rgba_bytes: images.iter().map(|image| image.size.rgba_bytes() as u64).sum(),
            memory_bytes: pack.memory_bytes() as u64,
            bytes: Shares { frames, dictionary_frames, tables, names, index, other },
            animations: pack.animations().iter().map(AnimationReport::new).collect(),
            largest_frames: largest.iter().take(LARGEST_SHOWN).map(describe).collect(),
        }
    }
}

impl fmt::Display for PackReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hidden = if self.keep_hidden { ", hidden colour kept" } else { "" };
        writeln!(f, "sprite pack, version {}, profile {}{hidden}", self.version, self.profile)?;
        let (distinct, keys) = (self.distinct_frames, self.dictionary_frames);
        writeln!(f, "  {}, {distinct} distinct, {keys} in the dictionary", Count(self.frames, "frame"))?;
        writeln!(f, "  {} packed, {} as trimmed RGBA", Bytes(self.packed_bytes), Bytes(self.rgba_bytes))?;
        writeln!(f, "  {} more in memory while open", Bytes(self.memory_bytes))?;

        writeln!(f, "\nWhere the bytes went")?;
        let Shares { frames, dictionary_frames, tables, names, index, other } = self.bytes;
        let shares = [
            ("frames", frames),
            ("dictionary frames", dictionary_frames),
            ("shared tables", tables),
            ("names", names),
            ("index", index),
            ("header", other),
        ];
        for (label, bytes) in shares {
            writeln!(f, "  {label:<18}{:>10}{:>7.1}%", Bytes(bytes), 100.0 * bytes as f64 / self.packed_bytes as f64)?;
        }

        if !self.animations.is_empty() {
            writeln!(f, "\nAnimations")?;
            self.animations.iter().try_for_each(|animation| writeln!(f, "  {animation}"))?;
        }

        write!(f, "\nLargest frames")?;
        for frame in &self.largest_frames {
            let size = format!("{}x{}", frame.width, frame.height);
            let note = if frame.in_dictionary { "  (dictionary)" } else { "" };
            write!(f, "\n  {:>9}{size:>11}  {}{note}", Bytes(frame.bytes), frame.name)?;
        }
        Ok(())
    }
}
