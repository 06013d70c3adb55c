//! The figures of a unit or a building that upgrades, abilities and scripts can change.

use bytemuck::{Pod, Zeroable};
use tabor_formats::mods::Fields;

use super::length;
use crate::place::CELL;
use crate::state::TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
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

impl Stats {
    /// What an upgrade or an ability adds.
    pub(super) fn read_changes(mut adds: Fields) -> Self {
        Self {
            health: adds.whole("health", -1_000_000..=1_000_000, 0),
            armour: adds.whole("armour", -10_000..=10_000, 0),
            damage: adds.whole("damage", -100_000..=100_000, 0),
            range: length(adds.decimal("range", -128..=128, 0)),
            reload: adds.decimal("reload", -600..=600, 0) * TICKS_PER_SECOND / 1000,
            speed: length(adds.decimal("speed", -20..=20, 0)) / TICKS_PER_SECOND,
            carries: adds.whole("carries", -10_000..=10_000, 0),
        }
    }

    /// Whatever is added, each stays within what a definition could say.
    pub fn plus(self, adds: Self) -> Self {
        Self {
            health: self.health.saturating_add(adds.health).clamp(1, 1_000_000),
            armour: self.armour.saturating_add(adds.armour).clamp(0, 10_000),
            damage: self.damage.saturating_add(adds.damage).clamp(0, 100_000),
            range: self.range.saturating_add(adds.range).clamp(0, 128 * CELL),
            reload: self.reload.saturating_add(adds.reload).clamp(0, 600 * TICKS_PER_SECOND),
            speed: self.speed.saturating_add(adds.speed).clamp(1, 20 * CELL / TICKS_PER_SECOND),
            carries: self.carries.saturating_add(adds.carries).clamp(0, 10_000),
        }
    }
}
