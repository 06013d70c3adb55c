//! The arguments that `play` and `run` share, and the game that they describe.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabor_engine::lockstep::Lobby;
use tabor_engine::rules::NO_BOT;
use tabor_engine::script::Tools;
use tabor_engine::{Choice, Game, PlayerId, Setup};
use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::files::has_ending;
use tabor_formats::library::Library;
use tabor_formats::map::Map;
use tabor_formats::mods::{Config, Files};
use tabor_modkit::{Kit, Profile};
use tabor_session::{Destination, Gathering, Link, Session};

use crate::console::{
    Bar, Outcome, {self},
};
use crate::debugging::{
    Client, {self},
};
use crate::zoning::Source;
use crate::{bundled, network, parse};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A scenario's name, like skirmish or battle, or a saved game [default: the setting game.scenario]
    scenario: Option<String>,
    #[command(flatten)]
    pub layers: Layers,
    /// A map's file, or its name in the mods, in place of the scenario's
    #[arg(long, value_name = "MAP")]
    map: Option<PathBuf>,
    /// The same seed and the same orders give the same game [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Scale the armies to so many units in all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=250_000))]
    units: Option<u32>,
    /// How long no side can attack [default: the scenario's]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(..=86_400))]
    peace: Option<u32>,
    /// Your nation [default: the scenario's]
    #[arg(long, value_name = "NAME")]
    nation: Option<String>,
    /// Your team [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=8))]
    team: Option<i32>,
    #[command(flatten)]
    seats: Seats,
    /// Where to record the game [default: in the folder of replays that `tabor config` shows]
    #[arg(long, value_name = "OUT.replay")]
    record: Option<PathBuf>,
    /// Wait for a debugger that speaks the Debug Adapter Protocol: on this port of 127.0.0.1, or on stdio
    #[arg(long, value_name = "PORT|stdio", value_parser = debugging::parse)]
    pub dap: Option<debugging::Address>,
    #[command(flatten)]
    pub network: network::Args,
}

#[derive(clap::Args)]
pub struct Seats {
    /// A bot for a player, like 2=hard, or 2=none for nobody [default: the scenario's]
    #[arg(long = "bot", value_name = "PLAYER=NAME", value_parser = parse::bot)]
    bots: Vec<(usize, String)>,
}

impl Seats {
    /// For at least so many players.
    pub fn choices(&self, least: usize) -> Vec<Choice> {
        let mut choices = vec![Choice::default(); self.bots.iter().map(|(player, _)| *player).fold(least, usize::max)];
        self.bots.iter().for_each(|(player, name)| choices[player - 1].bot = Some(name.clone()));
        choices
    }
}

/// What is laid over the sample game and the default settings.
#[derive(clap::Args)]
pub struct Layers {
    /// A mod's folder or .tmod, or the sample mod raid
    #[arg(long = "mod", value_name = "M")]
    pub mods: Vec<PathBuf>,
    /// A setting, like keys.pause=Space; `tabor config` lists them
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parse::setting)]
    pub sets: Vec<(String, String)>,
}

/// The mods, loaded and checked.
pub struct Loaded {
    pub kit: Kit,
    pub files: Arc<Files>,
    pub library: Library,
    pub config: Config,
}

pub enum Start {
    Now(Box<Session>),
    /// When all have come.
    Later(Box<Gathering>),
}

pub struct Launched {
    pub start: Start,
    pub loaded: Loaded,
    pub profile: Profile,
    pub client: Client,
}

pub fn is_save(path: &Path) -> bool {
    has_ending(path, "save")
}

impl Layers {
    /// With the sample mods that have any of these names, unless the others have a scenario of that name.
    pub fn load(&self, samples: &[&str]) -> Outcome<Loaded> {
        let kit = bundled::kit();
        let mut files = kit.load(&self.mods, &Bar::new())?;
        let is_needed = |name: &&str| samples.contains(name) && files.get(&format!("scenarios/{name}.ron")).is_none();
        let needed: Vec<PathBuf> =
            kit.samples.iter().map(|own| &own.manifest.name[..]).filter(is_needed).map(Into::into).collect();
        if !needed.is_empty() {
            files = kit.load(&[&needed[..], &self.mods].concat(), &Bar::new())?;
        }
        let config = Config::load(&files.mods, Some(&kit.folders.config_file), &self.sets)?;
        let (library, errors) = files.sprites();
        errors.into_result(()).map(|()| Loaded { kit, files: files.into(), library, config })
    }
}

impl Loaded {
    /// The sprites that it brings are added to the library.
    pub fn map(&mut self, path: &Path) -> Outcome<Map> {
        if let Some(file) = self.files.get(&format!("maps/{}.map.ron", path.display())).filter(|_| !path.is_file()) {
            return Ok(Map::parse(&file.origin, &file.bytes)?);
        }
        if !path.exists() && path.extension().is_none() {
            let known: Vec<&str> = self.files.names("maps", ".map.ron").collect();
            return Err(Diagnostic::new(unknown("map", &path.to_string_lossy(), &known)).into());
        }
        let map = Source { map: path.into(), blocking_layer: None }.open()?;
        let errors;
        (self.library, errors) = tabor_maps::with_packs_of(&map, path, &self.library);
        errors.into_result(()).map(|()| map)
    }
}

impl Args {
    fn choice(&self) -> Choice {
        Choice { nation: self.nation.clone(), team: self.team, bot: None }
    }

    /// With what it was made from, unless it is a saved one.
    fn game(&self, loaded: &mut Loaded, is_played: bool) -> Outcome<(Game, Option<Setup>)> {
        let scenario = self.scenario.clone().unwrap_or(loaded.config.text("game.scenario"));
        if is_save(scenario.as_ref()) {
            let numbers = [self.seed.is_some(), self.units.is_some(), self.peace.is_some(), self.team.is_some()];
            if numbers.contains(&true) || self.map.is_some() || self.nation.is_some() || !self.seats.bots.is_empty() {
                console::warn(format!(
                    "{scenario}: a saved game keeps its own map, seed, units, peace, nations, teams and bots"
                ));
            }
            self.record.iter().try_for_each(|record| console::refuse_to_overwrite(scenario.as_ref(), record))?;
            return Ok((Game::open(scenario.as_ref(), Some(&loaded.library))?, None));
        }
        self.map.iter().zip(&self.record).try_for_each(|(map, record)| console::refuse_to_overwrite(map, record))?;
        let map = self.map.as_ref().map(|path| loaded.map(path)).transpose()?;
        let mut players = self.seats.choices(self.network.players.unwrap_or(1).into());
        // A person takes the first seat that has been given no bot. Over a network the lobby sees to that.
        let is_person = is_played && !self.network.observe && self.network.host.is_none();
        let is_free = |choice: &Choice| !is_person || choice.bot.as_deref().is_none_or(|bot| bot == NO_BOT);
        players.extend((players.len() == 1 && !is_free(&players[0])).then(Choice::default));
        if let Some(own) = players.iter_mut().find(|choice| is_free(choice)) {
            *own = Choice { bot: if is_person { Some(NO_BOT.into()) } else { own.bot.take() }, ..self.choice() };
        }
        let (files, seed, units, peace) = (loaded.files.clone(), self.seed.unwrap_or(1), self.units, self.peace);
        let setup = Setup { files, scenario, seed, map, units, peace, players };
        Ok((Game::new(setup.clone(), Some(&loaded.library))?, Some(setup)))
    }

    /// With `wants_debugger` there is one even if no client is to connect. With no `--record`, a game that nobody
    /// plays is recorded over the last such.
    pub fn start(&self, wants_debugger: bool, is_played: bool) -> Outcome<Launched> {
        let (mut loaded, network) = (self.layers.load(self.scenario.as_deref().as_slice())?, &self.network);
        let offer = network.join.is_none().then(|| self.game(&mut loaded, is_played)).transpose()?;
        is_played.then(crate::window::check).transpose()?;
        let (profile, debugger) = (Profile::default(), (wants_debugger || self.dap.is_some()).then(Default::default));
        let files = offer.as_ref().map_or(&loaded.files, |(game, _)| &game.files);
        let client = Client::wait_for(self.dap.zip(debugger.clone()), files)?;
        let (tools, folders) = (Tools { debugger, watch: Some(profile.watch()) }, &loaded.kit.folders);
        let address = network.host.as_ref().or(network.join.as_ref()).map(|text| network::resolve(text)).transpose()?;
        let record = match &self.record {
            Some(path) => Destination::File(path.clone()),
            None if is_played || address.is_some() => Destination::Folder(folders.replays.clone()),
            None => Destination::Scratch(folders.replays.join("last run.replay")),
        };
        let mut start = match (address, offer) {
            (Some(address), offer) => {
                let (visitor, lobby) =
                    (network.visitor(&loaded.files), offer.as_ref().map(|it| Lobby::new(&it.0, it.1.is_none())));
                let link = match lobby {
                    Some(lobby) => Link::host(address, visitor, lobby),
                    None => Link::join(address, visitor),
                };
                let gathering = Gathering::new(link.map_err(Diagnostic::new)?, offer, folders.logs.clone());
                Start::Later(Gathering { tools, record, wish: Some(self.choice()), ..gathering }.into())
            }
            (None, offer) => {
                Start::Now(Session::alone(offer.expect("only a guest has none").0, tools, &record)?.into())
            }
        };
        if let Start::Now(session) = &mut start
            && network.observe
        {
            session.player = PlayerId::NOBODY;
        }
        Ok(Launched { start, loaded, profile, client })
    }
}
