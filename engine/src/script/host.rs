//! One QuickJS with the scripts loaded in it, and their budgets.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rquickjs::context::EvalOptions;
use rquickjs::function::IntoArgs;
use rquickjs::{Coerced, Context, Ctx, Exception, FromJs, Function, Module, Object, Runtime, Value};
use serde_json::json;
use tabor_formats::internal::mods::Files;
use tabor_formats::internal::unknown;

use super::calls::Arguments;
use super::debugger::Question;
use super::instrument::instrument;
use super::sources::{Imports, LOCATED, Sources};
use super::{Debugger, Output, events, maths};
use crate::Game;

/// Statements that the scripts may run after one tick, all together.
const MOST_STEPS: i32 = 2_000_000;
/// What a call to the engine counts for, with one more for each eight bytes of its answer.
const STEPS_PER_CALL: usize = 20;
/// Work inside QuickJS, like that of a regular expression, has no statements. It reports every 10,000 steps.
const MOST_REPORTS: u32 = 4000;
const MOST_BYTES: usize = 64 << 20;
const MOST_STACK_BYTES: usize = 2 << 20;
const MOST_LOGGED: usize = 1000;
const MOST_ERRORS: usize = 8;
const MOST_CALLS_SHOWN: usize = 12;

#[derive(Clone, Debug)]
pub struct Listener {
    pub event: String,
    /// In ticks, for `every`.
    pub period: i32,
    /// For the profiler.
    pub label: String,
}

/// What scripts may do now.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// Modules load again with each saved game, so they may only say what they listen to.
    #[default]
    Loading,
    Running,
    /// A debugger is asking.
    Looking,
}

/// What the functions that are given to QuickJS share.
#[derive(Default)]
pub struct Desk {
    game: Option<Arc<Mutex<Game>>>,
    sources: Arc<Sources>,
    stage: Cell<Stage>,
    reports: Cell<u32>,
    call_steps: Cell<usize>,
    pub listeners: RefCell<Vec<Listener>>,
    pub output: RefCell<Vec<Output>>,
    pub has_acted: Cell<bool>,
}

impl Desk {
    pub fn game(&self) -> Option<MutexGuard<'_, Game>> {
        self.game.as_ref().map(|game| game.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn call(&self, name: &str, given: &Arguments) -> Result<serde_json::Value, String> {
        match (name, self.stage.get()) {
            ("log", _) => {
                let (mut output, text) = (self.output.borrow_mut(), given.get::<String>(0)?);
                let line = (output.len() < MOST_LOGGED).then(|| Output::Log(text.chars().take(1 << 16).collect()));
                output.extend(line);
            }
            ("listen", Stage::Loading) => {
                let (event, period): (String, i32) = (given.get(0)?, given.get(1)?);
                if period == 0 && !event.starts_with("timer ") && !events::NAMES.contains(&&event[..]) {
                    return Err(unknown("event", &event, &events::NAMES));
                }
                let label = format!("{} ({event})", self.sources.place(given.get(2)?).unwrap_or_default());
                self.listeners.borrow_mut().push(Listener { event, period, label });
            }
            ("defineComponent", Stage::Loading) | ("state", Stage::Running | Stage::Looking) => {}
            ("listen" | "defineComponent", _) => {
                return Err("do this at the top of a module, where a loaded game does it too".into());
            }
            (_, Stage::Loading) => {
                return Err(
                    "the game cannot be used while a module loads; do this in a handler, like that of \"start\"".into(),
                );
            }
            (_, stage) => {
                let mut game = self.game().ok_or("there is no game")?;
                return match game.answer(name, given)? {
                    Some(answer) => Ok(answer),
                    None if stage == Stage::Looking => Err("a debugger cannot change the game".into()),
                    None if name == "after" => {
                        let event: String = given.get(0)?;
                        let is_heard = self.listeners.borrow().iter().any(|listener| listener.event == event);
                        is_heard
                            .then(|| json!(game.now().0))
                            .ok_or(format!("nothing handles the {event}; use Engine.onTimer"))
                    }
                    None => {
                        self.has_acted.set(true);
                        game.act(name, given)
                    }
                };
            }
        }
        Ok(serde_json::Value::Null)
    }
}

/// Calls a function of `__tabor_host` or `__tabor_debug`.
fn invoke<'js, T: FromJs<'js>>(ctx: &Ctx<'js>, function: &str, values: impl IntoArgs<'js>) -> rquickjs::Result<T> {
    ctx.eval::<Function, _>(format!("__tabor_{function}"))?.call(values)
}

/// The message of what was thrown, and its stack.
fn caught(ctx: &Ctx, error: rquickjs::Error) -> (String, String) {
    if !error.is_exception() {
        return (error.to_string(), String::new());
    }
    described(&ctx.catch())
}

fn described(thrown: &Value) -> (String, String) {
    let stack = thrown.as_exception().and_then(Exception::stack).unwrap_or_default();
    (thrown.get::<Coerced<String>>().map_or("out of memory".into(), |text| text.0), stack)
}

fn run_text<'js, T: FromJs<'js>>(ctx: &Ctx<'js>, name: &str, text: &str, is_strict: bool) -> rquickjs::Result<T> {
    let mut options = EvalOptions::default();
    (options.filename, options.strict) = (Some(name.into()), is_strict);
    ctx.eval_with_options(text, options)
}

fn install<'js>(ctx: &Ctx<'js>, desk: &Rc<Desk>, debugger: Option<&Arc<Debugger>>) -> rquickjs::Result<()> {
    let (native, own) = (Object::new(ctx.clone())?, desk.clone());
    let call = move |ctx: Ctx<'js>, name: String, values: String| {
        let given = serde_json::from_str(&values).map_err(|error| error.to_string());
        let answer = given.and_then(|given| own.call(&name, &Arguments(given))).map(|answer| answer.to_string());
        // Calls that search the whole game cost more than their answers show.
        let searched =
            if ["find", "formations", "findPlot", "path", "order", "spawn", "savePositions"].contains(&&name[..]) {
                500
            } else {
                0
            };
        let steps = STEPS_PER_CALL + searched + (values.len() + answer.as_ref().map_or(0, String::len)) / 8;
        own.call_steps.set(own.call_steps.get() + steps * usize::from(own.stage.get() != Stage::Looking));
        let answer = if own.call_steps.get() > MOST_STEPS as usize { Err("too many steps".into()) } else { answer };
        let shown = if name == "listen" { "on" } else { &name };
        answer.map_err(|cause| Exception::throw_message(&ctx, &format!("Engine.{shown}: {cause}")))
    };
    native.set("call", Function::new(ctx.clone(), call)?)?;
    native.set("maths", Function::new(ctx.clone(), maths::call)?)?;
    native.set("mathsNames", maths::FUNCTIONS.map(|(name, _)| name).to_vec())?;
    ctx.globals().set("__tabor_native", native.clone())?;
    if let Some(debugger) = debugger {
        let (asked, holding, desk) = (debugger.clone(), debugger.clone(), desk.clone());
        let stop = move |ctx: Ctx<'js>, statement: usize, frames: String| {
            let (stage, reports) = (desk.stage.replace(Stage::Looking), desk.reports.get());
            holding.hold(statement, serde_json::from_str(&frames).unwrap_or_default(), |question| {
                desk.reports.set(0);
                let answer = invoke::<()>(&ctx, "host.allow", (MOST_STEPS,)).and_then(|()| match question {
                    Question::Holds(text) => {
                        invoke::<bool>(&ctx, "debug.holds", (text,)).map(|holds| holds.to_string())
                    }
                    Question::Evaluate(frame, text) => invoke(&ctx, "debug.evaluate", (frame, text)),
                    Question::Locals(frame, names) => invoke(&ctx, "debug.locals", (frame, json!(names).to_string())),
                    Question::Open(reference) => invoke(&ctx, "debug.open", (reference,)),
                });
                answer.map_err(|error| caught(&ctx, error).0)
            });
            _ = (desk.stage.replace(stage), desk.reports.replace(reports));
        };
        native.set(
            "mayStop",
            Function::new(ctx.clone(), move |statement: usize, depth: usize| asked.may_stop(statement, depth))?,
        )?;
        native.set("stop", Function::new(ctx.clone(), stop)?)?;
        // Only the real `eval`, called by that name, sees a function's variables.
        run_text::<()>(ctx, "engine", "const eval = globalThis.eval;", false)?;
        run_text::<()>(ctx, "engine", include_str!("debugging.js"), false)?;
    }
    run_text(ctx, "engine", include_str!("prelude.js"), false)
}

pub struct Host {
    pub desk: Rc<Desk>,
    imports: Imports,
    /// The messages and stacks of promises that have failed with nobody to hear of it.
    rejections: Rc<RefCell<Vec<(String, String)>>>,
    debugger: Option<Arc<Debugger>>,
    context: Context,
}

impl Host {
    pub fn new(
        files: Arc<Files>,
        game: Option<Arc<Mutex<Game>>>,
        debugger: Option<Arc<Debugger>>,
    ) -> Result<Self, String> {
        let sources = Arc::new(Sources::new(&files, debugger.is_some()));
        debugger.iter().for_each(|debugger| debugger.adopt(sources.clone()));
        let desk = Rc::new(Desk { game, sources: sources.clone(), ..Desk::default() });
        let (imports, rejections) = (Imports { sources, files, used: Rc::default() }, Rc::<RefCell<Vec<_>>>::default());
        let fault = |error: rquickjs::Error| format!("cannot start the scripts: {error}");
        let (runtime, own, failed) = (Runtime::new().map_err(fault)?, desk.clone(), rejections.clone());
        runtime.set_max_stack_size(MOST_STACK_BYTES * if debugger.is_some() { 3 } else { 1 });
        runtime.set_loader(imports.clone(), imports.clone());
        runtime
            .set_interrupt_handler(Some(Box::new(move || own.reports.replace(own.reports.get() + 1) > MOST_REPORTS)));
        runtime.set_host_promise_rejection_tracker(Some(Box::new(move |_, _, reason, is_handled| {
            let fault = described(&reason);
            failed.borrow_mut().retain(|other| *other != fault);
            let is_kept = !is_handled && failed.borrow().len() < MOST_ERRORS;
            failed.borrow_mut().extend(is_kept.then_some(fault));
        })));
        let context = Context::full(&runtime).map_err(fault)?;
        context.with(|ctx| install(&ctx, &desk, debugger.as_ref())).map_err(fault)?;
        Ok(Self { desk, imports, rejections, debugger, context })
    }

    pub fn used(&self) -> BTreeSet<String> {
        self.imports.used.borrow().clone()
    }

    /// Gives the scripts their whole budget again.
    pub fn refill(&self) {
        _ = (self.desk.reports.take(), self.desk.call_steps.take());
        self.context.with(|ctx| invoke::<()>(&ctx, "host.allow", (MOST_STEPS,)).unwrap_or_else(|_| drop(ctx.catch())));
    }

    /// Runs `work`, and then whatever its promises lead to. What goes wrong goes to the output.
    fn guarded<T>(&self, work: impl FnOnce(&Ctx) -> rquickjs::Result<T>) -> Option<T> {
        let runtime = self.context.runtime();
        runtime.set_memory_limit(MOST_BYTES);
        let outcome = self.context.with(|ctx| work(&ctx).map_err(|error| caught(&ctx, error)));
        self.context.with(|ctx| {
            while self.desk.reports.get() <= MOST_REPORTS
                && let Err(failed) = ctx.drain_jobs()
            {
                self.rejections
                    .borrow_mut()
                    .push(failed.into_value(&ctx).map_or_else(|error| caught(&ctx, error), |value| described(&value)));
            }
        });
        runtime.set_memory_limit(0);
        let (value, faults) = (outcome.as_ref().err().cloned(), self.rejections.take());
        let mut errors: Vec<String> = value.into_iter().chain(faults).map(|fault| self.explain(fault)).collect();
        errors.dedup();
        errors.truncate(MOST_ERRORS);
        self.desk.output.borrow_mut().extend(errors.into_iter().map(Output::Error));
        if let Some(debugger) = &self.debugger {
            self.context.with(|ctx| invoke::<()>(&ctx, "debug.reset", ()).unwrap_or_else(|_| drop(ctx.catch())));
            debugger.end_handler();
        }
        outcome.ok()
    }

    /// The place and the cause, and then the script's own stack.
    fn explain(&self, (message, stack): (String, String)) -> String {
        if let Some((_, located)) = message.split_once(LOCATED) {
            return located.into();
        }
        let is_stopped = ["too many steps", "InternalError: interrupted"].iter().any(|end| message.ends_with(end));
        let is_full = message.ends_with("out of memory") || message == "null";
        let cause = match () {
            () if is_stopped => {
                format!("the script was stopped here after {MOST_STEPS} steps in one tick; does a loop never end?")
            }
            () if is_full => {
                format!("the script was stopped here for taking more than {} MiB of memory", MOST_BYTES >> 20)
            }
            () => message,
        };
        self.desk.reports.set(self.desk.reports.get().min(MOST_REPORTS - 2));
        let last = self.context.with(|ctx| invoke::<i32>(&ctx, "host.at", ()).inspect_err(|_| drop(ctx.catch())).ok());
        let (calls, last) =
            (self.desk.sources.stack(&stack), last.and_then(|statement| self.desk.sources.place(statement)));
        let innermost = calls.first().map(|(_, place)| place.clone());
        let place = if is_stopped || is_full { last.or(innermost) } else { innermost.or(last) };
        let calls: String =
            calls.iter().take(MOST_CALLS_SHOWN).map(|(name, place)| format!("\n  at {name} ({place})")).collect();
        format!("{}{cause}{calls}", place.map_or(String::new(), |place| place + ": "))
    }

    /// Loads the modules in turn. After that they may use the game.
    pub fn load(&self, paths: &[String]) {
        for path in paths {
            self.refill();
            self.guarded(|ctx| Module::import(ctx, path.as_str())?.finish::<Value>().map(drop));
        }
        self.desk.stage.set(Stage::Running);
    }

    /// The faults of a script, whether or not anything imports it.
    pub fn faults_of(&self, path: &str) -> Vec<String> {
        self.desk.sources.scripts.get(path).and_then(|script| script.rewritten.clone().err()).unwrap_or_default()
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

    /// All that the scripts keep, and the tick of the next timer.
    pub fn save(&self) -> Option<(String, i32)> {
        self.refill();
        self.guarded(|ctx| Ok((invoke(ctx, "host.save", ())?, invoke(ctx, "host.nextTimer", ())?)))
    }

    /// A line from the console. Its value goes to the output.
    pub fn evaluate(&self, text: &str) {
        let output = match instrument(text, self.desk.sources.points.len(), false) {
            Ok((text, _)) => self
                .guarded(|ctx| invoke(ctx, "host.show", (run_text::<Value>(ctx, "console", &text, false)?,)))
                .map(Output::Value),
            Err(faults) => Some(Output::Error(faults[0].1.clone())),
        };
        self.desk.output.borrow_mut().extend(output);
    }

    pub fn complete(&self, path: &str) -> Vec<String> {
        self.guarded(|ctx| invoke(ctx, "host.complete", (path,))).unwrap_or_default()
    }
}
