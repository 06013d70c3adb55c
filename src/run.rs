//! `tabor run`

use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;
use tabor_engine::TICKS_PER_SECOND;
use tabor_engine::script::Output;
use tabor_inspector::Count;

use crate::console::{self, Failure, Outcome};
use crate::debugging::Address;
use crate::launch::{self, Launched};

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
    /// A line of script to run at the end, whose value goes to stderr
    #[arg(long, value_name = "SCRIPT")]
    eval: Vec<String>,
    /// Write where the time went, in Chrome's trace format
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

/// A script's error ends the run.
fn hear(Launched { running, client, .. }: &mut Launched) -> Outcome {
    running.wait();
    let mut errors = Vec::new();
    for line in running.output.drain(..) {
        client.output.iter().for_each(|client| _ = client.send(line.clone()));
        match line {
            Output::Error(error) => errors.push(error),
            Output::Log(text) | Output::Value(text) => console::note(text),
        }
    }
    Failure::unless_empty(errors)
}

pub fn run(args: Args) -> Outcome {
    let mut launched = args.launch.start(false)?;
    hear(&mut launched)?;
    let (units, usual_ticks) = {
        let game = launched.running.game();
        (game.units_alive(), game.scenario().run_for as u32)
    };
    let (ticks, mut times, mut alive) = (args.ticks.unwrap_or(usual_ticks), Vec::new(), Vec::new());
    for tick in 0..ticks {
        alive.extend((tick % COUNT_PERIOD == 0).then(|| launched.running.game().units_alive()));
        let start = Instant::now();
        launched.profile.begin_tick();
        launched.running.tick(&[]);
        hear(&mut launched)?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    for line in &args.eval {
        launched.running.evaluate(line);
        hear(&mut launched)?;
    }
    args.trace.iter().try_for_each(|path| console::write(path, launched.profile.trace().as_bytes()))?;
    let game = launched.running.game();
    // The debugger has stdout to itself.
    let print = |text: String| match args.launch.dap {
        Some(Address::Stdio) => {
            console::note(text);
            Ok(())
        }
        _ => console::print(text),
    };
    args.save.iter().try_for_each(|path| console::write(path, &game.save()))?;
    times.sort_by(f64::total_cmp);
    let [median, p99, max] =
        [50, 99, 100].map(|percent| times.get(times.len().saturating_sub(1) * percent / 100).map_or(0.0, |ms| *ms));
    let (hash, left, winner) = (format!("{:016x}", game.state.hash()), game.units_alive(), game.state.clock[0].winner);
    if args.json {
        return print(
            json!({
                "scenario": game.scenario().name,
                "ticks": ticks,
                "units": units,
                "units_left": left,
                "units_alive": alive,
                "winner": (winner != 0).then_some(winner.max(0)),
                "state_hash": hash,
                "tick_ms": { "median": median, "p99": p99, "max": max },
                "system_ms": launched.profile.means(),
            })
            .to_string(),
        );
    }
    let end = match winner {
        0 => String::new(),
        -1 => "; a draw".into(),
        team => format!("; team {team} has won"),
    };
    let speed = 1e3 / f64::from(TICKS_PER_SECOND) / median.max(1e-3);
    print(format!(
        "{}: {}, {} at the start and {left} at the end{end}\n  a tick: median {median:.2} ms ({speed:.0}x real time), p99 {p99:.2} ms, longest {max:.2} ms\n  state hash {hash}",
        game.scenario().name,
        Count(ticks as usize, "tick"),
        Count(units, "unit"),
    ))
}
