//! What all images of a `fast` pack share, as it is stored.

use super::pattern::{Pattern, QUAD, WAYS};
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};
use crate::pack::dictionary::Pixel;

/// Quads in one chunk. It bounds the stack that a decoder needs for LZ4's output.
pub const CHUNK_QUADS: usize = 1024;
pub const MAX_LZ4_DICTIONARY_BYTES: usize = 32 << 10;
/// The memory that a decoder's tables take, at most.
pub const MAX_TABLE_MEMORY_BYTES: usize = MAX_LZ4_DICTIONARY_BYTES + (32 << 10);

#[derive(Clone, Debug, Default)]
pub struct FastModel {
    /// At most 256.
    pub patterns: Vec<Pattern>,
    /// At most 256.
    pub palette: Vec<Pixel>,
    pub lz4_dictionary: Vec<u8>,
}

impl FastModel {
    pub fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.count(self.patterns.len());
        out.extend(self.patterns.iter().flat_map(|pattern| pattern.0));
        out.count(self.palette.len());
        out.extend(self.palette.as_flattened());
        out.count(self.lz4_dictionary.len());
        out.extend(&self.lz4_dictionary);
        out
    }

    pub fn read(reader: &mut Reader) -> Result<Self, Error> {
        let count = reader.count(256)?;
        let patterns = reader.list(count, |reader| {
            let ways: [u8; QUAD] = reader.array()?;
            ensure(ways.iter().all(|&way| usize::from(way) < WAYS.len()), "a pattern is unknown")?;
            Ok(Pattern(ways))
        })?;
        ensure(patterns.first() == Some(&Pattern::UNCHANGED), "pattern 0 changes pixels")?;
        let count = reader.count(256)?;
        let palette = reader.list(count, Reader::array)?;
        let len = reader.count(MAX_LZ4_DICTIONARY_BYTES)?;
        Ok(Self { patterns, palette, lz4_dictionary: reader.bytes(len)?.to_vec() })
    }
}
