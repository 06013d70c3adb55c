//! Decodes a `fast` image: lays the guess in the output, then corrects it quad by quad.

use super::guess::fill_guess;
use super::model::{CHUNK_QUADS, FastModel};
use super::pattern::{Base, Pattern, PixelChange, QUAD, Way};
use super::shuffles::Shuffles;
use crate::bytes::Reader;
use crate::error::{Error, ensure};
use crate::pack::dictionary::Pixel;
use crate::pack::job::DecodeJob;
use crate::pack::layout::DATA_PADDING;
use crate::pack::trace::{Origin, PixelTrace};

/// A quad's data is loaded as this many bytes, which is also the most that it can have.
pub const QUAD_BYTES: usize = 16;
/// Small images get a small scratch buffer, since clearing the large one would be most of their cost.
const FEW_QUADS: usize = 160;

const fn scratch_bytes(quads: usize) -> usize {
    quads + (quads + 1) * QUAD_BYTES
}

#[derive(Debug)]
pub struct FastDecoder {
    plain: Box<[Plain; 256]>,
    shuffles: Box<[Shuffles; 256]>,
    tables: Box<FastTables>,
    lz4_dictionary: Vec<u8>,
}

#[derive(Debug)]
pub struct FastTables {
    /// Data bytes by pattern.
    lengths: [u8; 256],
    pub palette: [Pixel; 256],
}

/// A pattern as the portable decoder wants it: each pixel's way and the offset of its bytes.
type Plain = [(Way, u8); QUAD];

/// A run of quads with their unpacked bytes.
pub struct QuadChunk<'a> {
    pub tables: &'a FastTables,
    patterns: &'a [u8],
    /// Followed by [`QUAD_BYTES`] bytes that do not count.
    data: &'a [u8],
    first_pixel: usize,
    width: usize,
}

impl FastDecoder {
    pub fn read(reader: &mut Reader) -> Result<Self, Error> {
        let model = FastModel::read(reader)?;
        let patterns: [Pattern; 256] = std::array::from_fn(|i| model.patterns.get(i).copied().unwrap_or_default());
        let plain = |pattern: Pattern| std::array::from_fn(|i| (pattern.ways()[i], pattern.offsets()[i] as u8));
        Ok(Self {
            plain: Box::new(patterns.map(plain)),
            shuffles: Box::new(patterns.map(Shuffles::new)),
            tables: Box::new(FastTables {
                lengths: patterns.map(|pattern| pattern.data_bytes() as u8),
                palette: std::array::from_fn(|i| model.palette.get(i).copied().unwrap_or_default()),
            }),
            lz4_dictionary: model.lz4_dictionary,
        })
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.plain) + size_of_val(&*self.shuffles) + size_of::<FastTables>() + self.lz4_dictionary.len()
    }

    pub(in crate::pack) fn decode(&self, job: DecodeJob, out: &mut [Pixel]) -> Result<(), Error> {
        fill_guess(out, job.width, job.sources.first(), job.keys);
        if out.len() <= FEW_QUADS * QUAD {
            self.decode_chunks(job, out, &mut [0; scratch_bytes(FEW_QUADS)])
        } else {
            self.decode_chunks(job, out, &mut [0; scratch_bytes(CHUNK_QUADS)])
        }
    }

    fn decode_chunks(&self, mut job: DecodeJob, out: &mut [Pixel], scratch: &mut [u8]) -> Result<(), Error> {
        for first_pixel in (0..out.len()).step_by(CHUNK_QUADS * QUAD) {
            let quads = (out.len() - first_pixel).div_ceil(QUAD).min(CHUNK_QUADS);
            let (for_patterns, for_data) = scratch.split_at_mut(quads);
            let patterns = self.block(&mut job.reader, for_patterns, 0)?;
            ensure(patterns.len() == quads, "a frame has too few or too many quads")?;
            let data = self.block(&mut job.reader, for_data, QUAD_BYTES)?;
            let chunk = QuadChunk { tables: &self.tables, patterns, data, first_pixel, width: job.width };
            let used = match job.instructions {
                #[cfg(target_arch = "x86_64")]
                crate::cpu::Instructions::Avx2(proof) => super::x86::expand(proof, &self.shuffles, &chunk, out),
                other if other.is_vectors_128() => super::vectors_128::expand(&self.shuffles, &chunk, out),
                _ => self.expand(&chunk, out),
            };
            ensure(used == Some(data.len() - QUAD_BYTES), "a frame's data does not fit its patterns")?;
        }
        ensure(job.reader.rest().len() == DATA_PADDING, "a frame has the wrong length")
    }

    /// LZ4 has no cost for a single byte, so each block's size is shared out evenly over the bytes
    /// that it unpacks to; for patterns, over those that change anything.
    pub(in crate::pack) fn trace(&self, mut job: DecodeJob, out: &mut [PixelTrace]) -> Result<(), Error> {
        let mut scratch = vec![0; scratch_bytes(CHUNK_QUADS)];
        for (chunk, pixels) in out.chunks_mut(CHUNK_QUADS * QUAD).enumerate() {
            let mut read = || {
                let before = job.reader.rest().len();
                let block = self.block(&mut job.reader, &mut scratch, 0)?.to_vec();
                Ok((block, 8.0 * (before - job.reader.rest().len()) as f32))
            };
            let (patterns, pattern_bits) = read()?;
            let (data, data_bits) = read()?;
            let busy = QUAD * patterns.iter().filter(|&&pattern| pattern != 0).count();
            for (i, (pixel, &pattern)) in pixels.iter_mut().zip(patterns.iter().flat_map(|p| [p; QUAD])).enumerate() {
                let (Way(base, change), _) = self.plain[usize::from(pattern)][i % QUAD];
                let at = chunk * CHUNK_QUADS * QUAD + i;
                let (x, y) = ((at % job.width) as i32, (at / job.width) as i32);
                pixel.bits = data_bits * change.data_bytes() as f32 / data.len().max(1) as f32
                    + if pattern == 0 { 0.0 } else { pattern_bits / busy as f32 };
                pixel.origin = match (base, change) {
                    (Base::Clear, PixelChange::Nothing) => Origin::Clear,
                    (Base::Guess, PixelChange::Nothing) => Origin::under(job.sources.first(), job.keys, x, y),
                    (Base::Above, PixelChange::Nothing) => Origin::Above,
                    (_, PixelChange::Palette) => Origin::Palette,
                    _ => Origin::Stored,
                };
            }
        }
        Ok(())
    }

    /// The next block's bytes, in place or unpacked into `scratch`, and `overhang` bytes more.
    #[inline]
    fn block<'a, 'file: 'a>(
        &self,
        reader: &mut Reader<'file>,
        scratch: &'a mut [u8],
        overhang: usize,
    ) -> Result<&'a [u8], Error> {
        let header = reader.varint()? as usize;
        let in_place = reader.rest();
        let stored = reader.bytes(header >> 1)?;
        let block = if header & 1 == 0 {
            in_place.get(..stored.len() + overhang)
        } else {
            let len = lz4_flex::block::decompress_into_with_dict(stored, scratch, &self.lz4_dictionary);
            len.ok().and_then(|len| scratch.get(..len + overhang))
        };
        block.ok_or(Error::Damaged("a block of a frame does not unpack"))
    }

    /// The portable twin of `x86::expand` and `vectors_128::expand`.
    fn expand(&self, chunk: &QuadChunk, out: &mut [Pixel]) -> Option<usize> {
        let nonzero = |bytes: &[u8; GROUP]| bytes.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(byte != 0));
        chunk.for_each_quad(out, nonzero, |pattern, data, guess, above| {
            std::array::from_fn(|i| {
                let (Way(base, change), offset) = self.plain[usize::from(pattern)][i];
                let bytes = std::array::from_fn(|byte| data[(usize::from(offset) + byte) % QUAD_BYTES]);
                let amount = change.amount(bytes, &self.tables.palette);
                let base = match base {
                    Base::Clear => [0; 4],
                    Base::Guess => guess[i],
                    Base::Above => above[i],
                };
                std::array::from_fn(|channel| base[channel].wrapping_add(amount[channel]))
            })
        })
    }
}

pub type QuadPixels = [Pixel; QUAD];

/// Quads whose patterns are looked over at once for those that change anything.
pub const GROUP: usize = 64;

impl QuadChunk<'_> {
    /// Replaces each quad of the guess in `out` with `make(pattern, data, guess, above)`, but for
    /// those of pattern 0. `nonzero` gives a bit for each byte that is.
    /// Returns the number of data bytes used, or `None` if they ran out.
    #[inline(always)]
    pub fn for_each_quad(
        &self,
        out: &mut [Pixel],
        nonzero: impl Fn(&[u8; GROUP]) -> u64,
        make: impl Fn(u8, &[u8; QUAD_BYTES], QuadPixels, QuadPixels) -> QuadPixels,
    ) -> Option<usize> {
        // A quad has no row above if it starts in the first row, or if that row overlaps the quad.
        let reach = if self.width < QUAD { usize::MAX } else { self.width };
        let (whole, rest) = self.patterns.as_chunks::<GROUP>();
        let mut last = [0; GROUP];
        last[..rest.len()].copy_from_slice(rest);

        let mut data = self.data;
        for (patterns, first) in whole.iter().chain([&last]).zip((self.first_pixel..).step_by(GROUP * QUAD)) {
            let mut busy = nonzero(patterns);
            while busy != 0 {
                let index = busy.trailing_zeros() as usize;
                busy &= busy - 1;
                let pattern = patterns[index % GROUP];
                let bytes = data.first_chunk()?;
                data = &data[usize::from(self.tables.lengths[usize::from(pattern)]).min(QUAD_BYTES)..];
                let at = first + index * QUAD;
                if at >= reach
                    && let Some(rows) = out.get_mut(at - reach..at + QUAD)
                {
                    let above = *rows.first_chunk()?;
                    let quad = rows.last_chunk_mut()?;
                    *quad = make(pattern, bytes, *quad, above);
                } else {
                    std::hint::cold_path();
                    let above = at.checked_sub(reach).and_then(|above| out[above..].first_chunk().copied());
                    let guess = std::array::from_fn(|i| out.get(at + i).copied().unwrap_or_default());
                    let made = make(pattern, bytes, guess, above.unwrap_or_default());
                    for (pixel, made) in out[at..].iter_mut().zip(made) {
                        *pixel = made;
                    }
                }
            }
        }
        Some(self.data.len() - data.len())
    }
}
