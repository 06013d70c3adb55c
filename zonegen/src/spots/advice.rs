//! Notices when a measure has stopped telling a map's places apart, and finds a value at which it does.

use rayon::prelude::*;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::SpotRules;
use tabor_formats::nav::Spot;

use super::Spots;
use super::measure::{open_ways, sight_line};
use super::propose::candidates;
use crate::Zones;
use crate::geometry::GridPoint;

const SAMPLE: usize = 1500;
/// A measure on which this many per cent of the candidates fail has stopped working.
const NEARLY_ALL: usize = 85;
/// With places in fewer zones than this, or than a quarter of a small map's, soldiers keep to the same corners.
const FEW_ZONES: usize = 24;

/// A rule that does not suit a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// So many per cent of the candidates read as blind, and this radius would tell them apart.
    Radius {
        /// Of the candidates.
        percent_blind: u32,
        /// In cells.
        suggested: u32,
    },
    /// Only so many zones have a place, and this limit would let more in.
    SightLimit {
        /// That have a place.
        zones: usize,
        /// In cells.
        suggested: u32,
    },
    /// Whatever the rules, the map is too open to hide on.
    NoCover,
}

impl From<Advice> for Diagnostic {
    fn from(advice: Advice) -> Self {
        let (message, help) = match advice {
            Advice::Radius { percent_blind, suggested } => (
                format!("{percent_blind}% of the candidates read as blind, so ways in no longer tell them apart"),
                format!("try a radius of {suggested}"),
            ),
            Advice::SightLimit { zones, suggested } => (
                format!("the sight limit leaves save positions in only {zones} of the zones"),
                format!("try a limit of {suggested}, or add cover"),
            ),
            Advice::NoCover => (
                "the map has too little cover for save positions".into(),
                "add woods, rocks or walls with corners".into(),
            ),
        };
        Self::new(message).with_help(help).into_warning()
    }
}

impl std::fmt::Display for Advice {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        Diagnostic::from(*self).fmt(f)
    }
}

impl Spots {
    /// What to change in the rules, if they do not suit the map. It takes about as long as [`Self::new`].
    pub fn advice(&self, zones: &Zones) -> Option<Advice> {
        let regions = self.regions(zones, None);
        let members = zones.graph.members().filter(|(_, member)| regions.contains(&member.region));
        let mut all: Vec<_> = members.map(|(_, member)| &member.tables).collect();
        all.sort_unstable_by_key(|zone| zone.id);
        let cells: Vec<GridPoint> = all.iter().flat_map(|zone| candidates(&self.sight, zone)).collect();
        let sample: Vec<GridPoint> = cells.iter().copied().step_by(cells.len() / SAMPLE + 1).collect();
        let count = |radius: u32, ways: std::ops::Range<u32>| {
            sample.iter().filter(|&&at| ways.contains(&open_ways(&self.sight, at, radius).count_ones())).count()
        };
        let percent_blind = (100 * count(self.rules.radius, 0..1)).checked_div(sample.len())?;
        if percent_blind >= NEARLY_ALL {
            let suggested =
                (1..self.rules.radius.min(24)).max_by_key(|&radius| count(radius, 1..u32::from(Spot::RAYS) / 2))?;
            return Some(Advice::Radius { percent_blind: percent_blind as u32, suggested });
        }
        let wanted = FEW_ZONES.min(all.len().div_ceil(4));
        let with_places = all.iter().filter(|zone| self.proposed.contains_key(&zone.id)).count();
        if with_places >= wanted {
            return None;
        }
        let shortest_in = |zone: &&crate::tables::ZoneTables| {
            let mut cells: Vec<_> = candidates(&self.sight, zone)
                .map(|at| (open_ways(&self.sight, at, self.rules.radius).count_ones(), at))
                .collect();
            cells.sort_unstable();
            cells
                .iter()
                .filter(|(ways, _)| *ways > 0)
                .take(3)
                .map(|&(_, at)| sight_line(&self.sight, at, SpotRules::MAX_CELLS))
                .min()
        };
        let mut lines: Vec<u32> = all.par_iter().filter_map(shortest_in).collect();
        lines.sort_unstable();
        // On a small open map only its edges end a line, and that is no cover.
        let most = SpotRules::MAX_CELLS.min(zones.width().min(zones.height()) * 2 / 3);
        let suggested = lines
            .get(wanted * 3 / 2)
            .map(|line| line.max(&(self.rules.sight_limit + 1)).next_multiple_of(4))
            .filter(|&line| line <= most);
        Some(suggested.map_or(Advice::NoCover, |suggested| Advice::SightLimit { zones: with_places, suggested }))
    }
}
