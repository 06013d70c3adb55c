//! Pulls a path taut, into straight lines wherever the way is clear.

use crate::Zones;
use crate::danger::Danger;
use crate::geometry::GridPoint;

pub struct Straightener<'a> {
    pub zones: &'a Zones,
    pub danger: &'a Danger,
}

impl Straightener<'_> {
    /// The length of a line with its danger, in hundredths of the unit of distance.
    #[inline]
    pub fn cost(&self, from: GridPoint, to: GridPoint) -> u64 {
        100 * u64::from(from.octile(to)) + self.danger.along(&self.zones.labels, from, to)
    }

    fn is_shortcut(&self, a: GridPoint, b: GridPoint, c: GridPoint) -> bool {
        self.zones.passable.is_clear(a, c)
            && (self.danger.is_empty() || self.cost(a, c) <= self.cost(a, b) + self.cost(b, c))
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
