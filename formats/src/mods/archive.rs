//! A mod as a zip: a `.tmod` that Tabor has built, or a mod's folder as any archiver packs it.

use std::borrow::Cow;
use std::io::{Cursor, Read, Seek, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

use super::names::{self, MANIFEST};
use super::{MAX_MOD_BYTES, MAX_MOD_FILES, Mod};
use crate::diagnostic::{Diagnostic, Diagnostics};

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("it is no sound .tmod ({cause})")).with_help("copy or build it again")
}

/// The place and the path of each file, without folders and litter.
fn list_files(archive: &mut ZipArchive<impl Read + Seek>) -> Result<Vec<(usize, String)>, Diagnostic> {
    if archive.len() > MAX_MOD_FILES {
        return Err(Diagnostic::new(format!("it has more files than the limit of {MAX_MOD_FILES}")));
    }
    let mut files = Vec::new();
    let mut bytes = 0u64;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        // Many archivers write UTF-8 without marking it. Windows writes its old code page.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name().map_err(damaged)?.to_string(),
        };
        let path = names::plain_separators(&name);
        // A script may import another from a hidden folder.
        let is_litter = |part: &str| {
            names::is_litter(part) && !(path.ends_with(".js") && part.starts_with('.') && !part.starts_with("._"))
        };
        if path.is_empty() || path.ends_with('/') || path.split('/').any(|part| part != ".." && is_litter(part)) {
            continue;
        }
        if entry.is_symlink() {
            return Err(Diagnostic::new(format!("{name:?} is a link, which a mod may not hold")));
        }
        bytes = bytes.saturating_add(entry.size());
        files.push((index, path));
    }
    if bytes > MAX_MOD_BYTES {
        return Err(Diagnostic::new("unpacked, it would be larger than the limit of 2 GiB"));
    }
    Ok(files)
}

/// The mod's own folder in the archive, with a `/` at its end; empty for the top.
fn mod_folder(files: &[(usize, String)]) -> Result<String, Diagnostic> {
    let folder_of_manifest = |path: &str| {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        name.eq_ignore_ascii_case(MANIFEST).then(|| folder.to_owned())
    };
    let mut folders: Vec<String> = files.iter().filter_map(|(_, path)| folder_of_manifest(path)).collect();
    folders.retain(|folder| names::fault(&format!("{folder}{MANIFEST}")).is_none());
    folders.sort_by_key(String::len);
    match &folders[..] {
        [first, others @ ..] if let Some(other) = others.iter().find(|other| !other.starts_with(first)) => {
            Err(Diagnostic::new(format!("it holds two mods, {first} and {other}")).with_help("unpack it, and give one"))
        }
        _ => Ok(folders.into_iter().next().unwrap_or_default()),
    }
}

fn read_files(path: &Path) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    crate::inputs::note(path);
    let file = std::fs::File::open(path).map_err(|error| Diagnostic::new(format!("cannot read it: {error}")))?;
    let mut archive = ZipArchive::new(std::io::BufReader::new(file)).map_err(damaged)?;
    let listed = list_files(&mut archive)?;
    let folder = mod_folder(&listed)?;
    let mut files = Vec::new();
    for (index, path) in listed {
        let Some(name) = path.strip_prefix(&folder) else { continue };
        let entry = archive.by_index(index).map_err(damaged)?;
        let size = entry.size();
        let mut bytes = Vec::new();
        if entry.take(size + 1).read_to_end(&mut bytes).map_err(damaged)? as u64 != size {
            return Err(damaged(format!("{name:?} is not of the size that it states")));
        }
        files.push((name.to_owned(), bytes));
    }
    Ok(files)
}

impl Mod {
    /// As it is, with no art packed.
    pub fn open_archive(path: &Path) -> Result<Self, Diagnostics> {
        let files = read_files(path).map_err(|cause| Diagnostic::at(path, cause))?;
        Self::new(path, files.into_iter().map(|(name, bytes)| (name, Cow::<[u8]>::from(bytes).into())))
    }

    /// The same files give the same bytes, on any system.
    pub fn to_archive(&self) -> std::io::Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.files {
            let method = if path.ends_with(".tsp") { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            let options =
                SimpleFileOptions::DEFAULT.compression_method(method).system(System::Unix).unix_permissions(0o644);
            archive.start_file(path, options)?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }
}
