//! Everything drawn with egui that two windows share.

mod camera;
mod chooser;
mod game;
mod lens;
mod minimap;
mod scene;
mod sprites;
pub mod theme;
mod tiles;
mod watch;
mod window;

pub use camera::Camera;
pub use chooser::{Chooser, dropped};
pub use egui_phosphor::regular as icon;
pub use game::{LobbyWindow, Play, Settings};
pub use lens::{Lens, PIXELS_PER_CELL, centre_of};
pub use minimap::Minimap;
pub use scene::{Figure, Scene};
pub use sprites::{Batch, Dress, Sprites};
pub use tiles::Tiles;
pub use watch::Watch;
pub use window::{Window, check_display, open};
