//! Finding out why two games that should be one differ.

mod compare;
mod journal;
mod sync_test;
mod trail;

pub use compare::{Finding, compare};
pub use journal::{DesyncEvidence, Journal};
pub use sync_test::SyncTest;
pub(crate) use trail::{Site, Trace};
