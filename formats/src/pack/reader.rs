//! Opening a pack, and decoding its images.

use std::ops::Range;

use super::animation::{self, Animation};
use super::dictionary::{Dictionary, KeySources, Keys, Pixel};
use super::frame::Frame;
use super::geometry::{Point, Size};
use super::index::{FrameEntry, ImageEntry, read_frames, read_images};
use super::layers::Layers;
use super::layout::{DATA_PADDING, Info, KIND, Profile, tag};
use super::limits::MAX_DICTIONARY_PIXELS;
use super::names::Names;
use super::trace::PixelTrace;
use super::{fast, pivots, small};
use crate::bytes::Reader;
use crate::container::Container;
use crate::cpu::Vectors;
use crate::error::{Error, ensure};

/// An open sprite pack. It holds the file's bytes in any form `B`, and never changes, so any number
/// of threads may decode from it at once.
pub struct Pack<B = Vec<u8>> {
    bytes: B,
    parts: Parts,
}

/// What an open pack holds besides the file's bytes.
#[derive(Debug)]
pub struct Parts {
    pub container: Container,
    pub images: Vec<ImageEntry>,
    pub frames: Vec<FrameEntry>,
    pub(super) names: Names,
    pub(super) pivots: Vec<Option<Point>>,
    pub(super) layers: Layers,
    animations: Vec<Animation>,
    info: Info,
    codec: Codec,
    dictionary: Dictionary,
}

#[derive(Debug)]
struct Codec {
    tables: CodecTables,
    data: Range<usize>,
    vectors: Option<Vectors>,
}

#[derive(Debug)]
enum CodecTables {
    Fast(fast::FastDecoder),
    Small(small::SmallDecoder),
}

/// The memory that the index of a pack takes once it is open, at most.
pub fn index_memory_bytes(images: usize, names: &[String], animations: &[Animation]) -> usize {
    let per_frame = size_of::<FrameEntry>() + 2 * size_of::<u32>();
    let animations: usize = animations.iter().map(Animation::memory_bytes).sum();
    animations + images * size_of::<ImageEntry>() + names.iter().map(|name| name.len() + per_frame).sum::<usize>()
}

impl<B: AsRef<[u8]>> Pack<B> {
    /// Reads the index and unpacks the shared dictionary. All other frames stay compressed, and
    /// their checksum is left to [`Self::verify`].
    pub fn open(bytes: B) -> Result<Self, Error> {
        Parts::read(bytes.as_ref(), Vectors::detect()).map(|parts| Self { bytes, parts })
    }

    /// Like [`Self::open`], but never uses vector instructions.
    #[doc(hidden)]
    #[cfg(feature = "testing")]
    pub fn open_portable(bytes: B) -> Result<Self, Error> {
        Parts::read(bytes.as_ref(), None).map(|parts| Self { bytes, parts })
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Parts {
        &self.parts
    }

    /// The file's bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// How the frames are compressed.
    pub fn profile(&self) -> Profile {
        self.parts.info.profile
    }

    /// Whether colour under alpha 0 was kept. If not, every clear pixel is four zeros.
    pub fn keeps_hidden(&self) -> bool {
        self.parts.info.keeps_hidden
    }

    /// The number of frames.
    pub fn len(&self) -> usize {
        self.parts.frames.len()
    }

    /// Whether the pack has no frames.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The frame at `index`, counted from 0.
    pub fn frame(&self, index: usize) -> Option<Frame<'_>> {
        (index < self.len()).then(|| Frame::new(self.as_bytes(), &self.parts, index))
    }

    /// The frame called `name`: its file's path under the source folder, with `/` between the
    /// parts and no extension.
    pub fn find(&self, name: &str) -> Option<Frame<'_>> {
        self.frame(self.parts.names.find(name)?)
    }

    /// All frames in order.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Frame<'_>> + DoubleEndedIterator {
        (0..self.len()).map(|index| Frame::new(self.as_bytes(), &self.parts, index))
    }

    /// All animations, in order of name.
    pub fn animations(&self) -> &[Animation] {
        &self.parts.animations
    }

    /// The animation called `name`: its frames' name without their direction and number.
    pub fn animation(&self, name: &str) -> Option<&Animation> {
        let place = self.animations().binary_search_by_key(&name, |animation| &animation.name).ok()?;
        Some(&self.animations()[place])
    }

    /// The size of a buffer that [`Frame::decode`] can decode any frame into.
    pub fn max_frame_bytes(&self) -> usize {
        self.parts.images.iter().map(|image| image.size.rgba_bytes()).max().unwrap_or(0)
    }

    /// The memory that the open pack takes beyond the file's own bytes.
    pub fn memory_bytes(&self) -> usize {
        let Parts { container, images, frames, names, pivots, layers, codec, dictionary, .. } = &self.parts;
        let tables = match &codec.tables {
            CodecTables::Fast(decoder) => decoder.memory_bytes(),
            CodecTables::Small(decoder) => decoder.memory_bytes(),
        };
        let index = size_of_val(&container.sections[..]) + size_of_val(&images[..]) + size_of_val(&frames[..]);
        let animations: usize = self.animations().iter().map(Animation::memory_bytes).sum();
        let extras = animations + size_of_val(&pivots[..]) + layers.memory_bytes();
        index + extras + names.memory_bytes() + tables + dictionary.memory_bytes()
    }

    /// Checks every byte of the file against its checksums.
    pub fn verify(&self) -> Result<(), Error> {
        self.parts.container.verify(self.as_bytes())
    }
}

impl<B: AsRef<[u8]>> std::fmt::Debug for Pack<B> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Pack").field("profile", &self.profile()).field("frames", &self.len()).finish_non_exhaustive()
    }
}

impl Parts {
    fn read(file: &[u8], vectors: Option<Vectors>) -> Result<Self, Error> {
        let container = Container::open(&KIND, file)?;
        let info = container.read(file, tag::INFO, Info::read)?;
        let data = container.in_place(tag::DATA)?;
        ensure(data.len() >= DATA_PADDING, "the frame data lacks its padding")?;
        let mut images = container.read(file, tag::IMAGES, |reader| read_images(reader, data.len() - DATA_PADDING))?;
        let frames = container.read(file, tag::FRAMES, |reader| read_frames(reader, &images))?;
        let names = container.read(file, tag::NAMES, |reader| Names::read(reader, frames.len()))?;
        let count = frames.len();
        let animations = container.read_or_default(file, tag::ANIMATIONS, |reader| animation::read(reader, count))?;
        let pivots = container.read_or_default(file, tag::PIVOTS, |reader| pivots::read(reader, count))?;
        let layers = container.read_or_default(file, tag::LAYERS, |reader| Layers::read(reader, &frames))?;
        let keys = container.read(file, tag::KEYS, |reader| read_keys(reader, &mut images))?;
        let tables = container.read(file, tag::MODEL, |reader| match info.profile {
            Profile::Fast => fast::FastDecoder::read(reader).map(CodecTables::Fast),
            Profile::Small => small::SmallDecoder::read(reader).map(CodecTables::Small),
        })?;
        let codec = Codec { tables, data, vectors };

        let sizes: Vec<Size> = keys.iter().map(|key| key.size).collect();
        let pixels: u64 = sizes.iter().map(|size| size.pixels() as u64).sum();
        ensure(pixels <= MAX_DICTIONARY_PIXELS as u64, "the dictionary is too large")?;
        let dictionary = Dictionary::build(&sizes, |key, earlier, out| codec.decode(file, &keys[key], earlier, out))?;
        Ok(Self { container, images, frames, names, pivots, layers, animations, info, codec, dictionary })
    }

    /// Decodes an image into `out`, which has exactly its size.
    pub(super) fn decode(&self, file: &[u8], image: &ImageEntry, out: &mut [Pixel]) -> Result<(), Error> {
        let keys = self.dictionary.keys();
        match image.key {
            Some(key) => out.copy_from_slice(keys.pixels_of(key as usize)),
            None => self.codec.decode(file, image, keys, out)?,
        }
        Ok(())
    }

    pub(super) fn trace(&self, file: &[u8], image: &ImageEntry) -> Result<Vec<PixelTrace>, Error> {
        let mut out = vec![PixelTrace::default(); image.size.pixels()];
        self.codec.with_job(file, image, self.dictionary.keys(), |job| match &self.codec.tables {
            CodecTables::Fast(decoder) => decoder.trace(job, &mut out),
            CodecTables::Small(decoder) => decoder.trace(job, &mut out),
        })?;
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
            vectors: self.vectors,
        })
    }
}

/// One image to decode.
pub(super) struct DecodeJob<'a> {
    /// The image's bytes after its sources, and then [`DATA_PADDING`] bytes that are not its own.
    pub reader: Reader<'a>,
    pub sources: &'a [super::dictionary::KeySource],
    pub keys: Keys<'a>,
    pub width: usize,
    pub vectors: Option<Vectors>,
}
