//! The game's window: the battlefield, its panels, the lobby, the menu and the console.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod briefing;
mod chat;
mod commands;
mod company;
mod console;
mod control;
mod convert;
mod debugging;
mod effects;
mod field;
mod figures;
mod fog;
mod insight;
mod keys;
mod lobby;
mod menu;
mod notices;
mod pace;
mod play;
mod profiler;
mod ripples;
mod settings;
mod status;
mod veil;
mod water;
mod workshop;

pub use fog::Fog;
pub use lobby::LobbyWindow;
pub use play::GameWindow;
pub use ripples::Ripples;
pub use settings::Settings;
