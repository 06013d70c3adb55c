//! `tabor check`

use std::path::PathBuf;

use serde_json::json;

use crate::console::{self, Failure, Outcome};

/// Verify files from end to end
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor check build/*.tsp")]
pub struct Args {
    /// Files, and folders to search at any depth
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the verdicts as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let files = tabor_inspector::check(&args.paths, &crate::bundled::sprites());
    let errors: Vec<String> = files.iter().flat_map(|file| file.errors.clone()).collect();
    files.iter().flat_map(|file| &file.warnings).for_each(console::warn);
    if args.json {
        console::print_json(&json!({ "ok": errors.is_empty(), "files": files }))?;
    } else {
        for file in files.iter().filter(|file| file.errors.is_empty()) {
            console::print(format!("{}: ok ({})", file.path, file.summary))?;
        }
    }
    Failure::unless_empty(errors)
}
