//! The `tabor` command: arguments, progress and printing. The work is done by the other crates.

mod atlas;
mod build;
mod bundled;
mod check;
mod completions;
mod config;
mod console;
mod desync;
mod edit;
mod exporting;
mod inspect;
mod launch;
mod map;
mod network;
mod new;
mod open;
mod pack;
mod parse;
mod path;
mod play;
mod playtest;
mod reading;
mod replay;
mod run;
mod spots;
mod unpack;
mod window;
mod zones;
mod zoning;

use std::num::NonZeroU16;
use std::process::ExitCode;

use clap::error::ContextValue;
use clap::{Parser, Subcommand};
use tabor_formats::diagnostic::{Diagnostic, escape_controls};

use crate::console::Outcome;

/// Asset pipeline and modding toolchain for 2D strategy games with armies of thousands.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Examples:\n  tabor open\n  tabor pack art/musketeer -o musketeer.tsp\n  tabor edit\n  tabor play"
)]
struct Cli {
    #[command(subcommand)]
    command: CliCommand,
    /// Threads to use [default: RAYON_NUM_THREADS, or all cores]
    #[arg(short, long, global = true, value_name = "N", display_order = 100)]
    jobs: Option<NonZeroU16>,
}

#[derive(Subcommand)]
enum CliCommand {
    Open(open::Args),
    Pack(pack::Args),
    Unpack(unpack::Args),
    Atlas(atlas::Args),
    Map(map::Args),
    Edit(edit::Args),
    Zones(zones::Args),
    Path(path::Args),
    Spots(spots::Args),
    New(new::Args),
    Build(build::Args),
    Play(play::Args),
    Run(run::Args),
    Playtest(playtest::Args),
    Replay(replay::Args),
    Desync(desync::Args),
    Inspect(inspect::Args),
    Check(check::Args),
    Config(config::Args),
    Completions(completions::Args),
}

fn run(cli: Cli) -> Outcome {
    // Zero leaves the choice to rayon.
    let threads = cli.jobs.map_or(0, |jobs| jobs.get().into());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
    pool.map_err(|error| {
        Diagnostic::new(format!("cannot start the threads: {error}")).with_help("try a lower --jobs")
    })?;
    run_command(cli.command)
}

fn run_command(command: CliCommand) -> Outcome {
    // These windows stay open while their user replaces one file with another, and they ask first.
    if !matches!(&command, CliCommand::Open(_) | CliCommand::Inspect(inspect::Args { window: true, .. })) {
        tabor_formats::inputs::protect();
    }
    match command {
        CliCommand::Open(args) => match open::run(args)? {
            Some(arguments) => run_command(Cli::parse_from(["tabor".into()].into_iter().chain(arguments)).command),
            None => Ok(()),
        },
        CliCommand::Pack(args) => pack::run(args),
        CliCommand::Unpack(args) => unpack::run(args),
        CliCommand::Atlas(args) => atlas::run(args),
        CliCommand::Map(args) => map::run(args),
        CliCommand::Edit(args) => edit::run(args),
        CliCommand::Spots(args) => spots::run(args),
        CliCommand::Zones(args) => zones::run(args),
        CliCommand::Path(args) => path::run(args),
        CliCommand::New(args) => new::run(args),
        CliCommand::Build(args) => build::run(args),
        CliCommand::Completions(args) => completions::run(args),
        CliCommand::Config(args) => config::run(args),
        CliCommand::Play(args) => play::run(args),
        CliCommand::Run(args) => run::run(args),
        CliCommand::Playtest(args) => playtest::run(args),
        CliCommand::Replay(args) => replay::run(args),
        CliCommand::Desync(args) => desync::run(args),
        CliCommand::Inspect(args) => inspect::run(args),
        CliCommand::Check(args) => check::run(args),
    }
}

/// Exits with the usage if the arguments are wrong.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|mut error| {
        // clap's messages quote the arguments, which may be the names of files.
        let quoted: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
        for (kind, value) in quoted {
            match value {
                ContextValue::String(text) => {
                    error.insert(kind, ContextValue::String(escape_controls(&text)));
                }
                ContextValue::StyledStrs(tips) => {
                    let tips = tips.iter().map(|tip| escape_controls(&tip.to_string()).into());
                    error.insert(kind, ContextValue::StyledStrs(tips.collect()));
                }
                _ => {}
            }
        }
        error.exit()
    })
}

fn main() -> ExitCode {
    match run(parse_arguments()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(diagnostics) => {
            console::report(diagnostics);
            ExitCode::FAILURE
        }
    }
}
