//! Verifies files from end to end.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use tabor_formats::pack::Pack;
use walkdir::WalkDir;

use crate::units::Count;

/// The verdict on one file. It is sound if `errors` is empty.
#[derive(Debug, Serialize)]
pub struct Checked {
    pub path: String,
    pub summary: String,
    pub errors: Vec<String>,
}

impl Checked {
    fn new(path: &Path, verdict: Result<String, String>) -> Self {
        let path = path.display().to_string();
        match verdict {
            Ok(summary) => Self { path, summary, errors: Vec::new() },
            Err(error) => Self { path, summary: String::new(), errors: vec![error] },
        }
    }
}

/// Checks files, and the Tabor files in folders at any depth.
pub fn check(paths: &[PathBuf]) -> Vec<Checked> {
    paths.iter().flat_map(|path| if path.is_dir() { check_folder(path) } else { vec![check_file(path)] }).collect()
}

fn check_folder(folder: &Path) -> Vec<Checked> {
    let is_ours = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tsp"));
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry));
    let verdict = |entry: Result<walkdir::DirEntry, walkdir::Error>| match entry {
        Ok(entry) => (is_ours(entry.path()) && !entry.file_type().is_dir()).then(|| check_file(entry.path())),
        Err(error) => Some(Checked::new(error.path().unwrap_or(folder), Err(format!("cannot read it: {error}")))),
    };
    let checked: Vec<Checked> = entries.filter_map(verdict).collect();
    if checked.is_empty() { vec![Checked::new(folder, Err("the folder holds no Tabor files".into()))] } else { checked }
}

fn check_file(path: &Path) -> Checked {
    let bytes = std::fs::read(path).map_err(|error| format!("cannot read it: {error}"));
    Checked::new(path, bytes.and_then(check_pack))
}

/// The checksums, and then that every frame decodes.
fn check_pack(bytes: Vec<u8>) -> Result<String, String> {
    let pack = Pack::open(bytes).map_err(|error| error.to_string())?;
    pack.verify().map_err(|error| error.to_string())?;
    let frames: Vec<_> = pack.frames().collect();
    let faults = frames.par_iter().map_init(Vec::new, |buffer, frame| {
        buffer.resize(frame.rect().size().rgba_bytes(), 0);
        frame.decode(buffer).err().map(|error| format!("frame {:?}: {error}", frame.name()))
    });
    faults.find_map_first(|fault| fault).map_or(Ok(format!("sprite pack, {}", Count(pack.len(), "frame"))), Err)
}
