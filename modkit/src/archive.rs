//! A mod as an archive that may not have been built: its art is packed, and its stray files are left out.

use std::path::Path;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::mods::{MANIFEST, Mod};
use tabor_packer::Progress;

use crate::cache::Cache;
use crate::layout::{belongs, sprite_of};
use crate::source::{MakeReport, ModFolder};

/// The same mod as its folder would give.
pub fn make(archive: &Mod, caches: &Path, made: &mut MakeReport, progress: &dyn Progress) -> Result<Mod, Diagnostics> {
    let mut own = archive.clone();
    own.files.retain(|path, _| {
        let is_baked = path.starts_with("maps/") && path.ends_with(".nav");
        !path.starts_with("art/") && (belongs(path) || is_baked || path.ends_with(".js"))
    });
    let lacks_pack = |sprite: &str| !own.files.contains_key(&format!("sprites/{sprite}.tsp"));
    let art: Vec<&String> = archive.files.keys().filter(|path| sprite_of(path).is_some_and(lacks_pack)).collect();
    if art.is_empty() {
        return Ok(own);
    }

    // The packer reads from the disk. The paths have been checked, so none leads out of the folder.
    let failed = |error| Diagnostic::at(&archive.origin, format!("cannot unpack its art: {error}"));
    let folder = tempfile::tempdir().map_err(failed)?;
    for path in art.into_iter().map(String::as_str).chain([MANIFEST]) {
        let file = folder.path().join(path);
        std::fs::create_dir_all(file.parent().unwrap_or(folder.path())).map_err(failed)?;
        std::fs::write(file, &**archive.files[path] as &[u8]).map_err(failed)?;
    }
    let source = ModFolder::open_with(folder.path(), &archive.origin, Cache::new(caches, &archive.origin))?;
    let packed = source.make(made, progress)?;
    // Whoever plays it cannot mend its art. A sprite that is needed and missing has an error of its own.
    made.warnings.extend(std::mem::take(&mut made.errors).into_iter().map(Diagnostic::into_warning));
    made.broken.clear();
    own.files.extend(packed.files.into_iter().filter(|(path, _)| path.starts_with("sprites/")));
    Ok(own)
}
