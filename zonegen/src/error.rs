//! Why zones could not be had.

use tabor_formats::map::BadSize;

/// Each zone takes some hundreds of bytes, and a grid of single cells could have tens of millions.
pub const MAX_ZONES: usize = 1 << 21;

/// Why zones could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The grid has no cells, or too many.
    #[error(transparent)]
    Size(#[from] BadSize),
    /// The grid is broken into millions of pieces.
    #[error("the map falls into more than {MAX_ZONES} zones and pockets; block the cells that nobody can reach")]
    TooManyZones,
    /// A `.nav` file was baked from another grid.
    #[error("the map has changed since its zones were baked; bake them again with `tabor zones`")]
    StaleNav,
}
