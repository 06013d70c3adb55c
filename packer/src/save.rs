//! Writes a finished pack and its depfile.

use std::fs::File;
use std::path::Path;
use std::time::SystemTime;

use tabor_formats::internal::write_atomically;

use crate::{Packed, Problem, depfile};

impl Packed {
    /// Writes the pack to `output`, and a rule for Make or Ninja to `depfile`. If that fails, an old
    /// pack stays whole.
    pub fn save(&self, output: &Path, depfile: Option<&Path>) -> Result<(), Problem> {
        for path in [Some(output), depfile].into_iter().flatten() {
            self.refuse_to_overwrite_a_source(path)?;
        }
        if let Some(path) = depfile {
            write(path, depfile::depfile(output, &self.inputs)?.as_bytes())?;
        }
        write(output, &self.bytes)?;
        // Writing into a source folder makes that folder newer than the pack, which would then be
        // built again and again. If this fails, nothing worse than that happens.
        if depfile.is_some() && output.is_file() {
            let _ = File::options().write(true).open(output).and_then(|file| file.set_modified(SystemTime::now()));
        }
        Ok(())
    }

    /// Fails if `path` is one of the files that were packed.
    pub fn refuse_to_overwrite_a_source(&self, path: &Path) -> Result<(), Problem> {
        let Ok(real) = path.canonicalize() else { return Ok(()) };
        let mut namesakes =
            self.inputs.iter().filter(|input| input.file_name() == real.file_name() || input.is_symlink());
        if real.is_file() && namesakes.any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
            return Err(Problem::at(path, "it is one of the images being packed; choose another output"));
        }
        Ok(())
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write_atomically(path, bytes).map_err(|error| Problem::at(path, format!("cannot write it: {error}")))
}
