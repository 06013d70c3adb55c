//! Where the regions are that a mission names, and who is in them.

use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::map::{Area, Cell, Map};

use crate::rules::KindId;
use crate::rules::mission::{Mission, RegionUse};
use crate::state::Life;
use crate::{Game, PlayerId};

/// The map is cut into at most so many buckets a side.
const BUCKETS: u32 = 64;

/// An error for each region that the mission names and the map lacks.
pub fn missing_regions(mission: &Mission, map: &Map) -> Vec<Diagnostic> {
    let known: Vec<&str> = map.regions.iter().map(|region| &region.name[..]).collect();
    let error = |RegionUse { name, place, .. }: &RegionUse| place.with_cause(unknown("region", name, &known));
    mission.regions.iter().filter(|region| !known.contains(&&region.name[..])).map(error).collect()
}

pub struct Regions {
    /// The rectangles of each of the mission's regions. There is at least one.
    areas: Vec<Vec<Area>>,
    /// For each bucket, the rectangles that touch it, in the order of their regions.
    buckets: Vec<Vec<(usize, Area)>>,
    /// From cells to buckets.
    shift: u32,
}

impl Regions {
    pub fn new(mission: &Mission, map: &Map) -> Result<Self, Diagnostic> {
        if let Some(error) = missing_regions(mission, map).into_iter().next() {
            return Err(error);
        }
        let areas_of = |name: &String| map.regions.iter().filter(|it| it.name == *name).map(|it| it.area()).collect();
        let areas: Vec<Vec<Area>> = mission.regions.iter().map(|region| areas_of(&region.name)).collect();
        let shift = map.width().max(map.height()).div_ceil(BUCKETS).next_power_of_two().ilog2();
        let mut buckets = vec![Vec::new(); if areas.is_empty() { 0 } else { (BUCKETS * BUCKETS) as usize }];
        for (region, own) in areas.iter().enumerate() {
            for area in own.iter().filter_map(|area| area.within(map.area())) {
                let [first, last] = [area.first(), area.last()].map(|cell| Cell::new(cell.x >> shift, cell.y >> shift));
                for bucket in first.rectangle_to(last) {
                    buckets[(bucket.y * BUCKETS + bucket.x) as usize].push((region, area));
                }
            }
        }
        Ok(Self { areas, buckets, shift })
    }

    pub fn contains(&self, region: usize, cell: Cell) -> bool {
        self.areas[region].iter().any(|area| area.contains(cell))
    }

    #[inline]
    fn near(&self, cell: Cell) -> &[(usize, Area)] {
        let bucket = (cell.y >> self.shift) * BUCKETS + (cell.x >> self.shift);
        self.buckets.get(bucket as usize).map_or(&[], Vec::as_slice)
    }
}

/// So many of one owner and one kind.
#[derive(Clone, Copy)]
pub struct Group {
    pub owner: PlayerId,
    pub kind: KindId,
    pub count: i32,
}

/// The units and the finished buildings in each region, and then on the whole map. Taking it once for all
/// conditions keeps their cost apart from the number of units.
pub struct Census(Vec<Vec<Group>>);

impl Census {
    pub fn of(&self, region: Option<usize>) -> &[Group] {
        &self.0[region.unwrap_or(self.0.len() - 1)]
    }
}

/// Neighbouring rows are mostly alike, so the group that was counted last stays at the end.
#[inline]
fn add_one(groups: &mut Vec<Group>, owner: PlayerId, kind: KindId) {
    let is_own = |group: &Group| group.owner == owner && group.kind == kind;
    if let Some(last) = groups.last_mut().filter(|last| is_own(last)) {
        last.count += 1;
        return;
    }
    let count = groups.iter().position(is_own).map_or(0, |place| groups.swap_remove(place).count);
    groups.push(Group { owner, kind, count: count + 1 });
}

impl Game {
    /// The rectangles of one of the mission's regions.
    pub fn region(&self, region: usize) -> &[Area] {
        &self.regions.areas[region]
    }

    pub(super) fn take_census(&self) -> Census {
        let Self { state, regions, .. } = self;
        let mut in_regions = vec![Vec::new(); regions.areas.len()];
        let mut everywhere = Vec::new();
        let counts_everywhere = self.mission().counts_everywhere;
        for (row, (identity, body)) in state.rows().zip(state.identity.iter().zip(state.body.iter())) {
            if identity.life != Life::UNIT && (identity.life != Life::BUILDING || state.health[row].unbuilt != 0) {
                continue;
            }
            if counts_everywhere {
                add_one(&mut everywhere, identity.owner, identity.kind);
            }
            let cell = body.at.cell();
            let mut counted = usize::MAX;
            for &(region, area) in regions.near(cell) {
                if region != counted && Area::at(cell).within(area).is_some() {
                    counted = region;
                    add_one(&mut in_regions[region], identity.owner, identity.kind);
                }
            }
        }
        in_regions.push(everywhere);
        Census(in_regions)
    }
}
