//! What the scripts' thread does between two ticks.

use super::bindings::Listener;
use super::host::ScriptHost;
use super::loading::entries;
use super::{Note, Output, ProfilerHook, events};
use crate::Game;
use crate::state::{text_to_words, words_to_text};

/// Handlers cause events, which have handlers. So many rounds of that follow a tick.
const MAX_ROUNDS: usize = 8;

pub enum ScriptJob {
    Tick,
    Evaluate(String),
    Complete(String),
}

#[derive(Default)]
pub struct JobResult {
    pub output: Vec<Output>,
    pub notes: Vec<Note>,
    pub names: Vec<String>,
    pub listeners: Option<Vec<Listener>>,
    pub next_timer: Option<i32>,
}

pub struct Worker {
    host: ScriptHost,
    watch: Option<ProfilerHook>,
    next_timer: i32,
}

impl Worker {
    pub fn new(host: ScriptHost, watch: Option<ProfilerHook>) -> Self {
        Self { host, watch, next_timer: i32::MAX }
    }

    fn with_game<T>(&self, work: impl FnOnce(&mut Game) -> T) -> T {
        work(&mut self.host.script_context.game().expect("a worker has a game"))
    }

    fn tell(&self, is_own: impl Fn(&Listener) -> bool, data: &serde_json::Value) {
        for (index, listener) in
            self.host.script_context.listeners.borrow().iter().enumerate().filter(|(_, listener)| is_own(listener))
        {
            self.host.handle(index, &data.to_string());
            for watch in self.watch.iter() {
                watch(&listener.label);
            }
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
    fn finish(&mut self, mut told: usize) -> JobResult {
        for round in 0..=MAX_ROUNDS {
            let is_heard = |name: &&str| {
                self.host.script_context.listeners.borrow().iter().any(|listener| listener.event == *name)
            };
            let news: Vec<_> = self.with_game(|game| {
                if self.host.script_context.has_acted.take() {
                    game.apply_script_changes();
                }
                let fresh = game.events[std::mem::replace(&mut told, game.events.len())..].iter();
                fresh
                    .filter_map(|event| Some((events::name_of(event).filter(is_heard)?, events::data_of(event, game))))
                    .collect()
            });
            if news.is_empty() || round == MAX_ROUNDS {
                break;
            }
            for (name, data) in news.iter() {
                self.tell(|listener| listener.event == *name, data);
            }
        }
        if let Some((state, next_timer)) = self.host.save() {
            self.with_game(|game| game.state.script = vec![text_to_words(&state)]);
            self.next_timer = next_timer;
        }
        for watch in self.watch.iter() {
            watch("script state");
        }
        let output = self.host.script_context.output.take();
        let notes = self.host.script_context.notes.take();
        JobResult { output, notes, next_timer: Some(self.next_timer), ..JobResult::default() }
    }

    /// With `keeps_state`, what the scripts of a loaded game have stored stays exactly as it was saved.
    pub fn begin(&mut self, keeps_state: bool) -> JobResult {
        let (paths, state, told) = self.with_game(|game| {
            (
                entries(&game.files, &game.scenario().scripts),
                game.state.script.first().map(|words| words_to_text(words)),
                game.events.len(),
            )
        });
        self.host.load(&paths);
        self.host.refill();
        match &state {
            Some(state) => self.host.restore(state),
            None => self.tell(|listener| listener.event == "start", &serde_json::json!({})),
        }
        let listeners = Some(self.host.script_context.listeners.borrow().clone());
        if state.is_none() || !keeps_state {
            return JobResult { listeners, ..self.finish(told) };
        }
        self.next_timer = self.host.next_timer().unwrap_or(i32::MAX);
        let output = self.host.script_context.output.take();
        JobResult { listeners, output, next_timer: Some(self.next_timer), ..JobResult::default() }
    }

    pub fn work(&mut self, job: ScriptJob) -> JobResult {
        self.host.refill();
        match job {
            ScriptJob::Tick => {
                self.after_tick();
                self.finish(0)
            }
            ScriptJob::Evaluate(text) => {
                self.with_game(|game| game.events.clear());
                self.host.evaluate(&text);
                self.finish(0)
            }
            ScriptJob::Complete(path) => JobResult { names: self.host.complete(&path), ..JobResult::default() },
        }
    }
}
