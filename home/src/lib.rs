//! The home window, for people with no terminal. Each window that it opens is a `tabor` process of its own.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod desktop;
mod mod_page;
mod opening;
mod processes;
mod window;

pub use opening::{Opening, opening_of};
pub use window::HomeWindow;
