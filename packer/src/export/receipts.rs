//! What an earlier run made of each sprite, so that one which has not changed is not made again.
//!
//! Losing these only causes work to be done again, so failing to read or write them is no error.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::replace_entry;
use tabor_formats::stamps::{CacheKey, stamp};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    /// Of the sources and the settings.
    key: CacheKey,
    files: Vec<(PathBuf, Option<CacheKey>)>,
    pub frames: usize,
    pub warnings: Vec<Diagnostic>,
}

/// By the sprites' names.
pub type Receipts = BTreeMap<String, Receipt>;

fn stamp_of(path: &Path) -> Option<CacheKey> {
    path.metadata().ok().as_ref().map(stamp)
}

impl Receipt {
    pub fn new(key: CacheKey, files: &[PathBuf], frames: usize, warnings: Vec<Diagnostic>) -> Self {
        Self { key, files: files.iter().map(|path| (path.clone(), stamp_of(path))).collect(), frames, warnings }
    }

    /// Whether the sources are as they were, and so are the files that were made of them.
    pub fn holds(&self, key: CacheKey) -> bool {
        self.key == key && self.files.iter().all(|(path, stamp)| stamp.is_some() && stamp_of(path) == *stamp)
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|(path, _)| path)
    }
}

pub fn read(path: &Path) -> Receipts {
    std::fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

pub fn write(path: &Path, receipts: &Receipts) {
    if let Some((folder, bytes)) = path.parent().zip(serde_json::to_vec(receipts).ok()) {
        _ = std::fs::create_dir_all(folder).and_then(|()| replace_entry(path, &bytes));
    }
}
