//! The zones and the save positions of the map being edited, kept in step by repair.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Area, Cost, Grid, Map};
use tabor_zonegen::{Mover, Navigator, Repair, Spacing, Spots, Zone, Zones};

use crate::edit::Touched;

/// When more cells than this change at once, building anew is quicker than repair.
const MAX_REPAIRED: usize = 30_000;
/// Areas this near each other touch the same zones, so they are repaired together.
const NEAR: u32 = 24;

pub struct LiveZones {
    navigator: Navigator,
    pub spots: Spots,
    /// The edits that the save positions have yet to follow, with their repairs of the walkers' zones.
    unfollowed: Vec<(Area, Repair)>,
    /// The zones of each of the [`MOVERS`].
    lists: [Vec<Zone>; 2],
    /// Counts the changes.
    pub revision: u64,
    /// Where the zones look different since this was last emptied.
    pub changed: Vec<Area>,
    /// Why the survey is out of date, if it is.
    pub error: Option<Diagnostic>,
}

const MOVERS: [Mover; 2] = [Mover::WALKER, Mover::BOAT];

fn merged(areas: impl Iterator<Item = Area>) -> Vec<Area> {
    let mut merged: Vec<Area> = Vec::new();
    for area in areas {
        let near = merged.extract_if(.., |other| other.grown(NEAR).within(area).is_some()).fold(area, Area::union);
        merged.push(near);
    }
    merged
}

impl LiveZones {
    pub fn new(map: &Map) -> Result<Self, Diagnostic> {
        let mut navigator = Navigator::new(map.grid(), Spacing::default(), &MOVERS)?;
        let spots = Spots::new(map, navigator.add(Mover::WALKER)?);
        let lists = MOVERS.map(|mover| navigator.zones(mover).map_or(Vec::new(), Zones::list));
        Ok(Self {
            navigator,
            spots,
            unfollowed: Vec::new(),
            lists,
            revision: 0,
            changed: vec![map.area()],
            error: None,
        })
    }

    pub fn land_zones(&self) -> &Zones {
        self.navigator.zones(Mover::WALKER).expect("they were built")
    }

    pub fn water_zones(&self) -> &Zones {
        self.navigator.zones(Mover::BOAT).expect("they were built")
    }

    pub fn grid(&self) -> &Grid {
        self.navigator.grid()
    }

    pub fn land_list(&self) -> &[Zone] {
        let [land, _] = &self.lists;
        land
    }

    pub fn water_list(&self) -> &[Zone] {
        let [_, water] = &self.lists;
        water
    }

    pub fn follow(&mut self, map: &Map, touched: &[Touched]) {
        self.revision += 1;
        let is_whole = self.error.is_some() || touched.contains(&Touched::Everything);
        let areas = touched.iter().filter_map(|touched| match *touched {
            Touched::Ground(area) | Touched::Things(area) => Some(area),
            Touched::Tiles(reach) => reach.cells,
            Touched::Layers | Touched::Everything => None,
        });
        if is_whole || !merged(areas).into_iter().all(|area| self.repair(map, area)) {
            match Self::new(map) {
                Ok(new) => *self = Self { revision: self.revision, ..new },
                Err(error) => self.error = Some(error),
            }
        }
    }

    /// This costs more than the zones do, so a stroke puts it off while the save positions are not on show.
    pub fn follow_with_spots(&mut self, map: &Map) {
        let zones = self.navigator.zones(Mover::WALKER).expect("it was built");
        let areas = merged(self.unfollowed.iter().map(|(area, _)| *area));
        let repairs = self.unfollowed.drain(..).map(|(_, repair)| repair);
        let Some(mut repair) = repairs.reduce(|mut all, one| {
            all.redone.extend(one.redone.into_iter().chain(one.removed));
            all
        }) else {
            return;
        };
        for area in areas {
            let cells = area.cells().zip(map.cover(area));
            self.spots.edit(
                zones,
                &repair,
                cells.map(|(cell, cover)| (cell, map.heights().at(cell), cover.blocks_sight)),
            );
            repair.redone.clear();
            repair.removed.clear();
            self.changed.push(area);
        }
        self.spots.set_marks(map, zones);
        self.revision += 1;
    }

    /// Returns false, with nothing done, if too much has changed.
    fn repair(&mut self, map: &Map, area: Area) -> bool {
        let grid = self.navigator.grid();
        let changes: Vec<_> = area
            .cells()
            .zip(map.cover(area))
            .map(|(cell, cover)| (cell, cover.ground, Cost::from(cover.speed)))
            .filter(|&(cell, ground, cost)| (grid.ground(cell), grid.cost(cell)) != (ground, cost))
            .collect();
        if changes.len() > MAX_REPAIRED {
            return false;
        }
        let grounds = changes.iter().map(|&(cell, ground, _)| (cell, ground));
        let mut repairs = self.navigator.edit_with_costs(grounds, changes.iter().map(|&(cell, _, cost)| (cell, cost)));
        self.changed.push(area);
        for ((mover, repair), list) in repairs
            .iter()
            .zip(&mut self.lists)
            .filter(|((_, repair), _)| repair.redone.len() + repair.removed.len() > 0)
        {
            let zones = self.navigator.zones(*mover).expect("it was built");
            let old = std::mem::replace(list, zones.list());
            self.changed.extend(repair.changed);
            // A wall can make pockets of zones that it does not touch.
            let looks_alike = |zone: &Zone| {
                let old = old.binary_search_by_key(&zone.id, |old| old.id).map(|place| &old[place]);
                old.ok().is_none_or(|old| old.is_pocket == zone.is_pocket)
            };
            self.changed
                .extend(merged(list.iter().filter(|zone| !looks_alike(zone)).filter_map(|zone| zones.bounds(zone.id))));
        }
        self.unfollowed.push((area, repairs.swap_remove(0).1));
        true
    }
}
