//! `tabor play`

use crate::console::Outcome;
use crate::launch::{self, Launched};
use crate::window::open_window;

/// Play a game in a window
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tabor play\n  tabor play battle --mod my-mod")]
pub struct Args {
    #[command(flatten)]
    launch: launch::Args,
    /// Make the scripts debuggable in the window (F3). They run more slowly
    #[arg(long)]
    debug: bool,
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
pub fn run(args: Args) -> Outcome {
    let (kit, mods) = (crate::bundled::kit(), &args.launch.layers.mods);
    let reloads = (!mods.is_empty()).then(|| tabor_modkit::reloads(kit.clone(), mods.clone()));
    let Launched { running, library, config, profile, client } = args.launch.start(args.debug)?;
    let title = format!("{} - Tabor", running.game().scenario().title);
    open_window!(&title, {
        let settings = tabor_view::Settings::new(&config, kit.folders)?;
        tabor_view::Play::new(running, library, settings).with_tools(profile, reloads, client.output.clone())
    })
}
