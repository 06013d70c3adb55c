//! The system's sound output. `open` gives a `Device`, which plays the mix until it is dropped, or nothing if the machine
//! has no output.

#[cfg(not(windows))]
mod miniaudio;
#[cfg(windows)]
mod wasapi;

#[cfg(not(windows))]
pub use miniaudio::{Device, open};
#[cfg(windows)]
pub use wasapi::{Device, open};
