//! The script debugger over the Debug Adapter Protocol.

mod adapter;
mod client;
mod requests;
mod transport;

pub use self::client::{DebugAddress, DebugClient};
