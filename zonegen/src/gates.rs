//! Gates: the few cells on each border between two zones through which routes pass.
//!
//! A border's cells are those on the side of the zone with the lower id, so both zones find the same
//! gates, and each gate is one cell that the two share.

use tabor_formats::map::Cost;
use tabor_formats::nav::ZoneId;

use crate::costs::Costs;
use crate::geometry::{DOWN, GridPoint, GridRect, LEFT, RIGHT, Run, SIDES, UP, opposite};
use crate::labels::Labels;

/// Gates to a zone's width of open border. More make straighter routes and slower searches.
const GATES_A_ZONE_WIDTH: usize = 2;
const MIN_SPACING: usize = 6;
/// A narrower gap has one gate in its middle.
const WIDE: usize = 6;
/// Bounds the tables of large zones on cluttered ground.
const MAX_ON_A_BORDER: usize = 12;

/// A cell of a border, and a cell beside it in the other zone.
type Crossing = (GridPoint, GridPoint);

/// A crossing with the zone beyond it, in one number that is quick to sort. From the top: the zone, the cell's row and
/// column, and the place in [`SIDES`] of the step to the cell beside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PackedCrossing(u64);

impl PackedCrossing {
    fn new(other: ZoneId, cell: GridPoint, side: usize) -> Self {
        Self(u64::from(other.0) << 32 | (cell.y as u64) << 17 | (cell.x as u64) << 2 | side as u64)
    }

    fn other(self) -> ZoneId {
        ZoneId((self.0 >> 32) as u32)
    }

    fn crossing(self) -> Crossing {
        let cell = GridPoint::new((self.0 >> 2 & 0x7fff) as i32, (self.0 >> 17 & 0x7fff) as i32);
        (cell, cell.offset(SIDES[self.0 as usize % 4]))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BorderCell {
    at: GridPoint,
    /// That of the cheaper side, and then its own.
    cost: (Cost, Cost),
}

/// The gates of zone `id`, as the other zone and the cell, in that order. Without `costs`, all cells are plain.
pub fn find(
    labels: &Labels,
    costs: Option<&Costs>,
    id: ZoneId,
    runs: &[Run],
    zone_size: i32,
) -> Vec<(ZoneId, GridPoint)> {
    let spacing = (zone_size as usize / GATES_A_ZONE_WIDTH).max(MIN_SPACING);
    let mut gates = Vec::with_capacity(32);
    let mut cells = Vec::with_capacity(32);
    let mut line = Vec::with_capacity(2 * zone_size as usize);
    for shared in border_of(labels, id, runs).chunk_by(|a, b| a.other() == b.other()) {
        cells.clear();
        for stretch in stretches(labels, shared) {
            line_up(&stretch, costs, &mut line);
            place(labels, &line, spacing, &mut cells);
        }
        cells.sort_unstable();
        cells.dedup_by_key(|cell| cell.at);
        gates.extend(spread(&cells, cells.len().min(MAX_ON_A_BORDER)).map(|cell| (shared[0].other(), cell.at)));
    }
    gates
}

/// Every crossing from the zone to another, in order.
fn border_of(labels: &Labels, id: ZoneId, runs: &[Run]) -> Vec<PackedCrossing> {
    let mut border = Vec::with_capacity(6 * runs.len());
    let mut touch = |own: GridPoint, side: usize| {
        let beyond = own.offset(SIDES[side]);
        match labels.zone_at(beyond) {
            Some(other) if id < other => border.push(PackedCrossing::new(other, own, side)),
            Some(other) if other < id => border.push(PackedCrossing::new(other, beyond, opposite(side))),
            _ => {}
        }
    };
    let mut row_above = 0;
    for (index, run) in runs.iter().enumerate() {
        while runs[row_above].y < run.y - 1 {
            row_above += 1;
        }
        touch(run.rect().min, LEFT);
        touch(run.rect().max, RIGHT);
        // Only the parts that the zone's own runs above and below do not cover.
        for (side, others) in [(UP, &runs[row_above..index]), (DOWN, &runs[index + 1..])] {
            let y = run.y + SIDES[side].1;
            let mut x = run.start;
            for cover in others.iter().take_while(|other| other.y <= y).filter(|other| other.y == y) {
                (x..cover.start.min(run.end)).for_each(|x| touch(GridPoint::new(x, run.y), side));
                x = x.max(cover.end);
            }
            (x..run.end).for_each(|x| touch(GridPoint::new(x, run.y), side));
        }
    }
    border.sort_unstable();
    border
}

/// Whether two cells of one zone are at most a step or two apart within it.
fn is_near(labels: &Labels, a: GridPoint, b: GridPoint) -> bool {
    let corners = || [GridPoint::new(a.x, b.y), GridPoint::new(b.x, a.y)].map(|corner| labels.zone_at(corner));
    a.steps(b) <= 1
        && (a.x == b.x || a.y == b.y || !corners().contains(&None) || corners().contains(&labels.zone_at(a)))
}

/// Splits a border into the stretches along which a unit can move on both sides. Only then does one
/// crossing stand in for its neighbours.
fn stretches(labels: &Labels, border: &[PackedCrossing]) -> Vec<Vec<Crossing>> {
    let mut stretches: Vec<Vec<Crossing>> = Vec::new();
    // Row by row, so only the ends of the stretches so far can touch the next crossing.
    for (cell, beyond) in border.iter().map(|packed| packed.crossing()) {
        let touches = |stretch: &Vec<Crossing>| {
            let mut ends = stretch.iter().rev().take_while(|other| other.0.y + 1 >= cell.y);
            ends.any(|other| is_near(labels, other.0, cell) && is_near(labels, other.1, beyond))
        };
        let first = stretches.iter().position(touches).unwrap_or_else(|| {
            stretches.push(Vec::with_capacity(border.len().min(64)));
            stretches.len() - 1
        });
        for later in (first + 1..stretches.len()).rev() {
            if touches(&stretches[later]) {
                let other = stretches.swap_remove(later);
                stretches[first].extend(other);
                stretches[first].sort_unstable();
            }
        }
        stretches[first].push((cell, beyond));
    }
    stretches
}

/// One cell from each of `count` equal parts: the cheapest, and of equals the nearest to the part's middle.
fn spread(cells: &[BorderCell], count: usize) -> impl Iterator<Item = BorderCell> {
    (0..count).map(move |part| {
        let middle = (2 * part + 1) * cells.len() / (2 * count);
        let places = part * cells.len() / count..(part + 1) * cells.len() / count;
        let cheaper = places.filter(|&place| cells[place].cost < cells[middle].cost);
        cells[cheaper.min_by_key(|&place| (cells[place].cost, place.abs_diff(middle))).unwrap_or(middle)]
    })
}

/// Fills `stretch` with the cells of `crossings`, from one end to the other.
fn line_up(crossings: &[Crossing], costs: Option<&Costs>, stretch: &mut Vec<BorderCell>) {
    let cell = |&(at, beyond): &Crossing| BorderCell {
        at,
        cost: costs.map(|costs| (costs.at(at).min(costs.at(beyond)), costs.at(at))).unwrap_or_default(),
    };
    stretch.clear();
    stretch.extend(crossings.iter().map(cell));
    stretch.dedup_by_key(|cell| cell.at);
    let bounds = GridRect::around(stretch.iter().map(|cell| cell.at));
    if bounds.width() > bounds.height() {
        stretch.sort_unstable_by_key(|cell| (cell.at.x, cell.at.y));
    }
}

/// Adds the gates of a stretch. Each part of it that has one cost gets its own, so that a road always has a gate.
fn place(labels: &Labels, stretch: &[BorderCell], spacing: usize, gates: &mut Vec<BorderCell>) {
    let mut start = 0usize;
    for part in stretch.chunk_by(|a, b| a.cost == b.cost) {
        let cost = part[0].cost;
        let [before, after] = [start.wrapping_sub(1), start + part.len()].map(|place| stretch.get(place));
        start += part.len();
        let earlier_gates = gates.len();
        let mut rest = part;
        if part.len() >= WIDE {
            // Short ways bend at obstacles and at dearer ground, so an end that meets either gets a gate of its own.
            let is_corner = |end: &BorderCell, next: Option<&BorderCell>| match next {
                Some(next) => next.cost > cost,
                None => GridRect::at(end.at).grown(1).points().any(|near| labels.zone_at(near).is_none()),
            };
            if let Some(&first) = part.first().filter(|end| is_corner(end, before)) {
                gates.push(first);
                rest = &rest[(spacing / 2).min(rest.len())..];
            }
            if let Some(&last) = part.last().filter(|end| is_corner(end, after)) {
                gates.push(last);
                rest = &rest[..rest.len().saturating_sub(spacing / 2)];
            }
        }
        let has_cheaper_neighbour = [before, after].into_iter().flatten().any(|next| next.cost < cost);
        let needs_one = gates.len() == earlier_gates && !has_cheaper_neighbour;
        gates.extend(spread(rest, ((rest.len() + spacing / 2) / spacing).max(needs_one.into())));
    }
}
