//! Save positions: where a side that has lost a fight hides to keep its weapons.

mod advice;
mod measure;
mod propose;
mod score;

use std::collections::BTreeMap;

use rayon::prelude::*;
use tabor_formats::map::{Area, Cell, Map, SavePosition, Sight, SpotRules};
use tabor_formats::nav::{BakedSpots, Spot, ZoneId};

pub use self::advice::Advice;
pub use self::measure::{Flaw, sight_along};
pub use self::score::{Ranked, Situation, Term};
use crate::geometry::{GridPoint, GridRect};
use crate::{Repair, Zones};

/// The places to hide on a map: those that its maker marked, and the best few of every zone.
///
/// ```
/// use tabor_formats::map::{Cell, SpotProfile};
/// use tabor_zonegen::{Landscape, Mover, Navigator, Situation, Spacing, Spots, generate};
///
/// let mut landscape = Landscape::default();
/// (landscape.width, landscape.height) = (256, 256);
/// let map = generate(&landscape)?;
/// let mut navigator = Navigator::new(map.grid(), Spacing::default(), &[])?;
/// let zones = navigator.add(Mover::WALKER)?;
/// let spots = Spots::new(&map, zones);
///
/// let (mut now, enemies) = (Situation::default(), [Cell::new(128, 128)]);
/// (now.from, now.enemies, now.dangers) = (Some(map.starts[0].at), &enemies, &enemies);
/// let best = spots.choose(zones, &SpotProfile::default(), &now).expect("there is somewhere to hide");
/// assert!(best.spot.ways_in() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Spots {
    sight: Sight,
    rules: SpotRules,
    /// Each with the side that it is for.
    marked: Vec<(Spot, Option<String>)>,
    /// Only the zones that have any.
    proposed: BTreeMap<ZoneId, Vec<Spot>>,
    starts: Vec<Cell>,
}

impl Spots {
    /// `zones` are those of the map's walkers.
    pub fn new(map: &Map, zones: &Zones) -> Self {
        Self::with_rules(map, zones, map.spot_rules)
    }

    /// Like [`Self::new`], with other rules than the map's.
    pub fn with_rules(map: &Map, zones: &Zones, rules: SpotRules) -> Self {
        let mut spots = Self::from_sight(map.sight(), zones, rules);
        spots.set_marks(map, zones);
        spots
    }

    /// The places to hide on a game's own grid, with no Tabor map. `zones` are those of its walkers.
    ///
    /// ```
    /// use tabor_formats::map::{Cell, Grid, Ground, Sight, SpotRules};
    /// use tabor_zonegen::{Mover, Navigator, Spacing, Spots};
    ///
    /// let is_house = |cell: Cell| cell.x % 12 < 9 && cell.y % 12 < 9 || (cell.x / 12 + cell.y / 12) % 2 == 0 && cell.x % 12 < 9;
    /// let grid = Grid::new(96, 96, |cell| if is_house(cell) { Ground::Blocked } else { Ground::Land })?;
    /// let mut sight = Sight::new(96, 96)?;
    /// for cell in Cell::new(0, 0).rectangle_to(Cell::new(95, 95)) {
    ///     sight.set(cell, 0, is_house(cell));
    /// }
    ///
    /// let mut navigator = Navigator::new(grid, Spacing::Size(16), &[])?;
    /// let spots = Spots::from_sight(sight, navigator.add(Mover::WALKER)?, SpotRules::default());
    /// assert!(spots.proposed().count() > 0);
    /// # Ok::<(), tabor_zonegen::Error>(())
    /// ```
    pub fn from_sight(sight: Sight, zones: &Zones, mut rules: SpotRules) -> Self {
        rules.sight_limit = rules.sight_limit.clamp(1, SpotRules::MAX_CELLS);
        rules.radius = rules.radius.clamp(1, rules.sight_limit);
        let mut spots = Self { sight, rules, marked: Vec::new(), proposed: BTreeMap::new(), starts: Vec::new() };
        spots.redo(zones, zones.graph.members().map(|(_, member)| member.tables.id).collect());
        spots
    }

    /// The rules that the places were measured by.
    pub fn rules(&self) -> SpotRules {
        self.rules
    }

    /// What stands in the way of the eye, with all edits.
    pub fn sight(&self) -> &Sight {
        &self.sight
    }

    /// Takes the map's marked positions and starts anew.
    pub fn set_marks(&mut self, map: &Map, zones: &Zones) {
        let marked = |(mark, position): (usize, &SavePosition)| {
            let mut spot = self.measure(zones, position.at);
            spot.mark = Some(mark);
            (spot, position.side.clone())
        };
        self.marked = map.save_positions.iter().enumerate().map(marked).collect();
        self.starts = map.starts.iter().map(|start| start.at).collect();
    }

    /// Follows an edit that has led to `repair` of `zones`. `cells` each have their height, as the map's
    /// `Heights::at` gives it, and whether they now block sight. Only the zones in sight of a change are
    /// redone, and the result equals a fresh one.
    pub fn edit(&mut self, zones: &Zones, repair: &Repair, cells: impl IntoIterator<Item = (Cell, u16, bool)>) {
        let changed = cells.into_iter().filter(|&(cell, height, blocks)| self.sight.set(cell, height, blocks));
        let point = |cell: Cell| GridPoint::new(cell.x as i32, cell.y as i32);
        let near = Area::around(changed.map(|(cell, ..)| cell)).map_or(GridRect::EMPTY, |area| {
            GridRect { min: point(area.first()), max: point(area.last()) }.grown(self.rules.sight_limit as i32 + 2)
        });
        let in_sight = zones
            .graph
            .members()
            .map(|(_, member)| &member.tables)
            .filter(|tables| !tables.bounds.intersection(near).is_empty());
        let mut stale: Vec<ZoneId> =
            in_sight.map(|tables| tables.id).chain(repair.redone.iter().chain(&repair.removed).copied()).collect();
        stale.sort_unstable();
        stale.dedup();
        self.redo(zones, stale);
        for place in 0..self.marked.len() {
            let old = self.marked[place].0;
            let mut new = if near.contains(point(old.at)) { self.measure(zones, old.at) } else { old };
            new.mark = old.mark;
            new.zone = zones.zone_at(old.at);
            self.marked[place].0 = new;
        }
    }

    fn redo(&mut self, zones: &Zones, ids: Vec<ZoneId>) {
        let propose =
            |id: &ZoneId| zones.graph.slot(*id).map_or(Vec::new(), |slot| self.propose(&zones.graph[slot].tables));
        for (id, spots) in ids.iter().zip(ids.par_iter().map(propose).collect::<Vec<_>>()) {
            if spots.is_empty() {
                self.proposed.remove(id)
            } else {
                self.proposed.insert(*id, spots)
            };
        }
    }

    /// The marked positions, sound or not, in the map's order.
    pub fn marked(&self) -> impl Iterator<Item = &Spot> {
        self.marked.iter().map(|(spot, _)| spot)
    }

    /// The proposed positions, all of them sound, by zone.
    pub fn proposed(&self) -> impl Iterator<Item = &Spot> {
        self.proposed.values().flatten()
    }

    /// The positions as a `.nav` file holds them.
    pub fn bake(&self) -> BakedSpots {
        BakedSpots::new(self.sight.hash(), self.rules, self.marked().chain(self.proposed()).copied().collect())
    }
}
