//! Tile layers: where tiles lie, what they cover, and how they are drawn.

mod collision;
mod composite;
mod paint;
mod pictures;
mod place;
mod raster;
mod stamps;
mod standing;
mod wang;

pub(crate) use self::collision::refresh_collision;
pub use self::collision::{adopt_covers, stale_cell, update_collision};
pub use self::paint::{Painted, Part, TilePatch, paint};
pub use self::pictures::{TilePicture, TilePictures, tiles_along};
pub use self::place::{Lattice, Reach, is_in_bounds, object_reach, picture_bounds, shift_layer, tiles_reach};
pub(crate) use self::place::{box_round, object_outline, offset_of, pixel_pair, point_of, turn};
pub(crate) use self::stamps::{Brush, rect_of};

pub use self::stamps::Scale;
pub use self::standing::{StandingTile, single_tile, standing_tiles};
pub use self::wang::{WangBrush, wang_paint};
