//! Playing a replay again.

use std::sync::Arc;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::games::{Record, Replay};

use crate::script::{RunningGame, Tools};
use crate::{Game, Order, Revision, Tick, Turn};

/// Ticks between the hashes that players compare and replays keep.
pub const CHECK_PERIOD: i32 = 16;
/// When there are this many, every other one goes.
const MAX_BOOKMARKS: usize = 64;

/// A place to go back to.
struct Bookmark {
    tick: Tick,
    place: usize,
    save: Vec<u8>,
    /// The recorded game was loaded here too.
    was_loaded: bool,
}

pub struct Playback {
    pub replay: Arc<Replay>,
    place: usize,
    bookmarks: Vec<Bookmark>,
    /// Ticks between them, if they are kept.
    spacing: Option<i32>,
    /// How many hashes have matched.
    pub matches: usize,
    /// The last tick at which one did.
    pub last_match: Tick,
    /// The first tick at which one has not.
    pub mismatch: Option<Tick>,
}

/// Under the revision that the replay was recorded with.
fn load(save: &[u8], replay: &Replay) -> Result<Game, Diagnostics> {
    let mut game = Game::load(save, None)?;
    game.revision = Revision(replay.header.simulation).min(Revision::NEWEST);
    Ok(game)
}

impl Playback {
    pub fn new(replay: Arc<Replay>, tools: Tools) -> Result<(Self, RunningGame), Diagnostics> {
        let mut place = 0;
        let Some(Record::Snapshot { save, .. }) = replay.record(&mut place) else {
            return Err(Diagnostic::new("the replay does not start with a saved game").into());
        };
        let running = RunningGame::new(load(save, &replay)?, tools)?;
        let save = save.to_vec();
        let tick = running.game().now();
        let bookmarks = vec![Bookmark { tick, place, save, was_loaded: true }];
        Ok((Self { replay, place, bookmarks, spacing: None, matches: 0, last_match: tick, mismatch: None }, running))
    }

    /// From now on it keeps saves along the way, which makes going back quick.
    pub fn keep_bookmarks(&mut self) {
        self.spacing = Some(20 * crate::TICKS_PER_SECOND);
    }

    /// Does what was recorded up to the next tick. Returns that tick's turn and the place after it.
    fn settle(&mut self, running: &mut RunningGame) -> Result<Option<(Turn, usize)>, Diagnostics> {
        loop {
            running.wait();
            let mut next = self.place;
            let now = running.game().now();
            match self.replay.record(&mut next) {
                Some(Record::Tick(turn)) => {
                    let named = |cause: Diagnostic| cause.context(format!("tick {}", now.0 + 1)).into();
                    return Turn::parse(turn).map(|turn| Some((turn, next))).map_err(named);
                }
                Some(Record::Snapshot { save, .. }) => {
                    *running = RunningGame::new(load(save, &self.replay)?, running.tools.clone())?
                }
                Some(Record::Script(line)) => running.evaluate(line),
                Some(Record::Check(hash)) if hash == running.game().state.hash() => {
                    self.matches += 1;
                    self.last_match = now;
                }
                Some(Record::Check(_)) => self.mismatch = self.mismatch.or(Some(now)),
                Some(Record::End) | None => return Ok(None),
            }
            self.place = next;
        }
    }

    /// Starts the next tick and returns its orders, unless the replay is over.
    pub fn tick(&mut self, running: &mut RunningGame) -> Result<Option<Vec<Order>>, Diagnostics> {
        let Some((turn, next)) = self.settle(running)? else { return Ok(None) };
        let tick = running.game().now();
        if let Some((spacing, last)) = self.spacing.as_mut().zip(self.bookmarks.last())
            && tick.0 - last.tick.0 >= *spacing
        {
            self.bookmarks.push(Bookmark { tick, place: self.place, save: running.game().save(), was_loaded: false });
            if self.bookmarks.len() > MAX_BOOKMARKS {
                self.bookmarks = self.bookmarks.drain(..).step_by(2).collect();
                *spacing *= 2;
            }
        }
        let orders = running.game().orders_in(&turn);
        running.tick(&orders);
        self.place = next;
        Ok(Some(orders))
    }

    /// Jumps to the nearest known place at or before `goal`, unless the game is nearer. Ticks do the rest.
    pub fn approach(&mut self, running: &mut RunningGame, goal: Tick) -> Result<(), Diagnostics> {
        let now = running.game().now();
        let mark = self.bookmarks.iter().rfind(|mark| mark.tick <= goal);
        if let Some(mark) = mark.or(self.bookmarks.first()).filter(|mark| goal < now || mark.tick > now) {
            let start = if mark.was_loaded { RunningGame::new } else { RunningGame::resume };
            *running = start(load(&mark.save, &self.replay)?, running.tools.clone())?;
            self.place = mark.place;
        }
        Ok(())
    }
}
