//! `tabor inspect`

use std::path::PathBuf;

use tabor_inspector::Document;

use crate::console::{self, Failure, Outcome};

/// Show what a pack, a map or a nav file holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor inspect musketeer.tsp")]
pub struct Args {
    /// The file to look into
    file: PathBuf,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let report = Document::open(&args.file).map_err(Failure)?.report();
    if args.json { console::print_json(&report) } else { console::print(format!("{}: {report}", args.file.display())) }
}
