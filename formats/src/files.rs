//! Writes that leave either the old file or the new one, whatever happens in between, and that spare the inputs.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::inputs::refuse_to_overwrite;

/// Writes the file that `path` names, through any link, and makes its folder if need be.
/// The bytes reach the disk before the old file is replaced.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    begin_atomically(path, bytes).map(drop)
}

/// The same for a file that is to grow. What is written to the result follows `bytes`.
pub fn begin_atomically(path: &Path, bytes: &[u8]) -> io::Result<fs::File> {
    spare_input(path)?;
    replace_file(path, bytes)
}

/// Like [`write_file`], for saving a document over the very file that it was read from.
pub fn write_back(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    replace_file(path, bytes).map(drop).map_err(|error| unwritable(path, error))
}

fn spare_input(path: &Path) -> io::Result<()> {
    refuse_to_overwrite(path).map_err(|refusal| io::Error::other(Diagnostic { file: None, ..refusal }))
}

fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<fs::File> {
    let target = real_path(path).unwrap_or_else(|_| path.to_owned());
    // A device or a pipe holds nothing to keep whole, and renaming over it would destroy it.
    if fs::metadata(&target).is_ok_and(|old| !old.is_file() && !old.is_dir()) {
        return fs::File::create(&target).and_then(|mut it| it.write_all(bytes).map(|()| it));
    }
    Ok(stage(&target, bytes)?.persist(&target)?)
}

/// Writes a temporary file that can take the place of `target`, and waits for the disk.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let old = fs::metadata(target).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        Some(old) if old.permissions().readonly() => return Err(read_only()),
        _ => fs::create_dir_all(folder_of(target))?,
    }
    let temporary = write_beside(target, bytes)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

/// [`write_atomically`], with an error that names the file.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    refuse_to_overwrite(path)?;
    write_back(path, bytes)
}

/// New contents for a file, on the disk beside it. Putting them in place is one quick step.
pub struct StagedFile {
    target: PathBuf,
    temporary: tempfile::TempPath,
}

impl StagedFile {
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        refuse_to_overwrite(path)?;
        let target = real_path(path).unwrap_or_else(|_| path.to_owned());
        let temporary = stage(&target, bytes).map_err(|error| unwritable(path, error))?;
        Ok(Self { target, temporary: temporary.into_temp_path() })
    }

    pub fn remove_old(&self) -> Result<(), Diagnostic> {
        remove_if_there(&self.target)
    }

    pub fn put_in_place(self) -> Result<(), Diagnostic> {
        self.temporary.persist(&self.target).map_err(|error| unwritable(&self.target, error.error))
    }
}

pub fn remove_if_there(path: &Path) -> Result<(), Diagnostic> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(Diagnostic::at(path, format!("cannot remove it: {error}")))
        }
        _ => Ok(()),
    }
}

fn unwritable(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::at(path, format!("cannot write it: {error}"))
}

/// The first of `STEM.ENDING`, `STEM (2).ENDING` and so on that is not in `folder` yet.
pub fn unused_path(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let stem = stem.replace(|character: char| character.is_control() || r#"/\:*?"<>|"#.contains(character), " ");
    let name = |copy| if copy == 1 { format!("{stem}.{ending}") } else { format!("{stem} ({copy}).{ending}") };
    (1..).map(|copy| folder.join(name(copy))).find(|path| !path.exists()).unwrap_or_default()
}

/// Whether the name ends in `.ENDING`, in any case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Replaces the folder entry at `path`, even if it is a link, without waiting for the disk.
/// For many small files that can be made again.
pub fn replace_entry(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::symlink_metadata(path).is_ok_and(|old| old.is_file() && old.permissions().readonly()) {
        return Err(read_only());
    }
    if !path.is_symlink() {
        spare_input(path)?;
    }
    write_beside(path, bytes)?.persist(path)?;
    Ok(())
}

/// The absolute path with no link in it. On Windows it has the usual form, not `\\?\C:\`, so it can be shown, and
/// compared with other absolute paths.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// Whether `path` lies in `folder` once all links are followed. False if either is missing.
#[expect(clippy::disallowed_methods, reason = "`real_path` gives a very long path another prefix than its folder")]
pub fn lies_in(path: &Path, folder: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| path.canonicalize().is_ok_and(|path| path.starts_with(folder)))
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn read_only() -> io::Error {
    io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only")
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
