//! Turns Aseprite's slices into pivots and markers. The fields have the names that they have in its JSON.

use serde::Deserialize;
use tabor_formats::pack::{Marker, Point};

use crate::atlas::NINE_SLICE;

/// A slice with one of these names marks the pivot by its centre, if no slice has a pivot of its own.
const PIVOT_NAMES: [&str; 3] = ["pivot", "origin", "anchor"];

#[derive(Deserialize)]
pub struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

/// A slice from one frame on. It is hidden if its bounds have no width.
#[derive(Clone, Copy, Deserialize)]
pub struct SliceKey {
    pub frame: usize,
    pub bounds: SliceArea,
    /// The part of a nine-slice that stretches. Like the pivot, it is measured from the corner of the bounds.
    pub center: Option<SliceArea>,
    pub pivot: Option<SlicePoint>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct SliceArea {
    pub x: i32,
    pub y: i32,
    pub w: u32,
    pub h: u32,
}

#[derive(Clone, Copy, Deserialize)]
pub struct SlicePoint {
    pub x: i32,
    pub y: i32,
}

impl SliceKey {
    fn on_canvas(self, x: i32, y: i32) -> (i32, i32) {
        (self.bounds.x.wrapping_add(x), self.bounds.y.wrapping_add(y))
    }

    fn pivot(self) -> Option<(i32, i32)> {
        self.pivot.map(|pivot| self.on_canvas(pivot.x, pivot.y))
    }
}

fn shown(slices: &[Slice], frame: usize) -> impl Iterator<Item = (&str, SliceKey)> {
    slices.iter().filter_map(move |slice| {
        let key = slice.keys.iter().rev().find(|key| key.frame <= frame)?;
        (key.bounds.w > 0).then_some((&slice.name[..], *key))
    })
}

fn is_pivot_name(name: &str) -> bool {
    PIVOT_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub fn pivot(slices: &[Slice], frame: usize) -> Option<Point> {
    let named = shown(slices, frame).find(|(name, _)| is_pivot_name(name)).map(|(_, key)| key);
    let centre = named.map(|key| key.on_canvas((key.bounds.w / 2) as i32, (key.bounds.h / 2) as i32));
    let any = || shown(slices, frame).find_map(|(_, key)| key.pivot());
    named.and_then(SliceKey::pivot).or_else(any).or(centre).map(|(x, y)| Point { x, y })
}

/// A slice of one pixel is a point, and any other a box. Its pivot and its nine-slice are markers too.
pub fn markers(slices: &[Slice], frame: usize) -> Vec<Marker> {
    let mut markers = Vec::new();
    let mut taken = Default::default();
    let mut add = |name: String, place: (i32, i32), size: (u32, u32)| {
        markers.push(Marker::new(crate::names::unused(&mut taken, name.replace(char::is_control, "_")), place, size));
    };
    let mut has_nine_slice = false;
    for (name, key) in shown(slices, frame).filter(|(name, _)| !is_pivot_name(name)) {
        let size = (key.bounds.w, key.bounds.h);
        add(name.into(), key.on_canvas(0, 0), if size == (1, 1) { (0, 0) } else { size });
        if let Some(pivot) = key.pivot() {
            add(format!("{name}_pivot"), pivot, (0, 0));
        }
        if let Some(centre) = key.center {
            let name = if has_nine_slice { format!("{name}_{NINE_SLICE}") } else { NINE_SLICE.into() };
            add(name, key.on_canvas(centre.x, centre.y), (centre.w, centre.h));
            has_nine_slice = true;
        }
    }
    markers
}
