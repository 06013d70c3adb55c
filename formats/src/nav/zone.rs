//! A zone, its id, and distances between zones.

use crate::map::Cell;

/// Names a zone for as long as it lives, whatever is repaired around it. A fresh build of the same
/// grid gives the same ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ZoneId(pub u32);

/// A length along the ground, in twelfths of a cell. A diagonal step is 17.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Distance(pub u32);

impl Distance {
    /// A step to the side.
    pub const STRAIGHT: Self = Self(12);
    /// A step across a corner.
    pub const DIAGONAL: Self = Self(17);
}

/// A connected patch of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zone {
    /// Its name.
    pub id: ZoneId,
    /// A cell of the zone near its middle.
    pub centre: Cell,
    /// The number of its cells.
    pub area: u32,
    /// Whether it lies in a cut-off place that is smaller than an ordinary zone.
    pub is_pocket: bool,
    /// Its neighbours in order of id, each with the distance from centre to centre.
    pub links: Vec<(ZoneId, Distance)>,
}

impl Zone {
    #[doc(hidden)]
    pub fn new(id: ZoneId, centre: Cell, area: u32, is_pocket: bool, links: Vec<(ZoneId, Distance)>) -> Self {
        Self { id, centre, area, is_pocket, links }
    }
}
