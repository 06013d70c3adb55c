//! Writes that leave either the old file or the new one, whatever happens in between.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes the file that `path` names, through any link, and makes its folder if need be.
/// The bytes reach the disk before the old file is replaced.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&target).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        // A device or a pipe holds nothing to keep whole, and renaming over it would destroy it.
        Some(old) if !old.is_file() => return fs::write(&target, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => fs::create_dir_all(folder_of(&target))?,
    }
    let temporary = write_beside(&target, bytes)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&target)?;
    Ok(())
}

/// Replaces the folder entry at `path`, even if it is a link, without waiting for the disk.
/// For many small files that can be made again.
pub fn replace_entry(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_beside(path, bytes)?.persist(path)?;
    Ok(())
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    // Opened here and not by `tempfile`, which would make it private to its owner.
    let mut temporary = tempfile::Builder::new()
        .prefix(".tabor-")
        .suffix(".tmp")
        .make_in(folder_of(path), |path| fs::File::create_new(path))?;
    temporary.as_file_mut().write_all(bytes)?;
    Ok(temporary)
}
