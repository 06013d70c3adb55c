//! Building, loading and editing zones.

use std::mem::MaybeUninit;

use tabor_formats::map::{BadSize, Cell, Cost, Grid, Ground, Medium};
use tabor_formats::nav::{Nav, Spot};
use tabor_zonegen::{Error, Mover, Navigator, Spacing, Spots, Zones};

use crate::arguments::{array, new_object, required};
use crate::status::{Failure, TABOR_BAD_ARGUMENT, TABOR_NOT_FOUND, status};

/// For `tabor_zones_load`: units that walk.
pub const TABOR_LAND: u32 = 0;
/// For `tabor_zones_load`: boats.
pub const TABOR_WATER: u32 = 1;

/// A cell of a grid. (0, 0) is the top left one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TaborCell {
    pub x: u32,
    pub y: u32,
}

impl From<Cell> for TaborCell {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}

/// A grid cut into zones for one kind of unit, which is all that is needed to find paths on it.
pub struct TaborZones {
    /// Its grid has land where the units can be, whatever they move on.
    navigator: Navigator,
    mover: Mover,
    pub(crate) baked_spots: Vec<Spot>,
    pub(crate) spots: Option<Spots>,
}

impl TaborZones {
    fn new(unit_width: u32, navigator: impl FnOnce(Mover) -> Result<Navigator, Error>) -> Result<Self, Failure> {
        if !(1..=Mover::MAX_WIDTH).contains(&unit_width) {
            let message = format!("`unit_width` is {unit_width}, and must be from 1 to {}", Mover::MAX_WIDTH);
            return Err(Failure::new(TABOR_BAD_ARGUMENT, message));
        }
        let mover = Mover::new(Medium::Land, unit_width);
        let navigator = navigator(mover).map_err(|error| Failure::new(TABOR_BAD_ARGUMENT, error))?;
        Ok(Self { navigator, mover, baked_spots: Vec::new(), spots: None })
    }

    pub(crate) fn zones(&self) -> &Zones {
        self.navigator.zones(self.mover).expect("the navigator was made for this mover")
    }

    pub(crate) fn cell(&self, TaborCell { x, y }: TaborCell) -> Result<Cell, Failure> {
        let grid = self.navigator.grid();
        if !grid.contains(Cell::new(x, y)) {
            let message = format!("the cell ({x}, {y}) is off the grid of {}x{}", grid.width(), grid.height());
            return Err(Failure::new(TABOR_BAD_ARGUMENT, message));
        }
        Ok(Cell::new(x, y))
    }

    pub(crate) fn cells(&self, cells: &[TaborCell]) -> Result<Vec<Cell>, Failure> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }
}

impl From<BadSize> for Failure {
    fn from(error: BadSize) -> Self {
        Self::new(TABOR_BAD_ARGUMENT, error)
    }
}

fn ground(is_open: bool) -> Ground {
    if is_open { Ground::Land } else { Ground::Blocked }
}

fn cost(Cell { x, y }: Cell, percent: u32) -> Result<Cost, Failure> {
    percent.try_into().ok().and_then(Cost::new).ok_or_else(|| {
        let (least, most) = Cost::RANGE.into_inner();
        let message = format!("the cost of the cell ({x}, {y}) is {percent}, and must be from {least} to {most}");
        Failure::new(TABOR_BAD_ARGUMENT, message)
    })
}

/// Builds zones, on all cores. `open` has a byte for each cell, row by row, which is 0 if the cell is blocked.
/// A unit needs a square of `unit_width` cells, from 1 to 16. Zones are about `zone_size` cells across, from 8 to 500;
/// 0 picks the size that gives about 700 zones. Free them with `tabor_zones_free`. On failure, `*zones` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_zones_build(
    open: *const u8,
    width: u32,
    height: u32,
    unit_width: u32,
    zone_size: u32,
    zones: Option<&mut MaybeUninit<*mut TaborZones>>,
) -> i32 {
    // SAFETY: the caller has a byte for each cell.
    unsafe { tabor_zones_build_with_costs(open, std::ptr::null(), width, height, unit_width, zone_size, zones) }
}

/// Like `tabor_zones_build`, so that paths take the quickest way. `costs` has a number for each cell: the time that a
/// step on it takes, from 10 to 10000 per cent of that on plain ground. If it is null, all are 100.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_zones_build_with_costs(
    open: *const u8,
    costs: *const u16,
    width: u32,
    height: u32,
    unit_width: u32,
    zone_size: u32,
    zones: Option<&mut MaybeUninit<*mut TaborZones>>,
) -> i32 {
    status(|| {
        let out = new_object(zones, "zones")?;
        BadSize::check(width, height)?;
        let spacing = match zone_size {
            0 => Spacing::default(),
            size if Spacing::SIZES.contains(&size) => Spacing::Size(size),
            size => {
                let (least, most) = Spacing::SIZES.into_inner();
                let message = format!("`zone_size` is {size}, and must be 0 or from {least} to {most}");
                return Err(Failure::new(TABOR_BAD_ARGUMENT, message));
            }
        };
        // SAFETY: the caller has a byte for each cell.
        let open = unsafe { array(open, (width * height) as usize, "open") }?;
        let mut grid = Grid::new(width, height, |cell| ground(open[(cell.y * width + cell.x) as usize] != 0))?;
        // SAFETY: the caller has a cost for each cell, or none.
        let costs = unsafe { array(costs, if costs.is_null() { 0 } else { open.len() }, "costs") }?;
        for (&percent, index) in costs.iter().zip(0..) {
            let cell = Cell::new(index % width, index / width);
            grid.set_cost(cell, cost(cell, percent.into())?);
        }
        *out = Box::into_raw(Box::new(TaborZones::new(unit_width, |mover| Navigator::new(grid, spacing, &[mover]))?));
        Ok(())
    })
}

/// Like `tabor_zones_build`, from the bytes of a `.nav` file. `medium` is TABOR_LAND or TABOR_WATER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_zones_load(
    bytes: *const u8,
    length: usize,
    medium: u32,
    unit_width: u32,
    zones: Option<&mut MaybeUninit<*mut TaborZones>>,
) -> i32 {
    status(|| {
        let out = new_object(zones, "zones")?;
        let (medium, units) = match medium {
            TABOR_LAND => (Medium::Land, "walkers"),
            TABOR_WATER => (Medium::Water, "boats"),
            _ => return Err(Failure::new(TABOR_BAD_ARGUMENT, "`medium` must be TABOR_LAND or TABOR_WATER")),
        };
        // SAFETY: the caller has `length` bytes there.
        let nav = Nav::from_bytes(unsafe { array(bytes, length, "bytes") }?)?;
        // The narrowest units can be on every open cell, so their zones give the grid back.
        let layer = nav.layers.iter().find(|layer| layer.medium == medium && layer.unit_width == 1);
        let layer = layer.ok_or_else(|| Failure::new(TABOR_NOT_FOUND, format!("the file has no zones for {units}")))?;
        let mut zones = TaborZones::new(unit_width, |_| Navigator::from_layer(&nav, layer, unit_width))?;
        if let Some(baked) = nav.spots.filter(|_| medium == Medium::Land) {
            zones.baked_spots = baked.spots;
        }
        *out = Box::into_raw(Box::new(zones));
        Ok(())
    })
}

/// Frees zones. `zones` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_zones_free(zones: Option<Box<TaborZones>>) {
    drop(zones);
}

/// The grid's width, or 0 if `zones` is null.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_zones_width(zones: Option<&TaborZones>) -> u32 {
    zones.map_or(0, |zones| zones.navigator.grid().width())
}

/// The grid's height, or 0 if `zones` is null.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_zones_height(zones: Option<&TaborZones>) -> u32 {
    zones.map_or(0, |zones| zones.navigator.grid().height())
}

/// Gives the id of a cell's zone, or fails with TABOR_NOT_FOUND if no unit can be there. An edit changes only the ids
/// near it.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_zones_zone_at(
    zones: Option<&TaborZones>,
    cell: TaborCell,
    zone: Option<&mut MaybeUninit<u32>>,
) -> i32 {
    status(|| {
        let zones = required(zones, "zones")?;
        let out = required(zone, "zone")?;
        let found = zones.zones().zone_at(zones.cell(cell)?);
        out.write(found.ok_or_else(|| blocked(cell))?.0);
        Ok(())
    })
}

pub(crate) fn blocked(TaborCell { x, y }: TaborCell) -> Failure {
    Failure::new(TABOR_NOT_FOUND, format!("the cell ({x}, {y}) is blocked"))
}

/// A change to one cell.
#[repr(C)]
pub struct TaborEdit {
    pub cell: TaborCell,
    pub is_open: bool,
    /// It counts only after `tabor_zones_set_sight`.
    pub blocks_sight: bool,
}

/// Changes cells, and repairs the zones and the save positions near them. Of two edits to one cell, the later counts.
/// If any cell is off the grid, nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_zones_edit(
    zones: Option<&mut TaborZones>,
    edits: *const TaborEdit,
    count: usize,
) -> i32 {
    status(|| {
        let zones = required(zones, "zones")?;
        // SAFETY: the caller has `count` edits there.
        let edits = unsafe { array(edits, count, "edits") }?;
        let cells = edits.iter().map(|edit| zones.cell(edit.cell)).collect::<Result<Vec<Cell>, _>>()?;
        let changes = || cells.iter().copied().zip(edits);
        let repairs = zones.navigator.edit(changes().map(|(cell, edit)| (cell, ground(edit.is_open))));
        if let Some(mut spots) = zones.spots.take() {
            let height = |cell: Cell| spots.sight().at(cell).0 << crate::spots::HEIGHT_SHIFT;
            let sights: Vec<_> = changes().map(|(cell, edit)| (cell, height(cell), edit.blocks_sight)).collect();
            spots.edit(zones.zones(), &repairs[0].1, sights);
            zones.spots = Some(spots);
        }
        Ok(())
    })
}

/// A new cost for one cell, as in `tabor_zones_build_with_costs`.
#[repr(C)]
pub struct TaborCost {
    pub cell: TaborCell,
    pub percent: u32,
}

/// Changes costs, and repairs the zones as `tabor_zones_edit` does. A blocked cell keeps its cost for when it is opened.
/// If any cell is off the grid or any cost is out of range, nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_zones_set_costs(
    zones: Option<&mut TaborZones>,
    costs: *const TaborCost,
    count: usize,
) -> i32 {
    status(|| {
        let zones = required(zones, "zones")?;
        // SAFETY: the caller has `count` costs there.
        let costs = unsafe { array(costs, count, "costs") }?;
        let checked = |change: &TaborCost| {
            let cell = zones.cell(change.cell)?;
            Ok((cell, cost(cell, change.percent)?))
        };
        let costs = costs.iter().map(checked).collect::<Result<Vec<_>, Failure>>()?;
        let repairs = zones.navigator.set_costs(costs);
        if let Some(mut spots) = zones.spots.take() {
            spots.edit(zones.zones(), &repairs[0].1, []);
            zones.spots = Some(spots);
        }
        Ok(())
    })
}
