//! A map with its zones built, and extra walls added by repair.

use std::time::Instant;

use tabor_formats::map::{Area, Cell, Ground, Map, Medium, Object, SpotRules};
use tabor_formats::nav::Nav;
use tabor_zonegen::{Error, Mover, Navigator, Repair, Spacing, Spots, Zones};

use crate::bake::bake_zones;

/// Where the zones come from.
pub enum ZoneSource {
    Spacing(Spacing),
    /// A baked file, which must match the map.
    Baked(Nav),
}

/// What one wall has changed, for all movers together.
pub struct WallRepair {
    pub milliseconds: f64,
    pub repair: Repair,
}

pub struct ZonedMap {
    pub map: Map,
    pub build_milliseconds: f64,
    /// One for each wall that was added.
    pub repairs: Vec<WallRepair>,
    navigator: Navigator,
    unit_width: u32,
    walls: Vec<Area>,
}

impl ZonedMap {
    /// Builds zones on each of `media`, for units that are `unit_width` cells wide.
    pub fn build(map: Map, source: &ZoneSource, media: &[Medium], unit_width: u32) -> Result<Self, Error> {
        let grid = map.grid();
        let start = Instant::now();
        let mut navigator = match source {
            ZoneSource::Spacing(spacing) => Navigator::new(grid, *spacing, &[])?,
            ZoneSource::Baked(nav) => Navigator::from_nav(grid, nav)?,
        };
        for &medium in media {
            navigator.add(Mover::new(medium, unit_width))?;
        }
        let build_milliseconds = start.elapsed().as_secs_f64() * 1e3;
        Ok(Self { map, build_milliseconds, repairs: Vec::new(), navigator, unit_width, walls: Vec::new() })
    }

    /// Blocks the rectangle between two corners, and repairs the zones.
    pub fn add_wall(&mut self, corner: Cell, opposite: Cell) {
        let start = Instant::now();
        let repairs = self.navigator.edit(corner.rectangle_to(opposite).map(|cell| (cell, Ground::Blocked)));
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        let mut all = Repair::default();
        for (_, repair) in repairs {
            all.redone.extend(repair.redone);
            all.removed.extend(repair.removed);
        }
        self.repairs.push(WallRepair { milliseconds, repair: all });
        self.walls.push(Area::between(corner, opposite));
    }

    /// Makes cells open ground or rock, and repairs the zones. Returns the milliseconds that the repair took.
    pub fn lay(&mut self, cells: impl Iterator<Item = (Cell, bool)> + Clone) -> f64 {
        let [grass, .., rock] = tabor_zonegen::usual_terrains();
        let [open, blocked] = [grass, rock].map(|terrain| self.map.adopt_terrain(&terrain).unwrap_or_default());
        for (cell, is_open) in cells.clone() {
            self.map.set_terrain(cell, if is_open { open } else { blocked });
        }
        let start = Instant::now();
        self.navigator.edit(cells.map(|(cell, is_open)| (cell, if is_open { Ground::Land } else { Ground::Blocked })));
        start.elapsed().as_secs_f64() * 1e3
    }

    /// `medium` must be one of those that were built.
    pub fn zones(&self, medium: Medium) -> &Zones {
        self.navigator.zones(Mover::new(medium, self.unit_width)).expect("the zones were built")
    }

    /// The save positions, with the added walls in place. The zones on land must have been built.
    pub fn spots(&self, rules: SpotRules) -> Spots {
        let mut walled = self.map.clone();
        for wall in &self.walls {
            walled.objects.push_mut(Object::new("", wall.first())).blocks = Some((wall.width(), wall.height()));
        }
        Spots::with_rules(&walled, self.zones(Medium::Land), rules)
    }

    pub fn bake(&self) -> Nav {
        bake_zones(&self.navigator, &self.spots(self.map.spot_rules))
    }
}
