//! Counts things and ranks them.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The `most` commonest things with their counts, commonest first. Ties go by value, so the result
/// does not depend on the hash table's order.
pub fn commonest<T: Copy + Hash + Ord>(things: impl Iterator<Item = T>, most: usize) -> Vec<(T, u32)> {
    let mut counts: FxHashMap<T, u32> = FxHashMap::default();
    for thing in things {
        *counts.entry(thing).or_default() += 1;
    }
    let mut ranked: Vec<(T, u32)> = counts.into_iter().collect();
    let order = |&(thing, count): &(T, u32)| (Reverse(count), thing);
    if most < ranked.len() {
        ranked.select_nth_unstable_by_key(most, order);
        ranked.truncate(most);
    }
    ranked.sort_unstable_by_key(order);
    ranked
}
