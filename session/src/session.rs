//! A game, where its orders come from, and its recording.

use std::sync::Arc;

use tabor_engine::script::{RunningGame, Tools};
use tabor_engine::{CHECK_PERIOD, Game, Order, Playback, PlayerId, Setup, Tick, Turn, TurnEntry};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::games::{Record, Replay};
use tabor_formats::library::Library;
use tabor_formats::mods::Files;

use crate::recorder::Recorder;
use crate::{Destination, NetworkSession, Notice};

pub enum OrderSource {
    Alone,
    Network(Box<NetworkSession>),
    Replay(Playback),
}

pub struct Session {
    pub running: RunningGame,
    pub source: OrderSource,
    /// Whose orders are given here; nobody's for a peer that only watches.
    pub player: PlayerId,
    pub notices: Vec<Notice>,
    /// What a new game alone was made from.
    pub setup: Option<Setup>,
    recorder: Option<Recorder>,
    /// For the next tick: what has been ordered here, or has come from the host.
    turn: Option<Turn>,
    /// All has been done that follows the last tick.
    is_settled: bool,
}

impl Session {
    pub(crate) fn new(running: RunningGame, source: OrderSource, player: PlayerId, recorder: Option<Recorder>) -> Self {
        Self { running, source, player, notices: Vec::new(), setup: None, recorder, turn: None, is_settled: false }
    }

    /// Orders are for the first player who has no bot.
    pub fn alone(game: Game, tools: Tools, record: &Destination) -> Result<Self, Diagnostics> {
        // The old file stays until the new game is known to start.
        let save = game.save();
        let title = game.scenario().name.clone();
        let player = game.players().find(|&player| game.bot_of(player).is_none()).unwrap_or_default();
        let running = RunningGame::new(game, tools)?;
        let recorder = Recorder::new(record, &running.game(), &save, Vec::new(), &title);
        Ok(Self::new(running, OrderSource::Alone, player, Some(recorder)))
    }

    pub fn replaying(replay: Replay, tools: Tools) -> Result<Self, Diagnostics> {
        let (playback, running) = Playback::new(replay.into(), tools)?;
        Ok(Self::new(running, OrderSource::Replay(playback), PlayerId::NOBODY, None))
    }

    /// Only then may anything but orders change the game.
    pub fn is_alone(&self) -> bool {
        matches!(self.source, OrderSource::Alone)
    }

    pub fn network(&self) -> Option<&NetworkSession> {
        if let OrderSource::Network(network) = &self.source { Some(network) } else { None }
    }

    pub fn playback(&mut self) -> Option<&mut Playback> {
        if let OrderSource::Replay(playback) = &mut self.source { Some(playback) } else { None }
    }

    /// In a replay: jumps as near to `goal` as it can. Ticks do the rest.
    pub fn approach(&mut self, goal: Tick) {
        if let OrderSource::Replay(playback) = &mut self.source {
            self.notices
                .extend(playback.approach(&mut self.running, goal).err().into_iter().flatten().map(Notice::Error));
        }
    }

    fn record(&mut self, record: Record) {
        for recorder in self.recorder.iter_mut() {
            recorder.add(record);
        }
    }

    /// `game` is this session's, which whoever gives an order has been looking at.
    pub fn give(&mut self, game: &Game, order: Order) {
        let player = order.player;
        let given = game.now();
        let order = game.pack(order);
        match &self.source {
            OrderSource::Alone => self.turn.get_or_insert_default().0.push(TurnEntry::Order { player, age: 1, order }),
            OrderSource::Network(network) => network.give(given, order),
            OrderSource::Replay(_) => {}
        }
    }

    /// Waits for the last tick's scripts and does what follows it. Returns false while a debugger holds them.
    pub fn settle(&mut self) -> bool {
        if !self.running.is_ready() {
            return false;
        }
        let game = self.running.game();
        if !std::mem::replace(&mut self.is_settled, true)
            && let Some(recorder) = &mut self.recorder
        {
            let is_last = matches!(&self.source, OrderSource::Network(network) if network.last == Some(game.now()));
            let hash = (game.now().0 % CHECK_PERIOD == 0 || is_last).then(|| game.state.hash());
            if let Some(hash) = hash {
                recorder.add(Record::Check(hash));
            }
            if let OrderSource::Network(network) = &mut self.source {
                network.played(&game, hash);
            }
        }
        if let Some(recorder) = &mut self.recorder {
            let notice =
                |fault: Diagnostic| if fault.is_error() { Notice::Error(fault) } else { Notice::Warning(fault) };
            self.notices.extend(recorder.take_fault().map(notice));
            if let OrderSource::Network(network) = &mut self.source {
                network.handle_events(&game, recorder.bytes.as_deref().unwrap_or_default(), &mut self.notices);
            }
        }
        true
    }

    /// The same, however long a debugger holds them.
    pub fn wait(&mut self) {
        self.running.wait();
        self.settle();
    }

    /// Whether a tick can be played now. Over a network, that is when its turn is here and its time has come.
    pub fn can_tick(&mut self) -> bool {
        if let OrderSource::Network(network) = &self.source {
            self.turn = self.turn.take().or_else(|| network.link.node().guest.take_turn());
            return self.turn.is_some();
        }
        true
    }

    /// Starts a tick and returns its orders; nothing if it cannot, or the replay is over.
    pub fn tick(&mut self) -> Option<Vec<Order>> {
        self.wait();
        if let OrderSource::Replay(playback) = &mut self.source {
            let errors = |errors: Diagnostics| self.notices.extend(errors.into_iter().map(Notice::Error));
            return playback.tick(&mut self.running).map_err(errors).ok()?;
        }
        let turn = self.can_tick().then(|| self.turn.take().unwrap_or_default())?;
        self.record(Record::Tick(&turn.to_bytes()));
        self.notices.extend(self.network().map(|network| network.player_notices(&turn)).unwrap_or_default());
        let orders = self.running.game().orders_in(&turn);
        self.running.tick(&orders);
        self.is_settled = false;
        Some(orders)
    }

    /// A line from the console, in a game [alone](Self::is_alone).
    pub fn evaluate(&mut self, line: &str) {
        self.wait();
        self.record(Record::Script(line));
        self.running.evaluate(line);
    }

    /// New definitions and scripts for a game [alone](Self::is_alone). If they are faulty, it goes on with the old ones.
    pub fn reload(&mut self, files: Arc<Files>, library: &Library) -> Result<(), Diagnostics> {
        self.wait();
        let save = self.running.reload(files, library)?;
        let tick = self.running.game().now().0 as u32;
        self.record(Record::Snapshot { tick, save: &save });
        Ok(())
    }

    /// Ends the recording, and waits for any report that is being written.
    pub fn finish(&mut self) {
        if self.settle() && self.recorder.is_some() {
            let hash = self.running.game().state.hash();
            self.record(Record::Check(hash));
        }
        self.record(Record::End);
        if let OrderSource::Network(network) = &mut self.source {
            network.wait_for_inquiry();
        }
        self.settle();
        self.recorder = None;
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.recorder.is_some() {
            self.finish();
        }
    }
}
