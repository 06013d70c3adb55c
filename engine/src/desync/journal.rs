//! What each machine keeps in case of a desync, and the report that it makes from that.
//!
//! A copy of each tick would cost a third of the tick. So only the ticks whose hashes are compared are kept, and those
//! between are made when they are needed, by playing its own replay from its start. That repeats even what its scripts
//! kept outside the saved game.

use std::collections::VecDeque;

use tabor_formats::games::{DesyncReport, MAX_WORDS, Replay, TickState};

use super::Trace;
use crate::script::Tools;
use crate::{CHECK_PERIOD, Game, Playback, Tick};

/// Enough for word of a desync to come back over the slowest line.
const KEPT_CHECKS: usize = 16;

#[derive(Default)]
pub struct Journal {
    moments: VecDeque<TickState>,
    trails: VecDeque<(Tick, Vec<Trace>)>,
}

/// What was kept of the ticks between two checks.
pub struct DesyncEvidence {
    report: DesyncReport,
    ticks: [i32; 2],
}

impl Journal {
    /// After each tick and its scripts.
    pub fn note(&mut self, game: &Game, is_checked: bool) {
        self.trails.push_back((game.now(), game.trail.clone()));
        self.trails.drain(..self.trails.len().saturating_sub(KEPT_CHECKS * CHECK_PERIOD as usize));
        if is_checked {
            self.moments.push_back(game.moment());
        }
        self.moments.drain(..self.moments.len().saturating_sub(KEPT_CHECKS));
    }

    /// For a hash that differed at `tick`.
    pub fn evidence_for(&self, game: &Game, peer: &str, tick: Tick) -> DesyncEvidence {
        let mut report = game.blank_report(peer);
        let agreed = (tick.0 - 1) / CHECK_PERIOD * CHECK_PERIOD;
        report.moments = self.moments.iter().filter(|it| (agreed..=tick.0).contains(&it.tick)).cloned().collect();
        let trails = self.trails.iter().filter(|(own, _)| (agreed + 1..=tick.0).contains(&own.0));
        report.deeds = trails.flat_map(|(own, trail)| trail.iter().map(|trace| trace.deed(own.0))).collect();
        DesyncEvidence { report, ticks: [agreed, tick.0] }
    }
}

impl DesyncEvidence {
    fn repeat(&self, replay: Replay) -> Option<DesyncReport> {
        let [agreed, last] = self.ticks;
        let (mut playback, mut running) = Playback::new(replay.into(), Tools::default()).ok()?;
        let mut report = running.game().blank_report(&self.report.peer);
        loop {
            running.wait();
            running.output.clear();
            let game = running.game();
            report.deeds.extend(game.trace_entries().take(if report.moments.is_empty() { 0 } else { usize::MAX }));
            if game.now().0 >= agreed {
                report.moments.push(game.moment());
            }
            if game.now().0 >= last {
                return Some(report);
            }
            drop(game);
            playback.tick(&mut running).ok()??;
        }
    }

    /// It takes as long as playing the game again. If that gives another game, as faulty hardware would, the report has
    /// only the ticks that were kept.
    pub fn into_report(self, replay: &[u8]) -> DesyncReport {
        let repeated = Replay::parse(replay).ok().and_then(|replay| self.repeat(replay));
        let is_faithful = |report: &DesyncReport| self.report.moments.iter().all(|kept| report.moments.contains(kept));
        let mut report = repeated.filter(is_faithful).unwrap_or(self.report);
        let words = |moment: &TickState| moment.tables.iter().map(|table| table.words.len()).sum::<usize>();
        while report.moments.len() > 2 && report.moments.iter().map(words).sum::<usize>() > MAX_WORDS {
            report.moments.remove(1);
        }
        report.deeds.truncate(DesyncReport::MAX_DEEDS);
        report
    }
}
