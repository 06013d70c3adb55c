//! The fixed measures of a place: its ways in, and its longest line of sight.

use tabor_formats::map::{Cell, Sight, SpotRules};
use tabor_formats::nav::Spot;

use super::Spots;
use crate::Zones;
use crate::geometry::GridPoint;
use crate::sight::furthest_seen;

/// Every 30 degrees clockwise from the top, in thousandths.
const RAYS: [(i32, i32); Spot::RAYS as usize] = [
    (0, -1000),
    (500, -866),
    (866, -500),
    (1000, 0),
    (866, 500),
    (500, 866),
    (0, 1000),
    (-500, 866),
    (-866, 500),
    (-1000, 0),
    (-866, -500),
    (-500, -866),
];

/// Why a place is ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Nobody can stand there.
    Blocked,
    /// There is no way in to watch.
    Blind,
    /// It lies on a line of sight past the limit.
    Exposed,
    /// It cannot be walked to.
    CutOff,
    /// It lies in the blast of a danger point.
    InBlast,
    /// It is marked for another side.
    OtherSide,
}

impl std::fmt::Display for Flaw {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Blocked => "walled in: nobody can stand there",
            Self::Blind => "blind: it has no way in to watch",
            Self::Exposed => "exposed: a line of sight runs past the limit",
            Self::CutOff => "walled in: it cannot be walked to",
            Self::InBlast => "inside the blast",
            Self::OtherSide => "for another side",
        })
    }
}

/// How far one sees along a direction, in cells, up to `most`.
#[inline]
fn reach(sight: &Sight, at: GridPoint, (dx, dy): (i32, i32), length: i32, most: u32) -> u32 {
    let longer = dx.abs().max(dy.abs());
    let steps = (most as i32 * longer + length - 1) / length;
    match furthest_seen(sight, at, (dx, dy), steps) {
        seen if seen == steps => most,
        seen => (seen * length / longer) as u32,
    }
}

pub fn open_ways(sight: &Sight, at: GridPoint, radius: u32) -> u16 {
    RAYS.iter().zip(0..).map(|(&ray, bit)| u16::from(reach(sight, at, ray, 1000, radius) == radius) << bit).sum()
}

/// The longest of the twelve rays, unless one passes `limit`. `first` is the ray to try first, and becomes the
/// one that passed: for the next cell, it most likely does again.
pub fn rough_sight_line(sight: &Sight, at: GridPoint, limit: u32, first: &mut usize) -> Option<u32> {
    let mut longest = 0;
    for _ in 0..RAYS.len() {
        longest = longest.max(reach(sight, at, RAYS[*first], 1000, limit + 1));
        if longest > limit {
            return None;
        }
        *first = (*first + 1) % RAYS.len();
    }
    Some(longest)
}

/// Up to one past `limit`. There is a ray to each cell on the edge of a square of that radius, so none is missed.
pub fn sight_line(sight: &Sight, at: GridPoint, limit: u32) -> u32 {
    let side = limit as i32 + 1;
    let mut longest = rough_sight_line(sight, at, limit, &mut 0).unwrap_or(limit + 1);
    // Coarse to fine, since the first long line settles it.
    for along in [0, 2, 1, 3].into_iter().flat_map(|start| (start - side..side).step_by(4)) {
        let length = ((along * along + side * side) * 256).isqrt();
        for (dx, dy) in [(along, -side), (side, along), (-along, side), (-side, -along)] {
            if longest > limit {
                return longest;
            }
            longest = longest.max(reach(sight, at, (dx * 16, dy * 16), length, limit + 1));
        }
    }
    longest
}

impl Spots {
    /// The fixed measures of any cell.
    pub fn measure(&self, zones: &Zones, at: Cell) -> Spot {
        let Some(point) = zones.passable.point(at) else { return Spot::new(at, None, 0, 0) };
        let SpotRules { radius, sight_limit, .. } = self.rules;
        Spot::new(
            at,
            zones.zone_at(at),
            open_ways(&self.sight, point, radius),
            sight_line(&self.sight, point, sight_limit),
        )
    }

    /// The number of ways in alone, which is much quicker than [`Self::measure`].
    pub fn ways_in(&self, at: Cell) -> u32 {
        open_ways(&self.sight, GridPoint::new(at.x.min(1 << 14) as i32, at.y.min(1 << 14) as i32), self.rules.radius)
            .count_ones()
    }

    /// What rules a place out for good, if anything does.
    pub fn flaw(&self, spot: &Spot) -> Option<Flaw> {
        let flaws = [
            (spot.zone.is_none(), Flaw::Blocked),
            (spot.open == 0, Flaw::Blind),
            (spot.sight_line > self.rules.sight_limit, Flaw::Exposed),
        ];
        flaws.into_iter().find(|(holds, _)| *holds).map(|(_, flaw)| flaw)
    }
}

/// How far one sees along a direction that is given in thousandths, in cells up to `most`.
#[doc(hidden)]
pub fn sight_along(sight: &Sight, from: Cell, way: (i32, i32), most: u32) -> u32 {
    reach(sight, GridPoint::new(from.x.min(1 << 14) as i32, from.y.min(1 << 14) as i32), way, 1000, most)
}
