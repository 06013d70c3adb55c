//! A game together with its scripts.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tabor_formats::internal::Library;
use tabor_formats::internal::mods::Files;

use super::bindings::Listener;
use super::bots::Bot;
use super::host::Host;
use super::{Debugger, Note, events};
use crate::rules::Rules;
use crate::state::{text_of, words_of};
use crate::{Game, Order, PlayerId};

/// Parsing is recursive. Only the part that is used takes memory.
const THREAD_STACK_BYTES: usize = 256 << 20;
/// Handlers cause events, which have handlers. So many rounds of that follow a tick.
const MOST_ROUNDS: usize = 8;
const POLL: Duration = Duration::from_millis(5);

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Log(String),
    /// With its place and its stack.
    Error(String),
    /// Of a line from the console.
    Value(String),
}

/// It is told the name of each part of a tick, and of each script's handler, when that is done.
pub type Watch = Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Tools {
    pub debugger: Option<Arc<Debugger>>,
    pub watch: Option<Watch>,
}

enum Job {
    Tick,
    Evaluate(String),
    Complete(String),
}

#[derive(Default)]
struct Report {
    output: Vec<Output>,
    notes: Vec<Note>,
    names: Vec<String>,
    listeners: Option<Vec<Listener>>,
    next_timer: Option<i32>,
}

pub fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<std::thread::JoinHandle<T>, Vec<String>> {
    let builder = std::thread::Builder::new().name("scripts".into()).stack_size(THREAD_STACK_BYTES);
    builder.spawn(work).map_err(|error| vec![format!("cannot start the scripts: {error}")])
}

/// Those of the mods in their order, and then `of_scenario`.
fn entries(files: &Files, of_scenario: &[String]) -> Vec<String> {
    let of_mods = files.mods.iter().flat_map(|own| &own.manifest.scripts).filter(|path| files.get(path).is_some());
    of_mods.chain(of_scenario).map(|path| Files::key(path)).collect()
}

/// Loads `paths` with no game. Returns the errors, and the scripts that were reached. With `is_thorough` the
/// errors include those of all other scripts.
fn try_loading(
    files: Arc<Files>,
    paths: Vec<String>,
    is_thorough: bool,
    bot: Option<PlayerId>,
) -> (Vec<String>, BTreeSet<String>) {
    let load = move || {
        let host = Host::new(files.clone(), None, None, bot).map_err(|error| vec![error])?;
        host.load(&paths);
        let errors = host.take_errors().into_iter();
        let others = files.paths().filter(|_| is_thorough).flat_map(|path| host.faults_of(path));
        Ok((errors.chain(others).collect(), host.used()))
    };
    let outcome =
        on_own_thread(load).and_then(|thread| thread.join().unwrap_or_else(|_| Err(vec!["the scripts failed".into()])));
    outcome.unwrap_or_else(|errors| (errors, BTreeSet::new()))
}

/// The errors of all scripts, and the paths of those that a scenario or a bot uses.
pub fn check_scripts(files: &Arc<Files>, rules: Option<&Rules>) -> (Vec<String>, BTreeSet<String>) {
    let of_mods = entries(files, &[]);
    let of_scenarios =
        rules.into_iter().flat_map(|rules| &rules.scenarios).map(|scenario| entries(files, &scenario.scripts));
    let (mut errors, mut used) = (BTreeSet::new(), BTreeSet::new());
    let of_rules = of_scenarios.chain([of_mods]).collect::<BTreeSet<_>>().into_iter().map(|paths| (paths, None));
    let bots = files.names("ai", ".js").filter(|name| !name.contains('/'));
    for (place, (paths, bot)) in
        of_rules.chain(bots.map(|name| (vec![format!("ai/{name}.js")], Some(PlayerId(1))))).enumerate()
    {
        let found = try_loading(files.clone(), paths, place == 0, bot);
        _ = (errors.extend(found.0), used.extend(found.1));
    }
    (errors.into_iter().collect(), used)
}

/// The scripts' thread.
struct Worker {
    host: Host,
    watch: Option<Watch>,
    next_timer: i32,
}

impl Worker {
    fn with_game<T>(&self, work: impl FnOnce(&mut Game) -> T) -> T {
        work(&mut self.host.desk.game().expect("a worker has a game"))
    }

    fn tell(&self, is_its: impl Fn(&Listener) -> bool, data: &serde_json::Value) {
        for (index, listener) in
            self.host.desk.listeners.borrow().iter().enumerate().filter(|(_, listener)| is_its(listener))
        {
            self.host.handle(index, &data.to_string());
            self.watch.iter().for_each(|watch| watch(&listener.label));
        }
    }

    fn after_tick(&self) {
        let now = self.with_game(|game| game.now().0);
        for (event, data) in (self.next_timer <= now).then(|| self.host.take_timers(now)).into_iter().flatten() {
            self.tell(|listener| listener.event == event, &data);
        }
        self.tell(|listener| listener.period > 0 && now % listener.period == 0, &serde_json::Value::Null);
    }

    /// Tells of the game's events after the first `told`, and leaves the game as it is between ticks.
    fn finish(&mut self, mut told: usize) -> Report {
        for round in 0..=MOST_ROUNDS {
            let is_heard =
                |name: &&str| self.host.desk.listeners.borrow().iter().any(|listener| listener.event == *name);
            let news: Vec<_> = self.with_game(|game| {
                if self.host.desk.has_acted.take() {
                    game.tidy();
                }
                let fresh = game.events[std::mem::replace(&mut told, game.events.len())..].iter();
                fresh
                    .filter_map(|event| Some((events::name_of(event).filter(is_heard)?, events::data_of(event, game))))
                    .collect()
            });
            if news.is_empty() || round == MOST_ROUNDS {
                break;
            }
            news.iter().for_each(|(name, data)| self.tell(|listener| listener.event == *name, data));
        }
        if let Some((state, next_timer)) = self.host.save() {
            self.with_game(|game| game.state.script = vec![words_of(&state)]);
            self.next_timer = next_timer;
        }
        self.watch.iter().for_each(|watch| watch("script state"));
        let (output, notes) = (self.host.desk.output.take(), self.host.desk.notes.take());
        Report { output, notes, next_timer: Some(self.next_timer), ..Report::default() }
    }

    fn begin(&mut self) -> Report {
        let (paths, state, told) = self.with_game(|game| {
            (
                entries(&game.files, &game.scenario().scripts),
                game.state.script.first().map(|words| text_of(words)),
                game.events.len(),
            )
        });
        self.host.load(&paths);
        self.host.refill();
        match state {
            Some(state) => self.host.restore(&state),
            None => self.tell(|listener| listener.event == "start", &serde_json::json!({})),
        }
        let listeners = Some(self.host.desk.listeners.borrow().clone());
        Report { listeners, ..self.finish(told) }
    }

    fn work(&mut self, job: Job) -> Report {
        self.host.refill();
        match job {
            Job::Tick => {
                self.after_tick();
                self.finish(0)
            }
            Job::Evaluate(text) => {
                self.with_game(|game| game.events.clear());
                self.host.evaluate(&text);
                self.finish(0)
            }
            Job::Complete(path) => Report { names: self.host.complete(&path), ..Report::default() },
        }
    }
}

pub struct Match {
    game: Arc<Mutex<Game>>,
    pub tools: Tools,
    jobs: Sender<Job>,
    reports: Receiver<Report>,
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
    /// The bots have yet to be shown the game as it is.
    has_changed: bool,
}

impl Match {
    /// Fails if a script does not load. The scripts have not started until [`Self::is_ready`] says so.
    pub fn new(game: Game, tools: Tools) -> Result<Self, Vec<String>> {
        let (errors, _) = try_loading(game.files.clone(), entries(&game.files, &game.scenario().scripts), false, None);
        if !errors.is_empty() {
            return Err(errors);
        }
        let bots = game.players().filter_map(|player| Some(Bot::new(&game, player, &game.bot_of(player)?)));
        let bots = bots.collect::<Result<_, _>>()?;
        let ((jobs, inbox), (outbox, reports)) = (channel(), channel());
        let (files, game) = (game.files.clone(), Arc::new(Mutex::new(game)));
        let (shared, Tools { debugger, watch }) = (game.clone(), tools.clone());
        on_own_thread(move || {
            let mut worker =
                Worker { host: Host::new(files, Some(shared), debugger, None).ok()?, watch, next_timer: i32::MAX };
            outbox.send(worker.begin()).ok()?;
            inbox.iter().try_for_each(|job| outbox.send(worker.work(job))).ok()
        })?;
        let (listeners, names, output, notes) = Default::default();
        Ok(Self {
            game,
            tools,
            jobs,
            reports,
            is_busy: true,
            listeners,
            next_timer: i32::MAX,
            names,
            output,
            notes,
            bots,
            has_changed: true,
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
                Err(_) => Report {
                    output: vec![Output::Error("the scripts have stopped for good".into())],
                    ..Report::default()
                },
            };
            (self.is_busy, self.names, self.next_timer) =
                (false, report.names, report.next_timer.unwrap_or(self.next_timer));
            self.listeners.extend(report.listeners.into_iter().flatten());
            self.output.extend(report.output);
            self.notes.extend(report.notes);
        }
        if !self.is_busy && std::mem::take(&mut self.has_changed) {
            let game = self.game.lock().unwrap_or_else(PoisonError::into_inner);
            self.bots.iter_mut().for_each(|bot| bot.prompt(&game));
        }
        !self.is_busy
    }

    /// Waits until the scripts are done, however long a debugger holds them.
    pub fn wait(&mut self) {
        while !self.is_ready() {
            std::thread::sleep(POLL);
        }
    }

    fn send(&mut self, job: Job) {
        self.wait();
        (_, self.is_busy) = (self.jobs.send(job), true);
    }

    /// The scripts that listen for anything in it run next.
    pub fn tick(&mut self, orders: &[Order]) {
        self.wait();
        self.notes.clear();
        let (mut game, mut orders) = (self.game.lock().unwrap_or_else(PoisonError::into_inner), Cow::from(orders));
        let mut watch = |name: &str| self.tools.watch.iter().for_each(|watch| watch(name));
        for thought in self.bots.iter_mut().map(|bot| bot.conclude(&mut game)) {
            _ = (
                orders.to_mut().extend(thought.orders),
                self.output.extend(thought.output),
                self.notes.extend(thought.notes),
            );
            watch("waiting for bots");
        }
        game.tick_watched(&orders, &mut watch);
        let is_due = |listener: &Listener| match listener.period {
            0 => game.events.iter().any(|event| events::name_of(event) == Some(&listener.event)),
            period => game.now().0 % period == 0,
        };
        let is_heard = self.next_timer <= game.now().0 || self.listeners.iter().any(is_due);
        drop(game);
        if is_heard {
            self.send(Job::Tick);
        }
        self.has_changed = true;
    }

    /// A line of script, as from a console. Its value comes in the output, and its events take the place of the
    /// last tick's.
    pub fn evaluate(&mut self, text: &str) {
        self.send(Job::Evaluate(text.into()));
        self.has_changed = true;
    }

    /// The whole names that the last part of `path`, like `Engine.fi`, may be short for.
    pub fn complete(&mut self, path: &str) -> Vec<String> {
        self.send(Job::Complete(path.into()));
        self.wait();
        let start = path.rsplit('.').next().unwrap_or_default();
        let names: BTreeSet<String> = self.names.drain(..).filter(|name| name.starts_with(start)).collect();
        names.into_iter().collect()
    }

    /// Goes on with new definitions and scripts. If they are faulty, it goes on with the old ones. Returns the
    /// saved game that it goes on from.
    pub fn reload(&mut self, files: Arc<Files>, library: &Library) -> Result<Vec<u8>, Vec<String>> {
        self.wait();
        let game = self.game().with_files(files, library)?;
        let (save, new) = (game.save(), Self::new(game, self.tools.clone())?);
        *self = Self { output: std::mem::take(&mut self.output), ..new };
        Ok(save)
    }
}
