//! When a guest plays each tick.
//!
//! The host's beats tell how late each tick arrives by the guest's own clock. It plays just behind the latest of the last
//! ten seconds, and gets there by running a little slow or fast. That follows the ping and its jitter, and evens out any
//! drift between the two clocks.

use std::collections::VecDeque;

use super::{MAX_CUSHION, Micros, SECOND, TICK};

const MEMORY: Micros = 10 * SECOND;
/// It runs at most an eighth slow and a sixteenth fast, which nobody sees.
const SLOWING: Micros = 8;
const HURRYING: Micros = 16;
/// Further behind than this, it plays as fast as it can.
const FAR_BEHIND: Micros = SECOND / 2;

struct Arrival {
    at: Micros,
    /// How late the oldest tick was that it completed.
    oldest_lateness: Micros,
    newest_lateness: Micros,
}

#[derive(Default)]
pub struct Pacing {
    arrivals: VecDeque<Arrival>,
    /// Tick `n` is played at `n` ticks' time plus this; and what this should be.
    offsets: Option<(Micros, Micros)>,
    now: Micros,
    /// How long the present stall has lasted.
    pub stall: Micros,
    /// The ticks' worth of time that stalls have taken, each rounded up.
    pub stalled_ticks: u32,
}

impl Pacing {
    /// The ticks from `first` to `last` are complete now.
    pub fn arrive(&mut self, first: i32, last: i32) {
        let now = self.now;
        let lateness = |tick: i32| now - Micros::from(tick) * TICK;
        self.arrivals.push_back(Arrival { at: now, oldest_lateness: lateness(first), newest_lateness: lateness(last) });
        self.arrivals.retain(|arrival| now - arrival.at < MEMORY);
        let latest = self.arrivals.iter().map(|arrival| arrival.oldest_lateness).max();
        let recent = self.arrivals.iter().filter(|arrival| now - arrival.at < SECOND);
        let most = recent.map(|arrival| arrival.newest_lateness + Micros::from(MAX_CUSHION) * TICK).min();
        let wanted = latest.map(|latest| latest + TICK).min(most).unwrap_or(now);
        self.offsets = Some((self.offsets.map_or(wanted, |(offset, _)| offset), wanted));
        self.stall = 0;
    }

    /// `missing` is the first tick that has yet to arrive, if there is one.
    pub fn advance(&mut self, now: Micros, missing: Option<i32>) {
        let passed = now - std::mem::replace(&mut self.now, now);
        let Some((offset, wanted)) = &mut self.offsets else { return };
        if self.stall == 0 {
            let change = *wanted - *offset;
            *offset += if change < -FAR_BEHIND { change } else { change.clamp(-passed / HURRYING, passed / SLOWING) };
        }
        let overdue = missing.map_or(0, |tick| now - *offset - Micros::from(tick) * TICK).max(0);
        let ticks = |time: Micros| ((time + TICK - 1) / TICK) as u32;
        self.stalled_ticks += ticks(self.stall + overdue.min(passed)) - ticks(self.stall);
        *offset += overdue;
        self.stall += overdue.min(passed);
    }

    /// How long ago `tick` was due; negative if it is not yet.
    pub fn since(&self, tick: i32) -> Option<Micros> {
        self.offsets.map(|(offset, _)| self.now - offset - Micros::from(tick) * TICK)
    }
}
