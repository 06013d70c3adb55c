//! The map editor, with and without its window.

mod document;
mod missions;
mod saving_tiled;
mod tiles;
mod window;
mod window_art;
