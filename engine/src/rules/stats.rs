//! The figures of a unit or a building that upgrades can change.

/// What upgrades can change.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub health: i32,
    pub armour: i32,
    pub damage: i32,
    pub range: i32,
    /// In ticks.
    pub reload: i32,
    /// In each tick.
    pub speed: i32,
    /// What a worker brings on each trip; 0 for one who does not work.
    pub carries: i32,
}
