//! Scripts: JavaScript modules on QuickJS, behind one `Engine` object.
//!
//! They run on a thread of their own, after a tick and before the next. The game is locked only during a call, so
//! a window can go on drawing it while a debugger holds a script still.

mod acts;
mod bindings;
mod bots;
mod calls;
mod debugger;
mod definitions;
mod events;
mod facts;
mod hidden_work;
mod host;
mod instrument;
mod loading;
mod maths;
mod notes;
mod output;
mod running;
mod sources;
mod stats;
mod thread;
mod tools;
mod worker;

pub use debugger::{Breakpoint, CallFrame, Debugger, Resume, Stop, StopReason, Variable};
pub use loading::check_scripts;
pub use notes::{Aggregation, Decision, Note, WeighedOption};
pub use output::Output;
pub use running::RunningGame;
pub use tools::{ProfilerHook, Tools};

/// The types of all that scripts can call, for editors.
pub const DECLARATIONS: &str = include_str!("engine.d.ts");
