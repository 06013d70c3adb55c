//! Before and after, game by game. Pairing the games takes out the luck that a seed gives to both.

use std::collections::BTreeMap;

use tabor_formats::diagnostic::Diagnostic;

use super::report::{GameReport, PlaytestReport};
use super::tally::margin;
use crate::playtest::Playtest;
use crate::playtest::report::MeasureChange;

impl Playtest {
    /// Fails unless this playtest's games will pair up with those of `old`.
    pub fn check_comparable(&self, old: &PlaytestReport) -> Result<(), Diagnostic> {
        if old.scenario != self.setup.scenario {
            Err(Diagnostic::new(format!("it is of the scenario `{}`", old.scenario)))
        } else if old.seeds != self.seeds {
            Err(Diagnostic::new("it has other seeds").with_help("leave --seeds out to play those"))
        } else if old.maps.len() != self.maps.len() {
            Err(Diagnostic::new(format!("it is of {} maps", old.maps.len())).with_help("give as many with --map"))
        } else {
            Ok(())
        }
    }
}

impl PlaytestReport {
    /// `old` has the same seeds, and as many maps.
    pub fn compare_with(&mut self, old: &Self) {
        let games = |report: &'_ Self| report.maps.iter().flat_map(|map| map.results.clone()).collect::<Vec<_>>();
        let pairs: Vec<_> = games(old).into_iter().zip(games(self)).collect();
        let change = |before: f64, after: f64, of: &dyn Fn(&GameReport) -> Option<f64>| {
            let differences: Vec<f64> = pairs.iter().filter_map(|(old, new)| Some(of(new)? - of(old)?)).collect();
            let per_game = differences.iter().sum::<f64>() / differences.len().max(1) as f64;
            let margin = margin(&differences);
            MeasureChange {
                before,
                after,
                per_game,
                margin,
                beyond_chance: margin.is_some_and(|margin| per_game.abs() > margin),
            }
        };
        let wins = self.figures.sides.iter().filter_map(|side| {
            let before = old.figures.sides.iter().find(|old| old.team == side.team)?.share;
            Some((
                format!("team {} wins", side.team),
                change(before, side.share, &|it| Some((it.winner == Some(side.team)).into())),
            ))
        });
        let measures = self.figures.measures.iter().filter_map(|(name, after)| {
            let before = old.figures.measures.get(name)?.as_f64()?;
            Some((name.clone(), change(before, after.as_f64()?, &|it| it.measures.get(name)?.as_f64())))
        });
        self.against = Some(wins.chain(measures).collect::<BTreeMap<_, _>>());
    }
}
