//! Which store, tree or site a worker goes to, and to which side of a building.

use tabor_formats::map::{Area, Cell};

use crate::Game;
use crate::place::{CELL, spiral};
use crate::state::Row;
use crate::walks::{self, Flood, SHORTFALL_WEIGHT, distance};

/// A builder that is done goes on to a site this near.
const NEXT_SITE: i32 = 24 * CELL;
/// Cells from where it was told to that a resource is looked for.
const SEARCH: i32 = 40;
/// A tree so much further from the click than the nearest still counts as the one that was meant.
const SAME_WOOD: i32 = 12 * CELL;
/// Of the buildings that a worker can reach, only so many of the closest are compared.
const MAX_COMPARED: usize = 8;

impl Game {
    /// The cell beside a building that is the shortest walk for `row`, with that walk.
    pub(super) fn door_for(&self, row: Row, building: Row) -> Option<(i32, Cell)> {
        let kind = self.kind(row);
        let zones = self.land.zones(kind.mover);
        // A wide unit stands further out.
        let rings = 1..=1 + self.rules.movers[kind.mover].mover.width() / 2;
        rings.into_iter().find_map(|ring| {
            walks::nearest(zones, self.at(row).cell(), walks::ring_round(self.area(building), ring), |_| 0)
        })
    }

    /// The one of `buildings` that is the shortest walk, with that walk.
    pub(crate) fn nearest_building(&self, row: Row, buildings: impl Iterator<Item = Row>) -> Option<(i32, Row)> {
        let mut by_gap: Vec<(i32, Row)> = buildings.map(|building| (self.gap(row, building), building)).collect();
        by_gap.sort_unstable();
        let mut best: Option<(i32, Row)> = None;
        let mut compared = 0;
        for (gap, building) in by_gap {
            if compared == MAX_COMPARED || best.is_some_and(|(walk, _)| walk <= gap) {
                break;
            }
            if let Some((walk, _)) = self.door_for(row, building) {
                compared += 1;
                best = Some(best.map_or((walk, building), |best| best.min((walk, building))));
            }
        }
        best
    }

    /// If none can be reached, it is the closest, before which the worker gives up.
    pub(super) fn choose_store(&self, row: Row, stores: impl Iterator<Item = Row> + Clone) -> Option<Row> {
        let by_walk =
            self.revision.workers_check_the_way().then(|| self.nearest_building(row, stores.clone())).flatten();
        by_walk.map(|(_, store)| store).or_else(|| stores.min_by_key(|&store| self.at(row).distance(self.at(store))))
    }

    pub(super) fn next_site(&self, row: Row) -> Option<Row> {
        let own = self.spatial_index.buildings[self.owner(row).index()].iter().copied();
        let near = own.filter(|&site| self.state.health[site].unbuilt > 0 && self.gap(row, site) < NEXT_SITE);
        if self.revision.workers_check_the_way() {
            self.nearest_building(row, near).filter(|&(walk, _)| walk < 2 * NEXT_SITE).map(|(_, site)| site)
        } else {
            near.min_by_key(|&site| (self.gap(row, site), site))
        }
    }

    /// Up to `count` places, with room between them, from which `row` can gather `resource` near `cell`.
    pub(super) fn stands(&self, row: Row, resource: usize, cell: Cell, count: usize) -> Vec<Cell> {
        let zones = self.land.zones(self.kind(row).mover);
        let from = self.at(row).cell();
        let is_beside =
            |stand: &Cell| spiral(*stand, 1, false).any(|next| self.land.resource_at(next) == Some(resource));
        let outwards =
            |reach: i32| spiral(cell, reach, false).filter(|&stand| zones.is_reachable(from, stand)).filter(is_beside);
        if !self.revision.workers_check_the_way() {
            return outwards(SEARCH).step_by(2).take(count).collect();
        }
        let Some(closest) = outwards(SEARCH).next() else { return Vec::new() };
        let reach = (distance(cell, closest) + SAME_WOOD) / CELL;
        let first =
            walks::nearest(zones, from, outwards(reach.min(SEARCH)), |stand| SHORTFALL_WEIGHT * distance(stand, cell));
        let near = Area::at(cell).grown(SEARCH as u32);
        let flood = Flood::new(zones, first.map_or(closest, |(_, stand)| stand), SEARCH as u32, false);
        flood.filter(|&stand| near.contains(stand)).filter(is_beside).step_by(2).take(count).collect()
    }
}
