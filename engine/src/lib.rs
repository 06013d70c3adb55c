//! The simulation: 25 ticks a second, integers only, one seeded generator, and orders as the only input.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::iter_over_hash_type)]

mod boosts;
pub mod desync;
mod entities;
mod event;
mod fog;
mod game;
mod land;
pub mod lockstep;
mod occupancy;
mod orders;
mod place;
mod playback;
mod plots;
mod queue_item;
mod random;
mod reload;
mod revision;
pub mod rules;
mod save;
pub mod script;
mod setup;
mod spatial_index;
pub mod state;
mod surface;
mod systems;
mod text;
mod triggers;
mod vision;
mod walks;

pub use event::{AbilityUse, GameEvent};
pub use game::Game;
pub use orders::{Command, Order, PackedOrder, Refusal, Step, Turn, TurnEntry};
pub use place::{Angle, CELL, Place};
pub use playback::{CHECK_PERIOD, Playback};
pub use queue_item::{ItemFacts, QueueItem};
pub use revision::Revision;
pub use setup::{PlayerChoice, Setup, placed};
pub use state::{Entity, PlayerId, TICKS_PER_SECOND, Tick};
pub use systems::{slots, spacing};
pub use text::Text;
pub use triggers::{TriggerReport, missing_regions};
pub use vision::{SQUARE_CELLS, Squares, Vision};
