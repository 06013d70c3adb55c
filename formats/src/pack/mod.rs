//! Sprite packs (`.tsp`): many frames in little memory, any of them on demand.
//!
//! ```
//! use tabor_formats::pack::Pack;
//!
//! # let bytes = include_bytes!("../../tests/fixtures/pack-v1-small.tsp").to_vec();
//! let pack = Pack::open(bytes)?; // or a `&[u8]`, an `Arc<[u8]>`, a memory map
//! let mut rgba = vec![0; pack.max_frame_bytes()];
//!
//! let frame = pack.find("ball/2").expect("the pack has this frame");
//! let pixels = frame.decode(&mut rgba)?;
//!
//! let rect = frame.rect(); // where the pixels go on the frame's canvas
//! assert_eq!(pixels.len(), rect.size().rgba_bytes());
//! # Ok::<(), tabor_formats::Error>(())
//! ```

mod animation;
mod dictionary;
mod fast;
mod frame;
mod geometry;
mod index;
mod job;
mod layers;
mod layout;
mod limits;
mod markers;
mod names;
mod parts;
mod pivots;
mod reader;
mod repeats;
mod small;
mod team;
mod trace;

pub use animation::{Animation, Direction, Event, Step};
pub use frame::Frame;
pub use geometry::{Point, Rect, Size};
pub use layout::Profile;
pub use markers::Marker;
pub use reader::Pack;

/// The parts of the format that the packer and the inspector share with the decoders.
#[doc(hidden)]
pub mod internal {
    pub use super::dictionary::{Dictionary, KEY_MARGIN, Key, KeySource, KeySources, Keys, MAX_SOURCES, Pixel};
    pub use super::index::{FrameEntry, ImageEntry};
    pub use super::layers::{Layers, Links, Style};
    pub use super::layout::{Contents, KIND, tag};
    pub use super::limits::*;
    pub use super::markers::Markers;
    pub use super::names::name_fault;
    pub use super::parts::Parts;
    pub use super::reader::index_memory_bytes;
    pub use super::repeats::{MIN_REPEAT_PIXELS, Repeat, Repeats};
    pub use super::team::{KeyRange, brightness, strength};
    pub use super::trace::{Origin, PixelTrace};

    pub mod fast {
        pub use super::super::fast::guess::*;
        pub use super::super::fast::model::*;
        pub use super::super::fast::pattern::*;
    }

    pub mod small {
        pub use super::super::small::ans::*;
        pub use super::super::small::contexts::*;
        pub use super::super::small::model::*;
        pub use super::super::small::palette::*;
        pub use super::super::small::predictor::*;
        pub use super::super::small::row::*;
        pub use super::super::small::tiles::*;
    }
}
