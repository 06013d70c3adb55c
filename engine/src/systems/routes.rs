//! Routes: asked for in turn, found within a budget for each tick, shared by groups, and found again when a wall
//! comes or goes.

use std::collections::BTreeMap;

use tabor_formats::map::{Area, Cell};
use tabor_zonegen::{Danger, Mover, ZoneId, Zones};

use crate::place::CELL;
use crate::state::{EntityRef, Motion, PlayerId, Row};
use crate::{Game, Place, Revision, walks};

/// The budget is counted in single searches, so that it is the same on every machine. It grows with the army.
const MIN_BUDGET: usize = 12;
const ROWS_PER_SEARCH: usize = 1000;
const MAX_GROUP: usize = 512;
/// Units that stand in one square of this side and in sight of each other share one path.
const SHARED_SQUARE: u32 = 12;
/// How far a member of a group keeps from the shared path, so that they do not all go in single file.
const MAX_LANE: i32 = 7 * CELL;

fn packed(cell: Cell) -> i32 {
    (cell.y << 16 | cell.x) as i32
}

fn unpacked(word: i32) -> Cell {
    Cell::new(word as u32 & 0x1fff, word as u32 >> 16 & 0x1fff)
}

/// For each of `starts`, the one of `ends` that serves best for `goal`, and the path there.
fn best_paths(
    zones: &Zones,
    starts: &[Cell],
    ends: &[Cell],
    goal: Cell,
    danger: &Danger,
    revision: Revision,
) -> Vec<(Cell, Vec<Cell>)> {
    let cost = |(end, path): &(Cell, Vec<Cell>)| {
        walks::length(path).saturating_add(walks::SHORTFALL_WEIGHT * walks::distance(*end, goal))
    };
    let paths_to = |&end: &Cell| -> Vec<(Cell, Vec<Cell>)> {
        let paths = match starts {
            [only] => vec![walks::path(zones, *only, end, danger, revision)],
            _ => zones.group_paths(starts, end, danger),
        };
        paths.into_iter().map(|path| (end, path.unwrap_or_default())).collect()
    };
    let better = |best: Vec<_>, others: Vec<_>| {
        best.into_iter().zip(others).map(|(a, b)| std::cmp::min_by_key(a, b, cost)).collect()
    };
    ends.iter().map(paths_to).reduce(better).unwrap_or_default()
}

impl Game {
    /// Where it is making for, and the places after that.
    pub fn way(&self, row: Row) -> impl Iterator<Item = Place> {
        let motion = self.state.motion[row];
        let route = self.state.route[row].iter().rev();
        (motion.is_moving != 0).then_some(motion.aim).into_iter().chain(route.map(|&word| Place::of(unpacked(word))))
    }

    #[inline]
    pub(crate) fn is_clear(&self, row: Row, to: Place) -> bool {
        self.land.zones(self.kind(row).mover).is_clear(self.at(row).cell(), to.cell())
    }

    #[inline]
    pub(crate) fn halt(&mut self, row: Row) {
        let motion = &mut self.state.motion[row];
        motion.is_moving = 0;
        motion.is_waiting = 0;
        self.state.route[row].clear();
    }

    /// Makes straight for a place to which the way is known to be clear.
    #[inline]
    pub(crate) fn head_for(&mut self, row: Row, goal: Place) {
        self.halt(row);
        let motion = &mut self.state.motion[row];
        *motion = Motion {
            is_moving: 1,
            aim: goal,
            goal,
            rally: goal,
            lane: Place::ZERO,
            falls_short: 0,
            careful: 0,
            ..*motion
        };
        motion.nearest = crate::state::MAX_AMOUNT;
        motion.stalls = 0;
    }

    pub(crate) fn go(&mut self, row: Row, goal: Place) {
        let zones = self.land.zones(self.kind(row).mover);
        let is_straight =
            self.is_clear(row, goal) && walks::has_no_quicker_way(zones, self.at(row).cell(), goal.cell());
        if is_straight { self.head_for(row, goal) } else { self.go_with(row, goal, Place::ZERO) }
    }

    /// Units that are sent to one `rally` one after another share the search.
    pub(crate) fn go_with(&mut self, row: Row, rally: Place, lane: Place) {
        let was_waiting = self.state.motion[row].is_waiting;
        self.halt(row);
        let motion = &mut self.state.motion[row];
        motion.rally = rally.within(self.land.map.area());
        motion.lane = lane;
        motion.is_waiting = was_waiting;
        motion.careful = 0;
        self.ask_for_route(row);
    }

    /// It goes on along its old route until its turn comes.
    fn ask_for_route(&mut self, row: Row) {
        if std::mem::replace(&mut self.state.motion[row].is_waiting, 1) == 0 {
            self.state.waiting.push(EntityRef { entity: self.entity_id(row) });
        }
    }

    /// For a unit that has lost its way. Lines are clear from middle to middle of their cells, so by keeping to those
    /// it is sure to get past what stopped it.
    pub(super) fn ask_again(&mut self, row: Row) {
        let motion = &mut self.state.motion[row];
        motion.careful = 3;
        if self.state.route[row].is_empty() && motion.falls_short == 0 {
            motion.rally = motion.goal;
            motion.lane = Place::ZERO;
        }
        self.ask_for_route(row);
    }

    pub(crate) fn find_routes(&mut self) {
        let mut budget = MIN_BUDGET + self.state.identity.len() / ROWS_PER_SEARCH;
        let mut done = 0;
        let mut waiting = std::mem::take(&mut self.state.waiting);
        while budget > 0 && done < waiting.len() {
            let mut groups = BTreeMap::<_, Vec<Row>>::new();
            let mut rally = None;
            let mut size = 0;
            for row in waiting[done..].iter().map(|next| self.state.find(next.entity)) {
                if let Some(row) = row.filter(|&row| self.state.motion[row].is_waiting != 0) {
                    if size == MAX_GROUP
                        || *rally.get_or_insert(self.state.motion[row].rally) != self.state.motion[row].rally
                    {
                        break;
                    }
                    groups.entry((self.kind(row).mover, self.owner(row))).or_default().push(row);
                    size += 1;
                }
                done += 1;
            }
            for ((mover, _), rows) in groups {
                budget = budget.saturating_sub(self.route_group(mover, rows, rally.unwrap_or_default()));
            }
        }
        waiting.drain(..done);
        waiting.append(&mut self.state.waiting);
        self.state.waiting = waiting;
    }

    pub(crate) fn danger(&self, player: PlayerId) -> Danger {
        let mut danger = Danger::default();
        let pairs = self.state.dangers[player.index()].as_chunks().0;
        for &[zone, percent] in pairs.iter() {
            danger.set(ZoneId(zone as u32), percent as u16);
        }
        danger
    }

    /// Returns the cost. Units that cannot reach the rally go as near to it as they can, without a search for it.
    fn route_group(&mut self, mover: usize, mut rows: Vec<Row>, rally: Place) -> usize {
        let mut cost = 0;
        while let Some(&first) = rows.first() {
            let zones = self.land.zones(mover);
            let from = self.at(first).cell();
            let end = Some(rally.cell())
                .filter(|&to| zones.is_reachable(from, to))
                .or_else(|| zones.nearest_reachable(from, rally.cell()));
            let together: Vec<Row> =
                rows.extract_if(.., |row| *row == first || zones.is_reachable(from, self.at(*row).cell())).collect();
            let Some(end) = end else {
                self.halt(first);
                continue;
            };
            let mut leaders = Vec::new();
            let mut squares = BTreeMap::new();
            let leader_of = |&row: &Row| {
                let cell = self.at(row).cell();
                let shared = *squares.entry((cell.x / SHARED_SQUARE, cell.y / SHARED_SQUARE)).or_insert(leaders.len());
                if leaders.get(shared).is_some_and(|&leader| zones.is_clear(cell, leader)) {
                    return shared;
                }
                leaders.push(cell);
                leaders.len() - 1
            };
            let led_by: Vec<usize> = together.iter().map(leader_of).collect();
            let danger = self.danger(self.owner(first));
            let looks_for_sides = end != rally.cell() && self.revision.routes_end_on_the_near_side();
            let ends = if looks_for_sides { walks::sides(zones, from, rally.cell(), end) } else { vec![end] };
            let paths = best_paths(zones, &leaders, &ends, rally.cell(), &danger, self.revision);
            cost += ends.len() * if leaders.len() == 1 { 1 } else { 4 + leaders.len() / 8 } + together.len() / 64;
            for (row, leader) in together.into_iter().zip(led_by) {
                let (end, path) = &paths[leader];
                let middle = if *end == rally.cell() { rally } else { Place::of(*end) };
                self.state.motion[row].falls_short = i32::from(middle != rally);
                self.take_route(row, path, middle);
            }
        }
        cost
    }

    fn take_route(&mut self, row: Row, path: &[Cell], middle: Place) {
        let zones = self.land.zones(self.kind(row).mover);
        let lane = self.state.motion[row].lane;
        let goals = [4, 3, 2, 1].into_iter().map(|quarters| middle + lane.scaled(quarters, 4));
        let goal = goals.into_iter().find(|goal| zones.is_clear(middle.cell(), goal.cell())).unwrap_or(middle);
        let here = self.at(row).cell();
        let skips_first = path.get(1).is_some_and(|&second| walks::is_short_cut(zones, here, path[0], second));
        self.halt(row);
        self.state.route[row].extend(path.iter().skip(skips_first.into()).rev().copied().map(packed));
        if self.state.motion[row].careful > 0 {
            self.state.route[row].push(packed(here));
        }
        self.state.motion[row].goal = goal;
        self.take_next_leg(row);
    }

    /// Whether it could go on to the place after its aim.
    pub(super) fn sees_next(&self, row: Row) -> bool {
        let zones = self.land.zones(self.kind(row).mover);
        let here = self.at(row).cell();
        let aim = self.state.motion[row].aim.cell();
        self.state.route[row].last().is_some_and(|&next| walks::is_short_cut(zones, here, aim, unpacked(next)))
    }

    pub(super) fn take_next_leg(&mut self, row: Row) {
        let Motion { goal, lane, careful, .. } = self.state.motion[row];
        let here = self.at(row).cell();
        let next = self.state.route[row].pop().map(unpacked);
        let zones = self.land.zones(self.kind(row).mover);
        let aim = match (next, self.state.route[row].last().copied().map(unpacked)) {
            (Some(next), _) if careful > 0 => Place::of(next),
            (Some(next), Some(after)) => {
                let lane = lane.scaled(1, 2).capped(MAX_LANE);
                let tries = [2, -2, 1, -1].into_iter().filter(|_| lane != Place::ZERO);
                let fits = |aim: &Place| {
                    zones.is_clear(here, aim.cell())
                        && zones.is_clear(aim.cell(), after)
                        && walks::is_about_as_quick(zones, &[here, aim.cell(), after], &[here, next, after])
                };
                tries
                    .map(|halves| {
                        Place::of((Place::of(next) + lane.scaled(halves, 2)).within(self.land.map.area()).cell())
                    })
                    .find(fits)
                    .unwrap_or(Place::of(next))
            }
            (Some(last), None) if !walks::is_short_cut(zones, here, last, goal.cell()) => Place::of(last),
            _ => goal,
        };
        let motion = &mut self.state.motion[row];
        motion.is_moving = 1;
        motion.aim = aim;
        motion.nearest = crate::state::MAX_AMOUNT;
        motion.stalls = 0;
    }

    /// Asks for new routes for those whose way is now cut, and for those to whom an opening may be a short cut.
    pub(crate) fn reroute(&mut self, blocked: &[Area], opened: &[Area]) {
        let Some(changed) = blocked.iter().chain(opened).copied().reduce(Area::union) else { return };
        let margin = Mover::MAX_WIDTH / 2;
        let is_affected = |&row: &Row| {
            let motion = self.state.motion[row];
            let zones = self.land.zones(self.kind(row).mover);
            let mut from = self.at(row);
            let mut length = 0;
            for to in self.way(row) {
                let leg = Area::between(from.cell(), to.cell()).grown(margin);
                let is_near = leg.within(changed).is_some() && blocked.iter().any(|area| leg.within(*area).is_some());
                if is_near && !zones.is_clear(from.cell(), to.cell()) {
                    return true;
                }
                length = from.distance(to).saturating_add(length);
                from = to;
            }
            let through = |area: &Area| {
                let gap = self.at(row).within(*area);
                self.at(row).distance(gap) + gap.distance(motion.goal)
            };
            let is_bent = !self.state.route[row].is_empty();
            motion.falls_short != 0
                && !opened.is_empty()
                && zones.is_reachable(self.at(row).cell(), motion.rally.cell())
                || is_bent && opened.iter().any(|area| through(area) < length - length / 16)
        };
        let moving = self.state.rows().filter(|&row| self.state.motion[row].is_moving != 0);
        let mut affected: Vec<Row> = moving.filter(is_affected).collect();
        affected.sort_by_key(|&row| self.state.motion[row].rally);
        for row in affected {
            self.ask_for_route(row);
        }
    }
}
