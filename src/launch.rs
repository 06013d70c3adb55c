//! The arguments that `play` and `run` share, and the game that they describe.

use std::path::{Path, PathBuf};

use tabor_engine::{Game, Setup};
use tabor_formats::internal::Library;
use tabor_formats::internal::mods::{Files, Mod, in_load_order, list_folder};

use crate::console::{Failure, Outcome};
use crate::zoning::Source;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A scenario's name, like skirmish or battle, or a saved game
    #[arg(default_value = "skirmish")]
    pub scenario: String,
    /// A mod's folder or .tmod, to load over the sample game
    #[arg(long = "mod", value_name = "M")]
    pub mods: Vec<PathBuf>,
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
}

fn open_mod(path: &Path) -> Result<Mod, Vec<String>> {
    if !path.is_dir() {
        return Mod::open_archive(path);
    }
    let read = |(name, (path, _)): (String, (PathBuf, _))| match std::fs::read(&path) {
        Ok(bytes) => Ok((name, std::borrow::Cow::<[u8]>::from(bytes).into())),
        Err(error) => Err(vec![format!("{}: cannot read it: {error}", path.display())]),
    };
    Mod::new(path, list_folder(path)?.into_iter().map(read).collect::<Result<Vec<_>, _>>()?)
}

impl Args {
    /// With the sprites that it needs, which have been checked.
    pub fn start(&self) -> Outcome<(Game, Library)> {
        let mods = [Ok(crate::bundled::base())].into_iter().chain(self.mods.iter().map(|path| open_mod(path)));
        let files = Files::new(in_load_order(mods.collect::<Result<_, _>>()?)?)?;
        let (library, errors) = files.sprites();
        Failure::unless_empty(errors)?;
        let path = Path::new(&self.scenario);
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("save")) {
            return Ok((Game::open(path, Some(&library))?, library));
        }
        let map = self.map.clone().map(|map| Source { map, blocking_layer: None }.open()).transpose()?;
        let (scenario, nation) = (self.scenario.clone(), self.nation.clone());
        let setup =
            Setup { files: files.into(), scenario, seed: self.seed, map, units: self.units, peace: self.peace, nation };
        Ok((Game::new(setup, Some(&library))?, library))
    }
}
