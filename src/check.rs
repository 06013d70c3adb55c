//! `tabor check`

use std::path::{Path, PathBuf};

use serde_json::json;
use tabor_engine::Game;
use tabor_formats::files::has_ending;
use tabor_inspector::Checked;
use tabor_modkit::{Findings, is_mod};

use crate::console::{
    Bar, Failure, Outcome, {self},
};
use crate::launch::is_save;
use crate::{bundled, replay};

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

/// The endings of the files that games leave.
const OF_GAMES: [&str; 3] = ["save", "replay", "desync"];

fn of_game(path: &Path) -> Checked {
    let (summary, errors, warnings) = if has_ending(path, "replay") {
        match replay::verify(path, &mut |_| Ok(())) {
            Ok(verified) => ("replay", verified.errors, verified.warnings),
            Err(Failure(errors)) => ("replay", errors, Vec::new()),
        }
    } else if is_save(path) {
        ("saved game", Game::open(path, None).err().unwrap_or_default(), Vec::new())
    } else {
        ("desync report", tabor_session::open_report(path).err().unwrap_or_default(), Vec::new())
    };
    Checked { path: path.display().to_string(), summary: summary.into(), errors, warnings }
}

pub fn run(args: Args) -> Outcome {
    let of_mod = |path: &PathBuf| {
        let needed: Vec<PathBuf> = args.mods.iter().filter(|other| *other != path).cloned().collect();
        let Findings { errors, warnings } = tabor_modkit::check(&bundled::kit(), path, &needed, &Bar::new());
        Checked { path: path.display().to_string(), summary: "mod".into(), errors, warnings }
    };
    let (own, others): (Vec<PathBuf>, Vec<PathBuf>) = args
        .paths
        .iter()
        .cloned()
        .partition(|path| is_mod(path) || OF_GAMES.iter().any(|ending| has_ending(path, ending)));
    let own = own.iter().map(|path| if is_mod(path) { of_mod(path) } else { of_game(path) });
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
