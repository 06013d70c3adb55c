//! A mod as a project: starting one, building it, watching it, checking it, and looking inside a running game.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod archive;
mod build;
mod cache;
mod check;
mod check_media;
mod dap;
mod folders;
pub mod fonts;
pub mod language;
mod layout;
mod loaded;
mod map_art;
mod new;
pub mod playtest;
mod report;
pub mod sound;
mod source;
mod stack;
mod watch;

pub use build::{Build, BuildReport};
pub use check::check;
pub use dap::{DebugAddress, DebugClient};
pub use folders::Folders;
pub use loaded::LoadedMods;
pub use new::{files_in, new_mod};
pub use report::ModReport;
pub use stack::{ModKit, is_mod};
pub use watch::{ModWatcher, reloads};
