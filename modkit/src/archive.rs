//! A mod as an archive that may not have been built: its art is packed, and its stray files are left out.

use std::path::Path;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::images::is_image;
use tabor_formats::mods::{Mod, is_baked_zones};
use tabor_packer::Progress;

use crate::cache::Cache;
use crate::layout::{belongs, sprite_of};
use crate::map_art::is_tiled_map;
use crate::source::{MakeReport, ModFolder};

/// The same mod as its folder would give.
pub fn make(archive: &Mod, caches: &Path, made: &mut MakeReport, progress: &dyn Progress) -> Result<Mod, Diagnostics> {
    let mut own = archive.clone();
    own.files.retain(|path, _| {
        let is_used = belongs(path) || is_baked_zones(path) || is_image(path) || path.ends_with(".js");
        is_used && !path.starts_with("art/") && !is_tiled_map(path)
    });
    let lacks_pack = |sprite: &str| !own.files.contains_key(&format!("sprites/{sprite}.tsp"));
    if !archive.files.keys().any(|path| sprite_of(path).is_some_and(lacks_pack) || is_tiled_map(path)) {
        return Ok(own);
    }

    // The packer and the Tiled reader read from the disk. The paths have been checked, so none leads out of the folder.
    let failed = |error| Diagnostic::at(&archive.origin, format!("cannot unpack its art: {error}"));
    let folder = tempfile::tempdir().map_err(failed)?;
    let is_source = |path: &&String| !path.starts_with("sprites/") && sprite_of(path).is_none_or(lacks_pack);
    for path in archive.files.keys().filter(is_source) {
        let file = folder.path().join(path);
        std::fs::create_dir_all(file.parent().unwrap_or(folder.path())).map_err(failed)?;
        std::fs::write(file, &**archive.files[path] as &[u8]).map_err(failed)?;
    }
    let source = ModFolder::open_with(folder.path(), &archive.origin, Cache::new(caches, &archive.origin))?;
    let packed = source.make(made, progress)?;
    // Whoever plays it cannot mend its art. A sprite that is needed and missing has an error of its own.
    let faulty_art = std::mem::take(&mut made.errors);
    made.left_out.extend(faulty_art.into_iter().map(Diagnostic::into_warning));
    made.broken.clear();
    let is_made = |path: &str| path.starts_with("sprites/") || path.starts_with("maps/") || is_image(path);
    own.files.extend(packed.files.into_iter().filter(|(path, _)| is_made(path)));
    Ok(own)
}
