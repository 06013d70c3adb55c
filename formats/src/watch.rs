//! Notices when files change.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::diagnostic::Diagnostic;
use crate::files::folder_of;
use crate::stamps::CacheKey;

/// Programs save in several steps, so a change counts only after this much quiet.
const QUIET: Duration = Duration::from_millis(150);

/// Shared disks report no changes, and an input may lie outside the watched folders. So the inputs are also
/// compared this often.
const RECHECK_PERIOD: Duration = Duration::from_millis(500);

struct PendingChange {
    /// When a file last changed, until that change is taken.
    last: Mutex<Option<Instant>>,
    arrived: Condvar,
    wake_after: Box<dyn Fn(Duration) + Send + Sync>,
}

impl PendingChange {
    fn last(&self) -> MutexGuard<'_, Option<Instant>> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct FileWatcher {
    _watcher: RecommendedWatcher,
    pending: Arc<PendingChange>,
}

impl FileWatcher {
    /// Watches folders at any depth, and the folder that each path is in, for changes to the paths that matter.
    ///
    /// `wake_after` lets a window that sleeps know when to call [`Self::take_change`] again.
    pub fn new(
        paths: &[PathBuf],
        matters: impl Fn(&Path) -> bool + Send + 'static,
        wake_after: impl Fn(Duration) + Send + Sync + 'static,
    ) -> Result<Self, Diagnostic> {
        let pending = Arc::new(PendingChange {
            last: Mutex::default(),
            arrived: Condvar::new(),
            wake_after: Box::new(wake_after),
        });
        let shared = Arc::clone(&pending);
        let on_event = move |event: notify::Result<notify::Event>| {
            if let Ok(event) = event
                && !event.kind.is_access()
                && (event.need_rescan() || event.paths.iter().any(|path| matters(path)))
            {
                *shared.last() = Some(Instant::now());
                shared.arrived.notify_all();
                (shared.wake_after)(QUIET);
            }
        };
        let failed =
            |error| Diagnostic::new(format!("changes to the files will not be noticed: {error}")).into_warning();
        let mut watcher = notify::recommended_watcher(on_event).map_err(failed)?;
        for path in paths.iter().filter_map(|path| std::path::absolute(path).ok()) {
            // A file that is saved by renaming is a new file, so only its folder can tell.
            watcher.watch(folder_of(&path), RecursiveMode::NonRecursive).map_err(failed)?;
            if path.is_dir() {
                watcher.watch(&path, RecursiveMode::Recursive).map_err(failed)?;
            }
        }
        Ok(Self { _watcher: watcher, pending })
    }

    /// True once for each burst of changes, when the burst is over.
    pub fn take_change(&self) -> bool {
        let mut last = self.pending.last();
        if last.is_some() {
            (self.pending.wake_after)(QUIET / 4);
        }
        last.take_if(|last| last.elapsed() >= QUIET).is_some()
    }

    /// Like [`Self::take_change`], but waits up to `timeout` for a change.
    pub fn wait_for_change(&self, timeout: Duration) -> bool {
        let deadline = Instant::now() + timeout;
        while !self.take_change() {
            let last = self.pending.last();
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { return false };
            let pause = last.map_or(left, |last| QUIET.saturating_sub(last.elapsed()).min(left));
            drop(self.pending.arrived.wait_timeout(last, pause));
        }
        true
    }
}

/// Waits for a job's inputs to change in a way that matters: so that their key differs.
pub struct InputWatcher {
    /// Nothing if the system cannot watch the paths, which leaves the periodic comparison.
    files: Option<FileWatcher>,
    seen: CacheKey,
}

impl InputWatcher {
    pub fn new(paths: &[PathBuf], current_key: impl Fn() -> CacheKey) -> Self {
        Self { files: FileWatcher::new(paths, |_| true, |_| {}).ok(), seen: current_key() }
    }

    /// Returns when the inputs have changed and then stayed as they are for a moment, since programs save in steps.
    pub fn wait(&mut self, current_key: impl Fn() -> CacheKey) {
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
            let current = current_key();
            if current != self.seen && (was_reported || current == previous) {
                self.seen = current;
                return;
            }
            previous = current;
            // However large the inputs, comparing takes no more than a tenth of a core.
            period = RECHECK_PERIOD.max(start.elapsed() * 10);
        }
    }
}
