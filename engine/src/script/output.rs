//! What scripts print, and their errors.

use std::fmt;

use tabor_formats::diagnostic::Diagnostic;

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// From `Engine.log`.
    Log(String),
    /// Its details hold the script's stack.
    Error(Diagnostic),
    /// The value of a line from the console.
    Value(String),
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Log(text) | Self::Value(text) => text.fmt(f),
            Self::Error(error) => error.fmt(f),
        }
    }
}
