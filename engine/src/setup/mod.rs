//! Beginning a game: the map's own things, the players' settlements, and their armies.

mod armies;

use std::sync::Arc;

use tabor_formats::internal::mods::Files;
use tabor_formats::internal::{Library, unknown};
use tabor_formats::map::{Area, Cell, Gate, Map, Properties};

use crate::land::{kind_of, wall_and_gate};
use crate::place::spiral;
use crate::rules::{Ground, KindId, Rules};
use crate::state::{Clock, Player, PlayerId, Tick};
use crate::{Angle, CELL, Game, Place};

/// Cells from a start to its deposits, and the 256ths of a turn between them.
const DEPOSIT_DISTANCE: i32 = 26;
const DEPOSIT_TURN: i32 = 22;

#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub files: Arc<Files>,
    pub scenario: String,
    pub seed: u64,
    /// In place of the scenario's own.
    pub map: Option<Map>,
    /// The armies that are there at the start are scaled to make so many units in all.
    pub units: Option<u32>,
    /// Seconds of peace, in place of the scenario's.
    pub peace: Option<u32>,
    /// For the first player, in place of the scenario's.
    pub nation: Option<String>,
}

pub fn position(what: &str, name: &str, known: &[&str]) -> Result<usize, Vec<String>> {
    known.iter().position(|known| *known == name).ok_or_else(|| vec![unknown(what, name, known)])
}

impl Game {
    /// With a `library`, the definitions' sprites and animations are checked too.
    pub fn new(setup: Setup, library: Option<&Library>) -> Result<Self, Vec<String>> {
        let rules = Rules::load(&setup.files, library)?;
        let scenario =
            position("scenario", &setup.scenario, &rules.scenarios.iter().map(|it| &it.name[..]).collect::<Vec<_>>())?;
        let nations: Vec<&str> = rules.nations.iter().map(|nation| &nation.name[..]).collect();
        let nation = setup.nation.as_ref().map(|name| position("nation", name, &nations)).transpose()?;
        let named = |cause: String| vec![format!("scenario {}: {cause}", setup.scenario)];
        let map = match (setup.map, &rules.scenarios[scenario].ground) {
            (Some(map), _) => map,
            (None, Ground::Generated(landscape)) => {
                tabor_zonegen::generate(landscape).map_err(|error| named(error.to_string()))?
            }
            (None, Ground::File(path)) => {
                let file = setup.files.get(path).ok_or_else(|| named(setup.files.missing(path)))?;
                Map::parse(&file.origin, &file.bytes).map_err(|errors| errors.texts())?
            }
        };
        let mut game = Self::bare(setup.files.clone(), rules, scenario, map.into()).map_err(named)?;
        let peace =
            setup.peace.map_or(game.scenario().peace, |seconds| seconds.min(86_400) as i32 * crate::TICKS_PER_SECOND);
        game.state.clock.push(Clock { random: bytemuck::cast(setup.seed), ..Clock::default() });
        game.seat_players(nation).map_err(named)?;
        game.adopt_map_things();
        game.keep_timetable();
        game.settle_land();
        if game.scenario().settles {
            game.players().try_for_each(|player| game.found_settlement(player)).map_err(named)?;
        }
        game.muster(setup.units).map_err(named)?;
        game.state.clock[0].peace_until = Tick(peace);
        game.count_heads();
        game.count_houses();
        Ok(game)
    }

    /// A player for whom the map has no start gets one on a ring round its middle.
    fn seat_players(&mut self, first_nation: Option<usize>) -> Result<(), String> {
        let (zones, sides) = (self.land.zones(0), &self.rules.scenarios[self.scenario].sides);
        let list = zones.list();
        let reached = |from: &Cell| {
            list.iter().step_by(list.len() / 64 + 1).filter(|to| zones.is_reachable(*from, to.centre)).count()
        };
        let home = list.iter().map(|zone| zone.centre).max_by_key(reached).ok_or("the map has no land to stand on")?;
        let middle = Place::middle_of(self.source.area());
        self.state.players.push(Player::default());
        for (side, number) in sides.iter().zip(1..) {
            let given = self.source.starts.iter().find(|start| start.player == number).map(|start| start.at);
            let way = Place::new(0, -1000).rotated(Angle(160 + 256 * (number as i32 - 1) / sides.len() as i32));
            let on_ring = middle + Place::new(middle.scaled(way.x, 1400).x, middle.scaled(way.y, 1400).y);
            let start = given
                .filter(|&at| zones.is_open(at))
                .or_else(|| zones.nearest_reachable(home, given.unwrap_or(on_ring.cell())));
            let nation = first_nation.filter(|_| number == 1).unwrap_or(side.nation) as i32;
            let start = Place::of(start.unwrap_or(home));
            self.state.players.push(Player { nation, team: side.team, start, stock: side.stock, ..Player::default() });
        }
        self.state.upgrades = vec![Vec::new(); self.state.players.len()];
        self.state.dangers = self.state.upgrades.clone();
        self.apply_upgrades();
        Ok(())
    }

    /// What belongs to a player who is not in the game is nobody's.
    fn adopt_map_things(&mut self) {
        let (map, players) = (self.source.clone(), self.state.players.len() as i32);
        let owner = |properties: &Properties| {
            let number = properties.get("player").and_then(|player| player.to_string().parse().ok());
            PlayerId(number.filter(|number| (0..players).contains(number)).unwrap_or(0))
        };
        for object in &map.objects {
            let Some(kind) = kind_of(object, &self.rules) else { continue };
            let [width, height] = self.rules[kind].size;
            self.put(kind, owner(&object.properties), Cell::new(object.at.x + width / 2, object.at.y + height / 2));
        }
        let Some([plain, gate]) = wall_and_gate(&self.rules) else { return };
        for layer in [Some(Gate::Closed), Some(Gate::Open), None] {
            for wall in map.walls.iter().filter(|wall| wall.gate == layer) {
                for cell in wall.from.line_to(wall.to) {
                    let row = self.put(if layer.is_some() { gate } else { plain }, owner(&wall.properties), cell);
                    row.into_iter().for_each(|row| self.state.work[row].load = i32::from(layer == Some(Gate::Open)));
                }
            }
        }
    }

    /// Puts a unit near a cell, or a finished building on it whatever the ground, unless another is in the way.
    pub(crate) fn put(&mut self, kind: KindId, owner: PlayerId, cell: Cell) -> Option<usize> {
        if !self.rules[kind].is_building {
            let open = self.land.open_near(self.rules[kind].mover, cell)?;
            return self.add_unit(kind, owner, Place::of(open));
        }
        let plot = self.plot(kind, cell);
        let is_free = |plot: Area| {
            self.source.area().contains(plot.last()) && plot.cells().all(|cell| self.land.building_on(cell).0 == 0)
        };
        let fits = is_free(plot) || self.objection(owner, kind, plot).is_none();
        fits.then(|| self.erect(kind, owner, self.state.players[owner.index()].nation, plot)).flatten()
    }

    fn found_settlement(&mut self, id: PlayerId) -> Result<(), String> {
        let (rules, player) = (self.rules.clone(), self.state.players[id.index()]);
        let (inwards, start) = ((Place::middle_of(self.source.area()) - player.start).angle(), player.start);
        let along = |turn: i32, cells: i32| {
            (start + Place::new(0, -cells * CELL).rotated(inwards.turned(turn))).within(self.source.area()).cell()
        };
        let kit = rules.nations[player.nation as usize].starts_with.iter();
        let (buildings, units): (Vec<_>, Vec<_>) = kit.partition(|(kind, _)| rules[*kind].is_building);
        let buildings = buildings
            .into_iter()
            .flat_map(|&(kind, count)| std::iter::repeat_n((kind, id, along(128, 0)), count as usize));
        let deposits = rules.scenarios[self.scenario].deposits.iter().zip(0..);
        let deposits =
            deposits.map(|(&kind, place)| (kind, PlayerId::NOBODY, along(70 + DEPOSIT_TURN * place, DEPOSIT_DISTANCE)));
        let (door, all) = (along(0, 12), buildings.chain(deposits).collect::<Vec<_>>());
        let door = self.land.zones(0).nearest_reachable(start.cell(), door).unwrap_or(door);
        for (kind, owner, near) in all {
            let plot = [3, 1]
                .into_iter()
                .find_map(|margin| self.find_plot(owner, kind, near, door, margin).filter(|plot| !plot.contains(door)));
            // On a cramped map he makes do without.
            plot.into_iter().for_each(|plot| _ = self.erect(kind, owner, player.nation, plot));
        }
        self.settle_land();
        let units = units.into_iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count as usize));
        for (kind, cell) in units.zip(spiral(door, 64, inwards.0 >= 128).step_by(3).chain(std::iter::repeat(door))) {
            let cell = if self.land.zones(0).is_reachable(door, cell) { cell } else { door };
            self.put(kind, id, cell)
                .ok_or_else(|| format!("there is no room for player {}'s {}", id.0, rules[kind].name))?;
        }
        Ok(())
    }
}
