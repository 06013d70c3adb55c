//! Gates: the few cells on each border between two zones through which routes pass.
//!
//! A border's cells are those on the side of the zone with the lower id, so both zones find the same
//! gates, and each gate is one cell that the two share.

use tabor_formats::nav::ZoneId;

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

/// The gates of zone `id`, as the other zone and the cell, in that order.
pub fn find(labels: &Labels, id: ZoneId, runs: &[Run], zone_size: i32) -> Vec<(ZoneId, GridPoint)> {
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
        let mut cells: Vec<GridPoint> = stretches.iter().flat_map(|stretch| place(labels, stretch, spacing)).collect();
        cells.sort_unstable();
        cells.dedup();
        gates.extend(spread(&cells, cells.len().min(MAX_ON_A_BORDER)).map(|cell| (shared[0].0, cell)));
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

/// `count` of the cells, evenly spaced.
fn spread(cells: &[GridPoint], count: usize) -> impl Iterator<Item = GridPoint> {
    (0..count).map(move |i| cells[(2 * i + 1) * cells.len() / (2 * count)])
}

fn place(labels: &Labels, crossings: &[Crossing], spacing: usize) -> Vec<GridPoint> {
    let mut stretch: Vec<GridPoint> = crossings.iter().map(|&(cell, _)| cell).collect();
    stretch.dedup();
    let bounds = GridRect::around(stretch.iter().copied());
    if bounds.width() > bounds.height() {
        stretch.sort_unstable_by_key(|cell| (cell.x, cell.y));
    }
    let mut gates = Vec::new();
    let mut rest = &stretch[..];
    if stretch.len() >= WIDE {
        // Short ways bend at obstacles, so an end that meets one gets a gate of its own.
        let meets_obstacle =
            |cell: &GridPoint| GridRect::at(*cell).grown(1).points().any(|near| labels.zone_at(near).is_none());
        if let Some(&first) = stretch.first().filter(|cell| meets_obstacle(cell)) {
            gates.push(first);
            rest = &rest[(spacing / 2).min(rest.len())..];
        }
        if let Some(&last) = stretch.last().filter(|cell| meets_obstacle(cell)) {
            gates.push(last);
            rest = &rest[..rest.len().saturating_sub(spacing / 2)];
        }
    }
    let count = (rest.len() + spacing / 2) / spacing;
    gates.extend(spread(rest, count.max(usize::from(gates.is_empty()))));
    gates
}
