//! Notices when files change.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::folder_of;

/// Programs save in several steps, so a change counts only after this much quiet.
const QUIET: Duration = Duration::from_millis(200);

pub struct Watch {
    _watcher: RecommendedWatcher,
    last_change: Arc<Mutex<Option<Instant>>>,
    context: Context,
}

impl Watch {
    /// Watches folders at any depth, and the folder that each path is in, for changes to paths that `matter`.
    pub fn new(
        context: &Context,
        paths: &[PathBuf],
        matter: impl Fn(&Path) -> bool + Send + 'static,
    ) -> Result<Self, Diagnostic> {
        let last_change = Arc::new(Mutex::new(None));
        let (changed, woken) = (Arc::clone(&last_change), context.clone());
        let hear = move |event: notify::Result<notify::Event>| {
            let counts = |event: notify::Event| {
                !event.kind.is_access() && (event.need_rescan() || event.paths.iter().any(|path| matter(path)))
            };
            if let (true, Ok(mut changed)) = (event.is_ok_and(counts), changed.lock()) {
                *changed = Some(Instant::now());
                woken.request_repaint_after(QUIET);
            }
        };
        let fault = |error: notify::Error| format!("changes to the files will not be noticed: {error}");
        let mut watcher = notify::recommended_watcher(hear).map_err(fault)?;
        for path in paths.iter().filter_map(|path| std::path::absolute(path).ok()) {
            // A file that is saved by renaming is a new file, so only its folder can tell.
            watcher.watch(folder_of(&path), RecursiveMode::NonRecursive).map_err(fault)?;
            if path.is_dir() {
                watcher.watch(&path, RecursiveMode::Recursive).map_err(fault)?;
            }
        }
        Ok(Self { _watcher: watcher, last_change, context: context.clone() })
    }

    /// True once for each burst of changes.
    pub fn has_changed(&self) -> bool {
        let Ok(mut last_change) = self.last_change.lock() else { return false };
        if last_change.is_some() {
            self.context.request_repaint_after(QUIET / 4);
        }
        last_change.take_if(|last| last.elapsed() >= QUIET).is_some()
    }
}
