//! The `tabor` binary, used as a person or a build script would.

mod aseprite;
mod atlas;
mod atlas_engines;
mod atlas_sources;
mod building;
mod corpus;
#[cfg(unix)]
mod depfiles;
mod diagnostics;
mod faults;
mod foreign_mods;
mod formats;
mod games;
mod ground;
mod help;
mod limits;
mod map_art;
mod maps;
mod markers;
mod mods;
mod names;
mod overwriting;
mod pack;
mod playtest;
mod projects;
mod recipes;
mod relay;
mod replays;
mod sandbox;
mod scale;
mod sharing;
mod tiled;
mod tiled_export;
mod tiled_placing;
mod together;
mod working_files;
