//! `tabor replay`

use std::path::{Path, PathBuf};

use serde_json::json;
use tabor_engine::script::{Decision, Note, Tools};
use tabor_engine::{Playback, SIMULATION};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::games::{Ending, Replay};
use tabor_formats::units::Count;
use tabor_session::{Session, open_replay};

use crate::console::{
    Outcome, {self},
};
use crate::launch::Layers;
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
    layers: Layers,
}

/// What playing a replay to its end has shown.
pub struct Verified {
    pub ticks: [u32; 2],
    pub matched: usize,
    pub hash: u64,
    pub diagnostics: Diagnostics,
}

/// What is wrong with a replay's file, before it is played.
fn check_recording(path: &Path, replay: &Replay) -> Diagnostics {
    let [_, last_tick] = replay.ticks;
    let simulation = replay.header.simulation;
    let mut found = Diagnostics::default();
    if replay.ending == Ending::CutShort {
        let cause =
            Diagnostic::new("its game did not end in order").with_help(format!("it is whole up to tick {last_tick}"));
        found.push(cause.into_warning());
    }
    if simulation != SIMULATION {
        let cause =
            format!("it is of simulation {simulation} and this Tabor has {SIMULATION}, so it may play otherwise");
        found.push(Diagnostic::new(cause).into_warning());
    }
    if replay.ending == Ending::Damaged {
        found.push(Diagnostic::new(format!("it is damaged after tick {last_tick}")));
    }
    found.in_file(path)
}

/// `hear` gets what the bots decide.
pub fn verify(path: &Path, hear: &mut dyn FnMut(Decision) -> Outcome) -> Outcome<Verified> {
    let named = |errors: Diagnostics| errors.in_file(path);
    let replay = open_replay(path)?;
    let ticks = replay.ticks;
    let mut diagnostics = check_recording(path, &replay);
    let (mut playback, mut running) = Playback::new(replay.into(), Tools::default()).map_err(named)?;
    let mut goes_on = true;
    while goes_on {
        goes_on = playback.tick(&mut running).map_err(named)?.is_some() && playback.mismatch.is_none();
        running.wait();
        running.output.clear();
        running
            .notes
            .drain(..)
            .try_for_each(|note| if let Note::Decision(decision) = note { hear(decision) } else { Ok(()) })?;
    }
    let (matched, equal_at) = playback.matched;
    if let Some(tick) = playback.mismatch {
        let cause = format!("it plays as recorded up to tick {}, but not at tick {}", equal_at.0, tick.0);
        diagnostics.push(Diagnostic::at(path, cause).with_help("`tabor run --sync-test` finds a mod that is to blame"));
    }
    Ok(Verified { ticks, matched, hash: running.game().state.hash(), diagnostics })
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
fn watch(args: &Args) -> Outcome {
    let replay = open_replay(&args.file)?;
    let loaded = args.layers.load(&replay.header.mods.iter().map(|own| &own.name[..]).collect::<Vec<_>>())?;
    console::warn(check_recording(&args.file, &replay));
    for missing in
        replay.header.mods.iter().filter(|own| loaded.files.mods.iter().all(|it| it.manifest.name != own.name))
    {
        console::warn(
            Diagnostic::new(format!("the game had the mod `{}`", missing.name))
                .with_help("give it with --mod to see its sprites"),
        );
    }
    let profile = tabor_modkit::Profile::default();
    let session = Session::replaying(replay, Tools { watch: Some(profile.watch()), ..Tools::default() })?;
    open_window!(&format!("{} - Tabor", args.file.display()), {
        let settings = tabor_client::Settings::new(&loaded.config, loaded.kit.folders)?;
        tabor_client::Play::new(session, loaded.library, settings).with_tools(profile, None, None)
    })
}

pub fn run(args: Args) -> Outcome {
    if !args.verify && !args.json && !args.explain {
        return watch(&args);
    }
    let (mut decisions, mut count) = (Vec::new(), 0);
    let mut hear = |decision: Decision| {
        count += 1;
        (args.explain && !args.json).then(|| console::print(&decision)).transpose()?;
        decisions.extend((args.explain && args.json).then_some(decision));
        Ok(())
    };
    let Verified { ticks: [first, last], matched, hash, diagnostics } = verify(&args.file, &mut hear)?;
    (args.explain && count == 0).then(|| console::note("no bot in it has explained a decision"));
    console::report(diagnostics.warnings());
    let errors = diagnostics.errors();
    let hash = format!("{hash:016x}");
    if args.json {
        let ok = errors.is_empty();
        let mut report =
            json!({ "ok": ok, "ticks": last - first, "last_tick": last, "hashes": matched, "state_hash": hash });
        args.explain.then(|| report["decisions"] = json!(decisions));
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
