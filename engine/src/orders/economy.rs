//! Orders to build, to train and to research.

use tabor_formats::map::Cell;

use crate::rules::{Form, KindId, RESOURCES, Stock};
use crate::state::{Duty, PlayerId, Task};
use crate::{Game, Refusal};

const LONGEST_QUEUE: usize = 200;
const LONGEST_WALL: usize = 256;

impl Game {
    pub fn has_built(&self, player: PlayerId, kind: KindId) -> bool {
        let mut rows = self.crowd.buildings[player.index()].iter().map(|&row| row as usize);
        rows.any(|row| {
            self.state.identity[row].kind == kind && self.owner(row) == player && self.state.health[row].unbuilt == 0
        })
    }

    /// What a worker can build or a building can make, as items of a queue. That goes by its own nation, whoever
    /// owns it.
    pub fn offers(&self, row: usize) -> Vec<i32> {
        let (kind, nation) = (self.kind(row), &self.rules.nations[self.state.identity[row].nation as usize]);
        let built = nation.buildings.iter().filter(|_| self.stats(row).carries > 0);
        let trained = kind.trains.iter().filter(|unit| nation.units.contains(unit));
        let is_begun = |item: i32| {
            self.crowd.buildings[self.owner(row).index()]
                .iter()
                .any(|&other| self.state.queue[other as usize].contains(&item))
        };
        let is_new = |&&upgrade: &&usize| {
            !self.state.upgrades[self.owner(row).index()].contains(&(upgrade as i32)) && !is_begun(!(upgrade as i32))
        };
        let upgrades = kind.researches.iter().filter(|upgrade| nation.upgrades.contains(upgrade)).filter(is_new);
        let all = built.chain(trained).map(|kind| kind.0).chain(upgrades.map(|&upgrade| !(upgrade as i32)));
        all.filter(|_| self.state.health[row].unbuilt == 0).collect()
    }

    /// Why `player` cannot have an item now, if he cannot.
    pub fn lack(&self, player: PlayerId, item: i32) -> Option<Refusal> {
        let (title, cost, _) = self.item(item);
        let missing = match usize::try_from(item) {
            Ok(kind) => {
                self.rules.kinds[kind].needs.iter().find(|&&need| !self.has_built(player, need)).map(|need| need.0)
            }
            Err(_) => {
                let needs = self.rules.upgrades[!item as usize].needs.iter().map(|&need| need as i32);
                needs.into_iter().find(|need| !self.state.upgrades[player.index()].contains(need)).map(|need| !need)
            }
        };
        let short =
            (0..RESOURCES.len()).find(|&resource| self.state.players[player.index()].stock[resource] < cost[resource]);
        missing
            .map(|need| Refusal::MissingRequirement { item: title.into(), requirement: self.item(need).0.into() })
            .or(short.map(|resource| Refusal::NotEnough(RESOURCES[resource])))
    }

    fn buy(&mut self, player: PlayerId, item: i32) -> Result<(), Refusal> {
        self.lack(player, item).map_or(Ok(()), Err)?;
        let cost: Stock = *self.item(item).1;
        self.pay(player, &cost);
        Ok(())
    }

    /// Those of `rows` that offer `item`; at least one.
    fn offering(&self, rows: &[usize], item: Option<i32>, name: &str) -> Result<(i32, Vec<usize>), Refusal> {
        let able = |item: i32| {
            (item, rows.iter().copied().filter(|&row| self.offers(row).contains(&item)).collect::<Vec<_>>())
        };
        item.map(able).filter(|(_, able)| !able.is_empty()).ok_or_else(|| Refusal::CannotMake(name.into()))
    }

    pub(super) fn lay_out(&mut self, workers: &[usize], name: &str, at: Cell, to: Option<Cell>) -> Result<(), Refusal> {
        let (item, able) = self.offering(workers, self.rules.kind_named(name).map(|kind| kind.0), name)?;
        let (kind, player, nation) = (KindId(item), self.owner(able[0]), self.state.identity[able[0]].nation);
        let (mut sites, mut outcome) = (Vec::new(), Ok(()));
        for cell in at.line_to(to.filter(|_| self.rules[kind].form.is_line()).unwrap_or(at)).take(LONGEST_WALL) {
            let plot = self.plot(kind, cell);
            match self.objection(player, kind, plot).map_or_else(|| self.buy(player, item), Err) {
                Ok(()) => sites.extend(self.erect(kind, player, nation, plot)),
                Err(cause) => outcome = Err(cause),
            }
        }
        sites.iter().for_each(|&site| self.state.health[site].unbuilt = self.rules[kind].time);
        for (place, &row) in workers.iter().enumerate().filter(|_| !sites.is_empty()) {
            let site = sites[place * sites.len() / workers.len()];
            self.employ(row, Duty { task: Task::BUILD, target: self.name(site), place: self.at(site) });
        }
        outcome
    }

    /// Each goes to the shortest queue.
    fn enqueue(&mut self, buildings: &[usize], item: Option<i32>, name: &str, count: u32) -> Result<(), Refusal> {
        let (item, able) = self.offering(buildings, item, name)?;
        for _ in 0..count {
            let shortest = able.iter().copied().min_by_key(|&row| self.state.queue[row].len());
            let row = shortest.filter(|&row| self.state.queue[row].len() < LONGEST_QUEUE).ok_or(Refusal::QueueFull)?;
            self.buy(self.owner(row), item)?;
            self.state.queue[row].push(item);
        }
        Ok(())
    }

    pub(super) fn train(&mut self, buildings: &[usize], name: &str, count: u32) -> Result<(), Refusal> {
        self.enqueue(buildings, self.rules.kind_named(name).map(|kind| kind.0), name, count)
    }

    pub(super) fn research(&mut self, buildings: &[usize], name: &str) -> Result<(), Refusal> {
        let upgrade = self.rules.upgrades.iter().position(|upgrade| upgrade.name == name);
        self.enqueue(buildings, upgrade.map(|upgrade| !(upgrade as i32)), name, 1)
    }

    pub(super) fn cancel(&mut self, buildings: &[usize]) -> Result<(), Refusal> {
        let row = buildings.iter().copied().max_by_key(|&row| self.state.queue[row].len());
        let (row, item) = row.and_then(|row| Some((row, self.state.queue[row].pop()?))).ok_or(Refusal::QueueEmpty)?;
        let cost: Stock = *self.item(item).1;
        self.earn(self.owner(row), &cost);
        self.state.work[row].progress *= i32::from(!self.state.queue[row].is_empty());
        Ok(())
    }

    pub(super) fn swing_gates(&mut self, buildings: &[usize], is_open: bool) -> Result<(), Refusal> {
        let is_gate = |&row: &usize| self.kind(row).form == Form::Gate && self.state.health[row].unbuilt == 0;
        let gates: Vec<usize> = buildings.iter().copied().filter(is_gate).collect();
        for &row in &gates {
            self.state.work[row].load = is_open.into();
            self.land.give(self.area(row), self.name(row));
        }
        if gates.is_empty() { Err(Refusal::NotAGate) } else { Ok(()) }
    }

    /// A site on which no work has been done gives its cost back.
    pub(super) fn destroy(&mut self, rows: &[usize]) -> Result<(), Refusal> {
        for &row in rows {
            let refund = self
                .kind(row)
                .cost
                .map(|amount| amount * i32::from(self.state.health[row].unbuilt == self.kind(row).time));
            self.earn(self.owner(row), &refund);
            self.kill(row);
        }
        Ok(())
    }
}
