//! Runs a game with no window: as fast as it goes, or in real time over a network.

mod lobby;
mod runner;
mod summary;

use std::sync::mpsc::Sender;

use tabor_engine::script::Output;
use tabor_formats::diagnostic::Diagnostics;

use self::runner::Runner;
pub use self::summary::RunSummary;
use crate::Notice;
use crate::launch::Started;
use crate::profiler::Profiler;
use crate::session::Session;

pub struct HeadlessRun<'a> {
    /// How many ticks to play, if not the scenario's number.
    pub ticks: Option<u32>,
    /// For a host: how many people to wait for, if not one for each seat.
    pub players: Option<usize>,
    pub sync_test: bool,
    /// Lines of script to run at the end.
    pub eval: &'a [String],
    /// The one that times the game.
    pub profiler: &'a Profiler,
    /// A connected debugger, which gets the scripts' output too.
    pub debug_client: Option<Sender<Output>>,
    /// Gets chat, notes and warnings as they come.
    pub tell: &'a dyn Fn(Notice),
}

pub struct FinishedRun {
    pub session: Session,
    pub summary: RunSummary,
    /// Errors that still let the run end in order, such as a desync.
    pub errors: Diagnostics,
}

impl HeadlessRun<'_> {
    /// A script's error ends the run at once.
    pub fn run(self, started: Started) -> Result<FinishedRun, Diagnostics> {
        let session = match started {
            Started::Session(session) => *session,
            Started::Lobby(lobby) => lobby::wait_for_start(*lobby, self.players, self.ticks, self.tell)?,
        };
        let mut runner = Runner::new(session, self.sync_test, self.debug_client, self.tell);
        runner.pass_on_output()?;
        let units_at_start = runner.session.running.game().units_alive();

        let ticks = ticks_to_play(&runner.session, self.ticks);
        runner.play(ticks.map_or(usize::MAX, |ticks| ticks as usize), self.profiler)?;
        for line in self.eval {
            runner.session.evaluate(line);
            runner.pass_on_output()?;
        }
        runner.session.finish();
        runner.pass_on_output()?;

        let summary = RunSummary::new(&runner, self.profiler, units_at_start);
        let errors = runner.bot_errors.into_iter().chain(runner.errors).collect();
        Ok(FinishedRun { session: runner.session, summary, errors })
    }
}

/// Over a network the host ends the game, and a guest's own limit can only make it leave before that.
fn ticks_to_play(session: &Session, limit: Option<u32>) -> Option<u32> {
    match session.network() {
        Some(network) => {
            limit.filter(|&limit| network.last.is_none_or(|last| i64::from(limit) < (last.0 - network.first.0).into()))
        }
        None => limit.or(Some(session.running.game().scenario().run_for as u32)),
    }
}
