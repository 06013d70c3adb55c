//! Groups contexts whose symbols are distributed alike, and gives each group one table.

use tabor_formats::internal::pack::small::{Family, SmallTables};

const ROUNDS: usize = 4;
/// What one used symbol of a table takes in the file.
const STORED_BITS_A_SYMBOL: f32 = 6.0;
/// Stands in for the count of a symbol that a group has not seen.
const UNSEEN: f32 = 0.1;

/// A context that occurs: the symbols that it has, with their counts.
struct Context {
    index: usize,
    counts: Vec<(usize, f32)>,
    /// Its bits under a table of its own.
    own_bits: f32,
}

impl Context {
    /// The bits that it loses under a table with the given bits for each symbol.
    fn loss(&self, bits: &[f32]) -> f32 {
        self.counts.iter().map(|&(symbol, count)| count * bits[symbol]).sum::<f32>() - self.own_bits
    }
}

fn symbol_bits(family: Family, counts: &[u64]) -> Vec<f32> {
    let of_distribution = |counts: &[u64]| {
        let total = libm::log2f(counts.iter().sum::<u64>() as f32 + UNSEEN * counts.len() as f32);
        counts.iter().map(|&count| total - libm::log2f(count as f32 + UNSEEN)).collect::<Vec<f32>>()
    };
    counts.chunks(family.symbols).flat_map(of_distribution).collect()
}

fn coded_bits(family: Family, counts: &[u64]) -> f32 {
    symbol_bits(family, counts).iter().zip(counts).map(|(bits, &count)| bits * count as f32).sum()
}

fn add(sum: &mut [u64], counts: &[u64]) {
    for (sum, count) in sum.iter_mut().zip(counts) {
        *sum += count;
    }
}

/// `counts` is by context, distribution and symbol. Makes at most `most` tables.
pub fn tables(family: Family, counts: &[u64], most: usize) -> SmallTables {
    let size = family.distributions * family.symbols;
    let counts_of = |context: &Context| &counts[context.index * size..][..size];
    let occurring = counts.chunks(size).enumerate().filter(|(_, counts)| counts.iter().any(|&count| count > 0));
    let contexts: Vec<Context> = occurring
        .map(|(index, counts)| Context {
            index,
            counts: counts
                .iter()
                .enumerate()
                .filter(|(_, count)| **count > 0)
                .map(|(i, &count)| (i, count as f32))
                .collect(),
            own_bits: coded_bits(family, counts),
        })
        .collect();
    let sums = |groups: &[usize]| {
        let mut sums = vec![vec![0; size]; groups.iter().max().map_or(1, |last| last + 1)];
        for (context, &group) in contexts.iter().zip(groups) {
            add(&mut sums[group], counts_of(context));
        }
        sums
    };

    // Seed each new group with the context that the groups so far serve worst.
    let mut groups = vec![0; contexts.len()];
    let pooled = symbol_bits(family, &sums(&groups)[0]);
    let mut losses: Vec<f32> = contexts.iter().map(|context| context.loss(&pooled)).collect();
    for group in 1..most * 2 {
        let Some(worst) = (0..contexts.len()).max_by(|&a, &b| losses[a].total_cmp(&losses[b])) else { break };
        let bits = symbol_bits(family, counts_of(&contexts[worst]));
        for (i, context) in contexts.iter().enumerate() {
            let loss = context.loss(&bits);
            if loss < losses[i] {
                losses[i] = loss;
                groups[i] = group;
            }
        }
    }
    let settle = |mut groups: Vec<usize>| {
        for _ in 0..ROUNDS {
            let bits: Vec<Vec<f32>> = sums(&groups).iter().map(|sum| symbol_bits(family, sum)).collect();
            for (group, context) in groups.iter_mut().zip(&contexts) {
                let losses = bits.iter().map(|bits| context.loss(bits)).enumerate();
                *group = losses.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(group, _)| group);
            }
        }
        groups
    };
    let groups = settle(groups);
    let merged = merge(family, sums(&groups), most);
    let groups = settle(groups.iter().map(|&group| merged[group]).collect());

    // A context that never occurs repeats the one before, which deflates to nothing.
    let mut by_context = vec![0; family.contexts];
    for (i, (context, &group)) in contexts.iter().zip(&groups).enumerate() {
        by_context[context.index..contexts.get(i + 1).map_or(family.contexts, |next| next.index)].fill(group as u8);
    }
    let sums = sums(&groups).concat();
    SmallTables {
        by_context,
        counts: sums.chunks(family.symbols).flat_map(|counts| scale(counts, family.state_bits)).collect(),
    }
}

/// Joins groups until at most `most` are left and each pays for its table. Returns their new numbers.
fn merge(family: Family, mut sums: Vec<Vec<u64>>, most: usize) -> Vec<usize> {
    let bits =
        |sum: &[u64]| coded_bits(family, sum) + STORED_BITS_A_SYMBOL * sum.iter().filter(|&&n| n > 0).count() as f32;
    let loss = |sums: &[Vec<u64>], own: &[f32], a: usize, b: usize| {
        let mut both = sums[a].clone();
        add(&mut both, &sums[b]);
        (bits(&both) - own[a] - own[b], a.min(b), a.max(b))
    };
    let mut own: Vec<f32> = sums.iter().map(|sum| bits(sum)).collect();
    let mut alive: Vec<usize> = (0..sums.len()).collect();
    let mut leaders = alive.clone();
    let mut pairs: Vec<_> =
        alive.iter().flat_map(|&a| (0..a).map(move |b| (a, b))).map(|(a, b)| loss(&sums, &own, a, b)).collect();
    while let Some(&(lost, kept, gone)) = pairs.iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
        if lost > 0.0 && alive.len() <= most {
            break;
        }
        let absorbed = std::mem::take(&mut sums[gone]);
        add(&mut sums[kept], &absorbed);
        own[kept] = bits(&sums[kept]);
        alive.retain(|&group| group != gone);
        for leader in leaders.iter_mut().filter(|leader| **leader == gone) {
            *leader = kept;
        }
        pairs.retain(|&(_, a, b)| ![a, b].contains(&kept) && ![a, b].contains(&gone));
        pairs.extend(alive.iter().filter(|&&other| other != kept).map(|&other| loss(&sums, &own, kept, other)));
    }
    leaders.iter().map(|leader| alive.partition_point(|group| group < leader)).collect()
}

/// Scales counts to add up to `1 << state_bits`, keeping every symbol that occurs.
fn scale(counts: &[u64], state_bits: u32) -> Vec<u16> {
    let mut scaled: Vec<u16> = counts.iter().map(|&count| u16::from(count > 0)).collect();
    let given: u16 = scaled.iter().sum();
    if given > 0 {
        // Each further state goes to the symbol that saves most by it.
        for _ in given..1 << state_bits {
            let claim = |i: usize, against: usize| counts[i] * (2 * u64::from(scaled[against]) + 1);
            let best = (0..counts.len()).max_by(|&a, &b| claim(a, b).cmp(&claim(b, a))).unwrap_or(0);
            scaled[best] += 1;
        }
    }
    scaled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_keeps_rare_symbols_and_proportions() {
        assert_eq!(scale(&[3_000_000, 0, 1, 1_000_000], 8), [191, 0, 1, 64]);
        assert_eq!(scale(&[0, 0], 8), [0, 0]);
    }

    #[test]
    fn contexts_share_a_table_only_if_they_are_alike() {
        let family = Family { contexts: 3, max_tables: 8, distributions: 1, symbols: 2, state_bits: 8 };
        let by_context = tables(family, &[900, 100, 100, 900, 450, 50], 8).by_context;
        assert_eq!(by_context[0], by_context[2]);
        assert_ne!(by_context[0], by_context[1]);
    }
}
