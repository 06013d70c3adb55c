//! A game together with its scripts.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::library::Library;
use tabor_formats::mods::Files;

use super::bindings::Listener;
use super::bots::Bot;
use super::host::ScriptHost;
use super::loading::{entries, try_loading};
use super::worker::{JobResult, ScriptJob, Worker};
use super::{Note, events};
use crate::script::thread::on_own_thread;
use crate::script::{Output, Tools};
use crate::{Game, GameEvent, Order, PlayerId, Text};

const POLL: Duration = Duration::from_millis(5);

pub struct RunningGame {
    game: Arc<Mutex<Game>>,
    pub tools: Tools,
    jobs: Sender<ScriptJob>,
    reports: Receiver<JobResult>,
    /// The scripts have a job that is not done.
    is_busy: bool,
    listeners: Vec<Listener>,
    next_timer: i32,
    names: Vec<String>,
    /// What the scripts have had to say since this was last emptied.
    pub output: Vec<Output>,
    /// Those of the last tick.
    pub notes: Vec<Note>,
    bots: Vec<Bot>,
    /// How many of the bots have been shown the game as it is.
    bots_shown: usize,
}

impl RunningGame {
    /// Fails if a script does not load. The scripts have not started until [`Self::is_ready`] says so.
    pub fn new(game: Game, tools: Tools) -> Result<Self, Diagnostics> {
        let keeps_state = game.revision.loading_leaves_script_state_alone();
        Self::start(game, tools, keeps_state)
    }

    /// For a game that is to go on as if it had never been saved and loaded, under any revision.
    pub(crate) fn resume(game: Game, tools: Tools) -> Result<Self, Diagnostics> {
        Self::start(game, tools, true)
    }

    fn start(game: Game, tools: Tools, keeps_state: bool) -> Result<Self, Diagnostics> {
        let revision = game.revision;
        // Tried apart first, since a debugger may hold the real start for as long as it likes.
        let (errors, _) =
            try_loading(game.files.clone(), revision, entries(&game.files, &game.scenario().scripts), false, None);
        if !errors.is_empty() {
            return Err(errors);
        }
        let bots = game
            .players()
            .filter_map(|player| Some(Bot::new(&game, player, &game.bot_of(player)?, tools.debugger.clone())));
        let bots = bots.collect::<Result<_, _>>()?;
        let (jobs, inbox) = channel();
        let (outbox, reports) = channel();
        let files = game.files.clone();
        let game = Arc::new(Mutex::new(game));
        let shared = game.clone();
        let Tools { debugger, watch } = tools.clone();
        on_own_thread(move || {
            let mut worker = Worker::new(ScriptHost::new(files, revision, Some(shared), debugger, None).ok()?, watch);
            outbox.send(worker.begin(keeps_state)).ok()?;
            for job in inbox {
                outbox.send(worker.work(job)).ok()?;
            }
            Some(())
        })?;
        Ok(Self {
            game,
            tools,
            jobs,
            reports,
            is_busy: true,
            listeners: Vec::new(),
            next_timer: i32::MAX,
            names: Vec::new(),
            output: Vec::new(),
            notes: Vec::new(),
            bots,
            bots_shown: 0,
        })
    }

    /// Hold it only briefly, and not while asking a debugger anything: scripts wait for it.
    pub fn game(&self) -> MutexGuard<'_, Game> {
        self.game.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a lock that does not borrow this.
    pub fn shared_game(&self) -> Arc<Mutex<Game>> {
        self.game.clone()
    }

    /// Waits until the scripts are done, or a debugger holds them. Returns whether they are done.
    pub fn is_ready(&mut self) -> bool {
        while self.is_busy && self.tools.debugger.as_ref().is_none_or(|debugger| debugger.stop().is_none()) {
            let report = match self.reports.recv_timeout(POLL) {
                Ok(report) => report,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(_) => JobResult {
                    output: vec![Output::Error("the scripts have stopped for good".into())],
                    ..JobResult::default()
                },
            };
            self.is_busy = false;
            self.names = report.names;
            self.next_timer = report.next_timer.unwrap_or(self.next_timer);
            self.listeners.extend(report.listeners.into_iter().flatten());
            self.output.extend(report.output);
            self.notes.extend(report.notes);
        }
        !self.is_busy && self.start_bots()
    }

    /// The bots think side by side while the game is drawn. Under a debugger they take turns, and are waited for.
    /// Returns false while it holds one.
    fn start_bots(&mut self) -> bool {
        loop {
            if let Some(debugger) = &self.tools.debugger {
                for bot in &mut self.bots[..self.bots_shown] {
                    while !bot.is_done_within(POLL) {
                        if debugger.stop().is_some() {
                            return false;
                        }
                    }
                }
            }
            let Some(bot) = self.bots.get_mut(self.bots_shown) else { return true };
            bot.start_turn(&self.game.lock().unwrap_or_else(PoisonError::into_inner));
            self.bots_shown += 1;
        }
    }

    /// Waits until the scripts are done, however long a debugger holds them.
    pub fn wait(&mut self) {
        while !self.is_ready() {
            std::thread::sleep(POLL);
        }
    }

    fn send(&mut self, job: ScriptJob) {
        self.wait();
        _ = self.jobs.send(job);
        self.is_busy = true;
    }

    /// The scripts that listen for anything in it run next.
    pub fn tick(&mut self, orders: &[Order]) {
        self.wait();
        self.notes.clear();
        let mut game = self.game.lock().unwrap_or_else(PoisonError::into_inner);
        let mut orders = Cow::from(orders);
        let mut watch = |name: &str| {
            for watch in self.tools.watch.iter() {
                watch(name);
            }
        };
        let mut resigning = Vec::new();
        for bot in &mut self.bots {
            let turn = bot.finish_turn(&mut game);
            if turn.has_resigned() {
                resigning.push(bot.player);
            }
            orders.to_mut().extend(turn.orders);
            self.output.extend(turn.output);
            self.notes.extend(turn.notes);
            watch("waiting for bots");
        }
        game.tick_watched(&orders, &mut watch);
        for player in resigning {
            let message = format!("Player {}'s bot has failed, and resigns.", player.0);
            let text = Text::message("bot-failed", message).with("player", player.0);
            game.events.push(GameEvent::Said(PlayerId::NOBODY, text));
            game.defeat(player);
        }
        let is_due = |listener: &Listener| match listener.period {
            0 => game.events.iter().any(|event| events::name_of(event) == Some(&listener.event)),
            period => game.now().0 % period == 0,
        };
        let is_heard = self.next_timer <= game.now().0 || self.listeners.iter().any(is_due);
        drop(game);
        if is_heard {
            self.send(ScriptJob::Tick);
        }
        self.bots_shown = 0;
    }

    /// A line of script, as from a console. Its value comes in the output, and its events take the place of the
    /// last tick's.
    pub fn evaluate(&mut self, text: &str) {
        self.send(ScriptJob::Evaluate(text.into()));
        self.bots_shown = 0;
    }

    /// The whole names that the last part of `path`, like `Engine.fi`, may be short for.
    pub fn complete(&mut self, path: &str) -> Vec<String> {
        self.send(ScriptJob::Complete(path.into()));
        self.wait();
        let start = path.rsplit('.').next().unwrap_or_default();
        let names: BTreeSet<String> = self.names.drain(..).filter(|name| name.starts_with(start)).collect();
        names.into_iter().collect()
    }

    /// Goes on with new definitions and scripts. If they are faulty, it goes on with the old ones. Returns the
    /// saved game that it goes on from.
    pub fn reload(&mut self, files: Arc<Files>, library: &Library) -> Result<Vec<u8>, Diagnostics> {
        self.wait();
        let game = self.game().with_files(files, library)?;
        let save = game.save();
        let new = Self::new(game, self.tools.clone())?;
        *self = Self { output: std::mem::take(&mut self.output), ..new };
        Ok(save)
    }
}
