//! The ground as it is now: the map with the buildings on it, and its zones.

use std::sync::Arc;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Area, Cell, Cover, Map, Object, Sight};
use tabor_zonegen::{Mover, Navigator, Repair, Spacing, Spots, Zones};

use crate::rules::{Form, KindId, RESOURCES, Rules};
use crate::state::Entity;

#[derive(Clone)]
pub struct Land {
    /// Without the walls and the objects that are entities.
    pub map: Arc<Map>,
    navigator: Navigator,
    movers: Vec<Mover>,
    /// The resource of each of the map's terrains.
    yields: Vec<Option<usize>>,
    pub sight: Sight,
    /// The building on each cell.
    plots: Vec<i32>,
    /// Where buildings have come or gone since the zones were last repaired.
    pub(crate) unsettled: Vec<Area>,
    /// Counts the repairs.
    pub revision: u64,
    /// Made when they are first asked for.
    spots: Option<LazySpots>,
}

/// Save positions, with the changes that they have yet to follow.
#[derive(Clone)]
struct LazySpots {
    spots: Spots,
    pending_repair: Repair,
    pending_area: Option<Area>,
}

#[derive(Default)]
pub struct ChangedCells {
    pub blocked: Vec<Cell>,
    pub opened: Vec<Cell>,
}

/// The definition that a map's object stands for. One that has no player is scenery, unless it is a deposit.
pub fn kind_of(object: &Object, rules: &Rules) -> Option<KindId> {
    let kind = rules.kind_named(object.kind.split('/').next()?)?;
    (object.properties.contains_key("player") || rules[kind].form == Form::Deposit).then_some(kind)
}

/// The definitions that a map's walls and gates stand for. Without them they are scenery.
pub fn wall_and_gate(rules: &Rules) -> Option<[KindId; 2]> {
    let [wall, gate] = [Form::Wall, Form::Gate].map(|form| rules.kind_ids().find(|&kind| rules[kind].form == form));
    wall.zip(gate).map(Into::into)
}

impl Land {
    pub(crate) fn new(source: &Map, rules: &Rules) -> Result<Self, Diagnostic> {
        let mut map = source.clone();
        map.objects.retain(|object| kind_of(object, rules).is_none());
        if wall_and_gate(rules).is_some() {
            map.walls.clear();
        }
        Ok(Self {
            navigator: Navigator::new(map.grid(), Spacing::default(), &rules.movers)?,
            movers: rules.movers.clone(),
            yields: map
                .terrains()
                .iter()
                .map(|terrain| RESOURCES.iter().position(|&name| Some(name) == terrain.resource()))
                .collect(),
            sight: map.sight(),
            plots: vec![0; map.width() as usize * map.height() as usize],
            unsettled: Vec::new(),
            revision: 0,
            spots: None,
            map: map.into(),
        })
    }

    /// The zones for a kind's `mover`.
    #[inline]
    pub fn zones(&self, mover: usize) -> &Zones {
        self.navigator.zones(self.movers[mover]).expect("all were built")
    }

    #[inline]
    pub fn is_open(&self, mover: usize, cell: Cell) -> bool {
        self.zones(mover).is_open(cell)
    }

    pub fn ground(&self, cell: Cell) -> tabor_formats::map::Ground {
        self.navigator.grid().ground(cell)
    }

    /// Of the ground, in the units of a place.
    #[inline]
    pub fn height(&self, cell: Cell) -> i32 {
        self.sight.at(cell).0.into()
    }

    pub fn building_on(&self, cell: Cell) -> Entity {
        self.map.area().index_of(cell).map_or(Entity::NONE, |index| Entity(self.plots[index]))
    }

    pub(crate) fn set_building(&mut self, area: Area, to: Entity) {
        for index in area.cells().filter_map(|cell| self.map.area().index_of(cell)) {
            self.plots[index] = to.0;
        }
        match self.unsettled.last_mut() {
            Some(last) if last.grown(1).within(area).is_some() && last.width().max(last.height()) < 32 => {
                *last = last.union(area)
            }
            _ => self.unsettled.push(area),
        }
    }

    /// What its terrain yields.
    pub fn resource_at(&self, cell: Cell) -> Option<usize> {
        self.yields[self.map.terrain_at(cell)?.index()]
    }

    /// The save positions as the land is now, and the walkers' zones.
    pub(crate) fn spots(&mut self) -> (&Spots, &Zones) {
        let map = &self.map;
        let zones = self.navigator.zones(Mover::WALKER).expect("it was built");
        let LazySpots { spots, pending_repair, pending_area } = self.spots.get_or_insert_with(|| LazySpots {
            spots: Spots::new(map, zones),
            pending_repair: Repair::default(),
            pending_area: Some(map.area()),
        });
        let cells = pending_area.take().into_iter().flat_map(Area::cells);
        spots.edit(
            zones,
            &std::mem::take(pending_repair),
            cells.map(|cell| (cell, map.heights().at(cell), self.sight.is_opaque(cell))),
        );
        (spots, zones)
    }

    /// Repairs the zones where buildings have come or gone.
    pub(crate) fn repair(&mut self, blocks: impl Fn(Entity) -> bool) -> ChangedCells {
        let mut edits = Vec::new();
        let mut changed = ChangedCells::default();
        let areas = std::mem::take(&mut self.unsettled);
        // Each look at the map's cover goes through all its objects, so many areas share one.
        let whole = self.map.area();
        let is_shared = areas.len() * (self.map.objects.len() + self.map.walls.len()) > self.plots.len();
        let shared = is_shared.then(|| self.map.cover(whole));
        for area in areas.iter().filter_map(|area| area.within(whole)) {
            let cover = match &shared {
                Some(shared) => area.cells().filter_map(|cell| Some(shared[whole.index_of(cell)?])).collect(),
                None => self.map.cover(area),
            };
            for (cell, bare) in area.cells().zip(cover) {
                let cover = if blocks(self.building_on(cell)) { Cover::SOLID } else { bare };
                self.sight.set(cell, self.map.heights().at(cell), cover.blocks_sight);
                if cover.ground != self.ground(cell) {
                    edits.push((cell, cover.ground));
                    if cover.ground == Cover::SOLID.ground {
                        changed.blocked.push(cell);
                    } else {
                        changed.opened.push(cell);
                    }
                }
            }
        }
        let repair = self.navigator.edit(edits).swap_remove(0).1;
        if let Some(LazySpots { pending_repair, pending_area, .. }) = &mut self.spots {
            pending_repair.redone.extend(repair.redone.into_iter().chain(repair.removed));
            pending_repair.redone.sort_unstable();
            pending_repair.redone.dedup();
            *pending_area = areas.into_iter().chain(*pending_area).reduce(Area::union);
        }
        self.revision += 1;
        changed
    }
}
