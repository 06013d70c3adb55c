//! The tools that can be attached to a running game.

use std::sync::Arc;

use super::debugger::Debugger;

/// Called with the name of each part of a tick, and of each script handler, when that part is done.
pub type ProfilerHook = Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Tools {
    pub debugger: Option<Arc<Debugger>>,
    pub watch: Option<ProfilerHook>,
}
