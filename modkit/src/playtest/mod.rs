//! Measures a map by playing many games on it with bots. docs/formats/playtest.md describes the report.

mod against;
mod report;
mod tally;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use tabor_engine::script::{Note, Output, RunningGame, Tools};
use tabor_engine::{Game, GameEvent, Setup, TICKS_PER_SECOND};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::map::{Cell, Map};
use tabor_packer::Progress;

pub use self::report::{MapResults, PlaytestReport, shown};
use self::tally::Tally;

/// A heat map has at most about so many squares a side.
const HEAT_SQUARES: u32 = 96;

pub struct Playtest {
    /// Its seed and its map do not count.
    pub setup: Setup,
    /// Each with its name. No map is the scenario's own.
    pub maps: Vec<(String, Option<Map>)>,
    pub seeds: Vec<u64>,
    /// A game that has no winner by then is unfinished.
    pub ticks: u32,
}

/// What one game came to.
#[derive(Default)]
struct GameResult {
    seed: u64,
    ticks: i32,
    /// 0 for a draw.
    winner: Option<i32>,
    /// Each player's team and bot.
    players: Vec<(i32, Option<String>)>,
    size: [u32; 2],
    /// The side of a square of the heat maps.
    square: u32,
    measures: BTreeMap<String, Tally>,
    heat: BTreeMap<String, BTreeMap<(u32, u32), u32>>,
}

impl GameResult {
    fn plot(&mut self, name: &str, at: Cell) {
        *self.heat.entry(name.into()).or_default().entry((at.x / self.square, at.y / self.square)).or_default() += 1;
    }

    fn follow(&mut self, game: &Game, notes: &[Note]) {
        for note in notes {
            match note {
                Note::Measure(name, value, how) => self.measures.entry(name.clone()).or_default().add(value, *how),
                Note::Plot(name, at) => self.plot(name, *at),
                Note::Decision(_) => {}
            }
        }
        for event in &game.events {
            if let GameEvent::Died(who, body) = event
                && !game.rules[who.kind].is_building
            {
                self.plot("deaths", body.at.cell());
            }
        }
        // Peasants at work would drown the rest.
        if game.now().0 % (TICKS_PER_SECOND / 2) == 0 {
            let marching =
                game.rows().filter(|&row| game.state.motion[row].is_moving != 0 && game.kind(row).weapon.is_some());
            for row in marching {
                self.plot("routes", game.at(row).cell());
            }
        }
        self.ticks = game.now().0;
        self.winner = game.winner();
    }
}

impl Playtest {
    fn play(&self, map: &Option<Map>, seed: u64, is_cancelled: &AtomicBool) -> Result<GameResult, Diagnostics> {
        let game = Game::new(Setup { map: map.clone(), seed, ..self.setup.clone() }, None)?;
        let players =
            game.players().map(|player| (game.state.players[player.index()].team, game.bot_of(player))).collect();
        let size = [game.land.map.width(), game.land.map.height()];
        let mut outcome = GameResult {
            seed,
            players,
            size,
            square: size[0].max(size[1]).div_ceil(HEAT_SQUARES),
            ..GameResult::default()
        };
        let mut running = RunningGame::new(game, Tools::default())?;
        loop {
            if is_cancelled.load(Ordering::Relaxed) {
                return Err("the playtest was cancelled".into());
            }
            running.wait();
            let error_in = |line| match line {
                Output::Error(error) | Output::BotFailed(_, error) => Some(error),
                Output::Log(_) | Output::Value(_) => None,
            };
            if let Some(mut error) = running.output.drain(..).find_map(error_in) {
                error.details.push(format!("in the game with seed {seed}, after tick {}", outcome.ticks));
                return Err(error.into());
            }
            outcome.follow(&running.game(), &running.notes);
            if outcome.winner.is_some() || outcome.ticks as u32 >= self.ticks {
                return Ok(outcome);
            }
            running.tick(&[]);
        }
    }

    /// The report is the same on any number of threads.
    pub fn run(&self, progress: &dyn Progress) -> Result<PlaytestReport, Diagnostics> {
        self.run_until(progress, &AtomicBool::new(false))
    }

    pub fn run_until(&self, progress: &dyn Progress, is_cancelled: &AtomicBool) -> Result<PlaytestReport, Diagnostics> {
        let games = self.maps.len() * self.seeds.len();
        let next = AtomicUsize::new(0);
        progress.start("playing", games);
        let play = |place: usize| {
            let outcome =
                self.play(&self.maps[place / self.seeds.len()].1, self.seeds[place % self.seeds.len()], is_cancelled);
            next.fetch_max(if outcome.is_ok() { 0 } else { games }, Ordering::Relaxed);
            progress.advance(1);
            (place, outcome)
        };
        let work = || {
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&it| it < games)
                .map(play)
                .collect()
        };
        // Not on rayon's own threads: a game waits for its bots, which need those.
        let outcomes: BTreeMap<usize, _> = std::thread::scope(|scope| {
            let threads: Vec<_> = (0..rayon::current_num_threads().min(games)).map(|_| scope.spawn(work)).collect();
            threads.into_iter().flat_map(|thread| -> Vec<_> { thread.join().expect("a game does not panic") }).collect()
        });
        Ok(PlaytestReport::new(self, &outcomes.into_values().collect::<Result<Vec<_>, _>>()?))
    }
}
