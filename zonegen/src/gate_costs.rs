//! The distance between each two gates of a zone, laid out for a search that takes eight gates at a time.

use crate::tables::ZoneGate;

/// Gates in one vector.
pub const BATCH: usize = 8;
/// In the rows and lanes that stand for no gate.
pub const NO_GATE: i16 = i16::MAX;
const LONGEST: u32 = NO_GATE as u32 - 1;
/// Stands for 0, between gates that share a cell. Then costs rise at every gate, which tracing a route relies on.
const SHORTEST: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GateCosts {
    /// For each batch of gates, the distances to it from every gate.
    rows: Vec<[i16; BATCH]>,
    /// The number of gates, rounded up to whole batches.
    padded: usize,
    /// How often the distances have been halved to fit. Only very dear ground needs any.
    pub halvings: u32,
}

impl GateCosts {
    /// As if nothing were in the way.
    pub fn straight(gates: &[ZoneGate]) -> Self {
        let padded = gates.len().next_multiple_of(BATCH);
        let mut rows = vec![[NO_GATE; BATCH]; padded * padded / BATCH];
        for (batch, rows) in gates.chunks(BATCH).zip(rows.chunks_mut(padded.max(1))) {
            for (from, row) in gates.iter().zip(rows) {
                for (to, cost) in batch.iter().zip(row) {
                    *cost = from.at.octile(to.at).clamp(SHORTEST, LONGEST) as i16;
                }
            }
        }
        Self { rows, padded, halvings: 0 }
    }

    /// If that takes any halving, all distances must be set afterwards.
    pub fn make_room_for(&mut self, longest: u32) {
        self.halvings = (0..).find(|&halvings| longest >> halvings <= LONGEST).unwrap_or_default();
    }

    #[inline]
    pub fn set(&mut self, a: usize, b: usize, distance: u32) {
        let halved = (distance >> self.halvings).clamp(SHORTEST, LONGEST) as i16;
        self.rows[a / BATCH * self.padded + b][a % BATCH] = halved;
        self.rows[b / BATCH * self.padded + a][b % BATCH] = halved;
    }

    #[inline]
    pub fn get(&self, from: usize, to: usize) -> u32 {
        let halved = self.rows[from / BATCH * self.padded + to][from % BATCH] as u32;
        if halved == SHORTEST { 0 } else { halved << self.halvings }
    }

    /// The halved distances to one batch, from each batch.
    #[inline]
    pub fn to_batch(&self, batch: usize) -> &[[[i16; BATCH]; BATCH]] {
        self.rows[batch * self.padded..][..self.padded].as_chunks().0
    }
}
