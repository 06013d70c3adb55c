//! What scripts ask of the game and do to it. `engine.d.ts` describes each call.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tabor_formats::internal::unknown;
use tabor_formats::map::Cell;
use tabor_zonegen::{Situation, ZoneId};

use crate::rules::{KindId, RESOURCES};
use crate::state::{Life, MAX_PLAYERS, MOST};
use crate::{CELL, Command, Entity, Event, Game, Order, Place, PlayerId};

const MOST_SAID: usize = 1000;

pub struct Arguments(pub Vec<Value>);

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Query {
    player: Option<PlayerId>,
    kind: Option<String>,
    is_building: Option<bool>,
    task: Option<String>,
    near: Option<[i64; 2]>,
    within: Option<u16>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Plight {
    from: Option<[i64; 2]>,
    #[serde(default)]
    threats: Vec<[i64; 2]>,
    ally: Option<[i64; 2]>,
    side: Option<String>,
    profile: Option<String>,
}

impl Arguments {
    pub fn get<T: DeserializeOwned>(&self, place: usize) -> Result<T, String> {
        T::deserialize(self.0.get(place).unwrap_or(&Value::Null))
            .map_err(|error| format!("argument {}: {error}", place + 1))
    }
}

impl Game {
    /// The nearest on the map.
    fn cell(&self, at: [i64; 2]) -> Cell {
        let [x, y] = at.map(|part| part.clamp(0, 1 << 16) as u32);
        self.land.map.area().nearest(Cell::new(x, y))
    }

    /// The nearest that a walker can stand on, since a start lies under its hall.
    fn footing(&self, at: Cell) -> Cell {
        self.land.open_near(0, at).unwrap_or(at)
    }

    fn known_player(&self, player: PlayerId) -> Result<PlayerId, String> {
        (player.index() < self.state.players.len()).then_some(player).ok_or(format!("there is no player {}", player.0))
    }

    fn known_kind(&self, name: &str) -> Result<KindId, String> {
        let names = || self.rules.kinds.iter().map(|kind| &kind.name[..]).collect::<Vec<_>>();
        self.rules.kind_named(name).ok_or_else(|| unknown("kind", name, &names()))
    }

    /// Gives nothing for a call that is not among those that only look.
    pub(super) fn answer(&mut self, call: &str, given: &Arguments) -> Result<Option<Value>, String> {
        let player = |place: usize| self.known_player(given.get(place)?);
        let cell = |place: usize| given.get(place).map(|at| self.cell(at));
        let zones = self.land.zones(0);
        Ok(Some(match call {
            "tick" => json!(self.now().0),
            "alive" => json!(
                given.get::<Vec<Entity>>(0)?.into_iter().filter(|&id| self.find(id).is_some()).collect::<Vec<_>>()
            ),
            "find" => json!(self.query(given.get::<Option<Query>>(0)?.unwrap_or_default())?),
            "get" => self.find(given.get(0)?).map_or(Value::Null, |row| self.describe(row)),
            "component" => self.component(given.get(0)?, &given.get::<String>(1)?)?,
            "formations" => {
                let owner = player(0)?;
                let is_his = |&row: &usize| self.state.identity[row].life == Life::BANNER && self.owner(row) == owner;
                let formation = |row: usize| {
                    let members: Vec<Entity> = self.members(row).into_iter().map(|member| self.name(member)).collect();
                    let (shape, at) = (self.state.drill[row].shape.name(), self.at(row).cell());
                    (!members.is_empty())
                        .then(|| json!({ "shape": shape, "at": at, "task": self.task(row).name(), "members": members }))
                };
                (0..self.state.identity.len()).filter(is_his).filter_map(formation).collect()
            }
            "players" => self.players().map(|player| self.describe_player(player)).collect(),
            "player" => self.describe_player(player(0)?),
            "map" => {
                let map = &self.source;
                let objects =
                    map.objects.iter().map(|it| json!({ "kind": it.kind, "at": it.at, "properties": it.properties }));
                json!({ "width": map.width(), "height": map.height(), "properties": map.properties, "objects": objects.collect::<Value>() })
            }
            "path" => {
                let danger = self.danger(self.known_player(given.get::<Option<PlayerId>>(2)?.unwrap_or_default())?);
                json!(zones.path_avoiding(self.footing(cell(0)?), self.footing(cell(1)?), &danger))
            }
            "zones" => {
                let links = |zone: &tabor_zonegen::Zone| zone.links.iter().map(|link| link.0.0).collect::<Vec<_>>();
                zones
                    .list()
                    .iter()
                    .map(|it| json!({ "id": it.id.0, "centre": it.centre, "area": it.area, "links": links(it) }))
                    .collect()
            }
            "zoneAt" => json!(zones.zone_at(cell(0)?).map(|zone| zone.0)),
            "danger" => json!(self.danger(player(0)?).get(ZoneId(given.get(1)?))),
            "findPlot" => {
                let (kind, player) = (self.known_kind(&given.get::<String>(0)?)?, player(1)?);
                let near = Some(cell(2)?).filter(|_| self.rules[kind].is_building);
                let plot = near.and_then(|near| self.find_plot(player, kind, near, self.footing(near), 2));
                json!(plot.map(|plot| Cell::new(plot.first().x + plot.width() / 2, plot.first().y + plot.height() / 2)))
            }
            "savePositions" => self.save_positions(given.get::<Option<Plight>>(0)?.unwrap_or_default())?,
            _ => return Ok(None),
        }))
    }

    pub(super) fn act(&mut self, call: &str, given: &Arguments) -> Result<Value, String> {
        let player = |place: usize| self.known_player(given.get(place)?);
        match call {
            "order" => {
                let order =
                    Order { player: player(0)?, to: given.get(1)?, command: Command::from_json(given.get(2)?)? };
                let refusal = self.obey(&order).err();
                self.settle_land();
                return Ok(json!(refusal));
            }
            "spawn" => {
                let row = self.put(self.known_kind(&given.get::<String>(0)?)?, player(1)?, self.cell(given.get(2)?));
                self.settle_land();
                return Ok(json!(row.map(|row| self.name(row))));
            }
            "hurt" => {
                match (self.find(given.get(0)?), given.get::<i64>(1)?.clamp((-MOST).into(), MOST.into()) as i32) {
                    (Some(row), amount @ ..0) => {
                        self.state.health[row].wounds = (self.state.health[row].wounds + amount).max(0)
                    }
                    (Some(row), amount) => self.wound(row, amount, PlayerId::NOBODY),
                    (None, _) => {}
                }
            }
            "remove" => self.find(given.get(0)?).into_iter().for_each(|row| self.remove(row)),
            "give" => {
                let (player, mut stock) = (player(0)?, [0; RESOURCES.len()]);
                for (name, amount) in given.get::<BTreeMap<String, i32>>(1)? {
                    stock[RESOURCES
                        .iter()
                        .position(|known| *known == name)
                        .ok_or_else(|| unknown("resource", &name, &RESOURCES))?] = amount;
                }
                self.earn(player, &stock);
            }
            "say" => {
                let text = given.get::<String>(0)?.chars().take(MOST_SAID).collect();
                self.events.push(Event::Said(given.get::<Option<PlayerId>>(1)?.unwrap_or_default(), text));
            }
            "win" => match given.get::<usize>(0)? {
                _ if self.state.clock[0].winner != 0 => {}
                0 => self.state.clock[0].winner = -1,
                team @ ..=MAX_PLAYERS => self.state.clock[0].winner = team as i32,
                team => return Err(format!("there is no team {team}")),
            },
            "defeat" => self.defeat(player(0)?),
            "setDanger" => {
                let (player, zone, percent) = (player(0)?, given.get::<i32>(1)?, given.get::<u16>(2)?);
                let others = self.state.dangers[player.index()]
                    .as_chunks::<2>()
                    .0
                    .iter()
                    .copied()
                    .filter(|[own, _]| *own != zone);
                self.state.dangers[player.index()] =
                    others.chain((percent > 0).then_some([zone, percent.into()])).flatten().collect();
            }
            _ => return Err("there is no such call".into()),
        }
        Ok(Value::Null)
    }

    fn query(&self, query: Query) -> Result<Vec<Entity>, String> {
        let is_kin: Vec<bool> = self
            .rules
            .kinds
            .iter()
            .map(|kind| query.kind.as_ref().is_none_or(|name| kind.lineage.contains(name)))
            .collect();
        if let Some(name) = query.kind.as_ref().filter(|_| !is_kin.contains(&true)) {
            self.known_kind(name)?;
        }
        let near = query.near.map(|at| Place::of(self.cell(at)));
        let distance = |row: usize| near.map_or(0, |near| near.distance(self.nearest_part(row, near)));
        let suits = |&row: &usize| {
            is_kin[self.state.identity[row].kind.index()]
                && query.player.is_none_or(|player| self.owner(row) == player)
                && query.is_building.is_none_or(|wanted| self.kind(row).is_building == wanted)
                && query.within.is_none_or(|cells| distance(row) <= i32::from(cells) * CELL)
                && query.task.as_ref().is_none_or(|task| self.task(row).name() == *task)
        };
        let mut rows: Vec<usize> = self.rows().filter(suits).collect();
        rows.sort_by_cached_key(|&row| distance(row));
        Ok(rows.into_iter().map(|row| self.name(row)).collect())
    }

    fn describe(&self, row: usize) -> Value {
        let (state, kind) = (&self.state, self.kind(row));
        let name = |&item: &i32| {
            if item < 0 { &self.rules.upgrades[!item as usize].name } else { &self.rules.kinds[item as usize].name }
        };
        json!({
            "id": self.name(row),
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
            "queue": state.queue[row].iter().map(name).collect::<Vec<_>>(),
        })
    }

    fn describe_player(&self, id: PlayerId) -> Value {
        let player = self.state.players[id.index()];
        json!({
            "id": id,
            "nation": self.rules.nations[player.nation as usize].name,
            "team": player.team,
            "start": player.start.cell(),
            "stock": RESOURCES.into_iter().zip(player.stock).collect::<BTreeMap<_, _>>(),
            "population": player.population,
            "room": player.room,
            "kills": player.kills,
            "losses": player.losses,
            "upgrades": self.state.upgrades[id.index()].iter().map(|&it| &self.rules.upgrades[it as usize].name).collect::<Vec<_>>(),
            "isDefeated": player.is_defeated != 0,
        })
    }

    fn component(&self, id: Entity, name: &str) -> Result<Value, String> {
        let mut tables = self.state.tables();
        tables.retain(|(_, table, is_own)| *is_own && !table.fields().is_empty());
        let names: Vec<&str> = tables.iter().map(|table| table.0).collect();
        let (_, table, _) =
            tables.iter().find(|table| table.0 == name).ok_or_else(|| unknown("component", name, &names))?;
        let fields = |row: usize| {
            table.fields().into_iter().map(|field| field.name).zip(table.row(row).iter().copied()).collect()
        };
        Ok(self.find(id).map_or(Value::Null, fields))
    }

    fn save_positions(&mut self, plight: Plight) -> Result<Value, String> {
        let (name, profiles) = (plight.profile.as_deref().unwrap_or("flee"), self.source.profiles());
        let profile = profiles
            .get(name)
            .ok_or_else(|| unknown("profile", name, &profiles.keys().map(String::as_str).collect::<Vec<_>>()))?;
        let (threats, mut now): (Vec<Cell>, _) =
            (plight.threats.iter().map(|&at| self.cell(at)).collect(), Situation::default());
        (now.from, now.ally) = (plight.from.map(|at| self.footing(self.cell(at))), plight.ally.map(|at| self.cell(at)));
        (now.enemies, now.dangers, now.side) = (&threats, &threats, plight.side.as_deref());
        let (spots, zones) = self.land.spots();
        let sound = spots.rank(zones, profile, &now).into_iter().filter(|ranked| ranked.flaw.is_none());
        let described = sound.map(|tabor_zonegen::Ranked { spot, score, .. }| {
            json!({
                "at": spot.at,
                "score": score,
                "waysIn": spot.ways_in(),
                "sightLine": spot.sight_line,
                "openDirections": spot.open_directions().collect::<Vec<_>>(),
                "isMarked": spot.mark.is_some(),
            })
        });
        Ok(described.collect())
    }
}
