//! Writes a finished pack and its depfile.

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::real_path;

use crate::write::write;
use crate::{ColourError, Problem, with_depfile};

/// A pack, and what went into it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The `.tsp` file.
    pub bytes: Vec<u8>,
    /// The size of the files that were packed.
    pub source_bytes: u64,
    /// The files that were read and the folders that were listed: what the pack depends on.
    pub inputs: Vec<PathBuf>,
    /// Files that were passed over: they are not images, or an export of the same name is used instead.
    pub skipped: Vec<PathBuf>,
    /// What the artist should know.
    pub warnings: Vec<Problem>,
    /// What [`Options::colours`](crate::Options::colours) cost.
    pub colour_error: Option<ColourError>,
}

impl Packed {
    /// Writes the pack to `output`, and a rule for Make or Ninja to `depfile`. If that fails, an old
    /// pack stays whole.
    pub fn save(&self, output: &Path, depfile: Option<&Path>) -> Result<(), Problem> {
        for path in [Some(output), depfile].into_iter().flatten() {
            self.refuse_to_overwrite_a_source(path)?;
        }
        let write_pack = || write(output, &self.bytes);
        depfile.map_or_else(write_pack, |path| with_depfile(path, output, &self.inputs, write_pack))
    }

    /// Fails if `path` is one of the files that were packed.
    pub fn refuse_to_overwrite_a_source(&self, path: &Path) -> Result<(), Problem> {
        refuse_to_overwrite(&self.inputs, path)
    }
}

/// Fails if `path` is one of the files among `inputs`.
pub fn refuse_to_overwrite(inputs: &[PathBuf], path: &Path) -> Result<(), Problem> {
    let Ok(real) = real_path(path) else { return Ok(()) };
    let mut namesakes = inputs.iter().filter(|input| input.file_name() == real.file_name() || input.is_symlink());
    if real.is_file() && namesakes.any(|input| real_path(input).is_ok_and(|input| input == real)) {
        return Err(Problem::at(
            path,
            Diagnostic::new("it is one of the files being packed").with_help("choose another output"),
        ));
    }
    Ok(())
}
