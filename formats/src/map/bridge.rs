//! Bridges, which walkers cross and boats pass beneath.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::things::is_default;
use super::{Area, Cell, Properties};

/// A straight deck. It carries walkers over water and over steep ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Bridge {
    /// One end.
    pub from: Cell,
    /// The other.
    pub to: Cell,
    /// In cells, within [`Self::WIDTHS`].
    #[serde(default = "narrowest")]
    pub width: u32,
    /// Free properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

fn narrowest() -> u32 {
    *Bridge::WIDTHS.start()
}

impl Bridge {
    /// The widths that a bridge may have.
    pub const WIDTHS: RangeInclusive<u32> = 1..=16;

    /// A bridge one cell wide.
    pub fn new(from: Cell, to: Cell) -> Self {
        Self { from, to, width: narrowest(), properties: Properties::new() }
    }

    /// Whether it runs more from left to right than from top to bottom.
    #[doc(hidden)]
    pub fn runs_across(&self) -> bool {
        self.from.x.abs_diff(self.to.x) >= self.from.y.abs_diff(self.to.y)
    }

    /// The cells of the deck, from end to end. Where it slants it is a cell wider, since no unit cuts a corner.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let runs_across = self.runs_across();
        let width = self.width.clamp(narrowest(), *Self::WIDTHS.end());
        let line = self.from.line_to(self.to);
        let before = [self.from].into_iter().chain(line.clone());
        line.zip(before).flat_map(move |(cell, before)| {
            let (own, earlier) = if runs_across { (cell.y, before.y) } else { (cell.x, before.x) };
            let span = own.min(earlier).saturating_sub((width - 1) / 2)..=own.max(earlier).saturating_add(width / 2);
            span.map(move |at| if runs_across { Cell::new(cell.x, at) } else { Cell::new(at, cell.y) })
        })
    }

    /// A rectangle that holds the deck. It may reach off the map.
    #[doc(hidden)]
    pub fn bounds(&self) -> Area {
        Area::between(self.from, self.to).grown(self.width.min(*Self::WIDTHS.end()) / 2)
    }
}
