//! Readers for the files that Tabor's tools write. A game that draws sprite packs needs only this
//! crate: start at [`pack::Pack`]. Maps are in [`map`], and their baked zones in [`nav`].

mod bytes;
mod comments;
mod container;
mod cpu;
mod error;
mod file;
mod library;
pub mod map;
#[cfg(feature = "mods")]
mod mods;
pub mod nav;
pub mod pack;
mod spots;
mod text;
#[cfg(feature = "tiled")]
mod tiled;
mod values;

pub use error::Error;
pub use text::{TextError, TextErrors};

/// What Tabor's own crates share. None of it is promised to stay; they pin this crate's version.
#[doc(hidden)]
pub mod internal {
    pub use crate::bytes::{Reader, Writer};
    pub use crate::comments::carry_comments;
    pub use crate::library::{Library, SharedPack};
    #[cfg(feature = "mods")]
    pub mod mods {
        pub use crate::mods::*;
    }
    #[cfg(feature = "tiled")]
    pub mod tiled {
        pub use crate::tiled::*;
    }
    pub use crate::container::{Container, FileKind, Section, Tag};
    pub use crate::file::{
        begin_atomically, folder_of, has_ending, replace_entry, unused_path, write_atomically, write_file,
    };
    pub use crate::pack::internal as pack;
    pub use crate::text::{Text, read as read_text, unknown};
    pub use crate::values::{Colour, Entries};
}
