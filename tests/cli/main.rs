//! The `tabor` binary, used as a person or a build script would.

mod aseprite;
mod atlas;
mod corpus;
mod formats;
mod maps;
mod pack;
mod recipes;
mod sandbox;
mod sharing;
mod tiled;
