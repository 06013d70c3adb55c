//! The arguments that `play` and `run` share, and the game that they describe.

use std::path::{Path, PathBuf};

use tabor_engine::script::{Match, Tools};
use tabor_engine::{Game, Setup};
use tabor_formats::internal::Library;
use tabor_formats::internal::mods::Config;
use tabor_modkit::Profile;

use crate::console::{Bar, Failure, Outcome};
use crate::debugging::{self, Client};
use crate::zoning::Source;
use crate::{bundled, parse};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A scenario's name, like skirmish or battle, or a saved game [default: the setting game.scenario]
    scenario: Option<String>,
    #[command(flatten)]
    pub layers: Layers,
    /// A map to play on, in place of the scenario's
    #[arg(long, value_name = "MAP")]
    map: Option<PathBuf>,
    /// The same seed and the same orders give the same game
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Scale the armies to so many units in all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=250_000))]
    units: Option<u32>,
    /// How long no side can attack [default: the scenario's]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(..=86_400))]
    peace: Option<u32>,
    /// The first player's nation [default: the scenario's]
    #[arg(long, value_name = "NAME")]
    nation: Option<String>,
    /// Wait for a debugger that speaks the Debug Adapter Protocol: on this port of 127.0.0.1, or on stdio
    #[arg(long, value_name = "PORT|stdio", value_parser = debugging::parse)]
    pub dap: Option<debugging::Address>,
}

/// What is laid over the sample game and the default settings.
#[derive(clap::Args)]
pub struct Layers {
    /// A mod's folder or .tmod
    #[arg(long = "mod", value_name = "M")]
    pub mods: Vec<PathBuf>,
    /// A setting, like keys.pause=Space; `tabor config` lists them
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parse::setting)]
    pub sets: Vec<(String, String)>,
}

pub struct Launched {
    pub running: Match,
    pub library: Library,
    pub config: Config,
    pub profile: Profile,
    pub client: Client,
}

pub fn is_save(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("save"))
}

impl Args {
    /// Everything has been checked. With `wants_debugger` there is one even if no client is to connect.
    pub fn start(&self, wants_debugger: bool) -> Outcome<Launched> {
        let kit = bundled::kit();
        let files = kit.load(&self.layers.mods, &Bar::new())?;
        let config = Config::load(&files.mods, Some(&kit.folders.config_file), &self.layers.sets)?;
        let ((mut library, errors), scenario) =
            (files.sprites(), self.scenario.clone().unwrap_or(config.text("game.scenario")));
        Failure::unless_empty(errors)?;
        let game = if is_save(scenario.as_ref()) {
            Game::open(scenario.as_ref(), Some(&library))?
        } else {
            let map = self.map.clone().map(|map| Source { map, blocking_layer: None }.open()).transpose()?;
            if let Some((map, path)) = map.as_ref().zip(self.map.as_ref()) {
                let errors;
                (library, errors) = tabor_inspector::with_packs_of(map, path, &library);
                Failure::unless_empty(errors)?;
            }
            let (seed, units, peace, nation) = (self.seed, self.units, self.peace, self.nation.clone());
            Game::new(Setup { files: files.into(), scenario, seed, map, units, peace, nation }, Some(&library))?
        };
        let (profile, debugger) = (Profile::default(), (wants_debugger || self.dap.is_some()).then(Default::default));
        let client = Client::wait_for(self.dap.zip(debugger.clone()), &game.files)?;
        let running = Match::new(game, Tools { debugger, watch: Some(profile.watch()) })?;
        Ok(Launched { running, library, config, profile, client })
    }
}
