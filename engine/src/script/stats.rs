//! An entity's stats as scripts get and give them. `prelude.js` turns their numbers into thousandths and back.

use serde::{Deserialize, Serialize};

use crate::rules::Stats;
use crate::{CELL, TICKS_PER_SECOND};

/// In the units of a definition.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatsInThousandths {
    health: Option<i64>,
    armour: Option<i64>,
    damage: Option<i64>,
    range: Option<i64>,
    reload: Option<i64>,
    speed: Option<i64>,
    carries: Option<i64>,
}

/// To the nearest whole number.
fn scaled(value: i64, times: i32, over: i32) -> i64 {
    (value.saturating_mul(times.into()).saturating_add((over / 2).into())) / i64::from(over)
}

impl StatsInThousandths {
    pub fn of(stats: Stats) -> Self {
        let of = |value: i32, times: i32, over: i32| Some(scaled(value.into(), 1000 * times, over));
        Self {
            health: of(stats.health, 1, 1),
            armour: of(stats.armour, 1, 1),
            damage: of(stats.damage, 1, 1),
            range: of(stats.range, 1, CELL),
            reload: of(stats.reload, 1, TICKS_PER_SECOND),
            speed: of(stats.speed, TICKS_PER_SECOND, CELL),
            carries: of(stats.carries, 1, 1),
        }
    }

    /// `old`, with those that are given in place of its own.
    pub fn over(&self, old: Stats) -> Stats {
        let or = |given: Option<i64>, times: i32, over: i32, old: i32| {
            given.map_or(old, |given| scaled(given, times, 1000 * over).clamp(0, i32::MAX.into()) as i32)
        };
        Stats {
            health: or(self.health, 1, 1, old.health),
            armour: or(self.armour, 1, 1, old.armour),
            damage: or(self.damage, 1, 1, old.damage),
            range: or(self.range, CELL, 1, old.range),
            reload: or(self.reload, TICKS_PER_SECOND, 1, old.reload),
            speed: or(self.speed, CELL, TICKS_PER_SECOND, old.speed),
            carries: or(self.carries, 1, 1, old.carries),
        }
    }
}
