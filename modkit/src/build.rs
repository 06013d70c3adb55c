//! From a mod's folder to its `.tmod`: pack, check, bake, archive.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::write_file;
use tabor_formats::inputs::refuse_to_overwrite;
use tabor_formats::map::Map;
use tabor_formats::mods::Mod;
use tabor_formats::stamps::{key, stamp};
use tabor_packer::Progress;

use crate::ModKit;
use crate::cache::Cache;
use crate::check::examine;

use crate::stack::StackedMod;

pub struct Build<'a> {
    pub kit: &'a ModKit,
    pub folder: &'a Path,
    /// To meet its dependencies.
    pub others: &'a [PathBuf],
    /// Or else `NAME.tmod` in its folder.
    pub output: Option<&'a Path>,
    pub depfile: Option<&'a Path>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BuildReport {
    pub name: String,
    pub version: String,
    pub output: String,
    pub files: usize,
    pub bytes: usize,
    /// Sprites that were packed, and those that the cache had.
    pub packed: usize,
    pub reused: usize,
    /// Maps that were baked.
    pub baked: usize,
    /// Nothing had changed, so nothing was done.
    pub up_to_date: bool,
    /// Its warnings.
    pub diagnostics: Diagnostics,
}

/// Adds the zones of each map. Returns how many the cache did not have.
fn bake(own: &mut Mod, cache: &Cache) -> Result<usize, Diagnostics> {
    let maps: Vec<_> = own
        .files
        .iter()
        .filter(|(path, _)| path.starts_with("maps/") && path.to_lowercase().ends_with(".map.ron"))
        .collect();
    let baked = maps.into_par_iter().map(|(path, bytes)| {
        let name = format!("{}.nav", &path[..path.len() - ".map.ron".len()]);
        let made_from = key(("nav", bytes));
        if let Some(nav) = cache.get(made_from) {
            return Ok((name, nav, 0));
        }
        let origin = own.origin.join(path);
        let map = Map::parse(&origin, bytes)?;
        let nav = tabor_maps::bake(&map).map_err(|error| Diagnostic::at(&origin, error))?.to_bytes();
        cache.put(made_from, &nav);
        Ok((name, nav, 1))
    });
    let baked: Vec<(String, Vec<u8>, usize)> = baked.collect::<Result<_, Diagnostics>>()?;
    let mut newly_baked = 0;
    for (name, nav, count) in baked {
        own.files.insert(name, Cow::<[u8]>::from(nav).into());
        newly_baked += count;
    }
    Ok(newly_baked)
}

impl Build<'_> {
    /// If it fails, an older `.tmod` stays as it was.
    pub fn run(&self, progress: &dyn Progress) -> Result<BuildReport, Diagnostics> {
        let paths = [&[self.folder.to_owned()], self.others].concat();
        let stack = self.kit.stack(&paths)?;
        let StackedMod::Folder(source) = &stack.members[0] else {
            return Err(Diagnostic::at(self.folder, "it is built already").with_help("give a mod's folder").into());
        };
        let output =
            self.output.map_or_else(|| self.folder.join(format!("{}.tmod", source.manifest.name)), PathBuf::from);
        let inputs = if self.depfile.is_some() { stack.paths() } else { Vec::new() };
        for path in [&*output].into_iter().chain(self.depfile) {
            refuse_to_overwrite(path)?;
        }
        let made_from = stack.key();
        let receipt = key("receipt");
        let state = || key((made_from, &output, output.metadata().ok().as_ref().map(stamp))).to_le_bytes();
        let old = source
            .cache
            .get(receipt)
            .and_then(|old| serde_json::from_slice::<BuildReport>(old.strip_prefix(&state())?).ok());
        let mut built = match old {
            Some(old) => BuildReport { up_to_date: true, packed: 0, reused: old.packed + old.reused, baked: 0, ..old },
            None => {
                let (diagnostics, mut own, made) = examine(&stack, progress)?;
                if diagnostics.has_errors() {
                    return Err(diagnostics);
                }
                let baked = bake(&mut own, &source.cache)?;
                let archive = own.to_archive().map_err(|error| Diagnostic::at(&output, Diagnostic::new(error)))?;
                write_file(&output, &archive)?;
                source.cache.prune();
                let name = own.manifest.name;
                let version = own.manifest.version.to_string();
                let output = output.display().to_string();
                let files = own.files.len();
                let bytes = archive.len();
                BuildReport {
                    name,
                    version,
                    output,
                    files,
                    bytes,
                    packed: made.packed,
                    reused: made.reused,
                    baked,
                    up_to_date: false,
                    diagnostics,
                }
            }
        };
        if let Some(depfile) = self.depfile {
            tabor_packer::with_depfile(depfile, &output, &inputs, || Ok(()))?;
        }
        // Only if nothing was saved over meanwhile.
        let is_still_so = || self.kit.stack(&paths).is_ok_and(|now| now.key() == made_from);
        if built.up_to_date && self.depfile.is_some() || !built.up_to_date && is_still_so() {
            source.cache.put(receipt, &[&state()[..], serde_json::json!(built).to_string().as_bytes()].concat());
        }
        if self.depfile.is_some() {
            built.diagnostics.extend(tabor_packer::depfile_warnings(&output, &inputs));
        }
        Ok(built)
    }
}
