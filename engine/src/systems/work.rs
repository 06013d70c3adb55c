//! Workers: gathering, carrying, building and repairing.

use std::collections::BTreeMap;

use tabor_formats::map::{Area, Cell};

use crate::place::CELL;
use crate::rules::Form;
use crate::state::{Duty, Entity, Health, Life, MAX_AMOUNT, Phase, Row, TICKS_PER_SECOND, Task};
use crate::{Game, GameEvent, Place, Refusal};

const PERIOD: i32 = 5;
const ARM: i32 = CELL * 3 / 2;

impl Game {
    pub(crate) fn update_workers(&mut self) {
        if self.now().0 % PERIOD != 0 {
            return;
        }
        let mut hands = BTreeMap::new();
        for row in self.state.rows() {
            match self.state.duty[row].task {
                _ if self.state.identity[row].life != Life::UNIT => {}
                Task::GATHER => self.gather(row, &mut hands),
                Task::BUILD => self.build(row),
                _ => {}
            }
        }
    }

    /// What workers get from a finished building.
    pub fn yield_of(&self, row: Row) -> Option<usize> {
        let gives =
            self.kind(row).is_building && self.kind(row).form != Form::Deposit && self.state.health[row].unbuilt == 0;
        let mined = || self.rules[self.state.work[row].deposit].yields.filter(|_| self.kind(row).form == Form::Mine);
        mined().or(self.kind(row).yields).filter(|_| gives)
    }

    /// Sets workers to what there is to do at `cell`. Each gets a tree or a rock of its own.
    pub(crate) fn set_to_work(&mut self, rows: &[Row], cell: Cell) -> Result<(), Refusal> {
        let Some(&first) = rows.first() else { return Ok(()) };
        let building =
            self.find(self.land.building_on(cell)).filter(|&building| self.owner(building) == self.owner(first));
        let duties: Vec<Duty> = if let Some(building) = building {
            let is_sound = self.health(building) == self.stats(building).health;
            let task = if is_sound && self.yield_of(building).is_some() { Task::GATHER } else { Task::BUILD };
            vec![Duty { task, target: self.entity_id(building), place: self.at(building) }]
        } else {
            let resource = self.land.resource_at(cell).ok_or(Refusal::NoWork)?;
            let duty = |stand: Cell| Duty { task: Task::GATHER, target: Entity::NONE, place: Place::of(stand) };
            let duties: Vec<Duty> = self.stands(first, resource, cell, rows.len()).into_iter().map(duty).collect();
            if duties.is_empty() {
                return Err(Refusal::Unreachable);
            }
            for &row in rows {
                self.switch_resource(row, resource);
            }
            duties
        };
        for (&row, &duty) in rows.iter().zip(duties.iter().cycle()) {
            self.assign_duty(row, duty);
        }
        Ok(())
    }

    /// A load of something else is dropped.
    fn switch_resource(&mut self, row: Row, resource: usize) {
        let work = &mut self.state.work[row];
        if work.resource != resource as i32 {
            work.resource = resource as i32;
            work.load = 0;
            work.progress = 0;
        }
    }

    pub(crate) fn assign_duty(&mut self, row: Row, duty: Duty) {
        self.state.duty[row] = duty;
        self.state.work[row].phase = Phase::GOING;
        self.state.drill[row].banner = Entity::NONE;
        self.state.motion[row].rally = Place::ZERO;
        self.halt(row);
    }

    /// Whether it is at the building. If it has been as near as it can get and is not, it gives up.
    fn reach(&mut self, row: Row, building: Row) -> bool {
        let area = self.area(building);
        let motion = self.state.motion[row];
        let is_flat = self.kind(building).form == Form::Flat;
        if self.gap(row, building) <= ARM && !(is_flat && (motion.is_busy() || !area.contains(motion.rally.cell()))) {
            self.halt(row);
            self.state.body[row].facing = (self.at(building) - self.at(row)).angle();
            return true;
        }
        if !motion.is_busy() {
            let own_cell =
                area.cells().nth(row.index() * 7 % (area.width() * area.height()) as usize).filter(|_| is_flat);
            if self.revision.workers_check_the_way() && self.go_to_door(row, building, own_cell) {
                return false;
            }
            let near = own_cell.map_or(self.approach(row, building), Place::of);
            match (motion.falls_short != 0, motion.rally) {
                (true, rally) if rally == self.at(building) => self.state.duty[row].task = Task::IDLE,
                (true, rally) if area.grown(1).contains(rally.cell()) => self.go(row, self.at(building)),
                _ => self.go(row, near),
            }
        }
        false
    }

    /// Sends it to its own cell of a field, or to the nearest side of a building. Returns whether there is a way.
    fn go_to_door(&mut self, row: Row, building: Row, own_cell: Option<Cell>) -> bool {
        let from = self.at(row).cell();
        let in_field = own_cell.filter(|&cell| self.land.zones(self.kind(row).mover).is_reachable(from, cell));
        let door = in_field.or_else(|| self.door_for(row, building).map(|(_, door)| door).filter(|&door| door != from));
        if let Some(door) = door {
            self.go(row, Place::of(door));
        }
        door.is_some()
    }

    /// `hands` counts those at work in each building.
    fn gather(&mut self, row: Row, hands: &mut BTreeMap<Row, i32>) {
        let Duty { target, place, .. } = self.state.duty[row];
        let source = self.find(target).filter(|&source| self.owner(source) == self.owner(row));
        match source.and_then(|source| self.yield_of(source)) {
            Some(resource) => self.switch_resource(row, resource),
            None if target != Entity::NONE => return self.assign_duty(row, Duty::default()),
            None => {}
        }
        let mut has_room = |source: Row, most: i32| *hands.entry(source).and_modify(|n| *n += 1).or_insert(1) <= most;
        match (self.state.work[row].phase, source) {
            (Phase::GOING, Some(source)) if self.reach(row, source) => self.state.work[row].phase = Phase::WORKING,
            (Phase::GOING, None) if !self.state.motion[row].is_busy() => self.reach_stand(row, place),
            (Phase::WORKING, _) if source.is_none_or(|source| has_room(source, self.kind(source).workers)) => {
                self.swing_tool(row);
                self.fill_load(row);
            }
            (Phase::CARRYING, _) => self.carry(row, source),
            _ => {}
        }
    }

    fn fill_load(&mut self, row: Row) {
        let carries = self.stats(row).carries;
        let owner = self.owner(row);
        let work = &mut self.state.work[row];
        let Some(resource) = self.rules.resources.get(work.resource as usize) else { return };
        work.progress += PERIOD;
        if work.progress < resource.gather_time {
            return;
        }
        work.progress = 0;
        if resource.is_carried {
            work.phase = Phase::CARRYING;
            work.load = carries;
            work.store = Entity::NONE;
        } else {
            let stock = &mut self.state.players[owner.index()].stock[work.resource as usize];
            *stock = (*stock + carries).min(MAX_AMOUNT);
        }
    }

    fn reach_stand(&mut self, row: Row, stand: Place) {
        let motion = self.state.motion[row];
        if self.at(row).distance(stand) <= 2 * ARM {
            let resource = Some(self.state.work[row].resource as usize);
            let source = Area::at(stand.cell()).grown(1).cells().find(|&cell| self.land.resource_at(cell) == resource);
            self.state.body[row].facing = (source.map_or(stand, Place::of) - self.at(row)).angle();
            self.state.work[row].phase = Phase::WORKING;
        } else if motion.falls_short != 0 && motion.rally == stand {
            self.state.duty[row].task = Task::IDLE;
        } else {
            self.go(row, stand);
        }
    }

    /// The window plays the animation from `swing`.
    fn swing_tool(&mut self, row: Row) {
        if self.now().0 - self.state.arms[row].swing.0 >= TICKS_PER_SECOND {
            self.state.arms[row].swing = self.now();
        }
    }

    /// A mine stores its own ore.
    fn carry(&mut self, row: Row, source: Option<Row>) {
        let owner = self.owner(row);
        let resource = self.state.work[row].resource as usize;
        let takes = |&store: &Row| {
            self.owner(store) == owner
                && self.state.health[store].unbuilt == 0
                && self.kind(store).stores.contains(&resource)
        };
        let nearest =
            || self.choose_store(row, self.spatial_index.buildings[owner.index()].iter().copied().filter(takes));
        // A store that it has failed to reach may have been walled in meanwhile.
        let chooses_again = self.revision.workers_check_the_way()
            && !self.state.motion[row].is_busy()
            && self.state.motion[row].falls_short != 0;
        let kept = self.find(self.state.work[row].store).filter(takes).filter(|_| !chooses_again);
        let mine = source.filter(|&source| self.kind(source).form == Form::Mine);
        let Some(store) = mine.or(kept).or_else(nearest) else { return };
        self.state.work[row].store = self.entity_id(store);
        if self.reach(row, store) {
            let work = &mut self.state.work[row];
            let stock = &mut self.state.players[owner.index()].stock[resource];
            *stock = (*stock + std::mem::take(&mut work.load)).min(MAX_AMOUNT);
            work.phase = Phase::GOING;
        }
    }

    fn build(&mut self, row: Row) {
        let site = self.find(self.state.duty[row].target).filter(|&site| self.owner(site) == self.owner(row));
        let Some(site) = site.filter(|&site| self.state.health[site] != Health::default()) else {
            return self.find_next_job(row, site);
        };
        if self.reach(row, site) {
            self.swing_tool(row);
            let mended = (self.stats(site).health * PERIOD / self.kind(site).time).max(1);
            let health = &mut self.state.health[site];
            match health.unbuilt {
                0 => health.wounds = (health.wounds - mended).max(0),
                left if left > PERIOD => health.unbuilt -= PERIOD,
                _ => {
                    health.unbuilt = 0;
                    if self.kind(site).form == Form::Bridge {
                        // The builders are about to look for the next piece, which this one leads to.
                        self.land.set_building(self.area(site), self.entity_id(site));
                        self.apply_land_changes();
                    }
                    self.events.push(GameEvent::Built(self.entity_id(site)));
                }
            }
        }
    }

    /// A builder that is done works in what it has built, or builds what is near.
    fn find_next_job(&mut self, row: Row, done: Option<Row>) {
        let own_work = done.filter(|&done| self.yield_of(done).is_some()).map(|done| (Task::GATHER, done));
        let next = own_work.or_else(|| self.next_site(row).map(|site| (Task::BUILD, site)));
        self.assign_duty(
            row,
            next.map_or(Duty::default(), |(task, at)| Duty { task, target: self.entity_id(at), place: self.at(at) }),
        );
    }
}
