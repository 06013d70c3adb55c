//! A mod as a `.tmod`, which is a zip of its files.

use std::borrow::Cow;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{MAX_MOD_BYTES, MAX_MOD_FILES, Mod};
use crate::diagnostic::{Diagnostic, Diagnostics};

impl Mod {
    /// Nothing is ever unpacked to the disk.
    pub fn open_archive(path: &Path) -> Result<Self, Diagnostics> {
        let fault = |cause: String| Diagnostics::from(Diagnostic::at(path, cause));
        let damaged = |error: &dyn std::fmt::Display| {
            Diagnostic::at(path, format!("it is no sound .tmod ({error})")).with_help("copy or build it again")
        };
        let file = std::fs::File::open(path).map_err(|error| fault(format!("cannot read it: {error}")))?;
        let mut archive = ZipArchive::new(std::io::BufReader::new(file)).map_err(|error| damaged(&error))?;
        if archive.len() > MAX_MOD_FILES {
            return Err(fault(format!("it has more files than the limit of {MAX_MOD_FILES}")));
        }
        let sizes = (0..archive.len()).map(|index| archive.by_index_raw(index).map_or(0, |entry| entry.size()));
        if sizes.fold(0, u64::saturating_add) > MAX_MOD_BYTES {
            return Err(fault("unpacked, it would be larger than the limit of 2 GiB".into()));
        }
        let mut files = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
            // Archivers that do not mark their names as UTF-8 write it all the same.
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            let size = entry.size();
            let mut bytes = Vec::new();
            if entry.is_symlink() {
                return Err(fault(format!("{name:?} is a link, which a mod may not hold")));
            }
            if entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))? as u64 != size {
                return Err(damaged(&format!("{name:?} is not of the size that it states")).into());
            }
            if !name.ends_with('/') {
                files.push((name, Cow::<[u8]>::from(bytes).into()));
            }
        }
        Self::new(path, files)
    }

    /// The same files give the same bytes.
    pub fn to_archive(&self) -> std::io::Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.files {
            let method = if path.ends_with(".tsp") { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            let options = SimpleFileOptions::DEFAULT.compression_method(method).unix_permissions(0o644);
            archive.start_file(path, options)?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }
}
