//! `tabor run`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;
use tabor_engine::TICKS_PER_SECOND;
use tabor_inspector::Count;

use crate::console::{self, Outcome};
use crate::launch;

/// Ticks between the counts of live units.
const COUNT_PERIOD: u32 = 100;

/// Run a game with no window, as fast as it goes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor run battle --units 16000 --json")]
pub struct Args {
    #[command(flatten)]
    launch: launch::Args,
    /// There are 25 in a second [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    ticks: Option<u32>,
    /// Save the game at the end
    #[arg(long, value_name = "OUT.save")]
    save: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let (mut game, _) = args.launch.start()?;
    let (units, ticks) = (game.units_alive(), args.ticks.unwrap_or(game.scenario().run_for as u32));
    let (mut times, mut alive, mut systems) = (Vec::new(), Vec::new(), BTreeMap::<String, f64>::new());
    for tick in 0..ticks {
        alive.extend((tick % COUNT_PERIOD == 0).then(|| game.units_alive()));
        let (start, mut before) = (Instant::now(), 0.0);
        game.tick_watched(&[], &mut |name| {
            let now = start.elapsed().as_secs_f64() * 1e3;
            *systems.entry(name.into()).or_default() += (now - std::mem::replace(&mut before, now)) / f64::from(ticks);
        });
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    args.save.iter().try_for_each(|path| console::write(path, &game.save()))?;
    times.sort_by(f64::total_cmp);
    let [median, p99, max] =
        [50, 99, 100].map(|percent| times.get(times.len().saturating_sub(1) * percent / 100).map_or(0.0, |ms| *ms));
    let (hash, left, winner) = (format!("{:016x}", game.state.hash()), game.units_alive(), game.state.clock[0].winner);
    if args.json {
        return console::print_json(&json!({
            "scenario": game.scenario().name,
            "ticks": ticks,
            "units": units,
            "units_left": left,
            "units_alive": alive,
            "winner": (winner != 0).then_some(winner.max(0)),
            "state_hash": hash,
            "tick_ms": { "median": median, "p99": p99, "max": max },
            "system_ms": systems,
        }));
    }
    let end = match winner {
        0 => String::new(),
        -1 => "; a draw".into(),
        team => format!("; team {team} has won"),
    };
    let speed = 1e3 / f64::from(TICKS_PER_SECOND) / median.max(1e-3);
    console::print(format!(
        "{}: {}, {} at the start and {left} at the end{end}\n  a tick: median {median:.2} ms ({speed:.0}x real time), p99 {p99:.2} ms, longest {max:.2} ms\n  state hash {hash}",
        game.scenario().name,
        Count(ticks as usize, "tick"),
        Count(units, "unit"),
    ))
}
