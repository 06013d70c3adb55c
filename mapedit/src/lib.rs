//! The map editor. The document, the tools and the files know nothing of the window.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod art;
mod autosave;
mod clip;
mod document;
mod edit;
mod file;
mod live_zones;
mod mirror;
mod project;
mod regrid;
mod scenario_file;
mod stamp;
mod symmetry;
mod tool_state;
mod window;

#[cfg(feature = "testing")]
pub use clip::reframed;
pub use document::Document;
pub use stamp::Stamp;
pub use symmetry::Symmetry;
pub use tool_state::{Paint, Piece, Relief, Selection, Tool, ToolState};
pub use window::{Editor, Starter};
