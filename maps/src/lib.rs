//! Maps as tools see them: Tiled files in and out, images, lint, baking and painting.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod bake;
pub mod comments;
mod export;
mod import;
mod lint;
mod picture;
pub mod pixels;
mod teams;
pub mod tiled;
mod zone_counts;
mod zoning;

pub use bake::bake;
pub use export::{export, spot_json};
pub use import::{apply_heights, apply_mask, map_for_image, open_map, with_packs_of};
pub use lint::{MapProblem, lint_map, map_problems};
pub use picture::MapPicture;
pub use teams::{TEAMS, colour_of_player};
pub use tiled::draw_tiled;
pub use zone_counts::ZoneCounts;
pub use zoning::{WallRepair, ZoneSource, ZonedMap};
