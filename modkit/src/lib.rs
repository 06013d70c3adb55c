//! A mod as a project: starting one, building it, watching it, checking it, and looking inside a running game.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod archive;
mod build;
mod cache;
mod check;
mod check_media;
mod check_mission;
mod check_strays;
mod dap;
mod editing;
mod folders;
pub mod fonts;
mod job;
pub mod language;
mod layout;
mod loaded;
mod map_art;
pub mod missions;
mod new;
pub mod playtest;
pub mod recent;
mod report;
pub mod sound;
mod source;
mod stack;
mod watch;

pub use build::{Build, BuildReport};
pub use check::check;
pub use check_mission::{MissionProblem, check_placed, mission_problems, placed_problems, with_kind_names};
pub use dap::{DebugAddress, DebugClient};
pub use editing::{edit_file, rewritten, store_setting};
pub use folders::Folders;
pub use job::{Job, JobProgress};
pub use loaded::LoadedMods;
pub use new::{files_in, new_mod};
pub use report::ModReport;
pub use stack::{ModKit, is_mod};
pub use watch::{ModWatcher, Reloads, reloads};
