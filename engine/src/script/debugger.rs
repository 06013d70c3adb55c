//! A script debugger: what the scripts' thread shares with whoever steers it, be that a panel or an editor.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::mods::Files;

use super::sources::ScriptSources;
use crate::Revision;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Breakpoint {
    pub line: usize,
    /// An expression; empty for none.
    pub condition: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Resume {
    #[default]
    Continue,
    StepIn,
    StepOver,
    StepOut,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CallFrame {
    pub name: String,
    /// In the mods.
    pub path: String,
    pub line: usize,
    statement: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StopReason {
    Breakpoint,
    Pause,
    Step,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    /// Tells it from the stops before.
    pub number: u64,
    pub reason: StopReason,
    /// The innermost first.
    pub frames: Vec<CallFrame>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Variable {
    pub name: String,
    pub value: String,
    /// For [`Debugger::open`], until the script goes on; 0 if there is nothing inside.
    pub reference: u32,
}

/// For a script that stands still. Frames are counted from the innermost.
pub(super) enum DebugRequest {
    Holds(String),
    Evaluate(usize, String),
    Locals(usize, Vec<String>),
    Open(u32),
}

#[derive(Default)]
struct DebuggerState {
    sources: Arc<ScriptSources>,
    breakpoints: BTreeMap<String, Vec<Breakpoint>>,
    /// With the depth of the stack at which it was given.
    resume: (Resume, usize),
    wants_pause: bool,
    is_detached: bool,
    stop: Option<Stop>,
    stops: u64,
    question: Option<DebugRequest>,
    answer: Option<Result<String, Diagnostic>>,
}

impl DebuggerState {
    fn has_stepped(&self, depth: usize) -> bool {
        match self.resume {
            (Resume::Continue, _) => false,
            (Resume::StepIn, _) => true,
            (Resume::StepOver, from) => depth <= from,
            (Resume::StepOut, from) => depth < from,
        }
    }

    fn breakpoint(&self, statement: usize) -> Option<&Breakpoint> {
        let (path, point) = self.sources.points.get(statement).filter(|(_, point)| point.is_first)?;
        self.breakpoints.get(&**path)?.iter().find(|breakpoint| breakpoint.line == point.line)
    }

    fn is_halt(&self, statement: usize) -> bool {
        self.sources.points.get(statement).is_some_and(|(_, point)| point.is_halt)
    }
}

#[derive(Default)]
pub struct Debugger {
    shared: Mutex<DebuggerState>,
    changed: Condvar,
    /// One asks at a time.
    asking: Mutex<()>,
}

impl Debugger {
    fn shared(&self) -> MutexGuard<'_, DebuggerState> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each script's path in the mods, and where it lies.
    pub fn scripts(&self) -> Vec<(String, PathBuf)> {
        self.shared().sources.scripts.iter().map(|(path, script)| (path.clone(), script.origin.clone())).collect()
    }

    pub fn text(&self, path: &str) -> Option<String> {
        self.shared().sources.scripts.get(path).map(|script| script.text.clone())
    }

    pub fn breakpoints(&self, path: &str) -> Vec<Breakpoint> {
        self.shared().breakpoints.get(path).cloned().unwrap_or_default()
    }

    /// Replaces those of a script. Each moves down to the next statement; returns their lines, where there is one.
    pub fn set_breakpoints(&self, path: &str, wanted: Vec<Breakpoint>) -> Vec<Option<usize>> {
        let mut shared = self.shared();
        let lines = || {
            shared
                .sources
                .points
                .iter()
                .filter(|(own, point)| **own == *path && point.is_first)
                .map(|(_, point)| point.line)
        };
        let found: Vec<Option<usize>> =
            wanted.iter().map(|wanted| lines().filter(|&line| line >= wanted.line).min()).collect();
        let moved =
            wanted.into_iter().zip(&found).filter_map(|(wanted, line)| Some(Breakpoint { line: (*line)?, ..wanted }));
        shared.breakpoints.insert(path.into(), moved.collect());
        found
    }

    /// At the next statement of any script.
    pub fn pause(&self) {
        let mut shared = self.shared();
        shared.wants_pause = shared.stop.is_none();
    }

    pub fn resume(&self, how: Resume) {
        let mut shared = self.shared();
        shared.resume = (how, shared.stop.take().map_or(0, |stop| stop.frames.len()));
        self.changed.notify_all();
    }

    /// Lets the scripts run for good.
    pub fn detach(&self) {
        self.shared().is_detached = true;
        self.resume(Resume::Continue);
    }

    pub fn stop(&self) -> Option<Stop> {
        self.shared().stop.clone()
    }

    pub fn locals(&self, frame: usize) -> Result<Vec<Variable>, Diagnostic> {
        let shared = self.shared();
        let point = shared.stop.as_ref().and_then(|stop| shared.sources.points.get(stop.frames.get(frame)?.statement));
        let mut names = vec!["this".to_owned()];
        for name in point.iter().flat_map(|(_, point)| &point.locals) {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        drop(shared);
        self.ask(DebugRequest::Locals(frame, names))
    }

    pub fn open(&self, reference: u32) -> Result<Vec<Variable>, Diagnostic> {
        self.ask(DebugRequest::Open(reference))
    }

    /// It may look at the game, but not change it.
    pub fn evaluate(&self, frame: usize, expression: &str) -> Result<Variable, Diagnostic> {
        self.ask(DebugRequest::Evaluate(frame, expression.into()))?
            .pop()
            .ok_or_else(|| Diagnostic::new("there is no answer"))
    }

    fn ask(&self, question: DebugRequest) -> Result<Vec<Variable>, Diagnostic> {
        let _turn = self.asking.lock();
        let mut shared = self.shared();
        shared.question = Some(question);
        shared.answer = None;
        self.changed.notify_all();
        let is_pending = |shared: &mut DebuggerState| shared.answer.is_none() && shared.stop.is_some();
        let mut shared = self.changed.wait_while(shared, is_pending).unwrap_or_else(PoisonError::into_inner);
        shared.question = None;
        serde_json::from_str(&shared.answer.take().ok_or("the script is running")??).map_err(Diagnostic::new)
    }

    /// So that breakpoints can be set before the scripts start.
    pub fn read_scripts(&self, files: &Arc<Files>) {
        let files = files.clone();
        let sources = super::thread::on_own_thread(move || ScriptSources::new(&files, Revision::NEWEST, true))
            .ok()
            .and_then(|thread| thread.join().ok());
        self.adopt(sources.unwrap_or_default().into());
    }

    pub(super) fn adopt(&self, sources: Arc<ScriptSources>) {
        self.shared().sources = sources;
    }

    /// A step out of a handler has nowhere to stop.
    pub(super) fn end_handler(&self) {
        let mut shared = self.shared();
        shared.resume.0 = if shared.resume.0 == Resume::StepOut { Resume::Continue } else { shared.resume.0 };
    }

    pub(super) fn may_stop(&self, statement: usize, depth: usize) -> bool {
        let shared = self.shared();
        let has_cause = shared.wants_pause
            || shared.has_stepped(depth)
            || shared.is_halt(statement)
            || shared.breakpoint(statement).is_some();
        has_cause && !shared.is_detached && statement < shared.sources.points.len()
    }

    /// Holds the script still, unless the only cause is a breakpoint whose condition is false. `frames` are the
    /// functions' names and statements.
    pub(super) fn hold(
        &self,
        statement: usize,
        frames: Vec<(String, usize)>,
        answer: impl Fn(DebugRequest) -> Result<String, Diagnostic>,
    ) {
        let condition = self.shared().breakpoint(statement).map(|breakpoint| breakpoint.condition.clone());
        // A condition that fails stops too, or nobody would learn of it.
        let is_hit = condition
            .is_some_and(|text| text.trim().is_empty() || answer(DebugRequest::Holds(text)).as_deref() != Ok("false"));
        let mut shared = self.shared();
        let reason = if shared.is_detached {
            return;
        } else if is_hit || shared.is_halt(statement) {
            StopReason::Breakpoint
        } else if shared.wants_pause {
            StopReason::Pause
        } else if shared.has_stepped(frames.len()) {
            StopReason::Step
        } else {
            return;
        };
        let frame = |(name, statement): (String, usize)| {
            let (path, line) = shared.sources.points.get(statement).map_or(("", 1), |(path, point)| (path, point.line));
            CallFrame { name, path: path.into(), line, statement }
        };
        let stop = Stop { number: shared.stops + 1, reason, frames: frames.into_iter().map(frame).collect() };
        shared.stops = stop.number;
        shared.stop = Some(stop);
        shared.wants_pause = false;
        loop {
            let is_quiet = |shared: &mut DebuggerState| shared.stop.is_some() && shared.question.is_none();
            shared = self.changed.wait_while(shared, is_quiet).unwrap_or_else(PoisonError::into_inner);
            let Some(question) = shared.question.take().filter(|_| shared.stop.is_some()) else { return };
            drop(shared);
            let answered = answer(question);
            shared = self.shared();
            shared.answer = Some(answered);
            self.changed.notify_all();
        }
    }
}
