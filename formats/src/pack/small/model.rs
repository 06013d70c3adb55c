//! What all images of a `small` pack share, as it is stored.

use super::ans::{CHOICE_STATE_BITS, CHOICE_SYMBOLS, TOKEN_COUNT, VALUE_STATE_BITS};
use super::contexts::{CHOICE_CONTEXTS, CLASSES, VALUE_CONTEXTS, class_kind};
use super::palette::Palette;
use super::predictor::{Predictor, Weights, coded_channels};
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};

/// The shape of one family of tables.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub contexts: usize,
    pub max_tables: usize,
    /// Distributions in one table.
    pub distributions: usize,
    pub symbols: usize,
    pub state_bits: u32,
}

pub const CHOICES: Family = Family {
    contexts: CHOICE_CONTEXTS,
    max_tables: 32,
    distributions: CHOICE_SYMBOLS,
    symbols: CHOICE_SYMBOLS,
    state_bits: CHOICE_STATE_BITS,
};

pub const VALUES: Family = Family {
    contexts: VALUE_CONTEXTS,
    max_tables: 64,
    distributions: 1,
    symbols: TOKEN_COUNT,
    state_bits: VALUE_STATE_BITS,
};

impl Family {
    /// The memory that a decoder takes for one table.
    pub const fn table_memory_bytes(self) -> usize {
        (self.distributions << self.state_bits) * size_of::<u32>()
    }
}

/// The memory that a decoder takes besides the tables, at most.
pub const FIXED_MEMORY_BYTES: usize = 88 << 10;

/// Many contexts share few tables: that keeps the file small and the tables in the cache.
#[derive(Clone, Debug)]
pub struct SmallTables {
    pub by_context: Vec<u8>,
    /// By table, distribution and symbol.
    pub counts: Vec<u16>,
}

impl SmallTables {
    fn write(&self, family: Family, out: &mut Vec<u8>) {
        out.count(self.counts.len() / (family.distributions * family.symbols));
        out.extend(&self.by_context);
        for &count in self.counts.iter() {
            out.varint(count.into());
        }
    }

    fn read(family: Family, reader: &mut Reader) -> Result<Self, Error> {
        let tables = reader.count(family.max_tables)?;
        let by_context = reader.bytes(family.contexts)?.to_vec();
        ensure(by_context.iter().all(|&table| usize::from(table) < tables), "a context has no table")?;
        let counts = reader.list(tables * family.distributions * family.symbols, Reader::varint)?;
        for distribution in counts.chunks(family.symbols) {
            let sum: u64 = distribution.iter().map(|&count| u64::from(count)).sum();
            ensure(sum == 0 || sum == 1 << family.state_bits, "a distribution does not add up")?;
        }
        Ok(Self { by_context, counts: counts.into_iter().map(|count| count as u16).collect() })
    }
}

#[derive(Clone, Debug)]
pub struct SmallModel {
    pub choices: SmallTables,
    pub values: SmallTables,
    /// By class and channel.
    pub weights: Vec<[Weights; 4]>,
    pub palette: Palette,
}

/// The class and channel of each stored set of weights, in stored order.
fn stored_weights() -> impl Iterator<Item = (usize, usize)> {
    (0..CLASSES).flat_map(|class| coded_channels(class_kind(class as u8)).iter().map(move |&channel| (class, channel)))
}

pub fn predictors(weights: &[[Weights; 4]]) -> Box<[Predictor; CLASSES]> {
    Box::new(std::array::from_fn(|class| Predictor::new(class_kind(class as u8), weights[class])))
}

impl SmallModel {
    pub fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.choices.write(CHOICES, &mut out);
        self.values.write(VALUES, &mut out);
        for (class, channel) in stored_weights() {
            self.weights[class][channel].write(&mut out);
        }
        self.palette.write(&mut out);
        out
    }

    pub fn read(reader: &mut Reader) -> Result<Self, Error> {
        let choices = SmallTables::read(CHOICES, reader)?;
        let values = SmallTables::read(VALUES, reader)?;
        let mut weights = vec![[Weights::default(); 4]; CLASSES];
        for (class, channel) in stored_weights() {
            weights[class][channel] = Weights::read(reader)?;
        }
        Ok(Self { choices, values, weights, palette: Palette::read(reader)? })
    }
}
