//! The `tabor` binary, used as a person or a build script would.

mod corpus;
mod pack;
mod sandbox;
