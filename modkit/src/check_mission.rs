//! What is wrong with a mission, or with the units on a map. The editor and `tabor check` both list it.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use tabor_engine::placed::{FACING, FORMATION, OWNER, footprint, formation, kind_of, number};
use tabor_engine::rules::mission::{Action, Mission, RegionUse};
use tabor_engine::rules::{Form, Layer, Rules, Scenario};
use tabor_engine::state::MAX_PLAYERS;
use tabor_engine::{PlayerId, missing_regions};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::library::Library;
use tabor_formats::map::{Cell, Map, Object, Properties};
use tabor_formats::mods::Files;
use tabor_zonegen::{Mover, Navigator, Spacing, Zones};

pub struct MissionProblem {
    /// Where on the map it is, if anywhere.
    pub at: Option<Cell>,
    pub diagnostic: Diagnostic,
}

/// `library` with each kind's sprite under the kind's own name too, which is what a map calls it.
pub fn with_kind_names(library: &Library, rules: &Rules) -> Library {
    let mut all = library.clone();
    for kind in rules.kinds.iter().filter(|kind| library.number(&kind.name).is_none()) {
        if let Some(number) = library.number(&kind.sprite) {
            all.add(&kind.name, library.pack(number).clone());
        }
    }
    all
}

fn wrong_owner(properties: &Properties, players: usize) -> Option<String> {
    let given = properties.get(OWNER)?;
    let is_player = number(properties, OWNER).is_some_and(|player| (0..=players as i32).contains(&player));
    (!is_player).then(|| format!("belongs to player {:?}, but the players are 1 to {players}", given.to_string()))
}

/// `taken` has the cells of the buildings before it.
fn fault_of(object: &Object, map: &Map, rules: &Rules, players: usize, taken: &mut HashSet<Cell>) -> Option<String> {
    let kind = &rules[rules.kind_named(object.kind.split('/').next()?)?];
    let properties = &object.properties;
    if kind_of(object, rules).is_none() {
        // A building with no owner is good scenery.
        return (!kind.is_building).then(|| "has no owner, so it is only a statue".into());
    }
    let area = footprint(object, kind, map);
    let is_free = !kind.is_building || area.cells().filter(|&cell| !taken.insert(cell)).count() == 0;
    wrong_owner(properties, players).or(if !map.area().contains(area.last()) {
        Some("does not fit on the map, so a game leaves it out".into())
    } else if !is_free && kind.form != Form::Mine {
        Some("overlaps another building, so a game leaves it out".into())
    } else if properties.contains_key(FACING) && number(properties, FACING).is_none() {
        Some(format!("has a `{FACING}` that is no whole number of degrees"))
    } else if properties.contains_key(FORMATION) && formation(properties).is_none() {
        Some(format!("has a `{FORMATION}` that is not line, column or square"))
    } else {
        None
    })
}

/// Warnings of the map's units, buildings and walls. With no scenario to say so, the starts tell how many `players` there are.
pub fn placed_problems(map: &Map, rules: &Rules, players: Option<usize>) -> Vec<MissionProblem> {
    let by_starts = map.starts.iter().map(|start| start.player as usize).max();
    let players = players.or(by_starts).unwrap_or(MAX_PLAYERS);
    let mut taken = HashSet::new();
    let mut found: BTreeMap<(&str, String), Vec<Cell>> = BTreeMap::new();
    for object in &map.objects {
        if let Some(fault) = fault_of(object, map, rules, players, &mut taken) {
            found.entry((&object.kind, fault)).or_default().push(object.at);
        }
    }
    let walls = map.walls.iter().map(|wall| ("wall", wall.from, &wall.properties));
    for (what, at, properties) in walls.chain(map.bridges.iter().map(|it| ("bridge", it.from, &it.properties))) {
        if let Some(fault) = wrong_owner(properties, players) {
            found.entry((what, fault)).or_default().push(at);
        }
    }
    let problem = |((what, fault), places): ((&str, String), Vec<Cell>)| {
        let others =
            if places.len() > 1 { format!(" (and the same for {} more)", places.len() - 1) } else { String::new() };
        let warning = Diagnostic::new(format!("the {what} at {} {fault}{others}", places[0])).into_warning();
        MissionProblem { at: Some(places[0]), diagnostic: warning }
    };
    found.into_iter().map(problem).collect()
}

/// The same, for the map at `path`.
pub fn check_placed(map: &Map, path: &Path, rules: &Rules, players: Option<usize>) -> Diagnostics {
    placed_problems(map, rules, players).into_iter().map(|problem| Diagnostic::at(path, problem.diagnostic)).collect()
}

/// For each trigger, whether it starts on or another that can fire switches it on.
fn can_fire(mission: &Mission) -> Vec<bool> {
    let mut can_fire: Vec<bool> = mission.triggers.iter().map(|trigger| trigger.starts_on).collect();
    let mut open: Vec<usize> = (0..can_fire.len()).filter(|&place| can_fire[place]).collect();
    while let Some(place) = open.pop() {
        for action in &mission.triggers[place].then {
            if let Action::Switch(other, true) = *action
                && !std::mem::replace(&mut can_fire[other], true)
            {
                open.push(other);
            }
        }
    }
    can_fire
}

struct MissionCheck<'a> {
    scenario: &'a Scenario,
    rules: &'a Rules,
    map: &'a Map,
    /// Those of the triggers that can fire.
    actions: Vec<&'a Action>,
}

impl MissionCheck<'_> {
    fn objects_of(&self, player: PlayerId) -> impl Iterator<Item = &Object> {
        let is_own = move |object: &&Object| number(&object.properties, OWNER) == Some(player.0);
        self.map.objects.iter().filter(is_own).filter(|object| kind_of(object, self.rules).is_some())
    }

    fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (1..=self.scenario.sides.len() as i32).map(PlayerId)
    }

    fn cells_of<'a>(&'a self, region: &'a RegionUse) -> impl Iterator<Item = Cell> + 'a {
        self.map.regions.iter().filter(|own| own.name == region.name).flat_map(|own| own.area().cells())
    }

    /// Where the player's units may set out from.
    fn origins(&self, player: PlayerId, zones: &Zones) -> Vec<Cell> {
        let is_open = |cell: &Cell| zones.is_open(*cell);
        let starts = self.map.starts.iter().filter(|start| start.player as i32 == player.0).map(|start| start.at);
        let placed = self.objects_of(player).filter_map(|object| object.area().grown(1).cells().find(is_open));
        let armies = self.scenario.armies.iter().filter(|army| army.player == player).filter_map(|army| army.at);
        let gained = self.actions.iter().filter_map(|action| match action {
            Action::Spawn { player: own, region, .. } if *own == player => Some(*region),
            Action::ChangeOwner(filter, to) if *to == player => filter.region,
            _ => None,
        });
        let gained = gained.filter_map(|region| self.cells_of(&self.scenario.mission.regions[region]).find(is_open));
        let mut origins: Vec<Cell> = Vec::new();
        for cell in starts.chain(placed).chain(armies).chain(gained).filter(is_open) {
            if !origins.iter().any(|&known| zones.is_reachable(known, cell)) {
                origins.push(cell);
            }
        }
        origins
    }

    fn only_walks(&self, player: PlayerId) -> bool {
        let mut kinds = self.objects_of(player).filter_map(|object| kind_of(object, self.rules));
        kinds.all(|kind| self.rules[kind].layer == Layer::Land)
    }

    /// Each region that a player is to get to and cannot.
    fn cut_off(&self, zones: &Zones) -> Vec<(&RegionUse, PlayerId)> {
        let origins: Vec<Vec<Cell>> = self.players().map(|player| self.origins(player, zones)).collect();
        let reaches = |player: PlayerId, region: &RegionUse| {
            let from = origins.get(player.index() - 1).map_or(&[][..], Vec::as_slice);
            let is_reached = |cell: Cell| from.iter().any(|&from| zones.is_reachable(from, cell));
            from.is_empty() || !self.only_walks(player) || self.cells_of(region).any(is_reached)
        };
        let mut found = Vec::new();
        for region in self.scenario.mission.regions.iter().filter(|region| self.cells_of(region).next().is_some()) {
            let fails = |&&visitor: &&PlayerId| match visitor {
                PlayerId::NOBODY => !self.players().any(|player| reaches(player, region)),
                _ => !reaches(visitor, region),
            };
            found.extend(region.visitors.iter().find(fails).map(|&visitor| (region, visitor)));
        }
        found
    }

    /// Walls can be broken, so they are no obstacle.
    fn unreachable_regions(&self) -> Vec<MissionProblem> {
        if self.scenario.mission.regions.iter().all(|region| region.visitors.is_empty()) {
            return Vec::new();
        }
        let mut open = self.map.clone();
        open.walls.clear();
        let Ok(mut navigator) = Navigator::new(open.grid(), Spacing::default(), &[]) else { return Vec::new() };
        let Ok(zones) = navigator.add(Mover::WALKER) else { return Vec::new() };
        let problem = |(region, player): (&RegionUse, PlayerId)| {
            let who = if player == PlayerId::NOBODY { "any player".into() } else { format!("player {}", player.0) };
            let cause = format!("the region {:?} cannot be reached on foot by {who}", region.name);
            MissionProblem {
                at: self.cells_of(region).next(),
                diagnostic: region.place.with_cause(cause).into_warning(),
            }
        };
        self.cut_off(zones).into_iter().map(problem).collect()
    }

    fn has_something_at_the_start(&self, player: PlayerId) -> bool {
        self.scenario.settles
            || self.objects_of(player).next().is_some()
            || self.scenario.armies.iter().any(|army| army.player == player && army.after == 0)
    }

    /// A script may do anything, so a mission that has one gets none of these.
    fn faults_of_the_end(&self) -> Vec<Diagnostic> {
        let Scenario { sides, ends_by_conquest, time_limit, .. } = self.scenario;
        let own_team = sides.first().map_or(1, |side| side.team);
        let is_contest = sides.iter().any(|side| side.team != own_team);
        let ends_by_itself = is_contest && (*ends_by_conquest || time_limit.is_some());
        let can_end = self.actions.iter().any(|action| matches!(action, Action::Win(_) | Action::Lose(_)));
        let can_be_won = self.actions.iter().any(|action| match action {
            Action::Win(team) => *team == own_team,
            Action::Lose(team) => *team != own_team,
            _ => false,
        });
        let mut faults = Vec::new();
        if !ends_by_itself && !can_be_won {
            let cause = if can_end { "player 1 cannot win the mission" } else { "the mission cannot end" };
            faults.push(Diagnostic::new(cause).with_help("add a trigger that wins"));
        }
        for player in self.players().filter(|&player| !self.has_something_at_the_start(player)) {
            let is_given =
                self.actions.iter().any(|it| matches!(it, Action::Spawn { player: own, .. } if *own == player));
            if !is_given && (player.0 == 1 || is_contest && *ends_by_conquest) {
                faults.push(
                    Diagnostic::new(format!("player {} starts with nothing", player.0)).with_help("place some units"),
                );
            }
        }
        if self.actions.iter().any(|action| matches!(action, Action::Call(_))) {
            faults.push("a trigger calls a script, but the scenario has none".into());
        }
        faults
    }
}

/// A region that `map` lacks is an error, and the rest are warnings. What concerns the whole scenario names no file.
pub fn mission_problems(scenario: &Scenario, files: &Files, rules: &Rules, map: &Map) -> Vec<MissionProblem> {
    let has_scripts = !scenario.scripts.is_empty() || files.mods.iter().any(|own| !own.manifest.scripts.is_empty());
    let mission = &scenario.mission;
    let (live, dead): (Vec<_>, Vec<_>) = mission.triggers.iter().zip(can_fire(mission)).partition(|(_, can)| *can);
    let check = MissionCheck { scenario, rules, map, actions: live.iter().flat_map(|(it, _)| &it.then).collect() };
    let mut warnings = if has_scripts { Vec::new() } else { check.faults_of_the_end() };
    for (trigger, _) in dead {
        warnings.push(trigger.place.with_cause(format!("nothing switches the trigger {:?} on", trigger.name)));
    }
    let diagnostics =
        missing_regions(mission, map).into_iter().chain(warnings.into_iter().map(Diagnostic::into_warning));
    diagnostics.map(|diagnostic| MissionProblem { at: None, diagnostic }).chain(check.unreachable_regions()).collect()
}
