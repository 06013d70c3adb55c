//! Bakes a map's zones and save positions into the contents of a `.nav` file.

use tabor_formats::map::Map;
use tabor_formats::nav::Nav;
use tabor_zonegen::{Error, Mover, Navigator, Spacing, Spots};

/// Bakes a map with the default zone spacing, for walkers and boats one cell wide.
pub fn bake(map: &Map) -> Result<Nav, Error> {
    let mut navigator = Navigator::new(map.grid(), Spacing::default(), &[Mover::WALKER, Mover::BOAT])?;
    let spots = Spots::new(map, navigator.add(Mover::WALKER)?);
    Ok(bake_zones(&navigator, &spots))
}

/// Bakes zones and save positions that are already built.
pub fn bake_zones(navigator: &Navigator, spots: &Spots) -> Nav {
    let mut nav = navigator.bake();
    nav.spots = Some(spots.bake());
    nav
}
