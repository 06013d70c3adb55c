//! Checks that a replay plays to its recorded hashes.

use std::path::Path;

use tabor_engine::script::{Decision, Note, Tools};
use tabor_engine::{Playback, Revision};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::games::{Ending, Replay};

use crate::listing::open_replay;

/// What playing a replay to its end has shown.
pub struct Verified {
    pub first_tick: u32,
    pub last_tick: u32,
    pub matched: usize,
    pub hash: u64,
    pub diagnostics: Diagnostics,
}

/// What is wrong with a replay's file, before it is played.
pub fn check_recording(path: &Path, replay: &Replay) -> Diagnostics {
    let last_tick = replay.last_tick;
    let simulation = replay.header.simulation;
    let mut found = Diagnostics::default();
    if replay.ending == Ending::CutShort {
        let cause =
            Diagnostic::new("its game did not end in order").with_help(format!("it is whole up to tick {last_tick}"));
        found.push(cause.into_warning());
    }
    if Revision(simulation) > Revision::NEWEST {
        let newest = Revision::NEWEST.0;
        let cause = format!("it is of simulation {simulation} and this Tabor has {newest}, so it may play otherwise");
        found.push(Diagnostic::new(cause).with_help("update Tabor").into_warning());
    }
    if replay.ending == Ending::Damaged {
        found.push(Diagnostic::new(format!("it is damaged after tick {last_tick}")));
    }
    found.in_file(path)
}

/// Plays the replay at `path` to its end, or to the first hash that differs. `hear` gets what the bots decide.
pub fn verify_replay(
    path: &Path,
    hear: &mut dyn FnMut(Decision) -> Result<(), Diagnostics>,
) -> Result<Verified, Diagnostics> {
    let named = |errors: Diagnostics| errors.in_file(path);
    let replay = open_replay(path)?;
    let Replay { first_tick, last_tick, .. } = replay;
    let mut diagnostics = check_recording(path, &replay);
    let (mut playback, mut running) = Playback::new(replay.into(), Tools::default()).map_err(named)?;
    let mut goes_on = true;
    while goes_on {
        goes_on = playback.tick(&mut running).map_err(named)?.is_some() && playback.mismatch.is_none();
        running.wait();
        running.output.clear();
        for note in running.notes.drain(..) {
            if let Note::Decision(decision) = note {
                hear(decision)?;
            }
        }
    }
    if let Some(tick) = playback.mismatch {
        let cause = format!("it plays as recorded up to tick {}, but not at tick {}", playback.last_match.0, tick.0);
        diagnostics.push(Diagnostic::at(path, cause).with_help("`tabor run --sync-test` finds a mod that is to blame"));
    }
    Ok(Verified { first_tick, last_tick, matched: playback.matches, hash: running.game().state.hash(), diagnostics })
}
