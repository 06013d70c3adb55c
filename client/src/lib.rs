//! The game's window: the battlefield, its panels, the lobby, the menu and the console.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod bot_overlay;
mod briefing;
mod chat;
mod commands;
mod console;
mod control;
mod convert;
mod debugging;
mod dev_tools;
mod effects;
mod field;
mod figures;
mod fog;
mod fog_overlay;
mod keys;
mod lobby;
mod menu;
mod network_status;
mod notices;
mod pace;
mod profiler;
mod ripples;
mod selection;
mod settings;
mod status;
mod water;
mod window;

pub use fog::Fog;
pub use lobby::LobbyWindow;
pub use ripples::Ripples;
pub use settings::Settings;
pub use window::GameWindow;
