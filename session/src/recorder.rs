//! Writes a replay as its game goes, so that a crash loses nothing.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use tabor_engine::Game;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::{begin_atomically, unused_path};
use tabor_formats::games::{Record, ReplayHeader};
use tabor_formats::mods::Mod;

#[derive(Clone, Debug, Default)]
pub enum Destination {
    #[default]
    Nowhere,
    /// One that has been asked for, so it is an error if it cannot be written.
    File(PathBuf),
    /// Under a new name in this folder.
    Folder(PathBuf),
    /// Over the last such game's.
    Scratch(PathBuf),
}

pub struct Recorder {
    path: Option<PathBuf>,
    is_needed: bool,
    file: Option<File>,
    /// All that has been recorded, if it is kept.
    pub bytes: Option<Vec<u8>>,
    /// Why the recording has stopped, until someone is told.
    fault: Option<std::io::Error>,
}

impl Recorder {
    /// `save` is of `game`, whose scripts have not started. `title` is for the file's name.
    pub fn new(to: &Destination, game: &Game, save: &[u8], players: Vec<String>, title: &str) -> Self {
        let mods = game.files.mods.iter().map(Mod::fingerprint).collect();
        let scenario = game.scenario().name.clone();
        let is_kept = !players.is_empty();
        let mut bytes =
            ReplayHeader { simulation: game.revision.0, seed: game.seed(), scenario, mods, players }.to_bytes();
        Record::Snapshot { tick: game.now().0 as u32, save }.write(&mut bytes);
        let path = match to {
            Destination::Nowhere => None,
            Destination::File(path) | Destination::Scratch(path) => Some(path.clone()),
            Destination::Folder(folder) => Some(unused_path(folder, title, "replay")),
        };
        let opened = path.as_ref().map(|path| begin_atomically(path, &bytes)).transpose();
        let (file, fault) = opened.map_or_else(|error| (None, Some(error)), |file| (file, None));
        Self { path, is_needed: matches!(to, Destination::File(_)), file, bytes: is_kept.then_some(bytes), fault }
    }

    pub fn add(&mut self, record: Record) {
        let mut bytes = Vec::new();
        record.write(&mut bytes);
        if let Some(Err(error)) = self.file.as_mut().map(|file| file.write_all(&bytes)) {
            self.file = None;
            self.fault = Some(error);
        }
        for all in self.bytes.iter_mut() {
            all.extend(&bytes);
        }
    }

    /// Why the recording has stopped. It is an error only if the replay was asked for.
    pub fn take_fault(&mut self) -> Option<Diagnostic> {
        let (error, path) = self.fault.take().zip(self.path.as_ref())?;
        let fault = Diagnostic::at(path, format!("cannot write the replay: {error}"));
        Some(if self.is_needed { fault } else { fault.into_warning() })
    }
}
