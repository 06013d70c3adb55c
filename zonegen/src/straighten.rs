//! Pulls a path taut, into straight lines wherever the way is clear.

use crate::Zones;
use crate::danger::Danger;
use crate::geometry::GridPoint;

/// A bend that adds no more than this to the straight line is not worth moving.
const SMALL_DETOUR: u32 = 4;
/// On a route of no more points, a single bend can count for much, and being thorough costs little.
const FEW_POINTS: usize = 10;

pub struct Straightener<'a> {
    pub zones: &'a Zones,
    pub danger: &'a Danger,
    /// Nothing counts but length, so that any clear line is a short cut.
    is_plain: bool,
}

impl<'a> Straightener<'a> {
    pub fn new(zones: &'a Zones, danger: &'a Danger) -> Self {
        Self { zones, danger, is_plain: danger.is_empty() && zones.cheapest().is_none() }
    }

    /// The cost of a line with its danger, in hundredths of the unit of distance.
    #[inline]
    fn cost(&self, from: GridPoint, to: GridPoint) -> u64 {
        if self.is_plain {
            return 100 * u64::from(from.octile(to));
        }
        self.zones.costs.along(from, to) + self.danger.along(&self.zones.labels, from, to)
    }

    fn is_shortcut(&self, a: GridPoint, b: GridPoint, c: GridPoint) -> bool {
        self.zones.passable.is_clear(a, c) && (self.is_plain || self.cost(a, c) <= self.cost(a, b) + self.cost(b, c))
    }

    /// Pulling a path along a road never takes it off the road, though the straight line may be quicker.
    pub fn prefer_straight_line(&self, points: &mut Vec<GridPoint>) {
        let &[from, .., to] = &points[..] else { return };
        let cost = || points.array_windows().map(|&[from, to]| self.cost(from, to)).sum();
        if self.zones.passable.is_clear(from, to) && self.cost(from, to) <= cost() {
            *points = vec![from, to];
        }
    }

    /// Like [`Self::pull`], with fewer and shorter lines checked.
    pub fn pull_quickly(&self, points: &mut Vec<GridPoint>) {
        points.dedup();
        if points.len() <= FEW_POINTS {
            return self.pull(points);
        }
        self.skip_ahead(points);
        let mut taut = Vec::with_capacity(points.len() + 8);
        taut.push(points[0]);
        for &[mut bend, after] in points[1..].array_windows() {
            let before = taut[taut.len() - 1];
            if self.is_plain && before.octile(bend) + bend.octile(after) - before.octile(after) <= SMALL_DETOUR {
                taut.push(bend);
            } else if !self.is_shortcut(before, bend, after) {
                bend = self.slide(before, bend, after);
                taut.push(self.slide(after, bend, before));
            }
        }
        taut.extend(points.last());
        taut.dedup();
        *points = taut;
    }

    /// From each point that is kept, goes straight to a far one, which is found by doubling and halving the stride.
    fn skip_ahead(&self, points: &mut Vec<GridPoint>) {
        let mut spent = vec![0];
        if !self.is_plain {
            for &[from, to] in points.array_windows() {
                spent.push(spent[spent.len() - 1] + self.cost(from, to));
            }
        }
        let mut kept = 0;
        let mut anchor = 0;
        while anchor + 1 < points.len() {
            let from = points[anchor];
            let is_shortcut = |to: usize| {
                self.zones.passable.is_clear(from, points[to])
                    && (self.is_plain || self.cost(from, points[to]) <= spent[to] - spent[anchor])
            };
            let mut good = anchor + 1;
            let mut bad = good + 1;
            while bad < points.len() && is_shortcut(bad) {
                good = bad;
                bad = points.len().min(2 * bad - anchor);
            }
            while bad - good > 1 {
                let middle = good.midpoint(bad);
                *(if is_shortcut(middle) { &mut good } else { &mut bad }) = middle;
            }
            anchor = good;
            kept += 1;
            points[kept] = points[anchor];
        }
        points.truncate(kept + 1);
    }

    /// No step makes the path dearer, and every line that it leaves has been checked.
    pub fn pull(&self, points: &mut Vec<GridPoint>) {
        points.dedup();
        self.drop_bends(points);
        for i in 1..points.len().saturating_sub(1) {
            points[i] = self.slide(points[i - 1], points[i], points[i + 1]);
            points[i] = self.slide(points[i + 1], points[i], points[i - 1]);
        }
        points.dedup();
        self.drop_bends(points);
    }

    fn drop_bends(&self, points: &mut Vec<GridPoint>) {
        let mut kept = 0;
        for next in 0..points.len() {
            while kept >= 2 && self.is_shortcut(points[kept - 2], points[kept - 1], points[next]) {
                kept -= 1;
            }
            points[kept] = points[next];
            kept += 1;
        }
        points.truncate(kept);
    }

    /// Moves a bend towards its neighbour `to` for as long as its other neighbour still sees it.
    fn slide(&self, anchor: GridPoint, bend: GridPoint, to: GridPoint) -> GridPoint {
        let passable = &self.zones.passable;
        let steps = bend.steps(to);
        let is_seen = |step: i32| passable.is_clear(bend.towards(to, step), anchor);
        let mut good = 0;
        let mut bad = 1;
        while bad < steps && is_seen(bad) {
            good = bad;
            bad = steps.min(bad * 3 + 1);
        }
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            *(if is_seen(middle) { &mut good } else { &mut bad }) = middle;
        }
        let moved = bend.towards(to, good);
        let cost = |point: GridPoint| self.cost(anchor, point) + self.cost(point, to);
        if good > 0 && cost(moved) <= cost(bend) && passable.is_clear(moved, to) { moved } else { bend }
    }
}
