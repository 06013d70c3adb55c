//! The egui parts that Tabor's windows share: the theme, the camera, sprites, the map view and dialogs.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod animated_terrain;
mod camera;
mod chooser;
mod draped;
mod drawing;
mod layers;
mod minimap;
mod scene;
mod sprites;
pub mod theme;
mod view;
mod window;

pub use camera::Camera;
pub use chooser::{FileChooser, dropped};
pub use draped::DrapedPicture;
pub use drawing::MapDrawing;
pub use egui_phosphor::regular as icon;
pub use minimap::Minimap;
pub use scene::{Figure, Scene};
pub use sprites::{SpriteBatch, SpriteStyle, Sprites};
pub use view::{MapView, PIXELS_PER_CELL, centre_of};
pub use window::{EmbeddedWindow, Window, check_display, open};
