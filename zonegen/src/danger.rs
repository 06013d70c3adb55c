//! Weights that make routes go round some zones.

use rustc_hash::FxHashMap;
use tabor_formats::nav::ZoneId;

use crate::geometry::GridPoint;
use crate::labels::Labels;

/// How much worse than plain distance some zones are to cross.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Danger(FxHashMap<ZoneId, u16>);

impl Danger {
    /// Makes each step in `zone` count for `percent` more: at 300, a route takes a detour of up to
    /// three steps to spare one there. 0 makes the zone ordinary again.
    pub fn set(&mut self, zone: ZoneId, percent: u16) {
        match percent {
            0 => self.0.remove(&zone),
            _ => self.0.insert(zone, percent),
        };
    }

    /// The weight of `zone`.
    #[inline]
    pub fn get(&self, zone: ZoneId) -> u16 {
        if self.0.is_empty() { 0 } else { self.0.get(&zone).copied().unwrap_or(0) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What a line costs beyond its length, in hundredths of the unit of distance.
    pub(crate) fn along(&self, labels: &Labels, from: GridPoint, to: GridPoint) -> u64 {
        let steps = from.steps(to);
        if self.is_empty() || steps == 0 {
            return 0;
        }
        let weight = |step: i32| labels.zone_at(from.towards(to, step)).map_or(0, |zone| u64::from(self.get(zone)));
        (1..=steps).map(weight).sum::<u64>() * u64::from(from.octile(to)) / steps as u64
    }
}

/// A distance with a weight added.
#[inline]
pub fn weighted(distance: u32, percent: u16) -> u64 {
    let distance = u64::from(distance);
    if percent == 0 { distance } else { distance + distance * u64::from(percent) / 100 }
}
