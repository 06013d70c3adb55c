//! The tick loop of a game with no window, and what it measures.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use tabor_engine::Order;
use tabor_engine::desync::{Finding, SyncTest};
use tabor_engine::script::Output;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};

use crate::Notice;
use crate::profiler::Profiler;
use crate::session::Session;

/// Ticks between the counts of live units.
const COUNT_PERIOD: usize = 100;
/// The pause between looks at the network.
pub const POLL: Duration = Duration::from_millis(2);

pub struct Runner<'a> {
    pub session: Session,
    pub tick_milliseconds: Vec<f64>,
    pub units_alive: Vec<usize>,
    pub sync_test: Option<SyncTest>,
    /// What the sync test has found.
    pub finding: Option<Finding>,
    pub errors: Diagnostics,
    /// They fail the run, but do not end it.
    pub bot_errors: Diagnostics,
    /// The players whom the game waits for.
    awaited: Vec<String>,
    debug_client: Option<Sender<Output>>,
    tell: &'a dyn Fn(Notice),
}

impl<'a> Runner<'a> {
    pub fn new(
        session: Session,
        sync_test: bool,
        debug_client: Option<Sender<Output>>,
        tell: &'a dyn Fn(Notice),
    ) -> Self {
        Self {
            session,
            tick_milliseconds: Vec::new(),
            units_alive: Vec::new(),
            sync_test: sync_test.then(SyncTest::default),
            finding: None,
            errors: Diagnostics::default(),
            bot_errors: Diagnostics::default(),
            awaited: Vec::new(),
            debug_client,
            tell,
        }
    }

    pub fn play(&mut self, ticks: usize, profiler: &Profiler) -> Result<(), Diagnostics> {
        self.test_sync(&[])?;
        while self.tick_milliseconds.len() < ticks && self.wait_for_turn()? {
            if self.tick_milliseconds.len().is_multiple_of(COUNT_PERIOD) {
                self.units_alive.push(self.session.running.game().units_alive());
            }
            let start = Instant::now();
            profiler.begin_tick();
            let orders = self.session.tick().unwrap_or_default();
            self.pass_on_output()?;
            self.tick_milliseconds.push(start.elapsed().as_secs_f64() * 1e3);
            self.test_sync(&orders)?;
        }
        Ok(())
    }

    /// Waits for the scripts, and passes on what they and the session have said. Fails if a script has.
    pub fn pass_on_output(&mut self) -> Result<(), Diagnostics> {
        self.session.wait();
        for notice in self.session.notices.drain(..) {
            match notice {
                Notice::Error(error) => self.errors.push(error),
                other => (self.tell)(other),
            }
        }
        let mut script_errors = Diagnostics::default();
        for line in self.session.running.output.drain(..) {
            if let Some(client) = &self.debug_client {
                // The game goes on if the debugger has left.
                _ = client.send(line.clone());
            }
            match line {
                Output::Error(error) => script_errors.push(error),
                Output::BotFailed(player, error) => {
                    (self.tell)(Notice::Note(format!("player {}'s bot has failed, and resigns", player.0)));
                    self.bot_errors.push(error);
                }
                Output::Log(text) | Output::Value(text) => (self.tell)(Notice::Note(text)),
            }
        }
        script_errors.into_result(())
    }

    /// Returns whether there is another tick. Over a network it waits for that tick's turn.
    fn wait_for_turn(&mut self) -> Result<bool, Diagnostics> {
        while !self.session.can_tick()
            && let Some(network) = self.session.network()
        {
            let end = network.link.node().guest.end.clone();
            let awaited = network.link.node().guest.status().awaited;
            self.pass_on_output()?;
            if let Some(end) = end {
                self.errors.extend(end.err());
                return Ok(false);
            }
            if awaited != self.awaited && !awaited.is_empty() {
                (self.tell)(Notice::Note(format!("waiting for {}", awaited.join(" and "))));
            }
            self.awaited = awaited;
            std::thread::sleep(POLL);
        }
        Ok(self.session.network().is_some() || self.errors.is_empty())
    }

    fn test_sync(&mut self, orders: &[Order]) -> Result<(), Diagnostics> {
        if let Some(test) = &mut self.sync_test {
            self.finding = test.follow(&self.session.running.game(), orders)?;
            if let Some(finding) = &self.finding {
                self.errors.push(Diagnostic::new(finding).context("desync"));
            }
        }
        Ok(())
    }
}
