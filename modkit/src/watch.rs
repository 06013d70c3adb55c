//! Waits for mods to change in a way that matters to the game.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::mods::Files;
use tabor_formats::stamps::{CacheKey, key};
use tabor_formats::watch::InputWatcher;

use crate::ModKit;

pub struct ModWatcher {
    kit: ModKit,
    paths: Vec<PathBuf>,
    inputs: InputWatcher,
}

fn current_key(kit: &ModKit, paths: &[PathBuf]) -> CacheKey {
    kit.stack(paths).map_or_else(key, |stack| stack.key())
}

impl ModWatcher {
    pub fn new(kit: ModKit, paths: Vec<PathBuf>) -> Self {
        let inputs = InputWatcher::new(&paths, || current_key(&kit, &paths));
        Self { kit, paths, inputs }
    }

    /// Returns when the mods have changed.
    pub fn wait(&mut self) {
        self.inputs.wait(|| current_key(&self.kit, &self.paths));
    }
}

/// What [`ModKit::load`] gives, each time that the mods change.
pub type Reloads = Receiver<Result<(Files, Diagnostics), Diagnostics>>;

pub fn reloads(kit: ModKit, paths: Vec<PathBuf>) -> Reloads {
    let (sender, receiver) = channel();
    let mut changes = ModWatcher::new(kit, paths);
    std::thread::spawn(move || {
        loop {
            changes.wait();
            if sender.send(changes.kit.load(&changes.paths, &())).is_err() {
                break;
            }
        }
    });
    receiver
}
