//! Chokes: narrow places that are hard to go round.
//!
//! The open cells are taken in order of their distance from any obstacle, the furthest first. A cell that joins two parts of
//! what has been taken is the narrowest point of a passage. It is a choke if both sides are roomier than it, and closing it
//! would force a detour.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use tabor_formats::map::Cell;

use crate::Zones;
use crate::geometry::{DIAGONAL, GridPoint, GridRect, SIDES, STRAIGHT};
use crate::passable::Passable;

/// In cells. A wider passage holds no army up for long.
pub const MAX_CHOKE_WIDTH: u32 = 32;
/// How much more room each side must have than the passage, so that a corridor's dents and dead ends do not count.
const ROOMIER: u8 = (3 * STRAIGHT / 2) as u8;
/// Room is not told apart beyond this.
const MAX_ROOM: u8 = ((MAX_CHOKE_WIDTH / 2 + 1) * STRAIGHT) as u8 + ROOMIER;
/// Side steps that the way round must take, and how many more for each cell of width. A wide passage matters only if it saves a long way.
const DETOUR: u32 = 40;
const DETOUR_BY_WIDTH: u32 = 3;
const NOT_TAKEN: u32 = u32::MAX;

/// The narrowest line across a passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choke {
    /// Its first open cell.
    pub from: Cell,
    /// Its last open cell.
    pub to: Cell,
    /// In cells.
    pub width: u32,
}

impl Choke {
    /// The cell halfway across.
    pub fn middle(&self) -> Cell {
        Cell::new(self.from.x.midpoint(self.to.x), self.from.y.midpoint(self.to.y))
    }
}

impl Zones {
    /// The narrowest first, and then row by row.
    #[doc(hidden)]
    pub fn chokes(&self) -> Vec<Choke> {
        let candidates = narrowest_points(&self.passable).into_iter();
        let mut chokes: Vec<Choke> = candidates.filter_map(|point| choke_at(&self.passable, point)).collect();
        chokes.sort_unstable_by_key(|choke| (choke.width, choke.from.y, choke.from.x, choke.to.y, choke.to.x));
        chokes.dedup();
        chokes
    }
}

/// Each cell's distance from the nearest blocked one, row by row, with a blocked border. `stride` is a row's length.
fn room(passable: &Passable, stride: usize) -> Vec<u8> {
    let cells = passable.bounds.grown(1).points();
    let mut room: Vec<u8> = cells.map(|point| MAX_ROOM * u8::from(passable.is_open(point))).collect();
    let steps = [(1, STRAIGHT), (stride, STRAIGHT), (stride - 1, DIAGONAL), (stride + 1, DIAGONAL)];
    // Down, and then up by way of turning the grid round.
    for _ in 0..2 {
        for index in stride + 1..room.len() {
            room[index] = steps.iter().map(|&(back, step)| room[index - back] + step as u8).fold(room[index], u8::min);
        }
        room.reverse();
    }
    room
}

fn narrowest_points(passable: &Passable) -> Vec<GridPoint> {
    let stride = passable.bounds.width() as usize + 2;
    let room = room(passable, stride);
    let mut by_room = vec![Vec::<u32>::new(); usize::from(MAX_ROOM) + 1];
    for (&own, index) in room.iter().zip(0..).filter(|(own, _)| **own > 0) {
        by_room[usize::from(own)].push(index);
    }
    // Each part of what has been taken is led by its roomiest cell.
    let mut leaders = vec![NOT_TAKEN; room.len()];
    let leader_of = |leaders: &mut [u32], mut cell: usize| {
        while leaders[cell] as usize != cell {
            leaders[cell] = leaders[leaders[cell] as usize];
            cell = leaders[cell] as usize;
        }
        cell
    };
    let mut points = Vec::new();
    for index in by_room.into_iter().rev().flatten().map(|index| index as usize) {
        let (above, below) = (index - stride, index + stride);
        let ring = [above, above + 1, index + 1, below + 1, below, below - 1, index - 1, above - 1];
        let is_taken = ring.map(|cell| leaders[cell] != NOT_TAKEN);
        // One neighbour for each group of those that are joined round the ring.
        let is_first = |&place: &usize| is_taken[place] && !(is_taken[(place + 7) % 8] && is_taken[(place + 6) % 8]);
        let mut sides: Vec<usize> =
            [0, 2, 4, 6].into_iter().filter(is_first).map(|place| leader_of(&mut leaders, ring[place])).collect();
        if sides.is_empty() && is_taken[0] {
            sides.push(leader_of(&mut leaders, above));
        }
        let roomy_sides = sides.iter().filter(|&&side| room[side] >= room[index] + ROOMIER).count();
        if roomy_sides >= 2 {
            points.push(GridPoint::new((index % stride) as i32 - 1, (index / stride) as i32 - 1));
        }
        let leader = sides.iter().copied().max_by_key(|&side| room[side]).unwrap_or(index);
        for cell in sides.into_iter().chain([index]) {
            leaders[cell] = leader as u32;
        }
    }
    points
}

/// The nearest blocked cell to `point`, and the nearest to that one on the other side.
fn banks(passable: &Passable, point: GridPoint) -> Option<[GridPoint; 2]> {
    let blocked_within = |reach: i32| GridRect::at(point).grown(reach).points().filter(|&near| !passable.is_open(near));
    let reach = (1..=MAX_CHOKE_WIDTH as i32).find(|&reach| blocked_within(reach).next().is_some())? * 3 / 2 + 2;
    let first = blocked_within(reach).min_by_key(|near| near.squared_distance(point))?;
    let is_opposite = |other: &GridPoint| {
        let dot = (first.x - point.x) * (other.x - point.x) + (first.y - point.y) * (other.y - point.y);
        dot < 0 && 4 * dot * dot >= first.squared_distance(point) * other.squared_distance(point)
    };
    let second = blocked_within(reach).filter(is_opposite).min_by_key(|other| other.squared_distance(first))?;
    Some([first.min(second), first.max(second)])
}

fn choke_at(passable: &Passable, point: GridPoint) -> Option<Choke> {
    let [first, second] = banks(passable, point)?;
    // The rounded distance between the banks' centres, less half a cell for each.
    let width = ((4 * first.squared_distance(second)).isqrt() as u32).div_ceil(2).saturating_sub(1).max(1);
    let line = (1..first.steps(second)).map(|step| first.towards(second, step));
    let line: Vec<GridPoint> = line.filter(|&cell| passable.is_open(cell)).collect();
    let choke = Choke { from: (*line.first()?).into(), to: (*line.last()?).into(), width };
    let detour = DETOUR + DETOUR_BY_WIDTH * width;
    (width <= MAX_CHOKE_WIDTH && !has_way_round(passable, [first, second], &line, detour)).then_some(choke)
}

/// Whether, with the `line` between two banks closed, one side is at most `most` steps from the other.
fn has_way_round(passable: &Passable, [first, second]: [GridPoint; 2], line: &[GridPoint], most: u32) -> bool {
    let is_left =
        |cell: &GridPoint| (second.x - first.x) * (cell.y - first.y) < (second.y - first.y) * (cell.x - first.x);
    let beside = line.iter().flat_map(|cell| SIDES.map(|side| cell.offset(side)));
    let (left, right): (Vec<GridPoint>, Vec<GridPoint>) =
        beside.filter(|cell| passable.is_open(*cell) && !line.contains(cell)).partition(is_left);
    let mut seen: FxHashSet<GridPoint> = line.iter().chain(&left).copied().collect();
    let mut waiting: VecDeque<(GridPoint, u32)> = left.iter().map(|&cell| (cell, 0)).collect();
    while let Some((cell, steps)) = waiting.pop_front() {
        if right.contains(&cell) {
            return true;
        }
        let is_hopeful =
            |next: &GridPoint| steps + next.steps(line[line.len() / 2]) as u32 <= most + line.len() as u32 / 2;
        let next = SIDES.map(|side| cell.offset(side)).into_iter().filter(is_hopeful);
        waiting.extend(next.filter(|&next| passable.is_open(next) && seen.insert(next)).map(|next| (next, steps + 1)));
    }
    left.is_empty() || right.is_empty()
}
