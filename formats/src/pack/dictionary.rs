//! The shared dictionary: a few of the pack's own images, the keys, held decoded. Every other image
//! is coded against pixels copied from them.

use super::geometry::Size;
use super::limits::MAX_SIDE;
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};

/// Red, green, blue and straight alpha.
pub type Pixel = [u8; 4];

/// Clear pixels around each key, so that a vector load may overhang it and mask the excess.
pub const KEY_MARGIN: usize = 8;
/// Most keys that one image may draw on.
pub const MAX_SOURCES: usize = 4;

/// Where a key lies in the dictionary's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub start: usize,
    pub size: Size,
}

#[derive(Debug)]
pub struct Dictionary {
    keys: Vec<Key>,
    pixels: Vec<Pixel>,
}

/// The keys that an image may draw on: all of them, or for a key those before it.
#[derive(Clone, Copy, Debug)]
pub struct Keys<'a> {
    pub places: &'a [Key],
    pub pixels: &'a [Pixel],
}

impl Dictionary {
    /// Lays out keys of the given sizes, and has `fill` write each in turn given those before it.
    pub fn build<E>(
        sizes: &[Size],
        mut fill: impl FnMut(usize, Keys, &mut [Pixel]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let total = sizes.iter().map(|size| size.pixels() + KEY_MARGIN).sum::<usize>() + KEY_MARGIN;
        let mut pixels = vec![[0; 4]; total];
        let mut keys = Vec::with_capacity(sizes.len());
        let mut start = KEY_MARGIN;
        for (index, &size) in sizes.iter().enumerate() {
            let (before, rest) = pixels.split_at_mut(start);
            fill(index, Keys { places: &keys, pixels: before }, &mut rest[..size.pixels()])?;
            keys.push(Key { start, size });
            start += size.pixels() + KEY_MARGIN;
        }
        Ok(Self { keys, pixels })
    }

    pub fn keys(&self) -> Keys<'_> {
        Keys { places: &self.keys, pixels: &self.pixels }
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.pixels[..])
    }
}

impl<'a> Keys<'a> {
    pub fn pixels_of(self, key: usize) -> &'a [Pixel] {
        let Key { start, size } = self.places[key];
        &self.pixels[start..][..size.pixels()]
    }
}

/// A key laid under an image: the image's pixel (x, y) lies over the key's (x + dx, y + dy).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeySource {
    pub key: u32,
    pub dx: i32,
    pub dy: i32,
}

/// The list that opens every image's bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeySources {
    list: [KeySource; MAX_SOURCES],
    len: usize,
}

impl KeySources {
    pub fn write(sources: &[KeySource], out: &mut Vec<u8>) {
        out.count(sources.len());
        for source in sources {
            out.varint(source.key);
            out.signed(source.dx);
            out.signed(source.dy);
        }
    }

    #[inline]
    pub fn read(reader: &mut Reader, keys: Keys) -> Result<Self, Error> {
        let mut sources = Self { len: reader.count(MAX_SOURCES)?, ..Self::default() };
        for source in &mut sources.list[..sources.len] {
            *source = KeySource { key: reader.varint()?, dx: reader.signed()?, dy: reader.signed()? };
            ensure((source.key as usize) < keys.places.len(), "an image draws on a missing key")?;
            let reach = source.dx.unsigned_abs().max(source.dy.unsigned_abs());
            ensure(reach <= 2 * MAX_SIDE, "an image lies too far from its key")?;
        }
        Ok(sources)
    }

    pub fn as_slice(&self) -> &[KeySource] {
        &self.list[..self.len]
    }
}
