//! `tabor run`

mod gather;
mod summary;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use tabor_engine::desync::{Finding, SyncTest};
use tabor_engine::script::Output;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_modkit::Profile;
use tabor_session::{Notice, Session};

use self::summary::Summary;
use crate::console::{
    Outcome, {self},
};
use crate::debugging::{Address, Client};
use crate::launch::{
    Launched, Start, {self},
};

/// Ticks between the counts of live units.
const COUNT_PERIOD: usize = 100;
const NAP: Duration = Duration::from_millis(2);

/// Run a game with no window: as fast as it goes, or over a network in real time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabor run battle --units 16000 --json
  tabor run skirmish --mod my-mod --sync-test
  tabor run battle --host 127.0.0.1:24816 --players 2
  tabor run --join 127.0.0.1:24816")]
pub struct Args {
    /// There are 25 in a second [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    ticks: Option<u32>,
    /// Look for desyncs, by playing each tick in a saved and reloaded copy too
    #[arg(long, conflicts_with = "network")]
    sync_test: bool,
    /// Save the game at the end
    #[arg(long, value_name = "OUT.save")]
    save: Option<PathBuf>,
    /// A line of script to run at the end, whose value goes to stderr
    #[arg(long, value_name = "SCRIPT", conflicts_with = "network")]
    eval: Vec<String>,
    /// Write where the time went, in Chrome's trace format
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    launch: launch::Args,
}

struct Run {
    session: Session,
    profile: Profile,
    client: Client,
    /// Each tick's, in milliseconds.
    times: Vec<f64>,
    alive: Vec<usize>,
    sync_test: Option<SyncTest>,
    finding: Option<Finding>,
    /// Who the game waits for.
    awaited: Vec<String>,
    /// Those after which it goes on.
    errors: Diagnostics,
}

fn tell(notice: Notice, errors: &mut Diagnostics) {
    match notice {
        Notice::Chat(who, text) => console::note(format!("{who}: {text}")),
        Notice::Note(text) => console::note(text),
        Notice::Warning(text) => console::warn(text),
        Notice::Error(text) => errors.push(text),
    }
}

impl Run {
    /// A script's error ends the run.
    fn hear(&mut self) -> Outcome {
        self.session.wait();
        self.session.notices.drain(..).for_each(|notice| tell(notice, &mut self.errors));
        let mut errors = Diagnostics::default();
        for line in self.session.running.output.drain(..) {
            self.client.output.iter().for_each(|client| _ = client.send(line.clone()));
            match line {
                Output::Error(error) => errors.push(error),
                Output::Log(text) | Output::Value(text) => console::note(text),
            }
        }
        errors.into_result(())
    }

    /// Returns whether there is another tick, which over a network it waits for.
    fn wait_for_turn(&mut self) -> Outcome<bool> {
        while !self.session.can_tick()
            && let Some(together) = self.session.together()
        {
            let (end, awaited) = {
                let guest = &together.link.node().guest;
                (guest.end.clone(), guest.standing().awaited)
            };
            self.hear()?;
            if let Some(end) = end {
                self.errors.extend(end.err());
                return Ok(false);
            }
            if awaited != self.awaited && !awaited.is_empty() {
                console::note(format!("waiting for {}", awaited.join(" and ")));
            }
            self.awaited = awaited;
            std::thread::sleep(NAP);
        }
        Ok(self.session.together().is_some() || self.errors.is_empty())
    }

    fn test_sync(&mut self, orders: &[tabor_engine::Order]) -> Outcome {
        if let Some(test) = &mut self.sync_test {
            self.finding = test.follow(&self.session.running.game(), orders)?;
            self.errors.extend(self.finding.iter().map(|finding| Diagnostic::new(finding).context("desync")));
        }
        Ok(())
    }

    fn play(&mut self, ticks: usize) -> Outcome {
        self.test_sync(&[])?;
        while self.times.len() < ticks && self.wait_for_turn()? {
            self.alive.extend(
                self.times.len().is_multiple_of(COUNT_PERIOD).then(|| self.session.running.game().units_alive()),
            );
            let start = Instant::now();
            self.profile.begin_tick();
            let orders = self.session.tick().unwrap_or_default();
            self.hear()?;
            self.times.push(start.elapsed().as_secs_f64() * 1e3);
            self.test_sync(&orders)?;
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Outcome {
    let Launched { start, profile, client, .. } = args.launch.start(false, false)?;
    let session = match start {
        Start::Now(session) => *session,
        Start::Later(gathering) => gather::gather(*gathering, &args)?,
    };
    let (times, alive, finding, awaited, errors) = Default::default();
    let sync_test = args.sync_test.then(SyncTest::default);
    let mut run = Run { session, profile, client, times, alive, sync_test, finding, awaited, errors };
    run.hear()?;
    let (units, usual_ticks) = {
        let game = run.session.running.game();
        (game.units_alive(), game.scenario().run_for as u32)
    };
    // The host says when a game is over. A guest's own --ticks can only make him leave before that.
    let ticks = match run.session.together() {
        Some(together) => args
            .ticks
            .filter(|&own| together.last.is_none_or(|last| i64::from(own) < (last.0 - together.first.0).into())),
        None => args.ticks.or(Some(usual_ticks)),
    };
    run.play(ticks.map_or(usize::MAX, |ticks| ticks as usize))?;
    for line in &args.eval {
        run.session.evaluate(line);
        run.hear()?;
    }
    run.session.finish();
    run.hear()?;
    args.trace.iter().try_for_each(|path| console::write(path, run.profile.trace().as_bytes()))?;
    args.save.iter().try_for_each(|path| console::write(path, &run.session.running.game().save()))?;
    let summary = Summary::new(&run, units);
    let text = if args.json { serde_json::json!(summary).to_string() } else { summary.to_string() };
    match args.launch.dap {
        // The debugger has stdout to itself.
        Some(Address::Stdio) => console::note(text),
        _ => console::print(text)?,
    }
    run.errors.into_result(())
}
