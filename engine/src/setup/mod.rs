//! Beginning a game: the map's own things, the players' settlements, and their armies.

mod armies;
pub mod placed;

use std::sync::Arc;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::library::Library;
use tabor_formats::map::{Area, Cell, Map};
use tabor_formats::mods::Files;

use crate::place::spiral;
use crate::rules::mission::Mission;
use crate::rules::{KindId, NO_BOT, Rules, Scenario, ScenarioMap, Side, WALKERS, bot_path};
use crate::state::{Clock, MAX_PLAYERS, Player, PlayerId, Row, Tick, text_to_words};
use crate::triggers::{fit_mission, missing_regions};
use crate::{Angle, CELL, Entity, Game, Place};

/// Cells from a start to its deposits, and the 256ths of a turn between them.
const DEPOSIT_DISTANCE: i32 = 26;
const DEPOSIT_TURN: i32 = 22;
/// A deposit of the map's own within so many cells of a start takes the place of the scenario's.
const HOME_REACH: i32 = 64;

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
    /// From player 1 on. Those beyond the scenario's players take after them in turn, and share their armies.
    pub players: Vec<PlayerChoice>,
}

/// What a player has in place of the scenario's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerChoice {
    pub nation: Option<String>,
    pub team: Option<i32>,
    /// It may be [`NO_BOT`].
    pub bot: Option<String>,
}

fn position(what: &str, name: &str, known: &[&str]) -> Result<usize, Diagnostics> {
    known.iter().position(|known| *known == name).ok_or_else(|| unknown(what, name, known).into())
}

fn sides(rules: &Rules, scenario: &Scenario, setup: &Setup) -> Result<Vec<Side>, Diagnostics> {
    let choices = &setup.players;
    let nations: Vec<&str> = rules.nations.iter().map(|nation| &nation.name[..]).collect();
    let count = choices.len().clamp(scenario.sides.len(), MAX_PLAYERS);
    let mut sides: Vec<Side> = scenario.sides.iter().cycle().take(count).cloned().collect();
    for (side, choice) in sides.iter_mut().zip(choices) {
        side.nation = choice.nation.as_ref().map_or(Ok(side.nation), |name| position("nation", name, &nations))?;
        side.team = choice.team.unwrap_or(side.team).clamp(1, MAX_PLAYERS as i32);
        side.bot = choice.bot.clone().or(side.bot.take()).filter(|name| name != NO_BOT);
        for name in side.bot.iter() {
            bot_path(name, &setup.files)?;
        }
    }
    Ok(sides)
}

impl Game {
    /// With a `library`, the definitions' sprites and animations are checked too.
    pub fn new(setup: Setup, library: Option<&Library>) -> Result<Self, Diagnostics> {
        let rules = Rules::load(&setup.files, library)?;
        let scenario = rules.scenario_named(&setup.scenario)?;
        let sides = sides(&rules, &rules.scenarios[scenario], &setup)?;
        let named = |cause: Diagnostic| cause.context(format!("scenario {}", setup.scenario));
        let map = match (setup.map, &rules.scenarios[scenario].ground) {
            (Some(map), _) => map,
            (None, ScenarioMap::Generated(landscape)) => {
                tabor_zonegen::generate(landscape).map_err(|error| named(error.into()))?
            }
            (None, ScenarioMap::File(path)) => {
                let file = setup.files.get(path).ok_or_else(|| named(setup.files.missing(path)))?;
                Map::parse(&file.origin, &file.bytes)?
            }
        };
        Diagnostics::from_iter(missing_regions(&rules.scenarios[scenario].mission, &map)).into_result(())?;
        let mut game = Self::empty(setup.files.clone(), rules, scenario, map.into()).map_err(named)?;
        let peace =
            setup.peace.map_or(game.scenario().peace, |seconds| seconds.min(86_400) as i32 * crate::TICKS_PER_SECOND);
        let seed = bytemuck::cast(setup.seed);
        game.state.clock.push(Clock { seed, random: seed, ..Clock::default() });
        game.seat_players(&sides).map_err(named)?;
        fit_mission(&mut game.state, &Mission::default(), &game.rules.scenarios[scenario].mission);
        game.spawn_map_objects();
        game.run_schedule();
        game.apply_land_changes();
        if game.scenario().settles {
            for player in game.players() {
                game.place_starting_town(player).map_err(named)?;
            }
        }
        game.spawn_starting_armies(setup.units).map_err(named)?;
        game.state.clock[0].peace_until = Tick(peace);
        game.rebuild_spatial_index();
        game.update_population();
        for player in game.players() {
            game.explore(player);
        }
        Ok(game)
    }

    /// What starts it again, with the same map, seed and players. A game does not remember a scale of its armies.
    pub fn setup(&self) -> Setup {
        let choice = |player: PlayerId| PlayerChoice {
            nation: Some(self.rules.nations[self.state.players[player.index()].nation as usize].name.clone()),
            team: Some(self.state.players[player.index()].team),
            bot: self.bot_of(player).or(Some(NO_BOT.into())),
        };
        Setup {
            files: self.files.clone(),
            scenario: self.scenario().name.clone(),
            seed: self.seed(),
            map: Some(Map::clone(&self.source)),
            units: None,
            peace: Some((self.state.clock[0].peace_until.0 / crate::TICKS_PER_SECOND) as u32),
            players: self.players().map(choice).collect(),
        }
    }

    /// A player for whom the map has no start gets one on a ring round its middle, as far as may be from the others'.
    /// One who shares an army shares its start.
    fn seat_players(&mut self, sides: &[Side]) -> Result<(), Diagnostic> {
        let zones = self.land.zones(WALKERS);
        let scenario = &self.rules.scenarios[self.scenario];
        let list = zones.list();
        let reached = |from: &Cell| {
            list.iter().step_by(list.len() / 64 + 1).filter(|to| zones.is_reachable(*from, to.centre)).count()
        };
        let home = list.iter().map(|zone| zone.centre).max_by_key(reached).ok_or("the map has no land to stand on")?;
        let middle = Place::middle_of(self.source.area());
        self.state.players.push(Player::default());
        for (side, number) in sides.iter().zip(1..) {
            let model = self.state.players.get((number as usize).wrapping_sub(scenario.sides.len()));
            let shared = model.filter(|_| number as usize > scenario.sides.len() && !scenario.settles);
            let given = self.source.starts.iter().find(|start| start.player == number).map(|start| start.at);
            let given = shared.map(|model| model.start.cell()).or(given);
            let ring = (0..32).rev().map(|step| Place::new(0, -1000).rotated(Angle(160 + 8 * step)));
            let ring = ring.map(|way| middle + Place::new(middle.scaled(way.x, 1400).x, middle.scaled(way.y, 1400).y));
            let room = |at: &Place| self.state.players[1..].iter().map(|other| at.distance(other.start)).min();
            let on_ring = ring.max_by_key(room).unwrap_or(middle);
            let start = given
                .filter(|&at| zones.is_open(at))
                .or_else(|| zones.nearest_reachable(home, given.unwrap_or(on_ring.cell())));
            let nation = side.nation as i32;
            let start = Place::of(start.unwrap_or(home));
            self.state.players.push(Player { nation, team: side.team, start, stock: side.stock, ..Player::default() });
        }
        self.state.complete();
        for (name, side) in self.state.bots[1..].iter_mut().zip(sides) {
            *name = text_to_words(side.bot.as_deref().unwrap_or_default());
        }
        self.apply_upgrades();
        Ok(())
    }

    /// Puts a unit near a cell, or a finished building on it whatever the ground, unless another is in the way.
    pub(crate) fn spawn(&mut self, kind: KindId, owner: PlayerId, cell: Cell) -> Option<Row> {
        if !self.rules[kind].is_building {
            let open = self.open_near(self.rules[kind].mover, cell)?;
            return self.add_unit(kind, owner, Place::of(open));
        }
        let plot = self.plot(kind, cell);
        let is_free = |plot: Area| {
            self.source.area().contains(plot.last())
                && plot.cells().all(|cell| self.land.building_on(cell) == Entity::NONE)
        };
        let fits = is_free(plot) || self.placement_refusal(owner, kind, plot).is_none();
        fits.then(|| self.place_building(kind, owner, self.state.players[owner.index()].nation, plot)).flatten()
    }

    fn place_starting_town(&mut self, id: PlayerId) -> Result<(), Diagnostic> {
        let rules = self.rules.clone();
        let player = self.state.players[id.index()];
        let inwards = (Place::middle_of(self.source.area()) - player.start).angle();
        let start = player.start;
        let along = |turn: i32, cells: i32| {
            (start + Place::new(0, -cells * CELL).rotated(inwards.turned(turn))).within(self.source.area()).cell()
        };
        // What the map has given the player counts towards what they start with.
        let lacking = |&(kind, count): &(KindId, i32)| {
            let placed = self.rows().filter(|&row| self.state.identity[row].kind == kind && self.owner(row) == id);
            (kind, (count - placed.count() as i32).max(0))
        };
        let kit = rules.nations[player.nation as usize].starts_with.iter().map(lacking);
        let (buildings, units): (Vec<_>, Vec<_>) = kit.partition(|(kind, _)| rules[*kind].is_building);
        let buildings = buildings
            .into_iter()
            .flat_map(|(kind, count)| std::iter::repeat_n((kind, id, along(128, 0)), count as usize));
        let is_on_the_map = |kind: KindId| {
            let mut own = self.source.objects.iter().filter(|object| placed::kind_of(object, &rules) == Some(kind));
            own.any(|object| Place::of(object.at).distance(start) <= HOME_REACH * CELL)
        };
        let deposits =
            rules.scenarios[self.scenario].deposits.iter().zip(0..).filter(|(kind, _)| !is_on_the_map(**kind));
        let deposits =
            deposits.map(|(&kind, place)| (kind, PlayerId::NOBODY, along(70 + DEPOSIT_TURN * place, DEPOSIT_DISTANCE)));
        let door = along(0, 12);
        let all = buildings.chain(deposits).collect::<Vec<_>>();
        let door = self.land.zones(WALKERS).nearest_reachable(start.cell(), door).unwrap_or(door);
        for (kind, owner, near) in all {
            let plot = [3, 1]
                .into_iter()
                .find_map(|margin| self.find_plot(owner, kind, near, door, margin).filter(|plot| !plot.contains(door)));
            // On a cramped map the player goes without it.
            if let Some(plot) = plot {
                self.place_building(kind, owner, player.nation, plot);
            }
        }
        self.apply_land_changes();
        let units = units.into_iter().flat_map(|(kind, count)| std::iter::repeat_n(kind, count as usize));
        for (kind, cell) in units.zip(spiral(door, 64, inwards.0 >= 128).step_by(3).chain(std::iter::repeat(door))) {
            let cell = if self.land.zones(WALKERS).is_reachable(door, cell) { cell } else { door };
            self.spawn(kind, id, cell).ok_or_else(|| {
                Diagnostic::new(format!("there is no room for player {}'s {}", id.0, rules[kind].name))
            })?;
        }
        Ok(())
    }
}
