//! Writes a finished pack and its depfile, and moved pivots back to their recipes.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::write_back;
use tabor_formats::pack::{Frame, Point};

use crate::art::Art;
use crate::recipe::{Recipe, set_pivot};
use crate::write::write;
use crate::{ColourError, Problem, Problems, with_depfile};

/// A pack, and what went into it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The `.tsp` file.
    pub bytes: Vec<u8>,
    /// The size of the files that were packed.
    pub source_bytes: u64,
    /// The files that were read and the folders that were listed: what the pack depends on.
    pub inputs: Vec<PathBuf>,
    /// Files that were passed over: they are not images, or an export of the same name is used instead.
    pub skipped: Vec<PathBuf>,
    /// What the artist should know.
    pub warnings: Vec<Problem>,
    /// What [`Options::colours`](crate::Options::colours) cost.
    pub colour_error: Option<ColourError>,
    pub(crate) origins: Origins,
}

/// The way from a pack back to its recipes.
#[derive(Debug)]
pub struct Origins {
    /// Each recipe's path, and the animations in it that have pivots of their own.
    recipes: Vec<(PathBuf, Vec<String>)>,
    /// Each frame's recipe, and whether that declares it a mirror image.
    frames: Vec<(usize, bool)>,
    recipe_names: FxHashMap<String, String>,
}

impl Origins {
    pub fn new(art: &Art, recipes: &[Recipe]) -> Self {
        let origin = |recipe: &Recipe| {
            let with_pivots = recipe.fields.animations.iter().filter(|(_, fields)| fields.pivot.is_some());
            (recipe.scope.path.clone(), with_pivots.map(|(name, _)| name.clone()).collect())
        };
        Self {
            recipes: recipes.iter().map(origin).collect(),
            frames: art.pictures.iter().map(|picture| (picture.recipe, picture.is_declared_mirror)).collect(),
            recipe_names: art.recipe_names.clone(),
        }
    }
}

impl Packed {
    /// Writes the pack to `output`, and a rule for Make or Ninja to `depfile`. If that fails, an old
    /// pack stays whole.
    pub fn save(&self, output: &Path, depfile: Option<&Path>) -> Result<(), Problem> {
        for path in [Some(output), depfile].into_iter().flatten() {
            self.refuse_to_overwrite_a_source(path)?;
        }
        let write_pack = || write(output, &self.bytes);
        depfile.map_or_else(write_pack, |path| with_depfile(path, output, &self.inputs, write_pack))
    }

    /// Writes a new pivot for `frame`, which is of this pack, to its recipe, and returns the recipe's path.
    /// It is for the whole sprite, unless `animation` is to be `alone` in it or has one of its own.
    #[doc(hidden)]
    pub fn move_pivot(&self, frame: Frame, animation: Option<&str>, alone: bool, to: Point) -> Result<&Path, Problems> {
        let (recipe, is_mirror) = self.origins.frames[frame.index()];
        let (path, with_pivots) = &self.origins.recipes[recipe];
        let name = animation.and_then(|name| self.origins.recipe_names.get(name));
        let name = name.filter(|name| alone || with_pivots.contains(name));
        let x = if is_mirror { frame.canvas().width as i32 - to.x } else { to.x };
        write_back(path, &set_pivot(path, name.map(String::as_str), Point { x, ..to })?)?;
        Ok(path)
    }

    /// Fails if `path` is one of the files that were packed.
    pub fn refuse_to_overwrite_a_source(&self, path: &Path) -> Result<(), Problem> {
        let Ok(real) = path.canonicalize() else { return Ok(()) };
        let mut namesakes =
            self.inputs.iter().filter(|input| input.file_name() == real.file_name() || input.is_symlink());
        if real.is_file() && namesakes.any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
            return Err(Problem::at(
                path,
                Diagnostic::new("it is one of the files being packed").with_help("choose another output"),
            ));
        }
        Ok(())
    }
}
