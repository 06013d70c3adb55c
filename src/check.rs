//! `tabor check`

use std::path::PathBuf;

use serde_json::json;
use tabor_engine::Game;
use tabor_inspector::{Checked, problems_of_map};
use tabor_modkit::{Findings, is_mod};

use crate::bundled;
use crate::console::{self, Bar, Failure, Outcome};
use crate::launch::is_save;

/// Verify files from end to end, or lint a whole mod
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tabor check build/*.tsp\n  tabor check my-mod")]
pub struct Args {
    /// Files, mods, and folders to search at any depth
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A mod that those depend on, if it does not lie beside them
    #[arg(long = "mod", value_name = "M")]
    mods: Vec<PathBuf>,
    /// Print the verdicts as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let of_mod = |path: &PathBuf| {
        let needed: Vec<PathBuf> = args.mods.iter().filter(|other| *other != path).cloned().collect();
        let Findings { errors, warnings } =
            tabor_modkit::check(&bundled::kit(), path, &needed, &problems_of_map, &Bar::new());
        Checked { path: path.display().to_string(), summary: "mod".into(), errors, warnings }
    };
    let of_save = |path: &PathBuf| {
        let errors = Game::open(path, None).err().unwrap_or_default();
        Checked { path: path.display().to_string(), summary: "saved game".into(), errors, warnings: Vec::new() }
    };
    let (own, others): (Vec<PathBuf>, Vec<PathBuf>) =
        args.paths.iter().cloned().partition(|path| is_mod(path) || is_save(path));
    let own = own.iter().map(|path| if is_mod(path) { of_mod(path) } else { of_save(path) });
    let mut files: Vec<Checked> = own.collect();
    if !others.is_empty() {
        files.extend(tabor_inspector::check(&others, &bundled::sprites()));
    }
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
