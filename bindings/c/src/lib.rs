//! Sprite packs, zones and paths for C. `include/tabor.h` is generated from this crate, so the comments on its public
//! items are written for C programmers. The web package is this crate too, compiled to WebAssembly.
//!
//! A pointer to one value is an `Option` of a reference, so only arrays and strings need `unsafe`.

#![allow(unsafe_code)]
#![expect(clippy::missing_safety_doc, reason = "the header's opening comment has the rules for every pointer")]

#[cfg(feature = "packs")]
pub mod animation;
mod arguments;
#[cfg(feature = "packs")]
pub mod decode;
#[cfg(feature = "packs")]
pub mod pack;
#[cfg(feature = "zones")]
pub mod path;
#[cfg(feature = "zones")]
pub mod spots;
pub mod status;
#[cfg(target_family = "wasm")]
mod wasm;
#[cfg(feature = "zones")]
pub mod zones;
