//! The map editor, with and without its window.

mod document;
mod saving_tiled;
mod tiles;
mod window;
mod window_art;
