//! `tabor playtest`

use std::path::{Path, PathBuf};

use tabor_engine::rules::{Ground, Rules};
use tabor_engine::{Setup, TICKS_PER_SECOND};
use tabor_formats::diagnostic::Diagnostic;
use tabor_modkit::playtest::{Playtest, Report};

use crate::console::{
    Bar, Outcome, {self},
};
use crate::launch::{Layers, Seats};

/// Measure a map by playing games on it with bots, on all cores
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabor playtest raid --map quarry --seeds 8
  tabor playtest skirmish --map valley.map.ron --nation crown --seeds 20 -o before.json
  tabor playtest skirmish --map valley.map.ron --nation crown --against before.json
  tabor edit valley.map.ron --playtest before.json")]
pub struct Args {
    /// A scenario's name, like skirmish or raid
    scenario: String,
    /// A map's file, or its name in the mods; give it again for more [default: the scenario's]
    #[arg(long = "map", value_name = "M")]
    maps: Vec<PathBuf>,
    /// How many games to play on each map
    #[arg(long, value_name = "N", required_unless_present = "against", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    seeds: Option<u32>,
    /// The others follow it [default: 1]
    #[arg(long, value_name = "S", requires = "seeds")]
    first_seed: Option<u64>,
    /// An earlier report to compare with. Its seeds are played
    #[arg(long, value_name = "OLD.json")]
    against: Option<PathBuf>,
    /// A game with no winner by then is unfinished
    #[arg(long, value_name = "N", default_value_t = 3600 * TICKS_PER_SECOND as u32, value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    ticks: u32,
    /// Give every player this nation, so that only the map tells them apart
    #[arg(long, value_name = "NAME")]
    nation: Option<String>,
    #[command(flatten)]
    seats: Seats,
    #[command(flatten)]
    layers: Layers,
    /// Write the report with its heat maps, for --against and for the editor
    #[arg(short, long, value_name = "OUT.json")]
    output: Option<PathBuf>,
    /// Print that report, in place of the summary
    #[arg(long)]
    json: bool,
}

fn fit(test: &Playtest, old: &Report, path: &Path) -> Outcome {
    let cause = match () {
        () if old.scenario != test.setup.scenario => format!("it is of the scenario `{}`", old.scenario),
        () if old.seeds != test.seeds => "it has other seeds; leave --seeds out to play those".into(),
        () if old.maps.len() != test.maps.len() => format!("it is of {} maps; give as many with --map", old.maps.len()),
        () => return Ok(()),
    };
    Err(Diagnostic::at(path, cause).into())
}

pub fn run(args: Args) -> Outcome {
    let (mut loaded, old) =
        (args.layers.load(&[&args.scenario])?, args.against.as_deref().map(Report::open).transpose()?);
    let rules = Rules::load(&loaded.files, Some(&loaded.library))?;
    let scenario = &rules.scenarios[rules.scenario_named(&args.scenario)?];
    let mut maps = Vec::new();
    for path in &args.maps {
        args.output.iter().try_for_each(|output| console::refuse_to_overwrite(path, output))?;
        maps.push((path.display().to_string(), Some(loaded.map(path)?)));
    }
    if maps.is_empty() {
        let file = if let Ground::File(path) = &scenario.ground { path.strip_prefix("maps/") } else { None };
        maps.push((file.and_then(|file| file.strip_suffix(".map.ron")).unwrap_or("a generated map").into(), None));
    }
    let mut players = args.seats.choices(scenario.sides.len());
    players.iter_mut().for_each(|player| player.nation.clone_from(&args.nation));
    let first = args.first_seed.or(old.as_ref().map(|old| old.seeds[0])).unwrap_or(1);
    let given = args.seeds.map(|count| (0..count).map(|step| first.wrapping_add(step.into())).collect());
    let setup = Setup { files: loaded.files, scenario: args.scenario, players, ..Setup::default() };
    let test = Playtest {
        setup,
        maps,
        seeds: given.or(old.as_ref().map(|old| old.seeds.clone())).unwrap_or_default(),
        ticks: args.ticks,
    };
    old.iter().zip(&args.against).try_for_each(|(old, path)| fit(&test, old, path))?;
    let mut report = test.run(&Bar::new())?;
    old.iter().for_each(|old| report.compare_with(old));
    let text = serde_json::to_string(&report).map_err(Diagnostic::new)?;
    // A long run is not lost to a file that cannot be written.
    console::print(if args.json { text.clone() } else { report.to_string() })?;
    args.output.iter().try_for_each(|path| console::write(path, text.as_bytes()))
}
