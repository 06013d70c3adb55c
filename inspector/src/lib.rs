//! Looks inside Tabor's files. Reports are plain data that print as text or serialise as JSON.
//!
//! This crate serves the `tabor` command; what is promised is that command's JSON, not these types.

mod asset;
mod check;
mod contact;
mod diff;
mod export;
mod extent;
mod map;
mod nav;
mod pack;
#[cfg(feature = "gui")]
mod window;

pub use asset::{Asset, AssetReport, is_art, pack_art};
pub use check::{FileCheck, check};
pub use contact::ContactSheet;
pub use diff::Diff;
pub use export::{ExportJob, ExportKind};
pub use pack::PackReport;
#[cfg(feature = "gui")]
pub use window::Inspector;
