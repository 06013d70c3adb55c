//! How quickly ground is crossed.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// How fast units move on a terrain, in per cent of their own speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "u16")]
pub struct Speed(u16);

impl Speed {
    /// The speed of ground that neither helps nor hinders.
    pub const PLAIN: Self = Self(100);
    /// The per cents that a speed may have.
    pub const RANGE: RangeInclusive<u16> = 1..=1000;

    /// Gives nothing outside [`Self::RANGE`].
    pub fn new(percent: u16) -> Option<Self> {
        Self::RANGE.contains(&percent).then_some(Self(percent))
    }

    /// In per cent.
    #[inline]
    pub fn percent(self) -> u16 {
        self.0
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl From<Speed> for u16 {
    fn from(speed: Speed) -> Self {
        speed.0
    }
}

impl TryFrom<f64> for Speed {
    type Error = String;

    fn try_from(percent: f64) -> Result<Self, String> {
        let (least, most) = Self::RANGE.into_inner();
        let advice = if percent == 0.0 { "; to stop units, make the ground Blocked" } else { "" };
        let whole = Some(percent as u16).filter(|&whole| f64::from(whole) == percent);
        whole.and_then(Self::new).ok_or_else(|| {
            format!("a speed must be a whole number from {least} to {most} per cent, not {percent}{advice}")
        })
    }
}

/// The time that a step on a cell takes, in per cent of the time on plain ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(u16);

impl Cost {
    /// The cost of ground that neither helps nor hinders.
    pub const PLAIN: Self = Self(100);
    /// The per cents that a cost may have.
    pub const RANGE: RangeInclusive<u16> = 10..=10_000;

    /// Gives nothing outside [`Self::RANGE`].
    pub fn new(percent: u16) -> Option<Self> {
        Self::RANGE.contains(&percent).then_some(Self(percent))
    }

    /// In per cent.
    #[inline]
    pub fn percent(self) -> u16 {
        self.0
    }
}

impl Default for Cost {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl From<Speed> for Cost {
    fn from(speed: Speed) -> Self {
        Self((10_000 + speed.0 / 2) / speed.0)
    }
}

/// A cost for each cell of a grid, row by row. It takes no memory while all are plain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellCosts {
    cells: usize,
    /// Empty if all are plain.
    costs: Vec<Cost>,
    not_plain: usize,
}

impl CellCosts {
    pub fn plain(cells: usize) -> Self {
        Self { cells, costs: Vec::new(), not_plain: 0 }
    }

    pub fn new(costs: Vec<Cost>) -> Self {
        let not_plain = costs.iter().filter(|&&cost| cost != Cost::PLAIN).count();
        Self { cells: costs.len(), costs: if not_plain > 0 { costs } else { Vec::new() }, not_plain }
    }

    /// Empty if all are plain.
    #[inline]
    pub fn as_slice(&self) -> &[Cost] {
        &self.costs
    }

    #[inline]
    pub fn get(&self, index: usize) -> Cost {
        self.costs.get(index).copied().unwrap_or_default()
    }

    pub fn set(&mut self, index: usize, cost: Cost) {
        let old = self.get(index);
        if old == cost {
            return;
        }
        self.not_plain = self.not_plain + usize::from(cost != Cost::PLAIN) - usize::from(old != Cost::PLAIN);
        if self.not_plain == 0 {
            self.costs = Vec::new();
        } else {
            self.costs.resize(self.cells, Cost::PLAIN);
            self.costs[index] = cost;
        }
    }
}
