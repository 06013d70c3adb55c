//! Paths for thousands of units: a grid is cut into a few hundred [`Zones`], which are repaired as
//! walls go up and come down. A path is found over the zones first, and then on the cells.
//!
//! Any game can use it on its own grid:
//!
//! ```
//! use tabor_zonegen::{Cell, Spacing, Zones};
//!
//! let is_open = |cell: Cell| cell.x != 50 || cell.y > 80; // a wall with a gap at the bottom
//! let mut zones = Zones::build(100, 100, Spacing::Count(30), is_open)?;
//! let (from, to) = (Cell::new(10, 10), Cell::new(90, 10));
//! let path = zones.path(from, to).expect("there is a way round");
//! assert!(path.iter().any(|point| point.y > 80));
//!
//! zones.edit((81..100).map(|y| (Cell::new(50, y), false))); // close the gap
//! assert_eq!(zones.path(from, to), None);
//! assert_eq!(zones.nearest_reachable(from, to), Some(Cell::new(49, 10)));
//! # Ok::<(), tabor_zonegen::Error>(())
//! ```
//!
//! [`Navigator`] keeps a set of zones for each kind of unit on a Tabor map, and [`Spots`] finds
//! where to hide on it. All arithmetic is in
//! integers, and every answer is the same on any machine and any number of threads.

#![warn(missing_docs)]
#![deny(clippy::float_arithmetic)]

mod baked;
mod bucket_queue;
mod chokes;
mod costs;
mod danger;
mod error;
mod field;
mod gate_costs;
mod gates;
mod generate;
mod geometry;
mod graph;
mod group;
mod labels;
mod navigator;
mod passable;
mod path;
mod reach;
mod regions;
mod repair;
mod search;
mod seeds;
mod sight;
mod spots;
mod straighten;
mod tables;
mod zone_search;
mod zones;

#[doc(hidden)]
pub use chokes::{Choke, MAX_CHOKE_WIDTH};
pub use danger::Danger;
pub use error::Error;
#[doc(hidden)]
pub use generate::terrains as usual_terrains;
pub use generate::{Landscape, generate};
pub use navigator::{Mover, Navigator};
pub use repair::Repair;
pub use seeds::Spacing;
pub use sight::can_see;
pub use spots::{Advice, Flaw, Ranked, Situation, Spots, Term, sight_along};
pub use tabor_formats::map::{BadSize, Cell, Cost};
pub use tabor_formats::nav::{Distance, Spot, Zone, ZoneId};
pub use zones::Zones;
