//! From many values to one figure, and how sure that is. All intervals are of 95%.

use std::collections::BTreeSet;

use tabor_engine::script::Aggregation;

const Z: f64 = 1.96;

/// One measure's values, in a game or in many.
#[derive(Clone, Default)]
pub struct Tally {
    pub how: Aggregation,
    sum: f64,
    count: f64,
    distinct: BTreeSet<String>,
}

impl Tally {
    pub fn add(&mut self, value: &str, how: Aggregation) {
        self.how = how;
        match how {
            Aggregation::Distinct => {
                self.distinct.insert(value.into());
            }
            _ => {
                self.sum += value.parse::<f64>().unwrap_or(0.0);
                self.count += 1.0;
            }
        }
    }

    pub fn of(games: &[&Self]) -> Self {
        Self {
            how: games.first().map(|game| game.how).unwrap_or_default(),
            sum: games.iter().map(|game| game.sum).sum(),
            count: games.iter().map(|game| game.count).sum(),
            distinct: games.iter().flat_map(|game| game.distinct.iter().cloned()).collect(),
        }
    }

    pub fn figure(&self) -> f64 {
        match self.how {
            Aggregation::Mean => self.sum / self.count,
            Aggregation::Sum => self.sum,
            Aggregation::Distinct => self.distinct.len() as f64,
        }
    }

    /// Of a mean. It goes by how the games differ, since the values within one hang together.
    pub fn margin(games: &[&Self]) -> Option<f64> {
        let all = Some(Self::of(games)).filter(|all| all.how == Aggregation::Mean)?;
        let off = |game: &&Self| (game.sum - all.figure() * game.count) * games.len() as f64 / all.count;
        margin(&games.iter().map(off).collect::<Vec<_>>())
    }
}

/// Of the mean of `values`, by Student's t.
pub fn margin(values: &[f64]) -> Option<f64> {
    let count = values.len() as f64;
    let freedom = values.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0);
    let t = [12.706, 4.303, 3.182, 2.776].get(freedom - 1).copied().unwrap_or(Z + 2.372 / (count - 2.11));
    Some(t * (variance / count).sqrt())
}

/// Wilson's, for the share of the games that are won.
pub fn interval(wins: usize, games: usize) -> [f64; 2] {
    let wins = wins as f64;
    let games = games as f64;
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|spread| ((wins + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_those_of_the_tables() {
        let is_near = |a: f64, b: f64| (a - b).abs() < 0.005;
        assert!(is_near(interval(8, 10)[0], 0.490) && is_near(interval(8, 10)[1], 0.943) && interval(0, 5)[0] == 0.0);
        assert!(is_near(margin(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]).unwrap(), 2.048));
        assert_eq!(margin(&[1.0]), None);
    }
}
