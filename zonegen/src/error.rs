//! Why zones could not be had.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::BadSize;

/// Each zone takes some hundreds of bytes, and a grid of single cells could have tens of millions.
pub const MAX_ZONES: usize = 1 << 21;

/// Why zones could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The grid has no cells, or too many.
    Size(BadSize),
    /// The grid is broken into millions of pieces.
    TooManyZones,
    /// A `.nav` file was baked from another grid.
    StaleNav,
}

impl From<BadSize> for Error {
    fn from(error: BadSize) -> Self {
        Self::Size(error)
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        match error {
            Error::Size(size) => size.into(),
            Error::TooManyZones => Self::new(format!("the map falls into more than {MAX_ZONES} zones and pockets"))
                .with_help("block the cells that nobody can reach"),
            Error::StaleNav => Self::new("the map has changed since its zones were baked")
                .with_help("bake them again with `tabor zones`"),
        }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        Diagnostic::from(*self).fmt(f)
    }
}

impl std::error::Error for Error {}
