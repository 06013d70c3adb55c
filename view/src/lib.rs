//! What Tabor's windows and pictures share. It needs the feature `gui`.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod fog;
#[cfg(feature = "gui")]
mod gui;
mod ripples;

pub use fog::Fog;
#[cfg(feature = "gui")]
pub use gui::*;
pub use ripples::Ripples;
