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
#[doc(hidden)]
pub mod editing;
mod exclude;
#[doc(hidden)]
pub mod export;
mod fast;
mod file_types;
mod film;
mod find;
mod image;
mod import;
mod layers;
mod load;
mod memory;
mod mirror;
mod names;
mod options;
mod pack;
#[doc(hidden)]
mod prepare;
mod problem;
mod progress;
mod quantise;
#[doc(hidden)]
mod recipe;
mod repeats;
mod save;
mod scale;
mod sheet;
mod small;
mod styles;
mod tally;
mod team;
mod trim;
mod unpack;
mod unpack_recipe;
mod write;

pub use atlas::{Atlas, AtlasFormat, AtlasOptions, atlas};
#[doc(hidden)]
pub use compose::compose;
#[doc(hidden)]
pub use decode::read_still;
#[doc(hidden)]
pub use depfile::{depfile_warnings, with_depfile};
pub use film::{FilmFormat, FilmOptions, film};
#[doc(hidden)]
pub use find::is_art_file;
#[doc(hidden)]
pub use import::{is_atlas, is_description, sole_atlas};
pub use options::Options;
pub use pack::{pack, pack_pictures};
pub use problem::{Problem, Problems};
pub use progress::Progress;
pub use quantise::ColourError;
#[doc(hidden)]
pub use recipe::{is_defaults_recipe, is_recipe};
pub use save::Packed;
pub use scale::ScaleFilter;
pub use sheet::Sheet;
pub use team::TeamColours;
pub use trim::Picture;
pub use unpack::unpack;
#[doc(hidden)]
pub use unpack_recipe::unpack_recipe;
