//! The threads that scripts run on.

use std::thread::JoinHandle;

use tabor_formats::diagnostic::Diagnostic;

/// Parsing is recursive, so the stack is large. Only the part that is used takes memory.
const THREAD_STACK_BYTES: usize = 256 << 20;

pub fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, Diagnostic> {
    let builder = std::thread::Builder::new().name("scripts".into()).stack_size(THREAD_STACK_BYTES);
    builder.spawn(work).map_err(|error| Diagnostic::new(format!("cannot start the scripts: {error}")))
}
