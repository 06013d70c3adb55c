//! Finds the image files under the sources and their recipes, names them and puts them in natural order.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::folder_of;
use tabor_formats::internal::pack::name_fault;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::Problem;
use crate::file_types::{ArtType, extensions, is_image, is_litter};
use crate::recipe::{Recipe, Scope, is_recipe};

pub struct SourceFile {
    pub path: PathBuf,
    pub name: String,
    /// Its place in [`Found::recipes`].
    pub recipe: usize,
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
pub fn find(sources: &[impl AsRef<Path>]) -> Found {
    let mut found = Found::default();
    let first = sources.first().map_or(Path::new(""), AsRef::as_ref);
    let home = if sources.len() > 1 && !first.is_dir() { folder_of(first) } else { first };
    found.recipes.push(Recipe::empty(Scope::for_new(home)));
    let mut beside: BTreeMap<&Path, Vec<Scope>> = BTreeMap::new();
    for source in sources.iter().map(AsRef::as_ref) {
        let start = found.files.len();
        let mut scopes = Vec::new();
        match source.metadata() {
            Ok(metadata) if metadata.is_dir() => found.add_folder(source, &mut scopes),
            // A shell's `art/*` names the recipe too, which its art finds by itself.
            Ok(_) if is_recipe(source) && sources.len() > 1 => {}
            Ok(_) if is_recipe(source) => found.add_covered(source, &mut scopes),
            Ok(_) if sources.len() > 1 && !is_image(source) => found.skipped.push(source.to_owned()),
            Ok(_) => found.add_file(source, Path::new(source.file_name().unwrap_or_default())),
            Err(error) => found.problems.push(Problem::at(source, format!("cannot read it: {error}"))),
        }
        if !is_recipe(source) {
            let near = beside.entry(folder_of(source)).or_insert_with(|| scopes_beside(source));
            scopes.extend(near.iter().filter_map(|scope| from_outside(scope, source)));
        }
        found.assign_recipes(start, &scopes);
    }
    found.list_folders_beside(beside.into_keys());
    found.prefer_exports();
    if found.files.is_empty() && found.problems.is_empty() {
        found.problems.push(Problem::new(format!("none of the sources is an image ({})", extensions())));
    }
    found.drop_repeats();
    found
}

fn scopes_beside(source: &Path) -> Vec<Scope> {
    let entries = folder_of(source).read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| source.with_file_name(entry.file_name())).collect();
    paths.retain(|path| source.file_name().is_some() && is_recipe(path) && path.is_file());
    paths.sort();
    paths.iter().map(|path| Scope::of(path, String::new())).collect()
}

/// A recipe beside a file counts as it would if their folder were packed. One beside a folder counts if it
/// has the folder's name.
fn from_outside(scope: &Scope, source: &Path) -> Option<Scope> {
    if !source.is_dir() {
        let is_its_own = scope.name.as_deref().is_some_and(|name| source.file_stem() == Some(name.as_ref()));
        return Some(Scope { is_partial: !is_its_own, ..scope.clone() });
    }
    (scope.name.as_deref() == source.file_name()?.to_str()).then(|| Scope { is_in_names: false, ..scope.clone() })
}

/// macOS spells accents as separate marks; a game's source code spells them composed.
fn name_of(relative: &Path) -> Option<String> {
    let parts: Option<Vec<&str>> = relative.iter().map(OsStr::to_str).collect();
    parts.map(|parts| parts.join("/").nfc().collect())
}

/// Whether the name is that of an image or a recipe.
pub fn is_art_file(path: &Path) -> bool {
    is_image(path) || is_recipe(path)
}

/// Folder by folder; numbers by value, so that 2 comes before 10; letters without regard to case.
fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, Vec<u8>)> {
        let same_piece = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit();
        name.as_bytes().chunk_by(same_piece).map(|piece| match piece[0] {
            b'/' => (0, 0, Vec::new()),
            b'0'..=b'9' => {
                let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
                (b'0', digits.len(), digits.to_vec())
            }
            other => (other.to_ascii_lowercase(), 0, Vec::new()),
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

impl Found {
    /// These were searched for recipes, so a new recipe in one changes the pack. The current folder is left out: a build
    /// tool writes there itself, and would never find the pack up to date.
    fn list_folders_beside<'a>(&mut self, folders: impl Iterator<Item = &'a Path>) {
        let current = Path::new(".").canonicalize().ok();
        let listed: FxHashSet<PathBuf> = self.folders.iter().cloned().collect();
        let is_new = |folder: &&Path| !listed.contains(*folder) && folder.canonicalize().ok() != current;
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
            let cause = Diagnostic::new("it is left out, since Tabor does not read this kind of art");
            self.warnings.push(Problem::at(&path, cause.with_help("export it as PNG")));
        }
        let superseded = self.files.extract_if(.., |file| best[&key(&file.path)] < type_of(file));
        self.skipped.extend(superseded.map(|file| file.path));
    }
    fn add_folder(&mut self, root: &Path, scopes: &mut Vec<Scope>) {
        let files = self.files.len();
        let problems = self.problems.len();
        let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if entry.depth() > 0 && is_litter(entry.file_name()) {
                        walk.skip_current_dir();
                    } else {
                        self.folders.push(entry.into_path());
                    }
                }
                Ok(entry) if entry.file_type().is_file() && is_image(entry.path()) => {
                    self.add_file(entry.path(), entry.path().strip_prefix(root).unwrap_or(entry.path()));
                }
                Ok(entry) if entry.file_type().is_file() && is_recipe(entry.path()) => {
                    let folder = entry.path().strip_prefix(root).ok().and_then(Path::parent).and_then(name_of);
                    let prefix = folder.filter(|folder| !folder.is_empty()).map(|folder| folder + "/");
                    scopes.push(Scope::of(entry.path(), prefix.unwrap_or_default()));
                }
                Ok(entry) => self.skipped.push(entry.into_path()),
                Err(error) => self.add_unreadable(error.path().unwrap_or(root), error.io_error()),
            }
        }
        self.files[files..].sort_by(|a, b| natural_order(&a.name, &b.name));
        if self.files.len() == files && self.problems.len() == problems {
            self.problems.push(Problem::at(root, format!("the folder holds no images ({})", extensions())));
        }
    }

    /// Adds the art that a recipe covers.
    fn add_covered(&mut self, recipe: &Path, scopes: &mut Vec<Scope>) {
        let folder = folder_of(recipe);
        self.add_folder(folder, scopes);
        let scope = Scope::of(&folder.join(recipe.file_name().unwrap_or_default()), String::new());
        self.files.retain(|file| scope.closeness(&file.path).is_some());
        self.skipped.retain(|path| scope.closeness(path).is_some());
    }

    /// Gives each file from `start` on the nearest recipe that covers it, and reads those recipes.
    fn assign_recipes(&mut self, start: usize, scopes: &[Scope]) {
        let mut told = None;
        for file in &mut self.files[start..] {
            let mut covering: Vec<_> =
                scopes.iter().filter_map(|scope| Some((scope.closeness(&file.path)?, scope))).collect();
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
                self.recipes.push(Recipe::read(scope.clone()).unwrap_or_else(|problems| {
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

    fn add_file(&mut self, path: &Path, relative: &Path) {
        let name = name_of(&relative.with_extension(""));
        match (name.as_deref().map_or(Some("its name is not valid Unicode"), name_fault), name) {
            (None, Some(name)) => self.files.push(SourceFile { path: path.to_owned(), name, recipe: 0 }),
            (fault, _) => self
                .problems
                .push(Problem::at(path, Diagnostic::new(fault.unwrap_or_default().to_string()).with_help("rename it"))),
        }
    }

    /// Drops a file that was given twice under one name.
    fn drop_repeats(&mut self) {
        let mut seen: FxHashMap<String, PathBuf> = FxHashMap::default();
        self.files.retain(|SourceFile { path, name, .. }| {
            seen.insert(name.clone(), path.clone())
                .is_none_or(|other| other.canonicalize().ok() != path.canonicalize().ok())
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_and_folders_stay_together() {
        let sorted = ["a/2", "a/09", "a/10", "a/99999999999999999999999", "a b/1", "a2", "A10", "b", "b-1"];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, sorted);
    }
}
