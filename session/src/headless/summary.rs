//! The results of a game that ran with no window.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tabor_engine::TICKS_PER_SECOND;
use tabor_engine::desync::Finding;
use tabor_formats::units::{ByteSize, Count};

use super::runner::Runner;
use crate::profiler::Profiler;

#[derive(Serialize)]
struct Times {
    median: f64,
    p99: f64,
    max: f64,
}

#[derive(Serialize)]
struct NetworkSummary {
    /// 0 for an observer.
    player: i32,
    ping_ms: u16,
    delay_ticks: u8,
    stalled_ticks: u32,
    sent_bytes: u64,
    received_bytes: u64,
}

#[derive(Serialize)]
pub struct RunSummary {
    scenario: String,
    ticks: usize,
    last_tick: i32,
    units: usize,
    units_left: usize,
    units_alive: Vec<usize>,
    /// 0 for a draw.
    winner: Option<i32>,
    state_hash: String,
    tick_ms: Times,
    system_ms: BTreeMap<String, f64>,
    network: Option<NetworkSummary>,
    /// How often the sync test has loaded the game.
    sync_test_loads: Option<usize>,
    desync: Option<Finding>,
}

impl RunSummary {
    /// `units` were there at the start.
    pub(super) fn new(run: &Runner, profiler: &Profiler, units: usize) -> Self {
        let game = run.session.running.game();
        let mut times = run.tick_milliseconds.clone();
        let network = run.session.network();
        times.sort_by(f64::total_cmp);
        let [median, p99, max] =
            [50, 99, 100].map(|percent| times.get(times.len().saturating_sub(1) * percent / 100).map_or(0.0, |ms| *ms));
        let network = network.map(|network| {
            let node = network.link.node();
            let player = run.session.player;
            let standing = node.guest.status();
            let traffic = node.traffic();
            NetworkSummary {
                player: player.0,
                ping_ms: standing.pings.get(player.index().wrapping_sub(1)).copied().unwrap_or(0),
                delay_ticks: standing.delay,
                stalled_ticks: standing.stalled_ticks,
                sent_bytes: traffic.sent,
                received_bytes: traffic.received,
            }
        });
        Self {
            scenario: game.scenario().name.clone(),
            ticks: times.len(),
            last_tick: game.now().0,
            units,
            units_left: game.units_alive(),
            units_alive: run.units_alive.clone(),
            winner: game.winner(),
            state_hash: format!("{:016x}", game.state.hash()),
            tick_ms: Times { median, p99, max },
            system_ms: profiler.means(),
            network,
            sync_test_loads: run.sync_test.as_ref().map(|test| test.loads),
            desync: run.finding.clone().or(run.session.network().and_then(|network| network.finding.clone())),
        }
    }
}

impl fmt::Display for RunSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { scenario, units_left, tick_ms: Times { median, p99, max }, .. } = self;
        write!(
            f,
            "{scenario}: {}, {} at the start and {units_left} at the end",
            Count(self.ticks, "tick"),
            Count(self.units, "unit")
        )?;
        match self.winner {
            Some(0) => write!(f, "; a draw")?,
            Some(team) => write!(f, "; team {team} has won")?,
            None => {}
        }
        let speed = 1e3 / f64::from(TICKS_PER_SECOND) / median.max(1e-3);
        write!(f, "\n  a tick: median {median:.2} ms ({speed:.0}x real time), p99 {p99:.2} ms, longest {max:.2} ms")?;
        if let Some(NetworkSummary { ping_ms, delay_ticks, stalled_ticks, sent_bytes, received_bytes, .. }) =
            &self.network
        {
            write!(f, "\n  network: ping {ping_ms} ms, orders run after {delay_ticks} ticks, {stalled_ticks} stalled")?;
            write!(f, "; {} sent, {} received", ByteSize(*sent_bytes), ByteSize(*received_bytes))?;
        }
        if let Some(loads) = self.sync_test_loads.filter(|_| self.desync.is_none()) {
            write!(f, "\n  sync test: no difference over {}", Count(loads, "reload"))?;
        }
        write!(f, "\n  state hash {}", self.state_hash)
    }
}
