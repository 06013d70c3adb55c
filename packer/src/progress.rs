//! How long jobs say how far they are.

/// Hears how far a job is. `()` ignores it all.
pub trait Progress: Sync {
    /// A stage begins that has `steps` steps.
    fn start(&self, _stage: &str, _steps: usize) {}

    /// Steps of the current stage are done. Called from any thread.
    fn advance(&self, _steps: usize) {}
}

impl Progress for () {}
