//! Packs sprite frames into Tabor's `.tsp` files, unpacks them again, and lays them out as atlases.
//!
//! ```
//! use tabor_formats::pack::{Pack, Size};
//! use tabor_packer::{Options, Picture, pack_pictures};
//!
//! let options = Options::default();
//! let red = Picture::new("dots/red", Size { width: 2, height: 1 }, &[255, 0, 0, 255, 0, 0, 0, 0], &options)?;
//! let pack = Pack::open(pack_pictures(vec![red], &options, &())?)?;
//! assert_eq!(pack.find("dots/red").map(|frame| frame.rect().width), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The work runs on rayon's current thread pool. The result is the same for any number of threads.

#![warn(missing_docs)]

mod aliases;
mod animate;
mod art;
mod aseprite;
mod atlas;
mod compose;
mod cut;
mod decode;
mod deduplicate;
mod depfile;
mod dictionary;
mod fast;
mod file_types;
mod film;
mod find;
mod image;
mod layers;
mod load;
mod memory;
mod mirror;
mod options;
mod pack;
mod problem;
mod progress;
mod quantise;
mod recipe;
mod save;
mod sheet;
mod small;
mod tally;
mod team;
mod trim;
mod unpack;
mod write;

pub use atlas::{Atlas, AtlasOptions, atlas};
#[doc(hidden)]
pub use compose::compose;
#[doc(hidden)]
pub use depfile::{depfile_warnings, with_depfile};
pub use film::{FilmFormat, FilmOptions, film};
#[doc(hidden)]
pub use find::is_art_file;
pub use options::Options;
pub use pack::{pack, pack_pictures};
pub use problem::{Problem, Problems};
pub use progress::Progress;
pub use quantise::ColourError;
#[doc(hidden)]
pub use recipe::is_recipe;
pub use save::Packed;
pub use sheet::Sheet;
pub use team::TeamColours;
pub use trim::Picture;
pub use unpack::unpack;
