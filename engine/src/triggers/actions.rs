//! What triggers do to the game.

use tabor_formats::map::{Area, Cell};

use crate::place::spiral;
use crate::rules::mission::{Action, Filter, Trigger, TriggerOrder};
use crate::rules::{Form, KindId};
use crate::state::{Clock, MAX_AMOUNT, ObjectiveState, Revealed, Row, Task};
use crate::{Command, Entity, Game, GameEvent, Order, Place, PlayerId, Refusal, Tick};

/// A spawned crowd takes every second cell, if its region has room for that.
const SPREAD: usize = 2;

impl Game {
    /// Returns whether it may have changed who owns what.
    pub(super) fn carry_out_action(&mut self, action: &Action, trigger: &Trigger) -> bool {
        match *action {
            Action::Spawn { player, ref units, region, hunts } => {
                for row in self.spawn_in(region, player, units) {
                    if hunts && !self.kind(row).is_building {
                        self.state.duty[row].task = Task::HUNT;
                    }
                }
                return true;
            }
            Action::ChangeOwner(ref filter, owner) => {
                for row in self.rows_of(filter) {
                    if self.kind(row).form != Form::Deposit {
                        self.hand_over(row, owner);
                    }
                }
                return true;
            }
            Action::Order { ref filter, order, to } => self.order_by_trigger(filter, order, to),
            Action::Give(player, ref stock) => self.earn(player, stock),
            Action::Say(player, ref text) => self.events.push(GameEvent::Said(player, text.clone())),
            Action::Reveal { player, region, ticks } => self.reveal(player, region, ticks),
            Action::MoveCamera(player, region) => {
                self.events.push(GameEvent::CameraMoved(player, self.middle_of_region(region)))
            }
            Action::PlaySound(ref name) => {
                self.events.push(GameEvent::SoundPlayed { name: name.clone(), at: None, player: PlayerId::NOBODY });
            }
            Action::SetObjective(objective, state) => self.set_objective(objective, state),
            Action::Switch(other, is_on) if is_on != (self.state.triggers[other].is_on != 0) => {
                self.switch_trigger(other, is_on)
            }
            Action::Switch(..) => {}
            Action::Count { counter, set, add } => {
                let value = &mut self.state.counters[counter].value;
                *value = (set.unwrap_or(*value) + add).clamp(-MAX_AMOUNT, MAX_AMOUNT);
            }
            Action::Win(team) if self.winner().is_none() => self.state.clock[0].winner = team,
            Action::Win(_) => {}
            Action::Lose(team) => self.lose(team),
            Action::Call(ref name) => {
                self.events.push(GameEvent::Called { name: name.clone(), trigger: trigger.name.clone() })
            }
        }
        false
    }

    /// Of its first rectangle.
    pub fn middle_of_region(&self, region: usize) -> Cell {
        self.region(region)[0].nearest(Place::middle_of(self.region(region)[0]).cell())
    }

    fn rows_of(&self, filter: &Filter) -> Vec<Row> {
        let is_meant = |&row: &Row| {
            filter.takes(self.owner(row), self.state.identity[row].kind)
                && filter.region.is_none_or(|region| self.regions.contains(region, self.at(row).cell()))
        };
        self.rows().filter(is_meant).collect()
    }

    /// From the middle of each rectangle outwards.
    fn cells_of_region(&self, region: usize) -> impl Iterator<Item = Cell> + use<> {
        let from_the_middle = |area: Area| {
            let reach = area.width().max(area.height()) as i32 / 2 + 1;
            spiral(Place::middle_of(area).cell(), reach, false).filter(move |&cell| area.contains(cell))
        };
        self.region(region).to_vec().into_iter().flat_map(from_the_middle)
    }

    /// Units stand as near the region as they can, if none of its ground will do.
    fn spawn_in(&mut self, region: usize, player: PlayerId, kinds: &[(KindId, i32)]) -> Vec<Row> {
        let total: usize = kinds.iter().map(|&(_, count)| count as usize).sum();
        let mut rows = Vec::new();
        for &(kind, count) in kinds {
            let wanted = rows.len() + count as usize;
            if self.rules[kind].is_building {
                for cell in self.cells_of_region(region).take_while(|_| count > 0) {
                    let plot = self.plot(kind, cell);
                    if self.placement_refusal(PlayerId::NOBODY, kind, plot).is_none() {
                        rows.extend(self.spawn(kind, player, cell));
                    }
                    if rows.len() == wanted {
                        break;
                    }
                }
                self.apply_land_changes();
            } else {
                let zones = self.land.zones(self.rules[kind].mover);
                let open = self.cells_of_region(region).filter(|&cell| zones.is_open(cell));
                let mut cells: Vec<Cell> = open.take(SPREAD * total).collect();
                if cells.is_empty() {
                    cells.push(self.middle_of_region(region));
                }
                for place in rows.len()..wanted {
                    rows.extend(self.spawn(kind, player, cells[place * cells.len() / total]));
                }
            }
            if rows.len() < wanted {
                let refusal = Refusal::NoRoomForArmy { player, kind: self.rules[kind].name.clone() };
                self.events.push(GameEvent::Refused(player, refusal));
            }
        }
        rows
    }

    fn order_by_trigger(&mut self, filter: &Filter, order: TriggerOrder, to: Option<usize>) {
        let units = self.rows_of(filter).into_iter().filter(|&row| !self.kind(row).is_building);
        let units: Vec<Entity> = units.map(|row| self.entity_id(row)).collect();
        let at = to.map(|region| self.middle_of_region(region)).unwrap_or_default();
        let command = match order {
            TriggerOrder::Move => Command::Move { at, facing: None },
            TriggerOrder::Advance => Command::Advance { at, facing: None },
            TriggerOrder::Patrol => Command::Patrol { at },
            TriggerOrder::Hunt => Command::Hunt,
            TriggerOrder::Hold => Command::Hold,
            TriggerOrder::Stop => Command::Stop,
        };
        let player = filter.player.unwrap_or_default();
        if !units.is_empty()
            && let Err(refusal) = self.execute_order(&Order { player, to: units, command })
        {
            self.events.push(GameEvent::Refused(player, refusal));
        }
    }

    fn reveal(&mut self, player: PlayerId, region: usize, ticks: Option<i32>) {
        let until = Tick(ticks.map_or(MAX_AMOUNT, |ticks| (self.now().0 + ticks.max(1)).min(MAX_AMOUNT)));
        for area in self.region(region).to_vec() {
            let new = Revealed { player, from: Place::of(area.first()), to: Place::of(area.last()), until };
            match self.state.revealed.iter_mut().find(|old| Revealed { until, ..**old } == new) {
                Some(old) => old.until = old.until.max(until),
                None => self.state.revealed.push(new),
            }
        }
        for player in self.players() {
            self.explore(player);
        }
    }

    pub(crate) fn set_objective(&mut self, objective: usize, state: ObjectiveState) {
        if std::mem::replace(&mut self.state.objectives[objective].state, state) != state {
            self.events.push(GameEvent::ObjectiveChanged(objective));
        }
    }

    /// If one team is left, it wins.
    fn lose(&mut self, team: i32) {
        for player in self.players() {
            if self.state.players[player.index()].team == team && self.winner().is_none() {
                self.defeat(player);
            }
        }
        let mut left =
            self.state.players[1..].iter().filter(|player| player.is_defeated == 0).map(|player| player.team);
        let first = left.next();
        if self.winner().is_none() && left.all(|other| Some(other) == first) {
            self.state.clock[0].winner = first.unwrap_or(Clock::DRAW);
        }
    }
}
