//! The simulation: 25 ticks a second, integers only, one seeded generator, and orders as the only input.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::iter_over_hash_type)]

mod crowd;
mod entities;
mod event;
mod game;
mod land;
mod orders;
mod place;
mod plots;
mod reload;
pub mod rules;
mod save;
pub mod script;
mod setup;
pub mod state;
mod systems;

pub use event::Event;
pub use game::Game;
pub use orders::{Command, Order};
pub use place::{Angle, CELL, Place};
pub use setup::Setup;
pub use state::{Entity, PlayerId, TICKS_PER_SECOND, Tick};
