//! `tabor open`

use std::ffi::OsString;
use std::path::PathBuf;

use crate::console::Outcome;

/// Open the home window, or the right window for a file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tabor open\n  tabor open my-mod\n  tabor open valley.tmx")]
pub struct Args {
    /// Art, a pack, a map, a scenario, a mod, a saved game or a replay
    path: Option<PathBuf>,
}

/// Returns the arguments of the command that takes its place, unless the home window has been shown.
#[cfg(feature = "gui")]
pub fn run(Args { path }: Args) -> Outcome<Option<Vec<OsString>>> {
    use tabor_home::{HomeWindow, Opening, opening_of};

    let kit = crate::bundled::kit();
    let opening = path.as_deref().map(opening_of).transpose()?;
    crate::window::check()?;
    let folder = match opening.zip(path) {
        Some((Opening::Command(arguments), path)) => {
            tabor_modkit::recent::add(&kit.folders.data, &path);
            return Ok(Some(arguments));
        }
        Some((Opening::Mod(folder), _)) => Some(folder),
        None => None,
    };
    let program = std::env::current_exe().map_err(tabor_formats::diagnostic::Diagnostic::new)?;
    tabor_ui::open("Tabor", HomeWindow::new(kit, crate::bundled::fantasy(), program, folder))?;
    Ok(None)
}

#[cfg(not(feature = "gui"))]
pub fn run(Args { path: _ }: Args) -> Outcome<Option<Vec<OsString>>> {
    crate::window::check().map(|()| None)
}
