//! A sprite as its recipe makes it, without the time that compressing takes.

use rustc_hash::FxHashMap;
use tabor_formats::pack::{Animation, Frame, Pack};

use super::Sprite;
use crate::find::{Found, SourceFile};
use crate::load::LoadCache;
use crate::pack::{draft, encode};
use crate::prepare::{Prepared, SourceNotes, prepare};
use crate::recipe::{Recipe, RecipeFields, RecipeFinder, Scope, UnsavedRecipes};
use crate::{Options, Problem, Problems, Progress};

/// What drafts of one sprite with the same options share.
#[derive(Default)]
pub struct DraftCache(LoadCache);

pub struct Draft {
    pub pack: Pack,
    /// With those that it inherits.
    pub fields: RecipeFields,
    pub notes: SourceNotes,
    /// The animations as the files give them.
    pub found: Vec<Animation>,
    pub(super) scope: Scope,
    /// For each frame, the one that it is declared a mirror image of.
    pub(super) mirror_of: Vec<Option<usize>>,
    recipe_names: FxHashMap<String, String>,
}

impl Sprite {
    /// Its own recipe if there is one, or else the shared one, or else the defaults alone.
    pub(super) fn read_recipe(&self, options: &Options, unsaved: &UnsavedRecipes) -> Result<Recipe, Problems> {
        let exists = unsaved.get(&self.own.path).map_or_else(|| self.own.path.is_file(), Option::is_some);
        let scope = match &self.shared {
            _ if exists && self.is_editable() => self.own.clone(),
            _ if !self.is_images() => return Ok(Recipe::empty(self.own.clone())),
            Some(shared) => shared.clone(),
            None => Scope { is_defaults: true, ..self.own.clone() },
        };
        RecipeFinder::with_unsaved(options, unsaved.clone()).read(scope)
    }

    /// What its recipe says now, with what that inherits.
    pub fn fields(&self, options: &Options, unsaved: &UnsavedRecipes) -> Result<RecipeFields, Problems> {
        Ok(self.read_recipe(options, unsaved)?.fields)
    }

    fn prepare(
        &self,
        files: &[SourceFile],
        options: &Options,
        unsaved: &UnsavedRecipes,
        cache: &DraftCache,
        progress: &dyn Progress,
    ) -> Result<Prepared, Problems> {
        let mut recipe = self.read_recipe(options, unsaved)?;
        recipe.scope.is_partial |= files.len() < self.files.len();
        let files = files.iter().map(|file| SourceFile { recipe: 1, ..file.clone() }).collect();
        let found = Found { files, recipes: vec![Recipe::empty(Scope::default()), recipe], ..Found::default() };
        prepare(found, options, Some(&cache.0), progress)
    }

    pub fn draft(
        &self,
        options: &Options,
        unsaved: &UnsavedRecipes,
        cache: &DraftCache,
        progress: &dyn Progress,
    ) -> Result<Draft, Problems> {
        let mut prepared = self.prepare(&self.files, options, unsaved, cache, progress)?;
        let pack = draft(&prepared, false, options)?;
        let recipe = prepared.recipes.swap_remove(1);
        let art = prepared.art;
        Ok(Draft {
            pack,
            notes: prepared.notes,
            found: art.found,
            mirror_of: art.pictures.iter().map(|picture| picture.mirror_of).collect(),
            recipe_names: if recipe.scope.path == self.own.path { art.recipe_names } else { FxHashMap::default() },
            scope: self.own.clone(),
            fields: recipe.fields,
        })
    }

    /// The real pack, which has the same frames as the draft.
    pub fn pack(
        &self,
        options: &Options,
        unsaved: &UnsavedRecipes,
        cache: &DraftCache,
        progress: &dyn Progress,
    ) -> Result<Pack, Problems> {
        let (bytes, _) = encode(self.prepare(&self.files, options, unsaved, cache, progress)?, options, progress)?;
        Ok(Pack::open(bytes).map_err(Problem::new)?)
    }

    /// The frames of its first file, to make a thumbnail of.
    pub fn glimpse(&self, options: &Options) -> Result<Pack, Problems> {
        let prepared = self.prepare(&self.files[..1], options, &UnsavedRecipes::new(), &DraftCache::default(), &());
        // A recipe that names frames of other files does not fit one alone.
        let plain = || {
            let files = vec![SourceFile { recipe: 0, ..self.files[0].clone() }];
            prepare(
                Found { files, recipes: vec![Recipe::empty(Scope::default())], ..Found::default() },
                options,
                None,
                &(),
            )
        };
        Ok(draft(&prepared.or_else(|_| plain())?, false, options)?)
    }
}

impl Draft {
    /// The name of an animation's entry in the recipe.
    pub fn entry_name<'a>(&'a self, animation: &'a Animation) -> &'a str {
        self.recipe_names.get(&animation.name).map_or_else(|| self.scope.shortest_name(&animation.name), String::as_str)
    }

    /// What the recipe calls a frame.
    pub fn frame_name(&self, frame: usize) -> &str {
        self.scope.shortest_name(self.pack.frame(frame).map_or("", Frame::name))
    }

    /// The frame itself, or the one that it is a mirror image of.
    pub fn drawn_frame(&self, frame: usize) -> usize {
        self.mirror_of.get(frame).copied().flatten().unwrap_or(frame)
    }

    /// The pack's name for an animation that is given this name.
    pub fn full_name(&self, name: &str) -> String {
        self.scope.full_name(name)
    }
}
