//! How far places are on foot or by boat, for choosing among them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tabor_formats::map::{Area, Cell};
use tabor_zonegen::{Danger, Zones};

use crate::Revision;
use crate::place::{Angle, CELL, Place};

/// A step along a diagonal, in the units of a place.
const DIAGONAL: i32 = CELL * 1414 / 1000;
/// A region of fewer cells is a nook.
const NOOK_CELLS: u64 = 256;
/// Rays from a place out of reach, in search of its sides.
const RAYS: i32 = 16;
const MAX_SIDES: usize = 4;
/// A cell short of the goal counts for so many cells of walking.
pub const SHORTFALL_WEIGHT: i32 = 2;

/// Over fewer cells, no detour to quicker ground is worth a search.
const SHORT_WALK: i32 = 8 * CELL;
/// The per cent more time that a unit accepts, to cut a corner or to keep its lane in a crowd.
const LEEWAY: u64 = 4;

pub fn path(zones: &Zones, from: Cell, to: Cell, danger: &Danger, revision: Revision) -> Option<Vec<Cell>> {
    if revision.finds_paths_quickly() {
        zones.path_avoiding(from, to, danger)
    } else {
        zones.first_release_path(from, to, danger)
    }
}

/// On ground that is all plain, any clear way will do.
#[inline]
pub fn is_about_as_quick(zones: &Zones, way: &[Cell], other: &[Cell]) -> bool {
    let time = |path: &[Cell]| u64::from(zones.travel_time(path).0);
    zones.cheapest().is_none() || 100 * time(way) <= (100 + LEEWAY) * time(other)
}

/// Whether a unit may go straight, and not by way of `bend`.
#[inline]
pub fn is_short_cut(zones: &Zones, from: Cell, bend: Cell, to: Cell) -> bool {
    zones.is_clear(from, to) && is_about_as_quick(zones, &[from, to], &[from, bend, to])
}

/// Whether a line that is clear is also as quick as any way round.
pub fn has_no_quicker_way(zones: &Zones, from: Cell, to: Cell) -> bool {
    zones.cheapest().is_none() || distance(from, to) <= SHORT_WALK
}

pub fn distance(from: Cell, to: Cell) -> i32 {
    Place::of(from).distance(Place::of(to))
}

pub fn length(path: &[Cell]) -> i32 {
    path.array_windows().map(|&[from, to]| distance(from, to)).fold(0, i32::saturating_add)
}

pub fn is_nook(zones: &Zones, cell: Cell) -> bool {
    zones.reachable_cells(cell, NOOK_CELLS) < NOOK_CELLS
}

/// The best of `goals` for a unit at `from`, with its cost: the walk, plus `extra` for that goal. Of equals, the first.
pub fn nearest(
    zones: &Zones,
    from: Cell,
    goals: impl Iterator<Item = Cell>,
    extra: impl Fn(Cell) -> i32,
) -> Option<(i32, Cell)> {
    let goals: Vec<Cell> = goals.filter(|&goal| zones.is_reachable(from, goal)).collect();
    let best_case = |goal: Cell| distance(from, goal) + extra(goal);
    let closest = goals.iter().copied().min_by_key(|&goal| best_case(goal))?;
    if zones.is_clear(from, closest) {
        return Some((best_case(closest), closest));
    }
    let paths = zones.group_paths(&goals, from, &Danger::default());
    let costs = goals
        .into_iter()
        .zip(paths)
        .filter_map(|(goal, path)| Some((length(&path?).saturating_add(extra(goal)), goal)));
    costs.min_by_key(|&(cost, _)| cost)
}

/// The cells that lie `ring` cells outside `area`.
pub fn ring_round(area: Area, ring: u32) -> impl Iterator<Item = Cell> {
    let inside = area.grown(ring - 1);
    area.grown(ring).cells().filter(move |&cell| !inside.contains(cell))
}

/// Where a unit at `from` can stand for a `goal` that it cannot reach: the `closest` cell, and those on other sides of what
/// is in the way that are not much further, such as the other bank of a river.
pub fn sides(zones: &Zones, from: Cell, goal: Cell, closest: Cell) -> Vec<Cell> {
    let reach = 2 * distance(goal, closest) + 2 * CELL;
    let along_ray = |ray: i32| {
        let places = (CELL..=reach)
            .step_by(CELL as usize)
            .map(|far| Place::of(goal) + Place::new(0, -far).rotated(Angle(ray * 256 / RAYS)));
        places
            .take_while(|place| place.x >= 0 && place.y >= 0)
            .map(Place::cell)
            .find(|&cell| zones.is_reachable(from, cell))
    };
    let mut found: Vec<Cell> = (0..RAYS).filter_map(along_ray).collect();
    // The sides that face the unit come first, in case there are too many.
    found.sort_by_key(|&cell| distance(from, cell) + SHORTFALL_WEIGHT * distance(cell, goal));
    let mut sides = vec![closest];
    for cell in found {
        if sides.len() < MAX_SIDES && sides.iter().all(|&side| !zones.is_clear(side, cell)) {
            sides.push(cell);
        }
    }
    sides
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    walk: i32,
    /// Decides between equal walks.
    rank: usize,
    x: u32,
    y: u32,
}

/// The open cells of an area that can be walked to within it, the nearest first.
pub struct Flood<'a> {
    zones: &'a Zones,
    area: Area,
    /// The shortest walk to each cell so far.
    walks: Vec<i32>,
    waiting: BinaryHeap<Reverse<Waiting>>,
    is_turned: bool,
}

impl<'a> Flood<'a> {
    /// `is_turned` reverses the order of equals, so that players in opposite corners choose alike.
    pub fn new(zones: &'a Zones, start: Cell, reach: u32, is_turned: bool) -> Self {
        let area = Area::at(start).grown(reach);
        let walks = vec![i32::MAX; area.width() as usize * area.height() as usize];
        let mut flood = Self { zones, area, walks, waiting: BinaryHeap::new(), is_turned };
        flood.offer(start, 0);
        flood
    }

    fn offer(&mut self, cell: Cell, walk: i32) {
        if let Some(index) =
            self.area.index_of(cell).filter(|&index| walk < self.walks[index] && self.zones.is_open(cell))
        {
            self.walks[index] = walk;
            let rank = if self.is_turned { usize::MAX - index } else { index };
            self.waiting.push(Reverse(Waiting { walk, rank, x: cell.x, y: cell.y }));
        }
    }

    /// Whether `cell` is within a walk of `limit`.
    pub fn reaches(&mut self, cell: Cell, limit: i32) -> bool {
        let Some(index) = self.area.index_of(cell) else { return false };
        while self.walks[index] > limit && self.waiting.peek().is_some_and(|Reverse(next)| next.walk <= limit) {
            self.next();
        }
        self.walks[index] <= limit
    }
}

impl Iterator for Flood<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        loop {
            let Reverse(Waiting { walk, x, y, .. }) = self.waiting.pop()?;
            let cell = Cell::new(x, y);
            if walk > self.walks[self.area.index_of(cell)?] {
                continue;
            }
            for next in Area::at(cell).grown(1).cells() {
                if next.x == x || next.y == y {
                    self.offer(next, walk + CELL);
                } else if self.zones.is_open(Cell::new(next.x, y)) && self.zones.is_open(Cell::new(x, next.y)) {
                    self.offer(next, walk + DIAGONAL);
                }
            }
            return Some(cell);
        }
    }
}
