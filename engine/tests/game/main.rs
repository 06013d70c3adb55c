//! The simulation, with the sample game's definitions on small maps.

mod bots;
mod combat;
mod definitions;
mod determinism;
mod economy;
mod ground;
mod movement;
mod odd_maps;
mod script_limits;
mod scripts;
mod senses;
mod table;
mod walks;
