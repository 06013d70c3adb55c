//! `tabor inspect`

use std::path::PathBuf;

use tabor_inspector::PackReport;

use crate::console::{self, Outcome};

/// Show what a file holds and where its bytes went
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
    let report = PackReport::new(&console::read_pack(&args.file)?);
    if args.json { console::print_json(&report) } else { console::print(format!("{}: {report}", args.file.display())) }
}
