//! Paths, and the danger that they avoid.

use std::mem::MaybeUninit;

use tabor_formats::map::Cell;
use tabor_zonegen::{Danger, ZoneId};

use crate::arguments::{array, new_object, output_array, required};
use crate::status::status;
use crate::zones::{TaborCell, TaborZones, blocked};

/// The cells where a path starts, bends and ends. The line between two neighbours touches no blocked cell. It has no
/// points if there is no way. It is yours: free it with `tabor_path_free`.
#[repr(C)]
pub struct TaborPath {
    pub points: *mut TaborCell,
    pub count: usize,
}

impl TaborPath {
    fn new(cells: Option<Vec<Cell>>) -> Self {
        let Some(cells) = cells else { return Self { points: std::ptr::null_mut(), count: 0 } };
        let points: Box<[TaborCell]> = cells.into_iter().map(TaborCell::from).collect();
        Self { count: points.len(), points: Box::into_raw(points).cast() }
    }
}

/// Frees a path's points, and leaves it with none. `path` may be null, or all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_path_free(path: Option<&mut TaborPath>) {
    if let Some(path) = path.filter(|path| !path.points.is_null()) {
        let TaborPath { points, count } = std::mem::replace(path, TaborPath::new(None));
        // SAFETY: `TaborPath::new` made these two from a box.
        drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(points, count)) });
    }
}

/// How much worse than plain distance some zones are to cross. Each side in a game may have its own.
#[derive(Default)]
pub struct TaborDanger(Danger);

/// Makes a danger in which every zone is safe. Free it with `tabor_danger_free`.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_danger_new(danger: Option<&mut MaybeUninit<*mut TaborDanger>>) -> i32 {
    status(|| {
        let out = new_object(danger, "danger")?;
        *out = Box::into_raw(Box::default());
        Ok(())
    })
}

/// Makes each step in `zone` count for `percent` more: at 300, a path takes a detour of up to three steps to spare one
/// there. 0 makes the zone safe again. `tabor_zones_zone_at` gives the ids.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_danger_set(danger: Option<&mut TaborDanger>, zone: u32, percent: u16) -> i32 {
    status(|| {
        required(danger, "danger")?.0.set(ZoneId(zone), percent);
        Ok(())
    })
}

/// Frees a danger. `danger` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_danger_free(danger: Option<Box<TaborDanger>>) {
    drop(danger);
}

/// Finds a short path. Having no way is not a failure: the path then has no points, as it has after a failure.
/// `danger` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_zones_path(
    zones: Option<&TaborZones>,
    from: TaborCell,
    to: TaborCell,
    danger: Option<&TaborDanger>,
    path: Option<&mut MaybeUninit<TaborPath>>,
) -> i32 {
    status(|| {
        let out = required(path, "path")?.write(TaborPath::new(None));
        let zones = required(zones, "zones")?;
        let safe = TaborDanger::default();
        *out =
            TaborPath::new(zones.zones().path_avoiding(zones.cell(from)?, zones.cell(to)?, &danger.unwrap_or(&safe).0));
        Ok(())
    })
}

/// Like `tabor_zones_path` for each of `count` starts, for far less work. `paths` has room for `count` paths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_zones_group_paths(
    zones: Option<&TaborZones>,
    starts: *const TaborCell,
    count: usize,
    to: TaborCell,
    danger: Option<&TaborDanger>,
    paths: *mut TaborPath,
) -> i32 {
    status(|| {
        // SAFETY: the caller has room for `count` paths there.
        let slots = unsafe { output_array(paths, count, "paths") }?;
        let out: Vec<&mut TaborPath> = slots.iter_mut().map(|slot| slot.write(TaborPath::new(None))).collect();
        let zones = required(zones, "zones")?;
        // SAFETY: the caller has `count` cells there.
        let starts = zones.cells(unsafe { array(starts, count, "starts") }?)?;
        let safe = TaborDanger::default();
        let found = zones.zones().group_paths(&starts, zones.cell(to)?, &danger.unwrap_or(&safe).0);
        for (out, cells) in out.into_iter().zip(found) {
            *out = TaborPath::new(cells);
        }
        Ok(())
    })
}

/// Gives the cell that can be reached from `from` and lies nearest to `to`. It fails with TABOR_NOT_FOUND if `from` is
/// blocked.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_zones_nearest_reachable(
    zones: Option<&TaborZones>,
    from: TaborCell,
    to: TaborCell,
    nearest: Option<&mut MaybeUninit<TaborCell>>,
) -> i32 {
    status(|| {
        let zones = required(zones, "zones")?;
        let out = required(nearest, "nearest")?;
        let found = zones.zones().nearest_reachable(zones.cell(from)?, zones.cell(to)?);
        out.write(found.ok_or_else(|| blocked(from))?.into());
        Ok(())
    })
}

/// Says whether the line between two cells touches no blocked cell. After an edit, it tells whether a path still holds.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_zones_is_clear(
    zones: Option<&TaborZones>,
    from: TaborCell,
    to: TaborCell,
    is_clear: Option<&mut MaybeUninit<bool>>,
) -> i32 {
    status(|| {
        let zones = required(zones, "zones")?;
        required(is_clear, "is_clear")?.write(zones.zones().is_clear(zones.cell(from)?, zones.cell(to)?));
        Ok(())
    })
}
