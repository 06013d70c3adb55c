//! The windows that the home window has opened. They outlive it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tabor_formats::diagnostic::Diagnostic;

const MAX_MESSAGE_BYTES: u64 = 8 << 10;

pub struct Processes {
    /// The `tabor` command.
    pub program: PathBuf,
    /// Each with the file that takes its messages.
    running: Vec<(Child, File)>,
}

impl Processes {
    pub fn new(program: PathBuf) -> Self {
        Self { program, running: Vec::new() }
    }

    pub fn start(&mut self, arguments: &[OsString]) -> Result<(), Diagnostic> {
        let start = || {
            let messages = tempfile::tempfile()?;
            let mut command = Command::new(&self.program);
            command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(messages.try_clone()?);
            std::io::Result::Ok((command.spawn()?, messages))
        };
        self.running.push(start().map_err(|error| Diagnostic::at(&self.program, format!("cannot start it: {error}")))?);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.running.is_empty()
    }

    /// For each that has ended since the last time: why it failed, if it did.
    pub fn take_ended(&mut self) -> Vec<Option<Diagnostic>> {
        let mut ended = Vec::new();
        self.running.retain_mut(|(child, messages)| {
            let Ok(Some(status)) = child.try_wait() else { return true };
            let mut bytes = Vec::new();
            _ = messages.rewind().and_then(|()| messages.take(MAX_MESSAGE_BYTES).read_to_end(&mut bytes));
            let text = String::from_utf8_lossy(&bytes);
            let cause =
                if text.trim().is_empty() { format!("a window has stopped ({status})") } else { text.trim().into() };
            ended.push((!status.success()).then(|| Diagnostic::new(cause.trim_start_matches("error: "))));
            false
        });
        ended
    }
}
