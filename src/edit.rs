//! `tabor edit`

use std::path::PathBuf;

use crate::console::Outcome;
use crate::window::open_window;

/// Open the editor for maps and missions
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tabor edit valley.map.ron\n  tabor edit my-mod")]
pub struct Args {
    /// A .map.ron or a .tmx, a mod's folder or a scenario in one, or a .tmj or Moving AI map to start from
    map: Option<PathBuf>,
    /// A mod whose units, sprites and terrains to offer, besides the one that the map lies in
    #[arg(long = "mod", value_name = "M")]
    mods: Vec<PathBuf>,
    /// A report of `tabor playtest`, whose heat maps to lay over the map
    #[arg(long, value_name = "REPORT.json")]
    playtest: Option<PathBuf>,
}

#[cfg(feature = "gui")]
fn editor(args: Args) -> Outcome<tabor_mapedit::Editor> {
    use tabor_engine::{Game, Setup};
    use tabor_session::{Destination, Profiler, Seating, Session};

    let kit = crate::bundled::kit();
    let folders = kit.folders.clone();
    let mut editor = tabor_mapedit::Editor::with_mods(args.map, kit, args.mods, crate::bundled::sprites())?;
    for path in args.playtest.iter() {
        editor.show_playtest(path)?;
    }
    Ok(editor.with_game(Box::new(move |setup, library| {
        let setup = Setup { players: Seating { has_person: true, ..Seating::default() }.choices(), ..setup };
        let settings = tabor_client::Settings::load(&setup.files, &folders, &[])?;
        let profiler = Profiler::default();
        let record = Destination::Scratch(folders.replays.join("last trial.replay"));
        let session = Session::alone(Game::new(setup, Some(&library))?, profiler.tools(None), &record)?;
        let play =
            tabor_client::GameWindow::new(session, library, settings).with_sound().with_tools(profiler, None, None);
        Ok(Box::new(play.with_trigger_panel().with_back_button("back-to-editor")))
    })))
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
pub fn run(args: Args) -> Outcome {
    open_window!("Tabor editor", editor(args)?)
}
