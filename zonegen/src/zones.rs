//! The zones of one grid: building them, and looking at them.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tabor_formats::map::{Area, BadSize, Cell, CellCosts, Cost};
use tabor_formats::nav::{Distance, Zone, ZoneId};

use crate::costs::Costs;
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
    pub(crate) costs: Costs,
    pub(crate) labels: Labels,
    pub(crate) graph: Graph,
    pub(crate) regions: Regions,
    /// The tables came from a file, so they may not be what the grid would give.
    pub(crate) was_loaded: bool,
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
        Self::on(Passable::new(width, height, is_open), CellCosts::plain(width as usize * height as usize), spacing)
    }

    /// Like [`Self::build`], on ground whose cells take more or less time to cross. Paths take the quickest way.
    ///
    /// ```
    /// use tabor_zonegen::{Cell, Cost, Spacing, Zones};
    ///
    /// let road = Cost::new(50).expect("it is in range");
    /// let cost = |cell: Cell| if cell.y == 20 { road } else { Cost::PLAIN };
    /// let zones = Zones::build_with_costs(100, 40, Spacing::default(), |_| true, cost)?;
    /// let path = zones.path(Cell::new(0, 10), Cell::new(99, 10)).expect("nothing blocks");
    /// assert!(path.iter().any(|point| point.y == 20));
    /// # Ok::<(), tabor_zonegen::Error>(())
    /// ```
    pub fn build_with_costs(
        width: u32,
        height: u32,
        spacing: Spacing,
        is_open: impl Fn(Cell) -> bool + Sync,
        cost: impl FnMut(Cell) -> Cost,
    ) -> Result<Self, Error> {
        BadSize::check(width, height)?;
        let costs = Cell::default().rectangle_to(Cell::new(width - 1, height - 1)).map(cost).collect();
        Self::on(Passable::new(width, height, is_open), CellCosts::new(costs), spacing)
    }

    /// With no zone in its graph yet.
    pub(crate) fn unjoined(lattice: Lattice, passable: Passable, costs: CellCosts, labels: Labels) -> Self {
        let costs = Costs { cells: costs, width: passable.bounds.width() as usize };
        Self {
            lattice,
            passable,
            costs,
            labels,
            graph: Graph::default(),
            regions: Regions::default(),
            was_loaded: false,
        }
    }

    pub(crate) fn on(passable: Passable, costs: CellCosts, spacing: Spacing) -> Result<Self, Error> {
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

        let mut zones = Self::unjoined(lattice, passable, costs, labels);
        let tables = bounds.into_par_iter().filter_map(|(id, bounds)| ZoneTables::new(&zones, id, bounds)).collect();
        zones.add(tables).expect("neighbours find the same gates");
        zones.regions.label_all(&mut zones.graph);
        Ok(zones)
    }

    pub(crate) fn add(&mut self, tables: Vec<ZoneTables>) -> Option<Vec<Slot>> {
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

    /// The time that a path takes, as the distance on plain ground that takes as long. Points off the grid are left out.
    pub fn travel_time(&self, path: &[Cell]) -> Distance {
        let points: Vec<GridPoint> = path.iter().filter_map(|&cell| self.passable.point(cell)).collect();
        Distance(((self.cost_of(&points) + 50) / 100).min(u32::MAX.into()) as u32)
    }

    /// In hundredths of the unit of distance.
    pub(crate) fn cost_of(&self, points: &[GridPoint]) -> u64 {
        points.array_windows().map(|&[from, to]| self.costs.along(from, to)).sum()
    }

    /// Whether they were loaded from a `.nav` file, and not built.
    #[doc(hidden)]
    pub fn was_loaded(&self) -> bool {
        self.was_loaded
    }

    /// The least cost of any open cell, unless all are plain.
    #[doc(hidden)]
    #[inline]
    pub fn cheapest(&self) -> Option<Cost> {
        self.graph.cheapest()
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

    pub(crate) fn tables_in_order(&self) -> Vec<&ZoneTables> {
        let mut tables: Vec<&ZoneTables> = self.graph.members().map(|(_, member)| &member.tables).collect();
        tables.sort_unstable_by_key(|tables| tables.id);
        tables
    }
}

/// Equal in every cell and every table, whatever edits led there.
impl PartialEq for Zones {
    fn eq(&self, other: &Self) -> bool {
        (self.lattice, &self.passable, &self.labels) == (other.lattice, &other.passable, &other.labels)
            && self.costs == other.costs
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
