//! The turns that have reached a guest, in any order and any number of times.

use std::collections::BTreeMap;

use super::wire::NumberedTurn;
use crate::Turn;

pub struct Turns {
    pub last: Option<i32>,
    /// The last tick that has been handed out, and the last that has been played.
    pub taken: i32,
    pub done: Option<i32>,
    /// Every turn up to this tick is here, and they are `count`.
    pub complete: i32,
    count: u32,
    by_tick: BTreeMap<i32, Turn>,
    /// Those that have come before their turn, by their numbers.
    early: BTreeMap<u32, (i32, Turn)>,
    /// For a count of turns, the last tick known to have no more.
    seals: BTreeMap<u32, i32>,
}

impl Turns {
    /// From a snapshot at `tick`, before which there have been `count` turns.
    pub fn new(tick: i32, count: u32, last: Option<i32>) -> Self {
        Self {
            last,
            taken: tick,
            done: None,
            complete: tick,
            count,
            by_tick: BTreeMap::new(),
            early: BTreeMap::new(),
            seals: BTreeMap::new(),
        }
    }

    pub fn in_hand(&self) -> usize {
        self.by_tick.len() + self.early.len() + self.seals.len()
    }

    /// The next tick must be complete.
    pub fn take(&mut self) -> Turn {
        self.taken += 1;
        self.by_tick.remove(&self.taken).unwrap_or_default()
    }

    pub fn seal(&mut self, count: u32, tick: i32) {
        let known = self.seals.entry(count).or_insert(tick);
        *known = tick.max(*known);
    }

    pub fn add(&mut self, NumberedTurn { number, tick, turn }: NumberedTurn) {
        if number >= self.count {
            self.early.insert(number, (tick, turn));
        }
    }

    /// Returns the ticks that have become complete.
    pub fn gather(&mut self) -> Option<[i32; 2]> {
        let before = self.complete;
        while let Some((tick, turn)) = self.early.remove(&self.count) {
            self.by_tick.insert(tick, turn);
            self.count = self.count.saturating_add(1);
            self.complete = self.complete.max(tick);
        }
        self.complete =
            self.seals.extract_if(..=self.count, |_, _| true).map(|(_, tick)| tick).fold(self.complete, i32::max);
        (self.complete > before).then(|| [before + 1, self.complete])
    }
}
