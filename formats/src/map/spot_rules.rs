//! How save positions are measured and chosen on a map. All distances are in cells.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The fixed measures of a save position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SpotRules {
    /// A way in is a direction in which one can see this far.
    pub radius: u32,
    /// A line of sight longer than this is scored down.
    pub long_sight: u32,
    /// A line of sight longer than this rules the place out.
    pub sight_limit: u32,
}

impl Default for SpotRules {
    fn default() -> Self {
        Self { radius: 6, long_sight: 16, sight_limit: 40 }
    }
}

impl SpotRules {
    /// The most that any of the distances may be.
    pub const MAX_CELLS: u32 = 256;

    /// For a map that gives none. Large maps are drawn large: on them few places see less than an eighth across.
    pub(super) fn usual(width: u32, height: u32) -> Self {
        let usual = Self::default();
        Self { sight_limit: (width.max(height) / 8).clamp(usual.sight_limit, Self::MAX_CELLS / 2), ..usual }
    }

    /// Says what is wrong with the rules, if anything is.
    pub fn fault(&self) -> Option<&'static str> {
        let is_sound =
            (1..=self.sight_limit).contains(&self.radius) && self.long_sight.max(self.sight_limit) <= Self::MAX_CELLS;
        (!is_sound).then_some("the radius must be at least 1 and at most the sight limit, and no distance may pass 256")
    }
}

/// What a profile's band of distances is measured from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Anchor {
    /// The nearest danger point.
    #[default]
    Danger,
    /// Where the soldier is now.
    Post,
    /// A given ally.
    Ally,
}

/// What a soldier wants of a save position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SpotProfile {
    /// What `band` is measured from.
    pub anchor: Anchor,
    /// The least and the most distance that is wanted.
    pub band: (u32, u32),
    /// No place this near a danger point is chosen.
    pub blast: u32,
    /// Further from an enemy than this is no safer.
    pub safe_distance: u32,
    /// A route that comes this near an enemy is scored down.
    pub route_margin: u32,
    /// What each term counts for.
    pub weights: SpotWeights,
}

/// The terms of a score, in proportion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SpotWeights {
    /// Few ways in, but more than one.
    pub ways_in: u8,
    /// A short longest line of sight.
    pub sight_line: u8,
    /// Lying in the band.
    pub band: u8,
    /// Being far from known enemies.
    pub enemy_distance: u8,
    /// A route that does not pass them.
    pub route: u8,
    /// Being out of their sight.
    pub unseen: u8,
}

impl Default for SpotWeights {
    fn default() -> Self {
        Self { ways_in: 12, sight_line: 13, band: 30, enemy_distance: 15, route: 15, unseen: 15 }
    }
}

impl Default for SpotProfile {
    fn default() -> Self {
        Self {
            anchor: Anchor::Danger,
            band: (60, 85),
            blast: 35,
            safe_distance: 60,
            route_margin: 20,
            weights: SpotWeights::default(),
        }
    }
}

impl SpotProfile {
    /// The profiles that every map has, unless it gives its own by the same name: `flee`, `hold` and `escort`.
    pub fn usual() -> BTreeMap<String, Self> {
        let near = |anchor, band| Self { anchor, band, blast: 0, ..Self::default() };
        let all =
            [("flee", Self::default()), ("hold", near(Anchor::Post, (8, 22))), ("escort", near(Anchor::Ally, (3, 15)))];
        all.into_iter().map(|(name, profile)| (name.to_owned(), profile)).collect()
    }
}
