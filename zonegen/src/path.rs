//! One unit's path: a straight line if it can be; else the zone route, joined to the ends by exact
//! search and pulled taut.

use tabor_formats::map::Cell;

use crate::Zones;
use crate::danger::{Danger, weighted};
use crate::field::DistanceField;
use crate::geometry::{GridPoint, GridRect, STRAIGHT, length};
use crate::graph::Slot;
use crate::search::Search;
use crate::straighten::Straightener;
use crate::tables::ZoneTables;

/// A path shorter than this many zones may be far off in proportion if it takes the wrong gate, so a
/// doubtful one is searched again on the cells.
const SHORT_IN_ZONES: u32 = 3;

/// The exact ways from one cell to the rest of its zone.
pub struct End<'a> {
    point: GridPoint,
    tables: &'a ZoneTables,
    /// Nothing if every cell that will be asked about is in plain sight.
    field: Option<DistanceField>,
}

impl<'a> End<'a> {
    /// For the ways to the zone's gates, and to `also`.
    pub fn new(zones: &'a Zones, (point, slot): (GridPoint, Slot), also: Option<GridPoint>) -> Self {
        let tables = &zones.graph[slot].tables;
        let sees_all = tables.is_open
            || tables.gates.iter().map(|gate| gate.at).chain(also).all(|to| zones.passable.is_clear(point, to));
        let mut field = (!sees_all).then(|| tables.field(&zones.labels));
        for field in field.iter_mut() {
            field.spread([(0, point, 0)]);
        }
        Self { point, tables, field }
    }

    pub fn distance(&self, to: GridPoint) -> u32 {
        self.field.as_ref().and_then(|field| field.distance(0, to)).unwrap_or_else(|| self.point.octile(to))
    }

    pub fn gate_distances(&self) -> Vec<u32> {
        self.tables.gates.iter().map(|gate| self.distance(gate.at)).collect()
    }

    /// Adds the way here from `from`, as its bends and its end.
    pub fn add_way(&self, from: GridPoint, points: &mut Vec<GridPoint>) {
        match &self.field {
            Some(field) => field.descend(0, from, points),
            None => points.push(self.point),
        }
    }

    /// Adds the way here from a node that `search`, which started here, has reached.
    pub fn add_route(&self, search: &Search, node: u32, points: &mut Vec<GridPoint>) {
        self.add_way(self.tables.gates[search.trace(node, points)].at, points);
    }
}

pub fn to_cells(points: Vec<GridPoint>) -> Vec<Cell> {
    points.into_iter().map(Cell::from).collect()
}

impl Zones {
    /// A short path, as the cells where it starts, bends and ends. The line between two neighbouring
    /// points touches no blocked cell. Gives nothing, at once, if there is no way.
    ///
    /// Nothing is kept from one call to the next, so no path is ever stale when it is given.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        self.path_avoiding(from, to, &Danger::default())
    }

    /// Like [`Self::path`], with detours round dangerous zones where they pay.
    pub fn path_avoiding(&self, from: Cell, to: Cell, danger: &Danger) -> Option<Vec<Cell>> {
        let start = self.locate(from)?;
        let goal = self.locate(to)?;
        if self.graph[start.1].region != self.graph[goal.1].region {
            return None;
        }
        if let Some(line) = self.straight_path(start.0, goal.0, danger) {
            return Some(line);
        }
        let mut points = self.route(start, goal, danger);
        let straightener = Straightener { zones: self, danger };
        straightener.pull(&mut points);
        if danger.is_empty() && self.search_cells(&mut points) {
            straightener.pull(&mut points);
        }
        Some(to_cells(points))
    }

    pub(crate) fn straight_path(&self, from: GridPoint, to: GridPoint, danger: &Danger) -> Option<Vec<Cell>> {
        let is_best = self.passable.is_clear(from, to) && danger.along(&self.labels, from, to) == 0;
        is_best.then(|| to_cells(if from == to { vec![from] } else { vec![from, to] }))
    }

    /// The search runs from the goal, so that tracing it back gives the path in order.
    fn route(&self, start: (GridPoint, Slot), goal: (GridPoint, Slot), danger: &Danger) -> Vec<GridPoint> {
        let from_start = End::new(self, start, None);
        let from_goal = End::new(self, goal, (start.1 == goal.1).then_some(start.0));
        let percent = danger.get(from_start.tables.id);
        Search::run(&self.graph, danger, goal.1, &from_goal.gate_distances(), GridRect::at(start.0), |search| {
            let mut best = if start.1 == goal.1 {
                (weighted(from_goal.distance(start.0), percent), None)
            } else {
                (u64::MAX, None)
            };
            while let Some((index, _)) = search.settle_next().filter(|&(_, least)| least < best.0) {
                let node = &self.graph.nodes[index as usize];
                if let Some(cost) =
                    search.cost(index).filter(|_| node.sides.iter().any(|side| side.0 as Slot == start.1))
                {
                    let cost = cost + weighted(from_start.distance(node.at), percent);
                    best = if cost < best.0 { (cost, Some(index)) } else { best };
                }
            }
            let mut points = vec![best.1.map_or(start.0, |index| self.graph.nodes[index as usize].at)];
            match best.1 {
                Some(index) => {
                    from_start.add_way(points[0], &mut points);
                    points.reverse();
                    from_goal.add_route(search, index, &mut points);
                }
                None => from_goal.add_way(start.0, &mut points),
            }
            points
        })
    }

    /// Replaces a short path that is much longer than a straight line with the shortest there is.
    /// Returns whether it did.
    fn search_cells(&self, points: &mut Vec<GridPoint>) -> bool {
        let (&[from, .., to], found) = (&points[..], length(points)) else { return false };
        let direct = from.octile(to);
        if found > SHORT_IN_ZONES * self.zone_size() * STRAIGHT || found <= direct + direct / 8 + 2 * STRAIGHT {
            return false;
        }
        // No shorter path leaves this window.
        let ends = GridRect::around([from, to]);
        let slack = |extent: i32| ((found / STRAIGHT) as i32 - extent) / 2 + 1;
        let (dx, dy) = (slack(ends.width()), slack(ends.height()));
        let window = GridRect { min: ends.min.offset((-dx, -dy)), max: ends.max.offset((dx, dy)) };
        let mut runs = Vec::new();
        self.passable.runs(window.intersection(self.passable.bounds), &mut runs);
        let mut field = DistanceField::new(&self.labels, &runs);
        field.spread([(0, to, 0)]);
        let is_shorter = field.distance(0, from).is_some_and(|shortest| shortest < found);
        if is_shorter {
            points.truncate(1);
            field.descend(0, from, points);
        }
        is_shorter
    }
}
