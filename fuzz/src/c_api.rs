//! The C library, called as a careless program would call it: every pointer is good, and any number may be wrong.
//!
//! The input's first piece says what to call. A second piece is a pack or a `.nav` file; with none, zones are built.

#![allow(unsafe_code)]

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use arbitrary::{Result, Unstructured};
use tabor_c::animation::*;
use tabor_c::decode::*;
use tabor_c::pack::*;
use tabor_c::path::*;
use tabor_c::spots::*;
use tabor_c::status::*;
use tabor_c::zones::*;

use crate::fixture;
use crate::pieces::{join, seeds_of, split, to_container};

/// More of these is sound, and only slow.
const MAX_SIDE: u32 = 48;
const MAX_CALLS: usize = 32;
const MAX_ITEMS: usize = 12;
/// These bytes follow each buffer, and no call may change them.
const GUARD: [u8; 64] = [0xa5; 64];

/// What a function has written through its last argument, if it succeeds.
fn output<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> i32) -> Option<T> {
    let mut value = MaybeUninit::uninit();
    let status = call(Some(&mut value));
    assert_ne!(status, TABOR_INTERNAL_ERROR);
    // SAFETY: a function that succeeds has written its result.
    (status == TABOR_OK).then(|| unsafe { value.assume_init() })
}

/// Usually up to `limit`, and now and then anything.
fn number(calls: &mut Unstructured, limit: u32) -> Result<u32> {
    if calls.arbitrary::<u8>()? == u8::MAX { calls.arbitrary() } else { calls.int_in_range(0..=limit) }
}

fn cell(calls: &mut Unstructured) -> Result<TaborCell> {
    Ok(TaborCell { x: number(calls, MAX_SIDE)?, y: number(calls, MAX_SIDE)? })
}

fn list<T>(calls: &mut Unstructured, item: impl Fn(&mut Unstructured) -> Result<T>) -> Result<Vec<T>> {
    (0..calls.int_in_range(0..=MAX_ITEMS)?).map(|_| item(calls)).collect()
}

/// `count` values, from a short pattern that repeats.
fn field<T: Copy + Default + for<'a> arbitrary::Arbitrary<'a>>(calls: &mut Unstructured, count: u32) -> Result<Vec<T>> {
    let pattern: Vec<T> = list(calls, |calls| calls.arbitrary())?;
    Ok(pattern.into_iter().chain([T::default()]).cycle().take(count as usize).collect())
}

fn call_pack(pack: &TaborPack, calls: &mut Unstructured) -> Result<()> {
    let pack = Some(pack);
    let frame = number(calls, tabor_pack_frame_count(pack) as u32)? as usize;
    if let Some(facts) = output(|facts| tabor_pack_frame(pack, frame, facts)) {
        // SAFETY: a frame's name lasts as long as its pack.
        output(|found| unsafe { tabor_pack_find(pack, facts.name, found) });
    }

    let length = calls.int_in_range(0..=1 << 16)?;
    let mut buffer = [&vec![0; length][..], &GUARD].concat();
    let flags = number(calls, 7)?;
    let colour = number(calls, 0xff_ffff)?;
    let stride = if calls.ratio(1, 16)? { calls.arbitrary()? } else { number(calls, 400)? as usize };
    // SAFETY: the buffer has `length` bytes.
    unsafe {
        tabor_pack_decode(pack, frame, flags, colour, buffer.as_mut_ptr(), length, stride);
        tabor_pack_decode_canvas(pack, frame, buffer.as_mut_ptr(), length);
    }
    assert_eq!(buffer[length..], GUARD);

    let index = number(calls, tabor_pack_animation_count(pack) as u32)? as usize;
    let heading = calls.arbitrary()?;
    let milliseconds = calls.arbitrary()?;
    if let Some(animation) = output(|animation| tabor_pack_animation(pack, index, animation)) {
        // SAFETY: the animation comes from a pack that is open.
        let pose = output(|pose| unsafe { tabor_animation_pose(Some(&animation), heading, milliseconds, pose) });
        let pose = pose.expect("every moment has a pose");
        assert!(pose.direction < animation.direction_count && pose.frame < tabor_pack_frame_count(pack));
    }
    Ok(())
}

fn find_paths(zones: &TaborZones, calls: &mut Unstructured) -> Result<()> {
    let zones = Some(zones);
    let starts = list(calls, cell)?;
    let from = cell(calls)?;
    let to = cell(calls)?;
    // SAFETY: the library has made it, and nothing else has it.
    let mut danger = output(|danger| tabor_danger_new(danger)).map(|danger| unsafe { Box::from_raw(danger) });
    let zone = output(|zone| tabor_zones_zone_at(zones, to, zone)).unwrap_or(number(calls, 9)?);
    tabor_danger_set(danger.as_deref_mut(), zone, calls.arbitrary()?);
    output(|nearest| tabor_zones_nearest_reachable(zones, from, to, nearest));
    output(|is_clear| tabor_zones_is_clear(zones, from, to, is_clear));

    let mut paths: Vec<TaborPath> = starts.iter().map(|_| TaborPath { points: null_mut(), count: 0 }).collect();
    // SAFETY: there are as many paths as starts.
    unsafe { tabor_zones_group_paths(zones, starts.as_ptr(), starts.len(), to, danger.as_deref(), paths.as_mut_ptr()) };
    paths.extend(output(|path| tabor_zones_path(zones, from, to, danger.as_deref(), path)));
    for path in paths.iter_mut().filter(|path| path.count > 0) {
        // SAFETY: a path has `count` points until it is freed.
        let points = unsafe { std::slice::from_raw_parts(path.points, path.count) };
        for line in points.windows(2) {
            assert_eq!(output(|is_clear| tabor_zones_is_clear(zones, line[0], line[1], is_clear)), Some(true));
        }
        // SAFETY: the library has made it.
        unsafe { tabor_path_free(Some(path)) };
    }
    Ok(())
}

fn set_sight(zones: &mut TaborZones, calls: &mut Unstructured) -> Result<()> {
    let cells = tabor_zones_width(Some(zones)) * tabor_zones_height(Some(zones));
    let blocks_sight: Vec<u8> = field(calls, cells)?;
    let heights: Vec<u16> = field(calls, cells)?;
    let heights = if calls.arbitrary()? { heights.as_ptr() } else { null() };
    let rules =
        TaborSpotRules { radius: number(calls, 9)?, long_sight: number(calls, 30)?, sight_limit: number(calls, 60)? };
    // SAFETY: both arrays have a value for each cell.
    unsafe { tabor_zones_set_sight(Some(zones), blocks_sight.as_ptr(), heights, Some(&rules)) };
    Ok(())
}

fn choose_spot(zones: &TaborZones, calls: &mut Unstructured) -> Result<()> {
    let [enemies, dangers, taken] = [list(calls, cell)?, list(calls, cell)?, list(calls, cell)?];
    let situation = TaborSituation {
        from: cell(calls)?,
        enemies: enemies.as_ptr(),
        enemy_count: enemies.len(),
        dangers: dangers.as_ptr(),
        danger_count: dangers.len(),
        taken: taken.as_ptr(),
        taken_count: taken.len(),
        ally: taken.first().map_or(null(), std::ptr::from_ref),
    };
    let profile: &CStr = calls.choose(&[c"flee", c"hold", c"escort", c"\xff"])?;
    let mut spots = Vec::with_capacity(MAX_ITEMS);
    // SAFETY: each array has as many items as is said.
    output(|spot| unsafe { tabor_zones_choose_spot(Some(zones), profile.as_ptr(), Some(&situation), spot) });
    // SAFETY: there is room for so many.
    output(|count| unsafe { tabor_zones_spots(Some(zones), spots.as_mut_ptr(), MAX_ITEMS, count) });
    Ok(())
}

fn call_zones(zones: &mut TaborZones, calls: &mut Unstructured) -> Result<()> {
    match calls.int_in_range(0..=4)? {
        0 => return find_paths(zones, calls),
        1 => return set_sight(zones, calls),
        2 => return choose_spot(zones, calls),
        3 => {
            let edits = list(calls, |calls| {
                Ok(TaborEdit { cell: cell(calls)?, is_open: calls.arbitrary()?, blocks_sight: calls.arbitrary()? })
            })?;
            // SAFETY: there are so many edits.
            unsafe { tabor_zones_edit(Some(zones), edits.as_ptr(), edits.len()) };
        }
        _ => {
            let costs = list(calls, |calls| Ok(TaborCost { cell: cell(calls)?, percent: number(calls, 10_000)? }))?;
            // SAFETY: there are so many costs.
            unsafe { tabor_zones_set_costs(Some(zones), costs.as_ptr(), costs.len()) };
        }
    }
    Ok(())
}

fn build_zones(calls: &mut Unstructured) -> Result<Option<*mut TaborZones>> {
    let width = calls.int_in_range(0..=MAX_SIDE)?;
    let height = calls.int_in_range(0..=MAX_SIDE)?;
    let unit_width = number(calls, 3)?;
    let zone_size = number(calls, 20)?;
    let open: Vec<u8> = field(calls, width * height)?;
    let costs: Vec<u16> =
        field::<u8>(calls, width * height)?.into_iter().map(|cost| 100 + 9 * u16::from(cost)).collect();
    let costs = if calls.arbitrary()? { costs.as_ptr() } else { null() };
    // SAFETY: both arrays have a value for each cell.
    Ok(output(|zones| unsafe {
        tabor_zones_build_with_costs(open.as_ptr(), costs, width, height, unit_width, zone_size, zones)
    }))
}

pub fn calls(input: &[u8]) -> bool {
    let pieces = split(input);
    let mut calls = Unstructured::new(pieces[0]);
    let file = to_container(&join(pieces[1..].iter().map(|piece| piece.to_vec())));
    // SAFETY: the file outlasts the pack, which the library has made and nothing else has.
    let pack = unsafe { output(|pack| tabor_pack_open(file.as_ptr(), file.len(), pack)).map(|it| Box::from_raw(it)) };
    if let Some(pack) = pack {
        _ = (0..MAX_CALLS).try_for_each(|_| call_pack(&pack, &mut calls));
        return true;
    }

    let zones = if file.is_empty() {
        build_zones(&mut calls).ok().flatten()
    } else {
        // SAFETY: the file has so many bytes.
        output(|zones| unsafe { tabor_zones_load(file.as_ptr(), file.len(), TABOR_LAND, 1, zones) })
    };
    // SAFETY: the library has made them, and nothing else has them.
    let Some(mut zones) = zones.map(|zones| unsafe { Box::from_raw(zones) }) else { return false };
    if tabor_zones_width(Some(&zones)).max(tabor_zones_height(Some(&zones))) <= 2 * MAX_SIDE {
        _ = (0..MAX_CALLS).try_for_each(|_| if calls.is_empty() { Ok(()) } else { call_zones(&mut zones, &mut calls) });
    }
    true
}

pub fn programs() -> Vec<Vec<u8>> {
    // Zones of 40x40 cells for units of width 1, and then calls of all sorts.
    let calls: Vec<u8> =
        [40, 40, 0, 1, 0, 10].into_iter().chain((0..900u32).map(|step| (step * 7 % 41) as u8)).collect();
    let files = ["pack-v1-markers-repeats.tsp", "pack-v1-fast.tsp", "nav-v1-tables.nav"].map(fixture);
    files.into_iter().flat_map(seeds_of).map(|file| join([calls.clone(), file])).chain([calls.clone()]).collect()
}
