//! Counts symbols, and codes them with the pack's tables.

use tabor_formats::internal::pack::small::{
    CHOICE_STATES, CHOICES, Family, SmallTables, TOKENS, VALUE_STATES, VALUES, steps,
};

use super::walk::Sink;

/// The token of each byte.
const TOKEN_OF: [u8; 256] = {
    let mut tokens = [0; 256];
    let mut byte = 0;
    let mut token = 0;
    while byte < 256 {
        if token + 1 < TOKENS.len() && TOKENS[token + 1].first as usize == byte {
            token += 1;
        }
        tokens[byte] = token as u8;
        byte += 1;
    }
    tokens
};

fn slot(family: Family, table: usize, distribution: u8, symbol: u8) -> usize {
    (table * family.distributions + usize::from(distribution)) * family.symbols + usize::from(symbol)
}

/// How often each symbol occurs, by context, distribution and symbol.
pub struct Counts {
    pub choices: Vec<u64>,
    pub values: Vec<u64>,
}

impl Default for Counts {
    fn default() -> Self {
        let [choices, values] = [CHOICES, VALUES].map(|family| vec![0; slot(family, family.contexts, 0, 0)]);
        Self { choices, values }
    }
}

impl Counts {
    pub fn merge(mut self, other: Self) -> Self {
        let theirs = other.choices.iter().chain(&other.values);
        for (sum, count) in self.choices.iter_mut().chain(&mut self.values).zip(theirs) {
            *sum += count;
        }
        self
    }
}

impl Sink for Counts {
    fn choice(&mut self, _: usize, context: usize, previous: u8, symbol: u8) {
        self.choices[slot(CHOICES, context, previous, symbol)] += 1;
    }

    fn value(&mut self, context: usize, byte: u8) {
        self.values[slot(VALUES, context, 0, TOKEN_OF[usize::from(byte)])] += 1;
    }
}

#[derive(Clone, Copy)]
pub enum Symbol {
    Choice { state: u8, context: u16, previous: u8, symbol: u8 },
    Value { context: u16, byte: u8 },
}

impl Sink for Vec<Symbol> {
    fn choice(&mut self, state: usize, context: usize, previous: u8, symbol: u8) {
        self.push(Symbol::Choice { state: state as u8, context: context as u16, previous, symbol });
    }

    fn value(&mut self, context: usize, byte: u8) {
        self.push(Symbol::Value { context: context as u16, byte });
    }
}

/// A family's tables, turned round for encoding.
struct Code<'a> {
    family: Family,
    tables: &'a SmallTables,
    /// Where each symbol's states start in `states`.
    starts: Vec<u32>,
    states: Vec<u16>,
}

/// Some bits, and how many.
type RawBits = (u16, u8);

impl<'a> Code<'a> {
    fn new(family: Family, tables: &'a SmallTables) -> Self {
        let mut starts = Vec::new();
        let mut states = Vec::new();
        for counts in tables.counts.chunks(family.symbols) {
            starts.extend(
                counts
                    .iter()
                    .scan(states.len() as u32, |next, &count| Some(std::mem::replace(next, *next + u32::from(count)))),
            );
            let steps = steps(counts, family.state_bits);
            let mut by_symbol: Vec<u16> = (0..steps.len() as u16).collect();
            by_symbol.sort_by_key(|&state| steps[usize::from(state)].symbol);
            states.extend(by_symbol);
        }
        Self { family, tables, starts, states }
    }

    /// Moves `state` to the one from which a decoder yields `symbol` and, by the returned bits,
    /// comes to the present one.
    #[inline]
    fn step_back(&self, state: &mut u16, context: u16, distribution: u8, symbol: u8) -> RawBits {
        let slot = slot(self.family, self.tables.by_context[usize::from(context)].into(), distribution, symbol);
        let count = self.tables.counts[slot];
        let target = *state + (1 << self.family.state_bits);
        let most = self.family.state_bits - count.ilog2();
        let bits = most - u32::from(target >> most < count);
        *state = self.states[self.starts[slot] as usize + usize::from((target >> bits) - count)];
        (target & ((1 << bits) - 1), bits as u8)
    }
}

pub struct Codes<'a> {
    choices: Code<'a>,
    values: Code<'a>,
}

impl<'a> Codes<'a> {
    pub fn new(choices: &'a SmallTables, values: &'a SmallTables) -> Self {
        Self { choices: Code::new(CHOICES, choices), values: Code::new(VALUES, values) }
    }

    /// ANS is last in, first out: the symbols are coded backwards so that they decode forwards.
    pub fn encode(&self, symbols: &[Symbol]) -> Vec<u8> {
        let mut choice_states = [0; CHOICE_STATES];
        let mut value_states = [0; VALUE_STATES];
        let mut pieces: Vec<RawBits> = Vec::with_capacity(symbols.len() + CHOICE_STATES + VALUE_STATES);
        pieces.extend(symbols.iter().rev().map(|symbol| match *symbol {
            Symbol::Choice { state, context, previous, symbol } => {
                self.choices.step_back(&mut choice_states[usize::from(state)], context, previous, symbol)
            }
            Symbol::Value { context, byte } => {
                let [first, second, mut state] = value_states;
                let symbol = TOKEN_OF[usize::from(byte)];
                let (bits, len) = self.values.step_back(&mut state, context, 0, symbol);
                value_states = [state, first, second];
                let token = TOKENS[usize::from(symbol)];
                (bits << token.raw_bits | u16::from(byte - token.first), len + token.raw_bits)
            }
        }));
        pieces.extend(value_states.iter().rev().map(|&state| (state, VALUES.state_bits as u8)));
        pieces.extend(choice_states.iter().rev().map(|&state| (state, CHOICES.state_bits as u8)));

        let mut out = Vec::new();
        let mut buffer = 0u64;
        let mut buffered = 0;
        for &(bits, len) in pieces.iter().rev() {
            buffer |= u64::from(bits) << buffered;
            buffered += usize::from(len);
            if buffered >= 32 {
                out.extend((buffer as u32).to_le_bytes());
                buffer >>= 32;
                buffered -= 32;
            }
        }
        out.extend(&buffer.to_le_bytes()[..buffered.div_ceil(8)]);
        out
    }
}
