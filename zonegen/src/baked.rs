//! Zones to and from a layer of a `.nav` file, with their tables. docs/formats/nav.md is the specification.
//!
//! A reader checks all that it needs to be safe, but not that the tables are the grid's: that would be building them.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tabor_formats::internal::{Reader, Writer};
use tabor_formats::map::{Cell, CellCosts, Cost};
use tabor_formats::nav::{Layer, ZoneId};

use crate::error::MAX_ZONES;
use crate::geometry::{GridPoint, GridRect, Run};
use crate::labels::Labels;
use crate::passable::Passable;
use crate::seeds::Lattice;
use crate::tables::ZoneTables;
use crate::{Mover, Zones};

/// Raise it with any change to what a build gives. Tables of another revision are built again.
const TABLES_REVISION: u32 = 1;
/// Well over what a zone on open ground has, which is the only sort that stores no ways.
const MAX_OPEN_GATES: usize = 64;
/// Enough for the dearest way across the largest zone.
const MAX_HALVINGS: u32 = 8;

impl Zones {
    pub(crate) fn bake(&self, mover: Mover) -> Layer {
        let cells = Cell::default().rectangle_to(self.passable.bounds.max.into()).map(|cell| self.zone_at(cell));
        let mut layer = Layer::new((mover.medium(), mover.width()), self.zone_size(), self.list(), self.width(), cells);
        let out = &mut layer.tables;
        out.varint(TABLES_REVISION);
        write_costs(&self.costs.cells, out);
        let mut steps = Vec::new();
        self.labels.for_each_run(self.passable.bounds, |_, run| self.labels.write_run(run, &mut steps));
        out.blob(steps);
        for tables in self.tables_in_order() {
            out.blob(write_zone(tables));
        }
        layer
    }

    /// Gives nothing if the layer has no tables that can be used.
    pub(crate) fn load(layer: &Layer, width: u32, height: u32) -> Option<Self> {
        let mut reader = Reader::new(&layer.tables);
        let lattice = Lattice::sized(layer.zone_size);
        (reader.varint() == Ok(TABLES_REVISION) && layer.zones.len() <= MAX_ZONES).then_some(())?;
        let costs = read_costs(&mut reader, width as usize * height as usize)?;
        let steps = reader.blob().ok()?;
        let zone_bytes = reader.list(layer.zones.len(), Reader::blob).ok()?;
        reader.finish().ok()?;

        let runs = runs_of(layer, width, height)?;
        let bounds = GridRect { min: GridPoint::default(), max: GridPoint::new(width as i32 - 1, height as i32 - 1) };
        let (labels, (passable, zone_runs)) = rayon::join(
            || read_labels(steps, &runs, bounds, lattice),
            || (Passable::from_runs(width, height, runs.iter().map(|&(_, run)| run)), by_zone(layer, &runs)),
        );
        let mut zones = Self::unjoined(lattice, passable, costs, labels?);
        let sources = layer.zones.par_iter().zip(zone_runs?).zip(zone_bytes);
        let tables =
            sources.map(|((zone, runs), bytes)| read_zone(&zones, zone.id, &runs, bytes)).collect::<Option<_>>()?;
        zones.add(tables)?;
        zones.regions.label_all(&mut zones.graph);
        zones.was_loaded = true;
        Some(zones)
    }
}

fn write_costs(costs: &CellCosts, out: &mut Vec<u8>) {
    let runs = || costs.as_slice().chunk_by(PartialEq::eq);
    out.count(runs().count());
    for run in runs() {
        out.count(run.len());
        out.varint(run[0].percent().into());
    }
}

fn read_costs(reader: &mut Reader, cells: usize) -> Option<CellCosts> {
    let mut costs = Vec::new();
    for _ in 0..reader.count(cells).ok()? {
        let end = costs.len().checked_add(reader.varint().ok()? as usize).filter(|&end| end <= cells)?;
        costs.resize(end, Cost::new(reader.varint().ok()?.try_into().ok()?)?);
    }
    if costs.is_empty() { Some(CellCosts::plain(cells)) } else { (costs.len() == cells).then(|| CellCosts::new(costs)) }
}

/// The layer's runs of open cells, cut at the ends of rows.
fn runs_of(layer: &Layer, width: u32, height: u32) -> Option<Vec<(ZoneId, Run)>> {
    layer.runs().last().filter(|run| run.0 == width * height)?;
    let mut runs = Vec::with_capacity(layer.runs().len());
    let mut start = 0;
    let mut row = (0, 0);
    for &(end, zone) in layer.runs() {
        while start < end {
            if start == row.1 + width {
                row = (row.0 + 1, start);
            }
            let (y, row_start) = row;
            let cut = end.min(row_start + width);
            let run = Run { y, start: (start - row_start) as i32, end: (cut - row_start) as i32 };
            runs.extend(zone.map(|zone| (zone, run)));
            start = cut;
        }
    }
    Some(runs)
}

/// In the order of the layer's zones.
fn by_zone(layer: &Layer, runs: &[(ZoneId, Run)]) -> Option<Vec<Vec<Run>>> {
    let places: FxHashMap<ZoneId, usize> = layer.zones.iter().map(|zone| zone.id).zip(0..).collect();
    let usual = runs.len() / layer.zones.len().max(1);
    let mut lists: Vec<Vec<Run>> = layer.zones.iter().map(|_| Vec::with_capacity(2 * usual)).collect();
    for (zone, run) in runs {
        lists[*places.get(zone)?].push(*run);
    }
    Some(lists)
}

fn read_labels(steps: &[u8], runs: &[(ZoneId, Run)], bounds: GridRect, lattice: Lattice) -> Option<Labels> {
    let mut reader = Reader::new(steps);
    let mut labels = Labels::blocked(bounds, lattice.reach());
    let width = bounds.width() as u32;
    for &(ZoneId(id), run) in runs {
        let seed =
            Some(GridPoint::new((id % width) as i32, (id / width) as i32)).filter(|&seed| bounds.contains(seed))?;
        labels.read_run(run, seed, &mut reader)?;
    }
    reader.finish().ok().map(|()| labels)
}

fn write_zone(tables: &ZoneTables) -> Vec<u8> {
    let mut out = Vec::new();
    out.count(tables.gates.len());
    for gate in &tables.gates {
        out.varint(gate.other.0);
        out.varint((gate.at.x - tables.bounds.min.x + 1) as u32);
        out.varint((gate.at.y - tables.bounds.min.y + 1) as u32);
    }
    if !tables.needs_ways() {
        return out;
    }
    out.varint(tables.costs.halvings);
    out.count(tables.bends.len());
    let mut ways = tables.bend_ends.array_windows().map(|&[start, end]| &tables.bends[start as usize..end as usize]);
    for (to, gate) in tables.gates.iter().enumerate() {
        out.varint(gate.to_centre.into());
        for (from, bends) in (0..to).zip(&mut ways) {
            let cost = tables.costs.get(from, to);
            if bends.is_empty() && cost == tables.gates[from].at.octile(gate.at) && tables.costs.halvings == 0 {
                out.push(0);
                continue;
            }
            out.count(bends.len() + 1);
            out.varint(cost);
            for &(x, y) in bends {
                out.varint((i32::from(x) - tables.bounds.min.x + 1) as u32);
                out.varint((i32::from(y) - tables.bounds.min.y + 1) as u32);
            }
        }
    }
    out
}

/// A cell on the grid, and in or beside `bounds`.
#[inline]
fn read_point(reader: &mut Reader, bounds: GridRect, grid: GridRect) -> Option<GridPoint> {
    let (x, y) = (reader.varint().ok()?, reader.varint().ok()?);
    let is_near = x <= bounds.width() as u32 + 1 && y <= bounds.height() as u32 + 1;
    is_near.then(|| bounds.min.offset((x as i32 - 1, y as i32 - 1))).filter(|&point| grid.contains(point))
}

fn read_zone(zones: &Zones, id: ZoneId, runs: &[Run], bytes: &[u8]) -> Option<ZoneTables> {
    let mut reader = Reader::new(bytes);
    let grid = zones.passable.bounds;
    let bounds = runs.iter().map(|run| run.rect()).reduce(GridRect::union)?;
    let count = reader.count(usize::MAX).ok()?;
    let mut gates = Vec::with_capacity(count);
    for _ in 0..count {
        let other = ZoneId(reader.varint().ok()?);
        let at = read_point(&mut reader, bounds, grid)?;
        let is_sound = other != id && zones.labels.zone_at(at) == Some(id.min(other));
        gates.push(Some((other, at)).filter(|gate| is_sound && gates.last().is_none_or(|last| last < gate))?);
    }
    // The costs grow with the square of the gates, so those must be borne out before there is room for them.
    (count <= MAX_OPEN_GATES || count * (count - 1) / 2 <= bytes.len()).then_some(())?;
    let mut tables = ZoneTables::with_straight_ways(zones, id, runs, |_| gates)?;
    if tables.needs_ways() {
        tables.costs.halvings = reader.varint().ok().filter(|&halvings| halvings <= MAX_HALVINGS)?;
        tables.bends.reserve_exact(reader.count(usize::MAX).ok()?);
        tables.bend_ends.reserve_exact(1 + count * (count - 1) / 2);
        tables.bend_ends.push(0);
        for to in 0..count {
            tables.gates[to].to_centre = reader.varint().ok()?.try_into().ok()?;
            for from in 0..to {
                if let Some(bends) = reader.varint().ok()?.checked_sub(1) {
                    tables.costs.set(from, to, reader.varint().ok()?);
                    for _ in 0..bends {
                        let bend = read_point(&mut reader, bounds, grid)?;
                        tables.bends.push((bend.x as i16, bend.y as i16));
                    }
                }
                tables.bend_ends.push(tables.bends.len() as u32);
            }
        }
    }
    reader.finish().ok().map(|()| tables)
}
