//! What scripts print, and their errors.

use std::fmt;

use tabor_formats::diagnostic::Diagnostic;

use crate::PlayerId;

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// From `Engine.log`.
    Log(String),
    /// Its details hold the script's stack.
    Error(Diagnostic),
    /// The error that has made a player's bot resign. The game goes on.
    BotFailed(PlayerId, Diagnostic),
    /// The value of a line from the console.
    Value(String),
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Log(text) | Self::Value(text) => text.fmt(f),
            Self::Error(error) | Self::BotFailed(_, error) => error.fmt(f),
        }
    }
}
