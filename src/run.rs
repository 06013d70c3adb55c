//! `tabor run`

use std::path::PathBuf;

use tabor_modkit::{DebugAddress, DebugClient};
use tabor_session::{FinishedRun, HeadlessRun, Notice};

use crate::console::{self, Outcome};
use crate::launch::{self, Frontend, Launched};

/// Run a game with no window: as fast as it goes, or over a network in real time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabor run battle --units 16000 --json
  tabor run skirmish --mod my-mod --sync-test
  tabor run battle --host 127.0.0.1:24816 --players 2
  tabor run --join 127.0.0.1:24816")]
pub struct Args {
    /// There are 25 in a second [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    ticks: Option<u32>,
    /// Look for desyncs, by playing each tick in a saved and reloaded copy too
    #[arg(long, conflicts_with = "network")]
    sync_test: bool,
    /// Save the game at the end
    #[arg(long, value_name = "OUT.save")]
    save: Option<PathBuf>,
    /// A line of script to run at the end, whose value goes to stderr
    #[arg(long, value_name = "SCRIPT", conflicts_with = "network")]
    eval: Vec<String>,
    /// Write where the time went, in Chrome's trace format
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    launch: launch::Args,
}

fn print_notice(notice: Notice) {
    match notice {
        Notice::Chat(who, text) => console::note(format!("{who}: {text}")),
        Notice::Note(text) => console::note(text),
        Notice::Message(text) => console::note(text),
        Notice::Warning(diagnostic) | Notice::Error(diagnostic) => console::report(diagnostic),
    }
}

pub fn run(args: Args) -> Outcome {
    let outputs: Vec<&PathBuf> = args.save.iter().chain(&args.trace).collect();
    let Launched { started, profiler, debug_client, .. } = args.launch.start(Frontend::Headless, &outputs)?;
    let run = HeadlessRun {
        ticks: args.ticks,
        players: args.launch.network.players.map(usize::from),
        sync_test: args.sync_test,
        eval: &args.eval,
        profiler: &profiler,
        debug_client: debug_client.as_ref().and_then(DebugClient::output),
        tell: &print_notice,
    };
    let FinishedRun { session, summary, errors } = run.run(started)?;

    if let Some(path) = &args.trace {
        console::write(path, profiler.trace().as_bytes())?;
    }
    if let Some(path) = &args.save {
        console::write(path, &session.running.game().save())?;
    }
    let text = if args.json { serde_json::json!(summary).to_string() } else { summary.to_string() };
    if args.launch.dap == Some(DebugAddress::Stdio) {
        // The debugger has stdout to itself.
        console::note(text);
    } else {
        console::print(text)?;
    }
    if let Some(client) = debug_client.filter(|_| errors.is_empty()) {
        client.report_success();
    }
    errors.into_result(())
}
