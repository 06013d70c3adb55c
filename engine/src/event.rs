//! What a tick has to tell the window and the scripts.

use tabor_formats::map::Cell;

use crate::Refusal;
use crate::state::{Body, Entity, Identity, PlayerId, Shot};

#[derive(Clone, Debug, PartialEq)]
pub enum GameEvent {
    Fired(Shot),
    /// A shot with a blast.
    Landed(Shot),
    /// With who did it.
    Hurt(Entity, PlayerId),
    Died(Identity, Body),
    Trained(Entity),
    Built(Entity),
    /// With whose it was.
    Captured(Entity, PlayerId),
    Researched(PlayerId, usize),
    Defeated(PlayerId),
    /// An order could not be carried out, and why.
    Refused(PlayerId, Refusal),
    /// For a player, or if that is nobody for all.
    Said(PlayerId, String),
    Signalled {
        player: PlayerId,
        ids: Vec<Entity>,
        name: String,
        at: Option<Cell>,
    },
}
