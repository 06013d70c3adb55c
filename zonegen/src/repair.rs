//! Repair: redoing only the zones that an edit touches.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use tabor_formats::map::{Area, Cell, Cost};
use tabor_formats::nav::ZoneId;

use crate::geometry::{GridPoint, GridRect, SIDES};
use crate::labels::Log;
use crate::tables::{MARGIN, ZoneTables};
use crate::{Spacing, Zones};

/// What an edit did. A path that runs through none of these zones is as good as before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The zones that are new or were worked out again, in order.
    pub redone: Vec<ZoneId>,
    /// The zones that are gone, in order.
    pub removed: Vec<ZoneId>,
    /// Holds every cell that is now in another zone, or in none.
    pub changed: Option<Area>,
}

impl Zones {
    /// Opens (`true`) or blocks (`false`) cells, and repairs the zones. The result equals a fresh
    /// build of the new grid at the same [`Self::zone_size`]. Cells off the grid are ignored, and of
    /// two edits to one cell the later counts.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = (Cell, bool)>) -> Repair {
        self.edit_with_costs(edits, [])
    }

    /// Changes the costs of cells, and repairs the zones as [`Self::edit`] does. A blocked cell keeps its cost for when
    /// it is opened.
    pub fn set_costs(&mut self, costs: impl IntoIterator<Item = (Cell, Cost)>) -> Repair {
        self.edit_with_costs([], costs)
    }

    /// The last value for each cell on the grid, row by row, if it differs from what `old` gives.
    fn changes<T: PartialEq>(
        &self,
        edits: impl IntoIterator<Item = (Cell, T)>,
        old: impl Fn(GridPoint) -> T,
    ) -> Vec<(GridPoint, T)> {
        let edits: BTreeMap<GridPoint, T> =
            edits.into_iter().filter_map(|(cell, new)| Some((self.passable.point(cell)?, new))).collect();
        edits.into_iter().filter(|(point, new)| old(*point) != *new).collect()
    }

    pub(crate) fn edit_with_costs(
        &mut self,
        edits: impl IntoIterator<Item = (Cell, bool)>,
        costs: impl IntoIterator<Item = (Cell, Cost)>,
    ) -> Repair {
        let edits = self.changes(edits, |point| self.passable.is_open(point));
        let mut changed: Vec<GridPoint> = edits.iter().map(|&(point, _)| point).collect();
        for (point, cost) in self.changes(costs, |point| self.costs.at(point)) {
            self.costs.set(point, cost);
            changed.extend(Some(point).filter(|&point| self.passable.is_open(point)));
        }
        if changed.is_empty() {
            return Repair::default();
        }
        changed.sort_unstable();
        let moved = if edits.is_empty() { Log::new() } else { self.relabel(&edits) };
        let touched = self.touched_by(&changed, &moved);

        let mut repair =
            Repair { changed: Area::around(moved.iter().map(|&(point, _)| point.into())), ..Repair::default() };
        let mut tables = Vec::new();
        let mut doubtful = Vec::new();
        for (id, bounds) in touched {
            let old = self.graph.remove(id);
            match ZoneTables::new(self, id, bounds) {
                Some(new) => tables.push(new),
                None => repair.removed.extend(old.as_ref().map(|_| id)),
            }
            if let Some(old) = old.filter(|_| self.was_loaded) {
                doubtful.extend(old.tables.gates.chunk_by(|a, b| a.other == b.other).map(|gates| gates[0].other));
            }
        }
        repair.redone = tables.iter().map(|tables| tables.id).collect();
        match self.add(tables).filter(|_| doubtful.iter().all(|&id| self.graph.is_joined(id))) {
            Some(added) => self.regions.repair(&mut self.graph, &added),
            None => repair = self.rebuild(),
        }
        repair
    }

    /// For tables from a file that turn out not to fit the grid.
    fn rebuild(&mut self) -> Repair {
        let ids = |zones: &Self| zones.graph.members().map(|(_, member)| member.tables.id).collect::<BTreeSet<_>>();
        let old = ids(self);
        let spacing = Spacing::Size(self.zone_size());
        // A grid that falls into too many pieces is left with no zones, and so with no paths.
        self.graph = Default::default();
        if let Ok(fresh) = Self::on(self.passable.clone(), self.costs.cells.clone(), spacing) {
            *self = fresh;
        }
        let new = ids(self);
        let whole = Area::between(Cell::default(), self.passable.bounds.max.into());
        Repair {
            removed: old.difference(&new).copied().collect(),
            redone: new.into_iter().collect(),
            changed: Some(whole),
        }
    }

    fn bounds_of(&self, id: ZoneId) -> GridRect {
        self.graph.slot(id).map_or(GridRect::EMPTY, |slot| self.graph[slot].tables.bounds)
    }

    /// Applies the edits, and returns the cells that are now in another zone or in none.
    fn relabel(&mut self, edits: &[(GridPoint, bool)]) -> Log {
        let mut blocks: Vec<GridPoint> = edits.iter().map(|&(point, _)| self.lattice.block_of(point)).collect();
        blocks.sort_unstable();
        blocks.dedup();
        let seeds_now = |zones: &Self| {
            blocks.iter().flat_map(|&block| zones.lattice.seeds_in(&zones.passable, block)).collect::<Vec<_>>()
        };
        let old_seeds = seeds_now(self);
        for &(point, open) in edits.iter() {
            self.passable.set(point, open);
        }
        let mut seeds = seeds_now(self);
        seeds.sort_unstable();

        let lost: Vec<GridPoint> = old_seeds.into_iter().filter(|seed| seeds.binary_search(seed).is_err()).collect();
        self.labels.regrow(edits, &lost, &seeds)
    }

    /// The zones whose tables may differ now, each with a rectangle that holds it.
    fn touched_by(&self, edits: &[GridPoint], moved: &Log) -> BTreeMap<ZoneId, GridRect> {
        let mut touched: FxHashMap<ZoneId, GridRect> = FxHashMap::default();
        let mut touch = |id: ZoneId, gained: GridRect| {
            let bounds = touched.entry(id).or_insert_with(|| self.bounds_of(id));
            *bounds = bounds.union(gained);
        };
        // Cells that follow each other have mostly moved between the same two zones.
        let zone_now = |&(point, _): &(GridPoint, _)| self.labels.zone_at(point);
        for alike in moved.chunk_by(|a, b| a.1 == b.1 && zone_now(a) == zone_now(b)) {
            let now = zone_now(&alike[0]);
            let before = alike[0].1;
            let points = || alike.iter().map(|&(point, _)| point);
            if let Some(id) = now {
                touch(id, GridRect::around(points()));
            }
            let beside = points().flat_map(|point| SIDES.iter().map(move |&side| point.offset(side)));
            let others = beside.map(|point| self.labels.zone_at(point)).filter(|&id| id != now && id != before);
            for id in others.chain([before]).flatten() {
                touch(id, GridRect::EMPTY);
            }
        }
        // A straight way between two gates may leave its zone, but not the zone's bounds.
        let all = GridRect::around(edits.iter().copied());
        for (_, member) in self.graph.members() {
            let near = member.tables.bounds.grown(MARGIN);
            let from_its_top = || &edits[edits.partition_point(|&point| point < near.min)..];
            let in_its_rows = || from_its_top().iter().take_while(|&&point| point <= near.max);
            if !near.intersection(all).is_empty() && in_its_rows().any(|&point| near.contains(point)) {
                touch(member.tables.id, GridRect::EMPTY);
            }
        }
        touched.into_iter().filter(|(_, bounds)| !bounds.is_empty()).collect()
    }
}
