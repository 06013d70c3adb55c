//! What the artist's window does to art and its recipes. There is no window here, so tests need none.

mod animations;
mod draft;
mod history;
mod marks;
mod recipe_file;
mod sprites;
mod team_range;

pub use self::draft::{Draft, DraftCache};
pub use self::history::RecipeEditor;
pub use self::marks::{Reach, Spot};
pub use self::recipe_file::Trouble;
pub use self::sprites::{Sprite, defaults_recipe, find_sprites};
pub use self::team_range::team_range;
pub use crate::animate::heading_of;
pub use crate::atlas::NINE_SLICE;
pub use crate::decode::read_still;
pub use crate::image::apply_colour_key;
pub use crate::prepare::SourceNotes;
pub use crate::recipe::{Key, RecipeFields, RecipeText, SheetFields, UnsavedRecipes, list, quoted};
pub use crate::sheet::{guess_colour_key, guess_sheet};
