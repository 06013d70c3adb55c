//! The parts of a tick. `game.rs` has their order.

mod abilities;
mod automatic;
mod capture;
mod combat;
mod exits;
mod formations;
mod movement;
mod production;
mod queueing;
mod ranks;
mod routes;
mod schedule;
mod senses;
mod shots;
mod upkeep;
mod work;
mod workplaces;

pub(crate) use abilities::Aim;
pub use ranks::{slots, spacing};
