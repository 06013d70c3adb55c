//! The ground as it is now: the map with the buildings on it, and its zones.

use std::sync::Arc;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Area, Cell, Cover, Ground, Map, Medium, Object, Sight, Speed};
use tabor_formats::mods::Files;
use tabor_zonegen::{Mover, Repair, Spots, Zones};

use crate::rules::{Form, KindId, Rules};
use crate::state::Entity;
use crate::surface::{Surface, surfaces};

#[derive(Clone)]
pub struct Land {
    /// Without the walls, the bridges and the objects that are entities.
    pub map: Arc<Map>,
    surfaces: Vec<Surface>,
    /// For each of the rules' movers, the place of its surface.
    movers: Vec<(usize, Mover)>,
    /// Some unit is faster or slower on some terrain.
    has_speeds: bool,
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

/// What a building does to the ground beneath it.
#[derive(Clone, Copy)]
pub enum PlotEffect {
    None,
    Blocks,
    Bridges,
}

#[derive(Default)]
pub struct ChangedCells {
    /// To walkers or to boats.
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
    first_of_form(rules, Form::Wall).zip(first_of_form(rules, Form::Gate)).map(Into::into)
}

pub fn first_of_form(rules: &Rules, form: Form) -> Option<KindId> {
    rules.kind_ids().find(|&kind| rules[kind].form == form)
}

impl Land {
    pub(crate) fn new(source: &Map, rules: &Rules, files: &Files) -> Result<Self, Diagnostic> {
        let mut map = source.clone();
        map.objects.retain(|object| kind_of(object, rules).is_none());
        if wall_and_gate(rules).is_some() {
            map.walls.clear();
        }
        if first_of_form(rules, Form::Bridge).is_some() {
            map.bridges.clear();
        }
        let map = Arc::new(map);
        let (surfaces, places) = surfaces(&map, source, &rules.movers, files)?;
        Ok(Self {
            has_speeds: surfaces.iter().flat_map(|it| it.map.terrains()).any(|terrain| terrain.speed != Speed::PLAIN),
            surfaces,
            movers: places.into_iter().zip(rules.movers.iter().map(|movement| movement.mover)).collect(),
            yields: map.terrains().iter().map(|terrain| rules.resource_named(terrain.resource()?).ok()).collect(),
            sight: map.sight(),
            plots: vec![0; map.width() as usize * map.height() as usize],
            unsettled: Vec::new(),
            revision: 0,
            spots: None,
            map,
        })
    }

    /// The zones for a kind's `mover`.
    #[inline]
    pub fn zones(&self, mover: usize) -> &Zones {
        let (surface, mover) = self.movers[mover];
        self.surfaces[surface].navigator.zones(mover).expect("all were built")
    }

    #[inline]
    pub fn has_speeds(&self) -> bool {
        self.has_speeds
    }

    /// What becomes of a unit's own `speed` on `cell`.
    #[inline]
    pub fn speed_on(&self, mover: usize, cell: Cell, speed: i32) -> i32 {
        if !self.has_speeds {
            return speed;
        }
        let cost = i32::from(self.surfaces[self.movers[mover].0].navigator.grid().cost(cell).percent());
        ((100 * speed + cost / 2) / cost).clamp(1, crate::CELL - 1)
    }

    #[inline]
    pub fn is_open(&self, mover: usize, cell: Cell) -> bool {
        self.zones(mover).is_open(cell)
    }

    pub fn ground(&self, cell: Cell) -> Ground {
        self.surfaces[0].navigator.grid().ground(cell)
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
        let zones = self.surfaces[0].navigator.zones(Mover::WALKER).expect("it was built");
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

    /// The cover of each cell of `areas` on `map`, with the buildings in place.
    fn covers(&self, map: &Map, areas: &[Area], effect: impl Fn(Entity) -> PlotEffect) -> Vec<(Cell, Cover)> {
        // Each look at the map's cover goes through all its objects, so many areas share one.
        let whole = map.area();
        let is_shared = areas.len() * (map.objects.len() + map.walls.len() + map.bridges.len()) > self.plots.len();
        let shared = is_shared.then(|| map.cover(whole));
        let mut covers = Vec::new();
        for area in areas.iter().filter_map(|area| area.within(whole)) {
            let cover = match &shared {
                Some(shared) => area.cells().filter_map(|cell| Some(shared[whole.index_of(cell)?])).collect(),
                None => map.cover(area),
            };
            covers.extend(area.cells().zip(cover).map(|(cell, bare)| match effect(self.building_on(cell)) {
                PlotEffect::Blocks => (cell, Cover::SOLID),
                PlotEffect::Bridges if bare != Cover::SOLID => (cell, map.bridged_cover(cell).unwrap_or(bare)),
                _ => (cell, bare),
            }));
        }
        covers
    }

    /// Repairs the zones where buildings have come or gone.
    pub(crate) fn repair(&mut self, effect: impl Fn(Entity) -> PlotEffect) -> ChangedCells {
        let mut changed = ChangedCells::default();
        let areas = std::mem::take(&mut self.unsettled);
        let on_the_ground = self.surfaces.iter().take_while(|surface| !surface.is_sky);
        let covers: Vec<_> = on_the_ground.map(|surface| self.covers(&surface.map, &areas, &effect)).collect();
        for &(cell, cover) in &covers[0] {
            self.sight.set(cell, self.map.heights().at(cell), cover.blocks_sight);
            let carries_more =
                |a: Ground, b: Ground| [Medium::Land, Medium::Water].iter().any(|&it| a.carries(it) && !b.carries(it));
            if carries_more(self.ground(cell), cover.ground) {
                changed.blocked.push(cell);
            } else if carries_more(cover.ground, self.ground(cell)) {
                changed.opened.push(cell);
            }
        }
        let edit = |(surface, covers): (&mut Surface, &Vec<(Cell, Cover)>)| {
            let grounds = covers.iter().map(|&(cell, cover)| (cell, cover.ground));
            surface.navigator.edit_with_costs(grounds, covers.iter().map(|&(cell, cover)| (cell, cover.speed.into())))
        };
        let mut repairs: Vec<_> = self.surfaces.iter_mut().zip(&covers).map(edit).collect();
        let (_, repair) = repairs[0].swap_remove(0);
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
