//! One unit's path: a straight line if it can be; else the zone route, joined to the ends by exact
//! search and pulled taut.

use tabor_formats::map::{Cell, Cost};

use crate::Zones;
use crate::danger::{Danger, weighted};
use crate::field::DistanceField;
use crate::geometry::{GridPoint, GridRect, STRAIGHT, length};
use crate::graph::Slot;
use crate::search::Search;
use crate::straighten::Straightener;
use crate::tables::ZoneTables;
use crate::zone_search::{self, Terminal};

/// A path shorter than this many zones may be far off in proportion if it takes the wrong gate, so a
/// doubtful one is searched again on the cells.
const SHORT_IN_ZONES: u32 = 3;
/// Where cells have costs, a wrong gate can mean a wrong road, so paths that are so many cells longer count as short too.
const SHORT_WITH_COSTS: u32 = 32;

/// Ends this many zones apart are searched for before their own zones are, which can mostly be spared.
const FAR_IN_ZONES: i32 = 3;
/// The search is done again if the ends then add more than one part in so many to the route.
const TOLERANCE: u32 = 50;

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
        let mut goals = tables.gates.iter().map(|gate| gate.at).chain(also);
        let sees_all =
            tables.is_open || tables.cheapest.is_none() && goals.all(|to| zones.passable.is_clear(point, to));
        let mut end = Self { point, tables, field: None };
        if !sees_all {
            end.spread(zones);
        }
        end
    }

    /// Takes every gate of plain ground to be in plain sight, until it is [checked](Self::check).
    fn hopeful(zones: &'a Zones, (point, slot): (GridPoint, Slot)) -> Self {
        let tables = &zones.graph[slot].tables;
        if tables.cheapest.is_some() {
            Self::new(zones, (point, slot), None)
        } else {
            Self { point, tables, field: None }
        }
    }

    /// Makes sure of the way to `gate`. Returns how much longer it is than was thought.
    fn check(&mut self, zones: &Zones, gate: GridPoint) -> u32 {
        let hoped = self.distance(gate);
        if self.field.is_none() && !zones.passable.is_clear(self.point, gate) {
            self.spread(zones);
        }
        self.distance(gate).saturating_sub(hoped)
    }

    fn spread(&mut self, zones: &Zones) {
        self.field.insert(self.tables.field(zones)).spread([(0, self.point, 0)]);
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
    /// A short path, or where cells have costs a quick one, as the cells where it starts, bends and ends. The line between two neighbouring
    /// points touches no blocked cell. Gives nothing, at once, if there is no way.
    ///
    /// Nothing is kept from one call to the next, so no path is ever stale when it is given.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        self.path_avoiding(from, to, &Danger::default())
    }

    /// Like [`Self::path`], with detours round dangerous zones where they pay.
    pub fn path_avoiding(&self, from: Cell, to: Cell, danger: &Danger) -> Option<Vec<Cell>> {
        self.find_path(from, to, danger, danger.is_empty())
    }

    /// The very path that the first release gave, which its replays need. It takes about three times as long to find.
    #[doc(hidden)]
    pub fn first_release_path(&self, from: Cell, to: Cell, danger: &Danger) -> Option<Vec<Cell>> {
        self.find_path(from, to, danger, false)
    }

    /// `is_quick` picks the quicker search and straightening, which know nothing of danger.
    fn find_path(&self, from: Cell, to: Cell, danger: &Danger, is_quick: bool) -> Option<Vec<Cell>> {
        let start = self.locate(from)?;
        let goal = self.locate(to)?;
        if self.graph[start.1].region != self.graph[goal.1].region {
            return None;
        }
        if let Some(line) = self.straight_path(start.0, goal.0, danger) {
            return Some(line);
        }
        let quick = is_quick.then(|| self.quick_route(start, goal)).flatten();
        let mut points = quick.unwrap_or_else(|| self.route(start, goal, danger));
        let straightener = Straightener::new(self, danger);
        let pull = if is_quick { Straightener::pull_quickly } else { Straightener::pull };
        pull(&straightener, &mut points);
        if self.cheapest().is_some() {
            straightener.prefer_straight_line(&mut points);
        }
        if danger.is_empty() && self.search_cells(&mut points) {
            pull(&straightener, &mut points);
        }
        Some(to_cells(points))
    }

    pub(crate) fn straight_path(&self, from: GridPoint, to: GridPoint, danger: &Danger) -> Option<Vec<Cell>> {
        let is_quickest =
            |cheapest: Cost| self.costs.along(from, to) <= u64::from(from.octile(to)) * u64::from(cheapest.percent());
        let is_best = self.passable.is_clear(from, to)
            && danger.along(&self.labels, from, to) == 0
            && self.cheapest().is_none_or(is_quickest);
        is_best.then(|| to_cells(if from == to { vec![from] } else { vec![from, to] }))
    }

    /// Gives nothing if the cost is too large for it to count.
    fn quick_route(&self, start: (GridPoint, Slot), goal: (GridPoint, Slot)) -> Option<Vec<GridPoint>> {
        let in_same_zone = (start.1 == goal.1).then_some(start.0);
        let is_far = start.0.steps(goal.0) > FAR_IN_ZONES * self.lattice.size;
        let end = |end, also| if is_far { End::hopeful(self, end) } else { End::new(self, end, also) };
        let mut from_start = end(start, None);
        let mut from_goal = end(goal, in_same_zone);
        let limit = in_same_zone.map_or(u32::MAX, |start| from_goal.distance(start));
        let between = loop {
            let origin = Terminal { at: goal.0, slot: goal.1, distances: &from_goal.gate_distances() };
            let target = Terminal { at: start.0, slot: start.1, distances: &from_start.gate_distances() };
            let Some((cost, between)) = zone_search::find(&self.graph, self.zone_size(), origin, target, limit) else {
                break vec![in_same_zone?];
            };
            let surprise = from_start.check(self, between[0]) + from_goal.check(self, between[between.len() - 1]);
            if surprise <= cost / TOLERANCE {
                break between;
            }
        };
        let mut points = Vec::with_capacity(between.len() + 16);
        from_start.add_way(between[0], &mut points);
        points.reverse();
        points.extend(&between);
        from_goal.add_way(between[between.len() - 1], &mut points);
        Some(points)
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

    /// Replaces a short path that costs much more than a straight line could with the best there is nearby.
    /// Returns whether it did.
    fn search_cells(&self, points: &mut Vec<GridPoint>) -> bool {
        let &[from, .., to] = &points[..] else { return false };
        let cheapest = self.cheapest();
        let short = SHORT_IN_ZONES * self.zone_size() + if cheapest.is_some() { SHORT_WITH_COSTS } else { 0 };
        if length(points) > short * STRAIGHT {
            return false;
        }
        let cost = self.cost_of(points);
        // The length of a way on the cheapest ground that takes as long.
        let found = (cost / u64::from(cheapest.unwrap_or_default().percent())) as u32;
        let direct = from.octile(to);
        if found <= direct + direct / 8 + if cheapest.is_some() { 0 } else { 2 * STRAIGHT } {
            return false;
        }
        // No shorter path leaves this window. With costs that could be most of the grid, so it keeps near the path.
        let ends = GridRect::around([from, to]);
        let slack = |extent: i32| ((found / STRAIGHT) as i32 - extent) / 2 + 1;
        let (dx, dy) = (slack(ends.width()), slack(ends.height()));
        let mut window = GridRect { min: ends.min.offset((-dx, -dy)), max: ends.max.offset((dx, dy)) };
        if cheapest.is_some() {
            window = window.intersection(GridRect::around(points.iter().copied()).grown(self.lattice.size / 4 + 6));
        }
        let mut runs = Vec::new();
        self.passable.runs(window.intersection(self.passable.bounds), &mut runs);
        let mut field = DistanceField::new(&self.passable, &runs, cheapest.and(Some(&self.costs)), false);
        field.spread([(0, to, 0)]);
        let is_shorter = field.distance(0, from).is_some_and(|shortest| u64::from(shortest) < cost / 100);
        if is_shorter {
            points.truncate(1);
            field.descend(0, from, points);
        }
        is_shorter
    }
}
