//! What a decoder is given.

use super::dictionary::Keys;
use crate::bytes::Reader;
use crate::cpu::Instructions;

/// One image to decode.
pub(super) struct DecodeJob<'a> {
    /// The image's bytes after its sources, and then [`DATA_PADDING`] bytes that are not its own.
    pub reader: Reader<'a>,
    pub sources: &'a [super::dictionary::KeySource],
    pub keys: Keys<'a>,
    pub width: usize,
    pub instructions: Instructions,
}
