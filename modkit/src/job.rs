//! Long work that a window does on another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, channel};

use tabor_packer::Progress;

#[derive(Default)]
pub struct JobProgress {
    done: AtomicUsize,
    steps: AtomicUsize,
    /// Nobody waits for the result any more.
    pub is_cancelled: AtomicBool,
}

impl Progress for JobProgress {
    fn start(&self, _: &str, steps: usize) {
        self.done.store(0, Ordering::Relaxed);
        self.steps.store(steps, Ordering::Relaxed);
    }

    fn advance(&self, steps: usize) {
        self.done.fetch_add(steps, Ordering::Relaxed);
    }
}

/// Dropping it asks the work to stop.
pub struct Job<T> {
    progress: Arc<JobProgress>,
    result: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&JobProgress) -> T + Send + 'static) -> Self {
        let progress = Arc::<JobProgress>::default();
        let (sender, result) = channel();
        let shared = progress.clone();
        std::thread::spawn(move || sender.send(work(&shared)).is_ok());
        Self { progress, result }
    }

    /// The steps of its present stage that are done, and how many it has.
    pub fn steps(&self) -> (usize, usize) {
        (self.progress.done.load(Ordering::Relaxed), self.progress.steps.load(Ordering::Relaxed))
    }

    pub fn take_result(&self) -> Option<T> {
        self.result.try_recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }
}
