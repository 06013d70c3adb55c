//! Picks keys greedily, each time the one that saves most for the memory that it takes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::likeness::Likeness;
use super::plane::{COST_OF_A_BIT, Cost};

/// A key must save at least this, to pay for its entry and its users' references to it.
const MIN_GAIN: u64 = 64 * COST_OF_A_BIT as u64;

/// The chosen images in order. Their `sizes` are taken from `allowance`.
pub fn keys(costs_alone: &[Cost], matches: &[Vec<Likeness>], sizes: &[usize], allowance: &mut usize) -> Vec<usize> {
    let mut users: Vec<Vec<(usize, Cost)>> = vec![Vec::new(); matches.len()];
    for (user, matches) in matches.iter().enumerate() {
        for found in matches.iter() {
            users[found.image].push((user, found.cost));
        }
    }
    let mut costs = costs_alone.to_vec();
    let mut keys = Vec::new();
    // Gains only fall, so a stale one in the heap is an upper bound.
    let mut heap: BinaryHeap<(u64, Reverse<usize>)> = (0..matches.len()).map(|key| (u64::MAX, Reverse(key))).collect();
    while let Some((believed, Reverse(key))) = heap.pop() {
        let gain: u64 = users[key].iter().map(|&(user, cost)| u64::from(costs[user].saturating_sub(cost))).sum();
        let worth = (gain << 16) / sizes[key] as u64;
        if gain < MIN_GAIN || sizes[key] > *allowance {
            continue;
        }
        if worth < believed {
            heap.push((worth, Reverse(key)));
            continue;
        }
        *allowance -= sizes[key];
        keys.push(key);
        // A key cannot draw on later ones, so nothing more is to be gained on it.
        costs[key] = 0;
        for &(user, cost) in users[key].iter() {
            costs[user] = costs[user].min(cost);
        }
    }
    keys
}
