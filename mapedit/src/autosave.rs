//! Copies of unsaved work, kept apart from the map's own file.
//!
//! Each editor holds a lock on a file that names its map. A copy whose lock is free was left by a crash.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::SystemTime;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::write_atomically;
use tabor_formats::map::Map;

use crate::Document;
use crate::file::MapFile;
use crate::scenario_file::ScenarioFile;

pub struct Autosave {
    /// Without an extension.
    stem: PathBuf,
    lock: Option<File>,
    writing: Option<JoinHandle<std::io::Result<()>>>,
    /// The document's version that the copy holds.
    pub version: Option<u64>,
}

/// Work that an editor left behind.
#[derive(Clone, Debug, PartialEq)]
pub struct RecoveryCopy {
    stem: PathBuf,
    /// The file that it was for.
    pub original: Option<PathBuf>,
    /// The hash of that file when the work on it began, if that is known.
    pub base: Option<u64>,
}

fn remove(stem: &Path) {
    for extension in ["ron", "of", "base", "scenario", "lock"] {
        _ = std::fs::remove_file(stem.with_extension(extension));
    }
}

impl RecoveryCopy {
    pub fn load(&self) -> Result<Map, Diagnostics> {
        Map::load(self.stem.with_extension("ron")).map_err(Diagnostics::from)
    }

    /// The path of the scenario that was edited with the map, and its text if that had changed.
    pub fn scenario(&self) -> Option<(PathBuf, Option<String>)> {
        let both = std::fs::read_to_string(self.stem.with_extension("scenario")).ok()?;
        let (path, text) = both.split_once('\n')?;
        Some((path.into(), Some(text.into()).filter(|_| !text.is_empty())))
    }

    pub fn discard(&self) {
        remove(&self.stem);
    }
}

impl Autosave {
    pub fn new(home: &Path) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self {
            stem: home.join(format!("autosave/{now}-{}", std::process::id())),
            lock: None,
            writing: None,
            version: None,
        }
    }

    /// The newest first.
    pub fn recovery_copies(&self) -> Vec<RecoveryCopy> {
        let entries = self.stem.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let mut copies: Vec<PathBuf> =
            entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|it| it == "ron")).collect();
        copies.sort_by(|a, b| b.cmp(a));
        copies.retain(|copy| File::open(copy.with_extension("lock")).ok().is_none_or(|lock| lock.try_lock().is_ok()));
        let original = |copy: &Path| {
            std::fs::read_to_string(copy.with_extension("of")).ok().filter(|path| !path.is_empty()).map(PathBuf::from)
        };
        let base = |copy: &Path| std::fs::read_to_string(copy.with_extension("base")).ok()?.parse().ok();
        let found =
            |copy: &PathBuf| RecoveryCopy { stem: copy.with_extension(""), original: original(copy), base: base(copy) };
        copies.iter().map(found).collect()
    }

    pub fn is_writing(&self) -> bool {
        self.writing.as_ref().is_some_and(|writing| !writing.is_finished())
    }

    /// Waits for the last copy, and says why it failed if it did.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        let written = self.writing.take().and_then(|writing| writing.join().ok()).unwrap_or(Ok(()));
        written.map_err(|error| Diagnostic::new(format!("autosave to {} failed: {error}", self.stem.display())))
    }

    /// Writes a copy on another thread.
    pub fn start(&mut self, document: &Document, file: &MapFile, scenario: Option<&ScenarioFile>) {
        if self.lock.is_none() {
            let lock = write_atomically(&self.stem.with_extension("lock"), b"")
                .and_then(|()| File::open(self.stem.with_extension("lock")));
            self.lock = lock.ok().filter(|lock| lock.try_lock().is_ok());
        }
        let map = document.map().clone();
        let path_and_text = |own: &ScenarioFile| {
            let text = if document.scenario() == own.text { "" } else { document.scenario() };
            format!("{}\n{text}", std::path::absolute(&own.path).unwrap_or_default().display())
        };
        let scenario = scenario.map(path_and_text).unwrap_or_default();
        let stem = self.stem.clone();
        let base = file.base.map(|hash| hash.to_string()).unwrap_or_default();
        let original = file.path.as_ref().and_then(|path| std::path::absolute(path).ok()).unwrap_or_default();
        self.version = Some(document.version());
        self.writing = Some(std::thread::spawn(move || {
            write_atomically(&stem.with_extension("of"), original.to_string_lossy().as_bytes())?;
            write_atomically(&stem.with_extension("base"), base.as_bytes())?;
            write_atomically(&stem.with_extension("scenario"), scenario.as_bytes())?;
            write_atomically(&stem.with_extension("ron"), map.to_ron().as_bytes())
        }));
    }

    /// When the work is saved, or given up.
    pub fn discard(&mut self) {
        if self.version.take().is_some() {
            _ = self.finish();
            self.lock = None;
            remove(&self.stem);
        }
    }
}
