//! `tabor check`

use std::path::{Path, PathBuf};

use serde_json::json;
use tabor_engine::Game;
use tabor_engine::rules::Rules;
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::files::has_ending;
use tabor_inspector::FileCheck;
use tabor_modkit::is_mod;

use crate::bundled;
use crate::console::{self, Bar, Outcome};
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

/// The endings of the files that games leave.
const OF_GAMES: [&str; 3] = ["save", "replay", "desync"];

fn check_game_file(path: &Path) -> FileCheck {
    let (summary, diagnostics) = if has_ending(path, "replay") {
        let verified = tabor_session::verify_replay(path, &mut |_| Ok(()));
        ("replay", verified.map_or_else(|errors| errors, |verified| verified.diagnostics))
    } else if is_save(path) {
        ("saved game", Game::open(path, None).err().unwrap_or_default())
    } else {
        ("desync report", tabor_session::open_report(path).err().unwrap_or_default())
    };
    FileCheck { path: path.to_owned(), summary: summary.into(), diagnostics }
}

fn check_mod(path: &Path, mods: &[PathBuf]) -> FileCheck {
    let needed: Vec<PathBuf> = mods.iter().filter(|other| *other != path).cloned().collect();
    let diagnostics = tabor_modkit::check(&bundled::kit(), path, &needed, &Bar::new());
    FileCheck { path: path.to_owned(), summary: "mod".into(), diagnostics }
}

/// Adds what is wrong with the units and buildings on each map.
fn check_units(files: &mut [FileCheck], mods: &[PathBuf]) -> Outcome {
    let mut maps = files.iter_mut().filter(|file| tabor_maps::is_map_file(&file.path)).peekable();
    if maps.peek().is_none() {
        return Ok(());
    }
    let (mod_files, left_out) = bundled::kit().load(mods, &Bar::new())?;
    console::report(left_out);
    let rules = Rules::load(&mod_files, None)?;
    for file in maps {
        if let Ok((map, _)) = tabor_maps::open_map(&file.path, None) {
            file.diagnostics.extend(tabor_modkit::check_placed(&map, &file.path, &rules, None));
        }
    }
    Ok(())
}

fn file_json(file: &FileCheck) -> serde_json::Value {
    json!({
        "path": file.path.to_string_lossy(),
        "summary": file.summary,
        "errors": file.diagnostics.errors().texts(),
        "warnings": file.diagnostics.warnings().texts(),
    })
}

pub fn run(args: Args) -> Outcome {
    let mut files = Vec::new();
    let mut assets = Vec::new();
    for path in &args.paths {
        if is_mod(path) {
            files.push(check_mod(path, &args.mods));
        } else if OF_GAMES.iter().any(|ending| has_ending(path, ending)) {
            files.push(check_game_file(path));
        } else {
            assets.push(path.clone());
        }
    }
    if !assets.is_empty() {
        let mut checked = tabor_inspector::check(&assets, &bundled::sprites());
        check_units(&mut checked, &args.mods)?;
        files.extend(checked);
    }

    let diagnostics: Diagnostics = files.iter().flat_map(|file| file.diagnostics.clone()).collect();
    console::report(diagnostics.warnings());
    if args.json {
        let files: Vec<_> = files.iter().map(file_json).collect();
        console::print_json(&json!({ "ok": !diagnostics.has_errors(), "files": files, "diagnostics": diagnostics }))?;
    } else {
        for file in files.iter().filter(|file| !file.diagnostics.has_errors()) {
            console::print(format!("{}: ok ({})", file.path.display(), file.summary))?;
        }
    }
    diagnostics.errors().into_result(())
}
