//! What Tabor's windows share: their look, the camera, the drawing of sprites, and their dealings with files.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod camera;
mod chooser;
mod sprites;
pub mod theme;
mod watch;
mod window;

pub use camera::Camera;
pub use chooser::{Chooser, dropped};
pub use egui_phosphor::regular as icon;
pub use sprites::{Batch, Dress, Sprites};
pub use watch::Watch;
pub use window::{Window, open};
