//! Finds desyncs on one machine: a twin is saved and loaded again and again, and plays each tick too.

use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::games::DesyncReport;

use super::{Finding, compare};
use crate::script::{RunningGame, Tools};
use crate::{Game, Order};

/// Ticks that a twin lives. It is prime, so that loading falls on every phase of the scripts' periods in time.
const LIFE: u32 = 23;

#[derive(Default)]
pub struct SyncTest {
    /// With the ticks that it has played.
    twin: Option<(RunningGame, u32)>,
    pub loads: usize,
}

/// Of the last tick, with an empty moment for the one before it, at which the two were equal.
fn report(game: &Game, name: &str, has_played: bool) -> DesyncReport {
    let mut report = game.blank_report(name);
    report.moments.push(game.moment());
    if has_played {
        report.moments.insert(0, tabor_formats::games::TickState { tick: game.now().0 - 1, tables: Vec::new() });
        report.deeds.extend(game.trace_entries());
    }
    report
}

fn difference(original: &Game, twin: &mut RunningGame, has_played: bool) -> Option<Finding> {
    twin.wait();
    twin.output.clear();
    let twin = twin.game();
    let is_same = original.state.hash() == twin.state.hash() && (!has_played || original.trail == twin.trail);
    let reports =
        || [(original, "the original"), (&twin, "the reloaded game")].map(|(it, name)| report(it, name, has_played));
    (!is_same).then(reports).and_then(|[a, b]| compare(&a, &b).ok())
}

impl SyncTest {
    /// Before the first tick, and after each with its orders, when the scripts are done.
    pub fn follow(&mut self, original: &Game, orders: &[Order]) -> Result<Option<Finding>, Diagnostics> {
        if let Some((twin, age)) = &mut self.twin {
            twin.tick(orders);
            *age += 1;
            let found = difference(original, twin, true);
            if found.is_some() || *age < LIFE {
                return Ok(found);
            }
        }
        let twin = RunningGame::new(Game::load(&original.save(), None)?, Tools::default())?;
        self.loads += 1;
        Ok(difference(original, &mut self.twin.insert((twin, 0)).0, false))
    }
}
