//! Verifies files from end to end.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::library::Library;
use tabor_formats::map::{Map, repeated_properties};
use tabor_formats::nav::Nav;
use tabor_formats::pack::Pack;
use tabor_formats::text::read_text;
use tabor_formats::units::Count;
use tabor_maps::{open_map, with_art_of};
use walkdir::{DirEntry, WalkDir};

use crate::asset::{Asset, AssetKind, kind_by_name};

/// The result of checking one file. The file is sound if there are no errors among the diagnostics.
#[derive(Debug)]
pub struct FileCheck {
    pub path: PathBuf,
    /// What the file is, in a few words.
    pub summary: String,
    pub diagnostics: Diagnostics,
}

impl FileCheck {
    fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), summary: String::new(), diagnostics: Diagnostics::default() }
    }

    fn failed(mut self, cause: impl Into<Diagnostic>) -> Self {
        self.diagnostics.push(Diagnostic::at(&self.path, cause));
        self
    }
}

/// Checks files, and the Tabor files in folders at any depth.
/// `library` has the sprites that maps may use besides their own packs.
pub fn check(paths: &[PathBuf], library: &Library) -> Vec<FileCheck> {
    // `tabor check a.map.ron b.nav` means those two together, whatever they are called.
    let maps: Vec<&PathBuf> =
        paths.iter().filter(|path| kind_by_name(path).is_some_and(|(kind, _)| kind == AssetKind::Map)).collect();
    let given_map = maps.first().filter(|_| maps.len() == 1 && paths.len() == 2).map(|path| path.as_path());
    paths
        .iter()
        .flat_map(
            |path| if path.is_dir() { check_folder(path, library) } else { vec![check_file(path, given_map, library)] },
        )
        .collect()
}

fn check_folder(folder: &Path, library: &Library) -> Vec<FileCheck> {
    let is_hidden = |entry: &DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry));
    let verdict = |entry: Result<DirEntry, walkdir::Error>| match entry {
        Ok(entry) => (kind_by_name(entry.path()).is_some() && !entry.file_type().is_dir())
            .then(|| check_file(entry.path(), None, library)),
        Err(error) => Some(FileCheck::new(error.path().unwrap_or(folder)).failed(format!("cannot read it: {error}"))),
    };
    let checked: Vec<FileCheck> = entries.filter_map(verdict).collect();
    if checked.is_empty() { vec![FileCheck::new(folder).failed("the folder holds no Tabor files")] } else { checked }
}

fn check_file(path: &Path, given_map: Option<&Path>, library: &Library) -> FileCheck {
    let checked = FileCheck::new(path);
    match Asset::open(path) {
        Ok(Asset::Pack(pack)) => check_pack(checked, &pack),
        Ok(Asset::Map(map, warnings)) => check_map(FileCheck { diagnostics: warnings, ..checked }, path, &map, library),
        Ok(Asset::Nav(nav)) => check_nav(checked, &nav, given_map.map(Path::to_owned).or_else(|| map_beside(path))),
        Err(errors) => FileCheck { diagnostics: errors, ..checked },
    }
}

fn check_pack(checked: FileCheck, pack: &Pack) -> FileCheck {
    let frames: Vec<_> = pack.frames().collect();
    let faults = frames.par_iter().map_init(Vec::new, |buffer, frame| {
        buffer.resize(frame.rect().size().rgba_bytes(), 0);
        frame.decode(buffer).err().map(|error| Diagnostic::from(error).context(format!("frame {:?}", frame.name())))
    });
    match faults.find_map_first(|fault| fault) {
        Some(fault) => checked.failed(fault),
        None => FileCheck { summary: format!("sprite pack, {}", Count(pack.len(), "frame")), ..checked },
    }
}

/// A map's problems are only warnings: on a map of islands, starts are meant to be cut off.
fn check_map(mut checked: FileCheck, path: &Path, map: &Map, library: &Library) -> FileCheck {
    checked.summary = format!("map, {}x{} cells", map.width(), map.height());
    let (library, errors) = with_art_of(map, path, library);
    checked.diagnostics.extend(tabor_maps::lint_map(map, path, &library));
    checked.diagnostics.extend(errors);
    checked.diagnostics.extend(read_text(path).map(|bytes| repeated_properties(path, &bytes)).unwrap_or_default());
    checked
}

/// The map in the same folder with the same name; a source rather than the grid it was imported from.
fn map_beside(nav: &Path) -> Option<PathBuf> {
    let (_, stem) = kind_by_name(nav)?;
    let stem = stem.strip_suffix(".map").unwrap_or(&stem);
    let folder = nav.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let names = folder.read_dir().ok()?.flatten().map(|entry| nav.with_file_name(entry.file_name()));
    names.filter(|path| kind_by_name(path).is_some_and(|(kind, name)| kind == AssetKind::Map && name == stem)).max()
}

fn check_nav(checked: FileCheck, nav: &Nav, map: Option<PathBuf>) -> FileCheck {
    let Some(path) = map else {
        return FileCheck { summary: "baked zones; no map beside it to compare with".into(), ..checked };
    };
    match open_map(&path, None).map(|(map, _)| nav.matches_map(&map)) {
        Ok(true) => FileCheck { summary: format!("baked zones of {}", path.display()), ..checked },
        Ok(false) => checked.failed(
            Diagnostic::new(format!("it is stale: it does not match {}", path.display()))
                .with_help("bake it again with `tabor zones`"),
        ),
        Err(_) => checked.failed(format!("it cannot be compared with {}, which has errors", path.display())),
    }
}
