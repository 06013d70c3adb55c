//! `tabor playtest`

use std::path::PathBuf;

use tabor_engine::rules::Rules;
use tabor_engine::{Setup, TICKS_PER_SECOND};
use tabor_formats::diagnostic::Diagnostic;
use tabor_modkit::playtest::{Playtest, PlaytestReport};
use tabor_session::Seating;

use crate::console::{self, Bar, Outcome};
use crate::launch::{BotArgs, ModArgs, open_map};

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
    seats: BotArgs,
    #[command(flatten)]
    layers: ModArgs,
    /// Write the report with its heat maps, for --against and for the editor
    #[arg(short, long, value_name = "OUT.json")]
    output: Option<PathBuf>,
    /// Print that report, in place of the summary
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let mut loaded = args.layers.load(&[&args.scenario])?;
    let old = args.against.as_deref().map(PlaytestReport::open).transpose()?;
    let rules = Rules::load(&loaded.files, Some(&loaded.library))?;
    let scenario = &rules.scenarios[rules.scenario_named(&args.scenario)?];
    let mut maps = Vec::new();
    for path in &args.maps {
        maps.push((path.display().to_string(), Some(open_map(&mut loaded, path)?)));
    }
    if maps.is_empty() {
        maps.push((scenario.map_name().unwrap_or("a generated map").into(), None));
    }
    let mut players = Seating { bots: args.seats.bots, players: scenario.sides.len(), ..Seating::default() }.choices();
    for player in players.iter_mut() {
        player.nation.clone_from(&args.nation);
    }
    let first = args.first_seed.or(old.as_ref().map(|old| old.seeds[0])).unwrap_or(1);
    let given = args.seeds.map(|count| (0..count).map(|step| first.wrapping_add(step.into())).collect());
    let setup = Setup { files: loaded.files, scenario: args.scenario, players, ..Setup::default() };
    let test = Playtest {
        setup,
        maps,
        seeds: given.or(old.as_ref().map(|old| old.seeds.clone())).unwrap_or_default(),
        ticks: args.ticks,
    };
    if let Some((old, path)) = old.as_ref().zip(args.against.as_ref()) {
        test.check_comparable(old).map_err(|cause| Diagnostic::at(path, cause))?;
    }
    console::check_outputs(&args.output)?;
    let mut report = test.run(&Bar::new())?;
    for old in old.iter() {
        report.compare_with(old);
    }
    let text = serde_json::to_string(&report).map_err(Diagnostic::new)?;
    // A long run is not lost to a file that cannot be written.
    console::print(if args.json { text.clone() } else { report.to_string() })?;
    for path in args.output.iter() {
        console::write(path, text.as_bytes())?;
    }
    Ok(())
}
