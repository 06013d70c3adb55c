//! Why an order cannot be carried out. Scripts get these texts from `Engine.order`, and the window has its own.

use tabor_formats::diagnostic::Diagnostic;

use crate::QueueItem;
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
    /// With what was asked for and what it needs, and their titles.
    #[error("{item} needs {requirement} first.")]
    MissingRequirement { items: [QueueItem; 2], item: String, requirement: String },
    /// With the resource's name.
    #[error("There is not enough {0}.")]
    NotEnough(String),
    #[error("None of them can hit that.")]
    CannotHit,
    #[error("None of them can use {0:?}.")]
    CannotUse(String),
    #[error("That is not ready yet.")]
    NotReady,
    #[error("That cannot be used on this.")]
    WrongTarget,
    #[error("That is out of range.")]
    OutOfRange,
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
