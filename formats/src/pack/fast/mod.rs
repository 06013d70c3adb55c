//! The `fast` profile. Pixels go four at a time: one byte picks one of the pack's 256 patterns,
//! which says how each of the four is made from the dictionary, the row above and a few data bytes.
//! LZ4 then packs the pattern bytes and the data bytes against a shared dictionary of its own.

mod decode;
pub mod guess;
pub mod model;
pub mod pattern;
mod shuffles;
mod vectors_128;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use decode::FastDecoder;
