//! Why an order cannot be carried out. The player reads these texts, and scripts get them from `Engine.order`.

use tabor_formats::diagnostic::Diagnostic;

use crate::state::PlayerId;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("Nobody gives orders.")]
    NoSuchPlayer,
    #[error("There is peace.")]
    Peace,
    #[error("That is no enemy.")]
    NotAnEnemy,
    #[error("At most {0} zones can be avoided.")]
    TooManyZones(usize),
    #[error("{0}")]
    UnknownShape(Box<Diagnostic>),
    #[error("There is no work there.")]
    NoWork,
    #[error("There is no way there.")]
    Unreachable,
    /// With the name of what was asked for.
    #[error("None of them can make {0:?}.")]
    CannotMake(String),
    /// With the titles of what was asked for, and of what it needs.
    #[error("{item} needs {requirement} first.")]
    MissingRequirement { item: String, requirement: String },
    /// With the resource's name.
    #[error("There is not enough {0}.")]
    NotEnough(&'static str),
    #[error("The queue is full.")]
    QueueFull,
    #[error("Nothing is being made.")]
    QueueEmpty,
    #[error("None of them is a gate.")]
    NotAGate,
    #[error("There is no room there.")]
    NoRoom,
    #[error("That is another's land, and there is peace.")]
    ForeignLand,
    #[error("A mine must stand on a deposit.")]
    NeedsDeposit,
    #[error("That must stand by the water.")]
    NeedsWater,
    #[error("A bridge must stand over deep water.")]
    NotOverWater,
    /// A scenario's army cannot be placed.
    #[error("the map has no room for player {}'s {kind}", player.0)]
    NoRoomForArmy { player: PlayerId, kind: String },
}
