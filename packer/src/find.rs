//! Finds the image files under the sources and their recipes, names them and puts them in natural order.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::{folder_of, real_path};
use tabor_formats::internal::pack::name_fault;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::exclude::Exclusions;
use crate::file_types::{ArtType, extensions, is_image, is_litter, unread_art};
use crate::import::{is_description, is_importable, is_pack};
use crate::names::{name_of, natural_order};
use crate::recipe::{Recipe, RecipeFinder, Scope, is_recipe};
use crate::{Options, Problem};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceFile {
    pub path: PathBuf,
    pub name: String,
    pub kind: SourceKind,
    /// Its place in [`Found::recipes`].
    pub recipe: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SourceKind {
    Image,
    /// A pack, or an atlas's description. Among other sources, its frames' names start with its own.
    Import {
        is_alone: bool,
    },
}

#[derive(Default)]
pub struct Found {
    pub files: Vec<SourceFile>,
    pub folders: Vec<PathBuf>,
    pub skipped: Vec<PathBuf>,
    /// The first is empty, for the files that have none.
    pub recipes: Vec<Recipe>,
    pub warnings: Vec<Problem>,
    pub problems: Vec<Problem>,
}

/// Sources keep the order in which they were given.
pub fn find(sources: &[impl AsRef<Path>], options: &Options, finder: &RecipeFinder) -> Found {
    let mut found = Found { recipes: vec![Recipe::empty(Scope::default())], ..Found::default() };
    let exclusions = match Exclusions::new(options) {
        Ok(exclusions) => exclusions,
        Err(problem) => return Found { problems: vec![problem], ..found },
    };
    let sources: Vec<&Path> = sources.iter().map(AsRef::as_ref).collect();
    let is_alone = sources.len() == 1;
    // A shell's `art/*` names whatever lies among the images, and that is not meant to be packed.
    let takes_imports = !sources.iter().any(|source| is_image(source));
    let mut searched = BTreeSet::new();
    // Among art, an earlier output was caught by a shell's `*`. Among packs or atlases, it is a mistake to be refused.
    let has_art = !takes_imports || sources.iter().any(|source| source.is_dir());
    for &source in &sources {
        if !is_alone && exclusions.matches(source, source) {
            continue;
        }
        if !is_alone && has_art && exclusions.is_own_output(source) {
            found.skipped.push(source.to_owned());
            continue;
        }
        let start = found.files.len();
        let mut scopes = Vec::new();
        let own_name = Path::new(source.file_name().unwrap_or_default());
        match source.metadata() {
            Ok(metadata) if metadata.is_dir() => {
                scopes = found.add_folder(source, &exclusions, finder);
                scopes.extend(finder.around(source, true));
            }
            // Its art finds it by itself.
            Ok(_) if is_recipe(source) && !is_alone => {}
            Ok(_) if is_recipe(source) => scopes = found.add_covered(source, &exclusions, finder),
            Ok(_) if takes_imports && (is_importable(source) || is_alone && is_description(source)) => {
                found.add_file(source, own_name, SourceKind::Import { is_alone });
                scopes.extend(finder.of_atlas(source, is_alone).filter(|_| !is_pack(source)));
            }
            Ok(_) if !is_alone && !is_image(source) => found.skipped.push(source.to_owned()),
            Ok(_) => {
                found.add_file(source, own_name, SourceKind::Image);
                scopes = finder.around(source, false);
            }
            Err(error) => found.problems.push(Problem::at(source, format!("cannot read it: {error}"))),
        }
        if !is_recipe(source) && !is_pack(source) {
            searched.insert(folder_of(source));
        }
        found.assign_recipes(start, &scopes, finder);
    }
    found.list_folders_beside(searched.into_iter());
    found.prefer_exports();
    if found.files.is_empty() && found.problems.is_empty() {
        found.problems.push(Problem::new(format!("none of the sources is an image ({})", extensions())));
    }
    found.drop_repeats();
    found
}

/// Whether the name is that of an image or a recipe.
pub fn is_art_file(path: &Path) -> bool {
    is_image(path) || is_recipe(path)
}

impl Found {
    /// The folders that were listed, and the files and recipes that were found.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let mut seen = FxHashSet::default();
        let recipes = self.recipes.iter().skip(1).flat_map(Recipe::paths).filter(move |path| seen.insert(*path));
        self.folders.iter().chain(self.files.iter().map(|file| &file.path)).chain(recipes)
    }
    /// These were searched for recipes, so a new recipe in one changes the pack. The current folder is left out: a build
    /// tool writes there itself, and would never find the pack up to date.
    fn list_folders_beside<'a>(&mut self, folders: impl Iterator<Item = &'a Path>) {
        let current = real_path(".").ok();
        let listed: FxHashSet<PathBuf> = self.folders.iter().cloned().collect();
        let is_new = |folder: &&Path| !listed.contains(*folder) && real_path(folder).ok() != current;
        self.folders.extend(folders.filter(is_new).map(PathBuf::from));
    }

    /// Skips `knight.psd` beside `knight.png`, and warns of art that is neither read nor exported.
    fn prefer_exports(&mut self) {
        let is_export = |file: &SourceFile| ArtType::of(&file.path).is_none_or(|found| found == ArtType::Export);
        let is_unread = |path: &PathBuf| ArtType::of(path) == Some(ArtType::Unread);
        if self.files.iter().all(is_export) && !self.skipped.iter().any(is_unread) {
            return;
        }
        let key = |path: &Path| path.with_extension("").to_string_lossy().nfc().collect::<String>().to_lowercase();
        let type_of = |file: &SourceFile| ArtType::of(&file.path).unwrap_or(ArtType::Export);
        let mut best: FxHashMap<String, ArtType> = FxHashMap::default();
        for file in &self.files {
            let known = best.entry(key(&file.path)).or_insert(type_of(file));
            *known = type_of(file).min(*known);
        }
        for path in self.skipped.extract_if(.., |path| is_unread(path) && !best.contains_key(&key(path))) {
            self.warnings.push(unread_art(&path).into());
        }
        let superseded = self.files.extract_if(.., |file| best[&key(&file.path)] < type_of(file));
        self.skipped.extend(superseded.map(|file| file.path));
    }

    /// Returns the recipes in it.
    fn add_folder(&mut self, root: &Path, exclusions: &Exclusions, finder: &RecipeFinder) -> Vec<Scope> {
        let mut with_recipes: BTreeSet<PathBuf> =
            finder.folders_with_unsaved().filter(|it| it.starts_with(root)).collect();
        let files = self.files.len();
        let problems = self.problems.len();
        let mut excluded: Vec<PathBuf> = Vec::new();
        let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            if let Ok(entry) = &entry
                && (entry.file_type().is_dir() || is_image(entry.path()))
                && exclusions.matches(entry.path(), root)
            {
                excluded.push(entry.path().to_owned());
            }
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if entry.depth() > 0 && (is_litter(entry.file_name()) || exclusions.cover(entry.path(), root)) {
                        walk.skip_current_dir();
                    } else {
                        self.folders.push(entry.into_path());
                    }
                }
                Ok(entry) if entry.file_type().is_file() && is_recipe(entry.path()) => {
                    with_recipes.extend(entry.path().parent().map(PathBuf::from));
                }
                Ok(entry) if exclusions.cover(entry.path(), root) => {}
                Ok(entry) if entry.file_type().is_file() && is_image(entry.path()) => {
                    let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
                    self.add_file(entry.path(), relative, SourceKind::Image);
                }
                Ok(entry) => self.skipped.push(entry.into_path()),
                Err(error) => self.add_unreadable(error.path().unwrap_or(root), error.io_error()),
            }
        }
        self.files[files..].sort_by(|a, b| natural_order(&a.name, &b.name));
        if self.files.len() == files && self.problems.len() == problems {
            self.problems.push(Problem::at(root, format!("the folder holds no images ({})", extensions())));
        }
        let mut scopes = Vec::new();
        for folder in with_recipes {
            let name = folder.strip_prefix(root).ok().and_then(name_of).unwrap_or_default();
            let prefix = if name.is_empty() { name } else { name + "/" };
            // The walk is sorted, so what was excluded from a folder comes right after the folder itself.
            let next_excluded = excluded.get(excluded.partition_point(|path| *path < folder));
            let is_partial = next_excluded.is_some_and(|path| path.starts_with(&folder));
            let placed = |scope: &Scope| Scope { prefix: prefix.clone(), is_partial, ..scope.clone() };
            scopes.extend(finder.in_folder(&folder).iter().map(placed));
        }
        scopes
    }

    /// Adds the art that a recipe covers. Returns the recipes among that.
    fn add_covered(&mut self, recipe: &Path, exclusions: &Exclusions, finder: &RecipeFinder) -> Vec<Scope> {
        let folder = folder_of(recipe);
        let scopes = self.add_folder(folder, exclusions, finder);
        let Some(scope) = scopes.iter().find(|scope| scope.path.file_name() == recipe.file_name()) else {
            return scopes;
        };
        self.files.retain(|file| scope.closeness(&file.path).is_some());
        self.skipped.retain(|path| scope.closeness(path).is_some());
        scopes
    }

    /// Gives each file from `start` on the nearest recipe that covers it, and reads those recipes.
    fn assign_recipes(&mut self, start: usize, scopes: &[Scope], finder: &RecipeFinder) {
        let mut told = None;
        let mut by_folder: FxHashMap<Option<&Path>, Vec<&Scope>> = FxHashMap::default();
        for scope in scopes {
            by_folder.entry(scope.folder()).or_default().push(scope);
        }
        for file in &mut self.files[start..] {
            let near =
                file.path.ancestors().map(Some).chain([None]).filter_map(|folder| by_folder.get(&folder)).flatten();
            let mut covering: Vec<_> = near.filter_map(|&scope| Some((scope.closeness(&file.path)?, scope))).collect();
            covering.sort_by_key(|&(closeness, _)| std::cmp::Reverse(closeness));
            let Some(&(closeness, scope)) = covering.first() else { continue };
            if let Some((_, rival)) =
                covering.get(1).filter(|rival| rival.0 == closeness && told.replace(scope) != Some(scope))
            {
                let cause = format!("it covers the same art as {}, so this one is not used", scope.path.display());
                self.warnings.push(Diagnostic::at(&rival.path, cause).with_help("name each after its art").into());
            }
            let known = self.recipes.iter().skip(1).rposition(|recipe| recipe.scope.path == scope.path);
            file.recipe = known.map_or(self.recipes.len(), |place| place + 1);
            if known.is_none() {
                self.recipes.push(finder.read(scope.clone()).unwrap_or_else(|problems| {
                    self.problems.extend_from_slice(problems.as_slice());
                    Recipe::empty(scope.clone())
                }));
            }
        }
    }

    /// Without an `error`, `path` is a link to a folder that is being walked already.
    fn add_unreadable(&mut self, path: &Path, error: Option<&std::io::Error>) {
        let is_dead_link = path.is_symlink() && path.metadata().is_err();
        match error {
            Some(error) if is_image(path) || !(is_dead_link || path.file_name().is_some_and(is_litter)) => {
                self.problems.push(Problem::at(path, format!("cannot read it: {error}")));
            }
            _ => self.skipped.push(path.to_owned()),
        }
    }

    fn add_file(&mut self, path: &Path, relative: &Path, kind: SourceKind) {
        let name = name_of(&relative.with_extension(""));
        match (name.as_deref().map_or(Some("its name is not valid Unicode"), name_fault), name) {
            (None, Some(name)) => self.files.push(SourceFile { path: path.to_owned(), name, kind, recipe: 0 }),
            (fault, _) => self
                .problems
                .push(Problem::at(path, Diagnostic::new(fault.unwrap_or_default().to_string()).with_help("rename it"))),
        }
    }

    /// Drops a file that was given twice under one name.
    fn drop_repeats(&mut self) {
        let mut seen: FxHashMap<String, PathBuf> = FxHashMap::default();
        self.files.retain(|SourceFile { path, name, .. }| {
            seen.insert(name.clone(), path.clone()).is_none_or(|other| real_path(other).ok() != real_path(path).ok())
        });
    }
}
