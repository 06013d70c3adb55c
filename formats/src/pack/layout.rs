//! A pack's sections, and how they are put together. docs/formats/pack.md is the specification.

use super::animation::{self, Animation};
use super::geometry::{Point, Size};
use super::index::{FrameEntry, write_frames, write_images};
use super::layers::Layers;
use super::markers::Markers;
use super::names::Names;
use super::pivots;
use super::repeats::Repeats;
use crate::bytes::{Reader, Writer};
use crate::container::{Container, FileKind};
use crate::error::Error;

pub mod tag {
    use crate::container::Tag;

    pub const INFO: Tag = *b"INFO";
    pub const IMAGES: Tag = *b"IMGS";
    pub const FRAMES: Tag = *b"FRMS";
    pub const NAMES: Tag = *b"NAME";
    pub const ANIMATIONS: Tag = *b"anim";
    pub const ALIASES: Tag = *b"alis";
    pub const PIVOTS: Tag = *b"pivt";
    pub const LAYERS: Tag = *b"layr";
    pub const MARKERS: Tag = *b"mark";
    pub const REPEATS: Tag = *b"REPT";
    pub const KEYS: Tag = *b"KEYS";
    pub const MODEL: Tag = *b"MODL";
    pub const DATA: Tag = *b"DATA";
}

pub const KIND: FileKind = FileKind {
    name: "sprite pack",
    magic: *b"\x89TSP",
    version: 1,
    tags: &[
        tag::INFO,
        tag::IMAGES,
        tag::FRAMES,
        tag::NAMES,
        tag::ANIMATIONS,
        tag::ALIASES,
        tag::PIVOTS,
        tag::LAYERS,
        tag::MARKERS,
        tag::REPEATS,
        tag::KEYS,
        tag::MODEL,
        tag::DATA,
    ],
};

/// Zeros that end `DATA`, so that a decoder may load 16 bytes at any byte of an image.
pub const DATA_PADDING: usize = 16;

/// How a pack's frames are compressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Profile {
    /// The quickest to decode.
    Fast,
    /// The fewest bytes.
    #[default]
    Small,
}

impl std::fmt::Display for Profile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(match self {
            Self::Fast => "fast",
            Self::Small => "small",
        })
    }
}

/// The `INFO` section.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    pub profile: Profile,
    pub keeps_hidden: bool,
}

impl Info {
    pub fn read(reader: &mut Reader) -> Result<Self, Error> {
        let profile = match reader.u8()? {
            0 => Profile::Fast,
            1 => Profile::Small,
            _ => return Err(Error::Damaged("the profile is unknown")),
        };
        Ok(Self { profile, keeps_hidden: reader.u8()? & 1 != 0 })
    }
}

/// Everything in a pack, ready to be written.
#[derive(Debug)]
pub struct Contents<'a> {
    pub profile: Profile,
    pub keeps_hidden: bool,
    pub frames: &'a [FrameEntry],
    pub names: &'a [String],
    /// In order of name.
    pub animations: &'a [Animation],
    /// Animations that are found by name but not listed, in order of name.
    pub aliases: &'a [Animation],
    /// Empty, or one for each frame.
    pub pivots: &'a [Option<Point>],
    pub layers: &'a Layers,
    pub markers: &'a Markers,
    pub repeats: &'a Repeats,
    /// Each image's size and compressed pixels.
    pub images: &'a [(Size, Vec<u8>)],
    /// The images that form the dictionary, in its order.
    pub keys: &'a [u32],
    pub model: Vec<u8>,
}

impl Contents<'_> {
    pub fn write(self) -> Vec<u8> {
        let mut keys = Vec::new();
        keys.count(self.keys.len());
        for &image in self.keys.iter() {
            keys.varint(image);
        }
        let mut tables = vec![
            (tag::INFO, vec![u8::from(self.profile == Profile::Small), u8::from(self.keeps_hidden)]),
            (tag::IMAGES, write_images(self.images)),
            (tag::FRAMES, write_frames(self.frames)),
            (tag::NAMES, Names::write(self.names.iter().map(String::as_str))),
            (tag::KEYS, keys),
            (tag::MODEL, self.model),
        ];
        if !self.animations.is_empty() {
            tables.push((tag::ANIMATIONS, animation::write(self.animations)));
        }
        if !self.aliases.is_empty() {
            tables.push((tag::ALIASES, animation::write(self.aliases)));
        }
        if !self.pivots.is_empty() {
            tables.push((tag::PIVOTS, pivots::write(self.pivots)));
        }
        if !self.layers.is_empty() {
            tables.push((tag::LAYERS, self.layers.write()));
        }
        if !self.markers.is_empty() {
            tables.push((tag::MARKERS, self.markers.write()));
        }
        if !self.repeats.is_empty() {
            tables.push((tag::REPEATS, self.repeats.write()));
        }
        let mut data: Vec<&[u8]> = self.images.iter().map(|(_, data)| &data[..]).collect();
        data.push(&[0; DATA_PADDING]);
        Container::write(&KIND, &tables, &[(tag::DATA, &data.concat())])
    }
}
