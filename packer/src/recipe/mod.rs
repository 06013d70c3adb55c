//! Recipes (`.sprite.ron`): what the art's own files and names cannot say. docs/formats/recipe.md is
//! the specification.

mod apply;
mod defaults;
mod edit;
mod faults;
mod fields;
mod finder;
mod frames;
mod outline;
mod scope;
mod spell;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::text::Text;

pub use self::apply::{AnimationSources, Applied, apply};
pub use self::edit::RecipeText;
pub use self::fields::{AnimationFields, DirectionFields, RecipeFields, SheetFields, markers};
pub use self::finder::{RecipeFinder, UnsavedRecipes, is_defaults_recipe};
pub use self::frames::{FrameNames, link_frames, mark_frames};
pub use self::outline::Key;
pub use self::scope::{ENDING, Scope, folder_name, is_recipe, starts_with_word};
pub use self::spell::{list, quoted, spelt_animation, spelt_directions, spelt_events, spelt_marker};
use crate::{Problem, Problems};

const VERSION: u32 = 1;

/// A recipe with the art that it covers. Art with no recipe has an empty one.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub scope: Scope,
    /// With those that it inherits, but for the entries of `animations`.
    pub fields: RecipeFields,
    text: String,
    /// The recipes that it inherits from, the nearest first.
    defaults: Vec<Self>,
}

impl Recipe {
    pub fn empty(scope: Scope) -> Self {
        Self { scope, fields: RecipeFields::default(), text: String::new(), defaults: Vec::new() }
    }

    pub fn parse(bytes: &[u8], scope: Scope) -> Result<Self, Problems> {
        let text = Text::decode(&scope.path, bytes)?;
        let fields = text
            .ron::<RecipeFields>()
            .map_err(|errors| newer(&scope.path, &text).map_or(errors.into(), Problems::from))?;
        newer(&scope.path, &text).map_or(Ok(()), Err)?;
        let recipe = Self { fields, text: text.text, scope, defaults: Vec::new() };
        Problems::check(recipe.faults()).map(|()| recipe)
    }

    /// The files that it was read from.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let own = Some(self).filter(|_| !self.scope.is_defaults);
        own.into_iter().chain(&self.defaults).map(|recipe| &recipe.scope.path)
    }

    /// Whether the artist has said that this warning is meant.
    pub fn accepts(&self, warning: &Problem) -> bool {
        let message = warning.message().to_lowercase();
        self.fields.accept.iter().any(|part| message.contains(&part.to_lowercase()))
    }

    /// The directions that it speaks of, in lower case.
    pub fn declared_directions(&self) -> std::collections::BTreeSet<String> {
        let fields = &self.fields;
        fields
            .headings
            .keys()
            .chain(fields.mirror.keys())
            .chain(fields.mirror.values())
            .map(|name| name.to_lowercase())
            .collect()
    }

    /// A fault on the line where the first of `words` stands, or the next after it, and so on.
    pub fn fault(&self, words: &[&str], message: impl Into<Diagnostic>) -> Problem {
        let has_word = |recipe: &&Self| words.first().is_some_and(|word| recipe.text.contains(word));
        if let Some(defaults) = self.defaults.iter().find(has_word).filter(|_| !has_word(&self)) {
            return defaults.fault(words, message);
        }
        let mut lines = self.text.lines().enumerate().filter(|(_, line)| !line.trim().starts_with("//")).peekable();
        let mut found = 0;
        for word in words {
            while lines.next_if(|(_, line)| !line.contains(word)).is_some() {}
            found = lines.peek().map_or(found, |&(number, _)| number);
        }
        Problem::at_line(&self.scope.path, found + 1, message)
    }
}

/// A newer version may well have fields that this one does not know, so only the version is read.
fn newer(path: &Path, text: &Text) -> Option<Problem> {
    #[derive(Deserialize)]
    #[serde(rename = "Sprite")]
    struct Versioned {
        version: Option<u32>,
    }
    let found = text.ron::<Versioned>().ok()?.version.filter(|&version| version > VERSION)?;
    Some(Problem::at(
        path,
        Diagnostic::new(format!("recipe version {found} is newer than this Tabor reads ({VERSION})"))
            .with_help("update Tabor"),
    ))
}
