//! The parts of an open pack: its index, its dictionary and its codec.

use std::ops::Range;
use std::sync::Arc;

use super::animation::{self, Animation};
use super::dictionary::{Dictionary, KeySources, Keys, Pixel};
use super::geometry::{Point, Size};
use super::index::{FrameEntry, ImageEntry, read_frames, read_images};
use super::layers::Layers;
use super::layout::{DATA_PADDING, Info, KIND, Profile, tag};
use super::limits::MAX_DICTIONARY_PIXELS;
use super::markers::Markers;
use super::names::Names;
use super::repeats::Repeats;
use super::trace::{Origin, PixelTrace};
use super::{fast, pivots, small};
use crate::bytes::Reader;
use crate::container::Container;
use crate::cpu::Instructions;
use crate::error::{Error, ensure};
use crate::pack::job::DecodeJob;

const NOT_COMPRESSED: Error = Error::Damaged("a draft has no compressed frames");

/// What an open pack holds besides the file's bytes.
#[derive(Debug)]
pub struct Parts {
    pub container: Container,
    pub images: Vec<ImageEntry>,
    pub frames: Vec<FrameEntry>,
    pub(super) names: Names,
    pub(super) pivots: Vec<Option<Point>>,
    pub(super) layers: Layers,
    pub(super) markers: Markers,
    pub(super) animations: Vec<Animation>,
    pub(super) aliases: Vec<Animation>,
    pub(super) info: Info,
    repeats: Repeats,
    codec: Codec,
    dictionary: Dictionary,
}

#[derive(Debug)]
struct Codec {
    tables: CodecTables,
    data: Range<usize>,
    instructions: Instructions,
}

#[derive(Debug)]
enum CodecTables {
    Fast(fast::FastDecoder),
    Small(small::SmallDecoder),
    /// Each image's pixels, in a pack that exists only in memory.
    Draft(Vec<Arc<Vec<Pixel>>>),
}

impl Parts {
    pub(super) fn read(file: &[u8], instructions: Instructions) -> Result<Self, Error> {
        Self::read_with(file, instructions, None)
    }

    /// With `draft`, the file holds only the tables.
    pub(super) fn read_with(
        file: &[u8],
        instructions: Instructions,
        draft: Option<Vec<Arc<Vec<Pixel>>>>,
    ) -> Result<Self, Error> {
        let container = Container::open(&KIND, file)?;
        let info = container.read(file, tag::INFO, Info::read)?;
        let data = container.in_place(tag::DATA)?;
        ensure(data.len() >= DATA_PADDING, "the frame data lacks its padding")?;
        let mut images = container.read(file, tag::IMAGES, |reader| read_images(reader, data.len() - DATA_PADDING))?;
        let frames = container.read(file, tag::FRAMES, |reader| read_frames(reader, &images))?;
        let names = container.read(file, tag::NAMES, |reader| Names::read(reader, frames.len()))?;
        let count = frames.len();
        let animations = container.read_or_default(file, tag::ANIMATIONS, |reader| animation::read(reader, count))?;
        let aliases = container.read_or_default(file, tag::ALIASES, |reader| animation::read(reader, count))?;
        let pivots = container.read_or_default(file, tag::PIVOTS, |reader| pivots::read(reader, count))?;
        let layers = container.read_or_default(file, tag::LAYERS, |reader| Layers::read(reader, &frames))?;
        let markers = container.read_or_default(file, tag::MARKERS, |reader| Markers::read(reader, count))?;
        let repeats = container.read_or_default(file, tag::REPEATS, |reader| Repeats::read(reader, &images))?;
        let keys = container.read(file, tag::KEYS, |reader| read_keys(reader, &mut images))?;
        let tables = container.read(file, tag::MODEL, |reader| match (draft, info.profile) {
            (Some(pixels), _) => Ok(CodecTables::Draft(pixels)),
            (None, Profile::Fast) => fast::FastDecoder::read(reader).map(CodecTables::Fast),
            (None, Profile::Small) => small::SmallDecoder::read(reader).map(CodecTables::Small),
        })?;
        let codec = Codec { tables, data, instructions };

        let sizes: Vec<Size> = keys.iter().map(|key| key.size).collect();
        let pixels: u64 = sizes.iter().map(|size| size.pixels() as u64).sum();
        ensure(pixels <= MAX_DICTIONARY_PIXELS as u64, "the dictionary is too large")?;
        let dictionary = Dictionary::build(&sizes, |key, earlier, out| codec.decode(file, &keys[key], earlier, out))?;
        Ok(Self {
            container,
            images,
            frames,
            names,
            pivots,
            layers,
            markers,
            animations,
            aliases,
            info,
            repeats,
            codec,
            dictionary,
        })
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let Self { container, images, frames, names, pivots, layers, animations, aliases, codec, dictionary, .. } =
            self;
        let tables = match &codec.tables {
            CodecTables::Fast(decoder) => decoder.memory_bytes(),
            CodecTables::Small(decoder) => decoder.memory_bytes(),
            CodecTables::Draft(_) => 0,
        };
        let index = size_of_val(&container.sections[..]) + size_of_val(&images[..]) + size_of_val(&frames[..]);
        let animations: usize = animations.iter().chain(aliases).map(Animation::memory_bytes).sum();
        let extras = animations + size_of_val(&pivots[..]) + layers.memory_bytes();
        let extras = extras + self.markers.memory_bytes() + self.repeats.memory_bytes();
        index + extras + names.memory_bytes() + tables + dictionary.memory_bytes()
    }

    /// Decodes an image into `out`, which has exactly its size.
    pub(super) fn decode(&self, file: &[u8], image: usize, out: &mut [Pixel]) -> Result<(), Error> {
        let keys = self.dictionary.keys();
        let entry = &self.images[image];
        match (&self.codec.tables, entry.key) {
            (CodecTables::Draft(pixels), _) => out.copy_from_slice(&pixels[image]),
            (_, Some(key)) => out.copy_from_slice(keys.pixels_of(key as usize)),
            (_, None) => self.codec.decode(file, entry, keys, out)?,
        }
        self.repeats.fill_in(image, out);
        Ok(())
    }

    pub(super) fn trace(&self, file: &[u8], image: usize) -> Result<Vec<PixelTrace>, Error> {
        let entry = &self.images[image];
        let mut out = vec![PixelTrace::default(); entry.size.pixels()];
        self.codec.with_job(file, entry, self.dictionary.keys(), |job| match &self.codec.tables {
            CodecTables::Fast(decoder) => decoder.trace(job, &mut out),
            CodecTables::Small(decoder) => decoder.trace(job, &mut out),
            CodecTables::Draft(_) => Err(NOT_COMPRESSED),
        })?;
        for repeat in self.repeats.of(image) {
            let origin = if repeat.distance < entry.size.width { Origin::Left } else { Origin::Above };
            for pixel in &mut out[repeat.start as usize..][..repeat.length as usize] {
                pixel.origin = origin;
            }
        }
        Ok(out)
    }
}

/// Reads which images form the dictionary, and marks them.
fn read_keys(reader: &mut Reader, images: &mut [ImageEntry]) -> Result<Vec<ImageEntry>, Error> {
    let count = reader.count(images.len())?;
    let mut next = 0..;
    reader.list(count, |reader| {
        let image = images.get_mut(reader.varint()? as usize).filter(|image| image.key.is_none());
        let image = image.ok_or(Error::Damaged("a key is missing or listed twice"))?;
        image.key = next.next();
        Ok(*image)
    })
}

impl Codec {
    fn decode(&self, file: &[u8], image: &ImageEntry, keys: Keys, out: &mut [Pixel]) -> Result<(), Error> {
        self.with_job(file, image, keys, |job| match &self.tables {
            CodecTables::Fast(decoder) => decoder.decode(job, out),
            CodecTables::Small(decoder) => decoder.decode(job, out),
            CodecTables::Draft(_) => Err(NOT_COMPRESSED),
        })
    }

    fn with_job(
        &self,
        file: &[u8],
        image: &ImageEntry,
        keys: Keys,
        work: impl FnOnce(DecodeJob) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if image.size.pixels() == 0 {
            return Ok(());
        }
        // The decoders load whole words, so they get the bytes that follow the image as well.
        let start = self.data.start + image.start as usize;
        let mut reader = Reader::new(&file[start..][..image.len as usize + DATA_PADDING]);
        let sources = KeySources::read(&mut reader, keys)?;
        work(DecodeJob {
            reader,
            sources: sources.as_slice(),
            keys,
            width: image.size.width as usize,
            instructions: self.instructions,
        })
    }
}
