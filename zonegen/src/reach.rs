//! Who can get where, without finding the way.

use rustc_hash::FxHashSet;
use tabor_formats::map::{Cell, MAX_SIDE};

use crate::Zones;
use crate::geometry::{GridPoint, nearest_in};

impl Zones {
    /// Whether there is a path. It takes two look-ups.
    pub fn is_reachable(&self, from: Cell, to: Cell) -> bool {
        self.locate(from)
            .zip(self.locate(to))
            .is_some_and(|(from, to)| self.graph[from.1].region == self.graph[to.1].region)
    }

    /// How many cells can be reached from `from`. Counting stops once there are `enough`.
    #[doc(hidden)]
    pub fn reachable_cells(&self, from: Cell, enough: u64) -> u64 {
        let Some((_, slot)) = self.locate(from) else { return 0 };
        let mut seen = FxHashSet::from_iter([slot]);
        let mut waiting = vec![slot];
        let mut cells = 0;
        while let Some(slot) = waiting.pop().filter(|_| cells < enough) {
            cells += u64::from(self.graph[slot].tables.area);
            waiting.extend(self.graph.neighbours(slot).filter(|&next| seen.insert(next)));
        }
        cells.min(enough)
    }

    /// The cell that can be reached from `from` and lies nearest to `to` as the crow flies; of equals,
    /// the first row by row. Gives nothing only if `from` is blocked or off the grid.
    pub fn nearest_reachable(&self, from: Cell, to: Cell) -> Option<Cell> {
        let (start, slot) = self.locate(from)?;
        let target = GridPoint::new(to.x.min(2 * MAX_SIDE) as i32, to.y.min(2 * MAX_SIDE) as i32);
        let reachable = || {
            self.graph
                .members()
                .filter(|(_, member)| member.region == self.graph[slot].region)
                .map(|(_, member)| &member.tables)
        };
        let rated = |point: GridPoint| (point.squared_distance(target), point);
        // The nearest centre is a good first answer, and rules out nearly every zone.
        let mut best = reachable().map(|tables| rated(tables.centre)).fold(rated(start), Ord::min);
        for tables in reachable() {
            if tables.bounds.nearest(target).squared_distance(target) <= best.0 {
                best = nearest_in(tables.runs(), target).map(rated).into_iter().fold(best, Ord::min);
            }
        }
        Some(best.1.into())
    }
}
