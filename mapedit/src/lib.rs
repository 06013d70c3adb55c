//! The map editor. The document, the tools and the files know nothing of the window.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod autosave;
mod clip;
mod document;
mod edit;
mod file;
mod hand;
mod recent;
mod survey;
mod symmetry;
mod thing;
mod window;

pub use document::Document;
pub use hand::{Relief, Selection, Tool, ToolState};
pub use symmetry::Symmetry;
pub use window::{Editor, Starter};
