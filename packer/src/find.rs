//! Finds the image files under the sources, names them and puts them in natural order.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use tabor_formats::internal::pack::name_fault;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::Problem;
use crate::decode::EXTENSIONS;

pub struct SourceFile {
    pub path: PathBuf,
    pub name: String,
}

#[derive(Default)]
pub struct Found {
    pub files: Vec<SourceFile>,
    pub folders: Vec<PathBuf>,
    pub skipped: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

/// Sources keep the order in which they were given.
pub fn find(sources: &[impl AsRef<Path>]) -> Found {
    let mut found = Found::default();
    for source in sources.iter().map(AsRef::as_ref) {
        match source.metadata() {
            Ok(metadata) if metadata.is_dir() => found.add_folder(source),
            // A shell's `art/*` names the stray files too.
            Ok(_) if sources.len() > 1 && !is_image(source) => found.skipped.push(source.to_owned()),
            Ok(_) => found.add_file(source, Path::new(source.file_name().unwrap_or_default())),
            Err(error) => found.problems.push(Problem::at(source, format!("cannot read it: {error}"))),
        }
    }
    if found.files.is_empty() && found.problems.is_empty() {
        found.problems.push(Problem::new(format!("none of the sources is an image ({})", extensions())));
    }
    found.drop_repeats();
    found
}

fn extensions() -> String {
    EXTENSIONS.map(|extension| format!(".{extension}")).join(", ")
}

/// Hidden files and folders, which include the `._` twins that macOS leaves on other disks.
fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

fn is_image(path: &Path) -> bool {
    let known = |extension: &OsStr| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
    path.extension().is_some_and(known) && !path.file_name().is_some_and(is_litter)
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
    fn add_folder(&mut self, root: &Path) {
        let (files, problems) = (self.files.len(), self.problems.len());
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
                Ok(entry) => self.skipped.push(entry.into_path()),
                Err(error) => self.add_unreadable(error.path().unwrap_or(root), error.io_error()),
            }
        }
        self.files[files..].sort_by(|a, b| natural_order(&a.name, &b.name));
        if self.files.len() == files && self.problems.len() == problems {
            self.problems.push(Problem::at(root, format!("the folder holds no images ({})", extensions())));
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
        let stem = relative.with_extension("");
        let parts: Option<Vec<&str>> = stem.iter().map(OsStr::to_str).collect();
        // macOS spells accents as separate marks; a game's source code spells them composed.
        let name: Option<String> = parts.map(|parts| parts.join("/").nfc().collect());
        match (name.as_deref().map_or(Some("its name is not valid Unicode"), name_fault), name) {
            (None, Some(name)) => self.files.push(SourceFile { path: path.to_owned(), name }),
            (fault, _) => self.problems.push(Problem::at(path, format!("{}; rename it", fault.unwrap_or_default()))),
        }
    }

    /// Drops a file that was given twice under one name.
    fn drop_repeats(&mut self) {
        let mut seen: FxHashMap<String, PathBuf> = FxHashMap::default();
        self.files.retain(|SourceFile { path, name }| {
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
