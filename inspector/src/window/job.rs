//! Work that is done on another thread, so that the window stays alive.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex};

use egui::Context;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_packer::Progress;

#[derive(Default)]
pub struct ProgressMeter {
    stage: Mutex<(String, usize)>,
    done: AtomicUsize,
}

impl Progress for ProgressMeter {
    fn start(&self, stage: &str, steps: usize) {
        if let Ok(mut now) = self.stage.lock() {
            *now = (stage.to_owned(), steps);
        }
        self.done.store(0, Relaxed);
    }

    fn advance(&self, steps: usize) {
        self.done.fetch_add(steps, Relaxed);
    }
}

pub type JobResult<T> = Result<T, Diagnostics>;

/// Dropping it abandons the result.
pub struct Job<T> {
    running: Option<(Receiver<JobResult<T>>, Arc<ProgressMeter>)>,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { running: None }
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(&mut self, context: &Context, work: impl FnOnce(&ProgressMeter) -> JobResult<T> + Send + 'static) {
        let (sender, receiver) = channel();
        let meter = Arc::<ProgressMeter>::default();
        self.running = Some((receiver, Arc::clone(&meter)));
        let context = context.clone();
        std::thread::spawn(move || {
            _ = sender.send(work(&meter));
            context.request_repaint();
        });
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The result, once, when it is there.
    pub fn take(&mut self) -> Option<JobResult<T>> {
        let result = match self.running.as_ref()?.0.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(Diagnostic::new("the work failed without a cause").into()),
        };
        self.running = None;
        Some(result)
    }

    /// `doing`, and how far that is, while it runs.
    pub fn progress(&self, doing: &str) -> Option<String> {
        let (_, meter) = self.running.as_ref()?;
        let (stage, steps) = meter.stage.lock().ok()?.clone();
        Some(if steps <= 1 {
            doing.into()
        } else {
            format!("{doing}: {stage} {} of {steps}", meter.done.load(Relaxed))
        })
    }
}
