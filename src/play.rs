//! `tabor play`

use crate::console::Outcome;
use crate::launch;
use crate::window::open_window;

/// Play a game in a window
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tabor play\n  tabor play battle --mod my-mod")]
pub struct Args {
    #[command(flatten)]
    launch: launch::Args,
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
pub fn run(args: Args) -> Outcome {
    let (game, library) = args.launch.start()?;
    let title = format!("{} - Tabor", game.scenario().title);
    open_window!(&title, tabor_view::Play::new(game, library, Default::default(), crate::window::home().join("saves")))
}
