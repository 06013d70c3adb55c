//! How many zones, links and pockets a map has.

use std::fmt;

use serde::Serialize;
use tabor_formats::nav::Zone;
use tabor_formats::units::Count;

/// Pockets, and the links between them, are counted apart from the zones.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ZoneCounts {
    pub zones: usize,
    pub links: usize,
    pub pockets: usize,
}

impl ZoneCounts {
    pub fn new(all: &[Zone]) -> Self {
        let zones = all.iter().filter(|zone| !zone.is_pocket);
        let count = zones.clone().count();
        Self { zones: count, links: zones.map(|zone| zone.links.len()).sum::<usize>() / 2, pockets: all.len() - count }
    }
}

impl fmt::Display for ZoneCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}, {}, {}",
            Count(self.zones, "zone"),
            Count(self.links, "link"),
            Count(self.pockets, "cut-off pocket")
        )
    }
}
