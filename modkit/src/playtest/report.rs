//! What a playtest has found.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Number;
use tabor_engine::Tick;
use tabor_engine::script::Aggregation;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::text::{Text, read_text};

use super::tally::{Tally, interval};
use super::{GameResult, Playtest};

const FORMAT: u64 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct TeamResult {
    pub team: i32,
    bots: Vec<Option<String>>,
    pub wins: usize,
    pub share: f64,
    interval: [f64; 2],
}

/// Over some games.
#[derive(Clone, Serialize, Deserialize)]
pub struct Statistics {
    pub games: usize,
    pub sides: Vec<TeamResult>,
    draws: usize,
    unfinished: usize,
    mean_ticks: i32,
    pub measures: BTreeMap<String, Number>,
    margins: BTreeMap<String, f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GameReport {
    pub seed: u64,
    pub winner: Option<i32>,
    ticks: i32,
    pub measures: BTreeMap<String, Number>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MapResults {
    pub map: String,
    pub width: u32,
    pub height: u32,
    #[serde(flatten)]
    pub figures: Statistics,
    pub results: Vec<GameReport>,
    /// The side of a heat map's squares, in cells.
    pub square: u32,
    /// Each square that has any as its first cell and a count.
    pub heat: BTreeMap<String, Vec<[u32; 3]>>,
}

#[derive(Serialize, Deserialize)]
pub struct PlaytestReport {
    format: u64,
    pub scenario: String,
    pub seeds: Vec<u64>,
    #[serde(flatten)]
    pub figures: Statistics,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<BTreeMap<String, MeasureChange>>,
    pub maps: Vec<MapResults>,
}

/// A count is written as a whole number.
fn number(tally: &Tally) -> Number {
    let figure = tally.figure();
    let is_count = tally.how != Aggregation::Mean && figure.fract() == 0.0;
    Number::from_f64(figure).filter(|_| !is_count).unwrap_or((figure as i64).into())
}

fn tallies<'a>(games: &'a [GameResult], name: &str) -> Vec<&'a Tally> {
    games.iter().filter_map(|game| game.measures.get(name)).collect()
}

impl Statistics {
    /// `games` are of one map after another, with `seeds` on each. What is distinct counts on the map that has the fewest.
    fn new(games: &[GameResult], seeds: usize) -> Self {
        let won_by = |team: Option<i32>| games.iter().filter(|game| game.winner == team).count();
        let side = |team: i32| {
            let wins = won_by(Some(team));
            let players = games[0].players.iter();
            let bots = players.filter(|(own, _)| *own == team).map(|(_, bot)| bot.clone()).collect();
            TeamResult {
                team,
                bots,
                wins,
                share: wins as f64 / games.len() as f64,
                interval: interval(wins, games.len()),
            }
        };
        let names: BTreeSet<&String> = games.iter().flat_map(|game| game.measures.keys()).collect();
        let figure = |name: &String| match Tally::of(&tallies(games, name)) {
            all if all.how != Aggregation::Distinct => number(&all),
            _ => games
                .chunks(seeds)
                .map(|games| Tally::of(&tallies(games, name)).figure() as u64)
                .min()
                .unwrap_or(0)
                .into(),
        };
        Self {
            games: games.len(),
            sides: games[0]
                .players
                .iter()
                .map(|(team, _)| *team)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .map(side)
                .collect(),
            draws: won_by(Some(0)),
            unfinished: won_by(None),
            mean_ticks: (games.iter().map(|game| i64::from(game.ticks)).sum::<i64>() / games.len() as i64) as i32,
            measures: names.iter().map(|&name| (name.clone(), figure(name))).collect(),
            margins: names
                .iter()
                .filter_map(|&name| Some((name.clone(), Tally::margin(&tallies(games, name))?)))
                .collect(),
        }
    }
}

impl MapResults {
    fn new(name: &str, games: &[GameResult]) -> Self {
        let &GameResult { size: [width, height], square, .. } = &games[0];
        let mut heat = BTreeMap::<_, BTreeMap<_, u32>>::new();
        for name in ["deaths", "routes"] {
            _ = heat.entry(name.to_owned()).or_default();
        }
        for (name, squares) in games.iter().flat_map(|game| &game.heat) {
            let sums = heat.entry(name.clone()).or_default();
            for (&at, count) in squares.iter() {
                *sums.entry(at).or_default() += count;
            }
        }
        let listed = |squares: BTreeMap<(u32, u32), u32>| {
            squares.into_iter().map(|((x, y), n)| [x * square, y * square, n]).collect()
        };
        let result = |&GameResult { seed, winner, ticks, ref measures, .. }: &GameResult| GameReport {
            seed,
            winner,
            ticks,
            measures: measures.iter().map(|(name, it)| (name.clone(), number(it))).collect(),
        };
        Self {
            map: name.into(),
            figures: Statistics::new(games, games.len()),
            results: games.iter().map(result).collect(),
            heat: heat.into_iter().map(|(name, squares)| (name, listed(squares))).collect(),
            width,
            height,
            square,
        }
    }
}

impl PlaytestReport {
    pub(super) fn new(test: &Playtest, games: &[GameResult]) -> Self {
        let scenario = test.setup.scenario.clone();
        let seeds = test.seeds.clone();
        let maps =
            test.maps.iter().zip(games.chunks(seeds.len())).map(|((name, _), games)| MapResults::new(name, games));
        Self {
            format: FORMAT,
            figures: Statistics::new(games, seeds.len()),
            against: None,
            maps: maps.collect(),
            scenario,
            seeds,
        }
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let text = Text::decode(path, bytes)?.text;
        let named = |cause: Diagnostic| Diagnostics::from(Diagnostic::at(path, cause));
        let faulty = |error| named(Diagnostic::new(format!("it is no report of `tabor playtest --json`: {error}")));
        let value: serde_json::Value = serde_json::from_str(&text).map_err(faulty)?;
        if value["format"].as_u64() > Some(FORMAT) {
            return Err(named(
                Diagnostic::new(format!("it is newer than this Tabor reads ({FORMAT})")).with_help("update Tabor"),
            ));
        }
        let report = Self::deserialize(value).map_err(faulty)?;
        if report.maps.is_empty() || report.seeds.is_empty() {
            Err(named(Diagnostic::new("it has no games")))
        } else {
            Ok(report)
        }
    }

    pub fn open(path: &Path) -> Result<Self, Diagnostics> {
        Self::parse(path, &read_text(path)?)
    }
}

/// With about three digits.
pub fn shown(value: f64) -> String {
    let decimals = if value.fract() == 0.0 {
        0
    } else {
        [10.0, 10.0, 1000.0].iter().filter(|&&limit| value.abs() < limit).count()
    };
    format!("{value:.decimals$}")
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} of {} on average",
            if self.games == 1 { "1 game".into() } else { format!("{} games", self.games) },
            Tick(self.mean_ticks)
        )?;
        for TeamResult { team, bots, wins, share, interval } in &self.sides {
            let [share, low, high] = [*share, interval[0], interval[1]].map(|share| (100.0 * share).round());
            let bots = bots.iter().map(|bot| bot.as_deref().unwrap_or("no bot")).collect::<Vec<_>>().join(", ");
            write!(f, "\n  team {team} ({bots}) won {wins}: {share}%, likely {low} to {high}%")?;
        }
        let others = [("drawn", self.draws), ("unfinished", self.unfinished)];
        for (what, count) in others.iter().filter(|(_, count)| *count > 0) {
            write!(f, "\n  {count} {what}")?;
        }
        Ok(())
    }
}

impl fmt::Display for PlaytestReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let maps = self.maps.iter().map(|it| (&it.map[..], &it.figures));
        let columns: Vec<_> = maps.chain((self.maps.len() > 1).then_some(("all maps", &self.figures))).collect();
        let headings = columns.iter().map(|(name, figures)| format!("{} on {name}: {figures}", self.scenario));
        f.write_str(&headings.collect::<Vec<_>>().join("\n"))?;
        if !self.figures.measures.is_empty() {
            write!(f, "\n\n{:24}", "")?;
            for (name, _) in columns.iter() {
                write!(f, " {:>16.16}", name.rsplit(['/', '\\']).next().unwrap_or(name))?;
            }
        }
        for name in self.figures.measures.keys() {
            write!(f, "\n{name:24}")?;
            for (_, figures) in &columns {
                let value = figures.measures.get(name).and_then(Number::as_f64).map_or("-".into(), shown);
                let margin = figures.margins.get(name).map_or(String::new(), |&margin| format!(" ±{}", shown(margin)));
                write!(f, " {:>16}", value + &margin)?;
            }
        }
        if let Some(changes) = &self.against {
            write!(f, "\n\n{:24} {:>9} {:>9}  on the same seeds", "", "before", "after")?;
            for (name, change) in changes.iter() {
                write!(f, "\n{name:24} {change}")?;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MeasureChange {
    pub(super) before: f64,
    pub(super) after: f64,
    /// The mean of the differences in a game, and its margin.
    pub(super) per_game: f64,
    pub(super) margin: Option<f64>,
    pub(super) beyond_chance: bool,
}

impl fmt::Display for MeasureChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verdict = match (self.beyond_chance, self.per_game > 0.0) {
            _ if self.before == self.after => "the same",
            (true, true) => "UP",
            (true, false) => "DOWN",
            (false, _) => "within chance",
        };
        write!(f, "{:>9} {:>9}  {verdict}", shown(self.before), shown(self.after))
    }
}
