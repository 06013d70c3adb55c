//! The tables of an open `small` pack, and the split of an image into strips.

use super::contexts::CLASSES;
use super::kernels::{Kernels, Portable};
use super::model::{SmallModel, predictors};
use super::palette::{MAX_SHORTLIST, SHORTLISTS, rank_context};
use super::predictor::Predictor;
use super::row::STRIP_WIDTH;
use super::stream::{Choices, Values};
use super::strip::Strip;
use super::trace::Ledger;
use super::vectors_128::Vectors128;
use crate::bytes::Reader;
use crate::error::{Error, ensure};
use crate::pack::dictionary::Pixel;
use crate::pack::job::DecodeJob;
use crate::pack::layout::DATA_PADDING;
use crate::pack::trace::PixelTrace;

#[derive(Debug)]
pub struct SmallDecoder {
    pub(super) choices: Choices,
    pub(super) values: Values,
    pub(super) predictors: Box<[Predictor; CLASSES]>,
    pub(super) colours: Vec<u32>,
    /// Each list's rank context, then its indices: a rank indexes it directly.
    pub(super) shortlists: Box<[[u16; MAX_SHORTLIST + 1]; SHORTLISTS]>,
}

impl SmallDecoder {
    pub fn read(reader: &mut Reader) -> Result<Self, Error> {
        let SmallModel { choices, values, weights, palette } = SmallModel::read(reader)?;
        let mut shortlists = Box::new([[rank_context(0) as u16; MAX_SHORTLIST + 1]; SHORTLISTS]);
        for (slots, list) in shortlists.iter_mut().zip(&palette.shortlists) {
            slots[0] = rank_context(list.len()) as u16;
            slots[1..][..list.len()].copy_from_slice(list);
        }
        Ok(Self {
            choices: Choices::choices(&choices),
            values: Values::values(&values),
            predictors: predictors(&weights),
            colours: palette.colours,
            shortlists,
        })
    }

    pub fn memory_bytes(&self) -> usize {
        let fixed = size_of_val(&*self.predictors) + size_of_val(&*self.shortlists);
        fixed + self.choices.memory_bytes() + self.values.memory_bytes() + size_of_val(&self.colours[..])
    }

    pub(in crate::pack) fn decode(&self, job: DecodeJob, out: &mut [Pixel]) -> Result<(), Error> {
        match job.instructions {
            #[cfg(target_arch = "x86_64")]
            crate::cpu::Instructions::Avx2(kernels) => self.decode_strips(kernels, &job, out),
            other if other.is_vectors_128() => self.decode_strips(Vectors128, &job, out),
            _ => self.decode_strips(Portable, &job, out),
        }
    }

    pub(in crate::pack) fn trace(&self, job: DecodeJob, out: &mut [PixelTrace]) -> Result<(), Error> {
        let mut pixels = vec![[0; 4]; out.len()];
        self.decode_strips(&Ledger::new(&job, out), &job, &mut pixels)
    }

    fn decode_strips(&self, kernels: impl Kernels, job: &DecodeJob, out: &mut [Pixel]) -> Result<(), Error> {
        let mut reader = job.reader.clone();
        for left in (0..job.width).step_by(STRIP_WIDTH) {
            let is_last = left + STRIP_WIDTH >= job.width;
            let len =
                if is_last { reader.rest().len().saturating_sub(DATA_PADDING) } else { reader.varint()? as usize };
            let bytes = reader.rest();
            reader.bytes(len)?;
            let whole = Strip { decoder: self, kernels, job, left }.decode(bytes, len, out);
            ensure(whole, "a frame's bits do not end where they should")?;
        }
        Ok(())
    }
}
