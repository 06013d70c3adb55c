//! `tabor play`

use tabor_modkit::DebugClient;
use tabor_session::Started;

use crate::console::Outcome;
use crate::launch::{self, Frontend, Launched};
use crate::window::open_window;

/// Play a game in a window, or with no scenario show the main menu
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabor play
  tabor play skirmish --bot 2=hard --mod my-mod
  tabor play raid --observe
  tabor play skirmish --host 0.0.0.0:24816 --password SECRET
  tabor play --join 192.168.1.20 --password SECRET --name Ada")]
pub struct Args {
    /// Make the scripts debuggable in the window (F3). They run more slowly
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    launch: launch::Args,
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
pub fn run(args: Args) -> Outcome {
    let mods = &args.launch.layers.mods;
    if !args.debug && args.launch.leaves_the_game_open()? {
        return open_window!("Tabor", {
            let sets = args.launch.layers.sets.clone();
            tabor_client::MainMenu::new(crate::bundled::kit(), mods.clone(), sets)?.with_sound()
        });
    }
    let frontend = if args.debug { Frontend::DebugWindow } else { Frontend::Window };
    let Launched { started, loaded, profiler, debug_client } = args.launch.start(frontend, &[])?;
    let output = debug_client.as_ref().and_then(DebugClient::output);
    let outcome = match started {
        Started::Session(session) => {
            let title = format!("{} - Tabor", session.running.game().scenario().title);
            let reloads = (!mods.is_empty()).then(|| tabor_modkit::reloads(loaded.kit.clone(), mods.clone()));
            open_window!(&title, {
                let settings = tabor_client::Settings::new(&loaded.config, loaded.kit.folders)?;
                tabor_client::GameWindow::new(*session, loaded.library, settings)
                    .with_mods(loaded.files)
                    .with_sound()
                    .with_tools(profiler, reloads, output)
            })
        }
        Started::Lobby(lobby) => open_window!("Tabor", {
            let settings = tabor_client::Settings::new(&loaded.config, loaded.kit.folders)?;
            let words = tabor_client::Words::new(&settings, &loaded.library);
            let play = move |session| {
                tabor_client::GameWindow::new(session, loaded.library, settings)
                    .with_sound()
                    .with_tools(profiler, None, output)
            };
            tabor_client::LobbyWindow::new(*lobby, Box::new(play)).with_words(words)
        }),
    };
    if let Some(client) = debug_client.as_ref().filter(|_| outcome.is_ok()) {
        client.report_success();
    }
    outcome
}
