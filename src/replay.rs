//! `tabor replay`

use std::path::{Path, PathBuf};

use serde_json::json;
use tabor_engine::script::{Decision, Note, Tools};
use tabor_engine::{Playback, SIMULATION};
use tabor_formats::games::{Ending, Replay};
use tabor_formats::units::Count;
use tabor_session::{Session, open_replay};

use crate::console::{
    Failure, Outcome, {self},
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
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

fn warnings(path: &Path, replay: &Replay) -> Vec<String> {
    let (last, own) = (replay.ticks[1], replay.header.simulation);
    let all = [
        (replay.ending == Ending::CutShort, format!("its game did not end in order; it is whole up to tick {last}")),
        (
            own != SIMULATION,
            format!("it is of simulation {own} and this Tabor has {SIMULATION}, so it may play otherwise"),
        ),
    ];
    all.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| format!("{}: {text}", path.display())).collect()
}

fn damage(path: &Path, replay: &Replay) -> Option<String> {
    (replay.ending == Ending::Damaged)
        .then(|| format!("{}: it is damaged after tick {}", path.display(), replay.ticks[1]))
}

/// `hear` gets what the bots decide.
pub fn verify(path: &Path, hear: &mut dyn FnMut(Decision) -> Outcome) -> Outcome<Verified> {
    let named =
        |errors: Vec<String>| Failure(errors.iter().map(|error| format!("{}: {error}", path.display())).collect());
    let replay = open_replay(path)?;
    let (ticks, warnings, mut errors) = (replay.ticks, warnings(path, &replay), Vec::from_iter(damage(path, &replay)));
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
    errors.extend(playback.mismatch.map(|tick| {
        let hint = "`tabor run --sync-test` finds a mod that is to blame";
        format!(
            "{}: it plays as recorded up to tick {}, but not at tick {}; {hint}",
            path.display(),
            equal_at.0,
            tick.0
        )
    }));
    Ok(Verified { ticks, matched, hash: running.game().state.hash(), errors, warnings })
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
fn watch(args: &Args) -> Outcome {
    let replay = open_replay(&args.file)?;
    let loaded = args.layers.load(&replay.header.mods.iter().map(|own| &own.name[..]).collect::<Vec<_>>())?;
    warnings(&args.file, &replay).into_iter().chain(damage(&args.file, &replay)).for_each(console::warn);
    for missing in
        replay.header.mods.iter().filter(|own| loaded.files.mods.iter().all(|it| it.manifest.name != own.name))
    {
        console::warn(format!("the game had the mod `{}`; give it with --mod to see its sprites", missing.name));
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
    let Verified { ticks: [first, last], matched, hash, errors, warnings } = verify(&args.file, &mut hear)?;
    (args.explain && count == 0).then(|| console::note("no bot in it has explained a decision"));
    warnings.iter().for_each(console::warn);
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
    Failure::unless_empty(errors)
}
