//! Writes an output file.

use std::path::Path;

use tabor_formats::files::write_atomically;

use crate::Problem;

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write_atomically(path, bytes).map_err(|error| Problem::at(path, format!("cannot write it: {error}")))
}
