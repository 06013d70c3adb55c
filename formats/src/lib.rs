//! Readers for the files that Tabor's tools write. A game that draws sprite packs needs only this
//! crate: start at [`pack::Pack`]. Maps are in [`map`], and their baked zones in [`nav`].

mod bytes;
mod checksum;
mod container;
mod cpu;
mod error;
pub mod map;
pub mod nav;
pub mod pack;
mod text_error;
mod text_hints;

pub use error::Error;
pub use text_error::{TextError, TextErrors};

// The hidden modules below serve Tabor's own crates, which pin this crate's version. Nothing in them is promised.

#[doc(hidden)]
pub mod diagnostic;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod files;
#[cfg(feature = "mods")]
#[doc(hidden)]
pub mod games;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod images;
#[doc(hidden)]
pub mod inputs;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod library;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod media;
#[cfg(feature = "mods")]
#[doc(hidden)]
pub mod mods;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod stamps;
#[doc(hidden)]
pub mod text;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod units;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod values;
#[cfg(feature = "watch")]
#[doc(hidden)]
pub mod watch;

/// What an encoder shares with its decoder.
#[doc(hidden)]
pub mod internal {
    pub use crate::bytes::{Reader, Writer};
    pub use crate::container::{Container, FileKind, Section, Tag};
    pub use crate::pack::internal as pack;
}
