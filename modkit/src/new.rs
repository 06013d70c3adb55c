//! Starts a small mod that works.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use include_dir::{Dir, include_dir};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::{real_path, write_atomically};
use tabor_formats::mods::{BASE, MANIFEST, Manifest, Mod};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/template");

/// Those of a folder that is built into the program, each with its path.
pub fn files_in(folder: &'static Dir) -> Vec<(String, &'static [u8])> {
    let own = folder.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    own.chain(folder.dirs().flat_map(files_in)).collect()
}

/// Writes all the files out of sight first, so that a full disk or a kill leaves no half of a mod in the way.
fn write_whole(folder: &Path, files: &BTreeMap<String, &[u8]>) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let hidden = tempfile::tempdir_in(folder)?;
    for (path, bytes) in files {
        write_atomically(&hidden.path().join(path), bytes)?;
    }
    let names: BTreeSet<&str> = files.keys().filter_map(|path| path.split('/').next()).collect();
    names.into_iter().try_for_each(|name| std::fs::rename(hidden.path().join(name), folder.join(name)))
}

/// It is named after its folder, which must be new or empty. With a `game`, it is a copy of that, and stands alone.
/// Returns what there is to edit in it.
pub fn new_mod(folder: &Path, game: Option<&Mod>) -> Result<Vec<String>, Diagnostic> {
    let fault = |cause: Diagnostic| Diagnostic::at(folder, cause);
    let is_visible = |entry: &std::fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    if folder.is_file() || folder.read_dir().into_iter().flatten().flatten().any(|entry| is_visible(&entry)) {
        return Err(fault(Diagnostic::new("it is there already, and not empty").with_help("choose another name")));
    }
    let whole = real_path(folder).unwrap_or_else(|_| folder.into());
    let name = whole.file_name().and_then(|name| name.to_str()).filter(|name| Manifest::is_name(name) && *name != BASE);
    let name =
        name.ok_or_else(|| fault(Diagnostic::new("that will not do as a mod's name").with_help("choose another")))?;
    let last_field = if game.is_some() { "standalone: true" } else { "dependencies: {\"base\": \"1\"}" };
    let manifest = format!("(\n    format: 1,\n    name: \"{name}\",\n    version: \"0.1.0\",\n    {last_field},\n)\n");
    let mut files: BTreeMap<String, &[u8]> = files_in(&TEMPLATE).into_iter().collect();
    if let Some(game) = game {
        files.retain(|path, _| !path.contains('/'));
        files.extend(game.files.iter().map(|(path, bytes)| (path.clone(), &bytes[..])));
    }
    files.insert("engine.d.ts".into(), tabor_engine::script::DECLARATIONS.as_bytes());
    files.insert(MANIFEST.into(), manifest.as_bytes());
    write_whole(folder, &files).map_err(|error| fault(Diagnostic::new(format!("cannot write it: {error}"))))?;
    let depth = if game.is_some() { 1 } else { 2 };
    let shortened = |path: &String| path.split('/').take(depth).collect::<Vec<_>>().join("/");
    let inside: BTreeSet<String> = files.keys().filter(|path| path.contains('/')).map(shortened).collect();
    Ok([MANIFEST.to_owned()].into_iter().chain(inside).collect())
}
