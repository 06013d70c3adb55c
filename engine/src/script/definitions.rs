//! Definitions as scripts get them.

use serde_json::{Value, json};

use crate::rules::{KindId, LAYERS, Layers, Stock};
use crate::{CELL, Game, TICKS_PER_SECOND};

/// A choice as scripts spell it, like `air`.
fn word(choice: impl std::fmt::Debug) -> String {
    format!("{choice:?}").to_lowercase()
}

fn layer_names(layers: Layers) -> Vec<String> {
    LAYERS.into_iter().filter(|&(_, layer)| layers.contains(layer)).map(|(_, layer)| word(layer)).collect()
}

/// The number with up to three decimals. It is made from its text, which is the same on every machine.
fn decimal(thousandths: i32) -> Value {
    serde_json::from_str(&format!("{}.{:03}", thousandths / 1000, thousandths % 1000)).unwrap_or_default()
}

fn seconds(ticks: i32) -> Value {
    decimal(ticks * (1000 / TICKS_PER_SECOND))
}

impl Game {
    pub(super) fn amounts(&self, stock: Stock) -> Value {
        self.rules.resources.iter().map(|resource| &resource.name).zip(stock).collect()
    }

    fn rates(&self, thousandths: Stock) -> Value {
        self.rules.resources.iter().map(|resource| &resource.name).zip(thousandths.map(decimal)).collect()
    }

    fn kind_names<'a>(&self, kinds: impl IntoIterator<Item = &'a KindId>) -> Vec<&str> {
        kinds.into_iter().map(|&kind| &self.rules[kind].name[..]).collect()
    }

    fn upgrade_names<'a>(&self, upgrades: impl IntoIterator<Item = &'a usize>) -> Vec<&str> {
        upgrades.into_iter().map(|&upgrade| &self.rules.upgrades[upgrade].name[..]).collect()
    }

    pub(super) fn describe_kind(&self, id: KindId) -> Value {
        let kind = &self.rules[id];
        let mut facts = json!({
            "name": kind.name,
            "title": kind.title,
            "lineage": kind.lineage,
            "isBuilding": kind.is_building,
            "isWorker": kind.stats.carries > 0,
            "cost": self.amounts(kind.cost),
            "health": kind.stats.health,
            "damage": kind.stats.damage,
            "range": kind.stats.range / CELL,
            "speed": (kind.stats.speed * TICKS_PER_SECOND + CELL / 2) / CELL,
            "sight": kind.sight / CELL,
        });
        if !self.revision.describes_kinds_in_full() {
            return facts;
        }
        let resource = |&place: &usize| &self.rules.resources[place].name;
        facts["properties"] = kind.properties.clone();
        facts["movesOn"] = json!(word(kind.layer));
        facts["form"] = json!(kind.is_building.then(|| word(kind.form)));
        facts["weapon"] = json!(kind.weapon.as_ref().map(|weapon| json!({
            "hits": layer_names(weapon.hits),
            "cost": self.amounts(weapon.cost),
            "hasBlast": weapon.missile.is_some_and(|missile| missile.blast > 0),
        })));
        facts["abilities"] = kind.abilities.iter().map(|&place| &self.rules.abilities[place].name[..]).collect();
        facts["needs"] = json!(self.kind_names(&kind.needs));
        facts["upkeep"] = self.rates(kind.upkeep);
        facts["income"] = self.rates(kind.income);
        facts["room"] = json!(kind.room);
        facts["trains"] = json!(self.kind_names(&kind.trains));
        facts["researches"] = json!(self.upgrade_names(&kind.researches));
        facts["stores"] = json!(kind.stores.iter().map(resource).collect::<Vec<_>>());
        facts["yields"] = json!(kind.yields.as_ref().map(resource));
        facts["workers"] = json!(kind.workers);
        facts
    }

    pub(super) fn describe_resources(&self) -> Value {
        let describe = |it: &crate::rules::Resource| json!({ "name": it.name, "title": it.title, "isCarried": it.is_carried, "properties": it.properties });
        self.rules.resources.iter().map(describe).collect()
    }

    pub(super) fn describe_scenario(&self) -> Value {
        let scenario = self.scenario();
        json!({ "name": scenario.name, "title": scenario.title, "properties": scenario.properties })
    }

    pub(super) fn describe_nation(&self, name: &str) -> Option<Value> {
        let nation = self.rules.nations.iter().find(|nation| nation.name == name)?;
        Some(json!({
            "name": name,
            "title": nation.title,
            "units": self.kind_names(&nation.units),
            "buildings": self.kind_names(&nation.buildings),
            "upgrades": self.upgrade_names(&nation.upgrades),
            "properties": nation.properties,
        }))
    }

    pub(super) fn describe_upgrade(&self, name: &str) -> Option<Value> {
        let it = self.rules.upgrades.iter().find(|upgrade| upgrade.name == name)?;
        Some(json!({ "name": name, "title": it.title, "cost": self.amounts(it.cost), "properties": it.properties }))
    }

    pub(super) fn describe_ability(&self, name: &str) -> Option<Value> {
        let ability = self.rules.abilities.iter().find(|ability| ability.name == name)?;
        Some(json!({
            "name": name,
            "title": ability.title,
            "target": word(ability.target),
            "affects": word(ability.affects),
            "range": ability.range / CELL,
            "radius": ability.radius / CELL,
            "cost": self.amounts(ability.cost),
            "cooldown": seconds(ability.cooldown),
            "damage": ability.damage,
            "heals": ability.heals,
            "isAutomatic": ability.is_automatic,
            "isAura": ability.is_aura,
            "properties": ability.properties,
        }))
    }

    pub(super) fn describe_effect(&self, name: &str) -> Option<Value> {
        let effect = self.rules.effects.iter().find(|effect| effect.name == name)?;
        Some(json!({ "name": name, "properties": effect.properties }))
    }
}
