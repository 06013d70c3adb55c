//! The zones of one grid: building them, and looking at them.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tabor_formats::map::{Area, BadSize, Cell};
use tabor_formats::nav::{Distance, Zone, ZoneId};

use crate::error::{Error, MAX_ZONES};
use crate::geometry::{GridPoint, GridRect, SIDES};
use crate::graph::{Graph, GraphZone, Slot};
use crate::labels::Labels;
use crate::passable::Passable;
use crate::regions::Regions;
use crate::seeds::{Lattice, Spacing};
use crate::tables::ZoneTables;

/// A grid cut into connected, compact zones, with all that is needed to find paths on it.
///
/// Units step in eight directions and never cut a corner, so a diagonal wall is tight.
#[derive(Clone)]
pub struct Zones {
    pub(crate) lattice: Lattice,
    pub(crate) passable: Passable,
    pub(crate) labels: Labels,
    pub(crate) graph: Graph,
    pub(crate) regions: Regions,
}

impl Zones {
    /// Builds the zones for the cells that `is_open` accepts, on rayon's current thread pool.
    pub fn build(
        width: u32,
        height: u32,
        spacing: Spacing,
        is_open: impl Fn(Cell) -> bool + Sync,
    ) -> Result<Self, Error> {
        BadSize::check(width, height)?;
        let passable = Passable::new(width, height, is_open);
        let lattice = Lattice::choose(&passable, spacing);
        let labels = Labels::new(&passable, lattice.all_seeds(&passable), lattice.reach());
        let mut bounds: FxHashMap<ZoneId, GridRect> = FxHashMap::default();
        labels.for_each_run(passable.bounds, |id, run| {
            if bounds.len() <= MAX_ZONES {
                let bounds = bounds.entry(id).or_insert(GridRect::EMPTY);
                *bounds = bounds.union(run.rect());
            }
        });
        if bounds.len() > MAX_ZONES {
            return Err(Error::TooManyZones);
        }
        let mut bounds: Vec<(ZoneId, GridRect)> = bounds.into_iter().collect();
        bounds.sort_unstable_by_key(|&(id, _)| id);

        let mut zones = Self { lattice, passable, labels, graph: Graph::default(), regions: Regions::default() };
        zones.add(bounds.into_par_iter().filter_map(|(id, bounds)| zones.tables(id, bounds)).collect());
        zones.regions.label_all(&mut zones.graph);
        Ok(zones)
    }

    pub(crate) fn tables(&self, id: ZoneId, bounds: GridRect) -> Option<ZoneTables> {
        ZoneTables::new(&self.passable, &self.labels, id, bounds, self.lattice.size)
    }

    pub(crate) fn add(&mut self, tables: Vec<ZoneTables>) -> Vec<Slot> {
        self.graph.add(tables, |cell, beyond| {
            let side = SIDES.iter().position(|&side| self.labels.zone_at(cell.offset(side)) == Some(beyond));
            self.labels.id_for(cell).0 << 2 | side.unwrap_or(0) as u32
        })
    }

    /// An open cell as a point, with its zone's slot.
    pub(crate) fn locate(&self, cell: Cell) -> Option<(GridPoint, Slot)> {
        let point = self.passable.point(cell)?;
        Some((point, self.graph.slot(self.labels.zone_at(point)?)?))
    }

    /// Cells from left to right.
    pub fn width(&self) -> u32 {
        self.passable.bounds.width() as u32
    }

    /// Cells from top to bottom.
    pub fn height(&self) -> u32 {
        self.passable.bounds.height() as u32
    }

    /// The zones' spacing in cells. With [`Spacing::Size`] of this, a fresh build equals these zones.
    pub fn zone_size(&self) -> u32 {
        self.lattice.size as u32
    }

    /// The zone of `cell`, unless that is blocked or off the grid.
    pub fn zone_at(&self, cell: Cell) -> Option<ZoneId> {
        self.labels.zone_at(self.passable.point(cell)?)
    }

    /// Whether `cell` is in a zone. This is quicker than asking in which.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.passable.point(cell).is_some_and(|point| self.passable.is_open(point))
    }

    /// Whether the line between the centres of two cells touches no blocked cell, not even at a corner.
    pub fn is_clear(&self, from: Cell, to: Cell) -> bool {
        self.passable
            .point(from)
            .zip(self.passable.point(to))
            .is_some_and(|(from, to)| self.passable.is_clear(from, to))
    }

    /// A rectangle that holds the zone `id`, if there is one.
    pub fn bounds(&self, id: ZoneId) -> Option<Area> {
        let GridRect { min, max } = self.graph[self.graph.slot(id)?].tables.bounds;
        Some(Area::between(min.into(), max.into()))
    }

    /// Every zone with its links, in order of id.
    pub fn list(&self) -> Vec<Zone> {
        let mut region_areas: FxHashMap<u32, u32> = FxHashMap::default();
        for (_, member) in self.graph.members() {
            *region_areas.entry(member.region).or_default() += member.tables.area;
        }
        // On a grid with no large region at all, the largest is the map and no pocket.
        let least = region_areas.values().copied().max().unwrap_or(0).min(self.lattice.block_area() as u32);
        let describe = |(_, member): (Slot, &GraphZone)| {
            let ZoneTables { id, centre, area, .. } = member.tables;
            Zone::new(id, centre.into(), area, region_areas[&member.region] < least, self.links(member))
        };
        let mut list: Vec<Zone> = self.graph.members().map(describe).collect();
        list.sort_unstable_by_key(|zone| zone.id);
        list
    }

    fn links(&self, member: &GraphZone) -> Vec<(ZoneId, Distance)> {
        let through = |node: u32| {
            let to_centre =
                |(slot, gate): (u32, u32)| u32::from(self.graph[slot as Slot].tables.gates[gate as usize].to_centre);
            Distance(self.graph.nodes[node as usize].sides.into_iter().map(to_centre).sum())
        };
        let mut links: Vec<_> =
            member.tables.gates.iter().zip(&member.nodes).map(|(gate, &node)| (gate.other, through(node))).collect();
        links.sort_unstable();
        links.dedup_by_key(|&mut (other, _)| other);
        links
    }

    fn tables_in_order(&self) -> Vec<&ZoneTables> {
        let mut tables: Vec<&ZoneTables> = self.graph.members().map(|(_, member)| &member.tables).collect();
        tables.sort_unstable_by_key(|tables| tables.id);
        tables
    }
}

/// Equal in every cell and every table, whatever edits led there.
impl PartialEq for Zones {
    fn eq(&self, other: &Self) -> bool {
        (self.lattice, &self.passable, &self.labels) == (other.lattice, &other.passable, &other.labels)
            && self.tables_in_order() == other.tables_in_order()
            && self.list() == other.list()
    }
}

impl std::fmt::Debug for Zones {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "Zones({}x{}, {} of size {})",
            self.width(),
            self.height(),
            self.graph.members().count(),
            self.zone_size()
        )
    }
}
