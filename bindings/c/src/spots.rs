//! Save positions: where a beaten side hides.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tabor_formats::map::{Cell, Sight, SpotProfile, SpotRules};
use tabor_formats::nav::Spot;
use tabor_zonegen::{Situation, Spots};

use crate::arguments::{array, output_array, required, string};
use crate::status::{Failure, TABOR_BAD_ARGUMENT, TABOR_NOT_FOUND, TABOR_SHORT_BUFFER, status};
use crate::zones::{TaborCell, TaborZones};

/// [`Sight::set`] takes heights with this many more bits than [`Sight::at`] gives.
pub(crate) const HEIGHT_SHIFT: u32 = 4;
const MAX_HEIGHT: u16 = u16::MAX >> HEIGHT_SHIFT;

/// How save positions are measured, in cells. No distance may pass 256.
#[repr(C)]
pub struct TaborSpotRules {
    /// A way in is a direction in which one can see this far. It is usually 6.
    pub radius: u32,
    /// A longer line of sight is scored down. It is usually 16.
    pub long_sight: u32,
    /// A longer line of sight rules the place out. It is usually 40.
    pub sight_limit: u32,
}

/// A save position: a place to hide in.
#[repr(C)]
pub struct TaborSpot {
    pub cell: TaborCell,
    /// Bit n is set if there is a way in from 30 * n degrees clockwise from the top of the map.
    pub ways_in: u32,
    /// The longest line of sight, in cells.
    pub sight_line: u32,
}

impl From<&Spot> for TaborSpot {
    fn from(spot: &Spot) -> Self {
        Self { cell: spot.at.into(), ways_in: spot.open.into(), sight_line: spot.sight_line }
    }
}

/// What is known when a save position is chosen. Leave at zero whatever does not count.
#[repr(C)]
pub struct TaborSituation {
    /// Where the soldier is.
    pub from: TaborCell,
    /// Where enemies are known to be.
    pub enemies: *const TaborCell,
    pub enemy_count: usize,
    /// What is about to blow up.
    pub dangers: *const TaborCell,
    pub danger_count: usize,
    /// Places that others hold.
    pub taken: *const TaborCell,
    pub taken_count: usize,
    /// Whom to stay near, or null.
    pub ally: *const TaborCell,
}

/// Says what stands in the way of the eye, and finds the save positions. `blocks_sight` has a byte for each cell, row by
/// row, which is 0 if one can see across the cell. `heights` likewise has the ground's height in 256ths of a cell, up to
/// 4095, or is null for flat ground. `rules` may be null for the usual ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_zones_set_sight(
    zones: Option<&mut TaborZones>,
    blocks_sight: *const u8,
    heights: *const u16,
    rules: Option<&TaborSpotRules>,
) -> i32 {
    status(|| {
        let zones = required(zones, "zones")?;
        let rules = read_rules(rules)?;
        let width = zones.zones().width();
        let height = zones.zones().height();
        let count = (width * height) as usize;
        // SAFETY: the caller has a byte for each cell.
        let blocks_sight = unsafe { array(blocks_sight, count, "blocks_sight") }?;
        // SAFETY: the caller has a height for each cell, or none.
        let heights = unsafe { array(heights, if heights.is_null() { 0 } else { count }, "heights") }?;
        if let Some(height) = heights.iter().find(|&&height| height > MAX_HEIGHT) {
            return Err(Failure::new(
                TABOR_BAD_ARGUMENT,
                format!("a height is {height}, and the most is {MAX_HEIGHT}"),
            ));
        }
        let mut sight = Sight::new(width, height)?;
        for (index, cell) in Cell::new(0, 0).rectangle_to(Cell::new(width - 1, height - 1)).enumerate() {
            sight.set(cell, heights.get(index).map_or(0, |height| height << HEIGHT_SHIFT), blocks_sight[index] != 0);
        }
        zones.spots = Some(Spots::from_sight(sight, zones.zones(), rules));
        Ok(())
    })
}

fn read_rules(given: Option<&TaborSpotRules>) -> Result<SpotRules, Failure> {
    let mut rules = SpotRules::default();
    if let Some(given) = given {
        rules.radius = given.radius;
        rules.long_sight = given.long_sight;
        rules.sight_limit = given.sight_limit;
    }
    match rules.fault() {
        Some(fault) => Err(Failure::new(TABOR_BAD_ARGUMENT, fault)),
        None => Ok(rules),
    }
}

/// Lists the save positions. Before `tabor_zones_set_sight`, they are the baked ones that are not blocked. `*count` is
/// how many there are, even if `capacity` is too small, so a call with a capacity of 0 tells how much room is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_zones_spots(
    zones: Option<&TaborZones>,
    spots: *mut TaborSpot,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| {
        let zones = required(zones, "zones")?;
        let all: Vec<&Spot> = match &zones.spots {
            Some(spots) => spots.proposed().collect(),
            None => zones.baked_spots.iter().filter(|spot| zones.zones().is_open(spot.at)).collect(),
        };
        required(count, "count")?.write(all.len());
        if capacity < all.len() {
            let message = format!("there are {} save positions and room for {capacity}", all.len());
            return Err(Failure::new(TABOR_SHORT_BUFFER, message));
        }
        // SAFETY: the caller has room for `capacity` positions there.
        for (slot, spot) in unsafe { output_array(spots, capacity, "spots") }?.iter_mut().zip(all) {
            slot.write(spot.into());
        }
        Ok(())
    })
}

/// Chooses the best save position, or fails with TABOR_NOT_FOUND if none will do. It needs `tabor_zones_set_sight`.
/// `profile` is "flee" (far from the dangers), "hold" (near where the soldier is) or "escort" (near the ally).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_zones_choose_spot(
    zones: Option<&TaborZones>,
    profile: *const c_char,
    situation: Option<&TaborSituation>,
    spot: Option<&mut MaybeUninit<TaborSpot>>,
) -> i32 {
    status(|| {
        let zones = required(zones, "zones")?;
        let given = required(situation, "situation")?;
        let out = required(spot, "spot")?;
        let spots = zones
            .spots
            .as_ref()
            .ok_or_else(|| Failure::new(TABOR_BAD_ARGUMENT, "the zones' sight has not been set"))?;
        // SAFETY: the caller passes a C string.
        let name = unsafe { string(profile, "profile") }?;
        let profile = SpotProfile::usual().remove(&*name).ok_or_else(|| {
            Failure::new(TABOR_BAD_ARGUMENT, format!("the profile is `{name}`, and must be `flee`, `hold` or `escort`"))
        })?;

        // SAFETY: the caller has `count` cells there.
        let cells =
            |cells: *const TaborCell, count: usize, name: &str| zones.cells(unsafe { array(cells, count, name) }?);
        let enemies = cells(given.enemies, given.enemy_count, "enemies")?;
        let dangers = cells(given.dangers, given.danger_count, "dangers")?;
        let taken = cells(given.taken, given.taken_count, "taken")?;
        let mut now = Situation::default();
        now.from = Some(zones.cell(given.from)?);
        now.ally = cells(given.ally, usize::from(!given.ally.is_null()), "ally")?.pop();
        now.enemies = &enemies;
        now.dangers = &dangers;
        now.taken = &taken;

        let best = spots.choose(zones.zones(), &profile, &now);
        out.write(TaborSpot::from(
            &best.ok_or_else(|| Failure::new(TABOR_NOT_FOUND, "no save position will do"))?.spot,
        ));
        Ok(())
    })
}
