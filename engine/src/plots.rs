//! Where buildings may stand, and what their coming and going does to those nearby.

use std::collections::{BTreeSet, VecDeque};

use tabor_formats::map::{Area, Cell, Ground};

use crate::land::{ChangedCells, PlotEffect};
use crate::place::spiral;
use crate::rules::{Form, KindId, Layer, WALKERS};
use crate::state::{Entity, Life, PlayerId, Row};
use crate::walks::{Flood, distance, is_nook};
use crate::{CELL, Game, Place, Refusal};

/// Cells from a dock to its water.
const DOCK_REACH: u32 = 3;
/// Cells that are searched for a unit whose own has been built on.
const MAX_SEARCHED: usize = 4096;
/// How far from a blocked cell a place to stand is looked for.
const NEAR: i32 = 32;
/// Cells that a plot may be further on foot than twice the straight line.
const PLOT_DETOUR: i32 = 16 * CELL;

impl Game {
    /// The nearest cell that `mover` can stand on, which may be `cell` itself.
    pub(crate) fn open_near(&self, mover: usize, cell: Cell) -> Option<Cell> {
        let zones = self.land.zones(mover);
        let open = |reach: i32| spiral(cell, reach, false).filter(|&cell| zones.is_open(cell));
        let closest = open(NEAR).next()?;
        if closest == cell || !self.revision.units_avoid_nooks() {
            return Some(closest);
        }
        let reach = 2 * distance(cell, closest) / CELL + 4;
        open(reach.min(NEAR)).find(|&cell| !is_nook(zones, cell)).or(Some(closest))
    }

    /// The cells that a building would take with its middle on `cell`. A mine snaps to the deposit there.
    pub fn plot(&self, kind: KindId, cell: Cell) -> Area {
        let under = self.find(self.land.building_on(cell)).filter(|&row| self.replaces(kind, row));
        let [width, height] = self.rules[kind].size;
        let first = Cell::new(cell.x.saturating_sub(width / 2), cell.y.saturating_sub(height / 2));
        let first = under.map_or(first, |row| self.area(row).first());
        Area::between(first, Cell::new(first.x.saturating_add(width - 1), first.y.saturating_add(height - 1)))
    }

    fn replaces(&self, kind: KindId, row: Row) -> bool {
        let new = &self.rules[kind];
        let old = self.kind(row);
        new.size == old.size && matches!((new.form, old.form), (Form::Mine, Form::Deposit) | (Form::Gate, Form::Wall))
    }

    /// Why `player` cannot build there. Nothing if they can.
    pub fn placement_refusal(&self, player: PlayerId, kind: KindId, area: Area) -> Option<Refusal> {
        let form = self.rules[kind].form;
        let under = self.find(self.land.building_on(area.first()));
        let ground = if form == Form::Bridge { Ground::Water } else { Ground::Land };
        let is_free = |cell: Cell| self.land.ground(cell) == ground && self.land.building_on(cell) == Entity::NONE;
        let is_replaced =
            under.is_some_and(|row| self.replaces(kind, row) && (form == Form::Mine || self.owner(row) == player));
        if form == Form::Bridge && under.is_none() && self.land.ground(area.first()) != Ground::Water {
            Some(Refusal::NotOverWater)
        } else if !self.land.map.area().contains(area.last())
            || form != Form::Mine && !is_replaced && !area.cells().all(is_free)
        {
            Some(Refusal::NoRoom)
        } else if self.is_closed_to(player, Place::middle_of(area)) {
            Some(Refusal::ForeignLand)
        } else if form == Form::Mine && !is_replaced {
            Some(Refusal::NeedsDeposit)
        } else if form == Form::Dock
            && !area.grown(DOCK_REACH).cells().any(|cell| self.land.ground(cell) == Ground::Water)
        {
            Some(Refusal::NeedsWater)
        } else {
            None
        }
    }

    /// The nearest plot to `near` that is in reach of `from` and has `margin` free cells all round.
    pub fn find_plot(&self, player: PlayerId, kind: KindId, near: Cell, from: Cell, margin: u32) -> Option<Area> {
        const REACH: i32 = 64;
        let is_clear = |cell: Cell| self.land.is_open(WALKERS, cell) && self.land.building_on(cell) == Entity::NONE;
        let suits = |area: &Area| {
            self.placement_refusal(player, kind, *area).is_none()
                && (matches!(self.rules[kind].form, Form::Mine | Form::Dock)
                    || area.grown(margin).cells().all(is_clear))
                && self.land.zones(WALKERS).is_reachable(from, area.grown(1).nearest(from))
        };
        let is_turned = (from.y, from.x) >= (self.land.map.height() / 2, 0);
        let plots = || spiral(near, REACH, is_turned).map(|cell| self.plot(kind, cell)).filter(suits);
        if !self.revision.searches_go_by_the_walk() {
            return plots().next();
        }
        let zones = self.land.zones(WALKERS);
        let mut flood = None;
        let is_near_on_foot = |plot: &Area| {
            let edge = plot.grown(1).nearest(from);
            let limit = 2 * distance(from, edge) + PLOT_DETOUR;
            zones.is_clear(from, edge)
                || flood.get_or_insert_with(|| Flood::new(zones, from, 2 * REACH as u32, false)).reaches(edge, limit)
        };
        let closest = plots().next()?;
        plots().find(is_near_on_foot).or(Some(closest))
    }

    /// Puts a finished building on a plot to which there is no objection.
    pub(crate) fn place_building(&mut self, kind: KindId, owner: PlayerId, nation: i32, area: Area) -> Option<Row> {
        let under = self.find(self.land.building_on(area.first()));
        let deposit = under.map(|row| self.state.identity[row].kind).filter(|_| self.rules[kind].form == Form::Mine);
        if let Some(row) = under {
            self.remove(row);
        }
        let row = self.add(Life::BUILDING, kind, owner, nation, Place::middle_of(area))?;
        self.state.work[row].deposit = deposit.unwrap_or(kind);
        Some(row)
    }

    /// Repairs the zones where buildings have come or gone, in this very tick.
    pub(crate) fn apply_land_changes(&mut self) {
        if self.land.unsettled.is_empty() {
            return;
        }
        let areas = self.land.unsettled.clone();
        let ChangedCells { blocked, opened } = self.repair_zones();
        let touched = |cells: &[Cell]| -> Vec<Area> {
            let cells: BTreeSet<(u32, u32)> = cells.iter().map(|&cell| cell.into()).collect();
            areas.iter().copied().filter(|area| area.cells().any(|cell| cells.contains(&cell.into()))).collect()
        };
        self.evict(&blocked);
        self.reroute(&touched(&blocked), &touched(&opened));
    }

    pub(crate) fn repair_zones(&mut self) -> ChangedCells {
        let Self { state, rules, land, .. } = self;
        land.repair(|entity| {
            let Some(row) = state.find(entity) else { return PlotEffect::None };
            match rules[state.identity[row].kind].form {
                Form::Gate if state.work[row].is_open() => PlotEffect::None,
                Form::Bridge if state.health[row].unbuilt == 0 => PlotEffect::Bridges,
                Form::Bridge | Form::Flat => PlotEffect::None,
                _ => PlotEffect::Blocks,
            }
        })
    }

    /// Moves each unit that no longer fits where it stands to the nearest place where it does, by a way that was
    /// open until now. So nobody comes out on the far side of an older wall. A walker whose bridge is gone, and who has no such
    /// place, drowns.
    fn evict(&mut self, blocked: &[Cell]) {
        let Some(near) = Area::around(blocked.iter().copied()).map(|area| area.grown(8)) else { return };
        let blocked: BTreeSet<(u32, u32)> = blocked.iter().map(|&cell| cell.into()).collect();
        for row in self.state.rows() {
            let start = self.at(row).cell();
            if !near.contains(start) || !matches!(self.state.identity[row].life, Life::UNIT | Life::BANNER) {
                continue;
            }
            let kind = self.kind(row);
            if self.land.is_open(kind.mover, start) {
                continue;
            }
            let mut seen = BTreeSet::from([start.into()]);
            let mut queue = VecDeque::from([start]);
            let mut found = None;
            while let Some(cell) = queue.pop_front().filter(|_| seen.len() < MAX_SEARCHED) {
                if self.land.is_open(kind.mover, cell) {
                    if !self.revision.units_avoid_nooks() || !is_nook(self.land.zones(kind.mover), cell) {
                        found = Some(cell);
                        break;
                    }
                    found = found.or(Some(cell));
                }
                let Cell { x, y } = cell;
                let was_open = |next: &(u32, u32)| {
                    self.land.ground((*next).into()).carries(kind.layer.medium()) || blocked.contains(next)
                };
                let beside = [(x, y + 1), (x + 1, y), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
                queue.extend(beside.into_iter().filter(was_open).filter(|&next| seen.insert(next)).map(Cell::from));
            }
            if let Some(cell) = found {
                self.state.body[row].at = Place::of(cell);
            } else if self.state.identity[row].life == Life::UNIT
                && kind.layer == Layer::Land
                && self.land.ground(start) == Ground::Water
            {
                self.state.players[self.state.identity[row].owner.index()].losses += 1;
                self.kill(row);
            }
        }
    }
}
