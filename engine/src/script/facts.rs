//! The game's things as scripts get them.

use serde_json::{Value, json};
use tabor_formats::map::Region;
use tabor_zonegen::Ranked;

use crate::rules::mission::Objective;
use crate::state::{Progress, Row, Senses};
use crate::{Entity, Game, PlayerId};

pub fn describe_spot(Ranked { spot, score, terms, .. }: Ranked) -> Value {
    json!({
        "at": spot.at,
        "zone": spot.zone.map(|zone| zone.0),
        "score": score,
        "terms": terms.iter().map(|term| (term.name, term.points)).collect::<Value>(),
        "waysIn": spot.ways_in(),
        "sightLine": spot.sight_line,
        "openDirections": spot.open_directions().collect::<Vec<_>>(),
        "isMarked": spot.mark.is_some(),
    })
}

impl Game {
    pub(super) fn describe_map(&self) -> Value {
        let map = &self.source;
        let rules = self.source.spot_rules;
        let objects = map.objects.iter().map(|it| json!({ "kind": it.kind, "at": it.at, "properties": it.properties }));
        json!({
            "width": map.width(),
            "height": map.height(),
            "properties": map.properties,
            "objects": objects.collect::<Value>(),
            "spotRules": { "radius": rules.radius, "longSight": rules.long_sight, "sightLimit": rules.sight_limit },
        })
    }

    pub(super) fn describe_regions(&self) -> Value {
        let describe = |region: &Region| {
            let area = region.area();
            json!({ "name": region.name, "from": area.first(), "to": area.last(), "properties": region.properties })
        };
        self.source.regions.iter().map(describe).collect()
    }

    pub(super) fn describe_objectives(&self) -> Value {
        let describe = |(objective, progress): (&Objective, &Progress)| {
            json!({
                "name": objective.name,
                "text": objective.text.plain,
                "player": Some(objective.player).filter(|&player| player != PlayerId::NOBODY),
                "state": progress.state.name(),
                "at": objective.region.map(|region| self.middle_of_region(region)),
            })
        };
        self.mission().objectives.iter().zip(&self.state.objectives).map(describe).collect()
    }

    pub(super) fn describe(&self, row: Row) -> Value {
        let state = &self.state;
        let kind = self.kind(row);
        let noise = |it: Senses| json!({ "at": it.noise.cell(), "tick": it.heard.0, "isShot": it.is_shot != 0 });
        json!({
            "id": self.entity_id(row),
            "kind": kind.name,
            "player": self.owner(row),
            "nation": self.rules.nations[state.identity[row].nation as usize].name,
            "at": self.at(row).cell(),
            "facing": state.body[row].facing.degrees(),
            "health": self.health(row),
            "maxHealth": self.stats(row).health,
            "task": self.task(row).name(),
            "isBuilding": kind.is_building,
            "isFinished": state.health[row].unbuilt == 0,
            "isMoving": state.motion[row].is_busy(),
            "isFighting": state.arms[row].foe != Entity::NONE,
            "noise": Some(state.senses[row]).filter(|it| it.heard.0 > 0).map(noise),
            "queue": self.queue(row).map(|item| self.item(item).name).collect::<Vec<_>>(),
        })
    }

    pub(super) fn describe_player(&self, id: PlayerId) -> Value {
        let player = self.state.players[id.index()];
        json!({
            "id": id,
            "nation": self.rules.nations[player.nation as usize].name,
            "team": player.team,
            "start": player.start.cell(),
            "stock": self.amounts(player.stock),
            "population": player.population,
            "room": player.room,
            "kills": player.kills,
            "losses": player.losses,
            "upgrades": self.state.upgrades[id.index()].iter().map(|&it| &self.rules.upgrades[it as usize].name).collect::<Vec<_>>(),
            "bot": self.bot_of(id),
            "isDefeated": player.is_defeated != 0,
        })
    }
}
