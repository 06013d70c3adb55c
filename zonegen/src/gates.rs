//! Gates: the few cells on each border between two zones through which routes pass.
//!
//! A border's cells are those on the side of the zone with the lower id, so both zones find the same
//! gates, and each gate is one cell that the two share.

use tabor_formats::map::Cost;
use tabor_formats::nav::ZoneId;

use crate::costs::Costs;
use crate::geometry::{GridPoint, GridRect, Run};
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
    let mut border: Vec<(ZoneId, Crossing)> = Vec::with_capacity(4 * runs.len());
    let mut touch = |own: GridPoint, beyond: GridPoint| match labels.zone_at(beyond) {
        Some(other) if other != id => border.push((other, if id < other { (own, beyond) } else { (beyond, own) })),
        _ => {}
    };
    for (index, run) in runs.iter().enumerate() {
        let GridRect { min, max } = run.rect();
        touch(min, min.offset((-1, 0)));
        touch(max, max.offset((1, 0)));
        // Only the parts that the zone's own runs above and below do not cover.
        let rows =
            [(-1, &runs[runs[..index].partition_point(|other| other.y < run.y - 1)..index]), (1, &runs[index + 1..])];
        for (dy, others) in rows {
            let covers = others.iter().take_while(|other| other.y <= run.y + dy).filter(|other| other.y == run.y + dy);
            let mut x = run.start;
            for (from, to) in covers.map(|other| (other.start, other.end)).chain([(run.end, run.end)]) {
                for x in x..from.min(run.end) {
                    touch(GridPoint::new(x, run.y), GridPoint::new(x, run.y + dy));
                }
                x = x.max(to);
            }
        }
    }
    border.sort_unstable();

    let spacing = (zone_size as usize / GATES_A_ZONE_WIDTH).max(MIN_SPACING);
    let mut gates = Vec::new();
    for shared in border.chunk_by(|a, b| a.0 == b.0) {
        let stretches = stretches(labels, shared.iter().map(|&(_, crossing)| crossing));
        let mut cells: Vec<BorderCell> =
            stretches.iter().flat_map(|stretch| place(labels, &lined_up(stretch, costs), spacing)).collect();
        cells.sort_unstable();
        cells.dedup_by_key(|cell| cell.at);
        gates.extend(spread(&cells, cells.len().min(MAX_ON_A_BORDER)).map(|cell| (shared[0].0, cell.at)));
    }
    gates
}

/// Whether two cells of one zone are at most a step or two apart within it.
fn is_near(labels: &Labels, a: GridPoint, b: GridPoint) -> bool {
    let corners = || [GridPoint::new(a.x, b.y), GridPoint::new(b.x, a.y)].map(|corner| labels.zone_at(corner));
    a.steps(b) <= 1
        && (a.x == b.x || a.y == b.y || !corners().contains(&None) || corners().contains(&labels.zone_at(a)))
}

/// Splits a border into the stretches along which a unit can move on both sides. Only then does one
/// crossing stand in for its neighbours.
fn stretches(labels: &Labels, border: impl Iterator<Item = Crossing>) -> Vec<Vec<Crossing>> {
    let mut stretches: Vec<Vec<Crossing>> = Vec::new();
    // Row by row, so only the ends of the stretches so far can touch the next crossing.
    for (cell, beyond) in border {
        let touches = |stretch: &mut Vec<Crossing>| {
            let mut ends = stretch.iter().rev().take_while(|other| other.0.y + 1 >= cell.y);
            ends.any(|other| is_near(labels, other.0, cell) && is_near(labels, other.1, beyond))
        };
        let mut touched = stretches.extract_if(.., touches);
        let mut joined = touched.next().unwrap_or_default();
        for other in touched {
            joined.extend(other);
            joined.sort_unstable();
        }
        joined.push((cell, beyond));
        stretches.push(joined);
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

/// The cells of a stretch, from one end to the other.
fn lined_up(crossings: &[Crossing], costs: Option<&Costs>) -> Vec<BorderCell> {
    let cell = |&(at, beyond): &Crossing| BorderCell {
        at,
        cost: costs.map(|costs| (costs.at(at).min(costs.at(beyond)), costs.at(at))).unwrap_or_default(),
    };
    let mut stretch: Vec<BorderCell> = crossings.iter().map(cell).collect();
    stretch.dedup_by_key(|cell| cell.at);
    let bounds = GridRect::around(stretch.iter().map(|cell| cell.at));
    if bounds.width() > bounds.height() {
        stretch.sort_unstable_by_key(|cell| (cell.at.x, cell.at.y));
    }
    stretch
}

/// The gates of a stretch. Each part of it that has one cost gets its own, so that a road always has a gate.
fn place(labels: &Labels, stretch: &[BorderCell], spacing: usize) -> Vec<BorderCell> {
    let mut gates = Vec::new();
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
    gates
}
