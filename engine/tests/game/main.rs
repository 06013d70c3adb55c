//! The simulation, with the sample game's definitions on small maps.

mod abilities;
mod bots;
mod combat;
mod definitions;
mod determinism;
mod economy;
mod flying;
mod ground;
mod movement;
mod odd_maps;
mod plans;
mod resources;
mod script_limits;
mod scripts;
mod senses;
mod sight;
mod table;
mod triggers;
mod walks;
