//! The file that a document came from and is saved to.

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::{has_ending, write_back};
use tabor_formats::library::Library;
use tabor_formats::map::Map;
use tabor_formats::text::Text;
use tabor_maps::comments::carry_comments;
use tabor_maps::tiled::{Document, ReadOptions, is_tiled, write_tmx};

#[derive(Default)]
pub struct MapFile {
    /// None for a new map, and for one that was imported.
    pub path: Option<PathBuf>,
    /// What to offer when it is first saved.
    pub suggestion: PathBuf,
    /// The file's bytes when it was last read or written, and the map that they hold.
    known: Option<(Vec<u8>, Map)>,
    /// A Tiled map as it was opened, whose unchanged parts keep their bytes.
    tiled: Option<Document>,
    /// The hash of the bytes that the work started from. After a recovery, those may be older than the known ones.
    pub base: Option<u64>,
    /// Changes made outside that the user has chosen to pass over.
    ignored: Option<Vec<u8>>,
    /// The document's version that is on disk.
    pub saved_version: Option<u64>,
}

const ENDING: &str = ".map.ron";

/// `path` with the ending of a map source, unless it is a file that the editor saves to.
pub fn as_source(path: &Path) -> PathBuf {
    if has_ending(path, "ron") || has_ending(path, "tmx") { path.to_owned() } else { path.with_extension(&ENDING[1..]) }
}

/// The file for a name that the user has typed. A mod takes only a `.map.ron` or a `.tmx` for a map.
pub fn with_map_ending(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.to_lowercase().ends_with(ENDING) || has_ending(path, "tmx") {
        return path.to_owned();
    }
    let has_half = has_ending(path, "ron") || has_ending(path, "map");
    let stem = if has_half { path.file_stem() } else { path.file_name() };
    path.with_file_name(format!("{}{ENDING}", stem.unwrap_or_default().display()))
}

fn hash(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes, 0)
}

impl MapFile {
    pub fn unsaved(suggestion: &Path) -> Self {
        Self { suggestion: as_source(suggestion), ..Self::default() }
    }

    /// With the map, and warnings.
    pub fn open(path: &Path) -> Result<(Self, Map, Diagnostics), Diagnostics> {
        let tiled = is_tiled(path).then(|| Document::load(path)).transpose()?;
        let read =
            tiled.as_ref().map(|tiled| tiled.read(ReadOptions { allows_missing: true, ..ReadOptions::default() }));
        let (map, warnings) = match read.transpose()? {
            Some(read) => (read.map, read.warnings),
            None => tabor_maps::open_map(path, None)?,
        };
        let mut file = Self { saved_version: Some(0), tiled, ..Self::unsaved(path) };
        if file.suggestion == path {
            file.path = Some(path.to_owned());
            file.known = std::fs::read(path).ok().map(|bytes| (bytes, map.clone()));
            file.base = file.known.as_ref().map(|(bytes, _)| hash(bytes));
        }
        Ok((file, map, warnings))
    }

    fn changed_bytes(&self) -> Option<Vec<u8>> {
        std::fs::read(self.path.as_ref()?).ok().filter(|bytes| self.base != Some(hash(bytes)))
    }

    /// Whether another program has changed it.
    pub fn has_changed(&self) -> bool {
        self.changed_bytes().is_some()
    }

    /// Like [`Self::has_changed`], but only once for each change.
    pub fn take_outside_change(&mut self) -> bool {
        let bytes = self.changed_bytes();
        bytes.is_some() && std::mem::replace(&mut self.ignored, bytes.clone()) != bytes
    }

    /// An unchanged map keeps its very bytes; a changed one its comments, line ends and byte order mark.
    /// The map's paths start from the folder of `path`.
    pub fn save(&mut self, map: &Map, library: &Library, version: u64, path: &Path) -> Result<(), Diagnostic> {
        let is_tmx = has_ending(path, "tmx");
        let is_same_file = self.path.as_deref() == Some(path);
        let tiled = self.tiled.as_ref().filter(|_| is_same_file);
        let known =
            self.known.as_ref().filter(|_| is_same_file || !is_tmx && !self.path.as_deref().is_some_and(is_tiled));
        let old = known.and_then(|(bytes, _)| Text::decode(path, bytes).ok());
        let alike =
            |text: String| old.as_ref().map_or_else(|| text.clone().into_bytes(), |old| old.encode_alike(&text));
        let bytes = match known {
            Some((bytes, known)) if known == map => bytes.clone(),
            _ if is_tmx => {
                let mut files = write_tmx(map, path, library, path, tiled)?;
                let (_, xml) = files.pop().unwrap_or_default();
                files.iter().try_for_each(|(image, png)| write_back(image, png))?;
                alike(String::from_utf8_lossy(&xml).into_owned())
            }
            _ => alike(old.as_ref().map_or_else(|| map.to_ron(), |old| carry_comments(&old.text, &map.to_ron()))),
        };
        write_back(path, &bytes)?;
        let tiled = self.tiled.take().filter(|_| is_same_file);
        let base = Some(hash(&bytes));
        let known = Some((bytes, map.clone()));
        *self = Self {
            path: Some(path.to_owned()),
            known,
            tiled,
            base,
            saved_version: Some(version),
            ..Self::unsaved(path)
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_typed_a_map_is_saved_with_its_whole_ending() {
        for typed in ["glen", "glen.ron", "glen.map", "glen.map.ron"] {
            assert_eq!(with_map_ending(typed.as_ref()), Path::new("glen.map.ron"));
        }
        assert_eq!(with_map_ending("maps/glen.v2".as_ref()), Path::new("maps/glen.v2.map.ron"));
    }
}
