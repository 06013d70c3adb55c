//! `tabor replay`

use std::path::PathBuf;

use serde_json::json;
use tabor_engine::script::Decision;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::units::Count;
use tabor_session::{Session, Verified, check_recording, open_replay, verify_replay};

use crate::console::{self, Outcome};
use crate::launch::ModArgs;
use crate::window::open_window;

/// Watch a recorded game, or check that it plays as it did
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabor replay battle.replay\n  tabor replay battle.replay --verify\n  tabor replay raid.replay --explain"
)]
pub struct Args {
    /// A .replay. Each game leaves one in the folder that `tabor config` shows
    file: PathBuf,
    /// Play it with no window, and compare the state with the recorded hashes
    #[arg(long)]
    verify: bool,
    /// The same, and print each decision of its bots with the reason and the scores
    #[arg(long)]
    explain: bool,
    /// With no window: print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// The window takes its sprites and its keys from these
    #[command(flatten)]
    layers: ModArgs,
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
fn watch(args: &Args) -> Outcome {
    let replay = open_replay(&args.file)?;
    let loaded = args.layers.load_recorded(&args.file)?;
    console::warn(check_recording(&args.file, &replay));
    for missing in
        replay.header.mods.iter().filter(|own| loaded.files.mods.iter().all(|it| it.manifest.name != own.name))
    {
        console::warn(
            Diagnostic::new(format!("the game had the mod `{}`", missing.name))
                .with_help("give it with --mod to see its sprites"),
        );
    }
    let profiler = tabor_session::Profiler::default();
    let session = Session::replaying(replay, profiler.tools(None))?;
    open_window!(&format!("{} - Tabor", args.file.display()), {
        let settings = tabor_client::Settings::new(&loaded.config, loaded.kit.folders)?;
        tabor_client::GameWindow::new(session, loaded.library, settings).with_sound().with_tools(profiler, None, None)
    })
}

pub fn run(args: Args) -> Outcome {
    if !args.verify && !args.json && !args.explain {
        return watch(&args);
    }
    let mut decisions = Vec::new();
    let mut count = 0;
    let mut hear = |decision: Decision| {
        count += 1;
        if args.explain && !args.json {
            console::print(&decision)?;
        }
        if args.explain && args.json {
            decisions.push(decision);
        }
        Ok(())
    };
    let Verified { first_tick: first, last_tick: last, matched, hash, diagnostics } =
        verify_replay(&args.file, &mut hear)?;
    if args.explain && count == 0 {
        console::note("no bot in it has explained a decision");
    }
    console::report(diagnostics.warnings());
    let errors = diagnostics.errors();
    let hash = format!("{hash:016x}");
    if args.json {
        let ok = errors.is_empty();
        let mut report =
            json!({ "ok": ok, "ticks": last - first, "last_tick": last, "hashes": matched, "state_hash": hash });
        if args.explain {
            report["decisions"] = json!(decisions);
        }
        console::print(report)?;
    } else if errors.is_empty() {
        let ticks = Count((last - first) as usize, "tick");
        console::print(format!(
            "{}: ok ({ticks}, equal at all {matched} checks)\n  state hash {hash}",
            args.file.display()
        ))?;
    }
    errors.into_result(())
}
