//! Picks the pack's 256 patterns, and the cheapest of them for each quad.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;
use tabor_formats::internal::pack::fast::{Pattern, QUAD, WAYS};

use super::quads::{PaletteIndex, Quad, WaySet};
use crate::tally::commonest;

/// Training weighs this many candidate patterns against this many quads, at most.
const MAX_CANDIDATES: usize = 2500;
const MAX_QUADS: usize = 12_000;
/// Four times RGBA, which can make any quad.
const FALLBACK: Pattern = Pattern([WAYS.len() as u8 - 1; QUAD]);

type QuadWays = [WaySet; QUAD];

pub struct Patterns {
    /// Cheapest first.
    list: Vec<Pattern>,
    offsets: Vec<([usize; QUAD], usize)>,
    /// For each place in a quad and each byte of its set of ways, a bit for each pattern that fits.
    fitting: Vec<[u64; 4]>,
}

/// The best patterns for a quad: of equally short ways, one takes the first and one the last.
fn ideal(ways: &QuadWays) -> [Pattern; 2] {
    let first = ways.map(|set| set.trailing_zeros() as u8);
    let bytes = |way: u8| WAYS[usize::from(way)].1.data_bytes();
    let last = std::array::from_fn(|i| {
        let equals = (first[i]..WAYS.len() as u8).take_while(|&way| bytes(way) == bytes(first[i]));
        equals.filter(|way| ways[i] >> way & 1 == 1).last().unwrap_or(first[i])
    });
    [Pattern(first), Pattern(last)]
}

/// For each place in a quad and each way, a bit for each of some quads that it fits.
struct Fits(Vec<Vec<u64>>);

impl Fits {
    fn new(quads: &[(QuadWays, u32)]) -> Self {
        let of = |slot: usize| {
            let bit = |(i, (ways, _)): (usize, &(QuadWays, u32))| {
                u64::from(ways[slot / WAYS.len()] >> (slot % WAYS.len()) & 1) << i
            };
            quads.chunks(64).map(|word| word.iter().enumerate().map(bit).sum()).collect()
        };
        Self((0..QUAD * WAYS.len()).map(of).collect())
    }

    /// Calls `visit` with each quad that `pattern` fits, among those set in `among`.
    fn each(&self, pattern: Pattern, among: &[u64], mut visit: impl FnMut(usize)) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|i| &self.0[i * WAYS.len() + usize::from(pattern.0[i])][..among.len()]);
        for word in 0..among.len() {
            let mut bits = among[word] & a[word] & b[word] & c[word] & d[word];
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

impl Patterns {
    /// Greedy: each time the pattern that saves the sample most bytes.
    pub fn train(sample: &[Vec<Quad>], palette: &PaletteIndex) -> Self {
        let ways: Vec<QuadWays> =
            sample.par_iter().flatten_iter().map(|quad| quad.map(|place| place.ways(palette))).collect();
        let candidates = commonest(ways.iter().flat_map(ideal), MAX_CANDIDATES);
        let step = ways.len().div_ceil(4 * MAX_QUADS) | 1;
        let quads = commonest(ways.into_iter().step_by(step), MAX_QUADS);
        let fits = Fits::new(&quads);

        let mut lengths = vec![FALLBACK.data_bytes(); quads.len()];
        // For each length, the quads that so far take more.
        let mut longer = vec![vec![u64::MAX; quads.len().div_ceil(64)]; FALLBACK.data_bytes()];
        let adopt = |pattern: Pattern, lengths: &mut [usize], longer: &mut [Vec<u64>]| {
            let length = pattern.data_bytes();
            fits.each(pattern, &longer[length].clone(), |quad| {
                for set in longer[length..lengths[quad]].iter_mut() {
                    set[quad / 64] &= !(1 << (quad % 64));
                }
                lengths[quad] = length;
            });
        };
        let mut list = vec![Pattern::UNCHANGED, FALLBACK];
        adopt(Pattern::UNCHANGED, &mut lengths, &mut longer);
        // Gains only fall, so a stale one in the heap is an upper bound.
        let others = candidates.iter().filter(|(pattern, _)| pattern.data_bytes() < FALLBACK.data_bytes());
        let mut heap: BinaryHeap<_> = others.map(|&(pattern, _)| (usize::MAX, Reverse(pattern))).collect();
        while list.len() < 256
            && let Some((believed, Reverse(pattern))) = heap.pop()
        {
            let length = pattern.data_bytes();
            let mut gain = 0;
            fits.each(pattern, &longer[length], |quad| gain += (lengths[quad] - length) * quads[quad].1 as usize);
            if gain < believed {
                if gain > 0 {
                    heap.push((gain, Reverse(pattern)));
                }
                continue;
            }
            list.push(pattern);
            adopt(pattern, &mut lengths, &mut longer);
        }
        // The sort is stable: of equal patterns the more useful wins, which gives LZ4 longer runs.
        list.sort_by_key(|pattern| pattern.data_bytes());
        Self::new(list)
    }

    fn new(list: Vec<Pattern>) -> Self {
        let mut fitting = vec![[0; 4]; QUAD * 2 * 256];
        for (number, pattern) in list.iter().enumerate() {
            for (place, way) in pattern.0.into_iter().map(usize::from).enumerate() {
                for byte in (0..256).filter(|byte| byte >> (way % 8) & 1 == 1) {
                    fitting[(place * 2 + way / 8) * 256 + byte][number / 64] |= 1 << (number % 64);
                }
            }
        }
        Self { offsets: list.iter().map(|pattern| (pattern.offsets(), pattern.data_bytes())).collect(), list, fitting }
    }

    fn cheapest(&self, ways: QuadWays) -> usize {
        let mut fits = [u64::MAX; 4];
        for (place, [low, high]) in ways.map(WaySet::to_le_bytes).into_iter().enumerate() {
            let [low, high] = [usize::from(low), 256 + usize::from(high)].map(|byte| self.fitting[place * 512 + byte]);
            fits = std::array::from_fn(|word| fits[word] & (low[word] | high[word]));
        }
        // The fallback always fits.
        fits.iter().position(|&word| word != 0).map_or(0, |word| word * 64 + fits[word].trailing_zeros() as usize)
    }

    /// A chunk's pattern bytes and data bytes.
    pub fn blocks(&self, chunk: &[Quad], palette: &PaletteIndex) -> [Vec<u8>; 2] {
        let mut numbers = Vec::with_capacity(chunk.len());
        let mut data = Vec::new();
        for quad in chunk {
            let number = self.cheapest(quad.map(|place| place.ways(palette)));
            numbers.push(number as u8);
            let start = data.len();
            let (offsets, length) = self.offsets[number];
            if length > 0 {
                data.resize(start + length, 0);
                for ((place, way), offset) in quad.iter().zip(self.list[number].ways()).zip(offsets) {
                    let len = way.1.data_bytes();
                    data[start + offset..][..len].copy_from_slice(&place.bytes(way, palette).1[..len]);
                }
            }
        }
        [numbers, data]
    }

    pub fn into_list(self) -> Vec<Pattern> {
        self.list
    }
}
