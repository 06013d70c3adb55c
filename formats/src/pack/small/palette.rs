//! The palette, for art that reuses few colours. The colour above a pixel picks a shortlist of the
//! colours that usually follow it, and most pixels are coded as a rank in that list.

use super::contexts::context;
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};

pub const MAX_COLOURS: usize = 4096;
/// An index off the shortlist is coded as its high eight bits and this many low ones.
pub const INDEX_LOW_BITS: u32 = 4;
pub const SHORTLISTS: usize = 512;
pub const MAX_SHORTLIST: usize = 31;

#[inline(always)]
pub fn shortlist_under(above: u32) -> usize {
    (above.wrapping_mul(0x9e37_79b1) >> (32 - SHORTLISTS.ilog2())) as usize
}

pub fn rank_context(shortlist_len: usize) -> usize {
    context::RANK + (shortlist_len + 1).ilog2() as usize
}

#[derive(Clone, Debug, Default)]
pub struct Palette {
    pub colours: Vec<u32>,
    /// [`SHORTLISTS`] lists of indices, or none if there are no colours.
    pub shortlists: Vec<Vec<u16>>,
}

impl Palette {
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.count(self.colours.len());
        for channel in 0..4 {
            out.extend(self.colours.iter().map(|colour| colour.to_le_bytes()[channel]));
        }
        for list in self.shortlists.iter() {
            out.count(list.len());
        }
        for &index in self.shortlists.iter().flatten() {
            out.varint(index.into());
        }
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, Error> {
        let count = reader.count(MAX_COLOURS)?;
        let planes = reader.bytes(4 * count)?;
        let colours = (0..count).map(|i| u32::from_le_bytes([0, 1, 2, 3].map(|plane| planes[plane * count + i])));
        let lengths = reader.list(if count == 0 { 0 } else { SHORTLISTS }, |reader| reader.count(MAX_SHORTLIST))?;
        let index = |reader: &mut Reader| {
            let index = reader.varint()?;
            ensure((index as usize) < count, "a shortlist names a missing colour").map(|()| index as u16)
        };
        let shortlists = lengths.into_iter().map(|len| reader.list(len, index)).collect::<Result<_, _>>()?;
        Ok(Self { colours: colours.collect(), shortlists })
    }
}
