//! Finds the best few places in one zone. They depend only on its cells and on what can be seen from them.

use std::cmp::Reverse;

use tabor_formats::map::Sight;
use tabor_formats::nav::Spot;

use super::Spots;
use super::measure::{open_ways, rough_sight_line, sight_line};
use super::score::{of_sight_line, of_ways_in};
use crate::geometry::{GridPoint, SIDES};
use crate::tables::ZoneTables;

const MAX_IN_A_ZONE: usize = 2;
/// A full look round costs as much as some fifty rough ones, so only this many places get one.
const MAX_FULL_LOOKS: usize = 10;
/// Cells with nothing beside them can be hidden only by the relief, which is smooth, so a few stand for all.
const OPEN_GROUND_STEP: i32 = 8;

/// The cells worth measuring.
pub fn candidates<'a>(sight: &'a Sight, zone: &'a ZoneTables) -> impl Iterator<Item = GridPoint> + 'a {
    let cells = zone.runs().flat_map(|run| run.rect().points());
    cells.filter(|at| {
        (at.x | at.y) % OPEN_GROUND_STEP == 0
            || *at == zone.centre
            || SIDES.iter().any(|&side| sight.is_opaque(at.offset(side).into()))
    })
}

impl Spots {
    pub(super) fn propose(&self, zone: &ZoneTables) -> Vec<Spot> {
        let sight = &self.sight;
        let rules = self.rules;
        let mut ray = 0;
        let rate = |open: u16, line: u32| Reverse(of_ways_in(open.count_ones()) + of_sight_line(line, rules));
        let rough = |at: GridPoint| {
            let line = rough_sight_line(sight, at, rules.sight_limit, &mut ray).filter(|&line| line >= rules.radius)?;
            let open = open_ways(sight, at, rules.radius);
            (open != 0).then(|| (rate(open, line), line, at, open))
        };
        let mut hopeful: Vec<_> = candidates(sight, zone).filter_map(rough).collect();
        hopeful.sort_unstable();

        let mut looked: Vec<GridPoint> = Vec::new();
        let mut spots: Vec<(GridPoint, Spot)> = Vec::new();
        for (_, _, at, open) in hopeful {
            let is_crowded = looked.iter().any(|other| other.steps(at) < 2)
                || spots.iter().any(|(other, _)| other.steps(at) < rules.radius as i32);
            if looked.len() == MAX_FULL_LOOKS || spots.len() == MAX_IN_A_ZONE {
                break;
            } else if !is_crowded {
                looked.push(at);
                let line = Some(sight_line(sight, at, rules.sight_limit)).filter(|&line| line <= rules.sight_limit);
                spots.extend(line.map(|line| (at, Spot::new(at.into(), Some(zone.id), open, line))));
            }
        }
        spots.into_iter().map(|(_, spot)| spot).collect()
    }
}
