//! Starting and running a game, with the sockets, clocks and files that the engine leaves out: seating, the headless
//! loop, replays and the network transport.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod address;
mod congestion;
mod headless;
mod launch;
mod link;
mod listing;
mod lobby;
mod network;
mod new_game;
mod node;
mod notice;
mod profiler;
mod quic;
mod recorder;
mod seating;
mod session;
mod trust;
mod verify;

pub use address::{login_name, resolve_address};
pub use headless::{FinishedRun, HeadlessRun, RunSummary};
pub use launch::{Launch, LaunchMode, Started};
pub use link::Link;
pub use listing::{Listing, open_replay, open_report};
pub use lobby::Lobby;
pub use network::NetworkSession;
pub use new_game::{NewGame, recorded_mods};
pub use node::{NetworkNode, Participant};
pub use notice::Notice;
pub use profiler::Profiler;
pub use quic::{Packet, Traffic};
pub use recorder::Destination;
pub use seating::Seating;
pub use session::{OrderSource, Session};
pub use verify::{Verified, check_recording, verify_replay};
