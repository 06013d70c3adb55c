//! The game's window: the battlefield, its panels, the lobby, the menus and the console.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod abilities;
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
mod end_screen;
mod field;
mod figures;
mod fog;
mod fog_overlay;
mod keys;
mod lobby;
mod main_menu;
mod menu;
mod missiles;
mod network_status;
mod notices;
mod objectives;
mod pace;
mod portraits;
mod profiler;
mod progress;
mod ripples;
mod selection;
mod settings;
mod sound;
mod status;
mod triggers;
mod water;
mod window;
mod words;

pub use fog::Fog;
pub use lobby::LobbyWindow;
pub use main_menu::MainMenu;
pub use ripples::Ripples;
pub use settings::Settings;
#[cfg(feature = "testing")]
pub use sound::Mixer;
pub use window::GameWindow;
pub use words::Words;
