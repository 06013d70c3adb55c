//! Waits for mods to change in a way that matters to the game.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::mods::Files;
use tabor_formats::watch::FileWatcher;

use crate::ModKit;
use crate::cache::{CacheKey, key};

/// Shared disks report no changes, and a dependency may lie outside the watched folders. So the mods are also
/// compared this often.
const RECHECK_PERIOD: Duration = Duration::from_millis(500);

pub struct ModWatcher {
    kit: ModKit,
    paths: Vec<PathBuf>,
    /// Nothing if the system cannot watch the paths, which leaves the periodic comparison.
    files: Option<FileWatcher>,
    seen: CacheKey,
}

impl ModWatcher {
    pub fn new(kit: ModKit, paths: Vec<PathBuf>) -> Self {
        let files = FileWatcher::new(&paths, |_| true, |_| {}).ok();
        let mut watcher = Self { kit, paths, files, seen: 0 };
        watcher.seen = watcher.current_key();
        watcher
    }

    fn current_key(&self) -> CacheKey {
        self.kit.stack(&self.paths).map_or_else(key, |stack| stack.key())
    }

    /// Returns when the mods have changed and then stayed as they are for a moment, since programs save in steps.
    pub fn wait(&mut self) {
        let mut previous = self.seen;
        let mut period = RECHECK_PERIOD;
        loop {
            let was_reported = match &self.files {
                Some(files) => files.wait_for_change(period),
                None => {
                    std::thread::sleep(period);
                    false
                }
            };
            let start = Instant::now();
            let current = self.current_key();
            if current != self.seen && (was_reported || current == previous) {
                self.seen = current;
                return;
            }
            previous = current;
            // However large the mods, comparing takes no more than a tenth of a core.
            period = RECHECK_PERIOD.max(start.elapsed() * 10);
        }
    }
}

/// The mods' file system each time that they change, or why there is none.
pub fn reloads(kit: ModKit, paths: Vec<PathBuf>) -> Receiver<Result<Files, Diagnostics>> {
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
