//! What a tick draws and what its scripts do, each with its file and line.

use std::panic::Location;

use tabor_formats::games::{DesyncReport, TickState, TraceEntry};

use crate::Game;

const MAX_CALL: usize = 160;

#[derive(Clone, Debug, PartialEq)]
pub enum Site {
    Rust(&'static Location<'static>),
    Script(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trace {
    Draw { site: Site, bound: i32, value: i32 },
    Call { site: String, text: String },
}

impl Trace {
    pub fn call(site: String, name: &str, arguments: &[serde_json::Value]) -> Self {
        let arguments = arguments.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let more = if arguments.chars().count() > MAX_CALL { "..." } else { "" };
        Self::Call { site, text: format!("Engine.{name}({arguments:.MAX_CALL$}{more})") }
    }

    pub fn deed(&self, tick: i32) -> TraceEntry {
        let (is_draw, site, what) = match self {
            Self::Draw { site: Site::Rust(place), bound, value } => {
                // The compiler's path depends on the system, and on where the crate lay.
                let path = place.file().replace('\\', "/");
                let file = path.rsplit("src/").next().unwrap_or_default();
                (true, format!("engine/src/{file}:{}", place.line()), format!("{value} of {bound}"))
            }
            Self::Draw { site: Site::Script(site), bound, value } => (
                true,
                site.clone(),
                format!("Math.random() = 0.{:06}", i64::from(*value) * 1_000_000 / i64::from(*bound)),
            ),
            Self::Call { site, text } => (false, site.clone(), text.clone()),
        };
        TraceEntry { tick, is_draw, site, what }
    }
}

impl Game {
    pub(crate) fn moment(&self) -> TickState {
        TickState { tick: self.now().0, tables: self.state.saved_tables() }
    }

    pub(crate) fn trace_entries(&self) -> impl Iterator<Item = TraceEntry> {
        self.trail.iter().map(|trace| trace.deed(self.now().0))
    }

    /// With no moments yet.
    pub(crate) fn blank_report(&self, peer: &str) -> DesyncReport {
        let kinds = self.rules.kinds.iter().map(|kind| kind.name.clone()).collect();
        DesyncReport { peer: peer.into(), kinds, ..DesyncReport::default() }
    }
}
