//! The functions that QuickJS is given, and the ways to call into it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rquickjs::context::EvalOptions;
use rquickjs::function::IntoArgs;
use rquickjs::{Coerced, Ctx, Exception, FromJs, Function, Object, Value};
use serde_json::json;
use tabor_formats::diagnostic::{Diagnostic, unknown};

use super::calls::Arguments;
use super::debugger::DebugRequest;
use super::sources::ScriptSources;
use super::{Debugger, Decision, Note, Output, WeighedOption, events, maths};
use crate::desync::{Site, Trace};
use crate::{Game, Order, PlayerId, Revision};

/// Statements that the scripts may run after one tick, all together.
pub const MAX_STEPS: i32 = 2_000_000;
/// What built-ins may do after one tick, in the units of `metering.js`. It takes about a second.
pub const MAX_WORK: i32 = 200_000_000;
/// Calls within calls.
const MAX_DEPTH: i32 = 5000;
/// What a call to the engine counts for, with one more for each eight bytes of its answer.
const STEPS_PER_CALL: usize = 20;
const MAX_LOGGED: usize = 1000;
const MAX_OPTIONS: usize = 16;
/// Calls that search the whole game cost more than their answers show.
const SEARCHES: [&str; 8] =
    ["find", "formations", "findPlot", "findResource", "path", "order", "spawn", "savePositions"];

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
pub enum ScriptStage {
    /// Modules load again with each saved game, so they may only say what they listen to.
    #[default]
    Loading,
    Running,
    /// A debugger is asking.
    Paused,
}

/// What the functions that are given to QuickJS share.
#[derive(Default)]
pub struct ScriptContext {
    pub game: Option<Arc<Mutex<Game>>>,
    pub sources: Arc<ScriptSources>,
    pub revision: Revision,
    pub stage: Cell<ScriptStage>,
    pub reports: Cell<u32>,
    pub call_steps: Cell<usize>,
    pub listeners: RefCell<Vec<Listener>>,
    pub output: RefCell<Vec<Output>>,
    pub notes: RefCell<Vec<Note>>,
    pub has_acted: Cell<bool>,
    /// If it is a bot's: its player, and the orders that it has given.
    pub bot: Option<PlayerId>,
    pub orders: RefCell<Vec<Order>>,
}

impl ScriptContext {
    pub fn game(&self) -> Option<MutexGuard<'_, Game>> {
        self.game.as_ref().map(|game| game.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn note_in(&self, name: &str, given: &Arguments, game: &Game) -> Result<Note, Diagnostic> {
        Ok(match (name, self.bot) {
            ("explain", Some(player)) => {
                let mut options: Vec<WeighedOption> = given.get::<Option<_>>(2)?.unwrap_or_default();
                options.truncate(MAX_OPTIONS);
                Note::Decision(Decision {
                    tick: game.now().0,
                    player,
                    what: given.get(0)?,
                    why: given.get(1)?,
                    options,
                })
            }
            ("explain", None) => return Err(Diagnostic::new("only a bot can do this")),
            ("plot", _) => Note::Plot(given.get(0)?, game.cell(given.get(1)?)),
            _ => Note::Measure(given.get(0)?, given.get(1)?, given.get::<Option<_>>(2)?.unwrap_or_default()),
        })
    }

    /// It is carried out in the bot's own copy too, so that the bot learns of a refusal and of what is left to spend.
    fn pass_on(&self, name: &str, given: &Arguments, game: &mut Game) -> Result<serde_json::Value, Diagnostic> {
        let order =
            (name == "order").then(|| game.order_in(given)).transpose()?.filter(|order| Some(order.player) == self.bot);
        self.orders.borrow_mut().push(order.ok_or("a bot can do nothing but give its own player's orders")?);
        game.act(name, given)
    }

    /// `site` finds the line that calls.
    fn call(&self, name: &str, given: &Arguments, site: impl Fn() -> String) -> Result<serde_json::Value, Diagnostic> {
        match (name, self.stage.get()) {
            ("log", _) => {
                let mut output = self.output.borrow_mut();
                let text = given.get::<String>(0)?;
                let line = (output.len() < MAX_LOGGED).then(|| Output::Log(text.chars().take(1 << 16).collect()));
                output.extend(line);
            }
            ("listen", ScriptStage::Loading) => {
                let event: String = given.get(0)?;
                let period: i32 = given.get(1)?;
                if period == 0 && !event.starts_with("timer ") && !events::NAMES.contains(&&event[..]) {
                    return Err(unknown("event", &event, &events::NAMES));
                }
                if period == 0 && event != "start" && self.bot.is_some() {
                    return Err(Diagnostic::new("a bot gets no event but \"start\", and no timers")
                        .with_help("look at the game with Engine.every"));
                }
                let label = format!(
                    "{} ({event})",
                    self.sources.place(given.get(2)?).map_or(String::new(), |place| place.to_string())
                );
                self.listeners.borrow_mut().push(Listener { event, period, label });
            }
            ("defineComponent", ScriptStage::Loading) | ("state", ScriptStage::Running | ScriptStage::Paused) => {}
            ("me", ScriptStage::Running | ScriptStage::Paused) => {
                return self.bot.map(|player| json!(player)).ok_or_else(|| Diagnostic::new("only a bot has a player"));
            }
            ("listen" | "defineComponent", _) => {
                return Err(Diagnostic::new("do this at the top of a module, where a loaded game does it too"));
            }
            (_, ScriptStage::Loading) => {
                return Err(Diagnostic::new("the game cannot be used while a module loads")
                    .with_help("do this in a handler, like that of \"start\""));
            }
            (_, stage) => {
                let mut game = self.game().ok_or("there is no game")?;
                return match game.answer(name, given)? {
                    Some(answer) => Ok(answer),
                    None if stage == ScriptStage::Paused => Err(Diagnostic::new("a debugger cannot change the game")),
                    None if ["explain", "measure", "plot"].contains(&name) => {
                        self.notes.borrow_mut().push(self.note_in(name, given, &game)?);
                        Ok(serde_json::Value::Null)
                    }
                    None if name == "after" => {
                        let event: String = given.get(0)?;
                        let is_heard = self.listeners.borrow().iter().any(|listener| listener.event == event);
                        is_heard.then(|| json!(game.now().0)).ok_or_else(|| {
                            Diagnostic::new(format!("nothing handles the {event}")).with_help("use Engine.onTimer")
                        })
                    }
                    None if name == "random" && self.bot.is_some() => Ok(json!(game.random(1 << 30))),
                    None if self.bot.is_some() => self.pass_on(name, given, &mut game),
                    None if name == "random" => Ok(json!(game.random_for(Site::Script(site()), 1 << 30))),
                    None => {
                        self.has_acted.set(true);
                        game.trail.push(Trace::call(site(), name, &given.0));
                        game.act(name, given)
                    }
                };
            }
        }
        Ok(serde_json::Value::Null)
    }
}

/// Calls a function of `__tabor_host` or `__tabor_debug`.
pub fn invoke<'js, T: FromJs<'js>>(ctx: &Ctx<'js>, function: &str, values: impl IntoArgs<'js>) -> rquickjs::Result<T> {
    ctx.eval::<Function, _>(format!("__tabor_{function}"))?.call(values)
}

/// The message of what was thrown, and its stack.
pub fn caught(ctx: &Ctx, error: rquickjs::Error) -> (String, String) {
    if !error.is_exception() {
        return (error.to_string(), String::new());
    }
    described(&ctx.catch())
}

pub fn described(thrown: &Value) -> (String, String) {
    let stack = thrown.as_exception().and_then(Exception::stack).unwrap_or_default();
    (thrown.get::<Coerced<String>>().map_or("out of memory".into(), |text| text.0), stack)
}

pub fn run_text<'js, T: FromJs<'js>>(ctx: &Ctx<'js>, name: &str, text: &str) -> rquickjs::Result<T> {
    let mut options = EvalOptions::default();
    options.filename = Some(name.into());
    options.strict = false;
    ctx.eval_with_options(text, options)
}

pub fn install<'js>(
    ctx: &Ctx<'js>,
    script_context: &Rc<ScriptContext>,
    debugger: Option<&Arc<Debugger>>,
) -> rquickjs::Result<()> {
    let native = Object::new(ctx.clone())?;
    let own = script_context.clone();
    let call = move |ctx: Ctx<'js>, name: String, values: String| {
        let given = serde_json::from_str(&values).map_err(Diagnostic::new);
        let site = || {
            let stack = Exception::from_message(ctx.clone(), "").ok().and_then(|error| error.stack());
            stack.and_then(|stack| own.sources.caller(&stack)).unwrap_or("the console".into())
        };
        let answer = given.and_then(|given| own.call(&name, &Arguments(given), site)).map(|answer| answer.to_string());
        let searched = if SEARCHES.contains(&&name[..]) { 500 } else { 0 };
        let steps = STEPS_PER_CALL + searched + (values.len() + answer.as_ref().map_or(0, String::len)) / 8;
        // The state is asked for once after each loading, which a game that has not been loaded does not pay for.
        let is_free = own.stage.get() == ScriptStage::Paused
            || name == "state" && own.revision.loading_leaves_script_state_alone();
        if !is_free {
            own.call_steps.set(own.call_steps.get() + steps);
        }
        let answer =
            if own.call_steps.get() > MAX_STEPS as usize { Err(Diagnostic::new("too many steps")) } else { answer };
        let shown = if name == "listen" { "on" } else { &name };
        answer.map_err(|cause| Exception::throw_message(&ctx, &format!("Engine.{shown}: {cause}")))
    };
    native.set("call", Function::new(ctx.clone(), call)?)?;
    native.set("maths", Function::new(ctx.clone(), maths::call)?)?;
    native.set("mathsNames", maths::FUNCTIONS.map(|(name, _)| name).to_vec())?;
    native.set("maxDepth", MAX_DEPTH)?;
    native.set("dropsExtraArguments", script_context.revision.engine_calls_drop_extra_arguments())?;
    ctx.globals().set("__tabor_native", native.clone())?;
    if let Some(debugger) = debugger {
        let asked = debugger.clone();
        let holding = debugger.clone();
        // A bot's module loads while the game waits for it, so it cannot stop there.
        let own = script_context.clone();
        let may_stop = move |statement: usize, depth: usize| {
            (own.bot.is_none() || own.stage.get() != ScriptStage::Loading) && asked.may_stop(statement, depth)
        };
        let script_context = script_context.clone();
        let stop = move |ctx: Ctx<'js>, statement: usize, frames: String| {
            let stage = script_context.stage.replace(ScriptStage::Paused);
            let reports = script_context.reports.get();
            holding.hold(statement, serde_json::from_str(&frames).unwrap_or_default(), |question| {
                script_context.reports.set(0);
                let answer = invoke::<()>(&ctx, "host.allow", (MAX_STEPS, MAX_WORK)).and_then(|()| match question {
                    DebugRequest::Holds(text) => {
                        invoke::<bool>(&ctx, "debug.holds", (text,)).map(|holds| holds.to_string())
                    }
                    DebugRequest::Evaluate(frame, text) => invoke(&ctx, "debug.evaluate", (frame, text)),
                    DebugRequest::Locals(frame, names) => {
                        invoke(&ctx, "debug.locals", (frame, json!(names).to_string()))
                    }
                    DebugRequest::Open(reference) => invoke(&ctx, "debug.open", (reference,)),
                });
                answer.map_err(|error| Diagnostic::new(caught(&ctx, error).0))
            });
            script_context.stage.replace(stage);
            script_context.reports.replace(reports);
        };
        native.set("mayStop", Function::new(ctx.clone(), may_stop)?)?;
        native.set("stop", Function::new(ctx.clone(), stop)?)?;
        // Only the real `eval`, called by that name, sees a function's variables.
        run_text::<()>(ctx, "engine", "const eval = globalThis.eval;")?;
        run_text::<()>(ctx, "engine", include_str!("debugging.js"))?;
    }
    run_text::<()>(ctx, "engine", include_str!("prelude.js"))?;
    if script_context.revision.counts_all_script_work() {
        run_text::<()>(ctx, "engine", include_str!("metering.js"))?;
    }
    Ok(())
}
