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

#[cfg(feature = "gui")]
fn editor(args: Args) -> tabor_mapedit::Editor {
    let (files, home) = (std::sync::Arc::new(crate::bundled::files()), crate::window::home());
    let editor = tabor_mapedit::Editor::new(args.map, files.sprites().0, home.clone());
    editor.with_game(Box::new(move |map, library| {
        let setup = tabor_engine::Setup {
            files: files.clone(),
            scenario: "skirmish".into(),
            map: Some(map),
            ..Default::default()
        };
        Ok(tabor_view::Play::new(
            tabor_engine::Game::new(setup, Some(&library))?,
            library,
            Default::default(),
            home.join("saves"),
        ))
    }))
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
pub fn run(args: Args) -> Outcome {
    open_window!("Tabor editor", editor(args))
}
