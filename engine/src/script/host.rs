//! One QuickJS with the scripts loaded in it, and their budgets.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use rquickjs::{Context, Ctx, Module, Runtime, Value};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::mods::Files;

use super::bindings::{MAX_STEPS, MAX_WORK, ScriptContext, ScriptStage, caught, described, install, invoke, run_text};
use super::instrument::{Instruments, instrument};
use super::sources::{Imports, ScriptSources};
use super::{Debugger, Output};
use crate::{Game, PlayerId, Revision};

/// QuickJS reports every 10,000 of its own steps, which is all that counts a regular expression's backtracking. A debugger
/// adds such steps, so the limit is high enough that the exact counts stop any other runaway first.
const MAX_REPORTS: u32 = 30_000;
/// Where built-ins are not counted, this limits them.
const UNCOUNTED_REPORTS: u32 = 4000;
const MAX_BYTES: usize = 64 << 20;
/// Enough for the deepest calls that are allowed, so that it stops only what is not counted, like JSON of endless nesting.
const MAX_STACK_BYTES: usize = 48 << 20;
/// Where the depth of calls is not counted, this limits it.
const UNCOUNTED_STACK_BYTES: usize = 2 << 20;
const MAX_ERRORS: usize = 8;
const MAX_CALLS_SHOWN: usize = 12;

pub struct ScriptHost {
    pub script_context: Rc<ScriptContext>,
    imports: Imports,
    /// The script that is being loaded, for an error that has no place of its own.
    loading: RefCell<Option<PathBuf>>,
    /// The messages and stacks of promises that have failed with nobody to hear of it.
    rejections: Rc<RefCell<Vec<(String, String)>>>,
    debugger: Option<Arc<Debugger>>,
    max_reports: u32,
    context: Context,
}

impl ScriptHost {
    /// `bot` is the player, if it is for a bot.
    pub fn new(
        files: Arc<Files>,
        revision: Revision,
        game: Option<Arc<Mutex<Game>>>,
        debugger: Option<Arc<Debugger>>,
        bot: Option<PlayerId>,
    ) -> Result<Self, Diagnostic> {
        let sources = Arc::new(ScriptSources::new(&files, revision, debugger.is_some()));
        for debugger in debugger.iter() {
            debugger.adopt(sources.clone());
        }
        let script_context =
            Rc::new(ScriptContext { game, bot, revision, sources: sources.clone(), ..ScriptContext::default() });
        let imports = Imports { sources, files, used: Rc::default(), failure: Rc::default() };
        let rejections = Rc::<RefCell<Vec<_>>>::default();
        let fault = |error: rquickjs::Error| format!("cannot start the scripts: {error}");
        let runtime = Runtime::new().map_err(fault)?;
        let own = script_context.clone();
        let failed = rejections.clone();
        let uncounted = UNCOUNTED_STACK_BYTES * if debugger.is_some() { 3 } else { 1 };
        runtime.set_max_stack_size(if revision.counts_all_script_work() { MAX_STACK_BYTES } else { uncounted });
        let max_reports = if revision.counts_all_script_work() { MAX_REPORTS } else { UNCOUNTED_REPORTS };
        runtime.set_loader(imports.clone(), imports.clone());
        runtime.set_interrupt_handler(Some(Box::new(move || own.reports.replace(own.reports.get() + 1) > max_reports)));
        runtime.set_host_promise_rejection_tracker(Some(Box::new(move |_, _, reason, is_handled| {
            let fault = described(&reason);
            failed.borrow_mut().retain(|other| *other != fault);
            let is_kept = !is_handled && failed.borrow().len() < MAX_ERRORS;
            if is_kept {
                failed.borrow_mut().push(fault);
            }
        })));
        let context = Context::full(&runtime).map_err(fault)?;
        context.with(|ctx| install(&ctx, &script_context, debugger.as_ref())).map_err(fault)?;
        Ok(Self { script_context, imports, loading: RefCell::default(), rejections, debugger, max_reports, context })
    }

    pub fn used(&self) -> BTreeSet<String> {
        self.imports.used.borrow().clone()
    }

    /// The rest of the output is dropped.
    pub fn take_errors(&self) -> Diagnostics {
        let error = |line| if let Output::Error(error) = line { Some(error) } else { None };
        self.script_context.output.take().into_iter().filter_map(error).collect()
    }

    /// Gives the scripts their whole budget again.
    pub fn refill(&self) {
        self.script_context.reports.take();
        self.script_context.call_steps.take();
        self.context
            .with(|ctx| invoke::<()>(&ctx, "host.allow", (MAX_STEPS, MAX_WORK)).unwrap_or_else(|_| drop(ctx.catch())));
    }

    /// Runs `work`, and then whatever its promises lead to. What goes wrong goes to the output.
    fn guarded<T>(&self, work: impl FnOnce(&Ctx) -> rquickjs::Result<T>) -> Option<T> {
        let runtime = self.context.runtime();
        runtime.set_memory_limit(MAX_BYTES);
        let outcome = self.context.with(|ctx| work(&ctx).map_err(|error| caught(&ctx, error)));
        self.context.with(|ctx| {
            while self.script_context.reports.get() <= self.max_reports
                && let Err(failed) = ctx.drain_jobs()
            {
                self.rejections
                    .borrow_mut()
                    .push(failed.into_value(&ctx).map_or_else(|error| caught(&ctx, error), |value| described(&value)));
            }
        });
        runtime.set_memory_limit(0);
        let value = outcome.as_ref().err().cloned();
        let faults = self.rejections.take();
        let mut errors: Diagnostics = value.into_iter().chain(faults).map(|fault| self.explain(fault)).collect();
        errors.dedup();
        errors.truncate(MAX_ERRORS);
        self.script_context.output.borrow_mut().extend(errors.into_iter().map(Output::Error));
        if let Some(debugger) = &self.debugger {
            self.context.with(|ctx| invoke::<()>(&ctx, "debug.reset", ()).unwrap_or_else(|_| drop(ctx.catch())));
            debugger.end_handler();
        }
        outcome.ok()
    }

    /// The place and the cause, and then the script's own stack.
    fn explain(&self, (message, stack): (String, String)) -> Diagnostic {
        if let Some(error) = self.imports.failure_in(&message) {
            return error;
        }
        self.script_context.reports.set(self.script_context.reports.get().min(self.max_reports - 2));
        let last = self.context.with(|ctx| invoke::<i32>(&ctx, "host.at", ()).inspect_err(|_| drop(ctx.catch())).ok());
        let is_overworked = message.ends_with("InternalError: too much work");
        let is_stopped =
            is_overworked || ["too many steps", "InternalError: interrupted"].iter().any(|end| message.ends_with(end));
        // With no memory left even for an error, QuickJS throws null.
        let has_thrown = last.is_some_and(|statement| self.script_context.sources.is_throw(statement));
        let is_full = message.ends_with("out of memory") || message == "null" && !has_thrown;
        let cause = if is_overworked {
            Diagnostic::new("the script was stopped here after too many steps in built-ins in one tick")
                .with_help("does a loop search, sort or copy something large?")
        } else if is_stopped {
            Diagnostic::new(format!("the script was stopped here after {MAX_STEPS} steps in one tick"))
                .with_help("does a loop never end?")
        } else if is_full {
            Diagnostic::new(format!(
                "the script was stopped here for taking more than {} MiB of memory",
                MAX_BYTES >> 20
            ))
        } else if has_thrown && stack.is_empty() {
            Diagnostic::new(format!("{message} was thrown")).with_help("throw an Error, to get its stack")
        } else {
            Diagnostic::new(message)
        };
        let calls = self.script_context.sources.stack(&stack);
        let last = last.and_then(|statement| self.script_context.sources.place(statement));
        let innermost = calls.first().map(|(_, place)| *place);
        let place = if is_stopped || is_full { last.or(innermost) } else { innermost.or(last) };
        let mut error = match (place, &*self.loading.borrow()) {
            (Some(place), _) => Diagnostic::at_line(place.file, place.line, cause),
            (None, Some(script)) => Diagnostic::at(script, cause),
            (None, None) => cause,
        };
        error.details =
            calls.iter().take(MAX_CALLS_SHOWN).map(|(name, place)| format!("at {name} ({place})")).collect();
        error
    }

    /// Loads the modules in turn. After that they may use the game.
    pub fn load(&self, paths: &[String]) {
        for path in paths {
            self.refill();
            self.loading.replace(self.script_context.sources.scripts.get(path).map(|script| script.origin.clone()));
            self.guarded(|ctx| Module::import(ctx, path.as_str())?.finish::<Value>().map(drop));
            self.loading.replace(None);
        }
        self.script_context.stage.set(ScriptStage::Running);
    }

    /// The faults of a script, whether or not anything imports it.
    pub fn faults_of(&self, path: &str) -> Diagnostics {
        self.script_context
            .sources
            .scripts
            .get(path)
            .and_then(|script| script.rewritten.clone().err())
            .unwrap_or_default()
    }

    pub fn handle(&self, listener: usize, event: &str) {
        self.guarded(|ctx| invoke::<Value>(ctx, "host.handle", (listener, event)).map(drop));
    }

    pub fn restore(&self, state: &str) {
        self.guarded(|ctx| invoke::<()>(ctx, "host.restore", (state,)));
    }

    /// The events of the timers that are due, with their data.
    pub fn take_timers(&self, tick: i32) -> Vec<(String, serde_json::Value)> {
        let due = self.guarded(|ctx| invoke::<String>(ctx, "host.due", (tick,)));
        due.and_then(|due| serde_json::from_str(&due).ok()).unwrap_or_default()
    }

    /// The tick of the next timer.
    pub fn next_timer(&self) -> Option<i32> {
        self.guarded(|ctx| invoke(ctx, "host.nextTimer", ()))
    }

    /// All that the scripts keep, and the tick of the next timer.
    pub fn save(&self) -> Option<(String, i32)> {
        self.refill();
        self.guarded(|ctx| Ok((invoke(ctx, "host.save", ())?, invoke(ctx, "host.nextTimer", ())?)))
    }

    /// A line from the console. Its value goes to the output.
    pub fn evaluate(&self, text: &str) {
        let counts_all_work = self.script_context.revision.counts_all_script_work();
        let instruments = Instruments { for_debugger: false, counts_all_work, counts_arithmetic: counts_all_work };
        let output = match instrument(text, self.script_context.sources.points.len(), instruments) {
            Ok((text, _)) => self
                .guarded(|ctx| invoke(ctx, "host.show", (run_text::<Value>(ctx, "console", &text)?,)))
                .map(Output::Value),
            Err(faults) => Some(Output::Error(faults[0].clone())),
        };
        self.script_context.output.borrow_mut().extend(output);
    }

    pub fn complete(&self, path: &str) -> Vec<String> {
        self.guarded(|ctx| invoke(ctx, "host.complete", (path,))).unwrap_or_default()
    }
}
