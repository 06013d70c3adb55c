//! What scripts ask of the game. `engine.d.ts` describes each call.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::map::{Area, Cell};
use tabor_zonegen::{Situation, ZoneId, can_see};

use super::facts::describe_spot;
use super::stats::StatsInThousandths;
use crate::place::spiral;
use crate::rules::{Kind, KindId, WALKERS};
use crate::state::{Life, NamedTable, Row};
use crate::walks::Flood;
use crate::{Angle, CELL, Entity, Game, Place, PlayerId};

/// Cells within which a resource is looked for.
const RESOURCE_REACH: i32 = 128;
const MAX_THREATS: usize = 256;

pub struct Arguments(pub Vec<Value>);

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct EntityQuery {
    player: Option<PlayerId>,
    kind: Option<String>,
    kinds: Option<BTreeSet<String>>,
    is_building: Option<bool>,
    task: Option<String>,
    near: Option<[i64; 2]>,
    within: Option<u16>,
    region: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavePositionQuery {
    from: Option<[i64; 2]>,
    #[serde(default)]
    threats: Vec<[i64; 2]>,
    dangers: Option<Vec<[i64; 2]>>,
    ally: Option<[i64; 2]>,
    side: Option<String>,
    profile: Option<String>,
    most: Option<usize>,
}

impl Arguments {
    pub fn get<T: DeserializeOwned>(&self, place: usize) -> Result<T, Diagnostic> {
        T::deserialize(self.0.get(place).unwrap_or(&Value::Null))
            .map_err(|error| Diagnostic::new(format!("argument {}: {error}", place + 1)))
    }
}

impl Game {
    /// The nearest on the map.
    pub(super) fn cell(&self, at: [i64; 2]) -> Cell {
        let [x, y] = at.map(|part| part.clamp(0, 1 << 16) as u32);
        self.land.map.area().nearest(Cell::new(x, y))
    }

    /// The nearest that a walker can stand on, since a start lies under its hall.
    fn nearest_open_cell(&self, at: Cell) -> Cell {
        self.open_near(WALKERS, at).unwrap_or(at)
    }

    pub(super) fn known_player(&self, player: PlayerId) -> Result<PlayerId, Diagnostic> {
        (player.index() < self.state.players.len())
            .then_some(player)
            .ok_or_else(|| Diagnostic::new(format!("there is no player {}", player.0)))
    }

    pub(super) fn known_kind(&self, name: &str) -> Result<KindId, Diagnostic> {
        let names = || self.rules.kinds.iter().map(|kind| &kind.name[..]).collect::<Vec<_>>();
        self.rules.kind_named(name).ok_or_else(|| unknown("kind", name, &names()))
    }

    /// Gives nothing for a call that is not among those that only look.
    pub(super) fn answer(&mut self, call: &str, given: &Arguments) -> Result<Option<Value>, Diagnostic> {
        let player = |place: usize| self.known_player(given.get(place)?);
        let cell = |place: usize| given.get(place).map(|at| self.cell(at));
        let zones = self.land.zones(WALKERS);
        Ok(Some(match call {
            "tick" => json!(self.now().0),
            "alive" => json!(
                given.get::<Vec<Entity>>(0)?.into_iter().filter(|&id| self.find(id).is_some()).collect::<Vec<_>>()
            ),
            "find" => json!(self.query(given.get::<Option<EntityQuery>>(0)?.unwrap_or_default())?),
            "get" => self.find(given.get(0)?).map_or(Value::Null, |row| self.describe(row)),
            "component" => self.component(given.get(0)?, &given.get::<String>(1)?)?,
            "formations" => {
                let owner = player(0)?;
                let is_own = |&row: &Row| self.state.identity[row].life == Life::BANNER && self.owner(row) == owner;
                let formation = |row: Row| {
                    let members: Vec<Entity> =
                        self.members(row).into_iter().map(|member| self.entity_id(member)).collect();
                    let shape = self.state.drill[row].shape.name();
                    let at = self.at(row).cell();
                    (!members.is_empty())
                        .then(|| json!({ "shape": shape, "at": at, "task": self.task(row).name(), "members": members }))
                };
                self.state.rows().filter(is_own).filter_map(formation).collect()
            }
            "players" => self.players().map(|player| self.describe_player(player)).collect(),
            "player" => self.describe_player(player(0)?),
            "map" => self.describe_map(),
            "kind" => {
                self.rules.kind_named(&given.get::<String>(0)?).map_or(Value::Null, |kind| self.describe_kind(kind))
            }
            "kinds" => self.rules.kinds.iter().map(|kind| &kind.name[..]).collect(),
            "resources" => self.describe_resources(),
            "regions" => self.describe_regions(),
            "objectives" => self.describe_objectives(),
            "scenario" => self.describe_scenario(),
            "nation" => json!(self.describe_nation(&given.get::<String>(0)?)),
            "upgrade" => json!(self.describe_upgrade(&given.get::<String>(0)?)),
            "ability" => json!(self.describe_ability(&given.get::<String>(0)?)),
            "effect" => json!(self.describe_effect(&given.get::<String>(0)?)),
            "stats" => json!(self.find(given.get(0)?).map(|row| StatsInThousandths::of(*self.stats(row)))),
            "cooldown" => {
                let ability = self.rules.ability_named(&given.get::<String>(1)?)?;
                json!(self.find(given.get(0)?).map_or(0, |row| self.cooldown_left(row, ability)))
            }
            "offers" => {
                let items = self.find(given.get(0)?).map(|row| self.offers(row)).unwrap_or_default();
                items.into_iter().map(|item| self.item(item).name).collect()
            }
            "peace" => json!((self.state.clock[0].peace_until.0 - self.now().0).max(0)),
            "briefing" => self.briefing(player(0)?),
            "canSee" => json!(can_see(&self.land.sight, cell(0)?, cell(1)?)),
            "sightLine" => {
                let angle = Angle::from_degrees(given.get(1)?);
                let most = given.get::<Option<u8>>(2)?.unwrap_or(u8::MAX);
                json!(self.sight_along(Place::of(cell(0)?), angle, most.into()))
            }
            "findResource" => {
                let name = given.get::<String>(0)?;
                let near = self.nearest_open_cell(cell(1)?);
                let resource = self.rules.resource_named(&name)?;
                json!(self.find_resource(resource, near))
            }
            "path" => {
                let danger = self.danger(self.known_player(given.get::<Option<PlayerId>>(2)?.unwrap_or_default())?);
                let (from, to) = (self.nearest_open_cell(cell(0)?), self.nearest_open_cell(cell(1)?));
                json!(crate::walks::path(zones, from, to, &danger, self.revision))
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
                let kind = self.known_kind(&given.get::<String>(0)?)?;
                let player = player(1)?;
                let near = Some(cell(2)?).filter(|_| self.rules[kind].is_building);
                let plot = near.and_then(|near| self.find_plot(player, kind, near, self.nearest_open_cell(near), 2));
                json!(plot.map(|plot| Cell::new(plot.first().x + plot.width() / 2, plot.first().y + plot.height() / 2)))
            }
            "savePositions" => self.save_positions(given.get::<Option<SavePositionQuery>>(0)?.unwrap_or_default())?,
            _ => return Ok(None),
        }))
    }

    /// The nearest cell that yields a resource and that a walker at `from` can get at.
    fn find_resource(&self, resource: usize, from: Cell) -> Option<Cell> {
        let zones = self.land.zones(WALKERS);
        let is_turned = from.y >= self.source.height() / 2;
        let has_it = |at: &Cell| self.land.resource_at(*at) == Some(resource);
        let is_in_reach = |at: &Cell| spiral(*at, 1, false).any(|stand| zones.is_reachable(from, stand));
        let closest = spiral(from, RESOURCE_REACH, is_turned).filter(has_it).find(is_in_reach)?;
        if !self.revision.searches_go_by_the_walk() {
            return Some(closest);
        }
        let mut flood = Flood::new(zones, from, RESOURCE_REACH as u32, is_turned);
        flood.find_map(|stand| spiral(stand, 1, is_turned).find(has_it)).or(Some(closest))
    }

    fn areas_named(&self, name: &str) -> Result<Vec<Area>, Diagnostic> {
        let regions = &self.source.regions;
        let areas: Vec<Area> =
            regions.iter().filter(|region| region.name == name).map(|region| region.area()).collect();
        if areas.is_empty() {
            return Err(unknown("region", name, &regions.iter().map(|region| &region.name[..]).collect::<Vec<_>>()));
        }
        Ok(areas)
    }

    fn query(&self, query: EntityQuery) -> Result<Vec<Entity>, Diagnostic> {
        let is_kin: Vec<bool> = self
            .rules
            .kinds
            .iter()
            .map(|kind| query.kind.as_ref().is_none_or(|name| kind.lineage.contains(name)))
            .collect();
        if let Some(name) = query.kind.as_ref().filter(|_| !is_kin.contains(&true)) {
            self.known_kind(name)?;
        }
        for name in query.kinds.iter().flatten() {
            self.known_kind(name)?;
        }
        let is_listed = |kind: &Kind| query.kinds.as_ref().is_none_or(|names| names.contains(&kind.name));
        let is_wanted: Vec<bool> =
            self.rules.kinds.iter().zip(is_kin).map(|(kind, is_kin)| is_kin && is_listed(kind)).collect();
        let areas = query.region.as_deref().map(|name| self.areas_named(name)).transpose()?;
        let near = query.near.map(|at| Place::of(self.cell(at)));
        let distance = |row: Row| near.map_or(0, |near| near.distance(self.nearest_part(row, near)));
        let suits = |&row: &Row| {
            is_wanted[self.state.identity[row].kind.index()]
                && query.player.is_none_or(|player| self.owner(row) == player)
                && query.is_building.is_none_or(|wanted| self.kind(row).is_building == wanted)
                && query.within.is_none_or(|cells| distance(row) <= i32::from(cells) * CELL)
                && areas.as_ref().is_none_or(|areas| areas.iter().any(|area| area.contains(self.at(row).cell())))
                && query.task.as_ref().is_none_or(|task| self.task(row).name() == *task)
        };
        let mut rows: Vec<Row> = self.rows().filter(suits).collect();
        rows.sort_by_cached_key(|&row| distance(row));
        Ok(rows.into_iter().map(|row| self.entity_id(row)).collect())
    }

    fn component(&self, id: Entity, name: &str) -> Result<Value, Diagnostic> {
        let mut tables = self.state.tables();
        tables.retain(|named| named.is_per_entity && !named.table.fields().is_empty());
        let names: Vec<&str> = tables.iter().map(|table| table.name).collect();
        let NamedTable { table, .. } =
            tables.iter().find(|table| table.name == name).ok_or_else(|| unknown("component", name, &names))?;
        let fields = |row: Row| {
            table.fields().into_iter().map(|field| field.name).zip(table.row(row.index()).iter().copied()).collect()
        };
        Ok(self.find(id).map_or(Value::Null, fields))
    }

    fn save_positions(&mut self, query: SavePositionQuery) -> Result<Value, Diagnostic> {
        let name = query.profile.as_deref().unwrap_or("flee");
        let profiles = self.source.profiles();
        let profile = profiles
            .get(name)
            .ok_or_else(|| unknown("profile", name, &profiles.keys().map(String::as_str).collect::<Vec<_>>()))?;
        let cells = |given: &[[i64; 2]]| given.iter().take(MAX_THREATS).map(|&at| self.cell(at)).collect::<Vec<_>>();
        let threats = cells(&query.threats);
        let dangers = cells(query.dangers.as_ref().unwrap_or(&query.threats));
        let mut now = Situation::default();
        now.from = query.from.map(|at| self.nearest_open_cell(self.cell(at)));
        now.ally = query.ally.map(|at| self.cell(at));
        now.enemies = &threats;
        now.dangers = &dangers;
        now.side = query.side.as_deref();
        let (spots, zones) = self.land.spots();
        let sound = spots.rank(zones, profile, &now).into_iter().filter(|ranked| ranked.flaw.is_none());
        Ok(sound.take(query.most.unwrap_or(usize::MAX)).map(describe_spot).collect())
    }
}
