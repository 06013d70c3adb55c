//! A game in progress, with the sockets, clocks and files that the engine leaves out: alone, over a network, or replayed.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod gathering;
mod link;
mod listing;
mod node;
mod quic;
mod recorder;
mod session;
mod together;
mod trust;

pub use gathering::Gathering;
pub use link::{Link, USUAL_PORT};
pub use listing::{Listing, open_replay, open_report};
pub use node::{Node, Visitor};
pub use quic::{Packet, Traffic};
pub use recorder::Destination;
pub use session::{Notice, Session, Source};
pub use together::Together;
