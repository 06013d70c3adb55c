//! Looks inside Tabor's files. Reports are plain data that print as text or serialise as JSON.
//!
//! This crate serves the `tabor` command; what is promised is that command's JSON, not these types.

mod check;
mod document;
mod map;
mod nav;
mod pack;
mod picture;
mod units;

pub use check::{Checked, check};
pub use document::{Document, Report};
pub use nav::ZoneCounts;
pub use pack::PackReport;
pub use picture::MapPicture;
pub use units::{Bytes, Count};
