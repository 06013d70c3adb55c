//! `tabor inspect`

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::has_ending;
use tabor_formats::pack::Profile;
use tabor_inspector::{Asset, AssetReport, ContactSheet, Diff, PackReport, is_art};
use tabor_session::{Listing, open_replay};

use crate::console::{self, Outcome};
use crate::window::open_window;
use crate::{parse, reading};

/// Show what a pack, a folder of art, a map, a nav file, a mod or a replay holds
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabor inspect musketeer.tsp\n  tabor inspect art/musketeer --window\n  tabor inspect old.tsp --diff new.tsp --png changes.png\n  tabor inspect my-mod --mod other.tmod --file units/pikeman.ron"
)]
pub struct Args {
    /// The file to look into, or art to pack on the spot
    #[arg(required_unless_present = "window")]
    file: Option<PathBuf>,
    /// Open it in the inspector's window
    #[arg(long, conflicts_with_all = ["png", "diff", "json"])]
    pub window: bool,
    /// Write a contact sheet of its frames, or with --diff of those that differ
    #[arg(long, value_name = "OUT.png")]
    png: Option<PathBuf>,
    /// The team's colour on the contact sheet
    #[arg(long, value_name = "RRGGBB", value_parser = parse::colour, requires = "png")]
    team: Option<[u8; 3]>,
    /// List the frames that differ in this newer pack or art
    #[arg(long, value_name = "NEW")]
    diff: Option<PathBuf>,
    /// With a mod: another to load after it
    #[arg(long = "mod", value_name = "M")]
    mods: Vec<PathBuf>,
    /// With a mod: show only this file of the game, with each of its fields
    #[arg(long = "file", value_name = "PATH")]
    only: Option<String>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: reading::Args,
}

pub fn run(args: Args) -> Outcome {
    let Some(file) = args.file.as_ref().filter(|_| !args.window) else {
        return open_window!(
            "Tabor inspector",
            tabor_inspector::Inspector::new(args.file.into_iter().collect(), args.reading.options())
        );
    };
    if tabor_modkit::is_mod(file) || !args.mods.is_empty() || args.only.is_some() {
        let (files, left_out) =
            crate::bundled::kit().load(&[std::slice::from_ref(file), &args.mods].concat(), &console::Bar::new())?;
        console::report(left_out);
        return args.print(file, &tabor_modkit::ModReport::new(&files, args.only.as_deref())?);
    }
    if has_ending(file, "replay") {
        return args.print(file, &Listing::new(&open_replay(file)?).map_err(|cause| Diagnostic::at(file, cause))?);
    }
    if has_ending(file, "desync") {
        return Err(Diagnostic::at(file, "one report tells nothing")
            .with_help("compare it with another player's, by `tabor desync`")
            .into());
    }
    if !is_art(file) && args.png.is_none() && args.diff.is_none() {
        let document = Asset::open(file)?;
        if let Asset::Map(_, warnings) = &document {
            console::report(warnings.clone());
        }
        return args.print(file, &document.report());
    }
    let profile = if args.diff.is_some() { Profile::Fast } else { Profile::Small };
    let pack = args.reading.open(std::slice::from_ref(file), profile)?;
    let Some(other) = &args.diff else {
        args.draw(&ContactSheet::of_pack(&pack))?;
        return args.print(file, &AssetReport::Pack(PackReport::new(&pack)));
    };
    let new = args.reading.open(std::slice::from_ref(other), profile)?;
    let diff = Diff::new(&pack, &new)?;
    args.draw(&ContactSheet::of_diff(&diff, &pack, &new))?;
    args.print(other, &diff)
}

impl Args {
    fn print(&self, path: &Path, report: &(impl serde::Serialize + std::fmt::Display)) -> Outcome {
        if self.json { console::print_json(report) } else { console::print(format!("{}: {report}", path.display())) }
    }

    fn draw(&self, sheet: &ContactSheet) -> Outcome {
        let Some(png) = &self.png else { return Ok(()) };
        console::write(png, &sheet.png(self.team).map_err(|cause| Diagnostic::at(png, cause))?)
    }
}
