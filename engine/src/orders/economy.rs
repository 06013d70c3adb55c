//! Orders to build, to train and to research.

use tabor_formats::map::Cell;

use crate::rules::{Form, KindId, Stock};
use crate::state::{Duty, PlayerId, Row, Task};
use crate::{Game, ItemFacts, QueueItem, Refusal};

const MAX_QUEUE: usize = 200;
const MAX_WALL: usize = 256;

impl Game {
    pub fn has_built(&self, player: PlayerId, kind: KindId) -> bool {
        let mut rows = self.spatial_index.buildings[player.index()].iter().copied();
        rows.any(|row| {
            self.state.identity[row].kind == kind && self.owner(row) == player && self.state.health[row].unbuilt == 0
        })
    }

    /// What a worker can build or a building can make. That goes by its own nation, whoever owns it.
    pub fn offers(&self, row: Row) -> Vec<QueueItem> {
        if self.state.health[row].unbuilt != 0 {
            return Vec::new();
        }
        let kind = self.kind(row);
        let owner = self.owner(row);
        let nation = &self.rules.nations[self.state.identity[row].nation as usize];
        let built = nation.buildings.iter().filter(|_| self.stats(row).carries > 0);
        let trained = kind.trains.iter().filter(|unit| nation.units.contains(unit));
        let is_queued = |item| {
            self.spatial_index.buildings[owner.index()]
                .iter()
                .any(|&other| self.queue(other).any(|queued| queued == item))
        };
        let is_new = |&upgrade: &usize| !self.has_researched(owner, upgrade) && !is_queued(QueueItem::Upgrade(upgrade));
        let upgrades =
            kind.researches.iter().copied().filter(|upgrade| nation.upgrades.contains(upgrade)).filter(is_new);
        built.chain(trained).copied().map(QueueItem::Kind).chain(upgrades.map(QueueItem::Upgrade)).collect()
    }

    fn has_researched(&self, player: PlayerId, upgrade: usize) -> bool {
        self.state.upgrades[player.index()].contains(&(upgrade as i32))
    }

    /// Why `player` cannot have an item now. Nothing if they can.
    pub fn purchase_refusal(&self, player: PlayerId, item: QueueItem) -> Option<Refusal> {
        let ItemFacts { title, cost, .. } = self.item(item);
        let missing = match item {
            QueueItem::Kind(kind) => {
                self.rules[kind].needs.iter().copied().find(|&need| !self.has_built(player, need)).map(QueueItem::Kind)
            }
            QueueItem::Upgrade(upgrade) => {
                let mut needs = self.rules.upgrades[upgrade].needs.iter().copied();
                needs.find(|&need| !self.has_researched(player, need)).map(QueueItem::Upgrade)
            }
        };
        if let Some(need) = missing {
            let requirement = self.item(need).title.into();
            return Some(Refusal::MissingRequirement { items: [item, need], item: title.into(), requirement });
        }
        self.cost_refusal(player, &cost)
    }

    /// Names the first resource that `player` has too little of.
    pub fn cost_refusal(&self, player: PlayerId, cost: &Stock) -> Option<Refusal> {
        let stock = &self.state.players[player.index()].stock;
        let short = (0..self.rules.resources.len()).find(|&resource| stock[resource] < cost[resource])?;
        Some(Refusal::NotEnough(self.rules.resources[short].name.clone()))
    }

    fn buy(&mut self, player: PlayerId, item: QueueItem) -> Result<(), Refusal> {
        if let Some(refusal) = self.purchase_refusal(player, item) {
            return Err(refusal);
        }
        let cost = self.item(item).cost;
        self.pay(player, &cost);
        Ok(())
    }

    /// Those of `rows` that offer `item`. There is at least one.
    fn offering(&self, rows: &[Row], item: QueueItem) -> Result<Vec<Row>, Refusal> {
        let able: Vec<Row> = rows.iter().copied().filter(|&row| self.offers(row).contains(&item)).collect();
        if able.is_empty() { Err(Refusal::CannotMake(self.item(item).name.into())) } else { Ok(able) }
    }

    fn kind_to_make(&self, name: &str) -> Result<KindId, Refusal> {
        self.rules.kind_named(name).ok_or_else(|| Refusal::CannotMake(name.into()))
    }

    /// Gives the sites, and why any of a line of them could not be laid.
    pub(super) fn lay_sites(
        &mut self,
        workers: &[Row],
        name: &str,
        at: Cell,
        to: Option<Cell>,
    ) -> Result<(Vec<Row>, Result<(), Refusal>), Refusal> {
        let kind = self.kind_to_make(name)?;
        let item = QueueItem::Kind(kind);
        let builder = self.offering(workers, item)?[0];
        let player = self.owner(builder);
        let nation = self.state.identity[builder].nation;
        let mut sites = Vec::new();
        let mut outcome = Ok(());
        let form = self.rules[kind].form;
        for cell in form.cells_between(at, to.unwrap_or(at)).take(MAX_WALL) {
            let plot = self.plot(kind, cell);
            match self.placement_refusal(player, kind, plot).map_or_else(|| self.buy(player, item), Err) {
                Ok(()) => sites.extend(self.place_building(kind, player, nation, plot)),
                // A bridge is dragged from bank to bank.
                Err(Refusal::NotOverWater) => {}
                Err(refusal) => outcome = Err(refusal),
            }
        }
        if sites.is_empty() && form == Form::Bridge {
            outcome = outcome.and(Err(Refusal::NotOverWater));
        }
        for &site in &sites {
            self.state.health[site].unbuilt = self.rules[kind].time;
        }
        Ok((sites, outcome))
    }

    pub(super) fn order_building(
        &mut self,
        workers: &[Row],
        name: &str,
        at: Cell,
        to: Option<Cell>,
    ) -> Result<(), Refusal> {
        let (sites, outcome) = self.lay_sites(workers, name, at, to)?;
        let Some(form) = sites.first().map(|&site| self.kind(site).form) else { return outcome };
        for (place, &row) in workers.iter().enumerate() {
            // Only the ends of a bridge can be reached, until they stand.
            let at_an_end = (form == Form::Bridge).then(|| self.nearest_building(row, sites.iter().copied())).flatten();
            let site = at_an_end.map_or(sites[place * sites.len() / workers.len()], |(_, site)| site);
            self.assign_duty(row, Duty { task: Task::BUILD, target: self.entity_id(site), place: self.at(site) });
        }
        outcome
    }

    /// Each goes to the shortest queue.
    fn enqueue(&mut self, buildings: &[Row], item: QueueItem, count: u32) -> Result<(), Refusal> {
        let able = self.offering(buildings, item)?;
        for _ in 0..count {
            let shortest = able.iter().copied().min_by_key(|&row| self.state.queue[row].len());
            let row = shortest.filter(|&row| self.state.queue[row].len() < MAX_QUEUE).ok_or(Refusal::QueueFull)?;
            self.buy(self.owner(row), item)?;
            self.state.queue[row].push(item.to_word());
        }
        Ok(())
    }

    pub(super) fn train(&mut self, buildings: &[Row], name: &str, count: u32) -> Result<(), Refusal> {
        self.enqueue(buildings, QueueItem::Kind(self.kind_to_make(name)?), count)
    }

    pub(super) fn research(&mut self, buildings: &[Row], name: &str) -> Result<(), Refusal> {
        let upgrade = self.rules.upgrades.iter().position(|upgrade| upgrade.name == name);
        let upgrade = upgrade.ok_or_else(|| Refusal::CannotMake(name.into()))?;
        self.enqueue(buildings, QueueItem::Upgrade(upgrade), 1)
    }

    pub(super) fn cancel(&mut self, buildings: &[Row]) -> Result<(), Refusal> {
        let row = buildings.iter().copied().max_by_key(|&row| self.state.queue[row].len());
        let (row, item) = row.and_then(|row| Some((row, self.state.queue[row].pop()?))).ok_or(Refusal::QueueEmpty)?;
        let cost = self.item(QueueItem::from_word(item)).cost;
        self.earn(self.owner(row), &cost);
        if self.state.queue[row].is_empty() {
            self.state.work[row].progress = 0;
        }
        Ok(())
    }

    pub(super) fn set_gates(&mut self, buildings: &[Row], is_open: bool) -> Result<(), Refusal> {
        let is_gate = |&row: &Row| self.kind(row).form == Form::Gate && self.state.health[row].unbuilt == 0;
        let gates: Vec<Row> = buildings.iter().copied().filter(is_gate).collect();
        for &row in &gates {
            self.state.work[row].load = is_open.into();
            self.land.set_building(self.area(row), self.entity_id(row));
        }
        if gates.is_empty() { Err(Refusal::NotAGate) } else { Ok(()) }
    }

    /// A site on which no work has been done gives its cost back.
    pub(super) fn destroy(&mut self, rows: &[Row]) -> Result<(), Refusal> {
        for &row in rows {
            if self.state.health[row].unbuilt == self.kind(row).time {
                let cost = self.kind(row).cost;
                self.earn(self.owner(row), &cost);
            }
            self.kill(row);
        }
        Ok(())
    }
}
