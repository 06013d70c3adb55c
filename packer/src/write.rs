//! Writes an output file.

use std::path::Path;

use tabor_formats::files::write_file;

use crate::Problem;

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    Ok(write_file(path, bytes)?)
}
