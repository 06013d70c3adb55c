//! `tabor edit`

use std::path::PathBuf;

use crate::console::Outcome;
use crate::window::open_window;

/// Open the map editor
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor edit valley.map.ron")]
pub struct Args {
    /// A .map.ron or a .tmx, or a .tmj or Moving AI map to start from
    map: Option<PathBuf>,
    /// A mod whose sprites and terrains to offer, and to play with
    #[arg(long = "mod", value_name = "M")]
    mods: Vec<PathBuf>,
    /// A report of `tabor playtest`, whose heat maps to lay over the map
    #[arg(long, value_name = "REPORT.json")]
    playtest: Option<PathBuf>,
}

#[cfg(feature = "gui")]
fn editor(args: Args) -> Outcome<tabor_mapedit::Editor> {
    use tabor_engine::{Game, Setup};
    use tabor_formats::mods::Config;
    use tabor_session::{Destination, Profiler, Seating, Session};

    let kit = crate::bundled::kit();
    let files = std::sync::Arc::new(kit.load(&args.mods, &crate::console::Bar::new())?);
    let mut library = if files.is_standalone() { Default::default() } else { crate::bundled::sprites() };
    library.add_all(&files.sprites().0);
    let mut editor = tabor_mapedit::Editor::new(args.map, library, kit.folders.data.clone());
    for path in args.playtest.iter() {
        editor.show_playtest(path)?;
    }
    Ok(editor.with_game(Box::new(move |map, library| {
        let config = Config::load(&files.mods, Some(&kit.folders.config_file), &[])?;
        let setup = Setup {
            files: files.clone(),
            scenario: config.scenario(&files),
            map: Some(map),
            players: Seating { has_person: true, ..Seating::default() }.choices(),
            ..Setup::default()
        };
        let profiler = Profiler::default();
        let record = Destination::Scratch(kit.folders.replays.join("last trial.replay"));
        let session = Session::alone(Game::new(setup, Some(&library))?, profiler.tools(None), &record)?;
        let settings = tabor_client::Settings::new(&config, kit.folders.clone())?;
        let play =
            tabor_client::GameWindow::new(session, library, settings).with_sound().with_tools(profiler, None, None);
        Ok(Box::new(play.with_back_button("Back to the editor")))
    })))
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
pub fn run(args: Args) -> Outcome {
    open_window!("Tabor editor", editor(args)?)
}
