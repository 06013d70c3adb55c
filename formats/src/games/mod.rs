//! The files that a game leaves: saved games, replays and desync reports.

mod desync;
mod replay;
mod saved;

pub use self::desync::{DesyncReport, TickState, TraceEntry};
pub use self::replay::{Ending, Record, Replay, ReplayHeader};
pub use self::saved::{MAX_WORDS, SavedGame, SavedTable};
