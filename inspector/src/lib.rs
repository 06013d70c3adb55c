//! Looks inside Tabor's files. Reports are plain data that print as text or serialise as JSON.
//!
//! This crate serves the `tabor` command; what is promised is that command's JSON, not these types.

mod check;
mod contact;
mod diff;
mod document;
mod export;
mod extent;
mod import;
mod map;
mod nav;
mod pack;
mod picture;
mod problems;
#[cfg(feature = "gui")]
mod window;

pub use check::{Checked, check};
pub use contact::ContactSheet;
pub use diff::Diff;
pub use document::{Document, Report, is_art, pack_art};
pub use export::{export, spot_json};
pub use import::{apply_heights, apply_mask, map_for_image, open_map, with_packs_of};
pub use nav::ZoneCounts;
pub use pack::PackReport;
pub use picture::{MapPicture, draw_tiled};
pub use problems::{MapProblem, map_problems, problems_of_map};
#[cfg(feature = "gui")]
pub use window::Inspector;
