//! Maps as tools see them: Tiled files in and out, images, lint, baking and painting.
//!
//! This crate serves the `tabor` command; none of its types is promised to stay.

mod art;
mod bake;
pub mod comments;
mod dynamic_scenario;
mod export;
pub mod images;
mod import;
mod lint;
mod picture;
pub mod pixels;
mod render;
mod start_times;
mod teams;
pub mod thing;
pub mod tiled;
pub mod tiles;
mod zone_counts;
mod zoning;

pub use art::MapArt;
pub use bake::bake;
pub use dynamic_scenario::DynamicScenario;
pub use export::{Export, export, spot_json};
pub use images::missing_files;
pub use import::{apply_heights, apply_mask, is_map_file, map_for_image, open_map, with_art_of};
pub use lint::{MapProblem, lint_map, map_problems};
pub use picture::MapPicture;
pub use render::{extent, render};
pub use start_times::{CELLS_A_SECOND, StartTime, start_times, walking_seconds};
pub use teams::{TEAMS, colour_of_player, owner_of};
pub use zone_counts::ZoneCounts;
pub use zoning::{WallRepair, ZoneSource, ZonedMap};
