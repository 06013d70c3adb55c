//! Playing together, with only orders crossing the network. It has no sockets and no clock: bytes and the time come in,
//! and bytes go out. docs/multiplayer.md has the idea.
//!
//! The [`Host`] plays no game. It gives each order its tick and tells everyone. Every player is a [`Guest`], and the one
//! on the host's own machine, the owner, supplies the snapshots and the hashes that count.

mod guest;
mod host;
mod lobby;
mod pace;
mod turns;
mod version;
mod wire;

pub use guest::{ConnectionStatus, Guest, GuestEvent, StartSnapshot};
pub use host::{Host, PeerId};
pub use lobby::{LobbyState, Seat};
pub use version::GameVersion;
pub use wire::{MAX_FILE_BYTES, Proof, ToHost, Transmission, Verdict};

/// A time on one machine's own clock, or a length of time, in microseconds.
pub type Micros = i64;

const MILLISECOND: Micros = 1000;
pub const SECOND: Micros = 1000 * MILLISECOND;
pub const TICK: Micros = SECOND / crate::TICKS_PER_SECOND as Micros;
/// The most ticks that a guest keeps in hand against late turns.
const MAX_CUSHION: i32 = 12;
/// In characters.
pub const MAX_CHAT: usize = 300;

/// Whoever has not been heard for this long is gone. On a bad line the snapshot can crowd out the beats, so it is longer
/// until the game has been loaded.
fn silence(has_loaded: bool) -> Micros {
    SECOND * if has_loaded { 15 } else { 45 }
}
