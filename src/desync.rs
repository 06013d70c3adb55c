//! `tabor desync`

use std::path::PathBuf;

use tabor_engine::desync::compare;
use tabor_formats::diagnostic::Diagnostic;
use tabor_session::open_report;

use crate::console::{self, Outcome};

/// Compare two players' reports of a desync: the first tick, field and line that differ
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor desync host.desync guest.desync")]
pub struct Args {
    /// A report. They are written to the folder of logs that `tabor config` shows
    first: PathBuf,
    /// Another player's of the same desync
    second: PathBuf,
    /// Print the finding as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let (a, b) = match [&args.first, &args.second].map(|path| open_report(path)) {
        [Ok(a), Ok(b)] => (a, b),
        both => return Err(both.into_iter().filter_map(Result::err).flatten().collect()),
    };
    let named = |cause: Diagnostic| cause.context(format!("{} and {}", args.first.display(), args.second.display()));
    let finding = compare(&a, &b).map_err(named)?;
    if args.json { console::print_json(&finding) } else { console::print(finding) }
}
