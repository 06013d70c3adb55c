//! Chooses, for each tile of an image, where in the dictionary to copy its guess from.

use tabor_formats::internal::pack::KeySource;
use tabor_formats::internal::pack::small::{SPAN, STRIP_SPANS, Tile};

use crate::dictionary::Offer;
use crate::dictionary::plane::{Block, COST_OF_A_BIT, Cost, Plane, block_cost};

/// Every shift up to this far is tried, and then a walk downhill from the best.
const REACH: i8 = 4;
const MAX_STEPS: usize = 12;
/// What it takes to name a source in an image, and to start a new shift in a tile.
const SOURCE_COST: Cost = 40 * COST_OF_A_BIT;
const NEW_TILE_COST: Cost = 7 * COST_OF_A_BIT;

/// A source must also save one part in this many, for the time that copying from it takes.
const MIN_GAIN: u64 = 25;

#[derive(Default)]
pub struct TilePlan {
    pub sources: Vec<KeySource>,
    /// Row by row over the whole image; none if there are no sources.
    pub tiles: Vec<Tile>,
}

struct Target {
    x: i32,
    y: i32,
    block: Block,
}

impl Target {
    fn cost(&self, offer: &Offer, (dx, dy): (i8, i8)) -> Cost {
        let (x, y) = (self.x + offer.source.dx + i32::from(dx), self.y + offer.source.dy + i32::from(dy));
        block_cost(&self.block, &offer.plane.block(x, y))
    }

    /// The best shift within one source, and its cost with that of naming it.
    fn search(&self, offer: &Offer) -> (Cost, (i8, i8)) {
        let rated = |shift: (i8, i8)| (self.cost(offer, shift) + shift_cost(shift), shift);
        let mut best = rated((0, 0));
        if best.0 <= NEW_TILE_COST + COST_OF_A_BIT {
            return best;
        }
        best = (-REACH..=REACH).flat_map(|dy| (-REACH..=REACH).map(move |dx| (dx, dy))).map(rated).fold(best, Ord::min);
        for _ in 0..MAX_STEPS {
            let (before, (dx, dy)) = best;
            if dx.abs().max(dy.abs()) >= REACH {
                best = [(dx - 1, dy), (dx + 1, dy), (dx, dy - 1), (dx, dy + 1)]
                    .map(rated)
                    .into_iter()
                    .fold(best, Ord::min);
            }
            if best.0 == before {
                break;
            }
        }
        best
    }
}

fn shift_cost((dx, dy): (i8, i8)) -> Cost {
    NEW_TILE_COST + Cost::from(dx.unsigned_abs() + dy.unsigned_abs()) * COST_OF_A_BIT / 2
}

pub fn plan(plane: &Plane, offers: &[Offer]) -> TilePlan {
    let targets: Vec<Target> = plane.corners().map(|(x, y)| Target { x, y, block: plane.block(x, y) }).collect();

    // Keep each source that lowers the tiles' costs by more than it takes to name it. The predictor
    // beats the single neighbours that `cost_alone` goes by, hence the discount.
    let mut costs: Vec<Cost> = targets.iter().map(|target| plane.cost_alone(target.x, target.y) * 7 / 8).collect();
    let mut kept: Vec<(&Offer, Vec<(i8, i8)>)> = Vec::new();
    for offer in offers {
        let search = |(target, &cost): (&Target, &Cost)| {
            if cost > NEW_TILE_COST { target.search(offer) } else { (cost, (0, 0)) }
        };
        let found: Vec<(Cost, (i8, i8))> = targets.iter().zip(&costs).map(search).collect();
        let gain: u64 = costs.iter().zip(&found).map(|(old, new)| u64::from(old.saturating_sub(new.0))).sum();
        if gain > u64::from(SOURCE_COST) + costs.iter().copied().map(u64::from).sum::<u64>() / MIN_GAIN {
            for (cost, found) in costs.iter_mut().zip(&found) {
                *cost = found.0.min(*cost);
            }
            kept.push((offer, found.into_iter().map(|(_, shift)| shift).collect()));
        }
    }
    if kept.is_empty() {
        return TilePlan::default();
    }

    let across = plane.width().div_ceil(SPAN);
    let mut tiles: Vec<Tile> = Vec::with_capacity(targets.len());
    for (index, target) in targets.iter().enumerate() {
        let above = index.checked_sub(across).map(|above| tiles[above]).unwrap_or_default();
        let left = if (index % across).is_multiple_of(STRIP_SPANS) { above } else { tiles[index - 1] };
        let clear = Tile { source: kept.len() as u8, dx: 0, dy: 0 };
        let fresh = kept.iter().enumerate().map(|(source, (_, shifts))| {
            let (dx, dy) = shifts[index];
            (Tile { source: source as u8, dx, dy }, shift_cost((dx, dy)))
        });
        let choices =
            [(left, COST_OF_A_BIT), (above, 2 * COST_OF_A_BIT), (clear, NEW_TILE_COST)].into_iter().chain(fresh);
        let cost = |tile: Tile| match kept.get(usize::from(tile.source)) {
            Some((offer, _)) => target.cost(offer, (tile.dx, tile.dy)),
            None => block_cost(&target.block, &[0; _]),
        };
        tiles.push(choices.min_by_key(|&(tile, naming)| naming + cost(tile)).map_or(left, |(tile, _)| tile));
    }
    TilePlan { sources: kept.iter().map(|(offer, _)| offer.source).collect(), tiles }
}
