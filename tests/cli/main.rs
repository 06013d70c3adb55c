//! The `tabor` binary, used as a person or a build script would.

mod aseprite;
mod atlas;
mod building;
mod corpus;
mod diagnostics;
mod faults;
mod formats;
mod games;
mod help;
mod limits;
mod maps;
mod mods;
mod pack;
mod playtest;
mod recipes;
mod relay;
mod replays;
mod sandbox;
mod sharing;
mod tiled;
mod together;
