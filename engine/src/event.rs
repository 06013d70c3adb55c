//! What a tick has to tell the window and the scripts.

use tabor_formats::map::Cell;

use crate::rules::KindId;
use crate::state::{Body, Entity, Identity, PlayerId, Shot};
use crate::{Place, Refusal, Text};

#[derive(Clone, Debug, PartialEq)]
pub enum GameEvent {
    Fired(Shot),
    /// A shot with a blast.
    Landed(Shot),
    /// A weapon has hit something.
    Struck {
        by: KindId,
        at: Place,
        altitude: i32,
    },
    Used(AbilityUse),
    /// From a script, with the effect's place in the rules.
    EffectPlayed(usize, Cell),
    /// From a script: for a player, or if that is nobody for all.
    SoundPlayed {
        name: String,
        at: Option<Cell>,
        player: PlayerId,
    },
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
    Said(PlayerId, Text),
    /// For a player, or if that is nobody for all.
    CameraMoved(PlayerId, Cell),
    /// With its place in the mission.
    ObjectiveChanged(usize),
    /// A trigger calls the scripts.
    Called {
        name: String,
        trigger: String,
    },
    Signalled {
        player: PlayerId,
        ids: Vec<Entity>,
        name: String,
        at: Option<Cell>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct AbilityUse {
    pub user: Entity,
    pub player: PlayerId,
    pub ability: usize,
    pub target: Option<Entity>,
    pub at: Place,
    pub affected: Vec<Entity>,
}
