//! The arguments that `play` and `run` share, and the game that they describe.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabor_engine::script::Debugger;
use tabor_engine::{PlayerChoice, Setup};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::has_ending;
use tabor_formats::map::Map;
use tabor_modkit::{DebugAddress, DebugClient, LoadedMods};
use tabor_session::{
    Destination, Launch, LaunchMode, NewGame, Profiler, Seating, Started, recorded_mods, resolve_address,
};

use crate::console::{self, Bar, Outcome};
use crate::{bundled, network, parse};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A scenario's name, like skirmish or battle, or a saved game [default: the setting game.scenario]
    scenario: Option<String>,
    #[command(flatten)]
    pub layers: ModArgs,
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
    seats: BotArgs,
    /// Where to record the game [default: in the folder of replays that `tabor config` shows]
    #[arg(long, value_name = "OUT.replay")]
    record: Option<PathBuf>,
    /// Wait for a debugger that speaks the Debug Adapter Protocol: on this port of 127.0.0.1, or on stdio
    #[arg(long, value_name = "PORT|stdio", value_parser = parse::debug_address)]
    pub dap: Option<DebugAddress>,
    #[command(flatten)]
    pub network: network::Args,
}

#[derive(clap::Args)]
pub struct BotArgs {
    /// A bot for a player, like 2=hard, or 2=none for nobody [default: the scenario's]
    #[arg(long = "bot", value_name = "PLAYER=NAME", value_parser = parse::bot)]
    pub bots: Vec<(usize, String)>,
}

/// What is laid over the sample game and the default settings.
#[derive(clap::Args)]
pub struct ModArgs {
    /// A mod's folder, .tmod or .zip; the name of one in your mods folder; or a sample: raid, fantasy or campaign
    #[arg(long = "mod", value_name = "M")]
    pub mods: Vec<PathBuf>,
    /// A setting, like keys.pause=Space; `tabor config` lists them
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parse::setting)]
    pub sets: Vec<(String, String)>,
}

pub struct Launched {
    pub started: Started,
    pub loaded: LoadedMods,
    pub profiler: Profiler,
    pub debug_client: Option<DebugClient>,
}

/// How the game is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Frontend {
    Headless,
    Window,
    /// With the debugger's panel.
    DebugWindow,
}

pub fn is_save(path: &Path) -> bool {
    has_ending(path, "save")
}

/// Prints the map's warnings.
pub fn open_map(loaded: &mut LoadedMods, path: &Path) -> Outcome<Map> {
    let (map, warnings) = loaded.open_map(path)?;
    console::report(warnings);
    Ok(map)
}

impl ModArgs {
    /// `samples` are names that may stand for sample mods.
    pub fn load(&self, samples: &[&str]) -> Outcome<LoadedMods> {
        let loaded = LoadedMods::load(bundled::kit(), &self.mods, samples, &self.sets, &Bar::new())?;
        console::report(loaded.warnings.clone());
        Ok(loaded)
    }

    /// For a saved game or a replay. With no `--mod`, the mods that it was played with are looked for.
    pub fn load_recorded(&self, path: &Path) -> Outcome<LoadedMods> {
        let names = recorded_mods(path)?;
        if !self.mods.is_empty() {
            return self.load(&names.iter().map(String::as_str).collect::<Vec<_>>());
        }
        LoadedMods::load_recorded(bundled::kit(), &[], &names, &self.sets)
    }
}

impl Args {
    fn own_choice(&self) -> PlayerChoice {
        PlayerChoice { nation: self.nation.clone(), team: self.team, bot: None }
    }

    /// Whether any flag is given that only a new game can take.
    fn changes_the_setup(&self) -> bool {
        self.seed.is_some()
            || self.units.is_some()
            || self.peace.is_some()
            || self.team.is_some()
            || self.map.is_some()
            || self.nation.is_some()
            || !self.seats.bots.is_empty()
    }

    /// Whether neither an argument nor a setting says anything of the game to start.
    pub fn leaves_the_game_open(&self) -> Outcome<bool> {
        let network = &self.network;
        let says_more =
            self.scenario.is_some() || self.record.is_some() || self.dap.is_some() || self.changes_the_setup();
        if says_more || network.address().is_some() || network.players.is_some() || network.observe {
            return Ok(false);
        }
        let loaded = LoadedMods::load(bundled::kit(), &self.layers.mods, &[], &self.layers.sets, &Bar::new())?;
        Ok(loaded.config.is_default("game.scenario"))
    }

    fn game(&self, loaded: &mut LoadedMods, frontend: Frontend) -> Outcome<NewGame> {
        let scenario = self.scenario.clone().unwrap_or(loaded.config.scenario(&loaded.files));
        let save = Path::new(&scenario);
        if is_save(save) {
            if self.changes_the_setup() {
                console::warn(Diagnostic::at(
                    save,
                    "a saved game keeps its own map, seed, units, peace, nations, teams and bots",
                ));
            }
            return NewGame::open(save, &loaded.library);
        }

        let mut map = None;
        if let Some(path) = &self.map {
            map = Some(open_map(loaded, path)?);
        }
        let seating = Seating {
            bots: self.seats.bots.clone(),
            players: self.network.players.unwrap_or(1).into(),
            own: self.own_choice(),
            has_person: frontend != Frontend::Headless && !self.network.observe && self.network.host.is_none(),
        };
        let setup = Setup {
            files: loaded.files.clone(),
            scenario,
            seed: self.seed.unwrap_or(1),
            map,
            units: self.units,
            peace: self.peace,
            players: seating.choices(),
        };
        NewGame::create(setup, &loaded.library)
    }

    /// With no `--record`, a game that nobody plays is recorded over the last such game.
    fn destination(&self, replays: &Path, frontend: Frontend) -> Destination {
        match &self.record {
            Some(path) => Destination::File(path.clone()),
            None if frontend != Frontend::Headless || self.network.address().is_some() => {
                Destination::Folder(replays.into())
            }
            None => Destination::Scratch(replays.join("last run.replay")),
        }
    }

    /// `outputs` are the files that the command will write when the game is over.
    pub fn start(&self, frontend: Frontend, outputs: &[&PathBuf]) -> Outcome<Launched> {
        let mut loaded = match self.scenario.as_deref().map(Path::new).filter(|path| is_save(path)) {
            Some(save) => self.layers.load_recorded(save)?,
            None => self.layers.load(self.scenario.as_deref().as_slice())?,
        };
        let game = if self.network.join.is_none() { Some(self.game(&mut loaded, frontend)?) } else { None };
        if let Some(NewGame { game, .. }) = &game {
            console::report(game.rules.left_out.clone());
        }
        console::check_outputs(outputs.iter().copied().chain(&self.record))?;
        if frontend != Frontend::Headless {
            crate::window::check()?;
        }

        let debugger = (frontend == Frontend::DebugWindow || self.dap.is_some()).then(Arc::<Debugger>::default);
        let mut debug_client = None;
        if let Some((address, debugger)) = self.dap.zip(debugger.clone()) {
            let files = game.as_ref().map_or(&loaded.files, |new| &new.game.files);
            let on_listening = |address| console::note(format!("waiting for a debugger on {address}"));
            debug_client =
                Some(DebugClient::wait_for(address, debugger, files, on_listening, || std::process::exit(0))?);
        }

        let address = self.network.address().map(resolve_address).transpose()?;
        let mode = match (game, address) {
            (Some(game), None) => LaunchMode::Alone { game, observes: self.network.observe },
            (Some(game), Some(address)) => {
                LaunchMode::Host { game, address, participant: self.network.participant(&loaded.files) }
            }
            (None, Some(address)) => LaunchMode::Join { address, participant: self.network.participant(&loaded.files) },
            (None, None) => unreachable!("only --join leaves the game out, and it gives an address"),
        };
        let profiler = Profiler::default();
        let launch = Launch {
            mode,
            tools: profiler.tools(debugger),
            record: self.destination(&loaded.kit.folders.replays, frontend),
            wish: self.own_choice(),
            reports: loaded.kit.folders.logs.clone(),
        };
        Ok(Launched { started: launch.start()?, loaded, profiler, debug_client })
    }
}
