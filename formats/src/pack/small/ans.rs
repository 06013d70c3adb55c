//! The entropy code: tabled asymmetric numeral systems (tANS) over fixed tables.
//!
//! There are two families of tables. *Choices* code flags and pixel kinds; each has a distribution
//! for every previous symbol. *Values* code a byte as a token and a few raw bits.

pub const CHOICE_SYMBOLS: usize = 8;
pub const CHOICE_STATE_BITS: u32 = 7;
pub const VALUE_STATE_BITS: u32 = 8;
/// Symbols take turns on this many states, so that a decoder's table look-ups overlap.
pub const CHOICE_STATES: usize = 2;
pub const VALUE_STATES: usize = 3;
pub const TOKEN_COUNT: usize = 48;

/// A run of byte values that share one symbol.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub first: u8,
    pub raw_bits: u8,
}

/// In order of byte value. Taken as signed, the bytes near zero have a token each, and the tokens
/// double in width with every fourth beyond them.
pub const TOKENS: [Token; TOKEN_COUNT] = {
    let mut tokens = [Token { first: 0, raw_bits: 0 }; TOKEN_COUNT];
    let mut i = 0;
    let mut first = 0u8;
    while i < TOKEN_COUNT {
        let from_zero = if i < TOKEN_COUNT / 2 { i } else { TOKEN_COUNT - 1 - i };
        let raw_bits = (from_zero / 4).saturating_sub(1) as u8;
        tokens[i] = Token { first, raw_bits };
        first = first.wrapping_add(1 << raw_bits);
        i += 1;
    }
    tokens
};

/// The byte that stands for the `n`th likeliest of something: 0, -1, 1, -2, ...
#[inline(always)]
pub fn ordinal_to_byte(n: u8) -> u8 {
    (n >> 1) ^ (n & 1).wrapping_neg()
}

#[inline(always)]
pub fn byte_to_ordinal(byte: u8) -> u8 {
    (byte << 1) ^ (byte as i8 >> 7) as u8
}

/// What a decoder does in one state: yield `symbol`, and go to `next` plus `bits` read bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct AnsStep {
    pub symbol: u8,
    pub bits: u8,
    pub next: u16,
}

/// The step for each state of a distribution whose `counts` add up to `1 << state_bits`.
/// If they are all zero, symbol 0 is certain.
pub fn steps(counts: &[u16], state_bits: u32) -> Vec<AnsStep> {
    let states = 1usize << state_bits;
    if counts.iter().all(|&count| count == 0) {
        return steps(&[states as u16], state_bits);
    }
    let mut steps = vec![AnsStep::default(); states];
    // The stride is odd, so it visits every state; it scatters each symbol's states evenly.
    let stride = states / 2 + states / 8 + 3;
    let mut state = 0;
    for (symbol, &count) in counts.iter().enumerate() {
        for _ in 0..count {
            steps[state].symbol = symbol as u8;
            state = (state + stride) % states;
        }
    }
    let mut ranks = counts.to_vec();
    for step in &mut steps {
        let rank = &mut ranks[usize::from(step.symbol)];
        step.bits = (state_bits - rank.ilog2()) as u8;
        step.next = (*rank << step.bits) - states as u16;
        *rank += 1;
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tokens_cover_every_byte_once() {
        let bytes: Vec<u8> = TOKENS.iter().flat_map(|t| (0..1 << t.raw_bits).map(|raw| t.first + raw)).collect();
        assert_eq!(bytes, (0..=255).collect::<Vec<u8>>());
    }

    #[test]
    fn ordinals_alternate_around_zero() {
        assert_eq!([0, 1, 2, 3, 255].map(|n| ordinal_to_byte(n) as i8), [0, -1, 1, -2, -128]);
        assert!((0..=255).all(|n| byte_to_ordinal(ordinal_to_byte(n)) == n));
    }

    #[test]
    fn each_symbol_leads_to_every_state_exactly_once() {
        let steps = steps(&[200, 0, 55, 1], 8);
        for symbol in [0, 2, 3] {
            let own = steps.iter().filter(|step| step.symbol == symbol);
            let mut reached: Vec<u16> = own.flat_map(|step| step.next..step.next + (1 << step.bits)).collect();
            reached.sort_unstable();
            assert_eq!(reached, (0..256).collect::<Vec<u16>>());
        }
    }
}
