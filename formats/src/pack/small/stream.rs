//! Reads symbols from a strip's bits.

use super::ans::{
    AnsStep, CHOICE_STATE_BITS, CHOICE_STATES, CHOICE_SYMBOLS, TOKENS, Token, VALUE_STATE_BITS, VALUE_STATES, steps,
};
use super::contexts::{CHOICE_CONTEXTS, VALUE_CONTEXTS};
use super::kernels::{KernelPurpose, Kernels};
use super::model::{CHOICES, Family, SmallTables, VALUES};

/// A family of tables as a decoder wants them.
#[derive(Debug)]
pub struct Steps<T, const CONTEXTS: usize> {
    /// Where each context's table starts.
    starts: Box<[u16; CONTEXTS]>,
    steps: Vec<T>,
}

/// A [`Steps`] in a form that stays in registers.
#[derive(Clone, Copy)]
pub struct View<'a, T, const CONTEXTS: usize>(&'a [u16; CONTEXTS], &'a [T]);

impl<'a, T, const CONTEXTS: usize> View<'a, T, CONTEXTS> {
    #[inline(always)]
    fn step(self, context: usize, state: usize) -> &'a T {
        &self.1[usize::from(self.0[context]) + state]
    }
}

impl<T, const CONTEXTS: usize> Steps<T, CONTEXTS> {
    fn new(family: Family, tables: &SmallTables, convert: impl Fn(AnsStep) -> T) -> Self {
        let mut all = Vec::with_capacity((tables.counts.len() / family.symbols) << family.state_bits);
        all.extend(
            tables.counts.chunks(family.symbols).flat_map(|counts| steps(counts, family.state_bits)).map(convert),
        );
        let start =
            |context: usize| (usize::from(tables.by_context[context]) * family.distributions) << family.state_bits;
        Self { starts: Box::new(std::array::from_fn(|context| start(context) as u16)), steps: all }
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_, T, CONTEXTS> {
        View(&self.starts, &self.steps)
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&self.steps[..])
    }
}

/// Each field is a byte of its own: loading one is cheaper than picking it out of a word.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub struct ChoiceStep {
    bits: u8,
    symbol: u8,
    /// With the symbol above the state, so that the next look-up lands in the distribution that
    /// follows that symbol.
    next: u16,
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub struct ValueStep {
    /// Those of the state and the raw ones together.
    bits: u8,
    raw_bits: u8,
    first: u8,
    next: u8,
}

pub type Choices = Steps<ChoiceStep, CHOICE_CONTEXTS>;
pub type Values = Steps<ValueStep, VALUE_CONTEXTS>;

impl Choices {
    pub fn choices(tables: &SmallTables) -> Self {
        Self::new(CHOICES, tables, |AnsStep { symbol, bits, next }| ChoiceStep {
            bits,
            symbol,
            next: u16::from(symbol) << CHOICE_STATE_BITS | next,
        })
    }
}

impl Values {
    pub fn values(tables: &SmallTables) -> Self {
        Self::new(VALUES, tables, |AnsStep { symbol, bits, next }| {
            let Token { first, raw_bits } = TOKENS[usize::from(symbol)];
            ValueStep { bits: bits + raw_bits, raw_bits, first, next: next as u8 }
        })
    }
}

/// After a [`Stream::refill`], four values or eight choices may be read.
#[derive(Clone, Copy)]
pub struct Stream<'a, K> {
    kernels: K,
    bytes: &'a [u8],
    loaded_bytes: u32,
    buffer: u64,
    buffered_bits: u32,
    /// Each has the symbol that it last gave above the state.
    choice_states: [usize; CHOICE_STATES],
    value_states: [usize; VALUE_STATES],
}

const CHOICE_STATE_MASK: usize = (1 << CHOICE_STATE_BITS) - 1;

impl<'a, K: Kernels> Stream<'a, K> {
    /// `bytes` must go on for 16 bytes past the strip's end.
    pub fn new(kernels: K, bytes: &'a [u8]) -> Self {
        let mut stream = Self {
            kernels,
            bytes,
            loaded_bytes: 0,
            buffer: 0,
            buffered_bits: 0,
            choice_states: [0; _],
            value_states: [0; _],
        };
        stream.refill();
        stream.choice_states = std::array::from_fn(|_| stream.take(CHOICE_STATE_BITS));
        stream.value_states = std::array::from_fn(|_| stream.take(VALUE_STATE_BITS));
        stream
    }

    /// Tops the buffer up to 56 bits or more. Past the end it reads zeros.
    #[inline(always)]
    pub fn refill(&mut self) {
        let at = self.loaded_bytes as usize;
        if let Some(word) = self.bytes.get(at..at + 8) {
            self.buffer |= u64::from_le_bytes(word.try_into().unwrap_or_default()).wrapping_shl(self.buffered_bits);
        } else {
            std::hint::cold_path();
        }
        self.loaded_bytes = self.loaded_bytes.wrapping_add((!self.buffered_bits & 63) >> 3);
        self.buffered_bits |= 56;
    }

    #[inline(always)]
    fn take(&mut self, count: u32) -> usize {
        let bits = self.kernels.low_bits(self.buffer, count);
        self.buffer = self.buffer.wrapping_shr(count);
        self.buffered_bits = self.buffered_bits.wrapping_sub(count);
        bits as usize
    }

    /// Sets the symbol that the next choice on a state is taken to follow.
    #[inline(always)]
    pub fn follow(&mut self, state: usize, previous: u8) {
        let state = &mut self.choice_states[state];
        *state = (usize::from(previous) % CHOICE_SYMBOLS) << CHOICE_STATE_BITS | *state & CHOICE_STATE_MASK;
    }

    #[inline(always)]
    pub fn choice(&mut self, tables: View<ChoiceStep, CHOICE_CONTEXTS>, state: usize, context: usize) -> u8 {
        let step = tables.step(context, self.choice_states[state]);
        self.choice_states[state] = usize::from(step.next) + self.take(step.bits.into());
        step.symbol
    }

    #[inline(always)]
    pub fn value(&mut self, tables: View<ValueStep, VALUE_CONTEXTS>, context: usize) -> u8 {
        let [state, second, third] = self.value_states;
        let step = tables.step(context, state);
        let bits = self.take(step.bits.into());
        self.value_states = [second, third, usize::from(step.next) + bits.wrapping_shr(step.raw_bits.into())];
        step.first.wrapping_add(self.kernels.low_bits(bits as u64, step.raw_bits.into()) as u8)
    }

    #[inline(always)]
    fn bits_read(&self) -> u64 {
        (u64::from(self.loaded_bytes) * 8).wrapping_sub(u64::from(self.buffered_bits & 63))
    }

    #[inline(always)]
    pub fn note(&self, purpose: KernelPurpose) {
        self.kernels.note(self.bits_read(), purpose);
    }

    /// Whether the stream ended as a whole one does: after `len` bytes, with all states at zero.
    pub fn is_finished(&self, len: usize) -> bool {
        self.bits_read().div_ceil(8) == len as u64
            && self.choice_states.iter().all(|state| state & CHOICE_STATE_MASK == 0)
            && self.value_states == [0; VALUE_STATES]
    }
}
