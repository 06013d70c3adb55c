//! `tabor edit`

use std::path::PathBuf;

use crate::console::Outcome;
use crate::window::open_window;

/// Open the map editor
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor edit valley.map.ron")]
pub struct Args {
    /// A .map.ron, or a Tiled or Moving AI map to start from
    map: Option<PathBuf>,
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
pub fn run(args: Args) -> Outcome {
    open_window!("Tabor editor", tabor_mapedit::Editor::new(args.map, crate::bundled::sprites(), crate::window::home()))
}
