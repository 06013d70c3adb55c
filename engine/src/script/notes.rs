//! What scripts tell the tools. None of it is part of the game.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use tabor_formats::map::Cell;

use crate::{PlayerId, Tick};

/// How a measure's values become one figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aggregation {
    #[default]
    Mean,
    Sum,
    Distinct,
}

/// One of the things that a bot has weighed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeighedOption {
    pub at: Option<Cell>,
    pub name: Option<String>,
    pub score: i64,
    #[serde(default)]
    pub terms: BTreeMap<String, i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Decision {
    pub tick: i32,
    pub player: PlayerId,
    pub what: String,
    pub why: String,
    /// The one that is taken first.
    pub options: Vec<WeighedOption>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Decision(Decision),
    /// A name and a value, which is as the script would write it.
    Measure(String, String, Aggregation),
    /// A point for the heat map of this name.
    Plot(String, Cell),
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:>7}{:>7}  player {}: {}, because {}",
            self.tick,
            Tick(self.tick),
            self.player.0,
            self.what,
            self.why
        )?;
        for WeighedOption { at, name, score, terms } in &self.options {
            let title = name.iter().cloned().chain(at.map(|at| at.to_string())).collect::<Vec<_>>().join(" at ");
            let terms = terms.iter().map(|(name, points)| format!("{name} {points}")).collect::<Vec<_>>().join(", ");
            write!(f, "\n{score:>21}  {title}{}", if terms.is_empty() { terms } else { format!(" ({terms})") })?;
        }
        Ok(())
    }
}
