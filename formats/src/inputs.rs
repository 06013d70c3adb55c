//! The files that this process has read, so that it never writes over one of them.
//!
//! Every reader notes its file here, and every writer in `files` asks here first. Until a program calls [`protect`],
//! nothing is noted and nothing is refused.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::diagnostic::Diagnostic;

#[derive(Default)]
struct Inputs {
    /// As they were named. They are resolved only when a file is about to be replaced.
    named: BTreeSet<PathBuf>,
    resolved: BTreeSet<PathBuf>,
}

static INPUTS: OnceLock<Mutex<Inputs>> = OnceLock::new();

/// From now on, this process's inputs are safe from its outputs.
pub fn protect() {
    INPUTS.get_or_init(Mutex::default);
}

/// Notes a file that has been read, or that one of those needs, as a map needs its tileset's image.
pub fn note(path: &Path) {
    if let Some(inputs) = INPUTS.get() {
        inputs.lock().unwrap_or_else(PoisonError::into_inner).named.insert(path.to_owned());
    }
}

/// Reads a file, and notes it.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    note(path);
    std::fs::read(path)
}

/// Fails if `output` is an input, by whatever path or link.
#[expect(clippy::disallowed_methods, reason = "the paths are only compared, and `real_path` needs the feature `tools`")]
pub fn refuse_to_overwrite(output: &Path) -> Result<(), Diagnostic> {
    let Some(inputs) = INPUTS.get().filter(|_| output.is_file()) else { return Ok(()) };
    let Inputs { named, resolved } = &mut *inputs.lock().unwrap_or_else(PoisonError::into_inner);
    resolved.extend(std::mem::take(named).into_iter().filter_map(|path| path.canonicalize().ok()));
    if output.canonicalize().is_ok_and(|real| resolved.contains(&real)) {
        return Err(Diagnostic::at(output, "it is the input").with_help("choose another output"));
    }
    Ok(())
}
