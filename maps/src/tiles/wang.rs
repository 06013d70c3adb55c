//! The terrain brush: picks tiles from a Wang set so that their edges and corners fit their neighbours'.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::map::tiles::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER_BITS, TileRows, Tileset, WangSet};
use tabor_formats::map::{Area, Cell};

use crate::pixels::chance;

/// From a tile's middle to each of its edges and corners, in half tiles; also from a tile to its neighbours.
const AROUND: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// How many tiles beyond the stroke may change, to get from one terrain to another by way of a third.
const MAX_SPREAD: u8 = 4;
/// What it costs to differ from a terrain that is settled, beside the 1 for each step from one that is only preferred.
const SETTLED: u32 = 1000;

/// A tile's terrains, clockwise from its top edge.
type Terrains = [u8; 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WangBrush {
    /// Places in the map's and the tileset's lists.
    pub tileset: usize,
    pub set: usize,
    /// From 1.
    pub terrain: u8,
}

fn flipped(terrains: Terrains, flips: u32) -> Terrains {
    std::array::from_fn(|place| {
        let (mut x, mut y) = AROUND[place];
        x = if flips & FLIP_X != 0 { -x } else { x };
        y = if flips & FLIP_Y != 0 { -y } else { y };
        let from = if flips & FLIP_DIAGONAL != 0 { (y, x) } else { (x, y) };
        terrains[AROUND.iter().position(|&way| way == from).unwrap_or(place)]
    })
}

struct Choices<'a> {
    tileset: &'a Tileset,
    set: &'a WangSet,
    /// Each tile as a layer would have it, with its terrains and its probability.
    tiles: Vec<(u32, Terrains, f32)>,
    /// Whether the set uses each edge and corner.
    is_used: [bool; 8],
    /// How many transitions lead from one terrain to another.
    steps: Vec<Vec<u32>>,
}

impl<'a> Choices<'a> {
    fn new(tileset: &'a Tileset, set: &'a WangSet) -> Self {
        let (across, down, turns) = set.transforms;
        let is_allowed = |flips: &u32| {
            if turns {
                return flips.count_ones().is_multiple_of(2) || across || down;
            }
            flips & FLIP_DIAGONAL == 0 && (across || flips & FLIP_X == 0) && (down || flips & FLIP_Y == 0)
        };
        let mut tiles = Vec::new();
        for (&number, &terrains) in &set.tiles {
            let probability = tileset.tiles.get(&number).map_or(1.0, |tile| tile.probability);
            for flips in (0..8).map(|bits| bits << 29).filter(is_allowed) {
                tiles.push((tileset.first.saturating_add(number) | flips, flipped(terrains, flips), probability));
            }
        }
        let is_used: [bool; 8] = std::array::from_fn(|place| {
            set.tiles.values().any(|terrains| terrains.iter().skip(place % 2).step_by(2).any(|&terrain| terrain != 0))
        });
        let count = set.tiles.values().flatten().max().map_or(0, |&most| usize::from(most)) + 1;
        let mut steps = vec![vec![SETTLED / 10; count]; count];
        for terrains in set.tiles.values() {
            let used = || terrains.iter().zip(is_used).filter(|(_, is_used)| *is_used).map(|(&it, _)| usize::from(it));
            for (a, b) in used().flat_map(|a| used().map(move |b| (a, b))) {
                steps[a][b] = u32::from(a != b);
            }
        }
        for via in 0..count {
            for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
                steps[a][b] = steps[a][b].min(steps[a][via] + steps[via][b]);
            }
        }
        Self { tileset, set, tiles, is_used, steps }
    }

    fn terrains_of(&self, tile: u32) -> Option<Terrains> {
        let number = (tile & NUMBER_BITS).checked_sub(self.tileset.first)?;
        self.set.tiles.get(&number).map(|&terrains| flipped(terrains, tile))
    }

    /// `wanted` has each terrain, with whether it is settled.
    fn cost(&self, terrains: Terrains, wanted: [(u8, bool); 8]) -> u32 {
        let cost = |place: usize| {
            let own = terrains[place];
            let (terrain, is_settled) = wanted[place];
            let steps = self.steps.get(usize::from(terrain)).map_or(1, |steps| steps[usize::from(own)]);
            if own == terrain {
                0
            } else if is_settled {
                SETTLED + steps
            } else {
                steps
            }
        };
        (0..8).filter(|&place| self.is_used[place]).map(cost).sum()
    }

    /// The tile that fits best, with its cost. Of several, the one that is there stays, or chance decides.
    fn best(&self, wanted: [(u8, bool); 8], at: Cell, present: u32) -> Option<(u32, Terrains, u32)> {
        let least = self.tiles.iter().map(|&(_, terrains, _)| self.cost(terrains, wanted)).min()?;
        let fitting: Vec<_> =
            self.tiles.iter().filter(|(_, terrains, _)| self.cost(*terrains, wanted) == least).collect();
        let mut rest = chance(at.x, at.y, 7) * fitting.iter().map(|(_, _, probability)| probability).sum::<f32>();
        let by_chance = fitting.iter().find(|(_, _, probability)| {
            rest -= probability;
            rest < 0.0
        });
        let &&(tile, terrains, _) =
            fitting.iter().find(|(tile, ..)| *tile == present).or(by_chance).or(fitting.first())?;
        Some((tile, terrains, least))
    }
}

/// The tiles that give all of `stroke` the brush's terrain, with the transitions round it. `size` is the layer's.
pub fn wang_paint(
    tileset: &Tileset,
    brush: WangBrush,
    layer: &TileRows,
    size: Area,
    stroke: &[Cell],
) -> Vec<(Cell, u32)> {
    let Some(set) = tileset.wang_sets.get(brush.set) else { return Vec::new() };
    let choices = Choices::new(tileset, set);
    let point = |at: Cell, place: usize| (2 * at.x as i32 + AROUND[place].0, 2 * at.y as i32 + AROUND[place].1);
    let mut settled: FxHashMap<(i32, i32), u8> = FxHashMap::default();
    let mut seen: FxHashSet<Cell> = FxHashSet::default();
    let mut queue: VecDeque<(Cell, u8)> = VecDeque::new();
    for &at in stroke.iter().filter(|&&at| size.contains(at) && seen.insert(at)) {
        settled.extend((0..8).map(|place| (point(at, place), brush.terrain)));
        queue.push_back((at, 0));
    }
    let mut changes = Vec::new();
    while let Some((at, spread)) = queue.pop_front() {
        let present = choices.terrains_of(layer.get(at));
        let wanted = std::array::from_fn(|place| match settled.get(&point(at, place)) {
            Some(&terrain) => (terrain, true),
            None => (present.map_or(0, |present| present[place]), false),
        });
        let Some((tile, terrains, cost)) = choices.best(wanted, at, layer.get(at)) else { break };
        // Where the set has not been painted, only a tile that fades into nothing may go.
        if spread > 0 && present.is_none() && (cost > 0 || layer.get(at) != 0) {
            continue;
        }
        changes.push((at, tile));
        for (place, &terrain) in terrains.iter().enumerate() {
            settled.entry(point(at, place)).or_insert(terrain);
        }
        for (x, y) in AROUND.into_iter().filter(|_| spread < MAX_SPREAD) {
            let next = Cell::new(at.x.wrapping_add_signed(x), at.y.wrapping_add_signed(y));
            let own = choices.terrains_of(layer.get(next)).unwrap_or_default();
            let differs = |place: usize| {
                choices.is_used[place] && settled.get(&point(next, place)).is_some_and(|&it| it != own[place])
            };
            if size.contains(next) && (0..8).any(differs) && seen.insert(next) {
                queue.push_back((next, spread + 1));
            }
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every mix of corners of grass (1) with sand (2), and of sand with water (3).
    fn shore() -> Tileset {
        let mut set = WangSet::default();
        for (number, (low, bits)) in [1, 2].into_iter().flat_map(|low| (0..16).map(move |bits| (low, bits))).enumerate()
        {
            let terrains =
                std::array::from_fn(|place| if place % 2 == 0 { 0 } else { low + (bits >> (place / 2) & 1) });
            set.tiles.insert(number as u32, terrains);
        }
        Tileset { first: 1, wang_sets: vec![set], ..Tileset::default() }
    }

    #[test]
    fn after_any_strokes_every_corner_matches_and_water_never_meets_grass() {
        let tileset = shore();
        let size = Area::between(Cell::new(0, 0), Cell::new(11, 11));
        let mut layer = TileRows::empty(size);
        let mut rng = fastrand::Rng::with_seed(3);
        let mut strokes = vec![(1, size.cells().collect::<Vec<_>>())];
        strokes.extend((0..100).map(|_| (rng.u8(1..=3), vec![Cell::new(rng.u32(..12), rng.u32(..12))])));
        for (terrain, stroke) in strokes {
            for (at, tile) in wang_paint(&tileset, WangBrush { tileset: 0, set: 0, terrain }, &layer, size, &stroke) {
                layer.set(at, tile);
            }
            let corners = |x: u32, y: u32| tileset.wang_sets[0].tiles[&(layer.get(Cell::new(x, y)) - 1)];
            assert_eq!(corners(stroke[0].x, stroke[0].y), [0, terrain].repeat(4)[..]);
            for Cell { x, y } in Cell::new(0, 0).rectangle_to(Cell::new(10, 10)) {
                let shared = [corners(x + 1, y)[5], corners(x, y + 1)[1], corners(x + 1, y + 1)[7]];
                assert_eq!(shared, [corners(x, y)[3]; 3], "at {x}, {y}");
            }
        }
    }

    #[test]
    fn a_turned_tile_has_its_terrains_turned() {
        assert_eq!(flipped([1, 2, 3, 4, 5, 6, 7, 8], FLIP_DIAGONAL | FLIP_X), [7, 8, 1, 2, 3, 4, 5, 6]);
    }
}
