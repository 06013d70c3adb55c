//! What a running game has to tell the player.

use tabor_engine::Text;
use tabor_formats::diagnostic::Diagnostic;

/// What the player is to be told.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// With who said it.
    Chat(String, String),
    Note(String),
    /// A note that the window translates.
    Message(Text),
    Warning(Diagnostic),
    /// The game goes on if it can, but what was asked for has failed.
    Error(Diagnostic),
}
